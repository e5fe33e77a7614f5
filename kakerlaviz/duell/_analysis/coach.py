"""The coach: a hint during a game, and a review of it afterwards."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.protocol import Move, mover
from kakerlaviz._core.review import Credit, Error, Review, points, review_of, rounded
from kakerlaviz._core.work import Work
from kakerlaviz._core.you import about, as_object
from kakerlaviz._game import Advice
from kakerlaviz.duell._bots.levels import Perfect
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Hide, State
from kakerlaviz.duell._solver.grid import listed
from kakerlaviz.duell._solver.solution import solve
from kakerlaviz.duell._solver.solved_position import ENDLESS, Position, loss
from kakerlaviz.duell._solver.transitions import turn_start
from kakerlaviz.theory import check_bias, check_pattern
from kakerlaviz.theory._randomness import LEVEL

_PREDICTABLE = {
    ("hide", "bias"): N_("the hides favour some rows more than perfect play."),
    ("hide", "pattern"): N_("the hides follow a pattern."),
    ("flip", "bias"): N_("the first flips favour some rows more than perfect play."),
    ("flip", "pattern"): N_("the first flips follow a pattern."),
}


def advise(view: State, seat: int, chosen: Collection[str]) -> Advice:
    """The optimal mix for the seat to move, given its picks so far. `view.red` is never read."""
    rows = dict(pick.split() for pick in chosen)
    here = solve(view.rules).at(turn_start(view), view.queen or rows.get("crown"))
    if view.laid:
        advice = here.advice(view.greens)
        marks = {f"flip {row}": percent(advice.get(row, 0), 0) for row in view.face_down}
        return Advice(marks, _flip_hint(advice, here.belief(view.greens), view.rules.reds))
    marks = {f"hide {row}": percent(chance, 0) for row, chance in here.belief().items()}
    sentences, crowns = [], list[str]()
    if "crown" in rows:
        sentences.append(_crown_verdict(here))
    elif here.crown:
        marks[f"crown {here.crown}"] = _("crown")
        best = Perfect().chances(view)
        crowns = [row for row in here.crowns if any(Hide(red, row) in best for red in here.hide)]
    sentences.append(_hide_hint(here.hide, crowns, 1 - here.value))
    if here.endless:
        sentences.append(_(ENDLESS))
    if "hide" in rows and view.rules.reds > 1:
        sentences.append(_("You have begun to place your reds, and Undo takes that back."))
    elif "hide" in rows:
        sentences.append(_("Your red is placed already, and Undo takes it back."))
    return Advice(marks, " ".join(sentences))


def _hide_hint(hide: Mapping[str, float], crowns: Sequence[str], chance: float) -> str:
    advice = ngettext(
        "Hide the red at random, with these chances: {mix}.",
        "Hide the reds at random, with these chances for their rows: {mix}.",
        len(next(iter(hide))),
    ).format(mix=listed(hide))
    wins = _("With perfect play you win {chance} of games from here.")
    advice += " " + wins.format(chance=rounded(chance))
    if not crowns:
        return advice
    crown = _("Crown {row}.").format(row=crowns[0])
    if len(crowns) > 1:
        crown = _("Crowning {rows} is equally good. Say you crown {row}.").format(
            rows=listing(crowns, "or"), row=crowns[0]
        )
    return f"{crown} {advice}"


def _flip_hint(advice: Mapping[str, float], belief: Mapping[str, float], reds: int) -> str:
    rows = _rows(advice)
    flip = _("Flip row {row}.").format(row=rows[0])
    if len(rows) > 1:
        flip = _("Flip at random, with these chances: {mix}.").format(mix=listed(advice))
    why = _("A perfect deceiver's red would be in {mix}.")
    if reds > 1:
        why = _("Against a perfect deceiver, each row's chance of a red is {mix}.")
    return f"{flip} {why.format(mix=listed(belief))}"


def _rows(mix: Mapping[str, float]) -> list[str]:
    return [row for row, chance in mix.items() if chance]


def _crown_verdict(here: Position) -> str:
    best = min(here.crowns, key=here.crowns.__getitem__)
    if not loss(here.value - here.crowns[best]):
        return _("No queen is better than {row}.").format(row=here.crown)
    return _("{best} would be a better queen. If you keep {row}:").format(best=best, row=here.crown)


class Played(NamedTuple):
    """A finished turn. `names` has who made each move, and `here` is the solved position."""

    moves: range
    deceiver: int
    hide: Hide
    flips: str
    names: Sequence[str]
    here: Position
    end: State


def played_turns(start: State, moves: Iterable[Move | str], credit: Credit) -> Work[list[Played]]:
    """A turn that is still in play is left out, since it holds a secret."""
    state, turns, solution = start, [], solve(start.rules)
    for index, written in enumerate(moves):
        move = engine.parse(str(written))
        before, (state, _events) = state, engine.apply(state, move)
        if isinstance(move, Hide):
            first, start, hide, flips, names = index, before, move, "", []
        else:
            flips += move.row
        names.append(credit(range(index, index + 1))[mover(engine, before, move)])
        if not state.laid:
            here, span = solution.at(turn_start(start), hide.crown), range(first, index + 1)
            turns.append(Played(span, start.deceiver, hide, flips, names, here, state))
            yield 0
    return turns


def review(start: State, turns: Sequence[Played], credit: Credit) -> Work[Review]:
    chances, errors = [_chance(start)], list[Error]()
    for done, turn in enumerate(turns):
        chances.append(_chance(turn.end))
        errors += *_hide_errors(turn), *_flip_errors(turn)
        yield done / len(turns)
    found = review_of([turn.moves for turn in turns], chances, errors, credit)
    if solve(start.rules).endless:
        return found._replace(sentence=f"{found.sentence} {_(ENDLESS)}")
    return found


def _chance(state: State) -> float:
    """Seat 0's chance to win, between turns."""
    if state.winners:
        return float(state.winners == (0,))
    value = solve(state.rules).at(turn_start(state)).value
    return 1 - value if state.guesser else value


def _hide_errors(turn: Played) -> Iterator[Error]:
    """What the crown gives up, and then what the red's row does against the optimal orders."""
    here, seat, move, name = turn.here, turn.deceiver, turn.moves[0], turn.names[0]
    red, crown = turn.hide.red, turn.hide.crown
    if crown and (cost := loss(here.value - min(here.crowns.values()))):
        better = min(here.crowns, key=here.crowns.__getitem__)
        sentence = _(
            "{name} crowned {row}, which gave up {points} of winning chance. Crowning {better} was "
            "best."
        ).format(name=name, row=crown, points=points(cost), better=better)
        yield Error(seat, move, cost, sentence)
    column = here.matrix.columns.index(red)
    results = zip(here.orders.values(), here.matrix, strict=True)
    if cost := loss(sum(chance * cells[column] for chance, cells in results) - here.value):
        places = listing(_rows(here.hide), "or")
        if len(red) > 1:
            sentence = _(
                "{name} hid the reds in rows {rows}, which gave up {points} of winning chance. A "
                "perfect deceiver hides them only in {places} here."
            ).format(name=name, rows=listing(red), points=points(cost), places=places)
        else:
            sentence = _(
                "{name} hid the red in row {row}, which gave up {points} of winning chance. A "
                "perfect deceiver hides it only in {rows} here."
            ).format(name=name, row=red, points=points(cost), rows=places)
        yield Error(seat, move, cost, sentence)


def _flip_errors(turn: Played) -> Iterator[Error]:
    """What each flip gives up against the optimal hides, given the greens before it."""
    message = _(
        "{name} flipped row {row}, which gave up {points} of winning chance. Row {better} was "
        "better, given the steps at stake in each row and its chance of a red against a "
        "perfect deceiver: {mix}."
    )
    for done, row in enumerate(turn.flips):
        greens, name = turn.flips[:done], turn.names[1 + done]
        values = turn.here.flip_values(greens)
        better = max(values, key=values.__getitem__)
        if cost := loss(values[better] - values[row]):
            mix = listed(turn.here.belief(greens))
            sentence = message.format(
                name=name, row=row, points=points(cost), better=better, mix=mix
            )
            yield Error(1 - turn.deceiver, turn.moves[1 + done], cost, sentence)


def habits(name: str, turns: Sequence[Played]) -> str:
    """Say whether one player's hides and first flips, in either seat, are predictable."""
    hides = [Choice(turn.hide.red, turn.here.hide) for turn in turns if turn.names[0] == name]
    flips = [Choice(turn.flips[0], turn.here.first_flip) for turn in turns if turn.names[1] == name]
    return judge(name, hides, flips)


class Choice(NamedTuple):
    row: str
    mix: Mapping[str, float]


def judge(name: str, hides: Sequence[Choice], first_flips: Sequence[Choice]) -> str:
    tests = {}
    for role, choices in ("hide", hides), ("flip", first_flips):
        # A move outside the mix is judged as an error instead, and a forced one shows nothing.
        free = [choice for choice in choices if 0 < choice.mix[choice.row] < 1]
        rows, mixes = [choice.row for choice in free], [choice.mix for choice in free]
        tests[role, "bias"] = check_bias(rows, mixes)
        tests[role, "pattern"] = check_pattern(rows, mixes)

    usable = {key: test for key, test in tests.items() if not test.too_few}
    for (role, kind), test in sorted(usable.items(), key=lambda item: item[1].p_value):
        if test.p_value * len(usable) <= LEVEL:  # several tests give luck several tries
            verdict = about(name, _("{name} looks predictable:"))
            return f"{verdict} {_(_PREDICTABLE[role, kind])} {test}"
    # Enough flips say nothing about too few hides, which may all have been in one row.
    hiding, flipping = tests["hide", "bias"], tests["flip", "bias"]
    if hiding.too_few or flipping.too_few:
        hidden = ngettext("{count} hide", "{count} hides", hiding.choices)
        flipped = ngettext("{count} first flip", "{count} first flips", flipping.choices)
        too_few = _(
            "Too few turns to find a habit for {name}: only {hides} and {flips} were free choices "
            "among good moves."
        )
        return too_few.format(
            name=as_object(name),
            hides=hidden.format(count=hiding.choices),
            flips=flipped.format(count=flipping.choices),
        )
    return about(name, _("The tests found no habit for {name}, though a weak one could go unseen."))
