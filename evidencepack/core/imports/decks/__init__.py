"""Benchmark figures from a PDF or PowerPoint deck, each as a draft for the vendor to complete."""

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import ZIP_OPENINGS, Archive, check_size
from evidencepack.core.imports.decks.figures import figures_of
from evidencepack.core.imports.decks.pdf import pdf_slides
from evidencepack.core.imports.decks.slides import MAX_CHARACTERS, PASSWORD
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.readers.limits import check_count

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_ENCRYPTED, _OLD_POWERPOINT = (name.encode("utf-16-le") for name in ("EncryptedPackage", "PowerPoint Document"))
_PRESENTATION = "ppt/presentation.xml"
_ADVICE = "Send the result files behind it, or type the claims in."


def is_deck(content: bytes) -> bool:
    """Also true of a deck that cannot be read, so that `read_deck` can say why."""
    if content.startswith(_OFFICE_CONTAINER):
        return _ENCRYPTED in content or _OLD_POWERPOINT in content
    if not content.startswith(ZIP_OPENINGS):
        return content[:1024].lstrip().startswith(b"%PDF-")
    if _PRESENTATION.encode() not in content:
        return False
    try:
        return _PRESENTATION in Archive(content, "").sizes
    except InputError:
        return True


def read_deck(content: bytes, name: str) -> list[ImportedResult]:
    check_size(name, len(content))
    if content.startswith(_OFFICE_CONTAINER):
        old = "is in PowerPoint’s old format. Save it as .pptx or as a PDF."
        raise InputError(f"{name} {PASSWORD if _ENCRYPTED in content else old}")
    if content.startswith(ZIP_OPENINGS):
        from evidencepack.core.imports.decks.powerpoint import powerpoint_slides  # Loads lxml and Pillow.

        slides = powerpoint_slides(content, name)
    else:
        slides = pdf_slides(content, name)
    check_count(name, sum(len(slide.text) for slide in slides), MAX_CHARACTERS, "characters")
    if not any(slide.text.strip() for slide in slides):
        raise InputError(f"{name} has no text that can be read: its slides are empty or only pictures. {_ADVICE}")
    if not (results := figures_of(slides)):
        raise InputError(f"{name} is a deck with no benchmark figure in its text. Pictures cannot be read. {_ADVICE}")
    return [result.model_copy(update={"file": name}) for result in results]
