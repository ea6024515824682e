"""What an upload was understood to hold, shown before anything is stored."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pydantic import Field

from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.readers.answers import answer_layout, answers_from
from evidencepack.core.readers.cells import as_text
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import IGNORE, SLICE, UNDECIDED, ColumnMapping, Layout
from evidencepack.core.readers.items import item_layout, items_from
from evidencepack.core.readers.problems import shortened
from evidencepack.core.readers.targets import CANNOT_BE_ANSWERED
from evidencepack.core.scorers import ScorerName

SAMPLE_ROWS = 5
_EXAMPLES = 3
_EXAMPLE_LENGTH = 80
_SAMPLE_LENGTH = 300


class PreviewColumn(Document):
    name: str
    role: str = Field(description="Empty when a person must choose.")
    examples: list[str]


class Preview(Document):
    columns: list[PreviewColumn]
    rows: int
    sample: list[dict[str, str]] = Field(description="The first rows as understood, from role to text.")
    problems: list[str] = Field(description="The file can be used only when there are none.")
    warnings: list[str]
    slice_columns: list[str] = []
    from_harness: bool = Field(
        False, description="An Inspect log or lm-eval samples, which may be of a public benchmark."
    )


@collector_paused()
def preview_items(
    content: bytes, name: str, mapping: ColumnMapping | None = None, *, need_targets: bool = True
) -> Preview:
    layout = item_layout(content, name, mapping, need_targets=need_targets)
    try:
        file = items_from(layout)
    except InputError as error:
        return _refused(layout, error)
    sample = _sample(layout)
    for row, item in zip(sample, file.items, strict=False):
        row["target"] = _shown(item.targets) if item.targets else CANNOT_BE_ANSWERED
        if "choices" in row:
            row["choices"] = _shown(item.choices)
    sample = [{"id": item.id} | row for row, item in zip(sample, file.items, strict=False)]
    return _preview(layout, sample, file.warnings, slice_columns=file.slice_columns)


@collector_paused()
def preview_answers(
    content: bytes,
    name: str,
    items: Sequence[Item],
    mapping: ColumnMapping | None = None,
    *,
    scorer: ScorerName | None = None,
) -> Preview:
    layout = answer_layout(content, name, mapping, scorer)
    try:
        file = answers_from(layout, items)
    except InputError as error:
        return _refused(layout, error)
    sample = [{"id": answer.item_id} | row for row, answer in zip(_sample(layout), file.answers, strict=False)]
    return _preview(layout, sample, file.warnings)


def _refused(layout: Layout, error: InputError) -> Preview:
    return _preview(layout, _sample(layout), layout.warnings, problems=[problem.message for problem in error.problems])


def _preview(
    layout: Layout,
    sample: list[dict[str, str]],
    warnings: list[str],
    *,
    problems: Sequence[str] = (),
    slice_columns: Sequence[str] = (),
) -> Preview:
    columns = [
        PreviewColumn(name=column, role=role, examples=_examples(map(as_text, layout.table.cells[column])))
        for column, role in layout.roles.items()
    ]
    return Preview(
        columns=columns,
        rows=len(layout.table),
        sample=sample,
        problems=list(problems),
        warnings=warnings,
        slice_columns=list(slice_columns),
        from_harness=layout.from_harness,
    )


def _examples(texts: Iterable[str]) -> list[str]:
    distinct = dict.fromkeys(islice(filter(str.strip, texts), 100))
    return [shortened(text, _EXAMPLE_LENGTH) for text in islice(distinct, _EXAMPLES)]


def _shown(texts: Sequence[str]) -> str:
    return shortened(texts[0] if len(texts) == 1 else as_text(list(texts) or None), _SAMPLE_LENGTH)


def _sample(layout: Layout) -> list[dict[str, str]]:
    table = layout.table
    roles = [role for role in dict.fromkeys(layout.roles.values()) if role not in {IGNORE, SLICE, UNDECIDED}]
    return [
        {role: _shown([as_text(table.cells[column][index]) for column in layout.columns(role)]) for role in roles}
        for index in range(min(SAMPLE_ROWS, len(table)))
    ]
