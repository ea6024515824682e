"""Gates, criteria and the mix of traffic, and what the test set can show under them."""

import math

import pytest

from tests.apps.clients import ApiClient, Browser, accepted, analysis_for, errors, nothing_stored
from tests.apps.plans import ACCURATE, APPROVED, FITS, PRICE, SUPPORT, VOLUME
from tests.support.procurements import WORKLOAD, Purchase, item_rows

pytestmark = pytest.mark.django_db

SPEED = {"kind": "measured", "name": "Speed", "measure": "p95_latency", "weight": 20, "worst": 900, "best": 100}


def stored(purchase):
    return accepted(ApiClient(purchase.chair).get("plan/"))["plan"]


def put(purchase, **plan):
    return ApiClient(purchase.chair).put("plan/", {"workload": WORKLOAD} | plan)


def traffic(**shares):
    return {"column": "topic", "slices": [{"value": value, "share": share} for value, share in shares.items()]}


@pytest.mark.parametrize(
    ("page", "part", "entry", "change"),
    [
        ("measured-gate", "gates", ACCURATE, {"limit": 80}),
        ("fact-gate", "gates", FITS, {"fact": "energy"}),
        ("requirement", "gates", APPROVED, {"question": "Is it certified?"}),
        ("measured-criterion", "criteria", SPEED, {"best": 250}),
        ("priced-criterion", "criteria", PRICE, {"weight": 45}),
        ("rated-criterion", "criteria", SUPPORT, {"good": "Within two days."}),
    ],
)
def test_each_kind_of_gate_and_criterion_is_added_changed_and_removed(page, part, entry, change):
    purchase = Purchase("planned")
    purchase.save_plan(volume=VOLUME)
    chair, before = Browser(purchase.chair), stored(purchase)
    place = len(before[part])

    assert entry["name"] in chair.open("add_to_plan", page).save(entry).text
    added = stored(purchase)[part][place]
    assert added == added | entry

    chair.open("change_in_plan", page, place).save(change)
    assert stored(purchase) == before | {part: [*before[part], added | change]}

    chair.open("change_in_plan", page, place).save({"remove": ""})
    assert stored(purchase) == before


@pytest.mark.parametrize(
    ("page", "typed", "message"),
    [
        ("measured-gate", ACCURATE | {"limit": 0.9}, "Did you mean 90?"),
        ("measured-gate", ACCURATE | {"measure": "sensitivity"}, "which class is costly to miss"),
        ("priced-criterion", PRICE, "how many tasks there are a year"),
        ("rated-criterion", SUPPORT | {"name": "QUALITY"}, "Two criteria are called"),
        ("requirement", APPROVED | {"question": "Does it reach 85% on MMLU?"}, "MMLU"),
    ],
)
def test_an_entry_that_cannot_work_is_refused_in_the_page_and_the_api(page, typed, message):
    purchase = Purchase("planned")
    form, api = Browser(purchase.chair).open("add_to_plan", page), ApiClient(purchase.chair)
    plan = stored(purchase)
    plan["criteria" if "weight" in typed else "gates"].append(typed)

    with nothing_stored():
        assert message in " ".join(form.submit(typed).errors.values())
        assert message in " ".join(errors(api.put("plan/", plan)).values())


def test_the_last_criterion_stays():
    form = Browser(Purchase("planned").chair).open("change_in_plan", "measured-criterion", 0)

    assert "at least one criterion" in form.submit({"remove": ""}).errors[""]


def test_after_planning_a_gate_is_an_amendment_and_the_results_follow_it():
    purchase = Purchase("scored")
    form = Browser(purchase.chair).open("add_to_plan", "measured-gate")

    assert "reason" in form.submit(ACCURATE).errors
    form.save(ACCURATE | {"reason": "Legal asked for it."})
    # 70 of 100 is plausibly 60% to 79%, and 87 of 100 is 79% to 93%.
    assert [each["gates"][0]["status"] for each in analysis_for(purchase.chair)["standings"]] == ["not_shown", "met"]


def test_the_mix_of_traffic_reweights_quality():
    purchase = Purchase("scored")
    form = Browser(purchase.chair).open("traffic")
    typed = {"slice_0.share": 25, "slice_1.share": 75, "slice_1.is_critical": "on", "reason": "We counted."}

    assert "add up to 1." in form.submit(typed | {"slice_0.share": 0.25, "slice_1.share": 0.75}).errors[""]
    form.save(typed)
    assert stored(purchase)["traffic"]["slices"] == [
        {"value": "large", "share": 25, "is_critical": False},
        {"value": "small", "share": 75, "is_critical": True},
    ]
    # Of the first 87 items, 69 are large and 18 small.
    harbor = analysis_for(purchase.chair)["standings"][1]
    assert harbor["quality"]["value"] == pytest.approx(25 * 69 / 80 + 75 * 18 / 20)


@pytest.mark.parametrize(
    ("plan", "named"),
    [
        ({"traffic": traffic(large=50, tiny=50)}, "tiny"),
        ({"traffic": traffic(large=50, small=50) | {"column": "language"}}, "language"),
        ({"costly_class": {"label": "fraud"}}, "costly class"),
    ],
)
def test_a_plan_that_does_not_fit_the_test_set_is_refused(plan, named):
    refusal = put(Purchase("planned"), **plan)

    assert (refusal.status_code, named in refusal.text) == (400, True)


def test_a_misfit_that_a_new_test_set_brings_stops_the_opening_but_not_other_changes():
    purchase = Purchase("planned")
    api, mix = ApiClient(purchase.chair), traffic(large=50, small=50)
    accepted(put(purchase, traffic=mix))
    purchase.upload_test_set([row | {"topic": row["topic"].replace("small", "tiny")} for row in item_rows()])

    assert "small" in " ".join(accepted(api.get("outlook/"))["problems"])
    assert "does not fit the test set" in errors(api.post("open/"))[""]
    accepted(put(purchase, traffic=mix, gates=[FITS]))
    accepted(put(purchase, traffic=traffic(large=50, tiny=50)))
    assert accepted(api.post("open/"))["phase"] == "open"


def test_the_outlook_names_gates_with_too_few_items_and_follows_the_test_set():
    purchase = Purchase("planned")
    purchase.save_plan(gates=[ACCURATE, ACCURATE | {"name": "Flawless", "limit": 99}])
    api = ApiClient(purchase.member)
    small = accepted(api.get("outlook/"))

    # A faultless run of n items has the lower limit 0.025 ** (1 / n).
    needed = math.ceil(math.log(0.025) / math.log(0.99))
    assert [(gate["can_be_met"], gate["items_needed"]) for gate in small["gates"]] == [(True, None), (False, needed)]
    assert small["gates"][1]["sentence"] in Browser(purchase.chair).open("plan").text
    assert small["gap_sentence"] in Browser(purchase.chair).open("test_set").text

    purchase.upload_test_set(item_rows(needed))
    large = accepted(api.get("outlook/"))
    assert large["gates"][1]["can_be_met"]
    assert large["smallest_gap"] < small["smallest_gap"]
