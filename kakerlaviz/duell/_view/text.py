"""The sentences of a Duell game."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.formatting import exactly, listing
from kakerlaviz._core.language import N_, _, ngettext, pgettext
from kakerlaviz._core.protocol import Event, Rule, Turn
from kakerlaviz._core.you import about
from kakerlaviz.duell._odds import next_green
from kakerlaviz.duell._rules import model
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import DuellRules, Queen, State

GUESSER, DECEIVER = N_("guesser"), N_("deceiver")
OVERLAY = N_("Chances")

_LABELS = {"hide": N_("Hide red in {row}"), "crown": N_("Crown {row}"), "flip": N_("Flip {row}")}
_WHY_IT_MOVES = {
    book.GREEN.title: N_("{rows} takes {steps} toward {name}."),
    book.QUEEN_GREEN.title: N_("The queen takes {steps} toward {name}."),
    book.QUEEN_RED.title: N_("The queen sits on it, so she takes {steps} toward {name}."),
    book.QUEEN_FACE_DOWN.title: N_(
        "The queen, {rows}, is still face down and takes {steps} toward {name}."
    ),
}
_SAFE = N_("The queen's green is already up, so she is not pulled back.")
_WHY_IT_STAYS = {
    book.RED.title: N_("{row} stays."),
    book.THREE_GREENS.title: N_("Three greens end the turn, and {row} stays."),
    book.QUEEN_STAYS.title: N_("Her tile is never turned, so being queen changes nothing."),
    book.TWO_IN_ALL.title: _SAFE,
    book.NO_EXTRA_STEP: _SAFE,
    book.AT_ONCE.title: N_("She can go no further."),
}


def prompt(view: State, turn: Turn, names: Sequence[str], chosen: frozenset[str]) -> str:
    name = names[turn.seat]
    if view.laid and view.greens:
        return about(name, _("{name}: flip another tile. Green pulls toward you."))
    if view.laid:
        return about(name, _("{name}: flip a tile. Green pulls toward you."))
    # A shared screen has one "?" in place of each red's row.
    placed = sum(len(pick.split()[1]) for pick in chosen if pick.startswith("hide"))
    left = view.rules.reds - placed
    if not left:
        sentence = ngettext(
            "{name}: the red is placed. Now crown a cockroach.",
            "{name}: the reds are placed. Now crown a cockroach.",
            placed,
        )
    elif placed:
        sentence = ngettext(
            "{name}: hide {count} more red, or click one to take it back.",
            "{name}: hide {count} more reds, or click one to take it back.",
            left,
        )
    elif isinstance(view.rules, Queen) and not chosen:
        sentence = ngettext(
            "{name}: crown a cockroach, and pick a slot for the red.",
            "{name}: crown a cockroach, and pick {count} slots for the reds.",
            left,
        )
    else:
        sentence = ngettext(
            "{name}: click a glowing slot to hide the red.",
            "{name}: click {count} glowing slots to hide the reds.",
            left,
        )
    return about(name, sentence, count=left)


def waiting(view: State, turn: Turn, names: Sequence[str]) -> str:
    hiding = ngettext(
        "{name} is hiding the red tile…", "{name} is hiding the red tiles…", view.rules.reds
    )
    return (_("{name} is choosing a tile…") if view.laid else hiding).format(name=names[turn.seat])


def label(view: State, pick: str) -> str:
    verb, row = pick.split()
    if verb == "hide" and (isinstance(view.rules, Queen) or view.rules.rows > DuellRules.rows):
        return _("Red in {row}").format(row=row)  # many buttons share the line
    return _(_LABELS[verb]).format(row=row)


def listed(notation: str) -> str:
    match notation.split():
        case ["hide", red, "crown", queen]:
            return pgettext("move", "hide {red} crown {queen}").format(red=red, queen=queen)
        case ["hide", red]:
            return pgettext("move", "hide {red}").format(red=red)
    return pgettext("move", "flip {row}").format(row=notation.split()[1])


def caption(events: Sequence[Event], names: Sequence[str]) -> str:
    sentences = [_sentence(event, events, names) for event in events]
    return " ".join(dict.fromkeys(sentences))


def _sentence(event: Event, events: Sequence[Event], names: Sequence[str]) -> str:
    match event:
        case model.Laid() if event.rule != book.HIDE:
            return about(names[event.deceiver], _("{name} lays the tiles face down."))
        case model.Laid():
            return about(names[event.deceiver], _("{name} lays four tiles face down."))
        case model.Crowned():
            return _("{row} is the queen.").format(row=event.row)
        case model.Flipped():
            flip = _("{name} flips {row}: red!") if event.red else _("{name} flips {row}: green!")
            return about(names[event.guesser], flip, row=event.row)
        case model.Stepped():
            rows = [e.row for e in events if isinstance(e, model.Stepped) and e.rule == event.rule]
            steps = book.steps(abs(event.end - event.start))
            sentence = _why_they_move(event.rule, len(rows))
            return about(names[event.toward], sentence, rows=listing(rows), steps=steps)
        case model.Stayed() if event.rule == book.EVERY_GREEN:
            rows = [e.row for e in events if isinstance(e, model.Stayed) and e.rule == event.rule]
            return ngettext(
                "No green is left, so the turn ends, and {rows} stays.",
                "No green is left, so the turn ends, and {rows} stay.",
                len(rows),
            ).format(rows=listing(rows))
        case model.Stayed():
            return _(_WHY_IT_STAYS[event.rule.title]).format(row=event.row)
        case model.Revealed():
            return _("The reds were in {rows}.").format(rows=listing(event.reds))
        case model.Swapped():
            return _("The roles swap.")
        case model.Won():
            return (
                _("That is the final square.") + " " + about(names[event.seat], _("{name} wins!"))
            )
    raise TypeError(f"No sentence for {event}")


def _why_they_move(rule: Rule, rows: int) -> str:
    if rule.title in _WHY_IT_MOVES:
        return _(_WHY_IT_MOVES[rule.title])
    return ngettext(
        "{rows} is still face down and takes {steps} toward {name}.",
        "{rows} are still face down and take {steps} toward {name}.",
        rows,
    )


def position(view: State, names: Sequence[str]) -> str:
    if view.queen or any(view.roaches):
        places = zip(view.rules.letters, view.roaches, strict=True)
        sentences = [", ".join(_place(view, row, steps, names) for row, steps in places) + "."]
    elif view.rules.rows == DuellRules.rows:
        sentences = [_("All four cockroaches are in the middle.")]
    else:
        sentences = [_("Every cockroach is in the middle.")]
    if view.laid:
        sentences.append(_("Face down: {rows}.").format(rows=", ".join(view.face_down)))
    if view.red:
        sentences.append(where_red(view.red))
    return " ".join(sentences)


def where_red(rows: str) -> str:
    sentence = ngettext("The red is in {row}.", "The reds are in {row}.", len(rows))
    return sentence.format(row=listing(rows))


def _place(view: State, row: str, steps: int, names: Sequence[str]) -> str:
    cockroach = _("{row} (queen)").format(row=row) if row == view.queen else row
    if not steps:
        return _("{cockroach} in the middle").format(cockroach=cockroach)
    toward = _("{cockroach} {steps} toward {name}")
    return about(names[1 if steps > 0 else 0], toward, cockroach=cockroach, steps=abs(steps))


def banner(view: State, names: Sequence[str]) -> tuple[str, str]:
    (winner,) = view.winners
    steps = view.toward(winner)
    home = [
        row for row, at in zip(view.rules.letters, steps, strict=True) if at == view.rules.reach
    ]
    detail = ngettext(
        "{rows} reached the final square.", "{rows} reached the final square.", len(home)
    )
    return about(names[winner], _("{name} wins!")), detail.format(rows=listing(home))


def ending(view: State, names: Sequence[str]) -> str:
    return " ".join(banner(view, names))


def overlay(view: State) -> str:
    if view.winners:
        return ""
    if not view.laid:
        return _("The chances appear once the tiles are laid.")
    return ngettext(
        "If the red was hidden at random, the next flip is green with chance {green}.",
        "If the reds were hidden at random, the next flip is green with chance {green}.",
        view.rules.reds,
    ).format(green=exactly(next_green(view)))
