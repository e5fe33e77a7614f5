"""Telling whether a bot keeps notes, by pickling all that its code can reach.

Asking a bot again proves nothing: it may change its mind on the millionth visit. So a copy of it is
asked every possible question, and the copy's bytes must stay as they were. Whatever a pickle cannot
show, such as a clock, a file or a cache, counts as notes. This is no defence against code that sets
out to hide them.
"""

from __future__ import annotations

import dis
import pickle
import sys
from functools import cache, lru_cache
from io import BytesIO
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary

import cloudpickle

# The functions of these packages depend only on their arguments, but for the words below.
_TRUSTED = {
    *("abc", "annotationlib", "bisect", "builtins", "cloudpickle", "cmath", "collections", "copy"),
    *("copyreg", "dataclasses", "decimal", "enum", "fractions", "functools", "heapq", "itertools"),
    *("kakerlaviz", "math", "numbers", "numpy", "operator", "re", "reprlib", "statistics"),
    *("string", "thread", "types", "typing"),
}
_OUTSIDE_WORLD = {"__import__", "eval", "exec", "globals", "input", "open", "random"}
_CHANGES = "changes a variable as it plays"
_CACHED_FUNCTION = type(cache(abs))
_SLOW_TO_PICKLE = 10_000  # bytes
_SOLUTIONS: WeakValueDictionary[int, object] = WeakValueDictionary()


class MayKeepNotes(Exception):
    """Its argument says what the bot does, in words that follow the bot's name."""


class Watch:
    """Holds a `copy` of a bot or function. Asking the copy leaves no mark on the original."""

    def __init__(self, original: object) -> None:
        try:
            self.copy = pickle.loads(dumps(original, _Inspector))
            dumps(self.copy, _Inspector)  # an object's first pickling writes to its class
            self._before = dumps(self.copy, _Inspector)
        except MayKeepNotes:
            raise
        except Exception as error:  # a strange object may raise anything when it is pickled
            raise MayKeepNotes("uses something that cannot be copied and checked") from error
        self._answers, self._next_check = 0, 1

    def count_answer(self) -> None:
        """Check now and then, since a note may be gone again by the end. Checks are slow."""
        self._answers += 1
        if self._answers >= self._next_check:
            self._next_check += 1 + int(self._answers * min(len(self._before) / _SLOW_TO_PICKLE, 1))
            self.check()

    def check(self) -> None:
        try:
            unchanged = dumps(self.copy, _Inspector) == self._before
        except Exception:
            unchanged = False
        if not unchanged:
            raise MayKeepNotes(_CHANGES)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        try:
            return super().reducer_override(thing)
        except NameError:  # since Python 3.14, an annotation may name what was never imported
            return super().reducer_override(_bare(thing))


def dumps(thing: object, pickler: type[_Pickler] = _Pickler) -> bytes:
    """Pickle `thing`, with the functions and classes that a notebook has defined."""
    pickler(file := BytesIO()).dump(thing)
    return file.getvalue()


class _Inspector(_Pickler):
    """Pickles the user's own code whole, wherever it is defined, and refuses other libraries."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            _inspect_code(thing)
        elif isinstance(thing, _CACHED_FUNCTION):
            raise _uses("functools.cache")
        elif isinstance(thing, ModuleType) and _is_own(thing.__name__):
            variables = {name: value for name, value in vars(thing).items() if name[:2] != "__"}
            return SimpleNamespace, (), variables
        elif type(thing).__module__.startswith("kakerlaviz.duell._solver"):
            if hasattr(thing, "__dict__"):  # it fills caches, but its answers never change
                _SOLUTIONS[id(thing)] = thing
                return _solution, (id(thing),)
        elif callable(thing):
            own = _is_own(getattr(thing, "__module__", None) or "__main__")
            if own and isinstance(thing, FunctionType):
                thing = _bare(thing)
            elif isinstance(thing, type):
                return self._reduce_class(thing, own=own)
        return super().reducer_override(thing)

    def _reduce_class(self, kind: type, *, own: bool) -> Any:
        module = sys.modules.get(kind.__module__)
        registered = kind.__module__ in cloudpickle.list_registry_pickle_by_value()
        if by_value := own and module and not registered:
            cloudpickle.register_pickle_by_value(module)
        try:
            reduced = super().reducer_override(kind)
        finally:
            if by_value:
                cloudpickle.unregister_pickle_by_value(module)
        if reduced is NotImplemented or len(reduced) == 2:  # it is pickled by name
            return reduced
        # Given its tracking number, loading would overwrite the original class and not copy it.
        make, (*arguments, _tracking_number, extra), *rest = reduced
        return make, (*arguments, None, extra), *rest


def _solution(number: int) -> object:
    return _SOLUTIONS[number]


def _bare(function: FunctionType) -> FunctionType:
    """Give the same function without annotations, in a form that is pickled whole."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__kwdefaults__, twin.__dict__ = function.__kwdefaults__, function.__dict__
    twin.__module__ = "__main__"  # which tells cloudpickle not to search for it
    return twin


def _is_own(module: str) -> bool:
    """Whether the module is the user's. For a library that is not trusted, it raises."""
    package = module.partition(".")[0].lstrip("_")
    if module.startswith("numpy.random"):
        raise _uses("random")
    if package in _TRUSTED:
        return False
    installed = "-packages" in str(getattr(sys.modules.get(module), "__file__", ""))
    if module != "__main__" and (installed or package in sys.stdlib_module_names):
        raise _uses(package)
    return True


@lru_cache(maxsize=1024)
def _inspect_code(code: CodeType) -> None:
    """Refuse what might leave no trace in a pickle."""
    if words := _OUTSIDE_WORLD.intersection(code.co_names):
        raise _uses(min(words))
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME" and _is_own(step.argval):
            raise _uses(step.argval)
        if step.opname == "STORE_GLOBAL":  # it may be undone again between two checks
            raise MayKeepNotes(_CHANGES)


def _uses(name: str) -> MayKeepNotes:
    if name == "random":
        return MayKeepNotes("draws random numbers of its own, where it could return weights")
    return MayKeepNotes(f"uses '{name}', which cannot be checked")
