"""Everyone against everyone: set a question, ask, and gather answers in any of three ways."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import close_all
from kakerlaviz.classroom._activities.everyone import Round, Way
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._screen.panel import Desk, Menu, News, Notice, Panel, halves
from kakerlaviz.classroom._screen.rounds.forms import FORMS, OPENING, Form
from kakerlaviz.classroom._screen.rounds.hands import HandsForm
from kakerlaviz.classroom._screen.sheet import SheetForm

_ENTERED = {
    "hands": N_("Typed counts: {students}."),
    "spreadsheet": N_("From the file: {students}."),
}


class AskPanel(Panel):
    """An open round is shown in its form's place, and never changes what is typed there."""

    def __init__(self, desk: Desk, on_reveal: Callable[[Round], None]) -> None:
        super().__init__(desk)
        self._on_reveal, self._kind = on_reveal, Menu(desk, _("Question"), self._change)
        self._forms: dict[type, Form] = {}
        self._form_box = controls.stack()
        self._prompt, self._count, self._total = Html("kv-live", "kv-grow"), Html("kv-live"), Html()
        self._ask_button = self._button(_("Ask the class"), self._stored(self._ask), "kv-onward")
        self._reveal_button = self._button(_("Reveal"), self._stored(self._reveal), "kv-onward")
        self._cancel_button = self._button(_("Cancel the round"), self._stored(self._cancel))
        self._hands = HandsForm(desk, partial(desk.attempt, self._stored(self._keep_hands)))
        self._sheet = SheetForm(desk, self._take_sheet, self._question)
        self._mirrored: Round | None = None
        """The round whose hands and sheet the forms show."""
        self._sources: dict[Way, w.HBox] = {
            "hands": self._source("hands", _("Withdraw counts")),
            "spreadsheet": self._source("spreadsheet", _("Withdraw file")),
        }
        notice = Notice(desk)
        use = self._button(_("Use counts"), self._stored(self._take_hands), notice=notice)
        self._hands_row = controls.row(self._hands, use, notice)
        actions = self._ask_button, self._reveal_button, self._cancel_button
        right = [self._count, controls.row(*actions, classes=["kv-actions"])]
        right += *self._sources.values(), self._total, self.notice, self._sheet
        self._halves = halves([self._form_box, self._hands_row], right).add_class("kv-ask")
        self.children = controls.row(self._kind, self._prompt), self._halves

    def reset(self) -> None:
        for form in self._forms.values():
            close_all(form)
        self._forms, self._form_box.children = {}, ()
        self._kind.offer([(_(form.label), kind) for kind, form in FORMS.items()], type(OPENING))
        self._mirror()

    def _source(self, way: Way, label: str) -> w.HBox:
        # Both are one deed, since the second row moves up under the pointer.
        withdraw = self._once(self._stored(lambda: self._withdraw(way)), "withdraw")
        return controls.row(Html("kv-grow"), self._button(label, withdraw))

    @property
    def _open_round(self) -> Round | None:
        asked = self._room.activity
        return asked if isinstance(asked, Round) and asked.is_open else None

    @property
    def _form(self) -> Form:
        """Each is built when it is first needed."""
        kind = type(self._open_round.question) if self._open_round else self._kind.value
        if kind not in self._forms:
            self._forms[kind] = FORMS[kind](self._desk, self._change)
            self._form_box.children += (self._forms[kind],)
        return self._forms[kind]

    def _change(self) -> None:
        self.notice.clear()
        self.refresh()

    def _question(self) -> ClassQuestion:
        return self._open_round.question if self._open_round else self._form.question()

    def _follow(self) -> None:
        """What was typed or uploaded for one round never reaches another."""
        if self._open_round is not self._mirrored:
            self._mirror()

    def _mirror(self) -> None:
        asked = self._mirrored = self._open_round
        self._sheet.clear()
        self._lay_out_hands()
        self._hands.fill(asked.entered.get("hands", ()) if asked else ())

    def _lay_out_hands(self) -> None:
        try:
            self._hands.lay_out(self._question().roles, self._form)
        except ValueError:  # The question is still being typed, and the counts wait for it.
            controls.show(self._hands_row, False)
        else:
            controls.show(self._hands_row, True)

    def _keep_hands(self) -> None:
        """Store them as they are typed, whether or not Use counts was pressed."""
        asked, typed = self._open_round, self._hands.raised()
        if asked and asked is self._mirrored and typed.answers != asked.entered.get("hands", ()):
            asked.enter("hands", typed)

    def _ask(self) -> News | None:
        self._follow()
        if self._open_round:
            return None
        question = self._question()
        self._hands.raised()  # A faulty count is refused before anything begins.
        news = self._switch(lambda: self._room.ask(question))
        self._mirrored = self._open_round
        self._form.forget_secrets()
        self._keep_hands()
        return news

    def _cancel(self) -> News | None:
        return self._switch(self._room.end_activity) if self._open_round else None

    def _reveal(self) -> None:
        if asked := self._open_round:
            self._keep_hands()
            if not asked.under_way:
                raise ValueError(_("Nobody has answered yet."))
            self._room.reveal(asked.number)
            self._follow()
            self._on_reveal(asked)

    def _enter(self, way: Way, choices: Choices) -> News | str:
        cut_short, asked = self._ask(), self._open_round
        assert asked
        asked.enter(way, choices)
        taken = _("Round {number} has those answers. Press Reveal when you are ready.")
        return cut_short or taken.format(number=asked.number)

    def _take_hands(self) -> News | str:
        return self._enter("hands", self._hands.raised(required=True))

    def _take_sheet(self, choices: Choices) -> None:
        with self._room.changing():
            news = self._enter("spreadsheet", choices)
        # The form says what it took, and shows any error.
        self._desk.attempt(lambda: news if isinstance(news, News) else None)

    def _withdraw(self, way: Way) -> News | None:
        asked = self._open_round
        if not (asked and way in asked.entered):
            return None

        def put(choices: Choices) -> None:
            asked.enter(way, choices)
            self._hands.fill(choices.answers) if way == "hands" else self._sheet.clear()

        undo = partial(put, Choices(asked.entered[way]))
        put(Choices(()))
        words = _("The counts are withdrawn.") if way == "hands" else _("The file is withdrawn.")
        return News(words, self._stored(undo))

    def _show(self) -> None:
        self._follow()
        asked, form = self._open_round, self._form
        for other in self._forms.values():
            controls.show(other, other is form)
        controls.mark(self._halves, "kv-wordy", form.wordy)
        controls.mark(self._prompt, "kv-call", bool(asked) and not form.wordy)
        form.show(asked and asked.question)
        self._lay_out_hands()
        for widget in (self._kind, self._ask_button):
            controls.show(widget, not asked)
        for widget in (self._reveal_button, self._cancel_button, self._total):
            controls.show(widget, bool(asked))
        entered = asked.entered if asked else {}
        for way, row in self._sources.items():
            students = Choices(entered.get(way, ())).students
            row.children[0].value = text(_(_ENTERED[way]).format(students=whole(students)))
            controls.show(row, bool(students))
        if not asked:
            self._prompt.value = text(_(form.set_up), "prompt")
            self._count.value = text(_(form.how))
            return
        self._prompt.value = text(_(form.asked).format(number=asked.number), "prompt")
        self._count.value = self._head_count(asked.answers, _(form.answered))
        self._total.value = form.progress(asked)
