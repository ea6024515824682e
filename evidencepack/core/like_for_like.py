"""Whether figures cited for one benchmark can be compared. A claim's value never decides an order or a strength."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from evidencepack.core import catalogue
from evidencepack.core.claim_noise import noise_sentence, saturation_sentence
from evidencepack.core.claims import Claim, Disclosure, Scale, Statement
from evidencepack.core.documents import Document
from evidencepack.core.spelling import spelling_key
from evidencepack.core.strength import Grade, Strength
from evidencepack.core.wording import listed, quoted

_MODEL_VERSION = "Model version"
_VERSION = "Benchmark version"
_TASK = "Task"
_SPLIT = "Split"
_ITEMS = "Number of items"
_METRIC = "Metric"


class CitedClaim(Document):
    id: str
    candidate: str
    claim: Claim
    strength: Strength
    benchmark_key: str = ""
    """Where the chair put the claim, if not where its spelling does."""
    split_off: bool = False

    @property
    def key(self) -> str:
        return self.benchmark_key or self.claim.benchmark_key


class Comparison(Document):
    benchmark: str
    claim_ids: list[str]
    like_for_like: bool
    differing: list[str]
    hidden: list[str]
    sentences: list[str]
    """Whether the figures can be compared, and which is the stronger evidence. No value plays a part in these."""
    noise: str
    saturation: str

    @property
    def remarks(self) -> list[str]:
        """Every sentence but the first, which a heading can give."""
        return [*self.sentences[1:-1], self.noise, *filter(None, [self.saturation]), self.sentences[-1]]


def compare_claims(claims: Sequence[CitedClaim]) -> list[Comparison]:
    """One comparison for each benchmark cited for two or more candidates, in alphabetical order throughout."""
    ordered = sorted(claims, key=lambda cited: (cited.candidate.casefold(), cited.id))
    groups = [part for group in _by_benchmark(ordered) for part in _by_measure(group) if len(_candidates(part)) > 1]
    return sorted(map(_compare, groups), key=lambda comparison: spelling_key(comparison.benchmark))


@dataclass(frozen=True)
class Row:
    title: str
    marks: list[str]
    cells: list[str | None]
    """In the vendors' words, or None where a claim does not say. A single cell where all say the same."""
    is_optional: bool


def side_by_side(claims: Sequence[Claim], comparison: Comparison | None) -> list[Row]:
    found = {"Differs": comparison.differing, "Hidden": comparison.hidden} if comparison else {}
    stated, rows = [_as_stated(claim) for claim in claims], []
    for title in stated[0]:
        cells = [each[title] for each in stated]
        marks = [mark for mark, titles in found.items() if title in titles]
        is_optional = title in {_SPLIT, _ITEMS} and not marks
        if any(cells) or not is_optional:
            rows.append(Row(title, marks, cells[:1] if len(set(cells)) == 1 else cells, is_optional))
    return rows


def _as_stated(claim: Claim) -> dict[str, str | None]:
    def stated(statement: Statement) -> str | None:
        return str(statement) if statement.is_disclosed else None

    tested, metric = claim.tested, claim.metric
    return {
        _VERSION: stated(tested.version),
        _TASK: tested.task,
        _SPLIT: tested.split or None,
        _ITEMS: f"{tested.items:,}" if tested.items else None,
        _METRIC: f"{metric.name} ({metric.direction.label.lower()})",
        **{name: stated(statement) for name, statement in claim.named_conditions.items()},
    }


def _by_benchmark(claims: list[CitedClaim]) -> list[list[CitedClaim]]:
    """Claims that are linked by a name or by a key, directly or through another claim."""
    names = {cited.id: spelling_key(_usual_name(cited.claim)) for cited in claims}
    unsplit = {(names[cited.id], cited.key) for cited in claims if not cited.split_off}

    def links(cited: CitedClaim) -> set[tuple[str, str]]:
        if not cited.split_off:
            return {("name", names[cited.id]), ("key", cited.key)}
        has_moved = cited.benchmark_key and (names[cited.id], cited.key) not in unsplit
        return {("key", cited.key) if has_moved else ("alone", cited.id)}

    linked: dict[tuple[str, str], frozenset[tuple[str, str]]] = {}
    for cited in claims:
        joined = frozenset(links(cited)).union(*(linked.get(link, ()) for link in links(cited)))
        linked |= dict.fromkeys(joined, joined)
    groups = defaultdict(list)
    for cited in claims:
        groups[linked[min(links(cited))]].append(cited)
    return list(groups.values())


def _by_measure(group: list[CitedClaim]) -> list[list[CitedClaim]]:
    """Where a candidate cites several tasks or metrics of a benchmark, each that rivals share is compared apart."""
    if len(_candidates(group)) == len(group):
        return [group]
    parts = defaultdict(list)
    for cited, terms in zip(group, _terms_of(group), strict=True):
        parts[terms[_TASK], terms[_METRIC]].append(cited)
    shared = [part for part in parts.values() if len(_candidates(part)) > 1]
    taken = {cited.id for part in shared for cited in part}
    return [*shared, [cited for cited in group if cited.id not in taken]]


def _usual_name(claim: Claim) -> str:
    entry = catalogue.look_up(claim.tested.benchmark)
    return entry.name if entry else claim.tested.benchmark


def _candidates(claims: Iterable[CitedClaim]) -> list[str]:
    return list(dict.fromkeys(cited.candidate for cited in claims))


def _comparable(statement: Statement) -> str | None:
    if statement.status is Disclosure.STATED:
        return spelling_key(statement.text)
    return "" if statement.is_disclosed else None


def _terms_of(group: list[CitedClaim]) -> list[dict[str, str | None]]:
    first_under = {cited.key: cited.claim for cited in reversed(group)}
    return [_terms(cited.claim, named_as=first_under[cited.key]) for cited in group]


def _terms(claim: Claim, *, named_as: Claim) -> dict[str, str | None]:
    """What must agree between two claims, with spelling set aside. Those under one key have one task and metric."""
    tested = claim.tested
    _, version, _, _ = claim.benchmark_key.split("|")
    terms = {
        _VERSION: version if tested.version.is_disclosed else None,
        _TASK: spelling_key(named_as.tested.task),
        _SPLIT: spelling_key(tested.split) or None,
        _ITEMS: str(tested.items) if tested.items else None,
        _METRIC: f"{spelling_key(named_as.metric.name)} {claim.metric.direction} {claim.metric.scale is Scale.OTHER}",
        **{name: _comparable(statement) for name, statement in claim.named_conditions.items()},
    }
    # Rivals are different models: the version must be named, but need not agree.
    terms[_MODEL_VERSION] = "" if claim.conditions.model_version.status is Disclosure.STATED else None
    return terms


def _compare(group: list[CitedClaim]) -> Comparison:
    benchmark = Counter(_usual_name(cited.claim) for cited in group).most_common(1)[0][0]
    terms = _terms_of(group)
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
    pairs = [
        (f"{a.candidate} and {b.candidate}", a.claim, b.claim)
        for (a, its), (b, others) in combinations(zip(group, terms, strict=True), 2)
        if a.candidate != b.candidate and (its[_TASK], its[_METRIC]) == (others[_TASK], others[_METRIC])
    ]
    return Comparison(
        benchmark=benchmark,
        claim_ids=[cited.id for cited in group],
        like_for_like=not (differing or hidden),
        differing=differing,
        hidden=hidden,
        sentences=[*sentences, *_merged_names(group), *_stronger_evidence(group)],
        noise=noise_sentence(pairs, like_for_like=not (differing or hidden)),
        saturation=saturation_sentence([cited.claim for cited in group]),
    )


def _merged_names(group: list[CitedClaim]) -> Iterator[str]:
    for key in dict.fromkeys(cited.key for cited in group):
        claims = [cited.claim for cited in group if cited.key == key]
        for names in zip(*((_usual_name(c), c.tested.task, c.metric.name) for c in claims), strict=True):
            if len(spellings := {spelling_key(name): name for name in names}) > 1:
                yield f"The chair took {quoted(list(spellings.values()))} to mean the same."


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
