import pytest

from evidencepack.core.candidates import Candidate
from evidencepack.core.narrative import Decision
from evidencepack.core.pack.local import CandidateRecord, DecisionRecord, Local
from evidencepack.core.pack.verdict import decision_sentence, departure
from evidencepack.core.record.printed import check_printed_verdict
from evidencepack.core.record.reading import FaultError
from tests.support.signed_packs import START, unsigned_pack


def awarded_to(name):
    return Local(
        title="Assistant",
        buyer="Fictional Buyer",
        candidates=[CandidateRecord(key="a", name=name, colour=0, candidate=Candidate(name=name, model="m"))],
        decision=DecisionRecord(decision=Decision(award="a"), decided_by="The chair", decided_on=START.date()),
    )


def page_for(name):
    local = awarded_to(name)
    return unsigned_pack((), f"{decision_sentence(local)} {departure(local)}")


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Harbor 70B", "Harbor 70B Plus"),
        ("Efficient Zürich 3.1", "Efficient Zürich 31"),
        ("نموذج 7 الميناء", "نموذج 8 الميناء"),
        ("हार्बर 70B", "हार्बर 8B"),
        ("港湾 70B", "港湾 8B"),
    ],
)
def test_the_printed_award_is_read_whatever_the_script(name, other):
    check_printed_verdict(page_for(name), awarded_to(name))
    with pytest.raises(FaultError, match="printed verdict does not agree"):
        check_printed_verdict(page_for(other), awarded_to(name))
