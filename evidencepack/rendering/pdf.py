"""The pack as an archival, tagged PDF that carries its own data. The only module that imports WeasyPrint."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django.conf import settings
from django.template.loader import render_to_string

from evidencepack.core.chain import Entry, to_json_lines
from evidencepack.core.errors import InputError
from evidencepack.core.pack.document import Pack
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT
from evidencepack.rendering.sections import RenderedSection, render_sections

_STYLESHEETS = ("tokens.css", "pack.css", "pack-print.css")
_VERDICT_SETTINGS = ("roomy", "close", "tight", "tightest")

PANGO_MISSING = (
    "PDFs need the Pango library, which is not installed. Install it and restart Evidence Pack. "
    "Debian or Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0. Fedora: dnf install pango. "
    "macOS: brew install pango."
)


def render_pdf(pack: Pack, chain: Sequence[Entry]) -> bytes:
    """The unsigned PDF. A pack with no issue is watermarked as a draft."""
    press = _Press()
    sections = render_sections(pack)
    context = {"pack": pack, "sections": sections, "verdict_setting": press.verdict_setting(sections[0])}
    files = [
        (PACK_DOCUMENT, pack.model_dump_json().encode(), "The pack as data"),
        (AUDIT_CHAIN, to_json_lines(chain), "The audit chain, one entry to a line"),
    ]
    pdf, unprintable = press.write(render_to_string("pack/document.html", context), files)
    if unprintable:
        # Refusing would let one odd character in a submitted claim, which cannot be edited, block the pack for good.
        html = render_to_string("pack/document.html", context | {"has_unprintable": True})
        pdf, _ = press.write(html.translate({code: f"[U+{code:04X}]" for code in unprintable}), files)
    return pdf


class _Press:
    """WeasyPrint, with the pack's stylesheets and fonts, and no way to read any other file or address."""

    def __init__(self) -> None:
        try:
            # Imported here, so that an installation without Pango still serves its pages.
            import weasyprint
            from weasyprint.text.fonts import FontConfiguration
        except OSError as error:
            raise InputError(PANGO_MISSING) from error
        self._weasyprint = weasyprint
        self._fetcher = bundled_files_only()
        self._fonts = FontConfiguration()
        self._stylesheets = [
            weasyprint.CSS(filename=_static() / "css" / name, font_config=self._fonts, url_fetcher=self._fetcher)
            for name in _STYLESHEETS
        ]

    def verdict_setting(self, verdict: RenderedSection) -> str:
        """The roomiest setting in which the verdict fits one page."""
        for setting in _VERDICT_SETTINGS[:-1]:
            html = render_to_string("pack/body.html", {"sections": [verdict], "verdict_setting": setting})
            if len(self._lay_out(html).pages) == 1:
                return setting
        return _VERDICT_SETTINGS[-1]

    def write(self, html: str, files: Sequence[tuple[str, bytes, str]]) -> tuple[bytes, set[int]]:
        """The PDF, and the code points that no installed font could print."""
        attachments = [
            self._weasyprint.Attachment(string=content, name=name, description=description, relationship="Data")
            for name, content, description in files
        ]
        document = self._lay_out(html)
        pdf = document.write_pdf(pdf_variant="pdf/a-3a", attachments=attachments)
        return pdf, {code for font in document.fonts.values() for code in font.missing}

    def _lay_out(self, html: str) -> Any:
        source = self._weasyprint.HTML(string=html, url_fetcher=self._fetcher)
        return source.render(font_config=self._fonts, stylesheets=self._stylesheets)


def bundled_files_only() -> Any:
    """A WeasyPrint URL fetcher that refuses everything outside the static folder."""
    from weasyprint.urls import URLFetcher

    class BundledFiles(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            parts = urlsplit(url)
            path = Path(url2pathname(parts.path)).resolve()
            if parts.scheme != "file" or parts.netloc or not path.is_relative_to(_static()):
                raise ValueError(f"A pack loads only its own stylesheets and fonts, not {url}")
            return super().fetch(path.as_uri(), headers)

    return BundledFiles()


def _static() -> Path:
    return Path(settings.ASSETS_DIR, "static").resolve()
