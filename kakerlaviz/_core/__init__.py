"""What every game shares: the protocol, lessons, numbers and files. Knows neither game."""

from collections.abc import Callable
from importlib import import_module


def on_first_use(package: str, **homes: str) -> Callable[[str], object]:
    """Make a package's `__getattr__`, which imports each name from its home when asked for it."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        return module if homes[name] == name else getattr(module, name)

    return find
