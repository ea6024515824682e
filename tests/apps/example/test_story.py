"""The example, built once by the real command and then read as a visitor and an auditor would."""

import json
import re
from urllib.parse import urljoin

import pytest
import requests
from pypdf import PdfReader

from evidencepack.core.pack.document import Pack
from tests.support.conformance import breaches_of_standards
from tests.support.environment import evidencepack
from tests.support.installation import running

DECIDED, UNDER_WAY = "Assistant for quality documents", "Sorting complaint reports"
OPEN = "Reading supplier certificates"
WINNER, BENCHMARK_LEADER = "Fenwhistle Docs", "Larkspire Ultra"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    built = evidencepack("demo", "--data", folder / "data", "--export", folder / "out")
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def pages(folder):
    return [" ".join(page.extract_text().split()) for page in PdfReader(folder / "out" / "pack.pdf").pages]


@pytest.fixture(scope="module")
def pack(folder):
    return Pack.model_validate_json(PdfReader(folder / "out" / "pack.pdf").attachments["pack.json"][0])


@pytest.fixture(scope="class")
def served(folder):
    with running(folder, "demo") as installation:
        yield installation.url


class Visitor:
    def __init__(self, url, role):
        self.session = requests.Session()
        self.page = self.session.get(url, timeout=60)
        action = re.search(r'class="role-cards" method="post" action="([^"]+)"', self.page.text)[1]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page.text)[1]
        self.page = self.session.post(url + action, {"role": role, "csrfmiddlewaretoken": token}, timeout=60)

    def open(self, address):
        self.page = self.session.get(urljoin(self.page.url, address), timeout=60)
        assert self.page.ok
        return self.page.text

    def follow(self, words):
        return self.open(re.search(rf'href="([^"]+)"[^>]*>{words}', self.page.text)[1])


def test_the_pack_verifies(folder):
    checked = evidencepack("verify", folder / "out" / "pack.pdf", "--trust", folder / "out" / "trust.pem", "--json")

    assert checked.returncode == 0, checked.stdout
    assert json.loads(checked.stdout)["ok"]


def test_every_page_says_that_it_is_fictional(pages):
    assert len(pages) > 10
    assert [number for number, page in enumerate(pages, 1) if "Fictional example" not in page] == []


def test_the_figures_are_the_same_on_every_machine(pack):
    results = {
        result.name: (result.right, *(part.right for part in result.slices if part.value == "Sterilisation release"))
        for result in pack.local.analysis.candidates
    }

    assert results == {
        WINNER: (286, 23),
        BENCHMARK_LEADER: (267, 13),
        "Quarrowby Clinical": (232, 18),
        "Pipwort 32B": (218, 16),
    }


def test_the_winner_leads_by_more_than_chance_and_gets_the_award(pack):
    analysis = pack.local.analysis
    winner = analysis.recommendation.candidate

    assert analysis.names[winner] == WINNER
    assert all(pair.separated for pair in analysis.pairs if winner in (pair.a, pair.b))
    assert pack.local.decision.decision.award == winner


def test_the_higher_illuminate_score_hides_its_conditions_and_is_the_weaker_evidence(pack):
    cited = {each.candidate_name: each for each in pack.corroboration.claims if each.benchmark == "Illuminate 2.1"}
    winner, leader = cited[WINNER], cited[BENCHMARK_LEADER]

    assert leader.claim.metric.value > winner.claim.metric.value
    assert leader.strength.fit_weight == winner.strength.fit_weight == 0.7
    assert (len(leader.claim.undisclosed), leader.strength.grade) == (4, "weak")
    assert (winner.claim.undisclosed, winner.strength.grade, winner.revision) == ([], "moderate", 2)


def test_the_verdict_tells_why_the_benchmark_leader_lost_without_naming_the_benchmark(pages):
    [verdict] = [page for page in pages if f"The award goes to {WINNER}" in page]

    assert f"{BENCHMARK_LEADER} failed the gate" in verdict
    assert "On sterilisation release it was right on only 13 of 24 questions" in verdict
    assert f"{WINNER} was right on 23 of them" in verdict
    assert "must first be tested on fresh questions" in verdict
    assert "Illuminate" not in verdict


def test_the_pack_shows_the_dissent_and_the_adjacent_benchmark(pack, pages):
    assert "The cases that could hurt a patient" in " ".join(pages)
    assert {each.benchmark for each in pack.corroboration.claims if each.strength.adjacent} == {"WardViva 3"}


def test_only_the_benchmark_leader_fails_a_gate_and_only_the_winner_meets_them_all(pack):
    analysis = pack.local.analysis
    cards = {analysis.names[card.candidate]: card for card in analysis.standings}

    assert {name: [gate.status for gate in card.gates] for name, card in cards.items()} == {
        WINNER: ["met", "met", "met"],
        BENCHMARK_LEADER: ["failed", "met", "met"],
        "Quarrowby Clinical": ["not_shown", "met", "met"],
        "Pipwort 32B": ["not_shown", "met", "met"],
    }
    assert [name for name, card in cards.items() if card.unknown] == []
    assert cards[WINNER].cost.yearly_price == pytest.approx(12_000 / 3 + 28_000 + 0.1 * 60_000)


def test_the_cheaper_candidates_cost_more_once_their_answers_are_put_right(pack):
    analysis = pack.local.analysis
    costs = {analysis.names[card.candidate]: card.cost for card in analysis.standings}
    winner = costs[WINNER]

    for cheaper in (costs["Quarrowby Clinical"], costs["Pipwort 32B"]):
        assert 0 < winner.yearly_price - cheaper.yearly_price < cheaper.yearly_checking - winner.yearly_checking


@pytest.mark.parametrize(
    "words",
    [
        "left out our second site",
        "I worked for a reseller",
        "quarrowby-results.csv, row 4",
        "from a standard error of 0.9",
        "Our test set-up is proprietary",
        "It shows what we could run ourselves",
        "Rated excellent",
        "Asked live: pipwort-32b-instruct-1.1",
        f"The score clearly fell for {BENCHMARK_LEADER}",
        "a day before the sterility test ends",
        "A cycle an hour too short would pass",
        "until it has passed a larger test",
    ],
)
def test_the_pack_records_each_part_of_the_story(pages, words):
    assert words in " ".join(pages)


def test_exporting_again_gives_the_same_pack(folder):
    again = evidencepack("demo", "--data", folder / "data", "--export", folder / "again")

    assert again.returncode == 0, again.stderr
    for name in ("pack.pdf", "trust.pem"):
        assert (folder / "again" / name).read_bytes() == (folder / "out" / name).read_bytes()


def test_serve_refuses_the_folder_of_the_example(folder):
    refused = evidencepack("serve", "--data", folder / "data", "--port", 0)

    assert refused.returncode == 2
    assert "holds the fictional example" in refused.stderr


def test_demo_refuses_the_folder_of_a_real_installation(tmp_path):
    database = tmp_path / "evidencepack.sqlite3"
    database.write_bytes(b"real records")

    refused = evidencepack("demo", "--data", tmp_path, "--export", tmp_path / "out")

    assert refused.returncode == 2
    assert "holds a real installation" in refused.stderr
    assert database.read_bytes() == b"real records"


# A served folder cannot be exported from, so the server lives only as long as this class.
class TestServed:
    @pytest.mark.parametrize("role", ["chair", "member", "vendor", "auditor"])
    def test_one_click_enters_a_role_with_the_decided_procurement_first(self, served, role):
        visitor = Visitor(served, role)
        home = visitor.page.text

        assert home.count(f"Your role: {role}") == 3
        assert home.index(DECIDED) < home.index(UNDER_WAY) < home.index(OPEN)
        assert "Fictional example" in visitor.follow(DECIDED)

    def test_the_member_has_one_benchmark_to_rate_blind(self, served):
        visitor = Visitor(served, "member")
        visitor.follow(UNDER_WAY)
        [address] = set(re.findall(r'href="([^"]+/rate/)"', visitor.open("fit/")))
        form = visitor.open(address)

        assert "HarmSift" in form
        assert "Quarrowby" not in form
        assert "0.93" not in form

    def test_the_chair_has_ratings_to_agree_and_a_lead_within_the_noise(self, served):
        visitor = Visitor(served, "chair")
        visitor.follow(UNDER_WAY)
        fit, results = visitor.open("fit/"), visitor.open("../results/")

        assert len(set(re.findall(r'href="([^"]+/agree/)"', fit))) == 2
        assert "Chance could explain any gap" in results
        assert "Pipwort 8B was not measured" in results

    def test_the_results_under_way_show_the_costly_class_confidences_and_a_checked_judge(self, served):
        visitor = Visitor(served, "chair")
        visitor.follow(UNDER_WAY)
        results = visitor.open("results/")

        assert "Fenwhistle Sort caught 14 of 18" in results
        assert "Brier score" in results
        assert "People reviewed 20 of its answers" in results

    def test_the_member_has_answers_to_review_without_knowing_whose(self, served):
        visitor = Visitor(served, "member")
        visitor.follow(UNDER_WAY)
        task = visitor.open("grading/review/sample/")

        assert "names the same device and the same lot" in task
        assert not re.search("Fenwhistle|Quarrowby", task)

    def test_the_vendor_can_import_results_and_ask_a_question_before_the_deadline(self, served):
        visitor = Visitor(served, "vendor")
        visitor.follow(OPEN)
        questions = visitor.open("questions/")

        assert "Must the system read scans?" in questions
        assert "Quarrowby" not in questions
        assert "Your question" in visitor.open("ask/")
        [address] = set(re.findall(r'href="([^"]+/import/)"', visitor.open("../../candidates/")))
        assert 'type="file"' in visitor.open(address)


def test_every_exported_edition_is_archival_and_accessible(folder):
    editions = sorted((folder / "out").glob("*.pdf"))
    assert [each.stem.partition("-")[0] for each in editions] == ["debrief"] * 3 + ["pack", "public"]
    assert breaches_of_standards(editions) == ""
