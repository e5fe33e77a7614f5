"""The games that New game and Load have replaced on a screen: for Undo, and for bots to recall."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from kakerlaviz._core.protocol import Move
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table


@dataclass
class _Replaced:
    table: Table
    loaded: tuple[Move, ...]
    """The moves that the game that replaced it began with."""

    @cached_property
    def text(self) -> str:
        return self.table.match.text()

    @cached_property
    def public_text(self) -> str:
        return self.table.match.without_hidden_turn().text()


class EarlierGames:
    """Whole tables are kept, so Undo brings back the dice, the bots' memory and a secret turn."""

    def __init__(self) -> None:
        self._replaced: list[_Replaced] = []

    def snapshot(self, *, secrets: bool) -> list[list[object]]:
        return [[g.text if secrets else g.public_text, len(g.loaded)] for g in self._replaced]

    @property
    def matches(self) -> list[Match]:
        """A game that was loaded again later counts once, so that it is not evidence twice."""
        matches = []
        for place, replaced in enumerate(self._replaced):
            match = replaced.table.match.without_hidden_turn()
            moves, later = match.moves, self._replaced[place:]
            if moves and not any(game.loaded[: len(moves)] == moves for game in later):
                matches.append(match)
        return matches

    def keep(self, table: Table, successor: Match, moves_loaded: int) -> None:
        """`successor` takes its place, and begins with so many moves."""
        loaded = successor.moves[:moves_loaded]
        if table.match.entries or table.match.rules != successor.rules:
            self._replaced.append(_Replaced(table, loaded))
        elif self._replaced:  # an empty game is not worth an Undo of its own
            self._replaced[-1].loaded = loaded

    def next_to_undo(self, table: Table) -> bool:
        """Whether the last thing that people did was to replace a game by the one at `table`."""
        return bool(self._replaced) and not table.can_undo(len(self._replaced[-1].loaded))

    def bring_back(self) -> Table:
        return self._replaced.pop().table

    def finished_by(self, match: Match) -> list[Match]:
        """Those that the players of `match` have played to the end."""
        return [game for game in self.matches if game.winners and match.is_rematch_of(game)]
