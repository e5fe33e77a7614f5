"""Progress of a long calculation: to a callback, or as a bar once it has proved slow."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

Progress = Callable[[float], object]

_PATIENCE = 0.5  # seconds


@contextmanager
def reporting(title: str, progress: Progress | None = None) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the share done. What it passes on rises, and ends at 1."""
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
    from tqdm.auto import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # it would start a thread
    # This is tqdm's own switch, which its notebook bar ignores.
    quiet = bool(os.environ.get("TQDM_DISABLE"))
    bar = tqdm(desc=title, total=1, leave=False, bar_format="{l_bar}{bar}|", disable=quiet)
    cleanup.enter_context(bar)
    return lambda share: bar.update(share - bar.n)
