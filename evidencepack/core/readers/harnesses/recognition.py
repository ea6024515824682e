"""Tell a harness's file from an ordinary table, by its content."""

import re
from collections.abc import Collection

from evidencepack.core.readers.harnesses.lm_eval import is_samples_file, read_samples
from evidencepack.core.readers.harnesses.log import HarnessLog
from evidencepack.core.readers.table import Table, read_table

_ZIPPED_LOG = re.compile(rb"_journal/start\.json|summaries\.json")
_JSON_LOG = re.compile(rb'"eval"\s*:\s*\{')


def read_table_or_log(content: bytes, name: str, expected: Collection[str]) -> Table | HarnessLog:
    if _may_be_inspect_log(content):
        # The importers of claims are slow to load, and an ordinary table does not need them.
        from evidencepack.core.readers.harnesses.inspect_ai import read_log

        if log := read_log(content, name):
            return log
    table = read_table(content, name, expected=expected)
    return read_samples(table) if is_samples_file(table) else table


def _may_be_inspect_log(content: bytes) -> bool:
    if content.startswith(b"PK"):
        return bool(_ZIPPED_LOG.search(content))
    # Without its zero bytes, UTF-16 shows its keys too.
    text = content.replace(b"\0", b"")
    return b'"run_id"' in text and bool(_JSON_LOG.search(text))
