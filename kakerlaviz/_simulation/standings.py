"""The result of a tournament."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from kakerlaviz._core import files
from kakerlaviz._core.formatting import count, percent
from kakerlaviz._core.language import N_
from kakerlaviz._core.runners import Share
from kakerlaviz._simulation.handed_in import FileBot, side_by_side
from kakerlaviz._simulation.series import Result


@dataclass(frozen=True)
class Standing:
    """One bot's games against all the others. Equal scores share a `place`."""

    name: str
    place: int = 0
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

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `score`. Ties and unlike opponents only make it too wide."""
        if not self.games:
            return 0.0, 1.0
        fewest, most = (self.wins + (self.ties + odd) // 2 for odd in (0, 1))
        return Share(fewest, self.games).interval[0], Share(most, self.games).interval[1]


def _score(standing: Standing) -> str:
    score, low, high = map(percent, (standing.score, *standing.interval))
    return f"{score} ({low} to {high})" if standing.games else "no games"


@dataclass(frozen=True, repr=False)
class Tournament(Result):
    """A simulated round robin of `games` games a pair. In a notebook it draws itself."""

    ranking: tuple[Standing, ...]
    scores: Mapping[str, Mapping[str, float]]
    """`scores[a][b]` is a's score against b."""
    forfeits: Mapping[str, str]
    """By name: the position in which the bot failed, and the cause."""
    _files: Mapping[str, FileBot] = field(compare=False)

    def save_reports(self, folder: files.FilePath) -> None:
        """Write a text file into `folder` for each entry, with its result or its forfeit.

        A handed-in file also gets what it printed and, in Duell, its report card.
        """
        home = Path(os.path.expanduser(folder))  # noqa: PTH111
        names, taken = [*self.scores, *self.forfeits], set[str]()
        with files.failing_as(N_("Cannot save {file}: {cause}."), home):
            home.mkdir(parents=True, exist_ok=True)
        with closing(side_by_side(self._report, names, threads=bool(self._files))) as reports:
            for name, report in zip(names, reports, strict=True):
                stem = re.sub(r'[<>:"/\\|?*]', "_", name)
                while stem.casefold() in taken:  # some systems do not tell capitals apart
                    stem += "_"
                taken.add(stem.casefold())
                files.write_text(home / f"{stem} - report.txt", report)

    def _report(self, name: str) -> str:
        lines, bot = [name, *self._title(), ""], self._files.get(name)
        printed = bot.printed if bot else ""
        if name in self.forfeits:
            lines.append(f"Forfeit: {self.forfeits[name]}")
        else:
            own = next(standing for standing in self.ranking if standing.name == name)
            lines.append(f"Place {own.place} of {len(self.ranking)}, with {_score(own)}.")
            lines += (f"  {percent(p):>6} against {to}" for to, p in self.scores[name].items())
            if bot and (card := bot.report_card()):
                lines += ["", card]
        if printed:
            lines += ["", "The start of what it printed:", printed]
        return "\n".join(lines) + "\n"

    def save(self, path: files.FilePath) -> None:
        """Write a CSV file to `path`, with each bot's standing and its score against the others."""
        counts, names = ("wins", "ties", "losses", "unfinished"), list(self.scores)
        against = [f"against {name}" for name in names]
        header = ["place", "bot", "score", "low", "high", *counts, *against, "forfeit"]
        text = StringIO()
        table = csv.writer(text)
        table.writerow(header)
        for own in self.ranking:
            overall = [f"{share:.6f}" for share in (own.score, *own.interval)]
            games, scores = [getattr(own, kind) for kind in counts], self.scores[own.name]
            by_opponent = [f"{scores[name]:.6f}" if name in scores else "" for name in names]
            table.writerow([own.place, _as_text(own.name), *overall, *games, *by_opponent, ""])
        for name, why in self.forfeits.items():
            blanks = [""] * (len(header) - 3)
            table.writerow(["", _as_text(name), *blanks, _as_text(" ".join(why.split()))])
        files.write_text(path, "\ufeff" + text.getvalue())  # the mark tells Excel that it is UTF-8

    def __repr__(self) -> str:
        width = max(map(len, self.scores), default=0)
        lines = [f"{own.place:3}. {own.name:{width}}  {_score(own)}" for own in self.ranking]
        return "\n".join([*self._title(), *lines, *self._footnotes()])

    def _repr_png_(self) -> bytes | None:
        from kakerlaviz._simulation import charts

        if len(self.ranking) < 2:
            return None
        return charts.tournament(self, self._title(), self._footnotes())

    def _title(self) -> list[str]:
        return self._heading(f"{count(self.games, 'game')} a pair, seats swapped")

    def _footnotes(self) -> list[str]:
        lines = list(self.notes)
        if ties := sum(standing.ties for standing in self.ranking) // 2:
            lines.append(f"{count(ties, 'game')} tied: half a win each.")
        if endless := sum(standing.unfinished for standing in self.ranking) // 2:
            turns = count(self.max_turns, "turn")
            lines.append(f"{count(endless, 'game')} unfinished after {turns}: no win for either.")
        return lines + [f"Forfeit: {why}" for why in self.forfeits.values()]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
