"""Uploads as a whole: mixed files, damage and limits."""

import io
import json
import resource
import struct
import sys
import zipfile
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pptx import Presentation

from evidencepack.core.errors import InputError
from evidencepack.core.imports.reading import read_results
from evidencepack.core.readers.limits import MEGABYTE
from tests.support.environment import evidencepack
from tests.support.result_files import encoded, inspect_log, lm_eval_log, refusal, results_of, sample_files, zipped

LOG = encoded(lm_eval_log())
SMALL_SAMPLES = [
    "lm-eval/hf-latxa-70b-mgsm",
    "lm-eval/v03-stablelm/stablelm-3b-4e1t.json",
    "inspect/2024-08-29T15-11-18+00-00_popularity_5EAmX6wjMFqea6WY7XHzZp.json",
    "helm/bbq-subject=all,method=multiple_choice_joint,model=openai_gpt-4-0125-preview",
    "every-eval-ever/hal-swebench-verified-mini__anthropic__claude-3-7-sonnet-20250219__"
    "215a7369-95f8-485f-95a7-ca01496ea824.json",
    "lighteval/results_2025-03-15T08-07-05.491769.json",
    "mteb/Cohere__Cohere-embed-english-v3.0",
    "mteb/historic/Assin2STS.json",
    "promptfoo/v3-simple-cli",
    "mlperf/v4.1-ConnectTechInc",
]
NOT_JSON = [
    "inspect/log_formats.eval",
    "inspect/zstd",
    "model-cards/speechless-code-mistral-7B-v1.0",
    "model-cards/Ternary-Bonsai-27B-gguf",
    "leaderboard-csv/arena_hard_leaderboard_20240731.csv",
]
MUTATIONS = settings(max_examples=25)


def test_one_damaged_file_costs_only_itself():
    reading = read_results({"good.json": LOG, "cut.json": LOG[:-9], "photo.png": b"\x89PNG\r\n\x1a\n\x00\xff"})
    assert [(result.file, result.value) for result in reading.results] == [("good.json", 0.5)]
    assert reading.formats == ["lm-evaluation-harness"]
    assert reading.notes[0] == "cut.json, line 1: this is not valid JSON. The file is cut short or damaged."
    assert reading.notes[1].startswith("photo.png is not a result file")


def test_a_zip_in_a_zip_is_opened_and_clutter_is_not_mentioned():
    inner = zipped({"run\\results.json": LOG, "__MACOSX/run/._results.json": b"\x00\x05"})
    reading = read_results({"a.zip": zipped({"b.zip": inner})})
    assert [(result.file, result.upload) for result in reading.results] == [("a.zip/b.zip/run/results.json", "a.zip")]
    assert reading.notes == []


def test_a_deck_is_read_as_a_deck_and_not_as_a_zip():
    deck, buffer = Presentation(), io.BytesIO()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Heron scores 86.1% on MMLU"
    deck.save(buffer)
    reading = read_results({"a.zip": zipped({"pitch.pptx": buffer.getvalue()})})
    assert [(result.file, result.benchmark, result.value) for result in reading.results] == [
        ("a.zip/pitch.pptx", "MMLU", 86.1)
    ]
    assert (reading.formats, reading.notes) == (["slide deck"], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_saved_on_windows_is_read(encoding):
    assert results_of(LOG.decode().encode(encoding))[0].value == 0.5


def test_of_two_companions_in_one_folder_neither_is_trusted():
    task = encoded({"task_name": "Quiz", "scores": {"test": [{"main_score": 0.5}]}})
    first, second = (encoded({"name": name, "revision": "1a", "languages": []}) for name in ("heron", "egret"))
    assert read_results({"t": task, "a": first}).results[0].model == "heron"
    assert read_results({"t": task, "a": first, "b": second}).results[0].model == ""


def understated_zip():
    content = bytearray(zipped({"a.json": b" " * (40 * MEGABYTE)}))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(content)


def zip_with_password():
    content = bytearray(zipped({"a.json": LOG}))
    content[content.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def alias_bomb():
    levels = [f"  l{level + 1}: &l{level + 1} [{', '.join([f'*l{level}'] * 9)}]" for level in range(12)]
    return "\n".join(["- dataset: &l0 {id: Quiz}", *levels, "  value: *l12"])


def groups_within_groups():
    names = [f"g{number}" for number in range(3000)]
    groups = {name: [following] for name, following in pairwise(names)}
    return {"results": {name: {"acc,none": 1} for name in names}, "group_subtasks": groups}


BAD_UPLOADS = {
    "empty": (lambda: b"", "is empty"),
    "blank": (lambda: b" \r\n", "is empty"),
    "empty zip": (lambda: zipped({}), "is empty"),
    "cut zip": (lambda: zipped({"a.json": LOG})[:-30], "cut short or damaged"),
    "cut card": (lambda: "---\nmodel-index:\n- name: heron\n  resul", "cut short"),
    "cut YAML": (lambda: "- dataset: {id: Quiz\n  value", "not valid YAML"),
    "oversized": (lambda: b" " * (100 * MEGABYTE + 1), "larger than 100 MB"),
    "nested JSON": (lambda: "[" * 100_000, "more than 50 deep"),
    "valid nested JSON": (lambda: '{"a":' * 60 + "1" + "}" * 60, "more than 50 deep"),
    "nested YAML": (lambda: "- dataset: " + "[" * 100_000, "more than 50 deep"),
    "nested zips": (lambda: zipped({"a": zipped({"b": zipped({"c": zipped({"d": LOG})})})}), "more than 3 deep"),
    "countless objects": (lambda: "[" + "{}," * 2_000_000 + "{}]", "1,500,000 lists and objects"),
    "endless number": (lambda: '{"a": ' + "1" * 10_000 + "}", "thousands of digits"),
    "alias bomb": (alias_bomb, "aliases"),
    "alias of itself": (lambda: "- dataset: &a [*a]", "not valid YAML"),
    "over-compressed": (lambda: zipped({"a.json": b" " * (20 * MEGABYTE)}), "200 times its size"),
    "over-compressed log": (lambda: zipped({"_journal/start.json": b" " * (20 * MEGABYTE)}), "200 times its size"),
    "over-compressed workbook": (lambda: zipped({"xl/workbook.xml": b" " * (20 * MEGABYTE)}), "200 times its size"),
    "understated size": (understated_zip, "cut short or damaged"),
    "password": (zip_with_password, "has a password"),
    "bzip2": (lambda: zipped({"a.json": LOG}, zipfile.ZIP_BZIP2), "unusual kind of compression"),
    "too many files": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), b"")), "10,000 files"),
    "groups within groups": (groups_within_groups, "tasks in its groups"),
    "word processor": (lambda: zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}), "Save it as"),
    "killed Inspect run": (lambda: zipped({"_journal/start.json": inspect_log(scores=[])}), "a log with no scores"),
}


@pytest.mark.parametrize("name", BAD_UPLOADS)
def test_a_bad_upload_is_refused_with_its_cause(name):
    make, cause = BAD_UPLOADS[name]
    assert cause in refusal(make())


@pytest.mark.parametrize("path", ["../a.json", "run/../../a.json", "/etc/a.json", "..\\a.json", "C:\\a.json"])
def test_a_path_that_leaves_its_folder_refuses_the_whole_zip(path):
    assert "leaves its folder" in refusal(zipped({"good.json": LOG, path: LOG}))


def test_too_many_results_end_the_whole_reading():
    long_setting = {"model_args": {"temperature": "1" * 5000, "dtype": "2" * 5000}}
    log = lm_eval_log({f"m{number},none": 1 for number in range(6000)}, config=long_setting)
    with pytest.raises(InputError, match="more than 50 MB of results"):
        read_results({"good.json": LOG, "vast.json": encoded(log)})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_bad_uploads_are_refused_within_400_megabytes(tmp_path):
    names = ["nested JSON", "nested YAML", "countless objects", "alias bomb", "over-compressed", "understated size"]
    for name in names:
        (tmp_path / name).write_bytes(encoded(BAD_UPLOADS[name][0]()))
    cap = (400 * MEGABYTE, 400 * MEGABYTE)
    done = evidencepack("claims", tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, cap))
    assert done.returncode == 2
    assert all(BAD_UPLOADS[name][1] in done.stderr for name in names)


def read_or_refuse(files):
    """Any other error fails the test."""
    try:
        results = read_results(files).results
    except InputError as error:
        return bool(str(error))
    return all(
        json.dumps([result.as_json(), result.parts()], allow_nan=False, ensure_ascii=False).encode()
        for result in results
    )


def small_files(path):
    return {name: content for name, content in sample_files(path).items() if len(content) < 30_000}


@pytest.mark.parametrize("path", SMALL_SAMPLES + NOT_JSON)
@MUTATIONS
@given(data=st.data())
def test_damaged_bytes_are_read_or_refused(path, data):
    files = small_files(path)
    name = data.draw(st.sampled_from(sorted(files)))
    start = data.draw(st.integers(0, len(files[name])))
    removed = data.draw(st.sampled_from([0, 1, 4, 40, 10**6]))
    files[name] = files[name][:start] + data.draw(st.binary(max_size=4)) + files[name][start + removed :]
    assert read_or_refuse(files)


def slots(value):
    for key, inside in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inside, dict | list):
            yield from slots(inside)


ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1e308,
    10**400,
    float("nan"),
    "",
    "N/A",
    "²",
    "\ud800",
    "x" * 6000,
    [],
    [[]],
    {},
    {"": {}},
]


@pytest.mark.parametrize("path", SMALL_SAMPLES)
@MUTATIONS
@given(data=st.data(), share=st.sampled_from([0.01, 0.05, 0.3]), random=st.randoms(use_true_random=True))
def test_values_of_the_wrong_kind_are_read_or_refused(path, data, share, random):
    files = small_files(path)
    name = data.draw(st.sampled_from(sorted(name for name in files if name.endswith(".json"))))
    document = json.loads(files[name])
    for container, key in list(slots(document)):
        if random.random() < share:
            container[key] = random.choice(ODD_VALUES)
    assert read_or_refuse({**files, name: encoded(document)})
