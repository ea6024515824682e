"""A whole run: questions are asked on an event loop of their own, while the caller's thread saves the answers."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Event
from typing import Any

from evidencepack.core.documents import Choice
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.items import Answer
from evidencepack.runner.addresses import Network
from evidencepack.runner.client import connect
from evidencepack.runner.dispatch import Dispatcher
from evidencepack.runner.keys import Key
from evidencepack.runner.limits import Budget, Pace, Patience
from evidencepack.runner.questions import Question

SAVE_EVERY_SECONDS = 0.5

_MOST_UNSAVED_SECONDS = 1.5
_STOP_CHECK_SECONDS = 0.05
_USUAL_PATIENCE = Patience()


class Status(Choice):
    FINISHED = "finished"
    STOPPED = "stopped"
    PAUSED = "paused"


@dataclass(frozen=True)
class Ending:
    status: Status
    reason: str = ""
    """Why the run paused, in words for the buyer."""


class _Outbox:
    """Hands answers from the asking thread to the saving one."""

    def __init__(self) -> None:
        self.answers: deque[Answer] = deque()
        self._saved_up_to = time.monotonic()

    def is_keeping_up(self) -> bool:
        return time.monotonic() - self._saved_up_to < _MOST_UNSAVED_SECONDS

    def seconds_until_due(self) -> float:
        return max(0, self._saved_up_to + SAVE_EVERY_SECONDS - time.monotonic())

    def empty_into(self, save: Callable[[list[Answer]], bool]) -> bool:
        taken_at = time.monotonic()
        batch = [self.answers.popleft() for _ in range(len(self.answers))]
        goes_on = save(batch)
        # With nothing new waiting, nothing is at risk. Were that not counted, slow saves would starve the run.
        self._saved_up_to = taken_at if self.answers else time.monotonic()
        return goes_on


def run_questions(
    endpoint: Endpoint,
    key: str,
    questions: Iterable[Question],
    *,
    system: str = "",
    allowed_networks: Sequence[Network],
    save: Callable[[list[Answer]], bool],
    spent: float = 0.0,
    patience: Patience = _USUAL_PATIENCE,
) -> Ending:
    """Ask each question, and hand at most one answer for it to `save`. Those left unasked can be given to a new call.

    `save` runs on the calling thread, so it may use a database. It is called about every half second, with an empty
    list if nothing is new. When it returns False the calls in flight are dropped, and it is called once more if
    answers came meanwhile. `questions` is read lazily on another thread, so it may not use a database.
    """
    secret, outbox, stop = Key(key), _Outbox(), Event()

    async def ask_all() -> Ending:
        async with connect(endpoint, secret, system=system, allowed_networks=allowed_networks) as client:
            reason = await Dispatcher(
                client,
                questions,
                pace=Pace(endpoint, patience),
                budget=Budget(endpoint, system, spent),
                patience=patience,
                keep=outbox.answers.append,
                may_ask=outbox.is_keeping_up,
            ).run()
        return Ending(Status.PAUSED, reason) if reason else Ending(Status.FINISHED)

    with ThreadPoolExecutor(1, "evidencepack-runner") as thread:
        asking = thread.submit(asyncio.run, _until_stopped(ask_all(), stop))
        try:
            while wait([asking], outbox.seconds_until_due()).not_done and outbox.empty_into(save):
                pass
        finally:
            stop.set()
    if outbox.answers:
        outbox.empty_into(save)
    return asking.result()


async def _until_stopped(work: Coroutine[Any, Any, Ending], stop: Event) -> Ending:
    task = asyncio.create_task(work)
    while not (task.done() or stop.is_set()):
        await asyncio.wait([task], timeout=_STOP_CHECK_SECONDS)
    task.cancel()
    await asyncio.wait([task])
    return Ending(Status.STOPPED) if task.cancelled() else task.result()
