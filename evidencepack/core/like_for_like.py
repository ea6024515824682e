"""Whether figures cited for one benchmark can be compared. Nothing here reads a claim's value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from evidencepack.core import catalogue
from evidencepack.core.claims import Claim, Disclosure, Statement
from evidencepack.core.documents import Document
from evidencepack.core.spelling import spelling_key
from evidencepack.core.strength import Grade, Strength
from evidencepack.core.wording import listed

_MODEL_VERSION = "Model version"
_SPLIT = "Split"
_ITEMS = "Number of items"


class CitedClaim(Document):
    id: str
    candidate: str
    claim: Claim
    strength: Strength


class Comparison(Document):
    benchmark: str
    claim_ids: list[str]
    like_for_like: bool
    differing: list[str]
    hidden: list[str]
    sentences: list[str]


def compare_claims(claims: Sequence[CitedClaim]) -> list[Comparison]:
    """One comparison for each benchmark cited for two or more candidates, in alphabetical order throughout."""
    groups = defaultdict(list)
    for cited in sorted(claims, key=lambda cited: (cited.candidate.casefold(), cited.id)):
        groups[spelling_key(_usual_name(cited.claim))].append(cited)
    return [_compare(group) for _, group in sorted(groups.items()) if len(_candidates(group)) > 1]


def _usual_name(claim: Claim) -> str:
    entry = catalogue.look_up(claim.tested.benchmark)
    return entry.name if entry else claim.tested.benchmark


def _candidates(claims: Iterable[CitedClaim]) -> list[str]:
    return list(dict.fromkeys(cited.candidate for cited in claims))


def _comparable(statement: Statement) -> str | None:
    if statement.status is Disclosure.STATED:
        return spelling_key(statement.text)
    return "" if statement.is_disclosed else None


def _terms(claim: Claim) -> dict[str, str | None]:
    """What must agree between two claims, with spelling set aside. None where the claim does not say."""
    tested = claim.tested
    _, version, task, metric = claim.benchmark_key.split("|")
    terms = {
        "Benchmark version": version if tested.version.is_disclosed else None,
        "Task": task,
        _SPLIT: spelling_key(tested.split) or None,
        _ITEMS: str(tested.items) if tested.items else None,
        "Metric": f"{metric} {claim.metric.direction}",
        **{name: _comparable(statement) for name, statement in claim.named_conditions.items()},
    }
    # Rivals are different models: the version must be named, but need not agree.
    terms[_MODEL_VERSION] = "" if claim.conditions.model_version.status is Disclosure.STATED else None
    return terms


def _compare(group: list[CitedClaim]) -> Comparison:
    benchmark = _usual_name(group[0].claim)
    terms = [_terms(cited.claim) for cited in group]
    columns = {name: [each[name] for each in terms] for name in terms[0]}
    differing = [name for name, column in columns.items() if len(set(column) - {None}) > 1]
    # Two fields are optional. Many benchmarks have a single split, so it is hidden only if a rival names one.
    has_split = any(columns[_SPLIT])
    optional = {_ITEMS} if has_split else {_ITEMS, _SPLIT}
    hidden = [name for name, column in columns.items() if None in column and name not in optional]

    sentences = [_finding(benchmark, differing, hidden)]
    if differing:
        sentences.append(f"They differ in {listed(differing).lower()}.")
    for candidate in _candidates(group):
        own = [each for cited, each in zip(group, terms, strict=True) if cited.candidate == candidate]
        if withheld := [name for name in hidden if any(each[name] is None for each in own)]:
            sentences.append(f"Not disclosed for {candidate}: {listed(withheld).lower()}.")
    if not (differing or hidden or has_split):
        sentences.append("No claim names its split, so this takes them to use the same one.")
    return Comparison(
        benchmark=benchmark,
        claim_ids=[cited.id for cited in group],
        like_for_like=not (differing or hidden),
        differing=differing,
        hidden=hidden,
        sentences=[*sentences, *_stronger_evidence(group)],
    )


def _finding(benchmark: str, differing: list[str], hidden: list[str]) -> str:
    if differing:
        return f"The {benchmark} figures are not like for like."
    if hidden:
        return f"The {benchmark} figures cannot be shown to be like for like."
    return f"The {benchmark} figures are like for like: they state the same test, conditions and metric."


def _weight(cited: CitedClaim) -> tuple[int, float]:
    return cited.strength.grade.standing, cited.strength.value or 0


def _stronger_evidence(group: list[CitedClaim]) -> Iterator[str]:
    top = max(group, key=_weight)
    grade = top.strength.grade
    leaders = _candidates(cited for cited in group if _weight(cited) == _weight(top))
    if grade in {Grade.NONE, Grade.ASSERTION}:
        yield "None of these claims carries weight as evidence."
    elif leaders == _candidates(group):
        yield f"No candidate has the stronger evidence here: each has a {grade} claim."
    else:
        subject = f"claim for {leaders[0]} is" if len(leaders) == 1 else f"claims for {listed(leaders)} are"
        yield f"The {subject} the stronger evidence ({grade}), judged on fit and disclosure and not on the score."
