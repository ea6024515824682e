import subprocess
from io import BytesIO

from pypdf import PdfReader

from tests.support.environment import program
from tests.support.signed_packs import FILES, flipped, signed_pack


def pdfsig(pdf, folder):
    (folder / "pack.pdf").write_bytes(pdf)
    # It exits with 0 whatever it finds, so its text is the result.
    return subprocess.run([program("pdfsig"), "-no-ocsp", folder / "pack.pdf"], capture_output=True, text=True).stdout


def test_poppler_accepts_the_signature_and_notices_damage(tmp_path):
    said = pdfsig(signed_pack(), tmp_path)
    assert "Signature is Valid" in said
    assert "Total document signed" in said
    assert "ETSI.CAdES.detached" in said
    assert "Digest Mismatch" in pdfsig(flipped(signed_pack(), 11), tmp_path)


def test_the_signature_is_invisible_and_allows_no_changes():
    root = PdfReader(BytesIO(signed_pack())).root_object
    signature = root["/Perms"]["/DocMDP"]
    assert signature["/Reference"][0]["/TransformParams"]["/P"] == 1
    assert signature["/Reason"] == "Issued as the committee’s record"
    assert [field["/Rect"] for field in root["/AcroForm"]["/Fields"]] == [[0, 0, 0, 0]]


def test_signing_keeps_the_attachments_and_the_archival_marks():
    reader = PdfReader(BytesIO(signed_pack()))
    assert dict(reader.attachments) == {name: [content] for name, content in FILES}
    assert (reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == ("3", "A")
