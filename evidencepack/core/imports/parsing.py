"""JSON and YAML from strangers, measured before they are built in memory."""

import json
import re
from typing import Any

import yaml

from evidencepack.core.errors import InputError
from evidencepack.core.imports.limits import MAX_JSON_OBJECTS, MAX_JSON_VALUES, MAX_YAML_BYTES, MAX_YAML_VALUES
from evidencepack.core.readers.limits import MAX_NESTING, MEGABYTE, check_count, nesting_error
from evidencepack.core.readers.records import is_too_deep

_SPACE = re.compile(r"\s*")
# Unlike quicker parsers, this one reads the NaN and Infinity that Python's evaluation tools write.
_JSON = json.JSONDecoder()


def parse_json(text: str, name: str) -> Any:
    """JSON Lines become a list."""
    check_count(name, text.count("{") + text.count("["), MAX_JSON_OBJECTS, "lists and objects")
    check_count(name, text.count(","), MAX_JSON_VALUES, "values")
    documents, end = [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = _JSON.raw_decode(text, space.end())
            if not isinstance(document, dict | list):
                raise json.JSONDecodeError("", text, end)
            documents.append(document)
    except RecursionError:
        raise nesting_error(name) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno:,}: this is not valid JSON. The file is cut short or damaged."
        ) from None
    except ValueError:
        raise InputError(f"{name} holds a number with thousands of digits.") from None
    if is_too_deep(documents):
        raise nesting_error(name)
    return documents[0] if len(documents) == 1 else documents


def parse_yaml(text: str, name: str) -> Any:
    """Every value stays text, so that version 1.10 is not 1.1."""
    if len(text) > MAX_YAML_BYTES:
        raise InputError(f"{name} has more than {MAX_YAML_BYTES // MEGABYTE} MB of YAML, which is the limit.")
    try:
        _measure(text, name)
        return yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        if "nesting depth" in str(getattr(error, "problem", "")):
            raise nesting_error(name) from None
        # The library's own message quotes the file, which may hold a key.
        mark = getattr(error, "problem_mark", None)
        place = f"{name}, line {mark.line + 1:,}" if mark else name
        raise InputError(f"{place}: this is not valid YAML. The file is cut short or damaged.") from None


def _measure(text: str, name: str) -> None:
    """Counts an alias as everything it stands for, since a few lines of them can stand for billions of values."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        check_count(name, total, MAX_YAML_VALUES, "values, counting what its aliases repeat")
        if len(opened) > MAX_NESTING:
            raise nesting_error(name)
