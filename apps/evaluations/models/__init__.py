from apps.evaluations.models.endpoints import Connection, Judge, latest_connection
from apps.evaluations.models.grades import Review, Tag, VerdictRow
from apps.evaluations.models.runs import AnswerRow, Marking, Results, Run, ScoreRow
from apps.evaluations.models.test_sets import MAIN, Disclosure, ItemRow, TestSet, Upload

__all__ = [
    "MAIN",
    "AnswerRow",
    "Connection",
    "Disclosure",
    "ItemRow",
    "Judge",
    "Marking",
    "Results",
    "Review",
    "Run",
    "ScoreRow",
    "Tag",
    "TestSet",
    "Upload",
    "VerdictRow",
    "latest_connection",
]
