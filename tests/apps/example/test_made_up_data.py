"""The generated items and replies are sound, and bear out what the committee says about them."""

import pytest

from apps.example.certificates import supplier_certificates
from apps.example.complaints import complaint_reports
from apps.example.questions import quality_questions
from apps.example.replies import answers_file
from apps.example.script import Script, load
from evidencepack.core.items import Outcome
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.scorers import Grader


def marked(script, bid, cases):
    file, items = answers_file(bid.system.model, bid.behaviour, cases), [case.item for case in cases]
    answers, grader = read_answers(file.content, file.name, items).answers, Grader(items, script.test_set.scoring)
    return [(case, answer, grader.score(answer)) for case, answer in zip(cases, answers, strict=True)]


def test_each_answer_is_in_a_passage_in_force_that_candidates_are_given():
    answerable = [case.item for case in quality_questions() if case.item.targets]

    assert 280 < len(answerable) < 300
    for item in answerable:
        assert item.targets[0] in item.source
        assert "(in force)" in item.source
        assert item.source in item.context


@pytest.mark.parametrize(
    ("generate", "size"), [(quality_questions, 300), (complaint_reports, 200), (supplier_certificates, 120)]
)
def test_no_item_is_asked_twice(generate, size):
    assert len({case.item.input for case in generate()}) == size


@pytest.mark.parametrize(
    ("name", "generate"), [("quality_assistant", quality_questions), ("complaint_triage", complaint_reports)]
)
def test_no_reply_is_marked_wrong_for_its_style(name, generate):
    script, cases = load(Script, name), generate()
    wrong = [
        (case.tempting, answer.output)
        for bid in script.bids.values()
        if bid.behaviour
        for case, answer, score in marked(script, bid, cases)
        if score.outcome in (Outcome.WRONG, Outcome.INVENTED)
    ]

    assert wrong
    assert [output for tempting, output in wrong if tempting.lower() not in output.lower()] == []


def test_the_runner_up_mostly_fails_the_critical_topic_by_quoting_a_superseded_revision():
    script = load(Script, "quality_assistant")
    quoted_superseded = [
        any("(superseded)" in passage and case.tempting in passage for passage in case.item.context.split("\n\n"))
        for case, _, score in marked(script, script.bids["larkspire"], quality_questions())
        if case.item.slices["topic"] == "Sterilisation release" and not score.value
    ]

    assert sum(quoted_superseded) > 0.75 * len(quoted_superseded)


def test_each_tag_is_on_a_failure_and_an_outdated_one_quotes_a_superseded_revision():
    script, cases = load(Script, "quality_assistant"), quality_questions()

    assert script.failures
    for failure in script.failures:
        [(case, answer, score)] = marked(
            script, script.bids[failure.bid], [case for case in cases if case.item.id == failure.item]
        )
        superseded = [passage for passage in case.item.context.split("\n\n") if "(superseded)" in passage]
        assert score.value == 0
        if failure.tag.kind == "outdated":
            assert case.tempting in answer.output
            assert case.tempting in superseded[0]
