"""How much a vendor may bring at once. The size of one file and its nesting are limited as for any table."""

from evidencepack.core.readers.limits import MEGABYTE

MAX_FILES = 10_000
MAX_RESULTS = 50_000
MAX_RESULT_BYTES = 50 * MEGABYTE
"""A small file can repeat one long setting in each of its results."""
MAX_ZIP_DEPTH = 3
MAX_ZIP_ENTRIES = 200_000
"""An Inspect log has an entry for every answer, though only its header is read."""
MAX_COMPRESSION = 200
COMPRESSION_ALLOWANCE = 5 * MEGABYTE
"""Up to this size, any compression is harmless."""
MAX_JSON_OBJECTS = 1_500_000
MAX_JSON_VALUES = 5_000_000
MAX_YAML_BYTES = 5 * MEGABYTE
MAX_YAML_VALUES = 500_000
MAX_SPREADSHEET_BYTES = 10 * MEGABYTE
MAX_WORKBOOK_UNZIPPED_BYTES = 50 * MEGABYTE
MAX_COMPANION_BYTES = MEGABYTE
