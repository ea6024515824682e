"""The outline of the evidence: all that an analysis is given but items, answers and scores."""

from apps.evaluations.connections import required_connection
from apps.evaluations.grading.sheet import GradeSheet
from apps.evaluations.models import MAIN, Run, TestSet
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence, SideSet
from evidencepack.core.judging.trial import is_same_model
from evidencepack.core.offers import Offer


def outline_of(sheet: GradeSheet) -> Evidence:
    basis = sheet.basis
    sets = {name: _answered(sheet, each) for name, each in basis.test_sets.items() if basis.runs_on(name)}
    main, terms = sets.pop(MAIN), basis.test_sets[MAIN].terms
    judges = sheet.judges if sheet.rubrics else []
    models = [name for run in basis.runs for name in (run.candidate.system.model, str(run.candidate))]
    models += [run.live.endpoint.model for run in basis.runs if run.live]
    return Evidence(
        main.items,
        main.scoring,
        main.candidates,
        terms.slice_columns,
        terms.cluster_column,
        rules=basis.plan.plan,
        side_sets=list(sets.values()),
        judges=[judge.name for judge in judges],
        judges_also_candidates=[
            judge.name for judge in judges if is_same_model(required_connection(judge).endpoint.model, models)
        ],
    )


def _answered(sheet: GradeSheet, test_set: TestSet) -> SideSet:
    candidates = [_candidate(sheet, run) for run in sheet.basis.runs_on(test_set.name)]
    return SideSet(test_set.name, test_set.terms.purpose, [], test_set.terms.scoring, candidates)


def _candidate(sheet: GradeSheet, run: Run) -> CandidateEvidence:
    basis, candidate, is_main = sheet.basis, run.candidate_id, run.test_set.name == MAIN
    return CandidateEvidence(
        str(candidate),
        basis.names[candidate],
        answers=[],
        scores=[],
        offer=basis.offers[candidate].offer if candidate in basis.offers else Offer(),
        ratings={name: each.response.level for (rated, name), each in basis.ratings.items() if rated == candidate},
        verdicts=sheet.verdicts_on(run) if is_main else [],
        labels=sheet.labels_on(run) if is_main else [],
    )
