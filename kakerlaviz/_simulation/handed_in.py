"""A folder of handed-in files, each as a bot whose code runs in a process of its own."""

from __future__ import annotations

import os
import pickle
import re
import subprocess
import sys
import unicodedata
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from threading import Lock
from typing import Any

from kakerlaviz._core import files
from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.language import N_
from kakerlaviz._core.players import LONGEST_NAME
from kakerlaviz._core.protocol import Bot, Event, Move, Rules
from kakerlaviz._simulation.bot_process import MOST_PRINTED

_LARGEST_FILE = 1_000_000
_ENDING = re.compile(r"\.py(\.txt)?$", re.I)  # Notepad adds the .txt
_START = "import sys; sys.path.append(sys.argv[1]); import {} as it; it.serve()".format(
    "kakerlaviz._simulation.bot_process"
)


def list_folder(path: files.FilePath) -> tuple[list[Path], list[str]]:
    """The bots' files, and the names of all else but what systems and editors leave behind."""
    if sys.platform == "emscripten":
        raise ValueError("A folder of bots needs processes, which a browser lacks. Give functions.")
    folder = Path(os.path.expanduser(path))  # noqa: PTH111
    with files.failing_as(N_("Cannot read {file}: {cause}."), folder):
        found = sorted(each for each in folder.iterdir() if not each.name.startswith((".", "__")))
    entered = [each for each in found if _ENDING.search(each.name) and each.is_file()]
    return entered, [_printable(each.name) for each in found if each not in entered]


def _printable(name: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(letter if letter.isprintable() else "?" for letter in composed)


class _Process:
    def __init__(self) -> None:
        self.scratch = Path(mkdtemp(prefix="kakerlaviz-bot-"))
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"},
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
        self.file, self.rules, self.printed = _printable(file.name), rules, ""
        self.name = clipped(_ENDING.sub("", self.file).strip() or self.file, LONGEST_NAME)  # type: ignore[misc]
        self._seconds, self._seed, self._source, self._unreadable = seconds, seed, "", ""
        self._process: _Process | None = None
        self._lock = Lock()
        try:
            self._source = files.read_text(file, _LARGEST_FILE)
        except ValueError as error:
            self._unreadable = str(error)

    def chances(self, view: Any, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        chances: Mapping[Move, float] = self.ask("chances", view, list(past))
        return chances

    def ask(self, *request: object) -> Any:
        """Whatever goes wrong in the file is a ValueError that names it."""
        if self._unreadable:
            raise ValueError(self._unreadable)
        with self._lock:
            try:
                if not self._process:
                    self._process = _Process()
                    self._send(
                        "load", self.file, self._source, self.rules, self._seconds, self._seed
                    )
                return self._send(*request)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            self.printed = (self.printed + process.read("printed"))[:MOST_PRINTED]
            process.end()

    def _send(self, *request: object) -> Any:
        process = self._process
        assert process and process.child.stdin and process.child.stdout  # noqa: PT018
        try:
            pickle.dump(request, process.child.stdin)
            process.child.stdin.flush()
            result, error = pickle.load(process.child.stdout)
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

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)
