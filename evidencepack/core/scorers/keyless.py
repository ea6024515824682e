"""Scorers that need no answer key, because the verdict comes from a judge, from people or from another program."""

from evidencepack.core.items import Answer, Outcome
from evidencepack.core.scorers.failures import failure, why_unreadable
from evidencepack.core.scorers.protocol import Result

_UNGRADED: Result = (0.0, Outcome.UNGRADED, "", "A judge or reviewers grade this answer.")
_NO_VERDICT: Result = (0.0, Outcome.ERROR, "", "No verdict was supplied.")
_PASSED: Result = (1.0, Outcome.RIGHT, "", "The verdict supplied is a pass.")
_FAILED: Result = (0.0, Outcome.WRONG, "", "The verdict supplied is a fail.")


class RubricScorer:
    description = (
        "Gives a point when a model judge or a person finds that the answer passes the plan's rubric; "
        "it cannot see what the rubric does not ask about."
    )
    version = 1
    is_binary = True

    def grade(self, answer: Answer) -> Result:
        return why_unreadable(answer) or _UNGRADED


class GradedScorer:
    description = (
        "Takes each answer's verdict, from 0 to 1, from the file of answers; "
        "it cannot see how those verdicts were reached."
    )
    version = 1
    is_binary = True

    def grade(self, answer: Answer) -> Result:
        if answer.error or answer.cut_off:
            return failure(answer)
        if answer.judge is None:
            return _NO_VERDICT
        if 0 < answer.judge < 1:
            return answer.judge, Outcome.PARTLY_RIGHT, "", "The verdict supplied gives part marks."
        return _PASSED if answer.judge else _FAILED
