import io
import re
import subprocess
import sys
from functools import cache

import pytest
from django.conf import settings
from pypdf import PdfReader

from evidencepack.core.chain import to_json_lines
from evidencepack.core.errors import InputError
from evidencepack.core.narrative import CONDITIONS_LIMIT, VERDICT_LIMIT, Passage
from evidencepack.core.pack.document import Pack
from evidencepack.core.placement import Section
from evidencepack.rendering.pdf import bundled_files_only, render_pdf
from tests.support.environment import program
from tests.support.packs import CHAIN, decided, digest_of, empty_draft, example_pack, local_part, pack_of

HASH = digest_of("a long word")
NO_FONT_HAS_THIS = "\U0010fffd"
RIGHT_MARGIN = (210 - 20) / 25.4 * 72
FILES = {"pack.json": example_pack().model_dump_json().encode(), "audit-chain.jsonl": to_json_lines(CHAIN)}


def pdftotext(pdf, *options):
    return subprocess.run([program("pdftotext"), *options, "-", "-"], input=pdf, capture_output=True, check=True).stdout


def pages_of(pdf):
    return [" ".join(page.split()) for page in pdftotext(pdf, "-raw").decode().split("\f")[:-1]]


def filled(limit, ending, sentence="The committee weighed the evidence on every topic. "):
    return (sentence * limit)[: limit - len(ending) - 1] + " " + ending


@cache
def example():
    return render_pdf(example_pack(), FILES)


def crowded_pack(secret):
    """Twelve candidates, a verdict at every limit, and markup, long words and other scripts in users' text."""
    names = ["東京AI", HASH, "<b>x</b>", "W" * 80, *(f"A rather long name for candidate {n}" for n in range(8))]
    local = local_part(names, {HASH: 6, "</title><script>": 6}, title=f'"}} </title> {HASH}')
    markup = f'<img src="{secret.as_uri()}"> <link rel="attachment" href="{secret.as_uri()}"> {{{{ names }}}} '
    reasons = Passage(
        text=filled(VERDICT_LIMIT, "LASTREASON", "A short line.\n\n"),
        citations=["result:c4", "result:c5", "lead:c4:c5"],
    )
    passages = {Section.VERDICT: reasons, Section.LIMITS: Passage(text=markup + "y" * 3000)}
    decision = decided("c2", filled(CONDITIONS_LIMIT, "LASTCONDITION"))
    return pack_of(local.model_copy(update={"passages": passages, "decision": decision}))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    secret = tmp_path_factory.mktemp("files") / "secret.svg"
    secret.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="99" height="20"><text y="15">SECRET</text></svg>')
    return render_pdf(crowded_pack(secret), FILES)


def test_the_verdict_is_the_third_page_and_holds_no_benchmark():
    verdict = pages_of(example())[2]
    assert "The award goes to Northlight Assist." in verdict
    assert "right on 271 of 300 items: 90%, plausibly 86% to 93%" in verdict
    assert "Brightwell Pro was right on 6 of 20 items" in verdict
    assert "Illuminate" not in verdict


def test_contents_and_bookmarks_point_to_the_page_of_each_section():
    pages, reader = pages_of(example()), PdfReader(io.BytesIO(example()))
    bookmarks = {each.title: each for each in reader.outline if not isinstance(each, list)}
    for section in Section:
        heading = f"{section.number} {section.label}"
        page = int(re.search(rf"{heading} (\d+)", pages[1])[1])
        assert heading in pages[page - 1]
        assert reader.get_destination_page_number(bookmarks[heading]) == page - 1


def test_every_page_of_a_fictional_pack_says_so_and_none_of_an_issued_one_says_draft():
    for page in pages_of(example()):
        assert "Fictional example" in page
        assert "draft" not in page.lower()


def test_the_pdf_is_archival_and_carries_the_pack_and_the_chain():
    reader = PdfReader(io.BytesIO(example()))
    assert reader.xmp_metadata.pdfaid_part == "3"
    assert Pack.model_validate_json(reader.attachments["pack.json"][0]) == example_pack()
    assert reader.attachments["audit-chain.jsonl"] == [to_json_lines(CHAIN)]


def test_a_draft_is_watermarked_and_a_character_with_no_font_is_spelt_out():
    draft = empty_draft()
    pdf = render_pdf(
        pack_of(draft.local.model_copy(update={"buyer": f"A{NO_FONT_HAS_THIS}"}), process=draft.process), {}
    )
    pages = pages_of(pdf)
    assert all("DRAFT" in page.replace(" ", "") and "Fictional" not in page for page in pages)
    assert "A[U+10FFFD]" in pages[0]
    assert "Some characters have no font" in pages[-1]


def test_a_verdict_at_its_limits_fits_one_page(crowded):
    pages = pages_of(crowded)
    assert "LASTREASON" in pages[2]
    assert "LASTCONDITION" in pages[2]
    assert "2 Workload and plan" in pages[3]


def test_long_words_and_twelve_candidates_stay_inside_the_margins(crowded):
    edges = [float(edge) for edge in re.findall(rb'<word [^>]*xMax="([\d.]+)"', pdftotext(crowded, "-bbox"))]
    assert max(edges) == pytest.approx(RIGHT_MARGIN, abs=3)
    text = "".join(pages_of(crowded)).replace(" ", "")
    assert HASH in text
    assert text.count("y") > 3000


def test_japanese_is_printed_or_spelt_out_but_never_lost(crowded):
    has_font = subprocess.run([program("fc-list"), ":lang=ja"], capture_output=True, check=True).stdout
    assert ("東京AI" if has_font else "[U+6771][U+4EAC]AI") in pages_of(crowded)[2].replace(" ", "")


def test_users_text_stays_text_and_a_file_that_it_names_is_not_read(crowded):
    text = " ".join(pages_of(crowded))
    for typed in ("The award goes to <b>x</b>.", "</title><script>", "<img src=", "{{ names }}"):
        assert typed in text
    assert "SECRET" not in text
    assert set(PdfReader(io.BytesIO(crowded)).attachments) == {"pack.json", "audit-chain.jsonl"}


def test_only_bundled_files_can_be_fetched(tmp_path):
    static, fetcher = settings.ASSETS_DIR / "static", bundled_files_only()
    (tmp_path / "other.css").write_text("p {}")
    response = fetcher.fetch((static / "css" / "pack.css").as_uri())
    assert b".pack" in response.read()
    response.close()
    for url in ((tmp_path / "other.css").as_uri(), f"{static.as_uri()}/%2e%2e/README.md", "data:text/css,p{}"):
        with pytest.raises(ValueError, match="only its own stylesheets and fonts"):
            fetcher.fetch(url)


def test_without_pango_the_message_says_what_to_install(monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError(\"cannot load library 'libpango-1.0-0'\")")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    with pytest.raises(InputError, match="apt install libpango"):
        render_pdf(empty_draft(), {})
