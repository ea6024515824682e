import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from evidencepack.cli.main import main
from tests.support.environment import CASES, cases

CLAIMS = ["--claims", str(CASES / "placement-claims.csv")]


@pytest.fixture
def lint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(draft, *options):
        (tmp_path / "draft.txt").write_bytes(draft.encode() if isinstance(draft, str) else draft)
        return CliRunner().invoke(main, ["lint", "draft.txt", *options])

    return run


def marked(result):
    return [(finding["line"], finding["text"]) for finding in json.loads(result.stdout)["findings"]]


def test_every_placement_case_holds(lint):
    result = lint("\n".join(case["text"] for case in cases("placement")), *CLAIMS, "--json")
    assert result.exit_code == 1
    assert {line for line, _ in marked(result)} == {
        n for n, case in enumerate(cases("placement"), 1) if case["refused"]
    }


def test_a_finding_gives_its_place_its_words_and_the_rule(lint):
    first, last = lint("We choose Harbor.\n\nIt got 88.7% on Illuminate.\n", *CLAIMS).stdout.splitlines()
    assert first == "draft.txt:3:8: “88.7%” gives a score on Illuminate."
    assert last.startswith("1 finding. Benchmark results stay out of section 1 (Verdict)")


def test_a_clean_draft_exits_with_0(lint):
    result = lint("Harbor 70B was right on 261 of 300 questions.", *CLAIMS, "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"findings": []})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(lint, encoding, line_end):
    draft = f"The café’s verdict{line_end}{line_end}Harbor’s DROP score is 80,9\u00a0%.{line_end}"
    assert marked(lint(draft.encode(encoding), *CLAIMS, "--json")) == [(3, "80,9\u00a0%")]


@pytest.mark.parametrize("figure", ["88.7%", "88,7 %", "0.887", "266/300", "266 of 300"])
def test_a_local_result_passes_unless_a_benchmark_is_named(lint, figure):
    draft = "Harbor reached 88.7%.\nHarbor reached 88.7% on Illuminate."
    assert marked(lint(draft, *CLAIMS, "--json")) == [(1, "88.7%"), (2, "88.7%")]
    assert marked(lint(draft, *CLAIMS, "--local", figure, "--json")) == [(2, "88.7%")]


@pytest.mark.parametrize(
    ("draft", "options", "cause"),
    [
        (b"PK\x03\x04word", CLAIMS, "draft.txt is a Word, PDF or similar document"),
        (" \n", CLAIMS, "draft.txt is empty"),
        (b"a" * 1_000_001, CLAIMS, "more than 1,000,000 characters"),
        ("Fine.", ["--claims", "draft.txt"], "draft.txt"),
        ("Fine.", ["--claims", "gone.csv"], "gone.csv"),
        ("Fine.", ["--local", "87"], "as 87%, 0.87 or 261/300"),
    ],
    ids=["document", "empty", "long", "no claims", "no file", "unclear scale"],
)
def test_bad_input_exits_with_2_and_names_the_cause(lint, draft, options, cause):
    result = lint(draft, *options, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_it_never_imports_django(tmp_path):
    (draft := tmp_path / "draft.txt").write_text("It tops MMLU.")
    command = [sys.executable, "-X", "importtime", "-m", "evidencepack", "lint", draft, *CLAIMS]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "“tops”" in done.stdout, "django" in done.stderr) == (1, True, False)
