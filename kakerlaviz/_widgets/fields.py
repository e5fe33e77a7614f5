"""The settings of sliders, menus and switches as plain data, for the app to store."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import ipywidgets as w


def settings_of(fields: Sequence[w.Widget]) -> list[Any]:
    return [getattr(field, _trait(field)) for field in fields]


def restore_settings(fields: Sequence[w.Widget], settings: Sequence[Any]) -> None:
    for field, setting in zip(fields, settings, strict=True):
        setattr(field, _trait(field), setting)


def _trait(field: w.Widget) -> str:
    return "index" if field.has_trait("index") else "value"  # a menu's value may be a bot
