"""Long work, written as a generator so that a screen can answer clicks between its steps.

It yields the share done, from 0 to 1, every 20 ms or so, and returns its result. It may be dropped
at any yield, so it holds no lock there, and stores nothing until it is done.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from html import escape
from time import monotonic
from typing import TypeVar, cast

T = TypeVar("T")
Work = Generator[float, None, T]
Progress = Callable[[float], object]
_PATIENCE = 0.5  # seconds


def finish(work: Work[T], report: Progress = lambda share: None) -> T:
    """Do all the work now, and give its result."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as end:
                return cast("T", end.value)
            report(share)


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Make `work` the part of a larger one that runs from the share `start` to `end`."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as last:
                return cast("T", last.value)
            yield start + share * (end - start)


@contextmanager
def reporting(title: str, progress: Progress | None = None) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the share done. What it passes on rises, and ends at 1.

    Without `progress` it opens a bar, once the work has proved slow.
    """
    started, done = monotonic(), 0.0
    with ExitStack() as cleanup:

        def report(share: float) -> None:
            nonlocal progress, done
            done = max(done, min(share, 1.0))
            if progress is None and done < 1 and monotonic() - started > _PATIENCE:
                progress = _open_bar(title, cleanup)
            if progress is not None:
                progress(done)

        yield report
        report(1.0)


def step(report: Progress, number: int, out_of: int) -> Progress:
    """Give the progress of one of several equal steps, which are numbered from 0."""
    return lambda share: report((number + share) / out_of)


def _open_bar(title: str, cleanup: ExitStack) -> Progress:
    if os.environ.get("TQDM_DISABLE"):
        return lambda share: None
    if "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return _notebook_bar(title, cleanup)
    from tqdm import tqdm

    bar = tqdm(desc=title, total=1, leave=False, bar_format="{l_bar}{bar}|")
    cleanup.enter_context(bar)
    return lambda share: bar.update(share - bar.n)


def _notebook_bar(title: str, cleanup: ExitStack) -> Progress:
    """Unlike tqdm's, this bar leaves nothing behind in the cell."""
    output = sys.modules["IPython.display"].display({"text/html": ""}, raw=True, display_id=True)
    cleanup.callback(output.update, {"text/html": ""}, raw=True)

    @cache  # so that each hundredth is sent once
    def show(hundredths: int) -> None:
        bar = f'<label>{escape(title)} <progress max="100" value="{hundredths}"></progress></label>'
        output.update({"text/html": bar}, raw=True)

    return lambda share: show(int(100 * share))
