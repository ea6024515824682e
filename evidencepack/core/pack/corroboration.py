"""The part of a pack that holds vendors' claims. Only sections 8 and 9 see it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Self

from evidencepack.core.candidates import Shortlisting
from evidencepack.core.claim_noise import Interval, interval_of, why_no_interval
from evidencepack.core.claims import Claim, Disclosure
from evidencepack.core.documents import Document
from evidencepack.core.fit import AxisRating, Fit
from evidencepack.core.like_for_like import CitedClaim, Comparison, Row, compare_claims, side_by_side
from evidencepack.core.narrative import Passage
from evidencepack.core.pack.local import Undisclosed
from evidencepack.core.placement import Section
from evidencepack.core.strength import Strength, strength_of
from evidencepack.core.wording import listed

_MOST_COLUMNS = 4


class FirstRating(Document):
    rater: str
    fit: Fit


class Ratings(Document):
    agreed: Fit | None = None
    first: list[FirstRating] = []
    set_aside: list[FirstRating] = []
    """Of recused members. They are on record, and were not counted."""


class BenchmarkRecord(Ratings):
    key: str
    """The `key` of its claims."""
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


class Clarification(Document):
    question: str
    answer: str | None


class SubmittedClaim(Document):
    """The revision of a claim that stands."""

    id: str
    candidate: str
    """The candidate's key."""
    revision: int = 1
    claim: Claim
    source_file: str = ""
    source_digest: str = ""
    benchmark_key: str = ""
    """Where the chair put the claim. When empty, `Claim.benchmark_key` stands."""
    split_off: bool = False
    """The chair ruled that it is not the benchmark that its namesakes cite."""
    warnings: list[str] = []
    """From reading its source file."""
    file_value: float | None = None
    """What the source file gives, if the vendor changed the value."""
    clarifications: list[Clarification] = []
    """What the buyer asked about it. An answer changes neither the claim nor its strength."""
    earlier_figures: list[str] = []
    """What earlier revisions claimed."""

    @property
    def key(self) -> str:
        return self.benchmark_key or self.claim.benchmark_key


class ClaimRecord(SubmittedClaim):
    candidate_name: str
    strength: Strength
    interval: Interval | None = None

    @property
    def benchmark(self) -> str:
        return _benchmark_name(self.claim)

    @property
    def why_no_interval(self) -> str:
        return why_no_interval(self.claim)

    @property
    def cautions(self) -> list[str]:
        """What a reader must see beside the figure."""
        cautions = list(self.warnings)
        if self.file_value is not None:
            cautions.append(f"The vendor changed this value: its file gives {self.file_value:,.12g}.")
        if earlier := [figure for figure in dict.fromkeys(self.earlier_figures) if figure != self.claim.metric.figure]:
            cautions.append(f"Earlier revisions claimed {listed(earlier)}.")
        for each in self.clarifications:
            reply = f"the vendor answered: “{each.answer}”" if each.answer else "the vendor did not answer."
            cautions.append(f"Asked “{each.question}”, {reply}")
        return cautions


@dataclass(frozen=True)
class Table:
    """The claims on one benchmark, as they are printed."""

    records: list[ClaimRecord]
    comparison: Comparison | None = None

    @property
    def shared_notes(self) -> list[str]:
        """Notes on strength that hold for every claim, and so are printed once."""
        return [note for note in self.records[0].strength.notes if all(note in r.strength.notes for r in self.records)]

    @property
    def parts(self) -> list[tuple[list[ClaimRecord], list[Row]]]:
        """The columns and their rows, in even parts that fit across a page."""
        width = ceil(len(self.records) / ceil(len(self.records) / _MOST_COLUMNS))
        parts = [self.records[start : start + width] for start in range(0, len(self.records), width)]
        return [(part, side_by_side([record.claim for record in part], self.comparison)) for part in parts]


class Standing(Document):
    """What became of a candidate."""

    candidate: str
    name: str
    shortlisting: Shortlisting | None
    local_result: str


class Corroboration(Document):
    benchmarks: list[BenchmarkRecord]
    claims: list[ClaimRecord]
    """By candidate, then benchmark: never by score."""
    comparisons: list[Comparison]
    standings: list[Standing]
    """For each candidate that has a claim or was considered for the shortlist, by name."""
    passages: dict[Section, Passage]

    @classmethod
    def assemble(
        cls,
        claims: Iterable[SubmittedClaim],
        *,
        ratings: Mapping[str, Ratings],
        names: Mapping[str, str],
        passages: Mapping[Section, Passage],
        shortlist: Mapping[str, Shortlisting] = {},
        local_results: Mapping[str, str] = {},
    ) -> Self:
        """Work out strengths and comparisons. `ratings` goes by `SubmittedClaim.key`, the rest by candidate's key."""
        records = [
            ClaimRecord(
                **dict(each),
                candidate_name=names[each.candidate],
                strength=strength_of(each.claim, ratings.get(each.key, Ratings()).agreed),
                interval=interval_of(each.claim),
            )
            for each in sorted(claims, key=lambda each: (names[each.candidate].casefold(), each.claim.benchmark_key))
        ]
        considered = {record.candidate for record in records} | shortlist.keys()
        return cls(
            benchmarks=_benchmarks(records, ratings),
            claims=records,
            comparisons=compare_claims([_cited(record) for record in records]),
            standings=[
                Standing(
                    candidate=key, name=name, shortlisting=shortlist.get(key), local_result=local_results.get(key, "")
                )
                for key, name in sorted(names.items(), key=lambda entry: entry[1].casefold())
                if key in considered
            ],
            passages=dict(passages),
        )

    @property
    def tables(self) -> list[Table]:
        """Each claim once: first those that can be set beside a rival's, then the others by benchmark."""
        left = {record.id: record for record in self.claims}
        compared = [Table([left.pop(each) for each in found.claim_ids], found) for found in self.comparisons]
        return compared + [Table([each]) for each in sorted(left.values(), key=lambda r: r.claim.benchmark_key)]

    @property
    def claims_by_candidate(self) -> list[tuple[Standing, list[ClaimRecord]]]:
        return [(each, [r for r in self.claims if r.candidate == each.candidate]) for each in self.standings]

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


def _cited(record: ClaimRecord) -> CitedClaim:
    return CitedClaim(
        id=record.id,
        candidate=record.candidate_name,
        claim=record.claim,
        strength=record.strength,
        benchmark_key=record.benchmark_key,
        split_off=record.split_off,
    )


def _benchmarks(records: list[ClaimRecord], ratings: Mapping[str, Ratings]) -> list[BenchmarkRecord]:
    """Merged claims go by the spelling of the one that the others were moved to."""
    spelt_as: dict[str, Claim] = {}
    for record in sorted(records, key=lambda record: record.key != record.claim.benchmark_key):
        spelt_as.setdefault(record.key, record.claim)
    return [
        BenchmarkRecord(
            **dict(ratings.get(key, Ratings())),
            key=key,
            name=_benchmark_name(claim),
            task=claim.tested.task,
            metric=claim.metric.name,
        )
        for key, claim in sorted(spelt_as.items(), key=lambda entry: (entry[1].benchmark_key, entry[0]))
    ]
