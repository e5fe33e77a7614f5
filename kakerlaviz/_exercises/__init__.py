"""Questions that check their own answers, and those of the notebooks, computed from the rules."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from kakerlaviz._core.checks import as_list, quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises import course
from kakerlaviz._exercises.checking import NOT_YET, Verdict
from kakerlaviz._exercises.functions import Function
from kakerlaviz._exercises.question import Question
from kakerlaviz._exercises.versions import Versions, draw

__all__ = ["ALL", "VERSIONS", "Question", "check", "find"]

_FILES = [file.name for file in iter_modules(course.__path__)]
_TOPICS = [vars(import_module(f"{course.__name__}.{file}")) for file in _FILES]
TRIALS = {name: trial for topic in _TOPICS for name, trial in topic.get("TRIALS", {}).items()}
_NAMED = {name: entry for topic in _TOPICS for name, entry in topic.get("EXERCISES", {}).items()}
VERSIONS = {name: entry for name, entry in _NAMED.items() if isinstance(entry, Versions)}
ALL = {name: q.write() if isinstance(q, Versions) else q for name, q in _NAMED.items()}


def find(wanted: object, seed: object) -> tuple[Question, Sequence[Question]]:
    """The question for this seed, and all its versions, if it has any."""
    versions: Sequence[Question]
    if isinstance(wanted, str) and wanted in ALL:
        name, usual, versions = wanted, ALL[wanted], VERSIONS.get(wanted, ())
    elif isinstance(wanted, Question):
        name, usual, versions = "", wanted, ()
    elif (listed := as_list(wanted)) and all(isinstance(item, Question) for item in listed):
        name, usual, versions = "", listed[0], listed
    else:
        raise ValueError(
            f"There is no exercise {quoted(wanted)}. Give a kv.Question, a list of them, "
            f"or one of these names: {', '.join(ALL)}."
        )
    if seed is None:
        return usual, versions
    if not versions:
        raise ValueError(
            "This question is the same for everyone, so it takes no seed. A list of questions "
            f"does, and so do {listing(VERSIONS)}."
        )
    return versions[draw(seed, name, len(versions))], versions


def check(name: str, function: Function) -> Verdict:
    """Try out a function that a notebook asks you to write, and name a case that it gets wrong.

    `name` is the exercise, and `function` is yours. The result is true if every case is right.

    >>> kv.check("longest-streak", len)
    Not yet: len('ABBBAC') gives 6, but should give 3.
    """
    if not isinstance(name, str) or name not in TRIALS:
        raise ValueError(f"name must be {listing(map(repr, TRIALS), 'or')}, not {quoted(name)}.")
    if not callable(function):
        raise ValueError(f"Give the function itself, with no brackets, not {quoted(function)}.")
    try:
        TRIALS[name](function)
    except ValueError as complaint:
        return Verdict(False, f"{NOT_YET}: {complaint}")
    return Verdict(True, "Well done: your function passes every test.")
