"""Benchmarks as raters see them: in the words of the claims that cite them, with no vendor and no score."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from apps.claims.models import ClaimRevision
from apps.claims.queries import unsealed_revisions
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from apps.vendors.queries import candidates, proper_names
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.placement import KnownScore
from evidencepack.core.placement.findings import WITHHELD


class Description(Document):
    """How one or more claims describe a benchmark."""

    name: str
    version: str
    task: str
    split: str
    metric: str
    scoring_rule: str


@dataclass(frozen=True)
class _Anonymiser:
    rule: ProseRule

    @cached_property
    def _names(self) -> re.Pattern[str]:
        # A name as short as "A" cannot be told from an ordinary word.
        names = sorted((name for name in self.rule.names if len(name) > 2), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)", re.IGNORECASE)

    @cached_property
    def _values(self) -> re.Pattern[str]:
        # The prose rule takes "on our task" to mean the buyer's. From a vendor it cannot.
        values = {re.escape(f"{each.value:.12g}") for each in self.rule.claims if each.value % 1}
        return re.compile(rf"(?<![\w.])(?:{'|'.join(values) or '(?!)'})(?!\.?\d)%?")

    def __call__(self, text: str) -> str:
        return self._names.sub("[name withheld]", self._values.sub(WITHHELD, self.rule.withheld(text)))


@dataclass(frozen=True)
class CitedBenchmark:
    id: UUID
    claims: list[ClaimRevision]
    _anonymous: _Anonymiser

    def __str__(self) -> str:
        return self.name

    @cached_property
    def name(self) -> str:
        return self._anonymous(min(each.claim.tested.benchmark for each in self.claims))

    @cached_property
    def descriptions(self) -> dict[Description, list[ClaimRevision]]:
        """In alphabetical order: the order of arrival would hint at who wrote each."""
        by_words = defaultdict(list)
        for each in self.claims:
            tested, metric = each.claim.tested, each.claim.metric
            words = (tested.benchmark, str(tested.version), tested.task, tested.split, metric.name, metric.scoring_rule)
            by_words[words].append(each)
        found = defaultdict[Description, list[ClaimRevision]](list)
        for words in sorted(by_words):
            fields = zip(Description.model_fields, map(self._anonymous, words), strict=True)
            found[Description(**dict(fields))] += by_words[words]
        return dict(found)

    @property
    def description(self) -> Description:
        return next(iter(self.descriptions))


def rule_for_raters(actor: Participant, revisions: Iterable[ClaimRevision]) -> ProseRule:
    """For withholding these claims' scores from what other people wrote."""
    return ProseRule([KnownScore.of(each.claim) for each in revisions], names=proper_names(list(candidates(actor))))


def cited_benchmarks(actor: Participant) -> list[CitedBenchmark]:
    require(why_not_read_record(actor))
    revisions = list(unsealed_revisions(actor))
    corrected = {each.corrects_id for each in revisions}
    anonymous, citing = _Anonymiser(rule_for_raters(actor, revisions)), defaultdict(list)
    for each in revisions:
        if each.id not in corrected:
            citing[each.benchmark_id].append(each)
    found = [CitedBenchmark(key, claims, anonymous) for key, claims in citing.items()]
    return sorted(found, key=lambda benchmark: benchmark.claims[0].benchmark.key)
