"""Leaves out what vendors marked confidential, and every figure from which it could be worked out."""

import re
from collections.abc import Collection, Mapping
from functools import reduce

from evidencepack.core.analysis.decision.results import Scorecard
from evidencepack.core.analysis.figures import Cost
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.criteria import PricedCriterion
from evidencepack.core.gates import FactGate
from evidencepack.core.offers import Fact, Facts, Offer, OfferPart
from evidencepack.core.pack.local import CandidateRecord, Local, RunRecord
from evidencepack.core.pack.redaction import (
    SHORTEST_QUOTATION,
    WITHHELD,
    Rewrite,
    numbers_in,
    rewritten,
    sentences_of,
    without_sentences,
)
from evidencepack.core.plan import Rules

CONFIDENTIAL = "Withheld as confidential."
_CLAUSE = "the figure is withheld as confidential"

_MONEY = r"[$€£¥₹]|\b(?:eur|usd|gbp|chf|dollar|pound|pric|cost|cheap|dear|expensive|sav(?:e|ing)|fees?\b|bid|pay|paid)"
_POINTS = r"\b(?:points?|totals?|lead|ahead|behind)\b"
_AMOUNT = re.compile(r"\d|\b(?:half|twice|double|third|quarter|times|same|free|hundred|thousand|million)\b", re.I)


class Confidences:
    def __init__(self, local: Local, offers: Mapping[str, Offer]) -> None:
        self._local = local
        self._rules: Rules = local.plan.plan if local.plan else Rules()
        self.offers = {key: offers[key] for key in local.names if key in offers and offers[key].confidential}
        self._prices, self._facts, self._responses, self._systems = (
            {key for key, offer in self.offers.items() if part in offer.confidential} for part in OfferPart
        )
        self._priced = {each.name for each in self._rules.criteria if isinstance(each, PricedCriterion)}
        self.hide_points = bool(local.analysis and self._priced and self._prices & local.analysis.names.keys())

    def kept(self) -> Local:
        local = self._local
        return local.model_copy(
            update={
                "candidates": list(map(self._candidate, local.candidates)),
                "runs": list(map(self._run, local.runs)),
                "analysis": local.analysis and self._analysis(local.analysis),
            }
        )

    @property
    def phrases(self) -> set[str]:
        """Confidential words that may also stand elsewhere, in a claim or in the committee's text."""
        local, models, prose = self._local, set(), []
        for record in local.candidates:
            if record.key in self._systems:
                models.add(record.candidate.model)
                prose.append(record.candidate.surroundings)
            if record.key in self._responses:
                prose += [response.text for response in record.responses]
        models |= {run.endpoint.model for run in local.runs if run.endpoint and run.candidate in self._systems}
        sentences = {each.rstrip(".") for text in prose for each in sentences_of(text)}
        found = models | {each for each in sentences if len(each) >= SHORTEST_QUOTATION}
        # A candidate's name is public, even where it holds the model's.
        return {phrase for phrase in found if not any(phrase.casefold() in n.casefold() for n in local.names.values())}

    @property
    def without_figures(self) -> Rewrite:
        """For people's own words. A whole sentence goes, since "a fifth cheaper" tells as much as the price."""
        facts = [self.offers[key].facts for key in self._facts]
        places = [each.data_location.casefold() for each in facts if each.data_location]
        figures = {getattr(each, fact) for each in facts for fact in Fact}
        figures |= {price for key in self._prices for _, price in self.offers[key].prices if price}
        topics = [_MONEY, *([_POINTS] if self.hide_points else [])] if self._prices else ["(?!)"]
        topic = re.compile("|".join(topics), re.IGNORECASE)
        return without_sentences(
            lambda sentence: (
                bool(topic.search(sentence) and _AMOUNT.search(sentence))
                or not figures.isdisjoint(numbers_in(sentence))
                or any(place in sentence.casefold() for place in places)
            )
        )

    def _candidate(self, record: CandidateRecord) -> CandidateRecord:
        system, responses = record.candidate, record.responses
        if record.key in self._systems:
            system = system.model_copy(update={"model": CONFIDENTIAL, "quantisation": "", "surroundings": ""})
        if record.key in self._responses:
            # The reason for a rating retells the response.
            responses = rewritten(responses, str, text=lambda _: CONFIDENTIAL, reason=lambda _: WITHHELD)
        elif record.key in self.offers:
            responses = rewritten(responses, self.without_figures, criterion=str)
        return record.model_copy(update={"candidate": system, "responses": responses})

    def _run(self, run: RunRecord) -> RunRecord:
        if run.candidate not in self._systems:
            return run
        return run.model_copy(
            update={
                "upload": run.upload and run.upload.model_copy(update={"system": WITHHELD}),
                "endpoint": run.endpoint and run.endpoint.model_copy(update={"model": WITHHELD, "settings": {}}),
            }
        )

    def _analysis(self, analysis: Analysis) -> Analysis:
        results = []
        for result in analysis.candidates:
            usage, models = result.usage, result.models
            if result.key in self._prices:
                usage = usage.model_copy(update={"cost": None})
            if result.key in self._systems:
                models = {f"{WITHHELD} {number}": answers for number, answers in enumerate(models.values(), 1)}
            results.append(result.model_copy(update={"usage": usage, "models": models}))
        advice, findings = analysis.recommendation, self._findings_on_facts(analysis.standings)
        reasons = [reduce(lambda text, said: text.replace(said, _CLAUSE), findings, each) for each in advice.reasons]
        on_points: dict[str, object] = {"reasons": [], "leads": [], "more_items": None}
        return analysis.model_copy(
            update={
                "candidates": results,
                "standings": list(map(self._standing, analysis.standings)),
                "recommendation": advice.model_copy(update=on_points if self.hide_points else {"reasons": reasons}),
                # The weight at which the result flips is an equation with the price as its only unknown.
                "stability": None if self.hide_points else analysis.stability,
                "details": analysis.details.model_copy(update={"costs": self._costs(analysis)}),
            }
        )

    def _findings_on_facts(self, standings: Collection[Scorecard]) -> set[str]:
        on_facts = {gate.name for gate in self._rules.gates if isinstance(gate, FactGate)}
        hidden = (each for each in standings if each.candidate in self._facts)
        return {gate.finding for each in hidden for gate in each.gates if gate.name in on_facts}

    def _standing(self, standing: Scorecard) -> Scorecard:
        findings = self._findings_on_facts([standing])
        standing = rewritten(standing, str, finding=lambda finding: _CLAUSE if finding in findings else finding)
        if standing.candidate not in self._prices:
            return standing
        standing = standing.model_copy(update={"cost": _no_cost(standing.cost)})
        if not self._priced:
            return standing
        unknown = {"points": None, "low": 0.0, "high": 100.0, "basis": _CLAUSE}
        criteria = [
            each.model_copy(update=unknown) if each.name in self._priced else each for each in standing.criteria
        ]
        # Summed afresh: taking the other criteria from the true total would leave the price.
        totals = {
            end: sum(each.share * (getattr(each, end) or 0) for each in criteria) for end in ("points", "low", "high")
        }
        return standing.model_copy(update={"criteria": criteria, **totals})

    def _costs(self, analysis: Analysis) -> object:
        costs, kept = analysis.details.costs, []
        for running in costs.candidates:
            changes: dict[str, object] = {"facts": Facts()} if running.candidate in self._facts else {}
            if running.candidate in self._prices:
                changes |= {"cost": _no_cost(running.cost), "yearly": None, "per_task": None, "per_right_answer": None}
            kept.append(running.model_copy(update=changes))
        dominated = [each for each in costs.dominated if self._prices.isdisjoint({each.candidate, each.by})]
        return costs.model_copy(update={"candidates": kept, "dominated": dominated})


def _no_cost(cost: Cost) -> Cost:
    return Cost(
        per_task=None,
        basis=None,
        yearly_price=None,
        unstated=[],
        why_unknown=_CLAUSE,
        yearly_checking=cost.yearly_checking,
    )
