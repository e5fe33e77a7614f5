"""`read_class`: every answer of every round as one table, and the finished games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from kakerlaviz._core import files
from kakerlaviz._play.match import Match, as_match
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis import csv_export
from kakerlaviz.classroom._server.room import Room

COLUMNS = (
    *("class", "round", "question", "student", "name", "choice", "source", "score"),
    *("revealed", "hide", "order", "row", "column"),
)


class ClassData(list[dict[str, Any]]):
    """One dict an answer, each with the same keys. `pandas.DataFrame` takes it as it is."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), matches: Iterable[Match] = ()) -> None:
        super().__init__(rows)
        self.matches = list(matches)
        """The finished games at the tables and against the machine, in the order begun."""


def read_class(path: files.FilePath) -> ClassData:
    """Read a stored class, which may be running. Its file is never changed."""
    return data_of(Room(files.as_path(path), read_only=True))


def data_of(room: Room) -> ClassData:
    """With the real names, even while the screen hides them."""
    with room.lock:
        rows = [row for asked in room.rounds if not asked.deleted for row in rows_of(room, asked)]
        hidden, room.roster.hide_names = room.roster.hide_names, False
        try:
            games = [
                game.named_match()
                for each in room.history
                if isinstance(each, Tables | Machine)
                for game in (each.games.values() if isinstance(each, Tables) else [each])
                if game.match.winners
            ]
        finally:
            room.roster.hide_names = hidden
    return ClassData(rows, map(as_match, games))


def to_csv(rows: Iterable[dict[str, Any]], separator: str) -> str:
    return csv_export.table([COLUMNS, *(row.values() for row in rows)], separator)


def class_name(room: Room) -> str:
    path = room.journal.path
    return room.title or f"{path.stem if path else ''} {room.code}".strip()


def rows_of(room: Room, asked: Round) -> Iterator[dict[str, Any]]:
    question, scores = asked.question, asked.scores if asked.revealed else []
    same = {"class": class_name(room), "round": asked.number, "question": question.name}
    columns = [role.column for role in question.roles]
    for answer, student, score in zip_longest(
        asked.choices(named=True)._answers, asked.answers, scores
    ):
        yield {
            **dict.fromkeys(COLUMNS),
            **same,
            **{column: each or None for column, each in zip(columns, answer.pair, strict=False)},
            "student": student,
            "name": answer.name or None,
            "choice": " / ".join(each or "?" for each in answer.pair[: len(columns)]),
            "source": answer.source,
            "score": score.mean if score else None,
            "revealed": asked.revealed,
        }
