"""How fast a run may ask, how long it keeps trying, and how much it may spend."""

import random
from dataclasses import dataclass

from evidencepack.core.endpoints import Endpoint
from evidencepack.core.items import Answer

_CHAT_FRAME_TOKENS = 50
_WIDENING_PER_ANSWER = 0.25


@dataclass(frozen=True)
class Patience:
    """Times are in seconds."""

    attempts: int = 6
    first_wait: float = 0.25
    longest_wait: float = 15
    longest_retry_after: float = 300
    while_busy: float = 90
    """Longer than a minute, because most rate limits are counted by the minute."""
    while_unreachable: float = 15

    def wait_after(self, failures: int) -> float:
        doubled = self.first_wait * (1 << min(failures - 1, 20))
        return min(self.longest_wait, doubled) * random.uniform(0.75, 1)


class Pace:
    """When the next request may leave. A busy endpoint holds back all requests, and halves how many go at once."""

    def __init__(self, endpoint: Endpoint, patience: Patience) -> None:
        self._concurrency = endpoint.concurrency
        self._spacing = 60 / endpoint.requests_per_minute if endpoint.requests_per_minute else 0
        self._patience = patience
        self._slowed_at = 0.0
        self._setbacks = 0
        self._stalled_since: float | None = None
        self.at_once: float = endpoint.concurrency
        self.not_before = 0.0

    def sent(self, now: float) -> None:
        # Counting from the planned time keeps a timer that fires late from lowering the rate.
        self.not_before = max(self.not_before + self._spacing, now + self._spacing * 0.9)

    def answered(self) -> None:
        self._setbacks, self._stalled_since = 0, None
        self.at_once = min(self._concurrency, self.at_once + _WIDENING_PER_ANSWER)

    def hold(self, until: float) -> None:
        self.not_before = max(self.not_before, until)

    def narrow(self, sent_at: float, now: float) -> bool:
        """Says whether this is a new setback. Requests that were already on their way are part of the last one."""
        if sent_at < self._slowed_at:
            return False
        self._slowed_at = now
        self.at_once = max(1, self.at_once / 2)
        return True

    def slow_down(self, sent_at: float, now: float) -> float:
        """Returns the seconds for which the endpoint has turned every request away."""
        if self.narrow(sent_at, now):
            self._setbacks += 1
            self.hold(now + self._patience.wait_after(self._setbacks))
        self._stalled_since = self._stalled_since or now
        return now - self._stalled_since


class Budget:
    """Sets aside the most that each call could cost, so that calls in flight cannot pass the limit together."""

    def __init__(self, endpoint: Endpoint, system: str, spent: float) -> None:
        self._endpoint = endpoint
        self._limit = endpoint.spending_limit
        self._fixed_tokens = len(system.encode()) + _CHAT_FRAME_TOKENS
        self._spent = spent
        self._set_aside = 0.0
        self._dearest: float | None = None
        self._is_blind = False

    def worst_cost(self, prompt: str) -> float:
        if self._limit is None:
            return 0
        # No token is shorter than a byte. The dearest call so far covers whatever the endpoint adds unseen.
        bound = self._endpoint.cost(len(prompt.encode()) + self._fixed_tokens, self._endpoint.token_cap)
        return max(bound or 0, self._dearest or 0)

    def refusal(self, worst_cost: float) -> str | None:
        """Why such a call cannot be made now. It may become possible when the calls in flight end."""
        if self._limit is None:
            return None
        if self._is_blind:
            return "The endpoint reports no token counts, so the spending limit cannot be kept. Remove it to go on."
        awaits_first_cost = self._dearest is None and self._set_aside > 0
        if awaits_first_cost or self._spent + self._set_aside + worst_cost > self._limit:
            return (
                f"The spending limit of {self._limit:,.10g} is reached: {self._spent:,.6g} is spent, and the next "
                f"call could cost {worst_cost:,.3g}. Raise the limit to go on."
            )
        return None

    def set_aside(self, worst_cost: float) -> None:
        self._set_aside += worst_cost

    def settle(self, worst_cost: float, answer: Answer | None) -> None:
        self._set_aside -= worst_cost
        if answer is not None and answer.cost is not None:
            self._spent += answer.cost
            self._dearest = max(self._dearest or 0, answer.cost)
        elif answer is not None and not answer.error:
            self._is_blind = True
