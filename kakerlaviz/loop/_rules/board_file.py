"""The text of a board file: TOML, forgiving what word processors and typists do to it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _

VERSION = 1
MAX_BYTES = 100_000

_SYMBOL = "(?:cock)?roach|kakerlake"
_STRAIGHT = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u2018\u2019\u201a\u00ab\u00bb'", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad\x1a", "")
)


def is_symbol(word: str) -> bool:
    """Whether `word` names the cockroach on a die, in any of our languages."""
    return bool(re.fullmatch(_SYMBOL, word.strip().lower()))


def parse(text: str) -> dict[str, Any]:
    import tomllib

    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    try:
        data = tomllib.loads("\n".join(map(_tidy, lines)) + "\n")
    except RecursionError:
        message = _("This is not a board file: its brackets are nested too deep.")
        raise ValueError(message) from None
    except ValueError as error:  # in English, so only its place is passed on
        if where := re.search(r"line (\d+)", str(error)):
            message = _("Cannot read line {number} of this board file: {line}.")
            line = quoted(lines[int(where[1]) - 1].strip())
            raise ValueError(message.format(number=where[1], line=line)) from error
        message = _("This board file breaks off, or a bracket or quotation mark is not closed.")
        raise ValueError(message) from error
    _check_version(data.pop("version", VERSION))
    return data


def _tidy(line: str) -> str:
    """No text in a board is a number, holds a '#' or needs a capital, so nothing is lost."""
    line = unicodedata.normalize("NFKC", line.partition("#")[0]).translate(_STRAIGHT)
    line = line.lower().strip()
    if line.startswith("```"):  # pasted from a web page, with its code fence
        return ""
    if heading := re.fullmatch(r"\[([a-z ]+)\]", line):
        return f"[{heading[1].strip()}]"
    key = ""
    if entry := re.match(r'"?([a-z][a-z0-9_ -]*)"?\t*[=:]', line):
        key, line = re.sub(r"[ -]+", "_", entry[1].strip()) + " =", line[entry.end() :]
    line = re.sub(r'" *([0-9]+) *"', r"\1", line)
    line = re.sub(r"(?<![\w.])0*([0-9]{1,9})(\.0+)?(?![\w.])", r"\1", line)
    line = re.sub(rf'(?<![\w"])({_SYMBOL}|[py]\d+)(?= *(?:[,;\]]|$))(?! *")', r'"\1"', line)
    return key + line.rstrip(";").replace(";", ",")


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        message = _("version must be {known}, not {version}.")
    elif version > VERSION:
        message = _(
            "This board file has version {version}, but this kakerlaviz reads only version "
            "{known}. Update kakerlaviz to open it."
        )
    else:
        return
    raise ValueError(message.format(version=quoted(version), known=VERSION))


def write(board: Mapping[str, Any]) -> str:
    lines = [
        "# A Kakerlaloop board. safe lists the blue spaces by their steps from the start,",
        "# and the loop counts as a step.",
        f"version = {VERSION}",
    ]
    for key, value in board.items():
        if isinstance(value, Mapping):
            lines += ["", f"[{key}]", *(f"{name} = {part}" for name, part in value.items())]
        else:
            lines.append(f"{key} = {value}".replace("'", '"'))
    return "\n".join(lines) + "\n"
