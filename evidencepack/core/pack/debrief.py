"""A vendor's debrief. Only what is named here is copied from the pack, so nothing new in a pack can leak into it."""

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import date

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import Scorecard
from evidencepack.core.candidates import Shortlisting
from evidencepack.core.documents import Choice, Document
from evidencepack.core.fit import Fit
from evidencepack.core.offers import Offer
from evidencepack.core.pack.confidences import Confidences
from evidencepack.core.pack.document import Edition, Pack
from evidencepack.core.pack.local import CandidateRecord, Local, RatedResponse
from evidencepack.core.pack.public import quotations
from evidencepack.core.pack.redaction import any_of, numbers_in, rewritten, without
from evidencepack.core.strength import Strength

NAMES_A_RIVAL = "The reason is withheld, because it speaks of another candidate."


class Award(Choice):
    WON = "won"
    LOST = "lost"
    NONE = "none"


class WeighedClaim(Document):
    benchmark: str
    task: str
    strength: Strength
    undisclosed: list[str]
    fit: Fit | None


class OwnCandidate(Document):
    name: str
    is_awarded: bool
    left_out: Shortlisting | None
    """Why it was not shortlisted. The reasons for shortlisting it would compare it with rivals."""
    result: str
    """Its score on the test set, in words. Empty when it was not measured."""
    scorecard: Scorecard | None
    responses: list[RatedResponse]
    claims: list[WeighedClaim]


class WinnersPoints(Document):
    total: float | None
    """None when it would give away a confidential price, whose own points are then None too."""
    by_criterion: list[tuple[str, float | None]]


class Debrief(Document):
    format_version: int
    edition: Edition = Edition.DEBRIEF
    audit_fingerprint: str
    chain_head: str
    chain_length: int
    title: str
    buyer: str
    fictional: bool
    number: int
    issued_on: date
    supersedes: int | None
    vendor: str
    award: Award
    candidates: list[OwnCandidate]
    is_reweighted: bool
    """Whether scorecards rest on quality at the mix of real traffic, which then differs from the plain score."""
    winner: WinnersPoints | None
    """Only for a vendor that lost, and where the plan says so."""


def debrief_of(
    pack: Pack, keys: Collection[str], *, audit_fingerprint: str, offers: Mapping[str, Offer], secrets: Iterable[str]
) -> Debrief:
    """For the vendor of the candidates with these keys. `secrets` are the texts of items and answers."""
    local, issue = pack.local, pack.process.issue
    assert issue, "A draft has no debriefs"
    own = [record for record in local.candidates if record.key in keys]
    winner = local.decision.decision.award if local.decision else None
    award = Award.NONE if winner is None else Award.WON if winner in keys else Award.LOST
    rivals = _rivals(own, [record for record in local.candidates if record.key not in keys])
    figures = _figures(pack, offers, local.names.keys() - keys) - _figures(pack, offers, keys)
    candidates = rewritten(
        [_candidate(pack, record, winner) for record in own],
        str,
        reason=lambda reason: NAMES_A_RIVAL if rivals.search(reason) or figures & {*numbers_in(reason)} else reason,
    )
    unquoted = without(quotations(candidates, secrets, but=local.analysis), re.IGNORECASE)
    return Debrief(
        format_version=pack.format_version,
        audit_fingerprint=audit_fingerprint,
        chain_head=pack.chain_head,
        chain_length=pack.chain_length,
        title=local.title,
        buyer=local.buyer,
        fictional=local.fictional,
        number=issue.number,
        issued_on=issue.issued_on,
        supersedes=pack.correction.supersedes if pack.correction else None,
        vendor=own[0].vendor,
        award=award,
        candidates=rewritten(candidates, unquoted),
        is_reweighted=bool(local.analysis and local.analysis.details.reweighting),
        winner=_winners_points(local, winner, offers) if winner and award is Award.LOST else None,
    )


def _rivals(own: list[CandidateRecord], others: list[CandidateRecord]) -> re.Pattern[str]:
    """Their names, and the first word of each, as people shorten "Northlight Systems" or "NLS Group"."""

    def names(records: list[CandidateRecord]) -> set[str]:
        full = {name for each in records for name in (each.candidate.name, each.candidate.model, each.vendor) if name}
        first = {name.split()[0] for name in full}
        short = {word for word in first if len(word) > 3 or (len(word) == 3 and word.isupper())}
        return {name.casefold() for name in full | short}

    return any_of(names(others) - names(own), re.IGNORECASE)


def _figures(pack: Pack, offers: Mapping[str, Offer], keys: Collection[str]) -> set[float]:
    """These candidates' prices and claimed scores. Small whole numbers are in any sentence, so they tell nothing."""
    claims = pack.corroboration.claims if pack.corroboration else []
    found = [each.claim.metric.value for each in claims if each.candidate in keys]
    found += [price for key in keys if key in offers for _, price in offers[key].prices if price]
    return {figure for figure in found if figure > 10 or figure % 1}


def _scorecard(local: Local, key: str) -> Scorecard | None:
    standings = local.analysis.standings if local.analysis else []
    return next((each for each in standings if each.candidate == key), None)


def _winners_points(local: Local, key: str, offers: Mapping[str, Offer]) -> WinnersPoints | None:
    confidences = Confidences(local, {each: offer for each, offer in offers.items() if each == key})
    card = _scorecard(confidences.kept(), key)
    if not (card and local.plan and local.plan.plan.process.reveals_winners_points):
        return None
    by_criterion = [(each.name, each.points) for each in card.criteria]
    return WinnersPoints(total=None if confidences.hide_points else card.points, by_criterion=by_criterion)


def _candidate(pack: Pack, record: CandidateRecord, winner: str | None) -> OwnCandidate:
    analysis, found = pack.local.analysis, pack.corroboration
    assert found, "An issued pack holds the claims"
    results = [each for each in (analysis.candidates if analysis else []) if each.key == record.key]
    shortlisting = next((each.shortlisting for each in found.standings if each.candidate == record.key), None)
    fits = {benchmark.key: benchmark.agreed for benchmark in found.benchmarks}
    return OwnCandidate(
        # The pack's own name for it would show that a rival chose the same one.
        name=record.candidate.name,
        is_awarded=record.key == winner,
        left_out=shortlisting if record.is_left_out else None,
        result=wording.result_phrase(results[0]) if results else "",
        scorecard=_scorecard(pack.local, record.key),
        responses=record.responses,
        claims=[
            WeighedClaim(
                benchmark=each.benchmark,
                task=each.claim.tested.task,
                strength=each.strength,
                undisclosed=each.claim.undisclosed,
                fit=fits[each.key],
            )
            for each in found.claims
            if each.candidate == record.key
        ],
    )
