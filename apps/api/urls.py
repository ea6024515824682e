from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView

from apps.api.errors import no_such_address
from apps.api.views import accounts, fit, packs, people, procurements, results, runs, submissions, test_sets

app_name = "api"

_IN_A_PROCUREMENT = {
    "": procurements.OneProcurement,
    "plan/": procurements.ThePlan,
    "open/": procurements.Opening,
    "start-evaluation/": procurements.EvaluationStart,
    "cancel/": procurements.Cancellation,
    "audit/": procurements.AuditTrail,
    "people/": people.People,
    "invitations/": people.Invitations,
    "invitations/<uuid:invitation_id>/": people.OneInvitation,
    "test-sets/": test_sets.TestSets,
    "test-sets/preview/": test_sets.TestSetPreview,
    "test-sets/probes/": test_sets.Probes,
    "test-sets/export/": test_sets.InputExport,
    "candidates/": submissions.Candidates,
    "candidates/<uuid:candidate_id>/": submissions.OneCandidate,
    "candidates/<uuid:candidate_id>/claims/": submissions.CandidateClaims,
    "candidates/<uuid:candidate_id>/answers/": runs.Answers,
    "candidates/<uuid:candidate_id>/endpoint/": runs.TheEndpoint,
    "candidates/<uuid:candidate_id>/endpoint/test/": runs.EndpointTest,
    "candidates/<uuid:candidate_id>/runs/": runs.CandidateRuns,
    "claims/": submissions.Claims,
    "claims/<uuid:claim_id>/": submissions.OneClaim,
    "claims/<uuid:claim_id>/corrections/": submissions.Corrections,
    "claims/<uuid:claim_id>/source/": submissions.ClaimSource,
    "benchmarks/": fit.Benchmarks,
    "benchmarks/<uuid:benchmark_id>/rating/": fit.OwnRating,
    "benchmarks/<uuid:benchmark_id>/agreed/": fit.AgreedRating,
    "benchmarks/<uuid:benchmark_id>/merge/": fit.Merging,
    "benchmarks/<uuid:benchmark_id>/split/": fit.Splitting,
    "answers/preview/": runs.AnswersPreview,
    "runs/": runs.Runs,
    "runs/<uuid:run_id>/": runs.OneRun,
    "runs/<uuid:run_id>/answers/": runs.RunAnswers,
    "runs/<uuid:run_id>/set-aside/": runs.SettingAside,
    "results/": results.TheResults,
    "passages/<section:section>/": packs.Passages,
    "decision/": packs.TheDecision,
    "pack/": packs.ThePack,
    "pack/issue/": packs.TheIssue,
    "pack/pdf/": packs.ThePdf,
}

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("set-up/", accounts.SetUp.as_view()),
    path("acceptances/", accounts.Acceptances.as_view()),
    path("procurements/", procurements.Procurements.as_view()),
    path(
        "procurements/<uuid:procurement_id>/",
        include([path(route, resource.as_view()) for route, resource in _IN_A_PROCUREMENT.items()]),
    ),
    re_path(r"(?:^|/)$", no_such_address, name="unknown"),
]
