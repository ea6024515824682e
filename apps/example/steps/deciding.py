"""The committee reads the failures, gives its reasons, decides and issues the pack."""

from apps.deliberation.models import Remark
from apps.evaluations.documents import Tagging
from apps.evaluations.queries import evaluation
from apps.evaluations.tags import tag_answer
from apps.example.purchase import MEMBERS, Purchase
from apps.example.quoting import filled, quotable
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.actions import issue_pack, record_decision
from apps.packs.approvals import approve, comment, current_fingerprint, sign_off
from apps.packs.documents import PassageEdit
from apps.packs.writing import write_passage
from evidencepack.core.narrative import Decision
from evidencepack.core.procedure import SignOff, Stance


def decide(purchase: Purchase) -> None:
    script, chair, committee = purchase.script, purchase.chair, purchase.committee
    results, award = evaluation(chair).results, script.award
    assert results, "The answers have been scored"
    assert award, "Only a script with an award is decided"
    figures = quotable(results.analysis, purchase.claims)
    for failure in script.failures:
        tagging = Tagging(candidate=purchase.candidates[failure.bid].id, item=failure.item, tag=failure.tag)
        tag_answer(committee[failure.by], tagging=tagging)
    for section, passage in script.passages.items():
        write_passage(chair, section, edit=PassageEdit(**filled(passage, figures)))
    for remark in script.comments:
        comment(committee[remark.by], remark.section, remark=Remark(text=remark.text))
    decision = Decision(award=figures[award.to].key, conditions=award.conditions.format_map(figures))
    record_decision(chair, decision=decision)
    for role in MEMBERS:
        if reason := award.dissents.get(role, "").format_map(figures):
            dissent = SignOff(stance=Stance.DISSENT, reason=reason, fingerprint=current_fingerprint(committee[role]))
            sign_off(committee[role], opinion=dissent)
        else:
            approve(committee[role])
    issue_pack(chair)
    run_waiting_jobs()
