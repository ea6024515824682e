"""Evidence made from answers by the real scorers, and its description."""

import csv

from evidencepack.core.analysis.details.describe import describe
from evidencepack.core.analysis.details.slices import weak_slices
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.analysis.frames import Frames
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, by_variant
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.items import Answer, Item
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring, score_answers
from tests.support.environment import json_lines, sample

LABEL = Scoring(scorer="label")
HINT3_SYSTEMS = ("bert", "dialogflow", "haptik", "luis", "rasa")
EUS_TRIVIA_SYSTEMS = ("gpt-3.5-turbo-0125", "gpt-4-0613", "gpt-4-0125-preview")


def details_of(evidence):
    """Only the description, for simulations that have no use for the rest of the analysis."""
    frames = Frames(Layout(evidence), evidence.scoring, evidence.rules)
    performances = {
        each.key: Performance(frames, by_variant(each.scores, frames.layout)[MAIN_PROMPT], each.answers)
        for each in evidence.candidates
    }
    scores = {key: own.scores for key, own in performances.items()}
    return describe(evidence, frames, performances, *weak_slices(scores, frames))


def candidates_of(items, answers, scoring=LABEL):
    """`answers` holds each candidate's under its key, which is also its name."""
    return [CandidateEvidence(key, key, own, score_answers(items, own, scoring)) for key, own in answers.items()]


def labelled(truth, answers, **rules):
    """Item n's key is truth[n], or none if that is empty. A candidate's answer is a label, None or an Answer."""
    items = [Item(str(n), "A case", (label,) if label else ()) for n, label in enumerate(truth)]
    given = {
        key: [Answer(str(n), each) if isinstance(each, str) else each for n, each in enumerate(own) if each]
        for key, own in answers.items()
    }
    return Evidence(items, LABEL, candidates_of(items, given), rules=Rules(**rules))


def hint3_rows(system):
    """Haptik's HINT3 intents, with five systems' published predictions."""
    path = sample(f"test-sets/hint3-intents/preds/{system}_sofmattress.csv")
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def hint3(**rules):
    answers = {
        system: [
            Answer(str(n), row["predicted_node"], confidence=float(row["predicted_node_score"]))
            for n, row in enumerate(hint3_rows(system))
        ]
        for system in HINT3_SYSTEMS
    }
    return labelled([row["label"] for row in hint3_rows("bert")], answers, **rules)


def eus_trivia(**rules):
    """The HiTZ Center's EusTrivia, with three models' published answers."""
    scoring = Scoring(scorer="choice")
    items = [
        Item(
            str(row["id"]),
            row["question"],
            (str(row["answer"]),),
            tuple(row["candidates"]),
            slices={"category": row["category"], "difficulty": row["difficulty"]},
        )
        for row in json_lines(sample("test-sets/eus-trivia/items.jsonl"))
    ]
    answers = {
        system: [
            Answer(str(row["id"]), row["output"], cost=row["cost"])
            for row in json_lines(sample(f"test-sets/eus-trivia/{system}.jsonl"))
        ]
        for system in EUS_TRIVIA_SYSTEMS
    }
    candidates = candidates_of(items, answers, scoring)
    return Evidence(items, scoring, candidates, slice_columns=["category", "difficulty"], rules=Rules(**rules))
