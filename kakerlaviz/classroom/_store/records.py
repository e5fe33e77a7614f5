"""The stored class: a header, then one JSON record a line. See docs/files.md.

Every later release must read what this one writes, so a kind of record is never taken away.
"""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from kakerlaviz._play.catalog import write_rules
from kakerlaviz._play.saved_games import read_rules
from kakerlaviz.classroom._analysis.answers import Pair, Source
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll, Poll
from kakerlaviz.classroom._analysis.question import AskedTurn, read_question
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.theory._game import from_plain, to_plain

FORMAT, VERSION = "kakerlaviz class", 2
Way = Literal["hands", "spreadsheet"]
Number = Annotated[int, Field(ge=1)]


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


class AskGame(Record):
    kind: Literal["game"] = "game"
    table: dict[str, Any]


class AskPoll(Record):
    kind: Literal["poll"] = "poll"
    question: str
    options: tuple[str, ...]
    right: str | None
    why: str


class Chose(Record):
    """A student's answer, or as much of one as they have tapped."""

    kind: Literal["choice"] = "choice"
    student: int
    choices: Pair
    sent: bool


class ChoseInVersion1(Record):
    """Earlier releases stored the answers to a Duell turn so. A draft has only `flips`."""

    kind: Literal["draft", "answer"]
    student: int
    hide: str
    flips: str = ""
    order: str = ""

    def as_choice(self) -> Chose:
        choices = self.hide, self.flips or self.order
        return Chose(student=self.student, choices=choices, sent=self.kind == "answer")


class Withdraw(Record):
    kind: Literal["withdraw"] = "withdraw"
    student: int


class Entered(Record):
    """Answers that the teacher put in. They replace earlier ones that came the same way."""

    kind: Literal["entered"] = "entered"
    way: Way
    answers: list[tuple[str, str, str, Source]]


class Reveal(Record):
    kind: Literal["reveal"] = "reveal"
    round: Number


class Explain(Record):
    """A poll's right option is shown."""

    kind: Literal["explain"] = "explain"
    round: Number


class Correct(Record):
    """A poll gets another right option, in this round and in those that repeat it."""

    kind: Literal["correct"] = "correct"
    round: Number
    right: str | None


class Delete(Record):
    """A deleted round keeps its number and its answers, so that it can be restored."""

    kind: Literal["delete"] = "delete"
    round: Number
    deleted: bool


class Reopen(Record):
    """`activity` counts the records that begin or end one, from 1."""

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
    table: Number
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
Asking = Ask | AskGame | AskPoll


def asking(question: ClassQuestion) -> Asking:
    if isinstance(question, AskedTurn):
        rules = write_rules(question.rules)
        return Ask(rules=rules, roaches=question.roaches, queen=question.queen)
    if isinstance(question, AskedPoll):
        return AskPoll(**vars(question.poll))
    assert isinstance(question, AskedGame)
    return AskGame(table=to_plain(question.game))


def question_in(record: Asking) -> ClassQuestion:
    if isinstance(record, Ask):
        return read_question(read_rules(record.rules), record.roaches, record.queen)
    if isinstance(record, AskPoll):
        return AskedPoll(Poll(record.question, record.options, record.right, why=record.why))
    return AskedGame(from_plain(record.table))
