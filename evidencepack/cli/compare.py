"""`evidencepack compare`: the application's scoring and analysis, straight from files."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from evidencepack.cli.arguments import assignments, read_file, warn
from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.columns import find_column
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.analysis.score_table import score_table
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.export import write_table
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import SLICE
from evidencepack.core.readers.items import read_items
from evidencepack.core.scorers import Grader, ScorerName, Scoring


@click.command()
@click.argument("items_path", metavar="ITEMS", type=click.Path(path_type=Path))
@click.option(
    "--answers",
    metavar="NAME=FILE",
    multiple=True,
    required=True,
    callback=assignments,
    help="A candidate and its answers. Repeat it for each candidate.",
)
@click.option(
    "--scorer",
    type=click.Choice([name.value for name in ScorerName if name is not ScorerName.RUBRIC], case_sensitive=False),
    required=True,
    help="How an answer is compared with the right one.",
)
@click.option("--tolerance", type=float, default=0, help="For the number scorer: how far off a right answer may be.")
@click.option("--slice", "slices", metavar="COLUMN", multiple=True, help="Also report by this column. Can be repeated.")
@click.option("--cluster", metavar="COLUMN", help="Groups that are a sample of many more, such as patients.")
@click.option(
    "--column",
    "item_mapping",
    metavar="FILECOLUMN=ROLE",
    multiple=True,
    callback=assignments,
    help="What a column of ITEMS holds, such as Frage=input. Can be repeated.",
)
@click.option(
    "--answer-column",
    "answer_mapping",
    metavar="FILECOLUMN=ROLE",
    multiple=True,
    callback=assignments,
    help="The same for every answers file, such as Antwort=output.",
)
@click.option(
    "--scores",
    "scores_path",
    metavar="OUT.csv",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each answer's score, and the part that was graded, to this file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
def compare(
    *,
    items_path: Path,
    answers: dict[str, str],
    scorer: str,
    tolerance: float,
    slices: Sequence[str],
    cluster: str | None,
    item_mapping: dict[str, str],
    answer_mapping: dict[str, str],
    scores_path: Path | None,
    as_json: bool,
) -> None:
    """Score each candidate's answers against the test set in ITEMS, and say whether one is really ahead.

    Files may be CSV, TSV, XLSX, JSON or JSON Lines. ITEMS has the columns id, input and target; an answers file has
    id and output. With --scorer graded, no target is needed: an answers file's judge column holds verdicts from 0 to 1,
    which are corrected by its human column, filled for a random sample of rows. Exits with 2 for a wrong file or
    option.
    """
    # Every row lives until the command ends, so searching millions of them for garbage would only take time.
    context = click.get_current_context()
    context.with_resource(collector_paused())
    context.call_on_close(gc.freeze)
    with _blaming("--tolerance"):
        scoring = parse(Scoring, {"scorer": scorer, "tolerance": tolerance})
    answer_paths = {name: Path(file).expanduser() for name, file in answers.items()}
    if scores_path and scores_path.resolve() in {path.resolve() for path in (items_path, *answer_paths.values())}:
        raise InputError(f"--scores would overwrite {scores_path}, which is being compared. Choose another name.")

    test_set = read_items(read_file(items_path), str(items_path), item_mapping, need_targets=scoring.scorer.needs_key)
    warn(items_path, test_set.warnings)
    columns = [column for column, role in test_set.mapping.items() if role == SLICE]
    with _blaming(items_path):
        grader = Grader(test_set.items, scoring)
        slice_columns = [find_column(typed, columns) for typed in slices]
        cluster_column = "" if cluster is None else find_column(cluster, columns)

    candidates = []
    for name, path in answer_paths.items():
        file = read_answers(read_file(path), str(path), test_set.items, answer_mapping, scorer=scoring.scorer)
        warn(path, file.warnings)
        scores = list(map(grader.score, file.answers))
        candidates.append(CandidateEvidence(key=name, name=name, answers=file.answers, scores=scores))
    evidence = Evidence(test_set.items, scoring, candidates, slice_columns, cluster_column)
    analysis = analyse(evidence, in_full=False)

    if scores_path:
        _write(scores_path, write_table(*score_table(evidence), "csv"))
    if as_json:
        click.echo(analysis.model_dump_json(indent=2, exclude={"stability", "details"}).encode())
    else:
        from evidencepack.cli.compare_summary import print_summary  # Scripts need not wait for rich to load.

        print_summary(analysis, scoring)


@contextmanager
def _blaming(source: Path | str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
