"""`read_class`: every answer of every round as one table, and the finished games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from kakerlaviz._core import files
from kakerlaviz._play.match import Match
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._server.room import Room

COLUMNS = (
    *("class", "round", "question", "student", "name", "choice", "source", "score"),
    *("revealed", "hide", "order", "row", "column", "greens"),
)


class ClassData(list[dict[str, Any]]):
    """One dict an answer, each with the same keys. `pandas.DataFrame` takes it as it is."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), matches: Iterable[Match] = ()) -> None:
        super().__init__(rows)
        self.matches = list(matches)
        """The finished games at the tables and against the machine, in the order begun."""


def read_class(path: files.FilePath) -> ClassData:
    """Read every answer of the class that is stored in `path`, as one dict an answer.

    The class may be running, and its file is never changed. `.matches` has its finished games.

    >>> classroom.read_class("7b.jsonl")  # before kv.host("7b.jsonl") has stored anything
    Traceback (most recent call last):
    kakerlaviz._core.files.FileError: Cannot open 7b.jsonl: ...
    >>> pandas.DataFrame(classroom.read_class("7b.jsonl"))  # afterwards  # doctest: +SKIP
    """
    return data_of(Room(files.as_path(path), read_only=True))


def data_of(room: Room) -> ClassData:
    """The names are the real ones, even while the screen hides them."""
    with room.lock:
        rows = [row for asked in room.rounds if not asked.deleted for row in rows_of(room, asked)]
        hidden, room.roster.hide_names = room.roster.hide_names, False
        try:
            games = [
                game.named_match()
                for played in room.history
                if isinstance(played, Tables | Machine)
                for game in (played.games.values() if isinstance(played, Tables) else [played])
                if game.match.winners
            ]
        finally:
            room.roster.hide_names = hidden
    return ClassData(rows, games)


def rows_of(room: Room, asked: Round) -> Iterator[dict[str, Any]]:
    question, scores = asked.question, asked.scores if asked.revealed else []
    name = room.title or f"{room.journal.path.stem if room.journal.path else ''} {room.code}"
    same = {"class": name.strip(), "round": asked.number, "question": question.name}
    columns = [role.column for role in question.roles]
    students = (student for student, _answer in asked.from_phones())
    for answer, student, score in zip_longest(asked.choices(named=True).answers, students, scores):
        yield {
            **dict.fromkeys(COLUMNS),
            **same,
            **{column: made or None for column, made in zip(columns, answer.pair, strict=False)},
            "student": student,
            "name": answer.name or None,
            "choice": " / ".join(made or "?" for made in answer.pair[: len(columns)]),
            "source": answer.source,
            "score": score.mean if score else None,
            "revealed": asked.revealed,
            "greens": int(answer.first) if "greens" in columns else None,
        }
