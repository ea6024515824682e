"""The part of a pack that holds vendors' claims. Only sections 8 and 9 see it."""

from collections.abc import Iterable, Mapping
from typing import Self

from evidencepack.core.claims import Claim, Disclosure
from evidencepack.core.documents import Document
from evidencepack.core.fit import AxisRating, Fit
from evidencepack.core.like_for_like import CitedClaim, Comparison, compare_claims
from evidencepack.core.narrative import Passage
from evidencepack.core.pack.local import Undisclosed
from evidencepack.core.placement import Section
from evidencepack.core.strength import Strength, strength_of


class FirstRating(Document):
    rater: str
    fit: Fit


class Ratings(Document):
    agreed: Fit | None = None
    first: list[FirstRating] = []


class BenchmarkRecord(Ratings):
    key: str
    """The `benchmark_key` of its claims."""
    name: str
    """With its version, where one is stated."""
    task: str
    metric: str

    @property
    def axes(self) -> list[tuple[str, AxisRating | None, list[tuple[str, AxisRating]]]]:
        """Each axis's title, its agreed rating, and each rater's first rating."""
        agreed = self.agreed.axes if self.agreed else {}
        return [
            (title, agreed.get(title), [(first.rater, first.fit.axes[title]) for first in self.first])
            for title in (str(field.title) for field in Fit.model_fields.values())
        ]


class SubmittedClaim(Document):
    """The revision of a claim that stands."""

    id: str
    candidate: str
    """The candidate's key."""
    revision: int = 1
    claim: Claim
    source_file: str = ""
    source_digest: str = ""


class ClaimRecord(SubmittedClaim):
    candidate_name: str
    strength: Strength

    @property
    def benchmark(self) -> str:
        return _benchmark_name(self.claim)


class Corroboration(Document):
    benchmarks: list[BenchmarkRecord]
    claims: list[ClaimRecord]
    """By candidate, then benchmark: never by score."""
    comparisons: list[Comparison]
    passages: dict[Section, Passage]

    @classmethod
    def assemble(
        cls,
        claims: Iterable[SubmittedClaim],
        *,
        ratings: Mapping[str, Ratings],
        names: Mapping[str, str],
        passages: Mapping[Section, Passage],
    ) -> Self:
        """Work out strengths and comparisons. `ratings` is keyed by `Claim.benchmark_key`; `names` is `Local.names`."""
        records, benchmarks = [], dict[str, BenchmarkRecord]()
        for each in sorted(claims, key=lambda each: (names[each.candidate].casefold(), each.claim.benchmark_key)):
            key = each.claim.benchmark_key
            rated = ratings.get(key, Ratings())
            benchmarks.setdefault(key, _benchmark_of(each.claim, rated))
            strength = strength_of(each.claim, rated.agreed)
            records.append(ClaimRecord(**dict(each), candidate_name=names[each.candidate], strength=strength))
        cited = [CitedClaim(id=r.id, candidate=r.candidate_name, claim=r.claim, strength=r.strength) for r in records]
        return cls(
            benchmarks=[benchmarks[key] for key in sorted(benchmarks)],
            claims=records,
            comparisons=compare_claims(cited),
            passages=dict(passages),
        )

    @property
    def undisclosed(self) -> list[Undisclosed]:
        withheld: dict[str, list[str]] = {}
        for record in self.claims:
            withheld.setdefault(record.candidate, []).extend(record.claim.undisclosed)
        return [
            Undisclosed(candidate=candidate, conditions=list(dict.fromkeys(conditions)))
            for candidate, conditions in withheld.items()
            if conditions
        ]


def _benchmark_name(claim: Claim) -> str:
    version = claim.tested.version
    return f"{claim.tested.benchmark} {version.text}" if version.status is Disclosure.STATED else claim.tested.benchmark


def _benchmark_of(claim: Claim, rated: Ratings) -> BenchmarkRecord:
    return BenchmarkRecord(
        **dict(rated),
        key=claim.benchmark_key,
        name=_benchmark_name(claim),
        task=claim.tested.task,
        metric=claim.metric.name,
    )
