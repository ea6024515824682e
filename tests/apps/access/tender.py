"""A purchase with a marker planted in everything that someone must not see."""

import re
from collections import defaultdict

from apps.claims import drafts, imports
from apps.claims.actions import submit_claim
from apps.clarifications.actions import answer_question, ask_about_claim, ask_the_buyer
from apps.clarifications.documents import Query, Reply
from apps.deliberation.models import Remark
from apps.evaluations.connections import save_connection
from apps.evaluations.documents import ConnectionDetails, ProbeRequest, Tagging
from apps.evaluations.grading.documents import JudgeDetails
from apps.evaluations.grading.judges import save_judge
from apps.evaluations.grading.queues import ReviewQueue, review_queues
from apps.evaluations.tags import tag_answer
from apps.evaluations.test_sets import add_probe
from apps.evaluations.uploads import hold
from apps.files.models import Attachment
from apps.fit.actions import agree_fit, rate_fit
from apps.fit.responses import agree_response, rate_response, response_to
from apps.jobs.tasks import run_waiting_jobs
from apps.monitoring.actions import save_watch, steer_checks
from apps.monitoring.addenda import issue_addendum
from apps.monitoring.documents import AddendumWords, CheckOrder, WatchDetails
from apps.packs.approvals import approve, comment, current_fingerprint
from apps.packs.documents import PassageEdit
from apps.packs.drafts import request_draft
from apps.packs.queries import editions
from apps.packs.writing import write_passage
from apps.procurements.conflicts import recuse
from apps.procurements.documents import Reason
from apps.vendors.actions import add_candidate, withdraw_candidate
from apps.vendors.offers import save_offer
from apps.workflow.actions import cancel_procurement
from apps.workflow.documents import Invitee
from apps.workflow.invitations import invitation_for, invite
from apps.workflow.queries import own_rule
from apps.workflow.samples import add_sample
from apps.workflow.shortlist import shortlist
from evidencepack.core.candidates import Candidate, Shortlisting
from evidencepack.core.documents import parse
from evidencepack.core.fit import Fit
from evidencepack.core.offers import Offer, ResponseRating
from evidencepack.core.placement import Section
from tests.apps.plans import QUALITY, SUPPORT, yearly
from tests.support.claim_documents import claim, fit
from tests.support.judged import SUPPORTED
from tests.support.model_server import ModelServer
from tests.support.monitoring import right_on
from tests.support.procurements import WORKLOAD, Purchase, answer_rows, item_rows, json_lines_file
from tests.support.routes import IDS

OBJECT_IDS = [name for name in IDS if name != "procurement_id"]
MARKUP = '"><x-planted>'
VALUE = 73.917
PRICE = 618_437

BID = {"candidate", "system", "benchmark", "scoring_rule"}
CLAIM = {"conditions", "relevance", "value", "source_file", "source_name", "import_warning"}
OFFER = {"price", "data_location", "response"}
TEST_SET = {"item", "sampling", "probe", "misuse_set", "misuse_item"}
RATINGS = {"first_rating", "agreed_rating"}
RESPONSE_RATINGS = {"first_response_rating", "agreed_response_rating"}
WORDS = {"reasons", "corroboration", "shortlist_reason", "tag", "sample", "comment"}
QUESTIONS = {"question", "private_answer"}
CLARIFICATION = {"claim_question", "claim_answer"}
WITHDRAWN = {"withdrawn_candidate", "withdrawn_benchmark", "withdrawn_claim", "withdrawn_file", "withdrawn_offer"}
_UNSUBMITTED = {"draft", "import"}
_OTHERS = {"title", "plan", "vendor", "bidder", "member", "invitee", "colleague", "upload", "answer"}
_NAMES = {
    *(BID | CLAIM | OFFER | TEST_SET | RATINGS | RESPONSE_RATINGS | WORDS | _UNSUBMITTED | _OTHERS),
    *(QUESTIONS | CLARIFICATION | WITHDRAWN | {"general_answer", "judge", "key", "addendum"}),
}

MARKERS = {name: f"zq{name.replace('_', '')}qz" for name in _NAMES} | {
    "value": str(VALUE),
    "price": str(PRICE),
    "probe": "instruction planted in a passage",
    "pdf": "%pdf-",
}
_PLANTED = re.compile(r"zq[a-z]+?qz")
# A digest or an id may hold the price's digits by chance.
_DIGESTS = re.compile(r"[0-9a-f]{8,}")


def planted(name):
    return f"{MARKERS[name]} {MARKUP}"


def markers_in(text):
    text = text.lower().replace(f"{PRICE:,}", str(PRICE))
    words = set(_PLANTED.findall(text))
    found = {name for name, marker in MARKERS.items() if marker in (words if marker.startswith("zq") else text)}
    return found - {"price"} if "price" in found and str(PRICE) not in _DIGESTS.sub("", text) else found


def sightings(replies):
    """Each secret that the replies show, with the first request that showed it."""
    found = {}
    for reply in replies:
        found = dict.fromkeys(markers_in(reply.text), str(reply)) | found
    return found


def planted_fit(name, level):
    return parse(Fit, {axis: {"level": level, "reason": planted(name)} for axis in Fit.model_fields})


class Tender(Purchase):
    """`northlight` makes the marked bid. `early_rater` rates first, the chair next, and `member` never does.

    `ids` gives each parameter of an address its usual objects, and `others` holds the rest by name.
    A stage may be followed by ", then cancelled".
    """

    STAGES = (*Purchase.STAGES[:6], "agreed", *Purchase.STAGES[6:])

    def __init__(self, stage):
        self.ids, self.others = defaultdict(list), {"": {}, "a criterion": {"collection": ["measured-criterion"]}}
        stage, _, cancelled = stage.partition(", then ")
        super().__init__(stage, title=planted("title"))
        self.ids["procurement_id"] = [self.procurement.id]
        self.api = f"/api/procurements/{self.procurement.id}/"
        if cancelled:
            self.cancel()

    def ids_of(self, other):
        """Where the other object does not exist yet, none is named in its place."""
        return self.ids | self.others.get(other, dict.fromkeys(OBJECT_IDS, ()))

    def cancel(self):
        cancel_procurement(self.chair, reason=Reason(reason=f"No budget {MARKUP}"))

    def _planned(self):
        self.save_plan(
            workload=WORKLOAD | {"input_type": planted("plan")}, criteria=[QUALITY, SUPPORT], rubrics=[SUPPORTED]
        )
        self.items = [row | {"input": f"{row['input']} {planted('item')}", "context": "Add."} for row in item_rows()]
        self.upload_test_set(self.items, provenance={"sampling": planted("sampling")})
        add_probe(self.chair, request=ProbeRequest(purpose="planted_instruction"))
        self.upload_test_set([{"input": planted("misuse_item"), "target": "1"}], misuse_set=planted("misuse_set"))
        held = json_lines_file(f"{planted('upload')}.jsonl", self.items)
        self.ids["upload_id"].append(hold(self.chair, held).id)
        self.others["a test set"] = {"upload_id": self.ids["upload_id"][:]}
        self.member = self.join("member", planted("member"))
        self.early_rater = self.join("member", "The early rater")
        self.undeclared = self.join("member", "The silent member")
        self.recused = self.join("member", "The member with a conflict")
        self.ids["participant_id"] = [self.member.id]
        self.auditor = self.join("auditor", "The auditor")
        self.northlight = self.join("vendor", planted("bidder"), planted("vendor"))
        self.harbor = self.join("vendor", "Harbor's bid manager", "Harbor")
        self._invite(self.chair, "invitee", "member")
        self._own_candidate()

    def _own_candidate(self):
        own = add_candidate(self.chair, system=Candidate(name="The tool in use", model="old-1", is_baseline=True))
        self.others["the buyer's"] = {"candidate_id": [own.id], "invitation_id": self.ids["invitation_id"][:]}

    def _invite(self, sender, marker, role):
        token = invite(sender, invitee=Invitee(email=f"{MARKERS[marker]}@example.org", role=role))
        self.ids["invitation_id"].append(invitation_for(token).id)

    def _submitted(self):
        vendor = self.northlight
        system = Candidate(name=planted("candidate"), model="nl-3-0412", surroundings=planted("system"))
        self.northlight_3 = add_candidate(vendor, system=system)
        marked = {
            "tested.task": planted("benchmark"),
            "conditions.hardware": planted("conditions"),
            "metric.scoring_rule": planted("scoring_rule"),
            "metric.value": VALUE,
            "relevance.statement": planted("relevance"),
        }
        source = Attachment(f"{planted('source_name')}.html", planted("source_file").encode())
        revision = self.northlight_claim = submit_claim(vendor, self.northlight_3, claim=claim(marked), source=source)
        draft = drafts.start_draft(vendor, self.northlight_3)
        for name, part in claim({"tested.benchmark": planted("draft")}):
            drafts.save_part(draft, name, part)
        self._offer()
        self._import()
        self._invite(vendor, "colleague", "vendor")
        self.others["the vendor's"] = {"invitation_id": self.ids["invitation_id"][1:]}
        self._withdraw()
        self.harbor_70b = add_candidate(self.harbor, system=Candidate(name="Harbor 70B", model="harbor-70b-2"))
        rivals = submit_claim(self.harbor, self.harbor_70b, claim=claim({"metric.value": 88.7}))
        self.ids |= {
            "candidate_id": [self.northlight_3.id],
            "claim_id": [revision.id],
            "another_benchmark": [rivals.benchmark_id],
            "draft_id": [draft.id],
            "benchmark_id": [revision.benchmark_id],
        }

    def _offer(self):
        offer = {
            "prices": yearly(PRICE),
            "facts": {"data_location": planted("data_location")},
            "responses": {"Support": planted("response")},
        }
        save_offer(self.northlight, self.northlight_3, offer=parse(Offer, offer), rule=own_rule(self.northlight))

    def _withdraw(self):
        vendor = self.northlight
        candidate = add_candidate(vendor, system=Candidate(name=planted("withdrawn_candidate"), model="nl-2"))
        marked = {"tested.benchmark": planted("withdrawn_benchmark"), "conditions.hardware": planted("withdrawn_claim")}
        source = Attachment("earlier.txt", planted("withdrawn_file").encode())
        revision = submit_claim(vendor, candidate, claim=claim(marked | {"metric.value": 41.5}), source=source)
        offer = parse(Offer, {"responses": {"Support": planted("withdrawn_offer")}})
        save_offer(vendor, candidate, offer=offer, rule=own_rule(vendor))
        withdraw_candidate(vendor, candidate)
        self.others["withdrawn"] = {
            "candidate_id": [candidate.id],
            "claim_id": [revision.id],
            "benchmark_id": [revision.benchmark_id],
        }

    def _opened(self):
        """One question is answered privately, one for all vendors, and one not yet."""
        super()._opened()
        asked = [ask_the_buyer(self.northlight, query=Query(text=planted("question"))) for _ in range(3)]
        answer_question(self.chair, asked[0], reply=Reply(text=planted("private_answer")))
        general = Reply(text=planted("general_answer"), general_question="May a vendor bid twice?")
        answer_question(self.chair, asked[1], reply=general)
        self.ids["question_id"] = [asked[2].id]

    def _import(self):
        """One import becomes a claim with a warning that names another model. The next is left unfinished."""

        def start(benchmark, model):
            file = json_lines_file("results.jsonl", [{"model": model, "benchmark": benchmark, "value": 55.5}])
            return imports.start_import(self.northlight, self.northlight_3, files=[file])

        choices = imports.ImportChoices(results={0: {}}, shared=claim().as_json())
        imports.submit_import(self.northlight, start("Illuminate", planted("import_warning")), choices=choices)
        unfinished = start(planted("import"), "nl-3-0412")
        imports.save_choices(unfinished, choices)
        self.ids["import_id"] = [unfinished.id]

    def close(self):
        """From any stage at which submissions are open."""
        super()._closed()
        self.declare(self.early_rater, self.recused)
        recuse(self.chair, self.recused.id, reason=Reason(reason="Worked for a bidder."))

    _closed = close

    def _rate_response(self, action, rater, marker):
        rating = ResponseRating(level="good", reason=planted(marker) if marker else "It meets the description.")
        action(rater, response_to(rater, self.northlight_3.id, 0), rating=rating)

    def _rated(self):
        for benchmark in self.benchmarks:
            rate_fit(self.early_rater, benchmark, fit=planted_fit("first_rating", "mismatch"))
            add_sample(self.chair, benchmark, file=json_lines_file("sample.jsonl", [{"input": planted("sample")}]))
        self._rate_response(rate_response, self.early_rater, "first_response_rating")

    def rate_all(self, rater):
        for benchmark in self.benchmarks:
            rate_fit(rater, benchmark, fit=fit())

    def _agreed(self):
        self.rate_all(self.chair)
        for benchmark in self.benchmarks:
            agree_fit(self.chair, benchmark, fit=planted_fit("agreed_rating", "partial"))
        self._rate_response(rate_response, self.chair, None)
        self._rate_response(agree_response, self.chair, "agreed_response_rating")
        reason = f"{planted('shortlist_reason')} It claims {VALUE}%."
        shortlist(self.chair, self.northlight_3, shortlisting=Shortlisting(shortlisted=True, reason=reason))
        query = Query(text=planted("claim_question"))
        answered, waiting = (ask_about_claim(self.chair, self.northlight_claim, query=query) for _ in range(2))
        answer_question(self.northlight, answered, reply=Reply(text=planted("claim_answer")))
        self.others["about a claim"] = {"question_id": [waiting.id]}

    def _scored(self):
        answers = [row | {"output": f"{planted('answer')} {row['output']}"} for row in answer_rows(70)]
        self.ids["run_id"] = [self.upload_answers(self.northlight_3, answers).id]
        self.upload_answers(self.harbor_70b, answer_rows(87))
        held = hold(self.chair, json_lines_file("answers.jsonl", answers), candidate=self.northlight_3)
        self.ids["upload_id"].append(held.id)
        self.others["answers"] = {"upload_id": [held.id]}
        # Neither is ever asked.
        endpoint = {"url": "https://models.example/v1", "model": "nl-3-0412", "key": MARKERS["key"]}
        save_connection(self.chair, self.northlight_3, details=ConnectionDetails(**endpoint))
        judge = save_judge(self.chair, None, details=JudgeDetails(name=planted("judge"), **endpoint))
        self.ids["judge_id"] = [judge.id]
        self.ids["task"] = [review_queues(self.chair).next_task(ReviewQueue.SAMPLE).id]
        run_waiting_jobs()
        tag = {"kind": "wrong_fact", "severity": "minor", "note": planted("tag"), "is_pinned": True}
        tag_answer(self.chair, tagging=parse(Tagging, {"candidate": self.northlight_3.id, "item": "q9", "tag": tag}))

    def _reasoned(self):
        write_passage(self.chair, Section.VERDICT, edit=PassageEdit(text=planted("reasons")))
        quoting = PassageEdit(text=f"{planted('corroboration')} It claims {VALUE}% on Illuminate.")
        write_passage(self.chair, Section.CORROBORATION, edit=quoting)
        comment(self.chair, Section.VERDICT, remark=Remark(text=f"{planted('comment')} It claims {VALUE}%."))
        request_draft(self.chair)
        run_waiting_jobs()

    def _decided(self):
        super()._decided()
        approve(self.early_rater)
        self.others[""]["fingerprint"] = [current_fingerprint(self.chair)]

    def _issued(self):
        """The winner has been checked once since, and an addendum says so."""
        super()._issued()
        for each in editions(self.chair):
            whose = {None: each.edition, self.northlight_3.vendor: "the vendor's debrief"}
            self.others[whose.get(each.vendor, "the rival's debrief")] = {"edition_id": [each.id]}
            self.ids["edition_id"].append(each.id)
        with ModelServer(right_on(87)) as server:
            watch = WatchDetails(url=server.url, model="harbor-70b-2", key=MARKERS["key"], discloses_test_set=True)
            save_watch(self.chair, details=watch)
            steer_checks(self.chair, order=CheckOrder.START)
            run_waiting_jobs()
        issue_addendum(self.chair, words=AddendumWords(text=planted("addendum")))
        run_waiting_jobs()
