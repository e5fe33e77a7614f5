"""Holds what Shift-Tab and the manual tell a user about the public names."""

import doctest
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import kakerlaviz as kv
from tests import public_objects

MANUAL = Path(__file__).parents[1] / "docs/api.md"


def public(module=kv, prefix="kv"):
    for name in module.__all__:
        thing, path = getattr(module, name), f"{prefix}.{name}"
        if inspect.ismodule(thing):
            yield from public(thing, path.removeprefix("kv."))
        else:
            yield path, thing


PUBLIC = dict(public())
FUNCTIONS = [path for path, thing in PUBLIC.items() if not inspect.isclass(thing)]
WITH_EXAMPLES = [path for path, thing in PUBLIC.items() if ">>>" in (thing.__doc__ or "")]
EXTRAS = {"interop.openspiel_game": "pyspiel", "interop.pettingzoo_env": "pettingzoo"}


@pytest.mark.parametrize("path", FUNCTIONS)
def test_a_docstring_names_each_argument_and_shows_a_call(path):
    prose, prompt, examples = inspect.getdoc(PUBLIC[path]).partition(">>>")
    assert prompt
    assert f"{path}(" in examples
    arguments = inspect.signature(PUBLIC[path]).parameters
    assert [name for name in arguments if f"`{name}`" not in prose] == []


@pytest.mark.parametrize("path", WITH_EXAMPLES)
def test_the_examples_in_a_docstring_are_right(path, tmp_path, monkeypatch):
    if path in EXTRAS:
        pytest.importorskip(EXTRAS[path])
    monkeypatch.chdir(tmp_path)
    parts = ("classroom", "duell", "interop", "loop", "theory")
    names = {"kv": kv} | {name: getattr(kv, name) for name in parts}
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[path]), names, path, None, 0)
    assert doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_every_other_module_is_marked_private():
    modules = pkgutil.walk_packages(kv.__path__, "kakerlaviz.", lambda _: None)
    names = {
        module.name.removeprefix("kakerlaviz.") for module in modules if "._" not in module.name
    }
    assert names == {"classroom", "duell", "duell.bots", "interop", "loop", "loop.bots", "theory"}


def test_the_manual_names_each_of_them():
    manual = MANUAL.read_text("utf-8")
    last_words = {path.rpartition(".")[2] for path in PUBLIC}
    assert {word for word in last_words if not re.search(rf"[`.]{word}\b", manual)} == set()


@pytest.mark.parametrize(("game", "heading"), [("duell", "Duell"), ("loop", "Kakerlaloop")])
def test_the_manual_lists_every_event_with_its_fields(game, heading):
    table = MANUAL.read_text("utf-8").partition(f"| {heading} event |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", table, re.M)
    documented = {name: {"rule", *re.findall(r"`\.(\w+)`", fields)} for name, fields in rows}
    events = public_objects.events(game)
    assert documented == {name: set(vars(event)) for name, event in events.items()}
    # The games that were played have left none out.
    one = type(next(iter(events.values())))
    kinds = {kind for kind in one.__base__.__subclasses__() if kind.__module__ == one.__module__}
    assert kinds == set(map(type, events.values()))
