"""The process in which one handed-in file runs. It guards against accidents, and is no sandbox.

It reads pickled requests from its standard input, and answers each with (result, error). The first
holds the arguments of `_Entry`, and each later one names a method of it.
"""

from __future__ import annotations

import builtins
import faulthandler
import gc
import io
import os
import pickle
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn, TextIO

from kakerlaviz._core.function_bots import FunctionBot, raised
from kakerlaviz._core.protocol import Event, Move, Rules, Turn
from kakerlaviz._core.runners import seed_global_generators
from kakerlaviz._play import catalog

_ANSWERS_A_LIMIT = 10_000
MOST_PRINTED = 2000  # characters
_MOST_BYTES = 4 * 2**30
_REARM_AFTER = 0.1  # seconds; arming the watchdog costs as much as several answers


class _Printed(io.FileIO):
    """Keeps the start of what is printed in a file, so that it outlives a crash."""

    def write(self, data: Any) -> int:
        if self.tell() < 4 * MOST_PRINTED:  # a character takes up to four bytes
            super().write(data[: 4 * MOST_PRINTED])
        return len(data)


class _Entry(FunctionBot):
    """The file's bot, with a limit on its time."""

    def __init__(
        self, last_words: TextIO, file: str, source: str, rules: Rules, seconds: float, seed: int
    ) -> None:
        self._last_words, self._rules, self._seconds = last_words, rules, seconds
        self._record, self._answers, self._spent = catalog.game_of(rules), 0, 0.0
        module = sys.modules["handed_in"] = ModuleType("handed_in")
        module.__file__ = file
        seed_global_generators(Random(seed))
        self._arm_watchdog()
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            raise ValueError(f"{file} {raised(error)}") from None
        function = vars(module).get("bot")
        if not callable(function) or isinstance(function, type):
            raise ValueError(f"{file} has no function called bot. Write 'def bot(view, moves):'.")
        try:
            super().__init__(function, file, self._record.bots[0])  # type: ignore[arg-type]
        except ValueError as error:
            line = getattr(getattr(function, "__code__", None), "co_firstlineno", None)
            raise ValueError(f"{error} See line {line}." if line else str(error)) from None

    def _arm_watchdog(self) -> None:
        """It ends this process even inside one long operation, and writes down where that was."""
        self.armed = perf_counter()
        limit = self._seconds + _REARM_AFTER
        faulthandler.dump_traceback_later(limit, file=self._last_words, exit=True)

    def chances_in(self, turn: Turn, view: Any, past: Sequence[Event]) -> Sequence[float]:
        began = perf_counter()
        if began - self.armed > _REARM_AFTER:
            self._arm_watchdog()
        chances = super().chances_in(turn, view, past)
        self._answers += 1
        self._spent += perf_counter() - began
        if self._spent > self._seconds:
            raise ValueError(
                f"{self.name} is too slow: {self._answers:,} answers took over "
                f"{self._seconds:g} s, which is the limit for {_ANSWERS_A_LIMIT:,}."
            )
        if self._answers == _ANSWERS_A_LIMIT:
            self._answers, self._spent = 0, 0.0
        return chances

    def seeded_chances(self, view: Any, past: Sequence[Event], seed: int) -> Mapping[Move, float]:
        seed_global_generators(Random(seed))
        return self.chances(view, past)

    def tabulate(self, seat: int, games: int) -> object:
        assert self._record.tabulate
        gc.freeze()  # or every collection walks through all that was imported
        return self._record.tabulate(self, self._rules, seat, games, lambda share: None)

    def report_card(self) -> str:
        from kakerlaviz.duell._analysis.report_card import report_card

        # The card's own calculations come after the bot's answers, and must not count as a hang.
        self._seconds += 120
        return repr(report_card(self._rules, self, lambda share: None))  # type: ignore[arg-type]


def _no_input(*_: object) -> NoReturn:
    raise EOFError("nobody is there to answer input()")


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    printed = _Printed("printed", "a")
    sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    last_words = Path("crash").open("w", buffering=1, errors="backslashreplace")  # noqa: SIM115
    faulthandler.enable(last_words)
    builtins.input, os._exit = _no_input, sys.exit  # type: ignore[assignment]
    if sys.platform == "linux":  # the others do not enforce it
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    entry = None
    while requests.peek(1):  # it ends with the teacher's kernel
        request, result, cause = pickle.load(requests), None, ""
        try:
            if entry is None:
                entry = _Entry(last_words, *request)
            else:
                entry.armed = -_REARM_AFTER
                result = getattr(entry, request[0])(*request[1:])
        except ValueError as error:
            cause = str(error)
        except BaseException:
            traceback.print_exc(file=last_words)
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()
        pickle.dump((result, cause), replies)
        replies.flush()
