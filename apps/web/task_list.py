"""A procurement's home page: what is done, what is next, and what is blocked and why."""

from dataclasses import dataclass

from apps.evaluations.grading.queues import ReviewQueue, review_queues
from apps.evaluations.permissions import why_not_evaluate, why_not_review, why_not_upload_test_set
from apps.evaluations.queries import current_test_set, runs
from apps.fit.permissions import why_not_rate_now
from apps.fit.queries import benchmark_ratings
from apps.fit.responses import responses
from apps.packs.permissions import why_not_decide, why_not_issue, why_not_write
from apps.packs.queries import issuing, passages
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_change_plan, why_not_read_plan
from apps.procurements.queries import buyers_people, current_plan
from apps.vendors.permissions import why_not_submit
from apps.vendors.queries import candidates, shortlisted, shortlistings, vendors
from apps.web.pages import link
from apps.workflow.invitations import open_invitations
from apps.workflow.permissions import why_not_invite, why_not_open, why_not_start_evaluation
from apps.workflow.queries import submissions
from apps.workflow.shortlist import why_not_shortlist
from evidencepack.core.documents import Choice
from evidencepack.core.errors import NotAllowedError
from evidencepack.core.placement import Section
from evidencepack.core.plan import Rules
from evidencepack.core.wording import count


class Status(Choice):
    DONE = "done"
    TO_DO = "to_do"
    OPTIONAL = "optional"
    BLOCKED = "blocked", "Not yet"
    NOT_DONE = "not_done"
    READY = "ready"


@dataclass(frozen=True)
class Step:
    title: str
    status: Status
    url: str
    note: str


class _Steps:
    def __init__(self, actor: Participant) -> None:
        self.actor, self.phase = actor, Phase(actor.procurement.phase)

    def step(
        self,
        title: str,
        page: str,
        *arguments: object,
        is_done: bool = False,
        refusal: str | None = None,
        note: str = "",
        status: Status = Status.TO_DO,
        done_page: str | None = None,
    ) -> Step:
        """`done_page` is where a finished step leads, if not to `page`. Empty means nowhere."""
        url = link(self.actor, page, *arguments)
        if is_done:
            return Step(
                title, Status.DONE, url if done_page is None else done_page and link(self.actor, done_page), note
            )
        if refusal:
            is_over = self.phase is Phase.CANCELLED or (self.phase is Phase.DECIDED and page != "issue")
            return Step(title, Status.NOT_DONE if is_over else Status.BLOCKED, "", note if is_over else refusal)
        return Step(title, status, url, note)

    def planning(self) -> list[Step]:
        actor = self.actor
        test_set, has_vendors = current_test_set(actor), vendors(actor).exists()
        version = current_plan(actor)
        entered = candidates(actor).filter(vendor=None).count()
        has_invited = (
            len(buyers_people(actor)) > 1
            or has_vendors
            or (not why_not_invite(actor) and open_invitations(actor).exists())
        )
        steps = [
            self.step(
                "Describe the workload",
                "workload",
                is_done=bool(version),
                refusal=why_not_change_plan(actor),
                note="Intended use, what an error costs, and the five axes.",
                done_page="plan",
            ),
            self.step(
                "Upload the held-out test set",
                "upload_test_set",
                is_done=bool(test_set),
                refusal=why_not_upload_test_set(actor),
                note=f"{count(test_set.item_count, 'item')}."
                if test_set
                else "Your own questions, with their answers.",
                done_page="test_set",
            ),
            self.step(
                "Set gates and criteria",
                "plan",
                is_done=bool(version and any(getattr(version.plan, name) != default for name, default in Rules())),
                refusal=why_not_change_plan(actor) or (None if version else "Describe the workload first."),
                note="Without them, quality alone decides.",
                status=Status.OPTIONAL,
            ),
            self.step(
                "Invite members, vendors and auditors",
                "people",
                is_done=has_invited,
                refusal=why_not_invite(actor),
                note="" if has_invited else "Skip this if you are comparing open-weight models on your own.",
                status=Status.OPTIONAL,
            ),
            self.step(
                "Enter your own candidates",
                "candidates",
                is_done=bool(entered),
                refusal=why_not_submit(actor),
                note=f"{count(entered, 'candidate')}." if entered else "Open-weight models, or the tool in use today.",
                status=Status.OPTIONAL if has_vendors else Status.TO_DO,
            ),
        ]
        if self.phase is not Phase.PLANNING:
            steps = [step for step in steps if step.status is Status.DONE]
        return steps + self._phase_changes(has_vendors)

    def _phase_changes(self, has_vendors: bool) -> list[Step]:
        actor, procurement = self.actor, self.actor.procurement
        opening = self.step(
            "Open submissions",
            "open",
            is_done=bool(procurement.opened_at),
            refusal=why_not_open(actor),
            note="This fixes the plan and shows it to vendors.",
            done_page="",
        )
        starting = self.step(
            "Close submissions and start the evaluation" if has_vendors else "Start the evaluation",
            "start_evaluation",
            is_done=not procurement.is_sealed,
            refusal=why_not_start_evaluation(actor),
            note="Bids stay sealed until then." if has_vendors else "This fixes the plan.",
            done_page="",
        )
        return [opening, starting] if has_vendors else [starting]

    def rating(self) -> list[Step]:
        actor = self.actor
        ratings, refusal = benchmark_ratings(actor), why_not_rate_now(actor)
        # While bids are sealed the steps always appear, so that their presence tells nothing.
        awaited = actor.procurement.is_sealed and vendors(actor).exists()
        if not (ratings or awaited):
            return []
        own, agreed = sum(bool(each.own) for each in ratings), sum(each.is_agreed for each in ratings)
        tallies = {"Rate how well each benchmark fits": own} | (
            {"Record the agreed ratings": agreed} if actor.is_chair else {}
        )
        return [
            self.step(
                title,
                "fit",
                is_done=not awaited and tally == len(ratings),
                refusal=refusal and "This starts with the evaluation.",
                note="" if awaited else f"{tally} of {count(len(ratings), 'benchmark')}.",
            )
            for title, tally in tallies.items()
        ]

    def responses(self) -> list[Step]:
        written = [] if self.actor.procurement.is_sealed else responses(self.actor)
        is_chair = self.actor.is_chair
        settled = sum(each.ratings.is_agreed or (not is_chair and bool(each.ratings.own)) for each in written)
        step = self.step(
            "Rate and agree the written responses" if is_chair else "Rate the written responses",
            "responses",
            is_done=settled == len(written),
            refusal=why_not_rate_now(self.actor),
            note=f"{settled} of {count(len(written), 'response')}.",
        )
        return [step] if written else []

    def shortlisting(self) -> list[Step]:
        if self.actor.procurement.is_sealed or not benchmark_ratings(self.actor):
            return []
        step = self.step(
            "Compare the claims and shortlist",
            "shortlist",
            is_done=bool(shortlistings(list(candidates(self.actor)))),
            refusal=why_not_shortlist(self.actor),
            note="Every candidate is evaluated unless you leave it out.",
            status=Status.OPTIONAL,
        )
        return [step]

    def answers(self) -> Step:
        answered, total = (
            sum(standing.gives_headline_figures for standing in runs(self.actor)),
            shortlisted(self.actor).count(),
        )
        return self.step(
            "Collect each candidate's answers",
            "results",
            is_done=0 < answered == total,
            refusal=why_not_evaluate(self.actor) and "This starts with the evaluation.",
            note=f"{answered} of {count(total, 'candidate')}." if answered else "",
        )

    def grading(self) -> list[Step]:
        version = current_plan(self.actor)
        if not version or not version.plan.rubrics:
            return []
        title = "Have the answers judged, and review a sample" if self.actor.is_chair else "Review answers"
        try:
            queues = review_queues(self.actor)
        except NotAllowedError:
            return [self.step(title, "grading", refusal="This starts when a candidate has answered.")]
        total = len(queues.cells[ReviewQueue.SAMPLE])
        settled, waiting = queues.settled_in(ReviewQueue.SAMPLE), queues.waiting(ReviewQueue.SAMPLE)
        is_done = settled == total or not (waiting or self.actor.is_chair)
        note = f"{settled:,} of {count(total, 'answer')} in the sample."
        return [self.step(title, "grading", is_done=is_done, refusal=why_not_review(self.actor), note=note)]

    def reasons(self) -> Step:
        written = passages(self.actor).get(Section.VERDICT)
        return self.step(
            "Write the committee's reasons",
            "write",
            Section.VERDICT,
            is_done=bool(written and written.passage.text),
            refusal=self._after_the_start(why_not_write(self.actor)),
            note="They go in the verdict, where benchmark scores may not.",
            status=Status.TO_DO if self.actor.is_chair else Status.OPTIONAL,
            done_page="pack",
        )

    def deciding(self) -> list[Step]:
        actor, issued = self.actor, issuing(self.actor)
        return [
            self.step(
                "Record the decision",
                "decide",
                is_done=self.phase is Phase.DECIDED,
                refusal=self._after_the_start(why_not_decide(actor)),
                done_page="pack",
            ),
            self.step(
                "Issue the signed pack",
                "issue",
                is_done=bool(issued and why_not_issue(actor)),
                refusal=why_not_issue(actor) and "Record the decision first.",
                done_page="issued",
            ),
        ]

    def reading(self) -> list[Step]:
        ready = Status.READY
        return [
            self.step("Read the plan", "plan", status=ready),
            self.step("Read the results", "results", refusal=self._after_the_start(None), status=ready),
            self.step("Read the pack", "pack", status=ready, note="A draft until the chair issues it."),
        ]

    def verifying(self) -> Step:
        return self.step(
            "Download and verify the signed pack",
            "issued",
            refusal=None if issuing(self.actor) else "The chair has not issued it yet.",
            note="You can check it offline.",
            status=Status.READY if self.actor.is_on_committee else Status.TO_DO,
        )

    def bidding(self) -> list[Step]:
        offered, refusal = submissions(self.actor), why_not_submit(self.actor)
        claims = sum(len(each.claims) for each in offered)
        if refusal:
            refusal = "Submissions have not opened." if self.phase is Phase.PLANNING else "Submissions are closed."
        return [
            self.step("Read what the buyer needs", "plan", refusal=why_not_read_plan(self.actor), status=Status.READY),
            self.step(
                "Enter the systems that you offer",
                "candidates",
                is_done=bool(offered),
                refusal=refusal,
                note=f"{count(len(offered), 'candidate')}." if offered else "One candidate for each exact system.",
            ),
            self.step(
                "Give your prices, facts and responses",
                "candidates",
                is_done=bool(offered) and all(each.offer for each in offered),
                refusal=refusal or (None if offered else "Enter a candidate first."),
                note="For each candidate. The plan says which of them count.",
            ),
            self.step(
                "Submit your benchmark claims",
                "candidates",
                is_done=bool(claims),
                refusal=refusal or (None if offered else "Enter a candidate first."),
                note=f"{count(claims, 'claim')}."
                if claims
                else "The more conditions you disclose, the more they weigh.",
            ),
        ]

    def _after_the_start(self, refusal: str | None) -> str | None:
        return "This starts with the evaluation." if self.actor.procurement.is_sealed else refusal


def task_list(actor: Participant) -> dict[str, list[Step]]:
    steps = _Steps(actor)
    if actor.is_vendor:
        return {"Your submission": steps.bidding()}
    if actor.is_chair:
        return {
            "Prepare": steps.planning(),
            "Evaluate": [*steps.rating(), *steps.shortlisting(), *steps.responses(), steps.answers(), *steps.grading()],
            "Decide": [steps.reasons(), *steps.deciding()],
        }
    if actor.is_on_committee:
        return {
            "Your part": [*steps.rating(), *steps.responses(), *steps.grading(), steps.reasons()],
            "The record": [*steps.reading(), steps.verifying()],
        }
    trail = steps.step("Read the audit trail", "audit", status=Status.READY)
    return {"The record": [*steps.reading(), trail, steps.verifying()]}
