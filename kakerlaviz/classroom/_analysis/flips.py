"""Flips as a question: many turns with shuffled tiles, piled up by the greens that they found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from kakerlaviz._core.formatting import percent, whole
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._draw.piles import greens_in_words
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Role
from kakerlaviz.duell._odds import turn_odds
from kakerlaviz.duell._rules.model import Basic

GOLD = N_("Gold marks the exact chances.")


@dataclass(frozen=True)
class Flips(ClassQuestion):
    """A round for `host.ask`, in which every phone flips shuffled tiles, turn after turn.

    House rules: there are `rows` tiles (2 to 6), and `reds` of them are red.

    >>> classroom.Flips(rows=5, reds=2)
    Flips(rows=5, reds=2)
    """

    rows: int = Basic.rows
    reds: int = Basic.reds

    one_each = False

    def __post_init__(self) -> None:
        vars(self).update(rows=self.rules.rows, reds=self.rules.reds)

    @cached_property
    def rules(self) -> Basic:
        return Basic(rows=self.rows, reds=self.reds)

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        return turn_odds(self.rules).greens

    @property
    def roles(self) -> tuple[Role, ...]:
        greens = range(len(self.chances))
        return (
            Role(
                "greens",
                _("Turns on paper"),
                (*map(str, greens),),
                (*map(greens_in_words, greens),),
            ),
        )

    @property
    def name(self) -> str:
        return repr(self)

    def record(self) -> dict[str, Any]:
        return {"kind": "flips", "rows": self.rows, "reds": self.reds}


def turns_in_words(turns: int) -> str:
    return ngettext("{count} turn", "{count} turns", turns).format(count=whole(turns))


def piles_in_words(counts: Sequence[int]) -> str:
    return " ".join(f"{greens_in_words(n)}: {turns_in_words(t)}." for n, t in enumerate(counts))


def last_pile(sentence: str, counts: Sequence[int]) -> str:
    """Fill in the {greens} of the turns that found them all, and their {share} of all {turns}."""
    greens, share = greens_in_words(len(counts) - 1), percent(counts[-1] / sum(counts), 0)
    return sentence.format(greens=greens, share=share, turns=turns_in_words(sum(counts)))
