import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from evidencepack.cli.main import main
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.items import read_items
from tests.support.environment import COMMAND, json_lines
from tests.support.model_server import HANG, QUOTA_SPENT, ModelServer, Say, fail


class Job:
    def __init__(self, folder, server):
        self.items, self.out, self.server = folder / "items.csv", folder / "answers.jsonl", server
        self.write_items(5)

    def write_items(self, count):
        self.items.write_text("id,question,answer\n" + "".join(f"{n},q{n},q{n}\n" for n in range(count)))

    def arguments(self, *more):
        return ["run", str(self.items), "--endpoint", self.server.url, "--model", "m", "--out", str(self.out), *more]

    def run(self, *more, env=None):
        return CliRunner().invoke(main, self.arguments(*more), env=env, catch_exceptions=False)

    def ids(self):
        return sorted(int(row["id"]) for row in json_lines(self.out))


@pytest.fixture
def job(tmp_path):
    with ModelServer() as server:
        yield Job(tmp_path, server)


def test_answers_are_written_as_the_answers_reader_reads_them(job):
    result = job.run("--repeats", "2", "--variant", "loud={input}!", "--input-price", "1e5", "--output-price", "5e5")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "20 of 20 answers, cost 40." in result.stderr
    items = read_items(job.items.read_bytes(), "items.csv").items
    answers = read_answers(job.out.read_bytes(), "answers.jsonl", items).answers
    [answer] = [each for each in answers if (each.item_id, each.repeat, each.variant) == ("3", 1, "loud")]
    assert (answer.output, answer.cost, answer.model, answer.finish_reason) == ("q3!", 2, "m", "stop")
    assert answer.settings == {"max_tokens": 4096, "temperature": 0}


def test_a_paused_run_exits_with_1_and_resumes_under_other_limits(job):
    job.server.script = lambda call: call.prompt if call.number <= 2 else QUOTA_SPENT
    paused = job.run()
    assert (paused.exit_code, len(job.ids())) == (1, 2)
    assert "quota or credit is spent" in paused.stderr
    job.server.script = lambda call: call.prompt
    assert (job.run("--concurrency", "2", "--timeout", "9").exit_code, job.ids()) == (0, [0, 1, 2, 3, 4])
    calls = len(job.server.calls)
    assert (job.run().exit_code, len(job.server.calls)) == (0, calls)


def test_the_spending_limit_counts_what_the_file_has_cost(job):
    options = ["--input-price", "0", "--output-price", "5e5", "--token-cap", "3", "--spending-limit", "3.6"]
    assert [job.run(*options).exit_code for _ in range(2)] == [1, 1]
    assert len(job.server.calls) == 3


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 1)])
def test_a_killed_run_resumes_and_no_second_run_shares_its_file(job, ending, status):
    job.write_items(60)
    job.server.script = lambda call: call.prompt if call.number <= 30 else HANG
    with subprocess.Popen([COMMAND, *job.arguments()], stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not (job.out.exists() and job.out.read_bytes().count(b"\n") == 30):
                time.sleep(0.05)
            second = job.run()
        finally:
            process.send_signal(ending)
    assert (process.returncode, second.exit_code) == (status, 2)
    assert "Another run is writing" in second.stderr
    saved = job.ids()
    job.server.script = lambda call: call.prompt
    assert (job.run().exit_code, job.ids()) == (0, list(range(60)))
    assert {job.server.asked[f"q{number}"] for number in saved} == {1}


@pytest.mark.parametrize(("cut", "zeros", "calls"), [(1, 0, 5), (40, 0, 6), (40, 99, 6)])
def test_a_half_written_last_line_is_asked_again(job, cut, zeros, calls):
    job.run()
    job.out.write_bytes(job.out.read_bytes()[:-cut] + bytes(zeros))
    job.write_items(6)
    assert (job.run().exit_code, job.ids(), len(job.server.calls)) == (0, list(range(6)), calls + 1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (["--model", "other"], "another endpoint, model"),
        (["--endpoint", "{url}/other"], "another endpoint, model"),
        (["--token-cap", "9"], "token cap"),
        (["--temperature", "none"], "temperature"),
        (["--system", "Be brief."], "system prompt"),
        (["--template", "Q: {input}"], "asked in other words"),
    ],
)
def test_answers_made_another_way_are_never_mixed_in(job, change, words):
    job.run()
    before = job.out.read_bytes()
    result = job.run(*(part.replace("{url}", job.server.url) for part in change))
    assert (result.exit_code, job.out.read_bytes(), len(job.server.calls)) == (2, before, 5)
    assert words in result.stderr


def test_a_changed_question_is_refused_but_a_corrected_key_is_not(job):
    job.run()
    job.items.write_text(job.items.read_text().replace("3,q3,q3", "3,q3,corrected"))
    assert job.run().exit_code == 0
    job.items.write_text(job.items.read_text().replace("3,q3,", "3,reworded,"))
    assert "item “3” was asked in other words" in job.run().stderr


@pytest.mark.parametrize("content", [b"My notes", b'{"id":"0","output":"x"}', b"id,output\n0,x\n", b"[1]\n"])
def test_someone_elses_file_is_left_alone(job, content):
    job.out.write_bytes(content)
    result = job.run()
    assert (result.exit_code, job.out.read_bytes()) == (2, content)
    assert "line 1: this is not an answer" in result.stderr


def test_the_key_comes_only_from_the_variable_meant_for_it(job):
    job.server.script = lambda call: fail(401)
    env = {"OPENAI_API_KEY": "for-openai", "EVIDENCEPACK_API_KEY": None}
    assert "No key was sent" in job.run(env=env).stderr
    job.run(env=env | {"EVIDENCEPACK_API_KEY": "ours"})
    job.run("--key-variable", "OPENAI_API_KEY", env=env)
    assert [call.headers["Authorization"] for call in job.server.calls] == [None, "Bearer ours", "Bearer for-openai"]
    mistake = job.run("--key-variable", "sk-typed-here")
    assert (mistake.exit_code, "sk-typed-here" in mistake.stderr) == (2, False)


def test_questions_without_right_answers_can_be_asked_and_the_source_is_never_sent(job):
    job.items.write_text("Nr;Frage;Passage;source\n1;Warum?;Darum.;proof\n")
    assert job.run("--column", "Frage=input", "--column", "Passage=context").exit_code == 0
    assert job.server.asked == {"Darum.\n\nWarum?": 1}


@pytest.mark.parametrize(
    ("target", "options", "listed"),
    [("B", [], "B. bad"), ("bad", [], "- bad"), ("bad", ["--choices=options"], "B. bad")],
)
def test_the_right_answers_decide_between_options_and_labels(job, target, options, listed):
    job.items = job.items.with_suffix(".jsonl")
    job.items.write_text(json.dumps({"id": 1, "input": "Awful.", "target": target, "choices": ["good", "bad"]}))
    job.run(*options)
    assert listed in job.server.calls[0].prompt


def test_cut_offs_failures_and_a_change_of_model_are_reported(job):
    replies = {"q1": Say("", cut_off=True), "q2": fail(400, "Too long"), "q3": Say("ok", model="m-2")}
    job.server.script = lambda call: replies.get(call.prompt, "ok")
    result = job.run()
    assert result.exit_code == 0
    for words in ("5 of 5 answers, 1 failed, 1 cut off.", "Too long", "the model changed during the run"):
        assert words in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--concurrency", "0"], "--concurrency: Enter 1 or more."),
        (["--endpoint", "localhost"], "--endpoint: Enter an address"),
        (["--variant", "a={question}"], "--variant: {question} is not a placeholder"),
        (["--spending-limit", "5"], "--spending-limit: A spending limit needs the prices"),
    ],
)
def test_a_wrong_option_is_named_before_anything_is_written(job, options, message):
    result = job.run(*options)
    assert (result.exit_code, job.out.exists()) == (2, False)
    assert message in result.stderr


def test_a_full_disk_leaves_the_run_unfinished_with_a_reason(job):
    limited = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", COMMAND, *job.arguments()]
    result = subprocess.run(limited, capture_output=True, text=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "cannot be written" in result.stderr
    assert (job.run().exit_code, job.ids()) == (0, [0, 1, 2, 3, 4])


def test_the_command_loads_no_heavy_library():
    code = "import sys, evidencepack.cli.run; print(*{'django', 'numpy', 'pandas', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_its_own_answers_are_read_without_a_warning(job):
    job.run()
    items = read_items(job.items.read_bytes(), "items.csv").items
    assert read_answers(job.out.read_bytes(), "answers.jsonl", items).warnings == []
