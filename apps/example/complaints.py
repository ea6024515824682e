"""Complaint reports about a fictional maker's devices, each with the category that it belongs in."""

from itertools import product

from apps.example.cases import Case
from apps.example.dice import Dice
from apps.example.script import load
from evidencepack.core.documents import Document
from evidencepack.core.items import Item


class Category(Document):
    reports: int
    mistaken_for: list[str]
    events: list[str]


class Complaints(Document):
    devices: list[str]
    channels: dict[str, str]
    """How a report reads, under the way that it arrived."""
    categories: dict[str, Category]


def complaint_reports() -> list[Case]:
    complaints, dice = load(Complaints, "complaint_reports"), Dice("complaint reports")
    labels = tuple(complaints.categories)
    drawn = [
        (label, *facts)
        for label, category in complaints.categories.items()
        for facts in dice.shuffled(product(category.events, complaints.devices))[: category.reports]
    ]
    cases = []
    for number, (label, event, device) in enumerate(dice.shuffled(drawn), 1):
        channel, lot = dice.pick(list(complaints.channels)), dice.pick(range(41_000, 49_000))
        report = complaints.channels[channel].format(event=event.format(device=device), lot=lot)
        item = Item(f"C{number:03}", report, (label,), choices=labels, slices={"channel": channel})
        tempting, roll = dice.pick(complaints.categories[label].mistaken_for), dice.roll()
        neighbour = complaints.devices[complaints.devices.index(device) - 1]
        reference, *misquotes = f"{device}, lot {lot}", f"{device}, lot {lot + 90}", f"{neighbour}, lot {lot}"
        cases.append(Case(item, tempting, 4 * roll * roll * roll, reference, tuple(misquotes)))
    return cases
