"""Chinese, Arabic and Hindi, in the longest names that can be entered."""

import re

import pytest

from evidencepack.core.narrative import Passage
from evidencepack.core.placement import Section
from evidencepack.core.signing.sign import sign_pdf
from evidencepack.rendering.pdf import render_pdf
from tests.rendering.test_pdf import RIGHT_MARGIN, pages_of, pdftotext
from tests.support.conformance import breaches_of_standards
from tests.support.packs import local_part, pack_of
from tests.support.signed_packs import keys_of

CHINESE, ARABIC, HINDI = "质量文件助手评估", "مساعد وثائق الجودة لا يكفي ", "गुणवत्ता दस्तावेज़ सहायक श्री कि "
NAMES = [(text * 20)[:80].strip() for text in (CHINESE, ARABIC, HINDI)] + ["W" * 80]


def pack_in_three_scripts(names=NAMES):
    passages = {Section.VERDICT: Passage(text="\n\n".join(text * 12 for text in (CHINESE, ARABIC, HINDI)))}
    title, buyer = ((CHINESE + ARABIC + HINDI) * 4)[:200], "W" * 200
    return pack_of(local_part(names, {CHINESE: 6, ARABIC.strip(): 6}, title=title, buyer=buyer, passages=passages))


@pytest.fixture(scope="module")
def pdf():
    return sign_pdf(render_pdf(pack_in_three_scripts(), {"pack.json": b"{}"}), keys_of("buyer"), reason="Issued")


def test_they_stay_inside_the_margins(pdf):
    words = re.findall(rb'<word xMin="([\d.]+)"[^>]*xMax="([\d.]+)"', pdftotext(pdf, "-bbox"))
    assert min(float(start) for start, _ in words) > 20 / 25.4 * 72 - 3
    assert max(float(end) for _, end in words) < RIGHT_MARGIN + 3
    assert "2 Workload and plan" in pages_of(pdf)[3]


def test_no_character_is_a_box_and_the_signed_file_is_archival_and_accessible(pdf, tmp_path):
    """Both standards forbid the box that stands for a missing character."""
    (tmp_path / "pack.pdf").write_bytes(pdf)
    assert breaches_of_standards([tmp_path / "pack.pdf"]) == ""
