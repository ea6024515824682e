"""Result files for tests: the public samples, and small fictional ones."""

import io
import json
import zipfile

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.imports.reading import read_results
from tests.support.environment import sample


def sample_files(path):
    root, found = sample(""), sample(path)
    paths = [found] if found.is_file() else sorted(inside for inside in found.rglob("*") if inside.is_file())
    return {inside.relative_to(root).as_posix(): inside.read_bytes() for inside in paths}


def sample_results(path):
    return read_results(sample_files(path)).results


def encoded(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def results_of(content, name="upload"):
    return read_results({name: encoded(content)}).results


def refusal(content, name="upload"):
    with pytest.raises(InputError) as refused:
        results_of(content, name)
    return str(refused.value)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(path, encoded(content))
    return buffer.getvalue()


def lm_eval_log(scores=None, **more):
    return {
        "results": {"quiz": scores or {"acc,none": 0.5}},
        "config": {"model": "hf", "model_args": "pretrained=fictional/heron-7b"},
        **more,
    }


def inspect_log(run=None, **results):
    scores = [{"name": "match", "scorer": "match", "metrics": {"accuracy": {"value": 0.5}}}]
    return {
        "status": "success",
        "eval": {"task": "quiz", "model": "fictional/heron-7b", **(run or {})},
        "results": {"scores": scores, **results},
    }
