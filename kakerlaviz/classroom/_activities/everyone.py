"""Everyone against everyone: one question of any kind, one answer each, and a reveal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from random import Random

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _, current_language
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._analysis.answers import BLANK, Answer, Choices, Pair
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Score, ranks
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster


class Round(Activity):
    def __init__(
        self, roster: Roster, journal: Journal, rng: Random, number: int, question: ClassQuestion
    ) -> None:
        super().__init__(roster, journal, rng)
        self.number, self.question = number, question
        self.revealed = self.deleted = False
        self.explained = False
        """Whether a poll's right option is out. Until then the class can discuss and vote again."""
        self.answers: dict[int, Pair] = {}
        self.entered: dict[stored.Way, tuple[Answer, ...]] = {}
        self.scores: list[Score | None] = []
        """One for each of `choices`, as of the last reveal."""
        self.reveals = 0
        self._drafts: dict[int, Pair] = {}
        self._restarts: Counter[int] = Counter()
        self._standings: dict[int, tuple[int, Score]] = {}
        self._ranked = 0
        self._pages: dict[tuple[str, bool, Pair], PhonePage] = {}

    @property
    def is_open(self) -> bool:
        return not (self.revealed or self.deleted)

    @property
    def under_way(self) -> bool:
        return self.is_open and bool(self.answers or self.entered)

    def awaits(self, student: int) -> bool:
        return self.is_open and student not in self.answers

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
            answers += (answer._replace(name="") for answer in entered) if hidden else entered
        return Choices(tuple(answers))

    def enter(self, way: stored.Way, choices: Choices) -> None:
        others = sum(len(answers) for other, answers in self.entered.items() if other != way)
        if len(self.answers) + others + len(choices.answers) > limits.SHEET_ROWS:
            most = local(f"{limits.SHEET_ROWS:,}")
            raise ValueError(_("A round holds at most {most} answers.").format(most=most))
        self._record(stored.Entered.model_validate({"way": way, "answers": choices.answers}))

    def withdraw(self, student: int) -> Callable[[], None]:
        """The student may answer again. Return the way to undo it, unless they have by then."""
        answer = self.place_of(student)
        self._record(stored.Withdraw(student=student))

        def undo() -> None:
            if answer and self.awaits(student):
                self._record(answer)

        return undo

    def reveal(self) -> None:
        self.revealed, self.reveals = True, self.reveals + 1
        self.scores = self.question.scores(self.choices().answers)
        scored = [score for score in self.scores if score]
        places, self._ranked = ranks([score.mean for score in scored]), len(scored)
        self._standings = dict(zip(self.answers, zip(places, scored, strict=True), strict=False))

    def reopen(self) -> None:
        super().reopen()  # first, so that answers which were revealed all stay
        self.revealed = self.deleted = self.explained = False

    def apply(self, record: stored.Record) -> None:
        match record:
            case stored.Entered() if not self.revealed:
                answers = self.entered[record.way] = tuple(map(Answer._make, record.answers))
                for pair in {answer.pair for answer in answers}:
                    self.question.check(pair, sent=False)
                if not answers:
                    del self.entered[record.way]
                self._roster.touch([])
            case stored.Chose() if not self.revealed:
                student = self._roster.everyone[record.student].number
                self.question.check(record.choices, record.sent)
                (self.answers if record.sent else self._drafts)[student] = record.choices
                self._roster.touch([student])
            case stored.Withdraw() if not self.revealed:
                self.forget(record.student)
                self._roster.touch([record.student])
            case _:
                super().apply(record)

    def forget(self, student: int) -> None:
        if not self.revealed:
            self.answers.pop(student, None)
            self._drafts.pop(student, None)
            self._restarts[student] += 1

    def place_of(self, student: int) -> stored.Record | None:
        if self.revealed or student not in self.answers:
            return None
        return stored.Chose(student=student, choices=self.answers[student], sent=True)

    def step(self, student: int) -> str:
        return f"open {self._restarts[student]}" if self.awaits(student) else "done"

    def press(self, student: int, pick: str) -> None:
        """A pick is a whole draft or answer, so an earlier tap that is lost cannot alter it."""
        verb, *letters = pick.split(" ")
        sent = verb == "answer"
        choices = self.question.read(letters, sent) if sent or verb == "draft" else None
        if not (choices and self.awaits(student)):
            raise Refused(_(words.NOT_ON_OFFER))
        self._record(stored.Chose(student=student, choices=choices, sent=sent))

    def page(self, student: int) -> PhonePage:
        if self.deleted:
            return super().page(student)
        if self.awaits(student):
            return self._shared_page(self._drafts.get(student, BLANK), form=True)
        page = self._shared_page(self.answers.get(student, BLANK), form=False)
        if student not in self.answers:
            return page._replace(prompt=_("This round is over. You can play the next one."))
        if not self.revealed:
            return page._replace(prompt=_("Your answer is in. Wait for the reveal."))
        held_back = self.question.waits_for_explaining and not self.explained
        if held_back or student not in self._standings:
            return page._replace(prompt=_("The votes are in. Watch the teacher's screen."))
        place, score = self._standings[student]
        ranked = local(f"{self._ranked:,}")
        rank = _("Your rank is {rank} of {students}.").format(rank=place, students=ranked)
        prompt, *lines = self.question.verdict(score, rank, len(self.scores) == 1)
        return page._replace(prompt=prompt, lines=(*lines, *page.lines))

    def _shared_page(self, answer: Pair, *, form: bool) -> PhonePage:
        if (key := (current_language(), form, answer)) not in self._pages:
            self._pages[key] = (self.question.form if form else self.question.receipt)(answer)
        return self._pages[key]
