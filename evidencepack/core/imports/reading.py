"""The one way in for result files: opens zips, recognises each file by its content and gathers what it states."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import ZIP_OPENINGS, Archive, check_size
from evidencepack.core.imports.cautions import cautions
from evidencepack.core.imports.files import Bundle, File
from evidencepack.core.imports.formats import Format, lm_eval
from evidencepack.core.imports.limits import MAX_FILES, MAX_RESULTS, MAX_ZIP_DEPTH
from evidencepack.core.imports.mismatches import mismatches
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.readers.limits import MAX_UNZIPPED_BYTES, MEGABYTE
from evidencepack.core.readers.problems import Problems

__all__ = ["Reading", "mismatches", "read_results"]

FORMATS = [lm_eval.FORMAT]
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
    reader.admit("The upload", files=len(files))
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


class _TooMuchError(InputError):
    """Ends the whole reading. Any other fault costs only the file that has it."""


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading()
        self._files = self._unzipped = 0

    def admit(self, name: str, *, files: int = 0, unzipped: int = 0) -> None:
        self._files += files
        self._unzipped += unzipped
        if self._files > MAX_FILES:
            raise _TooMuchError(f"{name} has more than {MAX_FILES:,} files, which is the limit.")
        if self._unzipped > MAX_UNZIPPED_BYTES:
            raise _TooMuchError(f"{name} unzips to more than {MAX_UNZIPPED_BYTES // MEGABYTE} MB, which is the limit.")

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
        if file.content.startswith(ZIP_OPENINGS):
            self._unzip(Archive(file.content, file.path), upload, depth + 1)
        else:
            self._keep(file, _recognise(file), upload)

    def _unzip(self, archive: Archive, upload: str, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise InputError(f"{archive.name} nests zips more than {MAX_ZIP_DEPTH} deep, which is the limit.")
        sizes = {path: size for path, size in archive.sizes.items() if not is_clutter(path)}
        if not sizes:
            raise InputError(f"{archive.name} is empty.")
        archive.check(list(sizes))
        self.admit(archive.name, files=len(sizes), unzipped=sum(sizes.values()))
        self.read_all(Bundle({f"{archive.name}/{path}": partial(archive.read, path) for path in sizes}), upload, depth)

    def _keep(self, file: File, kind: Format, upload: str) -> None:
        results = []
        for result in kind.read(file):
            warnings = list(dict.fromkeys([*result.warnings, *cautions(result)]))
            results.append(result.model_copy(update={"file": file.path, "upload": upload, "warnings": warnings}))
            if len(self.reading.results) + len(results) > MAX_RESULTS:
                raise _TooMuchError(f"{upload} brings more than {MAX_RESULTS:,} results, which is the limit.")
        if not results:
            raise InputError(f"{file.path} is a log with no scores ({kind.name}). Send one from a run that was scored.")
        self.reading.results += results
        self.reading.notes += file.notes
        if kind.name not in self.reading.formats:
            self.reading.formats.append(kind.name)


def _recognise(file: File) -> Format:
    for kind in FORMATS:
        if kind.recognises(file):
            return kind
        for recognises, description in kind.companions.items():
            if recognises(file):
                raise InputError(f"{file.path} is a companion file, not read on its own: {description}")
    raise InputError(f"{file.path} is not a result file of a known format.")
