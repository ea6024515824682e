"""The placement rules: which sections of the pack may carry a benchmark's score, and how one is recognised."""

from evidencepack.core.placement.detector import find_scores
from evidencepack.core.placement.edits import move_out, withhold
from evidencepack.core.placement.findings import Finding, KnownScore
from evidencepack.core.placement.rules import PlacementError, Section, check_passage

__all__ = ["Finding", "KnownScore", "PlacementError", "Section", "check_passage", "find_scores", "move_out", "withhold"]
