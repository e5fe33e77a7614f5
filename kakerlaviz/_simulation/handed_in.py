"""A folder of handed-in files, each as a bot whose code runs in a process of its own."""

from __future__ import annotations

import os
import pickle
import random
import re
import subprocess
import sys
import unicodedata
import weakref
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from threading import Lock
from typing import Any

from kakerlaviz._core import files
from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Bot, Event, Move, Rules
from kakerlaviz._play import catalog
from kakerlaviz._simulation import bot_process

_LARGEST_FILE = 1_000_000
_ENDING = re.compile(r"\.py(\.txt)?$", re.I)  # Notepad adds the .txt
_LITTER = re.compile(r"\._.*|\.DS_Store|\.git.*|\.ipynb_checkpoints|__MACOSX|__pycache__")
_START = f"import sys; sys.path.append(sys.argv[1]); import {bot_process.__name__} as p; p.serve()"


def list_folder(path: files.FilePath) -> tuple[list[Path], list[str]]:
    """Give the bots' files, and the names of all else but what systems and editors leave behind."""
    if sys.platform == "emscripten":
        raise ValueError("A folder of bots needs processes, which a browser lacks. Give functions.")
    folder = Path(os.path.expanduser(path))  # noqa: PTH111
    with files.failing_as(N_("Cannot read {file}: {cause}."), folder):
        found = sorted(file for file in folder.iterdir() if not _LITTER.fullmatch(file.name))
    entered = [file for file in found if _ENDING.search(file.name) and file.is_file()]
    return entered, [_printable(file.name) for file in found if file not in entered]


def side_by_side(
    function: Callable[[Any], Any], items: Iterable[Any], *, threads: bool
) -> Generator[Any, None, None]:
    """Map `function` over `items`. Threads help only where it waits for the files' processes."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield from (pool.map if threads else map)(function, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _printable(name: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(letter if letter.isprintable() else "?" for letter in composed)


class _Process:
    def __init__(self, seed: int) -> None:
        self.scratch = Path(mkdtemp(prefix="kakerlaviz-bot-"))
        set_order = {"PYTHONHASHSEED": str(seed)}
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"} | set_order,
            start_new_session=True,  # an interrupt is for the teacher's kernel to answer
        )
        self.end = weakref.finalize(self, _end, self.child, self.scratch)

    def read(self, name: str) -> str:
        with suppress(OSError):
            return (self.scratch / name).read_text("utf-8", "replace")
        return ""


def _end(child: subprocess.Popen[bytes], scratch: Path) -> None:
    child.kill()
    with suppress(OSError), child:  # which closes its pipes, and waits
        pass
    rmtree(scratch, ignore_errors=True)


class FileBot(Bot):
    """Its process starts when it is first asked something. A copy starts one of its own."""

    about = "A handed-in file."

    def __init__(self, file: Path, rules: Rules, seconds: float, seed: int) -> None:
        self.file, self.printed = _printable(file.name), ""
        self.name = _ENDING.sub("", self.file).strip() or self.file  # type: ignore[misc]
        # Files that shared a seed would draw the same numbers, and so read each other's minds.
        self._seed = random.Random(f"{seed} {self.file}").getrandbits(32)
        self._rules, self._seconds, self._source, self._unreadable = rules, seconds, "", ""
        self._process: _Process | None = None
        self._lock = Lock()
        try:
            self._source = files.read_text(file, _LARGEST_FILE)
        except ValueError as error:
            self._unreadable = str(error)

    def load(self) -> None:
        """Raise a ValueError unless the file runs and defines a bot."""
        if self._unreadable:
            raise ValueError(self._unreadable)
        self._ask("refusal", self._rules)

    def chances(self, view: Any, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        # Each batch of games seeds `random`, so the file's draws repeat on any number of workers.
        return dict(self._ask("seeded_chances", view, list(past), random.getrandbits(64)))

    def tabulate(self, seat: int, games: int) -> tuple[Any, ...]:
        try:
            return tuple(self._ask("tabulate", seat, games))
        except ValueError:  # it hung or crashed, but its games may never get there
            return None, "goes wrong in some position"

    def report_card(self) -> str:
        """Give its report card as text, which is empty outside Duell."""
        try:
            return str(self._ask("report_card")) if catalog.game_of(self._rules).tabulate else ""
        except ValueError as error:
            return f"It has no exact report card. {error}"
        finally:
            self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self.printed = (self.printed + process.read("printed"))[: bot_process.MOST_PRINTED]
            process.end()

    def _ask(self, *request: object) -> Any:
        """Whatever goes wrong in the file is a ValueError that names it."""
        with self._lock:
            try:
                if not (process := self._process):
                    process = self._process = _Process(self._seed)
                    terms = self._rules, self._seconds, self._seed
                    self._send(process, (self.file, self._source, *terms))
                return self._send(process, request)
            except BaseException:
                self.close()
                raise

    def _send(self, process: _Process, request: tuple[object, ...]) -> Any:
        child: Any = process.child
        try:
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise ValueError(self._why_it_ended(process.read("crash"))) from None
        if error:
            raise ValueError(error)
        return result

    def _why_it_ended(self, last_words: str) -> str:
        # faulthandler escapes what is not ASCII.
        names = {self.file, self.file.encode("ascii", "backslashreplace").decode()}
        line = re.search(rf'File "(?:{"|".join(map(re.escape, names))})", line (\d+)', last_words)
        where = f" on line {line[1]}" if line else ""
        if last_words.startswith("Timeout"):
            return f"{self.file} was still running{where} after {self._seconds:g} s."
        fatal = re.search(
            r"(?m)^(?:Fatal Python error: |Windows fatal \w+: |(?=\w+(?::|$)))(.+)", last_words
        )
        return f"{self.file} crashed{where}{f': {clipped(fatal[1], 200)}' if fatal else ''}."

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_process": None, "_lock": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())
