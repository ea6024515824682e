import pytest

from evidencepack.core.errors import InputError, Problem
from evidencepack.core.placement import KnownScore, PlacementError, Section, check_passage

LEAK = "It tops Illuminate with 92.4%."
CLAIMS = [KnownScore("Illuminate", 92.4)]
RULE = (
    "Benchmark results stay out of section 1 (Verdict), because they were not measured on this workload. "
    "They can go in section 9 (Capability corroboration)."
)


def is_refused(*arguments, **options):
    try:
        check_passage(*arguments, **options)
    except PlacementError:
        return True
    return False


def test_scores_and_cited_claims_go_only_in_sections_8_and_9():
    assert [section.number for section in Section] == list(range(1, 12))
    assert [section.number for section in Section if not is_refused(section, LEAK, [], CLAIMS)] == [8, 9]
    assert [section.number for section in Section if not is_refused(section, "See this.", ["claim:7"])] == [8, 9]


def test_a_refusal_quotes_the_words_gives_the_reason_and_says_where_they_can_go():
    with pytest.raises(InputError) as refusal:
        check_passage(Section.VERDICT, LEAK, ["result:harbor", "claim:7"], CLAIMS, field="reasons")
    assert refusal.value.problems == [
        Problem(f"“tops” gives a rank on Illuminate. {RULE}", "reasons"),
        Problem(f"“92.4%” gives a score on Illuminate. {RULE}", "reasons"),
        Problem(f"This cites a benchmark claim. {RULE}", "citations"),
    ]
    assert [(finding.start, finding.end) for finding in refusal.value.findings] == [(3, 7), (24, 29)]


@pytest.mark.parametrize("options", [{"local_figures": [0.924]}, {"named_only": True}])
def test_local_evidence_and_locked_text_pass(options):
    assert is_refused(Section.VERDICT, "It reached 92.4%.", ["result:harbor"], CLAIMS)
    assert not is_refused(Section.VERDICT, "It reached 92.4%.", ["result:harbor"], CLAIMS, **options)
