"""What tests need from outside the project. Without it a test skips, except in CI, where it fails."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
COMMAND = str(Path(sys.executable).with_name("evidencepack"))


def _absent(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or _absent(f"{name} is not installed")


def sample(path):
    found = ROOT.parent / "shared" / "samples" / path
    return found if found.exists() else _absent(f"the public sample ../shared/samples/{path} is not there")


def json_lines(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def cases(name):
    return json_lines(CASES / f"{name}.jsonl")


def evidencepack(*arguments, **options):
    """Run the installed command as a user would."""
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    options.setdefault("env", environment)
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
