"""Long work, written as a generator so that a screen can answer clicks between its steps.

It yields the share done, from 0 to 1, every 20 ms or so, and returns its result. It may be dropped
at any yield, so it holds no lock there, and stores nothing until it is done.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar, cast

T = TypeVar("T")
Work = Generator[float, None, T]


def finish(work: Work[T], report: Callable[[float], object] = lambda share: None) -> T:
    """Do all of it now."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as end:
                return cast("T", end.value)
            report(share)


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """For `yield from`, where `work` takes a larger one from the share `start` to `end`."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as last:
                return cast("T", last.value)
            yield start + share * (end - start)
