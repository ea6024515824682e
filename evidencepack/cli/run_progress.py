"""What `evidencepack run` says on standard error while it works, and when it ends."""

import sys
import time
from datetime import timedelta

import click

from evidencepack.runner.journal import Journal

_SECONDS_BETWEEN_LOG_LINES = 10
_CLEAR_LINE = "\r\x1b[K"


class Progress:
    """One line that is rewritten on a terminal, and a line now and then in a log."""

    def __init__(self, journal: Journal, total: int) -> None:
        self._journal = journal
        self._total = total
        self._done_before = len(journal.done)
        self._started = self._logged_at = time.monotonic()
        self._is_terminal = sys.stderr.isatty()
        if self._done_before:
            click.echo(f"Resuming: {self._tally()}.", err=True)

    def show(self) -> None:
        now, done = time.monotonic(), len(self._journal.done)
        line = self._tally()
        if done > self._done_before:
            seconds = (now - self._started) / (done - self._done_before) * (self._total - done)
            line += f", about {timedelta(seconds=round(seconds))} left"
        if self._is_terminal:
            click.echo(_CLEAR_LINE + line, err=True, nl=False)
        elif now - self._logged_at >= _SECONDS_BETWEEN_LOG_LINES:
            self._logged_at = now
            click.echo(line, err=True)

    def end(self, closing_words: str) -> None:
        journal = self._journal
        lines = [f"{self._tally()}."]
        if journal.failed:
            lines.append(f"Failed answers score 0. The first error: {journal.first_error}")
        if journal.cut_off:
            lines.append("Answers that are cut off score 0. A higher --token-cap gives them more room.")
        if len(models := [f"{name!r} ({count:,})" for name, count in journal.models.items() if name]) > 1:
            lines.append(f"Warning: the model changed during the run: {', '.join(models[:10])}.")
        click.echo(_CLEAR_LINE * self._is_terminal + "\n".join([*lines, closing_words]), err=True)

    def _tally(self) -> str:
        journal = self._journal
        parts = [f"{len(journal.done):,} of {self._total:,} answers"]
        parts += [f"{journal.failed:,} failed"] if journal.failed else []
        parts += [f"{journal.cut_off:,} cut off"] if journal.cut_off else []
        parts += [f"cost {'at least ' * bool(journal.unpriced)}{journal.spent:,.6g}"] if journal.spent else []
        return ", ".join(parts)
