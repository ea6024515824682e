"""Decides what is asked next, and what becomes of each failure.

A failed answer scores 0, so a question is blamed only on evidence: it used up its attempts, the endpoint then
answered something else, it failed once more, and the endpoint answered something else again. When no other question
can show that, a harmless one is sent. If that fails too, the fault is the endpoint's, and the run pauses.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from evidencepack.core.items import Answer
from evidencepack.core.replies import CONTENT_FILTER
from evidencepack.runner.client import Client
from evidencepack.runner.failures import Cause, Failure
from evidencepack.runner.limits import Budget, Pace, Patience
from evidencepack.runner.questions import HARMLESS_QUESTION, Question

_HEAD_START_SECONDS = 1
_POLL_SECONDS = 0.05


@dataclass(slots=True)
class _Job:
    question: Question
    is_check: bool = False
    """Asked only to see whether the endpoint works. Its answer is not kept."""
    failures: int = 0
    is_on_last_try: bool = False


@dataclass(slots=True)
class _Suspect:
    job: _Job
    failure: Failure
    failed_at: float


class Dispatcher:
    def __init__(
        self,
        client: Client,
        questions: Iterable[Question],
        *,
        pace: Pace,
        budget: Budget,
        patience: Patience,
        keep: Callable[[Answer], None],
        may_ask: Callable[[], bool],
    ) -> None:
        self._client = client
        self._pace = pace
        self._budget = budget
        self._patience = patience
        self._keep = keep
        self._may_ask = may_ask
        self._fresh = map(_Job, questions)
        self._next: deque[_Job] = deque()
        self._last: deque[_Job] = deque()
        self._suspects: deque[_Suspect] = deque()
        self._known_good: Question | None = None
        self._answered_at = 0.0
        self._open_jobs = 0
        """Calls in flight, and jobs that are waiting to try again."""
        self._head_start_ends = time.monotonic() + _HEAD_START_SECONDS
        self._changed = asyncio.Event()
        self._pause_reason = ""

    async def run(self) -> str:
        """Returns the reason for pausing, or nothing when every question has its answer."""
        async with asyncio.TaskGroup() as calls:
            while not self._pause_reason:
                if self._has_room() and (job := self._take_job()):
                    await self._send_when_allowed(job, calls)
                elif self._open_jobs:
                    await self._wait()
                else:
                    return ""
        return self._pause_reason

    def _has_room(self) -> bool:
        # The first call goes alone, so that a bad key or a spent quota costs one call.
        has_head_start = time.monotonic() < self._head_start_ends
        return self._open_jobs < (1 if has_head_start else int(self._pace.at_once))

    def _take_job(self) -> _Job | None:
        if self._next:
            return self._next.popleft()
        if len(self._suspects) < self._pace.at_once and (job := next(self._fresh, None)):
            return job
        if self._suspects:
            return None if self._open_jobs else _Job(HARMLESS_QUESTION, is_check=True)
        return self._last.popleft() if self._last else None

    async def _send_when_allowed(self, job: _Job, calls: asyncio.TaskGroup) -> None:
        while not self._pause_reason:
            now, worst_cost = time.monotonic(), self._budget.worst_cost(job.question.prompt)
            refusal = self._budget.refusal(worst_cost)
            if refusal and not self._open_jobs:
                self._pause(refusal)
            elif now < self._pace.not_before:
                await self._wait(self._pace.not_before - now)
            elif refusal or not self._may_ask():
                await self._wait()
            else:
                self._pace.sent(now)
                self._budget.set_aside(worst_cost)
                self._open_jobs += 1
                calls.create_task(self._ask(job, worst_cost, now))
                return

    async def _wait(self, seconds: float = _POLL_SECONDS) -> None:
        self._changed.clear()
        timer = asyncio.get_running_loop().call_later(seconds, self._changed.set)
        await self._changed.wait()
        timer.cancel()

    async def _ask(self, job: _Job, worst_cost: float, sent_at: float) -> None:
        result = await self._client.ask(job.question)
        self._open_jobs -= 1
        self._changed.set()
        self._budget.settle(worst_cost, result if isinstance(result, Answer) else None)
        if isinstance(result, Answer):
            self._answered(job, result, sent_at)
        else:
            self._failed(job, result, sent_at)

    def _answered(self, job: _Job, answer: Answer, sent_at: float) -> None:
        self._head_start_ends = 0
        self._pace.answered()
        if not job.is_check:
            self._keep(answer)
            self._known_good, self._answered_at = job.question, time.monotonic()
        while self._suspects and self._suspects[0].failed_at <= sent_at:
            suspect = self._suspects.popleft()
            if suspect.job.is_on_last_try:
                self._keep(self._client.failed_answer(suspect.job.question, suspect.failure))
            else:
                suspect.job.is_on_last_try = True
                (self._last if suspect.failure.cause is Cause.TIMEOUT else self._next).append(suspect.job)

    def _failed(self, job: _Job, failure: Failure, sent_at: float) -> None:
        now = time.monotonic()
        if failure.cause is Cause.SET_UP:
            self._pause(failure.message)
        elif (wait := failure.retry_after or 0) > self._patience.longest_retry_after:
            self._pause(f"The endpoint asks for a wait of {wait / 60:,.0f} minutes. {failure.message}")
        elif failure.cause is Cause.SETTINGS:
            self._next.appendleft(job)
        elif failure.cause is Cause.FILTERED and not job.is_check:
            answer = self._client.failed_answer(job.question, failure)
            answer.finish_reason = CONTENT_FILTER
            self._keep(answer)
        elif failure.cause in (Cause.BUSY, Cause.UNREACHABLE):
            self._pace.hold(now + wait)
            self._put_off(job, failure, stalled_for=self._pace.slow_down(sent_at, now))
        elif failure.cause is Cause.TIMEOUT:
            self._timed_out(job, failure, sent_at, now)
        else:
            self._pace.hold(now + wait)
            self._retry_or_suspect(job, failure, now)

    def _timed_out(self, job: _Job, failure: Failure, sent_at: float, now: float) -> None:
        """The question may only have queued behind our others, so its last try counts only if none overtook it."""
        self._pace.narrow(sent_at, now)
        if job.is_on_last_try and self._answered_at > sent_at:
            self._last.append(job)
        else:
            self._retry_or_suspect(job, failure, now)

    def _put_off(self, job: _Job, failure: Failure, stalled_for: float) -> None:
        patience = self._patience.while_busy if failure.cause is Cause.BUSY else self._patience.while_unreachable
        if stalled_for >= patience:
            self._pause(failure.message)
        elif not job.is_check:
            # To the back: a question too large for the account's rate limit must not block the others.
            self._last.append(job)

    def _retry_or_suspect(self, job: _Job, failure: Failure, now: float) -> None:
        # Timeouts are slow and may be billed, so they count double. A rejection would only be repeated.
        job.failures += {Cause.FAULT: 1, Cause.TIMEOUT: 2}.get(failure.cause, self._patience.attempts)
        if job.failures < self._patience.attempts:
            self._open_jobs += 1
            asyncio.get_running_loop().call_later(self._patience.wait_after(job.failures), self._retry, job)
        elif not job.is_check:
            self._suspects.append(_Suspect(job, failure, now))
        elif job.question is HARMLESS_QUESTION and self._known_good:
            # A system built for one task may have no answer to the harmless question even when it is well.
            self._next.append(_Job(self._known_good, is_check=True))
        else:
            self._pause(f"Every request is failing. {failure.message}")

    def _retry(self, job: _Job) -> None:
        self._open_jobs -= 1
        self._next.append(job)
        self._changed.set()

    def _pause(self, reason: str) -> None:
        self._pause_reason = self._pause_reason or reason
