"""Holds the public names. A line may be added to public.txt, or gain optional arguments, only."""

import inspect
import pkgutil
import re
from pathlib import Path

import kakerlaviz as kv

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


def test_the_public_names_are_those_on_record():
    assert list(public()) == (ROOT / "tests/public.txt").read_text("utf-8").splitlines()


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
