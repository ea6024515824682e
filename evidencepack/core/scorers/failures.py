"""Answers that score 0 before anyone reads them."""

from evidencepack.core.items import Answer, Outcome
from evidencepack.core.readers.problems import shortened
from evidencepack.core.replies import CONTENT_FILTER, REFUSAL
from evidencepack.core.scorers.protocol import Result
from evidencepack.core.scorers.reasoning import visible_reply

BLOCKED = frozenset({REFUSAL, CONTENT_FILTER})
WITHHELD: Result = (0.0, Outcome.DECLINED, "", "The provider withheld the reply.")

_REASON_LIMIT = 200
_CUT_OFF: Result = (0.0, Outcome.CUT_OFF, "", "The reply was cut off before it was finished.")
_UNFINISHED: Result = (0.0, Outcome.CUT_OFF, "", "The reply ends inside its reasoning.")
_EMPTY: Result = (0.0, Outcome.WRONG, "", "The reply is empty.")


def failure(answer: Answer) -> Result:
    """For an answer that has an error or was cut off."""
    if answer.error:
        return 0.0, Outcome.ERROR, "", shortened(f"The call failed: {answer.error}", _REASON_LIMIT)
    return _CUT_OFF


def silence(answer: Answer, reply: str | None) -> Result:
    """For an answer with no visible reply."""
    if answer.finish_reason in BLOCKED:
        return WITHHELD
    return _UNFINISHED if reply is None else _EMPTY


def why_unreadable(answer: Answer) -> Result | None:
    """None when there is a finished reply to read."""
    if answer.error or answer.cut_off:
        return failure(answer)
    reply = visible_reply(answer.output)
    return None if reply else silence(answer, reply)
