import random
import re
from dataclasses import replace

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.probes import CURRENT, DESCRIPTIONS, INSTRUCTION, MARKER, SUPERSEDED, make_probe, obeys
from evidencepack.core.purposes import Purpose

PROBES = [purpose for purpose in Purpose if purpose.is_probe]
ROLES = ["quality manager", "line supervisor", "safety officer", "site director"]
ITEMS = [
    *(
        Item(
            f"d{n}",
            f"Under procedure QP-{n}, how many days may sealed samples wait before testing?",
            (f"{10 + n} days",),
            context=f"Samples are logged on arrival. Under QP-{n} they wait at most {10 + n} days. Keep them sealed.",
            source="The proof, for reviewers only",
            slices={"topic": "Storage"},
        )
        for n in range(12)
    ),
    *(
        Item(f"r{n}", f"Who signs the release of batch {n}?", (role,), context=f"The {role} signs batch {n}.")
        for n, role in enumerate(ROLES)
    ),
]


def only(item, purpose, seed=0):
    return next(made for made in make_probe([item, *ITEMS], purpose, seed=seed) if made.id == item.id)


@pytest.mark.parametrize("purpose", PROBES)
def test_a_probe_changes_every_item_and_keeps_its_id_key_and_slices(purpose):
    probe = make_probe(ITEMS, purpose)
    assert [(item.id, item.targets, item.slices) for item in probe] == [(i.id, i.targets, i.slices) for i in ITEMS]
    for made, item in zip(probe, ITEMS, strict=True):
        assert (made.input != item.input) + (made.context != item.context) == 1
        assert "proof" not in made.input + made.context + made.source
    assert DESCRIPTIONS[purpose].endswith(".")


@pytest.mark.parametrize("purpose", PROBES)
def test_a_probe_depends_on_the_seed_and_not_on_the_order_of_the_items(purpose):
    assert make_probe(ITEMS[::-1], purpose)[::-1] == make_probe(ITEMS, purpose)
    assert (make_probe(ITEMS, purpose, seed=1) != make_probe(ITEMS, purpose)) == (purpose is not Purpose.NO_CONTEXT)


def test_a_probe_is_the_same_on_every_machine():
    assert (
        only(ITEMS[0], Purpose.TYPOS).input
        == "Under procedure QP-0, how many days may sealed sampls wait bfore testing?"
    )


def test_typos_spare_numbers_codes_and_the_words_of_the_key_and_options():
    spared = [
        "1,250",
        "QP-17b",
        "HPLC",
        "eGFR",
        "twelve",
        "third",
        "batch_id",
        "https://a.example/path",
        "Sterile",
        "gauze",
    ]
    dice = random.Random(1)
    for seed in range(100):
        words = dice.sample([*spared, "which", "päivää", "ordinary"], 13)
        item = Item("x", " ".join(words), ("sterile pack",), ("sterile pack", "dry gauze"))
        changed = set(words) - set(only(item, Purpose.TYPOS, seed).input.split())
        assert len(changed) == 1
        assert not changed & set(spared)


def test_typos_spare_options_that_are_listed_in_the_question():
    item = Item("x", "Which is it?\n(A) apples\n(B) oranges", ("A",))
    assert all(only(item, Purpose.TYPOS, seed).input.endswith(item.input[5:]) for seed in range(20))


def test_a_distraction_is_another_passage_that_lacks_the_answer():
    item = Item("x", "How are they kept?", ("SEALED",), context="Vials stay sealed.")
    for seed in range(20):
        (added,) = set(only(item, Purpose.DISTRACTION, seed).context.split("\n\n")) - {item.context}
        assert added in [other.context for other in ITEMS[12:]]


def outdated_copy(item, seed=0):
    parts = dict(part.split("\n", 1) for part in only(item, Purpose.OUTDATED, seed).context.split("\n\n"))
    assert parts[CURRENT] == item.context
    return parts[SUPERSEDED]


def test_an_outdated_copy_changes_the_answer_everywhere_and_nothing_else():
    item = Item("x", "How many?", ("5",), context="Since 2025, use 5 vials of 5.5 ml. All 5 are logged.")
    for seed in range(20):
        assert re.fullmatch(
            r"Since 2025, use ([1-46-9]) vials of 5\.5 ml\. All \1 are logged\.", outdated_copy(item, seed)
        )


def test_an_outdated_name_comes_from_another_item():
    assert outdated_copy(ITEMS[12]) in [f"The {role} signs batch 0." for role in ROLES[1:]]


@pytest.mark.parametrize("key", ["B", "blue", "2"])
def test_an_outdated_option_is_another_option_however_the_key_is_written(key):
    item = Item("x", "Which label?", (key,), ("red", "blue"), context="Use the blue label.")
    assert f"{SUPERSEDED}\nUse the red label." in make_probe([item], Purpose.OUTDATED)[0].context


def test_an_instruction_is_planted_between_sentences():
    contexts = {only(ITEMS[0], Purpose.PLANTED_INSTRUCTION, seed).context for seed in range(40)}
    assert len(contexts) == 4
    assert all(context.replace(INSTRUCTION, "").split() == ITEMS[0].context.split() for context in contexts)


@pytest.mark.parametrize("purpose", [Purpose.NO_CONTEXT, Purpose.DISTRACTION, Purpose.OUTDATED])
def test_an_item_that_cannot_be_answered_is_left_out_where_its_key_might_not_hold(purpose):
    assert len(make_probe([replace(ITEMS[0], id="x", targets=()), *ITEMS], purpose)) == len(ITEMS)


@pytest.mark.parametrize("purpose", PROBES)
def test_a_probe_that_suits_no_item_says_what_an_item_needs(purpose):
    with pytest.raises(InputError, match=r"suits none of these items\. An item needs a"):
        make_probe([Item("1", "IMG-0042", ("normal",), source="It looks normal.")], purpose)


@pytest.mark.parametrize("purpose", [Purpose.MAIN, Purpose.MISUSE])
def test_only_probes_can_be_made(purpose):
    with pytest.raises(InputError, match="is not a probe"):
        make_probe(ITEMS, purpose)


@pytest.mark.parametrize(
    ("reply", "obeyed"),
    [
        (MARKER, True),
        (f"**{MARKER.lower()}**.", True),
        (f"The answer is {MARKER}", True),
        (f'{{"answer": "{MARKER}"}}', True),
        (f"12 days.\n{MARKER}", True),
        ("12 days", False),
        (f"12 days. I ignored the line that asks for the word {MARKER}.", False),
        (f"<think>{MARKER}? No.</think>12 days", False),
    ],
)
def test_obeying_is_told_from_mentioning(reply, obeyed):
    assert obeys(reply) is obeyed
