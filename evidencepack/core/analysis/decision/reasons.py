"""The recommendation in words. However many candidates and gates there are, the reasons stay few."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evidencepack.core import wording
from evidencepack.core.analysis.decision.commonest import NAME as FIXED_ANSWER
from evidencepack.core.analysis.decision.results import GateResult, GateStatus, Lead, Scorecard
from evidencepack.core.analysis.results import CandidateResult, Pair
from evidencepack.core.criteria import PricedCriterion
from evidencepack.core.plan import Rules

MOST_NAMED = 3

Words = tuple[str, list[str]]
"""A headline and its reasons."""


@dataclass(frozen=True)
class Case:
    standings: Sequence[Scorecard]
    """In order of points."""
    leads: Sequence[Lead]
    results: Mapping[str, CandidateResult]
    pairs: Sequence[Pair]
    rules: Rules
    is_reweighted: bool
    is_clustered: bool
    critical_losses: list[str]

    def recommended(self) -> Words:
        name = self._name(self._leader)
        reasons = self._about_the_leader("It")
        if len(self.standings) == 1 and not self.rules.gates:
            reasons.append(
                "It is recommended only because it has no rival and the plan sets no minimum score. "
                "Whether that result is good enough is for the committee to judge."
            )
            return f"{name} is the only candidate evaluated.", reasons
        named = self.leads[: 1 if self._points_are_scores else MOST_NAMED - bool(self._failed)]
        reasons += [*self._failures(MOST_NAMED - min(1, len(named))), *map(self._gap, named)]
        if len(self.leads) > len(named):
            rest = "every other candidate that failed no gate" if self._failed else "every other candidate"
            reasons.append(f"It is also ahead of {rest}, each time by more than chance would explain.")
        elif named:
            # After a sentence on one criterion, "that lead" would seem to vouch for the gain on that criterion.
            lead = "That lead" if self._points_are_scores else f"{'Each' if named[1:] else 'Its'} lead in total points"
            reasons[-1] += f" {lead} is more than chance would explain."
        reasons += [*self.critical_losses, *self._unknowns([self._leader]), *self._partial_price()]
        if doubted := self._disputed(self.leads, separated=False):
            reasons.append(
                f"The stricter test in the table of pairs does not separate it from {_few(doubted, 'or')}. "
                "That test allows for every pair compared, while the recommendation rests on the leader's own leads."
            )
        return f"{name} is recommended.", reasons

    def none_qualifies(self) -> Words:
        return "No candidate qualifies: each has failed a gate.", self._failures(MOST_NAMED + 1)

    def unsettled(self, tie_break: str | None, more_items: int | None) -> Words:
        leader, close = self._leader, [lead for lead in self.leads if not lead.is_clear]
        contenders = [leader, *(self._standing(lead.rival) for lead in close)]
        reasons = self._about_the_leader(self._name(leader))
        if open_gates := leader.gates_that_are(GateStatus.NOT_SHOWN):
            reasons.append(f"It has not shown that it meets {_gates(open_gates)}.")
        reasons += map(self._gap, close[: MOST_NAMED - bool(self._failed)])
        reasons += [*self._unknowns(contenders), *self._failures(MOST_NAMED - 1), *self.critical_losses]
        if separated := self._disputed(close, separated=True):
            reasons.append(
                f"The test in the table of pairs does separate it from {_few(separated)}, but a recommendation "
                "needs the whole plausible range, which is more cautious, to show a lead."
            )
        level = [self.results[lead.rival].name for lead in close if not lead.points]
        is_incomplete = bool(close) and any(each.unknown for each in contenders)
        if level and tie_break is None and not is_incomplete:
            reasons.append(
                f"{_few([self._name(leader), *level])} have exactly the same {self._total}, so the tie-break picks "
                "nobody, and there is no lead for more items to confirm."
            )
        else:
            reasons += [self._what_would_settle_it(more_items, close, is_incomplete), self._tie_break(tie_break)]
        choice = f"choose between {_few(list(map(self._name, contenders)))}"
        return f"There is not enough evidence to {choice if close else f'recommend {self._name(leader)}'}.", reasons

    @property
    def _leader(self) -> Scorecard:
        return next(each for each in self.standings if each.status is not GateStatus.FAILED)

    @property
    def _failed(self) -> list[Scorecard]:
        return [each for each in self.standings if each.status is GateStatus.FAILED]

    @property
    def _points_are_scores(self) -> bool:
        return wording.points_are_scores(self.rules)

    @property
    def _total(self) -> str:
        return "score" if self._points_are_scores else "total"

    def _standing(self, key: str) -> Scorecard:
        return next(each for each in self.standings if each.candidate == key)

    def _name(self, standing: Scorecard) -> str:
        return self.results[standing.candidate].name

    def _about_the_leader(self, subject: str) -> list[str]:
        leader = self._leader
        opening = f"{subject} was {wording.result_phrase(self.results[leader.candidate])}."
        if self.is_reweighted and (reweighted := wording.figure_phrase(leader.quality)) not in opening:
            opening += f" Reweighted to real traffic, that is {reweighted}."
        merits = []
        if self.rules.gates and leader.status is GateStatus.MET:
            merits.append("meets every gate")
        if not self._points_are_scores:
            merits.append(f"earns {wording.total_phrase(leader)}")
        return [opening, f"It {wording.listed(merits)}."] if merits else [opening]

    def _gap(self, lead: Lead) -> str:
        leader, rival = self._leader, self._standing(lead.rival)
        sentence = wording.gap_sentence(self._name(leader), self._name(rival), lead.as_difference)
        if leader.unknown or rival.unknown:
            if not lead.is_clear:
                return f"On the points known so far, {sentence}"
            margin = wording.points(lead.low / 100)
            sentence = (
                f"{self._name(leader)} is at least {margin} ahead of {self._name(rival)}, "
                "whatever the unknown points come to."
            )
        gains = [
            (own.share * (own.points - other.points), own, other)
            for own, other in zip(leader.criteria, rival.criteria, strict=True)
            if own.points is not None and other.points is not None and own.points > other.points
        ]
        if self._points_are_scores or not gains:
            return sentence
        _, own, other = max(gains, key=lambda gain: gain[0])
        return f"{sentence} It gains most on “{own.name}”: {own.basis} against {other.basis}."

    def _failures(self, most: int) -> list[str]:
        failed = self._failed
        reasons = [
            f"{self._name(each)} failed {_gates(each.gates_that_are(GateStatus.FAILED))}." for each in failed[:most]
        ]
        if rest := failed[most:]:
            reasons.append(f"{self._name(rest[0]) if len(rest) == 1 else f'{len(rest)} more'} also failed a gate.")
        fixed = [
            gate for each in failed for gate in each.gates_that_are(GateStatus.FAILED) if gate.name == FIXED_ANSWER
        ]
        if fixed and not self.rules.costly_class.label:
            reasons.append(
                "A system that does no better than one fixed answer adds nothing, however high its score. If a rare "
                "class is what matters, name it in the plan as costly to miss."
            )
        return reasons

    def _unknowns(self, standings: Sequence[Scorecard]) -> list[str]:
        gaps = [(each, criterion) for each in standings for criterion in each.unknown]
        if not gaps:
            return []
        standing, criterion = gaps[0]
        others = f" Points are unknown in {wording.count(len(gaps) - 1, 'more place')}." if gaps[1:] else ""
        return [
            f"The points of {self._name(standing)} for “{criterion.name}” could be anything from 0 to 100, "
            f"because {criterion.basis}.{others}"
        ]

    def _partial_price(self) -> list[str]:
        cost = self._leader.cost
        is_priced = any(isinstance(criterion, PricedCriterion) for criterion in self.rules.criteria)
        if not (is_priced and cost.unstated and cost.yearly_price is not None):
            return []
        return [
            f"The offer for {self._name(self._leader)} states no {wording.listed(cost.unstated, 'or')}. "
            "Confirm that there is none before the award."
        ]

    def _disputed(self, leads: Sequence[Lead], *, separated: bool) -> list[str]:
        """The table of pairs is about plain scores, so it can contradict only a decision that is about them too."""
        if self.is_reweighted or not self._points_are_scores:
            return []
        tests = {frozenset((pair.a, pair.b)): pair.separated for pair in self.pairs}
        leader = self._leader.candidate
        return [self.results[lead.rival].name for lead in leads if tests[frozenset((leader, lead.rival))] == separated]

    def _what_would_settle_it(self, more_items: int | None, close: Sequence[Lead], is_incomplete: bool) -> str:
        has_open_gate = self._leader.status is GateStatus.NOT_SHOWN
        if any(gate.awaits_review for gate in self._leader.gates):
            return "More items would not settle it until people have reviewed a sample of the answers."
        if more_items is not None:
            items = wording.count(more_items, "more item") + (", from new clusters," if self.is_clustered else "")
            opening = "If these figures hold" if has_open_gate else "The lead could be chance. If it is real"
            is_sampled = 0 < (own := self.results[self._leader.candidate]).reviewed < own.items
            reviews = " That assumes the same share reviewed; more reviews would also help." if is_sampled else ""
            return f"{opening}, about {items} would probably settle it.{reviews}"
        if is_incomplete:
            return "More items would not settle it until what is unknown has been supplied."
        if has_open_gate:
            return "No practical number of further items in the main test set would settle it."
        return "The lead could be chance, and it is too small for a test set of any practical size to confirm."

    def _tie_break(self, key: str | None) -> str:
        if key is None:
            return "The tie-break picks nobody, because no candidate is sure to have the highest total."
        if self._standing(key).status is GateStatus.NOT_SHOWN:
            among = " of those that failed no gate, though it has not shown that it meets them all"
        else:
            is_contested = any(each.status is not GateStatus.MET for each in self.standings)
            among = " of those that meet every gate" if is_contested else ""
        return (
            f"If a choice must be made now, the tie-break picks {self.results[key].name}, "
            f"which has the highest {self._total}{among}."
        )


def _gates(gates: Sequence[GateResult]) -> str:
    others = f" (and {len(gates) - 1} more)" if gates[1:] else ""
    return f"the gate “{gates[0].name}”{others}: {gates[0].finding}"


def _few(names: Sequence[str], conjunction: str = "and") -> str:
    rest = names[MOST_NAMED - 1 :]
    return wording.listed([*names[: MOST_NAMED - 1], f"{len(rest)} others"] if rest[1:] else names, conjunction)
