"""Real files of every format, against the values recorded beside them."""

import json
from collections import Counter

import pytest

from evidencepack.core.claims import Claim, Direction, Scale
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.imports.reading import read_results
from tests.support.environment import sample
from tests.support.result_files import refusal, results_of, sample_files, sample_results, zipped

FOLDERS = [
    *("every-eval-ever", "helm", "inspect", "leaderboard-csv", "lighteval"),
    *("lm-eval", "mlperf", "model-cards", "mteb", "promptfoo"),
]


def expected(*formats):
    files = json.loads(sample("expected.json").read_text(encoding="utf-8"))["files"]
    found = [(path, facts) for path, facts in files.items() if facts.get("format", "").startswith(formats)]
    assert found
    return found


def number(value):
    return None if isinstance(value, str) else value


def test_lm_eval_gives_every_score_with_its_error_items_shots_and_direction():
    for path, facts in expected("lm-eval results"):
        results = sample_results(path)
        assert {result.model for result in results} == {facts["model"]}
        assert len(results) == facts["result_count"]
        assert Counter((r.benchmark, r.metric, r.value, r.stderr, r.items) for r in results) == Counter(
            (row["task"], row["metric"], number(row["value"]), number(row["stderr"]), row["n"])
            for row in facts["results"]
        )
        for row in facts["results"]:
            own = next(r for r in results if (r.benchmark, r.metric) == (row["task"], row["metric"]))
            assert row.get("group") or own.configuration.startswith(f"{row['shots']}-shot")
            if row.get("higher_is_better") is not None:
                assert (own.direction is Direction.HIGHER) == row["higher_is_better"]


def test_a_group_takes_its_shots_from_its_tasks_though_the_file_writes_zero():
    assert {result.configuration for result in sample_results("lm-eval/mmlu-groups-llama-3.1-8b")} == {"5-shot"}


def test_hardware_is_stated_only_for_a_model_that_ran_on_the_machine():
    assert sample_results("lm-eval/hf-latxa-70b-mgsm")[0].hardware == "8 × NVIDIA A100-SXM4-80GB"
    assert sample_results("lm-eval/api-gpt-4o-mgsm")[0].hardware == ""


def test_inspect_counts_items_not_epochs_and_flags_limited_and_broken_runs():
    for path, facts in expected("Inspect log"):
        if not facts["scores"]:
            assert "a log with no scores" in refusal(sample(path).read_bytes())
            continue
        [result], [score] = sample_results(path), facts["scores"]
        assert (result.model, result.benchmark) == (facts["model"], facts["task"])
        assert {"accuracy": result.value, "stderr": result.stderr} == score["metrics"]
        assert result.items == facts["limit"]
        assert "partial run" in result.warnings[-1]
        assert len(result.warnings) == (1 if facts["status"] == "success" else 2)


def test_helm_gives_unperturbed_scores_with_the_model_from_the_run_spec():
    for path, facts in expected("HELM stats"):
        folder = path.removesuffix("/stats.json")
        spec = dict(expected("HELM run_spec"))[f"{folder}/run_spec.json"]
        results = sample_results(folder)
        assert {(result.model, result.benchmark) for result in results} == {(spec["model"], spec["groups"][0])}
        found = {(result.metric, result.split): result.value for result in results}
        found |= {("num_instances", result.split): result.items for result in results}
        for stat in facts["main_stats"]:
            assert stat["metric"] == "num_train_instances" or found[stat["metric"], stat["split"]] == stat["mean"]


def test_every_eval_ever_gives_each_result_on_its_stated_scale():
    for path, facts in expected("Every Eval Ever record"):
        assert [
            (r.model, r.benchmark, r.value, r.scale, r.run_by, bool(r.uncertainty)) for r in sample_results(path)
        ] == [
            (facts["model"], row["benchmark"], row["value"], Scale.FRACTION, "third_party", bool(row["uncertainty"]))
            for row in facts["results"]
        ]


def test_model_cards_give_every_metric_and_never_a_scale():
    for path, facts in expected("model card"):
        results = sample_results(path)
        assert len(results) == facts["result_count"]
        for result, row in zip(results, facts["results"], strict=False):
            assert (result.model, result.metric, result.value) == (facts["model"], row["metric"], row["value"])
            assert row["dataset"].startswith(result.benchmark)
            assert result.scale is None
            assert row.get("shots") is None or result.configuration == f"{row['shots']}-shot"


def test_eval_results_name_no_model_metric_or_scale():
    for path, facts in expected(".eval_results"):
        assert [(r.benchmark, r.task, r.value, r.source, r.model, r.metric, r.scale) for r in sample_results(path)] == [
            (row["dataset"], row["task_id"], row["value"], row["source"], "", "", None) for row in facts["results"]
        ]


def test_lighteval_gives_each_task_but_not_their_average():
    for path, facts in expected("lighteval"):
        assert [(r.model, r.place, r.metric, r.value, r.stderr, r.items) for r in sample_results(path)] == [
            (facts["model"], row["task"], row["metric"], row["value"], row["stderr"], row["n"])
            for row in facts["results"]
        ]


def test_mteb_gives_the_main_score_of_each_split_and_subset():
    for path, facts in expected("MTEB task result"):
        results = sample_results(path)
        assert {(result.benchmark, result.model) for result in results} == {(facts["task"], "")}
        if "results" in facts:
            wanted = [(row["split"], row["subset"], row["main_score"]) for row in facts["results"]]
            assert [(r.split, r.task or "default", r.value) for r in results] == wanted
        else:
            assert len(results) == 6
            assert all(facts["test"][result.task][result.metric] == result.value for result in results)


def test_mteb_takes_the_model_from_its_own_folder():
    models = {result.file.rpartition("/")[0]: result.model for result in sample_results("mteb")}
    named = {path.rpartition("/")[0]: facts["model"] for path, facts in expected("MTEB model_meta")}
    assert models == {**named, "mteb/historic": ""}


def test_promptfoo_gives_a_pass_rate_for_each_provider_and_prompt():
    for path, facts in expected("promptfoo"):
        assert sorted((r.model, r.items, r.value) for r in sample_results(path)) == sorted(
            (row["provider"] or "", row["n"], row["passed"] / row["n"]) for row in facts["by_provider_and_prompt"]
        )


def test_mlperf_gives_what_was_measured_with_its_benchmark_and_hardware():
    results = sample_results("mlperf")
    systems = {path.split("/")[1]: facts for path, facts in expected("MLPerf system")}
    for path, facts in expected("MLPerf accuracy.txt", "MLPerf performance"):
        own = [result for result in results if result.file == path]
        settings_and_lengths = ("target_", "ttft_", "tpot_", "gen_", "tokens_per_sample")
        measured = {name: value for name, value in facts["values"].items() if not name.startswith(settings_and_lengths)}
        assert {result.metric: result.value for result in own} == measured
        assert (own[0].benchmark, own[0].items) == (facts["benchmark"], facts["values"].get("gen_num"))
        assert facts.get("folder_scenario", "").lower() in own[0].task.lower()
        assert systems[path.split("/")[1]]["accelerator_model_name"] in own[0].hardware
        assert own[0].warnings == []


def test_a_leaderboard_of_one_score_leaves_its_scale_open():
    results = sample_results("leaderboard-csv/arena_hard_leaderboard_20240731.csv")
    assert len(results) == 60
    assert (results[0].model, results[0].value, results[0].scale) == ("gpt-4-turbo-2024-04-09", 82.63, None)
    assert (results[-1].model, results[-1].value, results[-1].uncertainty) == ("gemma-2b-it", 3, "(-0.67, +0.67)")


def test_a_wide_leaderboard_gives_every_percentage_and_no_rank_or_cost():
    path = "leaderboard-csv/bfcl_data_overall.csv"
    facts, results = dict(expected("CSV table"))[path], sample_results(path)
    for row in (facts["first_row"], facts["last_row"]):
        assert {r.benchmark: (r.value, r.scale) for r in results if r.model == row["Model"]} == {
            column: (float(cell[:-1]), Scale.PERCENT) for column, cell in row.items() if cell.endswith("%")
        }


def test_a_companion_file_on_its_own_is_named_as_one():
    companions = ("lm-eval samples", "HELM run", "HELM per", "MTEB model", "MLPerf system", "Every Eval Ever instance")
    for path, _ in expected(*companions):
        assert "is a companion file" in refusal(sample(path).read_bytes())


def test_other_files_are_not_mistaken_for_results():
    paths = [path for path, _ in expected("") if path.split("/")[0] not in FOLDERS or "schema" in path]
    for path in [*paths, "SOURCES.md"]:
        assert "is not a result file" in refusal(sample(path).read_bytes(), path)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_zip_gives_what_its_folder_gives(folder):
    files = sample_files(folder)
    loose, packed = read_results(files), read_results({"all.zip": zipped(files)})
    assert [
        result.model_copy(update={"file": f"all.zip/{result.file}", "upload": "all.zip"}) for result in loose.results
    ] == packed.results
    assert len(packed.notes) == len(loose.notes)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_format_is_recognised_whatever_the_file_is_called(folder):
    def values(content, name):
        try:
            return [result.value for result in results_of(content, name)]
        except InputError:
            return None

    for path, content in sample_files(folder).items():
        assert values(content, "download.txt") == values(content, path)


def test_parts_and_answers_to_exactly_the_gaps_make_a_claim():
    hidden = "not disclosed"
    answers = {
        "tested": {"benchmark": "Quiz", "version": hidden, "task": "questions"},
        "conditions": dict.fromkeys(("model_version", "configuration", "quantisation", "decoding", "hardware"), hidden),
        "metric": {"name": "score", "scoring_rule": "One point each.", "scale": "other", "direction": "higher"},
        "relevance": {"statement": hidden},
        "origin": {},
    }
    for result in (result for folder in FOLDERS for result in sample_results(folder)[:150]):
        if result.value is not None and result.value < 1e12:
            claim = parse(Claim, {part: answers[part] | stated for part, stated in result.parts().items()})
            assert (claim.metric.value, claim.metric.stderr) == (result.value, result.stderr)
            assert claim.undisclosed == result.undisclosed
