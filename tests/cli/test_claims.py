import json
import os

from click.testing import CliRunner

from evidencepack.cli.main import main
from tests.support.environment import evidencepack, sample
from tests.support.result_files import encoded, lm_eval_log


def claims(*arguments):
    return CliRunner().invoke(main, ["claims", *map(str, arguments)])


def test_json_has_null_where_the_file_is_silent_and_asks_about_the_scale(tmp_path):
    (tmp_path / "claims.csv").write_text("model,benchmark,metric,value,hardware\nHeron,Quiz,,0.9,one GPU\n")
    [claim] = json.loads(claims(tmp_path / "claims.csv", "--json").stdout)["claims"]
    assert [claim[key] for key in ("model", "benchmark", "metric", "value", "stderr", "items")] == [
        *("Heron", "Quiz", None, 0.9, None, None)
    ]
    assert claim["undisclosed"] == [
        *("Benchmark version", "Model version", "Configuration", "Quantisation", "Decoding", "Relevance statement")
    ]
    assert "does not settle the scale" in claim["warnings"][0]


def test_a_folder_is_read_whole_and_once_with_notes_kept_off_standard_output(tmp_path):
    (tmp_path / ".hidden").mkdir()
    (tmp_path / ".hidden" / "results.json").write_bytes(encoded(lm_eval_log()))
    (tmp_path / "notes.txt").write_text("Ask Sales.")
    done = claims(tmp_path, tmp_path / ".hidden" / "results.json", "--json")
    assert [claim["value"] for claim in json.loads(done.stdout)["claims"]] == [0.5]
    assert "notes.txt is not a result file" in done.stderr


def test_the_table_shows_figures_conditions_gaps_and_warnings():
    text = " ".join(claims(sample("lm-eval/api-gpt-4o-mgsm")).stdout.split())
    assert "Model: gpt-4o-2024-11-20" in text
    assert "1 mgsm_native_cot_en exact_match 0.852 0.023 250 filter flexible-extract" in text
    assert "Not disclosed: quantisation, hardware, relevance statement." in text
    assert "very different scores" in text


def test_nothing_to_read_exits_with_2_and_says_why(tmp_path):
    assert (claims(tmp_path).exit_code, claims(tmp_path / "absent").exit_code) == (2, 2)
    (tmp_path / "cut.json").write_text('{"results": {')
    done = claims(tmp_path / "cut.json", "--json")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "cut.json, line 1: this is not valid JSON" in done.stderr


def test_the_command_loads_no_heavy_library(tmp_path):
    (tmp_path / "results.json").write_bytes(encoded(lm_eval_log()))
    done = evidencepack("claims", tmp_path, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "pydantic" in loaded
    assert not loaded & {"django", "numpy", "pandas", "scipy", "pypdf"}
