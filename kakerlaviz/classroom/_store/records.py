"""The stored class, format version 1: a header, then one JSON record a line.

Every later release must read what this one writes. See docs/classroom.md.
"""

from __future__ import annotations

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


class Port(Line):
    kind: Literal["port"] = "port"
    port: Annotated[int, Field(ge=1, le=65535)]


class Settings(Line):
    kind: Literal["settings"] = "settings"
    locked: bool
    hide_names: bool


class Title(Line):
    kind: Literal["title"] = "title"
    title: str


class Join(Line):
    kind: Literal["join"] = "join"
    student: int
    name: str
    secret_sha256: str


class Rename(Line):
    kind: Literal["rename"] = "rename"
    student: int
    name: str


class Remove(Line):
    kind: Literal["remove"] = "remove"
    student: int


class Readmit(Line):
    kind: Literal["readmit"] = "readmit"
    student: int


class Ask(Line):
    kind: Literal["ask"] = "ask"
    rules: dict[str, Any]
    roaches: tuple[int, ...]
    queen: str | None


class Drafted(Line):
    """As much of an answer as a student has tapped."""

    kind: Literal["draft"] = "draft"
    student: int
    hide: Literal["", "A", "B", "C", "D"]
    flips: Annotated[str, Field(pattern="^[A-D]{0,3}$")]


class Answered(Line):
    kind: Literal["answer"] = "answer"
    student: int
    hide: Literal["A", "B", "C", "D"]
    order: str


class Withdraw(Line):
    kind: Literal["withdraw"] = "withdraw"
    student: int


class Entered(Line):
    """Answers that the teacher put in. They replace earlier ones that came the same way."""

    kind: Literal["entered"] = "entered"
    way: Way
    answers: list[tuple[str, Literal["", "A", "B", "C", "D"], str, Source]]


class Reveal(Line):
    kind: Literal["reveal"] = "reveal"
    round: Annotated[int, Field(ge=1)]


class Delete(Line):
    """A deleted round keeps its number and its answers, so that it can be restored."""

    kind: Literal["delete"] = "delete"
    round: Annotated[int, Field(ge=1)]
    deleted: bool


class Reopen(Line):
    """`activity` counts the `Ask`, `Challenge`, `OpenTables` and `End` records, from 1."""

    kind: Literal["reopen"] = "reopen"
    activity: Annotated[int, Field(ge=0)]


class Challenge(Line):
    kind: Literal["machine"] = "machine"
    rules: dict[str, Any]
    bot: str


class Vote(Line):
    kind: Literal["vote"] = "vote"
    student: int
    move: str


class OpenTables(Line):
    kind: Literal["tables"] = "tables"
    rules: dict[str, Any]
    bot: str


class Seat(Line):
    """A new table, or new seats at an old one. None is a bot."""

    kind: Literal["seat"] = "seat"
    table: Annotated[int, Field(ge=1)]
    students: list[int | None]


class MoveMade(Line):
    """The game against the machine is table 0."""

    kind: Literal["move"] = "move"
    table: Annotated[int, Field(ge=0)]
    move: str
    time: float | None


class End(Line):
    kind: Literal["end"] = "end"


Record = (
    Port
    | Settings
    | Title
    | Join
    | Rename
    | Remove
    | Readmit
    | Ask
    | Drafted
    | Answered
    | Withdraw
    | Entered
    | Reveal
    | Delete
    | Reopen
    | Challenge
    | Vote
    | OpenTables
    | Seat
    | MoveMade
    | End
)
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])
