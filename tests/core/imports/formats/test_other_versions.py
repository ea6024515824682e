"""Fictional files in the shapes that the samples lack."""

import json

import pytest

from evidencepack.core.claims import Direction, Scale
from tests.support.result_files import inspect_log, lm_eval_log, refusal, results_of


def test_lm_eval_flags_a_limit_and_filters_that_disagree():
    [limited] = results_of(lm_eval_log(config={"limit": 50}))
    assert "limited (to 50)" in limited.warnings[0]
    apart = results_of(lm_eval_log({"exact_match,strict": 0.1, "exact_match,loose": 0.8}))
    assert all("0.1 with “strict” and 0.8 with “loose”" in result.warnings[0] for result in apart)
    assert results_of(lm_eval_log({"exact_match,strict": 0.79, "exact_match,loose": 0.8}))[0].warnings == []


def test_lm_eval_prefers_the_command_line_to_the_task_and_names_the_adapter():
    config = {"model_args": "pretrained=heron,peft=heron-tuned,load_in_4bit=True", "gen_kwargs": "temperature=0.7"}
    task = {"output_type": "generate_until", "generation_kwargs": {"temperature": 0}}
    [result] = results_of(lm_eval_log(config=config, configs={"quiz": task}))
    assert (result.model, result.quantisation, result.decoding) == ("heron-tuned", "4-bit", "temperature 0.7")


def test_lm_eval_leaves_open_a_scale_that_differs_between_tasks():
    [result] = results_of(lm_eval_log({"f1,none": 0.9, "f1_stderr,none": "N/A"}))
    assert (result.scale, result.stderr, result.scoring_rule) == (None, None, "")


def test_the_first_inspect_logs_keep_their_metrics_beside_one_scorer():
    metrics = {"accuracy": {"value": 0.4}, "bootstrap_std": {"value": 0.1}}
    [result] = results_of(inspect_log(scores=None, scorer={"name": "includes"}, metrics=metrics))
    assert (result.metric, result.value, result.stderr) == ("accuracy", 0.4, 0.1)


def test_inspect_flags_the_best_epoch_and_failed_samples():
    run = {"config": {"epochs": 4, "epochs_reducer": ["max"]}, "dataset": {"samples": 10}}
    [result] = results_of(inspect_log(run, total_samples=40, completed_samples=36))
    assert "Only 36 of 40 answers" in result.warnings[0]
    assert "best of 4 attempts" in result.warnings[1]


def test_newer_lighteval_has_no_suite_and_keeps_its_settings_with_the_model():
    loaded = {"model_name": "heron", "dtype": "bfloat16", "generation_parameters": {"temperature": 0, "top_p": None}}
    task = {"metrics": [{"metric_name": ["loss"], "higher_is_better": {"loss": False}}], "effective_num_docs": -1}
    [result] = results_of(
        {
            "config_general": {"max_samples": 5, "model_config": loaded},
            "results": {"quiz:anatomy|3": {"loss": 2.5}, "all": {"loss": 2.5}},
            "config_tasks": {"quiz:anatomy|3": task},
        }
    )
    assert (result.model, result.benchmark, result.task, result.configuration) == ("heron", "quiz", "anatomy", "3-shot")
    assert (result.quantisation, result.decoding, result.items) == ("bfloat16", "temperature 0", None)
    assert result.direction is Direction.LOWER
    assert "limited (to 5)" in result.warnings[0]


def test_old_mteb_files_nest_their_main_score_by_language():
    scores = {"en": {"accuracy": 0.7, "f1": 0.6, "main_score": 0.7}, "evaluation_time": 3}
    [result] = results_of({"mteb_dataset_name": "Quiz", "test": scores})
    assert (result.task, result.value) == ("en", 0.7)


def test_promptfoo_json_lines_count_errors_as_failures():
    row = {"provider": {"id": "heron"}, "promptIdx": 0, "prompt": {}, "vars": {}, "gradingResult": {"reason": "Passed"}}
    rows = [{**row, "success": True}, {**row, "success": False, "failureReason": 2}]
    [result] = results_of("\n".join(map(json.dumps, rows)))
    assert (result.value, result.warnings) == (0.5, ["1 of the 2 tests ended in an error, and count as failed."])


def test_newer_every_eval_ever_records_name_their_metric_unit_and_error():
    stated = {
        "evaluation_name": "Quiz",
        "metric_config": {"metric_name": "Error rate", "metric_unit": "percent", "lower_is_better": True},
        "score_details": {"score": 0.9, "uncertainty": {"standard_error": {"value": 0.1}, "num_samples": 500}},
    }
    [result] = results_of({"model_info": {"id": "heron"}, "evaluation_results": [stated]})
    assert (result.metric, result.scale, result.direction) == ("Error rate", Scale.PERCENT, Direction.LOWER)
    assert (result.stderr, result.items) == (0.1, 500)


@pytest.mark.parametrize(
    ("report", "scores"),
    [
        ("accuracy=76.456%, good=38228, total=50000", {"accuracy": 76.456}),
        ('{"exact_match": 83.6, "f1": 90.8}\nReading examples...', {"exact_match": 83.6, "f1": 90.8}),
        ("Word Error Rate: 7.45%, accuracy=92.55%", {"Word Error Rate": 7.45, "accuracy": 92.55}),
        ("Accuracy: mean = 0.8617, kidney = 0.9347", {"Accuracy: mean": 0.8617}),
        ("{'rouge1': '38.7', 'rouge2': np.float64(15.9), 'gen_num': 13368}", {"rouge1": 38.7, "rouge2": 15.9}),
    ],
)
def test_each_mlperf_accuracy_script_has_its_own_wording(report, scores):
    results = results_of(f"{report}\nhash={'0' * 64}\n")
    assert {result.metric: result.value for result in results} == scores
    assert results[0].benchmark == "MLPerf Inference"


def test_an_invalid_mlperf_run_is_flagged():
    [result] = results_of("MLPerf Results Summary\nSamples per second: 9\nResult is : INVALID\nTest Parameters Used\n")
    assert result.warnings == ["MLPerf's load generator did not mark this run as valid."]


def test_a_card_may_have_windows_lines_aliases_and_typed_values():
    card = """---
model-index:
- name: heron
  results:
  - dataset: &quiz {name: Quiz, revision: 1.10}
    metrics: [{type: accuracy, value: 85.3%}]
  - dataset: *quiz
    metrics: [{type: mean_reward, value: 250.5 +/- 20.1}, {type: loss, value: .nan}]
---
# Heron
"""
    results = results_of(card.replace("\n", "\r\n"))
    assert [(result.version, result.value, result.scale, result.uncertainty) for result in results] == [
        ("1.10", 85.3, Scale.PERCENT, ""),
        ("1.10", 250.5, None, "± 20.1"),
        ("1.10", None, None, ""),
    ]


def test_a_card_without_an_index_says_what_to_do():
    assert "model card with no scores" in refusal("---\nlicense: mit\n---\n| Model | Quiz |\n|--|--|\n| Heron | 9 |\n")
