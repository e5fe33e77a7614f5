"""Everyone against everyone: set a question, ask, and gather answers in any of three ways."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import close_all
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._analysis.answers import Choices, raised_hands
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._screen.notice import News, Notice
from kakerlaviz.classroom._screen.panel import Menu, Panel, halves
from kakerlaviz.classroom._screen.rounds.forms import FORMS, OPENING, Form, TurnForm
from kakerlaviz.classroom._screen.rounds.hands import HandsForm
from kakerlaviz.classroom._screen.sheet import SheetForm
from kakerlaviz.classroom._store.records import Way

if TYPE_CHECKING:
    from kakerlaviz.classroom._screen.screen import Host

_NONE = Choices(())

_ON_PHONES = N_("have answered on their phones")
_ENTERED = {
    "hands": N_("Hands counted: {students}."),
    "spreadsheet": N_("From the file: {students}."),
}
_TOTAL = N_("Answers to be revealed: {students}.")
_TAKEN = N_("Round {number} has those answers. Press Reveal when you are ready.")
_WITHDRAWN = {
    "hands": N_("The hands no longer count."),
    "spreadsheet": N_("The file no longer counts."),
}


class AskPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._kind = Menu(host, _("Question"), self._change)
        self._forms: dict[type, Form] = {}
        self._form_box = controls.stack()
        self._prompt, self._count, self._total = Html("kv-live", "kv-grow"), Html("kv-live"), Html()
        self._ask_button = self.button(_("Ask the class"), self._stored(self._ask), "kv-onward")
        self._reveal_button = self.button(_("Reveal"), self._stored(self._reveal), "kv-onward")
        self._cancel_button = self.button(_("Cancel the round"), self._stored(self._cancel))
        self._hands = HandsForm(host, partial(host._attempt, self._stored(self._keep_hands)))
        self._sheet = SheetForm(host, self._take_sheet, self.question)
        self._mirrored: Round | None = None
        """The round whose hands and sheet the forms show."""
        self._sources: dict[Way, w.HBox] = {
            "hands": self._source("hands", _("Withdraw hands")),
            "spreadsheet": self._source("spreadsheet", _("Withdraw file")),
        }

        notice = Notice(host)
        use = self.button(_("Use counts"), self._stored(self._take_hands), notice=notice)
        self._hands_row = controls.row(self._hands, use, notice)
        actions = self._ask_button, self._reveal_button, self._cancel_button
        left = [self._form_box, self._hands_row]
        right = [
            *(self._count, controls.row(*actions, classes=["kv-actions"])),
            *(*self._sources.values(), self._total, self.notice, self._sheet),
        ]
        top = controls.row(self._kind, self._prompt)
        self._halves = halves(left, right).add_class("kv-ask")
        self.children = (top, self._halves)

    def reset(self) -> None:
        for form in self._forms.values():
            close_all(form)
        self._forms, self._form_box.children = {}, ()
        rounds = self._room.rounds
        self._fill(rounds[-1].question if rounds else OPENING)
        self._mirror(self._open_round)

    def _source(self, way: Way, label: str) -> w.HBox:
        # One deed for both, since the second row moves up under the pointer.
        withdraw = self._once(self._stored(lambda: self._withdraw(way)), "withdraw")
        return controls.row(Html("kv-grow"), self.button(label, withdraw))

    @property
    def _form(self) -> Form:
        """Each is built when it is first chosen."""
        if (kind := self._kind.value) not in self._forms:
            form = self._forms[kind] = FORMS[kind](self._host, self._change)
            self._form_box.children += (form,)
            if isinstance(OPENING, kind):
                form.fill(OPENING)
        return self._forms[kind]

    def _fill(self, question: ClassQuestion) -> None:
        self._kind.offer([(_(form.label), kind) for kind, form in FORMS.items()], type(question))
        self._form.fill(question)

    def _change(self) -> None:
        self.notice.clear()
        self.refresh()

    @property
    def _open_round(self) -> Round | None:
        asked = self._room.activity
        return asked if isinstance(asked, Round) and asked.is_open else None

    def question(self) -> ClassQuestion:
        asked = self._open_round
        return asked.question if asked else self._form.question()

    def _follow(self) -> None:
        """What was typed or uploaded for one round never reaches another."""
        if self._open_round is not self._mirrored:
            self._mirror(self._open_round)

    def _mirror(self, asked: Round | None) -> None:
        self._mirrored = asked
        self._sheet.clear()
        if asked:
            self._fill(asked.question)
        self._lay_out_hands()
        self._hands.fill(asked.entered.get("hands", ()) if asked else ())

    def _lay_out_hands(self) -> None:
        try:
            self._hands.lay_out(self.question().roles, lettered=self._kind.value is AskedPoll)
        except ValueError:  # it is still being typed, and the counts wait for it
            controls.show(self._hands_row, False)
        else:
            controls.show(self._hands_row, True)

    def _keep_hands(self) -> None:
        """Store them as they are typed, whether or not Use counts was pressed."""
        asked, raised = self._open_round, self._hands.raised()
        typed = raised_hands(*raised) if any(raised) else _NONE
        if asked and asked is self._mirrored and typed._answers != asked.entered.get("hands", ()):
            self._room.enter("hands", typed)

    def _ask(self) -> News | None:
        self._follow()
        if self._open_round:
            return None
        question = self.question()
        news = self._switch(lambda: self._room.ask(question))
        self._mirrored = self._open_round
        self._keep_hands()
        return news

    def put(self, question: ClassQuestion) -> News | None:
        """From a cell, or once more. An open round of the same question simply goes on."""
        with self._room.changing():
            self._host._tabs.select("everyone")
            if self._open_round and self._open_round.question == question:
                return None
            return self._switch(lambda: self._room.ask(question))

    def _cancel(self) -> News | None:
        return self._switch(self._room.end_activity) if self._open_round else None

    def _reveal(self) -> None:
        if asked := self._open_round:
            self._room.reveal(asked.number)
            self._follow()
            self._host._results.turn_to(asked)

    def _enter(self, way: Way, choices: Choices) -> News | str:
        cut_short, asked = self._ask(), self._open_round
        assert asked
        self._room.enter(way, choices)
        return cut_short or _(_TAKEN).format(number=asked.number)

    def _take_hands(self) -> News | str:
        self.question()  # says what is wrong with it, if anything
        return self._enter("hands", raised_hands(*self._hands.raised()))

    def _take_sheet(self, choices: Choices) -> None:
        with self._room.changing():
            news = self._enter("spreadsheet", choices)
        # The form says what it took, and shows any error.
        self._host._attempt(lambda: news if isinstance(news, News) else None)

    def _withdraw(self, way: Way) -> News | None:
        asked = self._open_round
        if not (asked and way in asked.entered):
            return None

        def put(choices: Choices) -> None:
            self._room.enter(way, choices)
            self._hands.fill(choices._answers) if way == "hands" else self._sheet.clear()

        undo = partial(put, Choices(asked.entered[way]))
        put(_NONE)
        return News(_(_WITHDRAWN[way]), self._stored(undo))

    def _show(self) -> None:
        self._follow()
        asked = self._open_round
        if asked and self._kind.value is not type(asked.question):  # picked as the round began
            self._fill(asked.question)
        form = self._form
        for each in self._forms.values():
            controls.show(each, each is form)
        controls.mark(self._halves, "kv-wordy", not isinstance(form, TurnForm))
        form.show(asked and asked.question)
        self._lay_out_hands()
        prompt = _(form.asked).format(number=asked.number) if asked else _(form.set_up)
        self._prompt.value = text(prompt, "prompt")
        controls.show(self._kind, not asked)
        controls.show(self._ask_button, not asked)
        controls.show(self._reveal_button, bool(asked))
        controls.show(self._cancel_button, bool(asked))
        self._count.value = (
            self._head_count(asked.answers, _(_ON_PHONES)) if asked else text(_(form.how))
        )
        self._list_sources(asked)

    def _list_sources(self, asked: Round | None) -> None:
        """All that Reveal will count."""
        entered = asked.entered if asked else {}
        for way, row in self._sources.items():
            students = Choices(entered.get(way, ())).students
            row.children[0].value = text(_(_ENTERED[way]).format(students=local(f"{students:,}")))
            controls.show(row, bool(students))
        total = Choices(sum(entered.values(), ())).students + len(asked.answers if asked else ())
        self._total.value = text(_(_TOTAL).format(students=local(f"{total:,}")), "attendance")
        controls.show(self._total, bool(asked))
