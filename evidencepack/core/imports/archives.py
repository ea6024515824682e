"""Zip files, checked by their stated sizes before anything is unpacked. Nothing is ever written to disk."""

import re
import sys
import zlib
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from evidencepack.core.errors import InputError
from evidencepack.core.imports.limits import COMPRESSION_ALLOWANCE, MAX_COMPRESSION, MAX_ZIP_ENTRIES
from evidencepack.core.readers.limits import MAX_BYTES, MEGABYTE, check_count
from evidencepack.core.readers.problems import quoted

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

ZIP_OPENINGS = (b"PK\x03\x04", b"PK\x05\x06")
_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, ValueError, OverflowError, OSError, RuntimeError)
_LEAVES_ITS_FOLDER = re.compile(r"^/|^[a-zA-Z]:/|(^|/)\.\.(/|$)")
_HAS_PASSWORD = 0x1
# A size may be understated, and one large read would unpack everything before that is noticed.
_CHUNK = 16_384


class Archive:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        check_count(name, content.count(b"PK\x01\x02"), MAX_ZIP_ENTRIES, "files")
        try:
            self._zip = zipfile.ZipFile(BytesIO(content))
        except _DAMAGE:
            raise self._damaged() from None
        self._entries = {}
        for entry in self._zip.infolist():
            path = entry.filename.replace("\\", "/")
            if _LEAVES_ITS_FOLDER.search(path):
                raise InputError(f"{name} holds the path {quoted(path)}, which leaves its folder. Zip the files again.")
            if not path.endswith("/"):
                self._entries[str(PurePosixPath(path))] = entry

    @property
    def sizes(self) -> dict[str, int]:
        return {path: entry.file_size for path, entry in self._entries.items()}

    def check(self, paths: list[str]) -> None:
        entries = [self._entries[path] for path in paths]
        packed, size = sum(entry.compress_size for entry in entries), sum(entry.file_size for entry in entries)
        if size > max(COMPRESSION_ALLOWANCE, packed * MAX_COMPRESSION):
            raise InputError(f"{self.name} unzips to more than {MAX_COMPRESSION} times its size, which is the limit.")
        if any(entry.flag_bits & _HAS_PASSWORD for entry in entries):
            raise InputError(f"{self.name} has a password. Zip the files again without one.")
        if any(entry.compress_type not in _METHODS for entry in entries):
            raise InputError(f"{self.name} uses an unusual kind of compression. Send an ordinary zip.")

    def read(self, path: str) -> bytes:
        check_size(f"{self.name}/{path}", self._entries[path].file_size)
        self.check([path])
        try:
            with self._zip.open(self._entries[path]) as member:
                return b"".join(iter(partial(member.read, _CHUNK), b""))
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self.name} is a zip file that is cut short or damaged. Send it again.")


def check_size(name: str, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than {limit // MEGABYTE} MB, which is the limit.")
