"""The one way in for result files: opens zips, recognises each file by its content and gathers what it states."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import ZIP_OPENINGS, Archive, check_size
from evidencepack.core.imports.cautions import cautions
from evidencepack.core.imports.files import Bundle, File
from evidencepack.core.imports.formats import (
    eval_results,
    every_eval_ever,
    helm,
    inspect_ai,
    lighteval,
    lm_eval,
    mlperf,
    model_card,
    mteb,
    promptfoo,
    spreadsheet,
)
from evidencepack.core.imports.limits import (
    MAX_FILES,
    MAX_RESULT_BYTES,
    MAX_RESULTS,
    MAX_WORKBOOK_UNZIPPED_BYTES,
    MAX_ZIP_DEPTH,
)
from evidencepack.core.imports.mismatches import mismatches
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.readers.limits import MAX_UNZIPPED_BYTES, MEGABYTE
from evidencepack.core.readers.problems import Problems

__all__ = ["Reading", "is_clutter", "mismatches", "read_results"]

# The first to recognise a file reads it. MLPerf's text may open like JSON; lighteval's shape is also lm-eval's.
_FORMATS = [
    module.FORMAT
    for module in (
        *(mlperf, model_card, eval_results),
        *(inspect_ai, lighteval, promptfoo, every_eval_ever, helm, mteb, lm_eval),
        spreadsheet,
    )
]
_DOCUMENT_OPENINGS = (b"%PDF-", *spreadsheet.OFFICE_OPENINGS)
_CLUTTER = {"__MACOSX", ".DS_Store", ".git", ".gitattributes", "Thumbs.db"}


@dataclass
class Reading:
    results: list[ImportedResult] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """On files, and parts of files, that were passed over."""
    formats: list[str] = field(default_factory=list)


def read_results(files: Mapping[str, bytes]) -> Reading:
    """Every result in the files, whose keys are their paths. If there is none, the error says what each file is."""
    if not files:
        raise InputError("There are no files to read.")
    reader = _Reader()
    reader.spend("The upload", _FILES, len(files))
    reader.read_all(Bundle({path: partial(files.__getitem__, path) for path in files}))
    if not reader.reading.results:
        problems = Problems()
        for note in reader.reading.notes:
            problems.add(note)
        problems.raise_any()
    return reader.reading


def is_clutter(path: str) -> bool:
    """Left by an operating system or by version control."""
    return not _CLUTTER.isdisjoint(PurePosixPath(path).parts)


def _deck_figures(file: File) -> list[ImportedResult]:
    """Empty only if the file is no deck."""
    if not file.content[:1024].lstrip().startswith(_DOCUMENT_OPENINGS):
        return []
    from evidencepack.core.imports.decks import is_deck, read_deck  # A log need not wait for the score detector.

    return read_deck(file.content, file.path) if is_deck(file.content) else []


class _Allowance(NamedTuple):
    """A limit on everything that is read at once."""

    limit: int
    excess: str


_FILES = _Allowance(MAX_FILES, f"has more than {MAX_FILES:,} files")
_UNZIPPED = _Allowance(MAX_UNZIPPED_BYTES, f"unzips to more than {MAX_UNZIPPED_BYTES // MEGABYTE} MB")
_RESULTS = _Allowance(MAX_RESULTS, f"brings more than {MAX_RESULTS:,} results")
_RESULT_BYTES = _Allowance(MAX_RESULT_BYTES, f"brings more than {MAX_RESULT_BYTES // MEGABYTE} MB of results")


class _TooMuchError(InputError):
    """Ends the whole reading. Any other fault costs only the file that has it."""


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading()
        self._spent: Counter[_Allowance] = Counter()

    def spend(self, name: str, allowance: _Allowance, amount: int) -> None:
        self._spent[allowance] += amount
        if self._spent[allowance] > allowance.limit:
            raise _TooMuchError(f"{name} {allowance.excess}, which is the limit.")

    def read_all(self, bundle: Bundle, upload: str = "", depth: int = 0) -> None:
        passed_over = {}
        for path in bundle.loaders:
            try:
                self._read(bundle.open(path), upload or path, depth)
            except _TooMuchError:
                raise
            except InputError as error:
                passed_over[path] = [problem.message for problem in error.problems]
        self.reading.notes += [note for path, notes in passed_over.items() if path not in bundle.used for note in notes]

    def _read(self, file: File, upload: str, depth: int) -> None:
        check_size(file.path, len(file.content))
        if not file.content or file.content.isspace():
            raise InputError(f"{file.path} is empty.")
        if drafts := _deck_figures(file):
            self._keep(file, "slide deck", drafts, upload)
        elif file.content.startswith(ZIP_OPENINGS):
            self._read_zip(file, upload, depth + 1)
        else:
            self._read_plain(file, upload)

    def _read_plain(self, file: File, upload: str) -> None:
        for kind in _FORMATS:
            if kind.recognises(file):
                return self._keep(file, kind.name, kind.read(file), upload)
            for recognises, description in kind.companions.items():
                if recognises(file):
                    raise InputError(f"{file.path} is a companion file, not read on its own: {description}")
        raise InputError(
            f"{file.path} is not a result file in a known format, "
            "nor a spreadsheet with the columns model, benchmark, metric and value."
        )

    def _read_zip(self, file: File, upload: str, depth: int) -> None:
        archive = Archive(file.content, file.path)
        sizes = {path: size for path, size in archive.sizes.items() if not is_clutter(path)}
        if not sizes:
            raise InputError(f"{file.path} is empty.")
        if header := inspect_ai.header_path(sizes):
            self.spend(file.path, _UNZIPPED, sizes[header])
            return self._read_plain(File(file.path, archive.read(header), file.bundle), upload)
        archive.check(list(sizes))
        self.spend(file.path, _UNZIPPED, sum(sizes.values()))
        if "xl/workbook.xml" in sizes:
            check_size(f"{file.path}, unzipped,", sum(sizes.values()), MAX_WORKBOOK_UNZIPPED_BYTES)
            return self._keep(file, spreadsheet.FORMAT.name, spreadsheet.read(file), upload)
        if "[Content_Types].xml" in sizes or "mimetype" in sizes:
            raise InputError(f"{file.path} is a kind of document that is not read. Save it as XLSX, CSV or PDF.")
        if depth > MAX_ZIP_DEPTH:
            raise InputError(f"{file.path} nests zips more than {MAX_ZIP_DEPTH} deep, which is the limit.")
        self.spend(file.path, _FILES, len(sizes))
        members = Bundle({f"{file.path}/{path}": partial(archive.read, path) for path in sizes})
        return self.read_all(members, upload, depth)

    def _keep(self, file: File, format_name: str, found: Iterable[ImportedResult], upload: str) -> None:
        results = []
        for result in found:
            self.spend(upload, _RESULTS, 1)
            self.spend(upload, _RESULT_BYTES, len(result.model_dump_json(exclude_defaults=True)))
            warnings = list(dict.fromkeys([*result.warnings, *cautions(result)]))
            results.append(result.model_copy(update={"file": file.path, "upload": upload, "warnings": warnings}))
        if not results:
            raise InputError(f"{file.path} is a log with no scores ({format_name}). Send one from a scored run.")
        self.reading.results += results
        self.reading.notes += file.notes
        if format_name not in self.reading.formats:
            self.reading.formats.append(format_name)
