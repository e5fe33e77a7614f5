"""Holds the public names. A line may be added to public.txt, or gain optional arguments, only.

After an addition, `python -m tests.test_public` writes the file anew.
"""

import inspect
import pkgutil
import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import ipywidgets
import pytest

import kakerlaviz as kv
from tests import public_objects

ROOT = Path(__file__).parents[1]


def signature(function):
    bare = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare))


def public(module=kv, prefix="kv"):
    for name in module.__all__:
        thing, path = getattr(module, name), f"{prefix}.{name}"
        if inspect.ismodule(thing):
            yield from public(thing, path.removeprefix("kv."))
        elif not inspect.isclass(thing):
            yield path + signature(thing)
        else:
            yield path + signature(thing)
            for part, member in inspect.getmembers(thing):
                if not part.startswith("_") and not hasattr(ValueError, part):
                    yield f"{path}.{part}" + (signature(member) if callable(member) else "")


def attributes(thing):
    """Its own, and not those that it has for being, say, a tuple or a widget."""
    bases = (tuple, list, dict, float, ValueError, ipywidgets.VBox)
    inherited = {name for base in bases if isinstance(thing, base) for name in dir(base)}
    names = set(dir(thing)) - inherited | {"close"} & set(dir(thing))
    return {name: getattr(thing, name) for name in sorted(names) if not name.startswith("_")}


def members(path, thing, seen):
    """A line for each attribute, and for those of each new kind of object inside it."""
    seen.add(type(thing))
    for name, value in attributes(thing).items():
        inner = f"{path}.{name}"
        yield inner + (signature(value) if inspect.isroutine(value) else "")
        while isinstance(value, Mapping | list | tuple) and value and not ours(value):
            inner += "[]"
            value = next(iter(value.values() if isinstance(value, Mapping) else value))
        if ours(value) and type(value) not in seen:
            yield from members(inner, value, seen)


def ours(thing):
    return type(thing).__module__.startswith("kakerlaviz.")


def promised():
    yield from public()
    seen = {kv.Match}
    for path, thing in chain(
        public_objects.parts_of_games(), public_objects.results(), public_objects.screens()
    ):
        yield from members(path, thing, seen)


def test_the_public_names_and_attributes_are_those_on_record():
    assert list(promised()) == (ROOT / "tests/public.txt").read_text("utf-8").splitlines()


def test_every_other_module_is_marked_private():
    names = [
        each.name for each in pkgutil.walk_packages(kv.__path__, "kakerlaviz.", lambda _: None)
    ]
    assert {name.removeprefix("kakerlaviz.") for name in names if "._" not in name} == {
        *("classroom", "duell", "duell.bots", "interop", "loop", "loop.bots", "theory")
    }


def test_the_manual_names_each_of_them():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    last_words = {line.partition("(")[0].rpartition(".")[2] for line in public()}
    assert {word for word in last_words if not re.search(rf"[`.]{word}\b", manual)} == set()


@pytest.mark.parametrize(("game", "heading"), [("duell", "Duell"), ("loop", "Kakerlaloop")])
def test_the_manual_lists_every_event_with_its_fields(game, heading):
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    table = manual.partition(f"| {heading} event |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", table, re.M)
    documented = {name: {"rule", *re.findall(r"`\.(\w+)`", fields)} for name, fields in rows}
    events = public_objects.events(game)
    assert documented == {name: set(attributes(event)) for name, event in events.items()}
    # The games that were played have left none out.
    one = type(next(iter(events.values())))
    kinds = {each for each in one.__base__.__subclasses__() if each.__module__ == one.__module__}
    assert kinds == set(map(type, events.values()))


if __name__ == "__main__":
    (ROOT / "tests/public.txt").write_text("".join(f"{line}\n" for line in promised()), "utf-8")
