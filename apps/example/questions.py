"""Questions about a fictional maker's quality documents, each with the passage that proves its answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from apps.example.cases import Case
from apps.example.dice import Dice
from apps.example.script import load
from evidencepack.core.documents import Document
from evidencepack.core.items import Item

_REVISIONS = "ABCDEFG"
_LEFT_UNSAID = 0.04


class Rule(Document):
    """Something that each of a topic's documents lays down, with a value of its own."""

    clause: str
    questions: list[str]
    values: list[str]


class Topic(Document):
    series: str
    title: str
    subjects: list[str]
    """Each has one document."""
    recently_revised: float
    """The share of clauses whose superseded wording still turns up in a search."""
    rules: list[Rule]


class Library(Document):
    spellings: dict[str, str]
    topics: dict[str, Topic]


def quality_questions() -> list[Case]:
    library, dice = load(Library, "quality_documents"), Dice("quality documents")
    cases = [
        case
        for name, topic in library.topics.items()
        for subject in topic.subjects
        for case in _about_one_document(library, name, subject, dice)
    ]
    return [replace(case, item=replace(case.item, id=f"Q{n:03}")) for n, case in enumerate(dice.shuffled(cases), 1)]


def _about_one_document(library: Library, topic_name: str, subject: str, dice: Dice) -> Iterator[Case]:
    topic = library.topics[topic_name]
    code, revision = f"{topic.series}{topic.subjects.index(subject) + 1:02}", dice.pick(range(1, len(_REVISIONS)))
    heading = f"{code}, {topic.title.format(subject=subject)}"
    values = [dice.shuffled(rule.values) for rule in topic.rules]
    stated = [place for place in range(len(topic.rules)) if not dice.chance(_LEFT_UNSAID)]

    def passage(place: int, *, age: int = 0) -> str:
        clause = topic.rules[place].clause.format(subject=subject, value=values[place][age])
        edition = f"revision {_REVISIONS[revision - age]} ({'superseded' if age else 'in force'})"
        return f"{heading}, {edition}, section 4.{place + 1}: {clause}"

    for place, rule in enumerate(topic.rules):
        right, earlier, *_ = values[place]
        found = [passage(other) for other in dice.shuffled(stated) if other != place][:2]
        targets, source = _spellings(right, library.spellings), passage(place)
        is_revised = place in stated and dice.chance(topic.recently_revised)
        if place in stated:
            found += [source, passage(place, age=1)] if is_revised else [source]
        else:
            targets, source = (), "\n".join(["No clause covers this. The whole document:", *map(passage, stated)])
        question, context = dice.pick(rule.questions).format(subject=subject), "\n\n".join(dice.shuffled(found))
        yield Case(
            Item("", question, targets, context=context, source=source, slices={"topic": topic_name}),
            tempting=earlier,
            difficulty=(2.5 if is_revised else 0.5) * 2 * dice.roll(),
            reference=f"{code}, section 4.{place + 1}",
        )


def _spellings(value: str, alternatives: dict[str, str]) -> tuple[str, ...]:
    others = (re.sub(rf"\b{re.escape(usual)}\b", other, value).strip() for usual, other in alternatives.items())
    return tuple(dict.fromkeys([value, *others]))
