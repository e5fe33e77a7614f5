"""Everyone against everyone: one position, one answer each, and a reveal."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from kakerlaviz._core.formatting import local, percent
from kakerlaviz._core.language import _
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._analysis.answers import Answer, Choices
from kakerlaviz.classroom._analysis.question import AskedTurn, question_picture
from kakerlaviz.classroom._analysis.scores import Score, ranks, scores
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster
from kakerlaviz.duell._rules.arguments import ORDERS, read_order
from kakerlaviz.duell._rules.model import ROWS

_FLIPS = len(ROWS) - 1  # the last tile is never turned
_BY_A_STUDENT = stored.Drafted, stored.Answered, stored.Withdraw


class Round(Activity):
    def __init__(
        self, roster: Roster, journal: Journal, rng: Random, number: int, question: AskedTurn
    ) -> None:
        super().__init__(roster, journal, rng)
        self.number, self.question = number, question
        self.revealed = self.deleted = False
        self.answers: dict[int, tuple[str, str]] = {}
        self.entered: dict[stored.Way, tuple[Answer, ...]] = {}
        self.scores: list[Score | None] = []
        """One for each of `choices`, as of the last reveal."""
        self.reveals = 0
        self._drafts: dict[int, tuple[str, str]] = {}
        self._standings: dict[int, tuple[int, Score]] = {}
        self._ranked = 0

    @property
    def is_open(self) -> bool:
        return not (self.revealed or self.deleted)

    @property
    def under_way(self) -> bool:
        return self.is_open and bool(self.answers or self.entered)

    def choices(self, *, named: bool = False) -> Choices:
        """The phones' answers come first. `named` gives the names even while they are hidden."""
        everyone, hidden = self._roster.everyone, self._roster.hide_names and not named
        answers = [
            Answer(
                self._roster.shown(n) if hidden else everyone[n].name,
                *answer,
                "simulated" if everyone[n].simulated else "phone",
            )
            for n, answer in self.answers.items()
        ]
        for entered in self.entered.values():
            answers += (each._replace(name="") for each in entered) if hidden else entered
        return Choices(tuple(answers))

    def enter(self, way: stored.Way, choices: Choices) -> None:
        others = sum(len(each) for other, each in self.entered.items() if other != way)
        if len(self.answers) + others + len(choices._answers) > limits.SHEET_ROWS:
            most = local(f"{limits.SHEET_ROWS:,}")
            raise ValueError(_("A round holds at most {most} answers.").format(most=most))
        self._record(stored.Entered.model_validate({"way": way, "answers": choices._answers}))

    def withdraw(self, student: int) -> Callable[[], None]:
        """The student may answer again. Returns the way to undo it, unless they have by then."""
        answer = self.place_of(student)
        self._record(stored.Withdraw(student=student))

        def undo() -> None:
            if answer and self.step(student) == "open":
                self._record(answer)

        return undo

    def reveal(self) -> None:
        self.revealed, self.reveals = True, self.reveals + 1
        self.scores = scores(self.question, self.choices()._answers)
        scored = [score for score in self.scores if score]
        places, self._ranked = ranks([score.mean for score in scored]), len(scored)
        self._standings = dict(zip(self.answers, zip(places, scored, strict=True), strict=False))

    def reopen(self) -> None:
        super().reopen()  # first, so that answers which were revealed all stay
        self.revealed = self.deleted = False

    def apply(self, record: stored.Record) -> None:
        if isinstance(record, stored.Entered) and not self.revealed:
            self.entered[record.way] = tuple(Answer(*each) for each in record.answers)
            if not record.answers:
                del self.entered[record.way]
            self._roster.touch([])
        elif isinstance(record, _BY_A_STUDENT) and not self.revealed:
            student = self._roster.everyone[record.student].number
            if isinstance(record, stored.Drafted):
                self._drafts[student] = record.hide, record.flips
            elif isinstance(record, stored.Answered):
                self.answers[student] = record.hide, read_order(record.order)
            else:
                self.forget(student)
            self._roster.touch([student])
        else:
            super().apply(record)

    def forget(self, student: int) -> None:
        if not self.revealed:
            self.answers.pop(student, None)
            self._drafts.pop(student, None)

    def place_of(self, student: int) -> stored.Record | None:
        if self.revealed or student not in self.answers:
            return None
        hide, order = self.answers[student]
        return stored.Answered(student=student, hide=hide, order=order)  # type: ignore[arg-type]

    def step(self, student: int) -> str:
        return "open" if self.is_open and student not in self.answers else "done"

    def press(self, student: int, pick: str) -> None:
        if self.step(student) == "done":
            raise Refused(_(words.NOT_ON_OFFER))
        hide, flips = draft = self._drafts.get(student, ("", ""))
        match pick.split():
            case ["answer", row, order] if row in ROWS and order in ORDERS:
                self._record(stored.Answered(student=student, hide=row, order=order))  # type: ignore[arg-type]
            case ["hide", row] if row in ROWS:
                hide = row
            case ["flip", row] if row in ROWS:
                flips += row * (row not in flips and len(flips) < _FLIPS)
            case ["again"]:
                hide = flips = ""
            case _:
                raise Refused(_(words.NOT_ON_OFFER))
        if (hide, flips) != draft:
            self._record(stored.Drafted(student=student, hide=hide, flips=flips))  # type: ignore[arg-type]

    def page(self, student: int) -> PhonePage:
        if self.deleted:
            return super().page(student)
        if student not in self.answers:
            if self.revealed:
                return PhonePage(_(words.MISSED), question_picture(self.question))
            return _form(self.question, *self._drafts.get(student, ("", "")))
        hide, order = self.answers[student]
        board = question_picture(self.question, hide, order[:_FLIPS])
        answer = _(words.YOUR_ANSWER).format(hide=hide, order=order)
        if not self.revealed:
            return PhonePage(_(words.ANSWERED), board, lines=(answer,))
        rank, score = self._standings[student]
        verdict = _(words.YOUR_SCORE) if len(self.scores) > 1 else _(words.LONE_SCORE)
        lines = (
            verdict.format(score=percent(score.mean)),
            _(words.YOUR_ROLES).format(
                guessing=percent(score.guessing), hiding=percent(score.hiding)
            ),
            answer,
        )
        return PhonePage(
            _(words.YOUR_RANK).format(rank=rank, students=local(f"{self._ranked:,}")),
            board,
            lines=lines,
        )


def _form(question: AskedTurn, hide: str, flips: str) -> PhonePage:
    def flip_key(row: str) -> Key:
        if row in flips:
            return Key(f"{row} ({flips.index(row) + 1})", None, True)
        return Key(row, f"flip {row}" if len(flips) < _FLIPS else None)

    answer = f"answer {hide} {read_order(flips)}" if hide and len(flips) == _FLIPS else None
    again = Key(_(words.START_AGAIN), "again" if hide or flips else None)
    groups = (
        KeyGroup(
            _(words.WHERE_TO_HIDE), tuple(Key(row, f"hide {row}", row == hide) for row in ROWS)
        ),
        KeyGroup(_(words.WHICH_ORDER), tuple(map(flip_key, ROWS))),
        KeyGroup("", (again, Key(_(words.SEND), answer))),
    )
    prompt = (
        _(words.ASK_WITH_QUEEN).format(queen=question.queen) if question.queen else _(words.ASK)
    )
    return PhonePage(prompt, question_picture(question, hide, flips), groups)
