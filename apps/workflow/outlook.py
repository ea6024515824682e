"""What the test set can show under the plan, known before any run."""

from django.core.cache import cache

from apps.evaluations.models import TestSet
from apps.evaluations.queries import current_test_set
from apps.evaluations.rows import load_items
from apps.procurements.models import Participant, latest_plan
from evidencepack.core.analysis.outlook_results import Outlook
from evidencepack.core.analysis.results import METHOD_VERSION
from evidencepack.core.digests import digest
from evidencepack.core.judging.wording import what_items_lack
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import ScorerName


def current_outlook(actor: Participant, rules: Rules | None = None) -> Outlook | None:
    """Under the current plan, unless other rules are given. None without a test set."""
    test_set, version = current_test_set(actor), latest_plan(actor.procurement)
    if not test_set:
        return None
    chosen = rules or (version.plan if version else Rules())
    key = digest([METHOD_VERSION, str(test_set.id), chosen.as_json()], salt="outlook")
    return Outlook.model_validate(cache.get_or_set(key, lambda: _work_out(test_set, chosen).as_json(), timeout=None))


def _work_out(test_set: TestSet, rules: Rules) -> Outlook:
    # SciPy is loaded only when there is something new to work out.
    from evidencepack.core.analysis.outlook import outlook

    items, scoring = load_items(test_set.items.all()), test_set.terms.scoring
    found = outlook(items, scoring, rules, test_set.terms.cluster_column)
    problems = [lack for rubric in rules.rubrics if (lack := what_items_lack(rubric, items))]
    if scoring.scorer is ScorerName.RUBRIC and not rules.quality_rubric:
        problems.append("The test set is graded against a rubric. Add one to the plan, and make it the quality score.")
    return found.model_copy(update={"problems": [*found.problems, *problems]})


def misfits(actor: Participant, rules: Rules | None = None) -> list[str]:
    version = latest_plan(actor.procurement)
    chosen = rules or (version.plan if version else Rules())
    test_set = current_test_set(actor)
    needs_rubric = test_set and test_set.terms.scoring.scorer is ScorerName.RUBRIC
    if not (chosen.gates or chosen.traffic.column or chosen.costly_class.label or chosen.rubrics or needs_rubric):
        return []
    outlook = current_outlook(actor, chosen)
    return outlook.problems if outlook else []
