"""What a check is compared with."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet

from apps.evaluations.documents import LiveTerms
from apps.evaluations.models import AnswerRow
from apps.monitoring.models import Watch
from apps.packs.models import RecordedDecision
from apps.procurements.models import Phase, Procurement, latest_plan
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.monitoring.scope import WatchScope, watch_scope
from evidencepack.core.plan import Plan
from evidencepack.core.scorers import Scoring


def winner_key(procurement: Procurement) -> str | None:
    if procurement.phase != Phase.DECIDED:
        return None
    return RecordedDecision.objects.get(procurement=procurement).decision.award


@dataclass(frozen=True)
class Award:
    key: str
    plan: Plan
    analysis: Analysis

    @property
    def name(self) -> str:
        return self.analysis.names[self.key]

    def scope(self, scoring: Scoring) -> WatchScope:
        standing = next(each for each in self.analysis.standings if each.candidate == self.key)
        return watch_scope(self.plan, scoring, standing.gates)


def award_of(procurement: Procurement) -> Award:
    made, version = RecordedDecision.objects.get(procurement=procurement), latest_plan(procurement)
    assert version, "A decision cannot be made without a plan"
    assert made.decision.award, "Only an award can be watched"
    return Award(made.decision.award, version.plan, made.results.analysis)


def award_answers(watch: Watch) -> QuerySet[AnswerRow]:
    """Under the main prompt. A corrected test set may have dropped items that the run answered."""
    return watch.award_run.answers.filter(variant="", item_id__in=watch.test_set.items.values("item_id"))


def terms_like_the_awards(watch: Watch, endpoint: Endpoint) -> LiveTerms:
    """Each item is asked as often as it was then, or one side of the comparison would be noisier than the other."""
    repeats = award_answers(watch).values("item_id").annotate(given=Count("id")).order_by("-given")[0]["given"]
    prompting = award_of(watch.procurement).plan.prompting.model_copy(update={"variants": []})
    return LiveTerms(endpoint=endpoint, prompting=prompting, repeats=repeats)


def cautions(watch: Watch, endpoint: Endpoint) -> list[str]:
    """Other causes that a difference could have."""
    live = watch.award_run.live
    if not live:
        return [
            "The award’s answers were uploaded, so a difference may come from how they were produced. "
            "The model’s name is compared with the one given in the first check."
        ]
    if live.endpoint.answering_settings != endpoint.answering_settings:
        return ["The endpoint’s address, model or decoding differs from the award run’s, which may cause a difference."]
    return []
