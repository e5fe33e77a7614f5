"""The result of a tournament."""

from __future__ import annotations

import csv
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from io import StringIO
from operator import add

from kakerlaviz._core import files
from kakerlaviz._core.protocol import Rules
from kakerlaviz._core.runners import Share
from kakerlaviz._simulation import report_cards
from kakerlaviz._simulation import text as words
from kakerlaviz._simulation.handed_in import FileBot


@dataclass(frozen=True)
class Record:
    wins: int = 0
    ties: int = 0
    losses: int = 0
    unfinished: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses + self.unfinished

    @property
    def score(self) -> float:
        """The share of games won. A tie is half a win, and an unfinished game is none."""
        return (self.wins + self.ties / 2) / self.games if self.games else 0.0

    def __add__(self, other: Record) -> Record:
        return Record(*map(add, astuple(self), astuple(other)))


@dataclass(frozen=True, kw_only=True)
class Standing(Record):
    """One bot's games against all the others. Equal scores share a `place`."""

    name: str
    place: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `score`. Ties and unlike opponents only make it too wide."""
        if not self.games:
            return 0.0, 1.0
        fewest, most = (self.wins + (self.ties + odd) // 2 for odd in (0, 1))
        return Share(fewest, self.games).interval[0], Share(most, self.games).interval[1]


def rank(records: Mapping[str, Mapping[str, Record]]) -> tuple[Standing, ...]:
    totals = {name: sum(each.values(), Record()) for name, each in records.items()}
    standings = (
        Standing(
            *astuple(total),
            name=name,
            place=1 + sum(other.score > total.score for other in totals.values()),
        )
        for name, total in totals.items()
    )
    return tuple(sorted(standings, key=lambda standing: standing.place))


@dataclass(frozen=True, repr=False)
class Tournament:
    """A simulated round robin. In a notebook it draws its ranking and its heat map."""

    rules: Rules
    games: int
    """For each pair."""
    ranking: tuple[Standing, ...]
    scores: Mapping[str, Mapping[str, float]]
    """`scores[a][b]` is a's score against b."""
    forfeits: Mapping[str, str]
    """By name: the position in which the bot failed, and the cause."""
    seed: int
    max_turns: int
    pace: float | None
    interrupted: bool
    _method: tuple[str, ...] = field(default=(), compare=False)
    _files: Mapping[str, FileBot] = field(default_factory=dict, compare=False)

    def save_reports(self, folder: files.FilePath) -> None:
        """Write a text file for each entry, with its result or the cause of its forfeit.

        A handed-in file also gets what it printed and, in Duell, its report card.
        """
        report_cards.save(self, folder)

    def save(self, path: files.FilePath) -> None:
        """Write a CSV file with one row for each bot: its standing, and its score against each."""
        counts, names = ("wins", "ties", "losses", "unfinished"), list(self.scores)
        against = [f"against {name}" for name in names]
        header = ["place", "bot", "score", "low", "high", *counts, *against, "forfeit"]
        text = StringIO()
        table = csv.writer(text)
        table.writerow(header)
        for each in self.ranking:
            scores = self.scores[each.name]
            table.writerow(
                [
                    *(each.place, _as_text(each.name)),
                    *(f"{share:.6f}" for share in (each.score, *each.interval)),
                    *(getattr(each, count) for count in counts),
                    *(f"{scores[name]:.6f}" if name in scores else "" for name in names),
                    "",
                ]
            )
        for name, why in self.forfeits.items():
            blanks = [""] * (len(header) - 3)
            table.writerow(["", _as_text(name), *blanks, _as_text(" ".join(why.split()))])
        files.write_text(path, "\ufeff" + text.getvalue())  # the mark tells Excel that it is UTF-8

    def __repr__(self) -> str:
        return words.tournament(self)

    def _repr_png_(self) -> bytes | None:
        from kakerlaviz._simulation import charts

        return charts.tournament(self) if len(self.ranking) > 1 else None


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
