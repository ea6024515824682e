"""Certificates from a fictional maker's suppliers, each with the batch that it covers."""

from apps.example.cases import Case
from apps.example.dice import Dice
from evidencepack.core.items import Item

_COUNT = 120
_MATERIALS = ("silicone tubing", "PVC compound", "pouch film", "filter membrane", "stainless wire", "adhesive")
_LAYOUTS = {
    "Letter": "We certify that batch {batch} of {material}, supplied against order {order}, meets its specification.",
    "Table": "Order: {order} | Material: {material} | Batch: {batch} | Result: conforms",
    "Replacement": "Batch {earlier} of {material} is withdrawn. Order {order} is now met from {batch}, which conforms.",
}


def supplier_certificates() -> list[Case]:
    dice, cases = Dice("supplier certificates"), []
    for number in range(1, _COUNT + 1):
        layout, material, order = dice.pick(list(_LAYOUTS)), dice.pick(_MATERIALS), 70_000 + number
        batch, earlier = (f"B{dice.pick(range(start, start + 4_000))}" for start in (5_000, 1_000))
        text = _LAYOUTS[layout].format(batch=batch, earlier=earlier, material=material, order=order)
        item = Item(f"S{number:03}", f"{text}\n\nWhich batch is certified?", (batch,), slices={"layout": layout})
        cases.append(Case(item, tempting=earlier, difficulty=1))
    return cases
