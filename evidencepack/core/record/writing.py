"""Writing the attachments, one run at a time, so that a large record is never in memory as objects."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import orjson

from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.digests import canonical_row, sealed
from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.record.cues import Cues
from evidencepack.core.record.evidence import OUTLINE
from evidencepack.core.record.manifest import RECORD_VERSION, Committed, Manifest, RunFiles, SetFiles, SourceFile
from evidencepack.core.scorers import Scoring
from evidencepack.core.signing.attachments import EVIDENCE, MANIFEST, RECORDS


@dataclass(frozen=True)
class RunRows:
    candidate: str
    record: str
    answers: Sequence[Answer]
    """All of them, as the audit chain committed to them."""
    scores: Sequence[Score]


class RecordWriter:
    def __init__(self, *, with_questions: bool) -> None:
        self._with_questions = with_questions
        self._files: dict[str, bytes] = {}
        self._sets: list[SetFiles] = []

    def add_test_set(
        self,
        name: str,
        *,
        record: str,
        question_salt: str,
        scoring: Scoring,
        items: Sequence[Item],
        runs: Iterable[RunRows],
    ) -> None:
        number, cues, listed = len(self._sets) + 1, Cues(scoring), []
        for place, run in enumerate(runs, start=1):
            if not self._with_questions:
                cues.notice(run.answers)
            answers = self._add(f"answers-{number}-{place}.jsonl", map(canonical_row, run.answers))
            scores = self._add(f"scores-{number}-{place}.jsonl", map(_score_line, run.scores))
            listed.append(RunFiles(candidate=run.candidate, record=run.record, answers=answers, scores=scores))
        self._sets.append(
            SetFiles(
                name=name,
                record=record,
                scorer_version=scoring.version,
                items=self._add(f"items-{number}.jsonl", (self._item_line(i, question_salt, cues) for i in items)),
                question_salt=question_salt if self._with_questions else "",
                runs=listed,
            )
        )

    def finish(self, records: Iterable[Committed], sources: list[SourceFile], outline: Evidence) -> dict[str, bytes]:
        manifest = Manifest(
            record_version=RECORD_VERSION,
            with_questions=self._with_questions,
            test_sets=self._sets,
            source_files=sources,
        )
        return {
            MANIFEST: manifest.model_dump_json(indent=1).encode(),
            RECORDS: b"".join(record.model_dump_json().encode() + b"\n" for record in records),
            EVIDENCE: OUTLINE.dump_json(outline),
            **self._files,
        }

    def _add(self, name: str, lines: Iterable[bytes]) -> str:
        # Each line from orjson holds a buffer many times its size, so they are not kept in a list.
        content = BytesIO()
        content.writelines(line + b"\n" for line in lines)
        self._files[name] = content.getvalue()
        return name

    def _item_line(self, item: Item, question_salt: str, cues: Cues) -> bytes:
        row = {"id": item.id, "targets": item.targets, "choices": item.choices, "slices": item.slices}
        if self._with_questions:
            row |= {"input": item.input, "context": item.context, "source": item.source}
        else:
            row |= {"text": sealed(item, question_salt).text, **cues.of(item)}
        return orjson.dumps({name: value for name, value in row.items() if value})


def _score_line(score: Score) -> bytes:
    row: dict[str, Any] = {"item_id": score.item_id, "value": score.value, "outcome": score.outcome}
    if score.extracted:
        row["extracted"] = score.extracted
    if score.repeat:
        row["repeat"] = score.repeat
    if score.variant:
        row["variant"] = score.variant
    return orjson.dumps(row)
