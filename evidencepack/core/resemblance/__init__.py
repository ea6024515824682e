"""How a sample of a benchmark's items compares with the test set. It informs a fit rating, and never suggests one."""

from evidencepack.core.resemblance.compare import compare_items
from evidencepack.core.resemblance.results import Resemblance
from evidencepack.core.resemblance.samples import read_sample

__all__ = ["Resemblance", "compare_items", "read_sample"]
