"""The process in which one handed-in file runs. It guards against accidents, and is no sandbox.

It reads pickled requests from its standard input, and answers each with (result, error).
"""

from __future__ import annotations

import builtins
import faulthandler
import gc
import io
import os
import pickle
import random
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn

from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.function_bots import FunctionBot, GameBot
from kakerlaviz._core.protocol import Event, Move, Rules, Turn
from kakerlaviz._play import catalog

ANSWERS_A_LIMIT = 10_000
MOST_PRINTED = 2000  # characters
_MOST_BYTES = 4 * 2**30
_REARM_AFTER = 0.1  # seconds; arming the watchdog costs as much as several answers


class _Printed(io.TextIOBase):
    """Straight to a file, so that it outlives a crash."""

    def __init__(self, file: Path) -> None:
        self._file, self._room = file, MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            with self._file.open("a", encoding="utf-8", errors="replace") as kept:
                kept.write(text[: self._room])
            self._room -= len(text)
        return len(text)


class _Entry:
    def __init__(self, scratch: Path) -> None:
        self._last_words = (scratch / "crash").open("w", buffering=1, errors="backslashreplace")
        faulthandler.enable(self._last_words)

    def load(self, file: str, source: str, rules: Rules, seconds: float, seed: int) -> None:
        self.rules, self.seconds, self.game = rules, seconds, catalog.game_of(rules)
        module = sys.modules["handed_in"] = ModuleType("handed_in")
        module.__file__ = file
        random.seed(seed)
        self.arm_watchdog()
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            lines = [
                f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file
            ]
            line, cause = lines[-1] if lines else None, str(error)
            if isinstance(error, SyntaxError) and not lines:
                line, cause = error.lineno, error.msg
            where = f" on line {line}" if line else ""
            words = f"{file} raised {type(error).__name__}{where}: {clipped(cause, 200)}"
            raise ValueError(words.rstrip(":. ") + ".") from None
        function = vars(module).get("bot")
        if not callable(function) or isinstance(function, type):
            raise ValueError(f"{file} has no function called bot. Write 'def bot(view, moves):'.")
        like = self.game.bots[0]
        assert isinstance(like, GameBot)
        try:
            self.bot = _TimedBot(function, file, like)
        except ValueError as error:
            line = getattr(getattr(function, "__code__", None), "co_firstlineno", None)
            raise ValueError(f"{error} See line {line}." if line else str(error)) from None
        self.bot.entry = self

    def arm_watchdog(self) -> None:
        """It ends this process even inside one long operation, and writes down where that was."""
        self.armed = perf_counter()
        faulthandler.dump_traceback_later(
            self.seconds + _REARM_AFTER, file=self._last_words, exit=True
        )

    def tabulate(self, seat: int, games: int) -> tuple[Any, str]:
        if not self.game.tabulate:
            return None, ""
        gc.freeze()  # or every collection walks through all that was imported
        return self.game.tabulate(self.bot, self.rules, seat, games, lambda share: None)

    def chances(self, view: Any, past: Sequence[Event]) -> Mapping[Move, float]:
        return self.bot.chances(view, past)

    def report_card(self) -> str:
        from kakerlaviz.duell._analysis.report_card import report_card

        # The card's own calculations come after the bot's answers, and must not count as a hang.
        self.seconds += 120
        return repr(report_card(self.rules, self.bot, lambda share: None))  # type: ignore[arg-type]


class _TimedBot(FunctionBot):
    entry: _Entry
    _answers, _spent = 0, 0.0

    def _chances_in(self, turn: Turn, view: Any, past: Sequence[Event]) -> Sequence[float]:
        began = perf_counter()
        if began - self.entry.armed > _REARM_AFTER:
            self.entry.arm_watchdog()
        chances = super()._chances_in(turn, view, past)
        self._answers += 1
        self._spent += perf_counter() - began
        if self._spent > self.entry.seconds:
            raise ValueError(
                f"{self.name} is too slow: {self._answers:,} answers took over "
                f"{self.entry.seconds:g} s, which is the limit for {ANSWERS_A_LIMIT:,}."
            )
        if self._answers == ANSWERS_A_LIMIT:
            self._answers, self._spent = 0, 0.0
        return chances


def _no_input(*_: object) -> NoReturn:
    raise EOFError("nobody is there to answer input()")


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    scratch = Path.cwd()
    sys.stdout = sys.stderr = _Printed(scratch / "printed")
    builtins.input, os._exit = _no_input, sys.exit  # type: ignore[assignment]
    if sys.platform == "linux":  # the others do not enforce it
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    entry = _Entry(scratch)
    while requests.peek(1):  # it ends with the teacher's kernel
        method, *arguments = pickle.load(requests)
        entry.armed = -_REARM_AFTER
        try:
            reply = getattr(entry, method)(*arguments), ""
        except ValueError as error:
            reply = None, str(error)
        except BaseException:
            faulthandler.cancel_dump_traceback_later()
            traceback.print_exc(file=entry._last_words)
            raise
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()
