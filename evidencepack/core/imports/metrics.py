"""What a format defines about its own metrics."""

from dataclasses import dataclass
from typing import Any

from evidencepack.core.claims import Direction, Scale


@dataclass(frozen=True)
class Definition:
    scoring_rule: str = ""
    scale: Scale | None = Scale.FRACTION
    direction: Direction | None = Direction.HIGHER

    def fields(self, stated_direction: Direction | None = None) -> dict[str, Any]:
        return {"scoring_rule": self.scoring_rule, "scale": self.scale, "direction": stated_direction or self.direction}


UNDEFINED = Definition(scale=None, direction=None)
SHARE = Definition()
"""Between 0 and 1, by a rule that each task sets for itself."""
LOSS = Definition(scale=Scale.OTHER, direction=Direction.LOWER)
EXACT_MATCH = Definition("An item earns a point when the answer is exactly the reference answer.")
LIKELIEST_OPTION = Definition("An item earns a point when the model finds the right option the likeliest.")
LIKELIEST_FOR_ITS_LENGTH = Definition(
    "An item earns a point when the model finds the right option the likeliest, allowing for each option's length."
)
