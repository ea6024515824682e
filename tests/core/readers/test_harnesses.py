import json
from collections import defaultdict
from statistics import fmean

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import Archive
from evidencepack.core.items import NO_KEY
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.items import read_items
from evidencepack.core.readers.preview import preview_answers, preview_items
from evidencepack.core.scorers import ScorerName, Scoring, score_answers
from tests.support.environment import sample

GRADED = ScorerName.GRADED


def only(folder, pattern):
    [path] = sample(folder).rglob(pattern)
    return path


def read(content, mapping=None, scorer=GRADED):
    test_set = read_items(content, "upload")
    file = read_answers(content, "upload", test_set.items, mapping, scorer=scorer)
    assert test_set.from_harness
    assert file.from_harness
    return test_set.items, file


def mean_score(content, mapping=None):
    items, file = read(content, mapping)
    values = defaultdict(list)
    for score in score_answers(items, file.answers, Scoring(scorer=GRADED)):
        values[score.item_id].append(score.value)
    return fmean(map(fmean, values.values()))


def inspect_log(*samples, **config):
    run = {"run_id": "r", "task": "triage", "model": "fictional/heron", "config": config}
    samples = [{"id": 1, "epoch": 1, "input": "Fix the build.", "target": ""} | each for each in samples]
    return json.dumps({"status": "success", "eval": run, "samples": samples}).encode()


def scores(**values):
    return {"scores": {name: {"value": value} for name, value in values.items()}}


def samples_file(*lines):
    usual = {"doc_id": 0, "doc": {"question": "Sum?"}, "target": "4", "resps": [["4."]], "filtered_resps": ["4"]}
    return "\n".join(json.dumps(usual | line) for line in lines).encode()


@pytest.mark.parametrize(
    "pattern",
    ["*mj7k*", "2025-05-12*", "*CuCF*", "*jKN6*", "log_formats.eval", "log_formats.json", "log_streaming*", "mmlu*"],
)
def test_an_inspect_log_gives_its_published_accuracy(pattern):
    path = only("inspect", pattern)
    content = path.read_bytes()
    header = json.loads(Archive(content, "log").read("header.json") if path.suffix == ".eval" else content)
    assert mean_score(content) == pytest.approx(header["results"]["scores"][0]["metrics"]["accuracy"]["value"])


@pytest.mark.parametrize(
    ("task", "metric"),
    [
        ("gsm8k", "exact_match,strict-match"),
        ("math_perturbed_full", "exact_match,none"),
        ("negotiationtom_intention", "exact_match,none"),
    ],
)
def test_lm_eval_samples_give_their_published_score(task, metric):
    path = only("lm-eval", f"samples_{task}_*")
    results = json.loads(next(path.parent.glob("results_*")).read_bytes())["results"]
    assert mean_score(path.read_bytes()) == pytest.approx(results[task][metric])
    assert read(path.read_bytes())[1].mapping[metric] == "judge"


def test_two_models_logs_of_one_task_share_a_test_set_and_epochs_are_repeats():
    items = read_items(only("inspect", "*CuCF*").read_bytes(), "a.eval").items
    answers = read_answers(only("inspect", "*jKN6*").read_bytes(), "b.eval", items).answers
    assert [item.id for item in items] == [str(number) for number in range(1, 11)]
    assert [(answer.item_id, answer.repeat) for answer in answers] == [(i.id, r) for i in items for r in range(5)]
    assert (items[-1].targets, answers[-5].output, answers[-5].input_tokens) == (("No",), "No", 65)


def test_options_and_metadata_reach_the_items():
    content = only("inspect", "mmlu*").read_bytes()
    [item], _ = read(content)
    assert (len(item.choices), item.targets, item.slices) == (4, ("A",), {"metadata.subject": "college_physics"})
    assert preview_items(content, "log.eval").from_harness


@pytest.mark.parametrize(
    ("folder", "pattern", "cause"),
    [
        ("inspect", "2024-08*", "is an Inspect log without samples"),
        ("inspect", "retry*", "no score in it runs from 0"),
        ("lm-eval", "samples_polymer*", "no score in it runs from 0"),
    ],
)
def test_a_log_without_verdicts_says_so(folder, pattern, cause):
    with pytest.raises(InputError, match=cause):
        read(only(folder, pattern).read_bytes())


def test_several_scorers_are_columns_to_choose_between():
    content = inspect_log(scores(tests="C", review={"style": "P", "lines": 40}))
    preview = preview_answers(content, "log.json", read_items(content, "log.json").items)
    assert preview.from_harness
    assert [column.name for column in preview.columns if not column.role] == ["scores.tests", "scores.review.style"]
    assert "could each be the verdict" in preview.problems[0]
    assert mean_score(content, {"scores.review.style": "judge"}) == 0.5
    assert read(content, scorer=ScorerName.RUBRIC)[1].answers[0].judge is None


def test_several_filters_are_columns_to_choose_between_and_not_repeats():
    content = samples_file({"filter": "strict", "exact_match": 0.0}, {"filter": "loose", "exact_match": 1.0})
    with pytest.raises(InputError, match="“exact_match,strict” and “exact_match,loose” could each be the verdict"):
        read(content)
    [answer] = read(content, {"exact_match,loose": "judge"})[1].answers
    assert (answer.output, answer.judge) == ("4.", 1)


def test_a_metric_on_which_lower_is_better_is_never_taken_for_the_verdict():
    with pytest.raises(InputError, match="no score in it runs from 0"):
        read(samples_file({"wer": 0.1}))


def test_a_line_that_comes_twice_is_refused():
    with pytest.raises(InputError, match="line 2: item “0” was already answered in line 1"):
        read(samples_file({"acc": 0}, {"acc": 1}))


def test_another_tasks_file_is_refused_although_its_ids_fit():
    items, _ = read(samples_file({"acc": 1}))
    with pytest.raises(InputError, match="this may be another task"):
        read_answers(samples_file({"acc": 1, "doc": {"question": "Capital?"}}), "other.jsonl", items)


def test_ranked_options_give_the_likeliest_and_the_prompt_stands_in_for_a_question():
    line = {"doc": {"gold": 1}, "arguments": [["Sky?", " red"], ["Sky?", " blue"]], "acc": 1.0}
    [item], file = read(samples_file(line | {"resps": [[["-9.5", "False"]], [[-0.5, True]]]}))
    assert (item.input, item.targets, file.answers[0].output) == ("Sky?", NO_KEY, "blue")


def test_a_sample_that_failed_stays_in_the_denominator():
    content = inspect_log(scores(tests=True), {"id": 2, "error": {"message": "The sandbox died."}})
    assert mean_score(content) == 0.5
    assert read(content)[1].answers[1].error == "The sandbox died."


def test_an_agents_sample_counts_all_its_calls_and_keeps_its_pass_at_the_token_cap():
    blocks = [{"type": "reasoning", "reasoning": "Hm."}, {"type": "text", "text": "attachment://a"}]
    sample = scores(tests=1) | {
        "input": [{"role": "system", "content": "Be careful."}, {"role": "user", "content": [{"type": "image"}]}],
        "messages": [{"role": "assistant"}] * 2,
        "output": {"choices": [{"message": {"content": blocks}, "stop_reason": "max_tokens"}], "time": 1},
        "model_usage": {"fictional/heron": {"input_tokens": 900}, "fictional/judge": {"input_tokens": 50}},
        "attachments": {"a": "Done\ud83d"},
    }
    [item], file = read(inspect_log(sample))
    [answer] = file.answers
    assert (item.input, item.targets) == ("system: Be careful.\n\nuser: [image]", NO_KEY)
    assert (answer.output, answer.cut_off, answer.input_tokens, answer.latency_ms) == ("Done", False, 900, None)


def test_epochs_are_averaged_whatever_the_log_did_and_a_warning_says_so():
    content = inspect_log(scores(tests="I"), scores(tests="C") | {"epoch": 2}, epochs=2, epochs_reducer=["max"])
    assert mean_score(content) == 0.5
    assert "The log combines epochs by “max”" in read(content)[1].warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_saved_again_by_an_editor_reads_the_same(encoding):
    assert mean_score(inspect_log(scores(tests="P")).decode().encode(encoding)) == 0.5


def test_an_ordinary_table_with_a_harnesss_words_in_it_stays_a_table():
    file = read_items(b'[{"input": "Who?", "target": "Ann", "run_id": 1, "eval": {"task": "x"}}]', "items.json")
    assert (file.from_harness, file.items[0].targets) == (False, ("Ann",))
