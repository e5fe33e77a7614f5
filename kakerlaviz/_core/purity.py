"""Telling whether a bot keeps notes, by watching every place in which it could keep them.

Asking a bot again proves nothing: it may change its mind on the millionth visit. But suppose that
it has been asked every possible question, and no answer changed anything that its code can reach.
Then it is the same bot after any number of calls. Whatever cannot be watched, such as a clock, a
file or a generator, counts as notes. This is no defence against code that sets out to hide them.
"""

from __future__ import annotations

import builtins
import dis
import re
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from importlib import import_module
from itertools import chain
from operator import is_
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

import numpy as np

from kakerlaviz._core.protocol import Bot

_MOST_VALUES = 100_000  # they are all compared after every answer
_BYTES_A_VALUE = 64  # an array compares that much faster
_UNSET = object()

# Modules whose functions depend only on their arguments, and the exceptions among those.
_TRUSTED = (
    *("abc", "bisect", "builtins", "cmath", "collections", "copy", "dataclasses", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "numbers", "numpy", "operator"),
    *("re", "reprlib", "statistics", "string", "typing"),
    *(
        f"kakerlaviz.{part}"
        for part in ("_core", "_play.match", "_play.match_log", "duell", "theory")
    ),
)
_IMPURE = {
    *("__import__", "breakpoint", "eval", "exec", "globals", "id", "input", "open"),
    *("NormalDist", "kde_random"),
    *("datetime64", "fromfile", "fromregex", "genfromtxt", "load", "loadtxt", "memmap"),
}
# All the ways to change a container: instructions, and the names of methods and trusted functions.
_WRITES = re.compile(
    r"(STORE|DELETE)_(SUBSCR|SLICE|ATTR)|BINARY_OP \S+=|_*(set|del)(attr|item)_*|__i\w+__"
    r"|\w*(append|extend|insert|insort|pop|push|update|heap)\w*|add|clear|discard|move_to_end"
    r"|remove|reverse|rotate|setdefault|sort|subtract|i(add|and|concat|mul|or|sub|xor)"
    r"|__missing__|play|undo"
)
_FIELD = type(vars(namedtuple("_One", "field"))["field"])
_VALUES = {
    *(type(None), type(...), type(NotImplemented), bool, int, float, complex, Fraction),
    *(str, bytes, range, slice, re.Pattern, _FIELD),
}
# Classes whose instances hold nothing but their items and attributes.
_PLAIN = {
    *(object, SimpleNamespace, tuple, frozenset, list, deque, set),
    *(dict, Counter, OrderedDict, defaultdict, *_VALUES),
}


class _Unwatchable(Exception):
    pass


class _Variable:
    """A live view of one value, to be read like a container."""

    def __init__(self, read: Callable[[], object]) -> None:
        self._read = read

    def __iter__(self) -> Iterator[object]:
        yield self._read()

    def __len__(self) -> int:
        return 1


class _Place(NamedTuple):
    name: str
    views: tuple[Any, ...]
    saved: list[list[object]]
    put_back: Callable[..., object]

    def changed(self) -> bool:
        return not all(
            len(view) == len(old) and all(map(is_, view, old))
            for view, old in zip(self.views, self.saved, strict=True)
        )


class Watch:
    """All that `root`'s code can reach besides its arguments, as it is now.

    Each thing is known by the first variable on the way to it, which may be none.
    """

    def __init__(self, root: object) -> None:
        self.unwatchable: str | None = None
        self._places: list[_Place] = []
        self._arrays: list[tuple[str, Any, bytes]] = []
        self._modules: dict[ModuleType, tuple[str, set[str]]] = {}
        self._words: set[str] = set()  # all that the code might look up in a module
        self._steps: set[str] = set()  # instructions, and the functions that are reached
        self._assigned: set[str] = set()
        self._queue: deque[tuple[str, object]] = deque([("", root)])
        self._size = 0
        self._walk()
        # A large table is slow to compare, and need not be if no code can write to it.
        writes = any(map(_WRITES.fullmatch, self._words | self._steps))
        views = (view for place in self._places for view in place.views)
        self._views = [view for view in views if writes or isinstance(view, _Variable)]
        self._values = [*chain.from_iterable(self._views)]
        self._lengths = [*map(len, self._views)]

    def changed(self) -> str | None:
        """The name of something that has changed since, if anything has."""
        if self._views:
            same = all(map(is_, chain.from_iterable(self._views), self._values))
            if not same or [*map(len, self._views)] != self._lengths:
                return next(place.name for place in self._places if place.changed())
        for name, array, old in self._arrays:
            if array.tobytes() != old:
                return name
        return None

    def restore(self) -> None:
        """Put back what has changed, so that being studied leaves no mark on a bot."""
        for place in filter(_Place.changed, self._places):
            place.put_back(*place.saved)
        for _, array, old in self._arrays:
            if array.tobytes() != old:
                array[...] = np.frombuffer(old, array.dtype).reshape(array.shape)

    def _walk(self) -> None:
        seen: dict[int, object] = {id(_UNSET): _UNSET}  # it keeps them alive, so no id is reused
        name = ""
        try:
            while self._queue:
                name, thing = self._queue.popleft()
                if type(thing) not in _VALUES and id(thing) not in seen:
                    seen[id(thing)] = thing
                    self._visit(name, thing)
                if not self._queue:
                    self._look_in_modules()
        except Exception:  # also whatever a strange object raises when it is looked at
            self.unwatchable = name

    def _look_in_modules(self) -> None:
        for module, (name, done) in self._modules.items():
            for word in sorted(self._words - done):
                # A module may load it on first use, or gain it from the bot.
                if word in dir(module):
                    self._reach(name, getattr(module, word))
                if word in vars(module) or word in self._assigned:
                    self._entry(name, vars(module), word)
            done |= self._words

    def _visit(self, name: str, thing: Any) -> None:
        if callable(thing):
            self._steps.add(str(getattr(thing, "__name__", "")))
        if isinstance(thing, ModuleType):
            self._modules[thing] = name, set()
        elif isinstance(thing, FunctionType):
            self._function(name, thing)
        elif isinstance(thing, type):
            self._class(name, thing)
        elif isinstance(thing, MethodType):
            self._reach(name, thing.__func__, thing.__self__)
        elif isinstance(thing, BuiltinFunctionType) and not thing.__module__:
            self._reach(name, thing.__self__)  # a method, such as notes.append
        elif type(thing) is partial:
            self._reach(name, thing.func, thing.args, thing.keywords, vars(thing))
        elif type(thing) in (staticmethod, classmethod):
            self._reach(name, thing.__func__)
        elif type(thing) is property:
            self._reach(name, thing.fget, thing.fset, thing.fdel)
        elif type(thing) is np.ndarray and not thing.dtype.hasobject:
            self._count(thing.nbytes // _BYTES_A_VALUE)
            self._arrays.append((name, thing, thing.tobytes()))
        elif not _is_constant(thing):
            self._instance(name, thing)

    def _function(self, name: str, function: FunctionType) -> None:
        code, scope = function.__code__, function.__globals__
        # Even a trusted function may hold a user's, as a decorator's does.
        for variable, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._variable(name or variable, cell, "cell_contents")
        if _trusted(scope.get("__name__"), function.__name__):
            return
        defaults = function.__defaults__ or ()
        given = zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1], strict=False)
        for variable, default in (*given, *(function.__kwdefaults__ or {}).items()):
            self._reach(name or variable, default)
        self._container(name or function.__name__, vars(function))
        for step in _instructions(code):
            word = step.argval
            self._steps |= {step.opname, f"{step.opname} {step.argrepr}"}
            if not isinstance(word, str) or "FAST" in step.opname:
                continue
            self._words.add(word)
            if step.opname == "STORE_ATTR":
                self._assigned.add(word)
            elif step.opname == "IMPORT_NAME":
                self._import(name or word, word)
            elif step.opname.endswith(("_GLOBAL", "LOAD_NAME")):
                if word in scope or not step.opname.startswith("LOAD"):
                    self._entry(name or word, scope, word)
                else:
                    self._reach(name or word, vars(builtins).get(word))

    def _import(self, name: str, module: str) -> None:
        if _within(module, (*_TRUSTED, "kakerlaviz")):
            self._reach(name, import_module(module), import_module(module.partition(".")[0]))
        else:  # importing it here might do anything
            self._reach(name, _Unwatchable())

    def _class(self, name: str, kind: type) -> None:
        if _trusted(kind.__module__, kind.__name__):
            return
        members = vars(kind)

        def put_back(keys: list[str], values: list[object]) -> None:
            for key in members.keys() - keys:
                delattr(kind, key)
            for key, value in zip(keys, values, strict=True):
                if members.get(key, _UNSET) is not value:
                    setattr(kind, key, value)

        self._watch(name or kind.__name__, put_back, members.keys(), members.values())
        self._reach(name, type(kind), *kind.__bases__)
        for key, member in members.items():
            if isinstance(member, FunctionType):
                self._reach(name, member)
            elif callable(member) or not key.startswith(("__", "_abc_")):
                self._reach(name or key, member)

    def _instance(self, name: str, thing: Any) -> None:
        for kind in type(thing).__mro__:
            if kind not in _PLAIN and not _is_open(kind):
                raise _Unwatchable
            for key, member in vars(kind).items():
                if isinstance(member, MemberDescriptorType) and "__slots__" in vars(kind):
                    self._variable(name or key, thing, key)
        self._reach(name, type(thing))
        if isinstance(thing, defaultdict):
            self._steps.add("__missing__")
            self._reach(name, thing.default_factory)
        if isinstance(thing, tuple | frozenset):
            self._reach(name, *thing)
        elif isinstance(thing, dict | list | set | deque):
            self._container(name, thing)
        if hasattr(thing, "__dict__"):
            for key in vars(thing):  # by name first, for the message
                self._entry(name or key, vars(thing), key)
            self._container(name, vars(thing))

    def _container(self, name: str, box: Any) -> None:
        def put_back(items: list[object], values: list[object] | None = None) -> None:
            box.clear()
            if values is None:
                (box.update if isinstance(box, set) else box.extend)(items)
            for key, value in zip(items, values or (), strict=False):
                box[key] = value

        views = (box.keys(), box.values()) if isinstance(box, dict) else (box,)
        self._watch(name, put_back, *views)
        self._reach(name, *chain.from_iterable(views))

    def _variable(self, name: str, owner: object, key: str) -> None:
        def put_back(old: list[object]) -> None:
            delattr(owner, key) if old[0] is _UNSET else setattr(owner, key, old[0])

        self._watch(name, put_back, view := _Variable(partial(getattr, owner, key, _UNSET)))
        self._reach(name, *view)

    def _entry(self, name: str, scope: dict[str, object], key: str) -> None:
        def put_back(old: list[object]) -> None:
            scope.pop(key) if old[0] is _UNSET else scope.update({key: old[0]})

        self._watch(name, put_back, view := _Variable(partial(scope.get, key, _UNSET)))
        self._reach(name, *view)

    def _reach(self, name: str, *things: object) -> None:
        self._queue.extend((name, thing) for thing in things)

    def _watch(self, name: str, put_back: Callable[..., object], *views: Any) -> None:
        self._count(sum(map(len, views)))
        self._places.append(_Place(name, views, [list(view) for view in views], put_back))

    def _count(self, values: int) -> None:
        self._size += values
        if self._size > _MOST_VALUES:
            raise _Unwatchable


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _within(module: object, packages: tuple[str, ...]) -> bool:
    return f"{module}.".lstrip("_").startswith(tuple(f"{package}." for package in packages))


def _trusted(module: object, name: str) -> bool:
    """An impure one is unwatchable at once: its own code may look harmless."""
    if _within(module, ("numpy.random",)) or (_within(module, _TRUSTED) and name in _IMPURE):
        raise _Unwatchable
    return _within(module, _TRUSTED)


def _is_constant(thing: Any) -> bool:
    """A trusted function that is not written in Python, a NumPy number, or a result of ours."""
    home = type(thing).__module__
    if isinstance(thing, np.number | np.bool_ | np.str_ | MemberDescriptorType):
        return True
    if isinstance(thing, np.ufunc):  # one of NumPy's own, and not a user's function in disguise
        return thing is vars(np).get(thing.__name__)
    if callable(thing) and _within(home, ("builtins", "functools", "numpy")):
        return _trusted(getattr(thing, "__module__", None), getattr(thing, "__name__", ""))
    return _within(home, ("kakerlaviz.duell",)) and not isinstance(thing, Bot)


def _is_open(kind: type) -> bool:
    """Whether it adds no hidden state. A foreign class written in C is caught by its methods."""
    bare = ("abc", "collections.abc", "dataclasses", "enum", "kakerlaviz", "typing")
    return _within(kind.__module__, bare) or not _trusted(kind.__module__, kind.__name__)
