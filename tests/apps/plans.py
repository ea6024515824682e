"""One gate and one criterion of each kind, as the API takes them."""

QUALITY = {"kind": "measured", "name": "Quality", "weight": 60, "worst": 0, "best": 100}
PRICE = {"kind": "priced", "name": "Price", "weight": 30, "worst": 120_000, "best": 20_000}
SUPPORT = {
    "kind": "rated",
    "name": "Support",
    "weight": 10,
    "question": "How do you support us?",
    "poor": "No promise.",
    "adequate": "By email.",
    "good": "Within a day.",
    "excellent": "Within an hour.",
}

ACCURATE = {"kind": "measured", "name": "Accurate", "limit": 75}
FITS = {"kind": "fact", "name": "Fits our server", "fact": "memory", "limit": 48}
APPROVED = {"kind": "requirement", "name": "Approved", "question": "Has the regulator approved it?"}

VOLUME = {"currency": "EUR", "tasks_a_year": 100_000}


def yearly(price):
    return {"one_off": 0, "yearly": price, "per_task": 0}
