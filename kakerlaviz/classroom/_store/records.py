"""The stored class, format version 1: a header, then one JSON record a line.

Every later release must read what this one writes. See docs/classroom.md.
"""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from kakerlaviz.classroom._analysis.answers import Source

FORMAT, VERSION = "kakerlaviz class", 1
Way = Literal["hands", "spreadsheet"]


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Header(Line):
    format: str = FORMAT
    version: int = VERSION
    code: str
    link_code: str


class Record(Line):
    """A line after the header. Each direct subclass is read back by its own `kind`."""

    kind: str


class Port(Record):
    kind: Literal["port"] = "port"
    port: Annotated[int, Field(ge=1, le=65535)]


class Settings(Record):
    kind: Literal["settings"] = "settings"
    locked: bool
    hide_names: bool


class Title(Record):
    kind: Literal["title"] = "title"
    title: str


class Join(Record):
    kind: Literal["join"] = "join"
    student: int
    name: str
    secret_sha256: str


class Rename(Record):
    kind: Literal["rename"] = "rename"
    student: int
    name: str


class Remove(Record):
    kind: Literal["remove"] = "remove"
    student: int


class Readmit(Record):
    kind: Literal["readmit"] = "readmit"
    student: int


class Ask(Record):
    kind: Literal["ask"] = "ask"
    rules: dict[str, Any]
    roaches: tuple[int, ...]
    queen: str | None


class Drafted(Record):
    """As much of an answer as a student has tapped."""

    kind: Literal["draft"] = "draft"
    student: int
    hide: Literal["", "A", "B", "C", "D"]
    flips: Annotated[str, Field(pattern="^[A-D]{0,3}$")]


class Answered(Record):
    kind: Literal["answer"] = "answer"
    student: int
    hide: Literal["A", "B", "C", "D"]
    order: str


class Withdraw(Record):
    kind: Literal["withdraw"] = "withdraw"
    student: int


class Entered(Record):
    """Answers that the teacher put in. They replace earlier ones that came the same way."""

    kind: Literal["entered"] = "entered"
    way: Way
    answers: list[tuple[str, Literal["", "A", "B", "C", "D"], str, Source]]


class Reveal(Record):
    kind: Literal["reveal"] = "reveal"
    round: Annotated[int, Field(ge=1)]


class Delete(Record):
    """A deleted round keeps its number and its answers, so that it can be restored."""

    kind: Literal["delete"] = "delete"
    round: Annotated[int, Field(ge=1)]
    deleted: bool


class Reopen(Record):
    """`activity` counts the `Ask`, `Challenge`, `OpenTables` and `End` records, from 1."""

    kind: Literal["reopen"] = "reopen"
    activity: Annotated[int, Field(ge=0)]


class Challenge(Record):
    kind: Literal["machine"] = "machine"
    rules: dict[str, Any]
    bot: str


class Vote(Record):
    kind: Literal["vote"] = "vote"
    student: int
    move: str


class OpenTables(Record):
    kind: Literal["tables"] = "tables"
    rules: dict[str, Any]
    bot: str


class Seat(Record):
    """A new table, or new seats at an old one. None is a bot."""

    kind: Literal["seat"] = "seat"
    table: Annotated[int, Field(ge=1)]
    students: list[int | None]


class MoveMade(Record):
    """The game against the machine is table 0."""

    kind: Literal["move"] = "move"
    table: Annotated[int, Field(ge=0)]
    move: str
    time: float | None


class End(Record):
    kind: Literal["end"] = "end"


_KINDS: Any = reduce(or_, Record.__subclasses__())
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[_KINDS, Field(discriminator="kind")])
