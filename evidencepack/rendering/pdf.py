"""The pack as an archival, tagged PDF that carries its own data. The only module that imports WeasyPrint."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django.conf import settings
from django.template.loader import render_to_string

from evidencepack.core.errors import InputError
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.options import Paper
from evidencepack.core.readers.collector import collector_paused
from evidencepack.rendering.accessible import complete_tags, make_accessible
from evidencepack.rendering.public import render_public_sections
from evidencepack.rendering.sections import RenderedSection, render_sections

_STYLESHEETS = ("tokens.css", "pack.css", "pack-print.css")
_VERDICT_SETTINGS = ("roomy", "close", "tight", "tightest")
_LOGO = "pack:logo"

PANGO_MISSING = (
    "PDFs need the Pango library, which is not installed. Install it and restart Evidence Pack. "
    "Debian or Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0. Fedora: dnf install pango. "
    "macOS: brew install pango."
)


@dataclass(frozen=True)
class Look:
    paper: Paper = Paper.A4
    logo: bytes | None = None
    """A PNG image."""


PLAIN = Look()


def render_pdf(pack: Pack, attachments: Mapping[str, bytes], look: Look = PLAIN) -> bytes:
    """The unsigned PDF of a pack's sections. A pack with no issue is watermarked as a draft."""
    press = _Press(look)
    sections = render_public_sections(pack, pack.withheld) if pack.withheld else render_sections(pack)
    context = {
        "title": pack.local.title,
        "buyer": pack.local.buyer,
        "fictional": pack.local.fictional,
        "issued_on": pack.process.issue.issued_on if pack.process.issue else None,
        "audit_fingerprint": pack.audit_fingerprint,
        "pack": pack,
        "sections": sections,
        "verdict_setting": press.verdict_setting(sections[0]),
    }
    return press.publish("pack/document.html", context, attachments)


def render_document(
    template: str, context: Mapping[str, Any], attachments: Mapping[str, bytes], look: Look = PLAIN
) -> bytes:
    """The unsigned PDF of any template that extends pack/printed.html."""
    return _Press(look).publish(template, context, attachments)


class _Press:
    """WeasyPrint, with the pack's stylesheets and fonts, and no way to read any other file or address."""

    def __init__(self, look: Look) -> None:
        try:
            # Imported here, so that an installation without Pango still serves its pages.
            import weasyprint
        except OSError as error:
            raise InputError(PANGO_MISSING) from error
        self._weasyprint, self._look = weasyprint, look
        self._fetcher = bundled_files_only(look.logo)
        self._fonts, self._stylesheets = _styles(look.paper, threading.get_ident())

    def verdict_setting(self, verdict: RenderedSection) -> str:
        """The roomiest setting in which the verdict fits one page."""
        for setting in _VERDICT_SETTINGS[:-1]:
            html = render_to_string("pack/body.html", {"sections": [verdict], "verdict_setting": setting})
            if len(self._lay_out(html).pages) == 1:
                return setting
        return _VERDICT_SETTINGS[-1]

    def publish(self, template: str, context: Mapping[str, Any], attachments: Mapping[str, bytes]) -> bytes:
        context = {**context, "logo": _LOGO if self._look.logo else ""}
        pdf, unprintable = self._write(render_to_string(template, context), attachments)
        if unprintable:
            # Refusing would let one odd character in a claim, which cannot be edited, block the pack for good.
            html = render_to_string(template, context | {"has_unprintable": True})
            pdf, _ = self._write(html.translate({code: f"[U+{code:04X}]" for code in unprintable}), attachments)
        return pdf

    # Sweeping a million boxes that are all still in use would take a quarter of the time.
    @collector_paused()
    def _write(self, html: str, attachments: Mapping[str, bytes]) -> tuple[bytes, set[int]]:
        """The PDF, and the code points that no installed font could print."""
        files = [
            self._weasyprint.Attachment(string=content, name=name, description=f"Data: {name}", relationship="Data")
            for name, content in sorted(attachments.items())
        ]
        document = self._lay_out(html)
        make_accessible(document)
        pdf = document.write_pdf(pdf_variant="pdf/a-3a", attachments=files, finisher=complete_tags)
        return pdf, {code for font in document.fonts.values() for code in font.missing}

    def _lay_out(self, html: str) -> Any:
        source = self._weasyprint.HTML(string=html, url_fetcher=self._fetcher)
        return source.render(font_config=self._fonts, stylesheets=self._stylesheets)


@lru_cache(maxsize=8)
def _styles(paper: Paper, thread: int) -> tuple[Any, list[Any]]:
    """Reading them takes as long as laying out a debrief. Pango's fonts cannot be shared between threads."""
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    fonts, names = FontConfiguration(), (*_STYLESHEETS, *(["pack-letter.css"] if paper is Paper.LETTER else []))
    paths = (_static() / "css" / name for name in names)
    return fonts, [CSS(filename=path, font_config=fonts, url_fetcher=bundled_files_only()) for path in paths]


def bundled_files_only(logo: bytes | None = None) -> Any:
    """A WeasyPrint URL fetcher that refuses everything outside the static folder, but for the logo."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class BundledFiles(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if logo and url == _LOGO:
                return URLFetcherResponse(url, logo, {"Content-Type": "image/png"})
            parts = urlsplit(url)
            path = Path(url2pathname(parts.path)).resolve()
            if parts.scheme != "file" or parts.netloc or not path.is_relative_to(_static()):
                raise ValueError(f"A pack loads only its own stylesheets and fonts, not {url}")
            return super().fetch(path.as_uri(), headers)

    return BundledFiles()


def _static() -> Path:
    return Path(settings.ASSETS_DIR, "static").resolve()
