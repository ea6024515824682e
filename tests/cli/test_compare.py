import csv
import json
import os

import pytest
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from tests.support.environment import evidencepack, json_lines, sample

BOTH = ["items.csv", "--answers", "Alpha=alpha.csv", "--answers", "Beta=beta.jsonl", "--scorer", "number"]


@pytest.fixture
def compare(tmp_path):
    """Alpha is right on all 20 items. Beta is right on 8, off by one on 11, and has no answer for the last."""
    items = [f"{n},What is {n} + {n}?,{2 * n},{'Small' if n < 5 else 'Large'},p{n // 2}" for n in range(20)]
    (tmp_path / "items.csv").write_text("\n".join(["id,input,target,Topic,Patient", *items]))
    (tmp_path / "alpha.csv").write_text("\n".join(["id,output", *(f"{n},It is {2 * n}." for n in range(20))]))
    beta = [json.dumps({"id": n, "output": str(2 * n + (n >= 8))}) for n in reversed(range(19))]
    (tmp_path / "beta.jsonl").write_text("\n".join(beta))
    return lambda *arguments, **options: evidencepack("compare", *arguments, cwd=tmp_path, **options)


def results(finished):
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def test_json_has_the_documented_keys_and_warnings_go_to_standard_error(compare):
    finished = compare(*BOTH, "--slice", "TOPIC", "--json")
    found = results(finished)
    beta, (pair,) = found["candidates"][1], found["pairs"]
    assert (beta["name"], beta["items"], beta["missing"], beta["score"]) == ("Beta", 20, 1, 0.4)
    assert (beta["low"], beta["high"]) == pytest.approx(proportion_confint(8, 20, method="beta"))
    assert beta["slices"][1] == {
        **{"column": "Topic", "value": "Small", "items": 5, "right": 5, "graded_by": "scorer", "reviewed": 0},
        **{"score": 1, "low": pytest.approx(0.025 ** (1 / 5)), "high": 1},
    }
    assert (pair["a"], pair["b"], pair["difference"], pair["separated"]) == ("Alpha", "Beta", 0.6, True)
    assert pair["p"] == pair["p_adjusted"] == pytest.approx(2 / 2**12)
    assert 0 < pair["low"] < 0.6 < pair["high"]
    assert "beta.jsonl: 1 item has no answer" in finished.stderr


def test_clusters_and_a_tolerance_are_applied(compare):
    found = results(compare(*BOTH, "--cluster", "patient", "--tolerance", "1", "--json"))
    alpha, beta = found["candidates"]
    assert (found["clusters"], beta["right"], found["pairs"][0]["test"]) == (10, 19, "interval")
    assert alpha["low"] == pytest.approx(proportion_confint(10, 10, method="beta")[0])


def test_scores_are_written_for_every_item_and_candidate(compare, tmp_path):
    assert compare(*BOTH, "--scores", "out.csv").returncode == 0
    with (tmp_path / "out.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    found = {(item, name): (float(score), extracted) for item, name, score, extracted in rows}
    assert (header, len(rows)) == (["id", "candidate", "score", "extracted"], 40)
    assert [found["9", "Alpha"], found["9", "Beta"], found["19", "Beta"]] == [(1, "18"), (0, "19"), (0, "")]


def test_columns_with_other_names_can_be_mapped(compare, tmp_path):
    (tmp_path / "fragen.csv").write_text("id;Frage;Soll\n1;Hauptstadt?;Bern\n2;Fluss?;Aare\n")
    (tmp_path / "antworten.csv").write_text("id;Antwort\n2;Rhein\n1;Bern\n")
    mapping = ["--column", "Frage=input", "--column", "Soll=target", "--answer-column", "Antwort=output"]
    found = results(compare("fragen.csv", "--answers", "A=antworten.csv", "--scorer", "exact", *mapping, "--json"))
    assert (found["candidates"][0]["score"], found["pairs"]) == (0.5, [])


def test_the_summary_leads_with_the_recommendation_and_prints_names_as_typed(compare, tmp_path):
    (tmp_path / "items.csv").write_text((tmp_path / "items.csv").read_text().replace("Small", "[/red]\x1b[2J:fire:"))
    finished = compare(*BOTH[:2], "[bold]Alpha=alpha.csv", *BOTH[3:], "--slice", "topic")
    assert finished.stdout.startswith("[bold]Alpha is recommended.\nIt was right on 20 of 20 items: 100%")
    assert "Beta has no answer for 1 item, scored as 0." in finished.stdout
    assert "[/red] [2J:fire:" in finished.stdout


def test_the_summary_shows_other_prompts_latency_and_an_unknown_cost(compare, tmp_path):
    rows = [f"{n},{2 * n},,250,0.001\n{n},{2 * n + n % 2},terse,90,0.001" for n in range(20)]
    (tmp_path / "alpha.csv").write_text("\n".join(["id,output,variant,latency_ms,cost", *rows]))
    lines = [" ".join(line.split()) for line in compare(*BOTH, "--scores", "out.csv").stdout.splitlines()]
    assert {"Alpha 250 ms 250 ms 0.020", "Beta unknown unknown unknown"} <= set(lines)
    assert any(line.startswith("Alpha terse 50% −50.0") for line in lines)
    assert (tmp_path / "out.csv").read_text().startswith("id,candidate,score,extracted,variant\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--answers", "alpha.csv"], "write “alpha.csv” as NAME=FILE"),
        (["--answers", "Alpha=beta.jsonl"], "“Alpha” is given twice"),
        (["--answers", "Gamma=absent.csv"], "absent.csv cannot be read: No such file"),
        (["--answers", "Gamma=items.csv"], "items.csv: no column was recognised as “output”"),
        (["--slice", "topics"], "no column “topics” to group its items by. Choose “Topic” or “Patient”."),
        (["--tolerance", "-1"], "--tolerance: Enter 0"),
        (["--scorer", "json"], "items.csv: Item 0: the key “0”"),
        (["--scores", "./alpha.csv"], "would overwrite alpha.csv"),
        (["--scores", "absent/out.csv"], "out.csv cannot be written"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(compare, arguments, message):
    finished = compare(*BOTH, *arguments, "--json")
    assert (finished.returncode, finished.stdout) == (2, "")
    assert message in finished.stderr


def test_django_is_never_loaded(compare):
    loaded = compare(*BOTH, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "evidencepack.core.analysis.analyse" in loaded
    assert "django" not in loaded


def test_eustrivia_gives_the_published_totals_and_categories():
    folder, published = "test-sets/eus-trivia", json.loads(sample("expected.json").read_text())["files"]
    files = {model: f"{folder}/{model}.jsonl" for model in ("gpt-3.5-turbo-0125", "gpt-4-0613", "gpt-4-0125-preview")}
    answers = [f"--answers={model}={sample(file)}" for model, file in files.items()]
    options = ["--scorer", "choice", "--slice", "category", "--json"]
    found = results(evidencepack("compare", sample(f"{folder}/items.jsonl"), *answers, *options))
    rows = {model: json_lines(sample(file)) for model, file in files.items()}
    assert [candidate["right"] for candidate in found["candidates"]] == [801, 1_170, 1_254]
    for candidate in found["candidates"]:
        categories = {own["value"]: {"n": own["items"], "correct": own["right"]} for own in candidate["slices"]}
        assert categories == published[files[candidate["name"]]]["by_category"]
        assert candidate["usage"]["cost"] == pytest.approx(sum(row["cost"] for row in rows[candidate["name"]]))
    for pair in found["pairs"]:
        a, b = ({row["id"] for row in rows[pair[side]] if row["correct"]} for side in "ab")
        assert pair["p"] == pytest.approx(mcnemar([[0, len(a - b)], [len(b - a), 0]]).pvalue, rel=1e-6, abs=0)
    assert found["recommendation"]["candidate"] == "gpt-4-0125-preview"
