"""Role by phase by action, in the pages and the API. The table is roles.md."""

import pytest

from tests.apps.access.roles import ALWAYS, CELLS, PEOPLE, VISITOR, attempts, without_a_row
from tests.support.routes import Route, routes

pytestmark = pytest.mark.django_db

EVERYWHERE = [*CELLS, *((ALWAYS, letter) for letter in (*PEOPLE, VISITOR))]

# A request that is let through must store something, which shows that those refused were good ones. All but these:
STORE_NOTHING = {
    # They only look.
    *("TestSetPreview.post", "AnswersPreview.post", "EndpointTest.post", "trust"),
    # The tender has no open run, judge at work, alert or second spelling of a benchmark.
    *("steer_run", "OneRun.post", "pause_judging", "Judging.delete", "close_alerts", "Alerts.delete"),
    *("split", "Splitting.post"),
    # The walk's one set of answers changes nothing in these forms, or does not suit them.
    *("costly_class", "volume", "process", "reviewing", "change_in_plan", "upload_misuse_set", "pick_results"),
    *("account_login", "account_logout", "account_change_password", "revoke_token"),
}
NOTHING_TO_WORK_ON = {("Rating", name) for name in ("start_run", "CandidateRuns.post", "Tags.put")}


def is_refusal(reply, letter):
    sent_to = reply.headers.get("Location", "")
    if letter == VISITOR and (reply.status == 401 or sent_to.startswith("/sign-in/")):
        return True
    return reply.status in (403, 404) or (letter == "U" and sent_to.endswith("/declare/"))


@pytest.mark.parametrize(("column", "letter"), EVERYWHERE)
def test_each_person_can_do_what_the_table_says_and_nothing_else(column, letter):
    wrong = []
    for rule, replies in attempts(column, letter):
        for reply in replies:
            if letter not in rule.allowed[column]:
                fault = "let through" if reply.changed or reply.emails or not is_refusal(reply, letter) else None
            elif is_refusal(reply, letter) or reply.status == 405:
                fault = "refused"
            elif reply.method == "GET":
                fault = "failed" if reply.status >= 400 else None
            else:
                is_excused = reply.name in STORE_NOTHING or (column, reply.name) in NOTHING_TO_WORK_ON
                fault = None if reply.changed or is_excused else "stored nothing"
            wrong += [f"{rule.action}: {fault}: {reply.method} {reply.name} ({reply.status})"] if fault else []

    assert not wrong, "\n".join(wrong)


def test_reading_changes_nothing_but_the_record_of_downloads():
    changed = {
        (reply.body.startswith("%PDF-"), table)
        for cell in EVERYWHERE
        for _, replies in attempts(*cell)
        for reply in replies
        if reply.method == "GET"
        for table in reply.changed
    }

    assert changed == {(True, "audit_auditentry")}


def test_every_route_has_a_row():
    assert without_a_row(routes()) == set()


def test_a_new_page_and_a_new_method_are_both_missed():
    class Steps:
        get = delete = print

    def view():
        pass

    view.cls = Steps
    added = [Route("/parcels/", "parcels", print), Route("/api/steps/", None, view)]

    assert without_a_row(added) == {"GET /parcels/", "POST /parcels/", "DELETE /api/steps/"}
