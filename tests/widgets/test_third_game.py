"""A third game, added by the recipe in docs/architecture.md and touching no shared file.

A coin may add a stick to the pile. Then the players take sticks in turn, and the last one wins.
This one module is the game's engine, its words and its picture.
"""

import json
import sys
from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

import kakerlaviz as kv
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.lesson import Script
from kakerlaviz._core.protocol import Event, IllegalMove, Move, Rule, Turn, evenly
from kakerlaviz._draw.scene import Group, Scene, Shape
from kakerlaviz._draw.shapes import box
from kakerlaviz._game import Advice, Card, GameRecord, Menu
from kakerlaviz._play import catalog
from kakerlaviz._widgets.app import App
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.review import Notes
from tests.widgets import user
from tests.widgets.app.test_screen import address, opened, page, send

HERE = sys.modules[__name__]


# 1. The rule set, the state, the moves and the events
@dataclass(frozen=True)
class Sticks:
    pile: int = 4
    most: int = 2  # a later parameter
    players = 2


@dataclass(frozen=True)
class State:
    rules: Sticks
    pile: int
    seat: int = 0
    tossed: bool = False
    winners: tuple = ()


@dataclass(frozen=True, repr=False)
class Change(Move):
    verb: str
    sticks: int

    def __str__(self):
        return f"{self.verb} {self.sticks}"

    @property
    def picks(self):
        return ("toss",) if self.verb == "add" else (str(self),)


@dataclass(frozen=True)
class Changed(Event):
    seat: int
    move: Change


RULE = Rule("The last stick", "assumed", "Whoever takes the last stick wins.")


# 2. The engine
def start(rules):
    return State(rules, rules.pile)


def rulebook(rules):
    return (RULE,)


def parse(notation):
    match notation.split():
        case ["add" | "take" as verb, number] if number.isdecimal():
            return Change(verb, int(number))
    raise IllegalMove("A move reads 'add 1' or 'take 2'.")


def turns(state):
    if not state.tossed:
        return (Turn(0, (Change("add", 0), Change("add", 1)), (Fraction(3, 4), Fraction(1, 4))),)
    moves = tuple(Change("take", n + 1) for n in range(min(state.pile, state.rules.most)))
    return (Turn(state.seat, moves),) if moves else ()


def apply(state, move):
    if not any(move in turn.moves for turn in turns(state)):
        raise IllegalMove("That cannot be played now.", RULE)
    if move.verb == "add":
        after = replace(state, pile=state.pile + move.sticks, tossed=True)
    else:
        pile = state.pile - move.sticks
        after = replace(state, pile=pile, seat=1 - state.seat, winners=(state.seat,) * (not pile))
    return after, (Changed(RULE, state.seat, move),)


def view(state, seat):
    return state


# 3. The words and the picture
OVERLAY = ""


def prompt(view, turn, names, chosen):
    return f"{names[turn.seat]}: your move."


def waiting(view, turn, names):
    return f"{names[turn.seat]} is thinking."


def label(view, pick):
    return pick.capitalize()


def listed(notation):
    return notation


def caption(events, names):
    return " ".join(f"{names[event.seat]} plays {event.move}." for event in events)


def position(view, names):
    return f"Sticks left: {view.pile}."


def ending(view, names):
    return f"{names[view.winners[0]]} wins!"


def draw(view, display):
    sticks = tuple(Shape(box(60 + 50 * n, 120, 14, 160, 6), "#7a3f12") for n in range(view.pile))
    return Scene(480, 240, Group((Shape(box(240, 120, 480, 240), "#f6e7c8"),)), sticks)


def cues(events):
    return ()


# 4. A bot
class Anyhow(GameBot):
    name, about = "Anyhow", "Takes any number."
    _game = HERE, HERE

    def chances(self, view, past=()):
        return evenly(turns(view)[0].moves)


# 5. The record
BARE = GameRecord(
    engine=HERE,
    words=HERE,
    picture=HERE,
    rule_sets={"sticks.Sticks": Sticks},
    titles={Sticks: "Sticks"},
    bots_by_key={"random": Anyhow()},
    required=("pile",),
)


# 6. The parts that a game may leave out
def lesson(rules):
    script = Script(HERE, start(rules), ("You", "Tutor"), seat=0)
    script.skip("add 0")
    script.step("Taking", "Leave three.", "take 1", "take 1", "take 2", teaches=[RULE])
    return script.lesson()


def best(view):
    return f"take {view.pile % (view.rules.most + 1) or 1}"


def notes_on(match, earlier):
    yield 0.5
    remarks = [text(f"Remark {number}") for number in range(len(match.entries) + 1)]
    return Notes("", text("Well played."), remarks, [0.0] * len(remarks), [], "Next error")


class Explorer(Screen):
    def __init__(self, rules, seed):
        super().__init__("Sticks")
        self._lay_out(Html(value=text(f"Best: {best(start(rules))}")))


FULL = BARE._replace(
    cards={Sticks: Card("Take the last.", Menu("pile", range(4, 8), "Pile", str), moves=1)},
    lesson=lesson,
    hint=lambda view, seat, chosen: Advice({}, f"Best: {best(view)}"),
    explorer=f"{__name__}:Explorer",
    review_notes=f"{__name__}:notes_on",
)


# 7. Its place in the catalog
@pytest.fixture
def bare():
    with catalog.registered(BARE):
        yield


@pytest.fixture
def full():
    with catalog.registered(FULL):
        yield


def played(rules):
    match = kv.Match(rules, ["Ada", Anyhow()])
    match.play("add 0", "take 2", "take 2")
    return match


def two_people_at_four_sticks():
    match = kv.Match(Sticks(), ["Ada", "Bo"])
    match.play("add 0")
    return kv.play(match)


def test_it_is_known_only_while_it_is_registered():
    with catalog.registered(BARE):
        assert played(Sticks()).winners == (1,)
        with pytest.raises(ValueError, match=r"sticks\.Sticks already"), catalog.registered(FULL):
            pass
    with pytest.raises(ValueError, match="must be a rule set"):
        kv.Match(Sticks())


def test_a_person_plays_its_bot_to_the_end(bare, clock):
    screen = kv.play(Sticks(), seed=1)
    user.press(screen, "Toss")
    for _ in range(3):
        if "Take 1" in user.buttons(screen):
            user.press(screen, "Take 1")
        clock.wait(1)
    assert "wins!" in user.reads(screen)
    assert set(user.movers(screen)) == {"Player", "Anyhow"}


@pytest.mark.parametrize(
    ("rules", "stored"), [(Sticks(), {"pile": 4}), (Sticks(most=3), {"pile": 4, "most": 3})]
)
def test_a_later_parameter_is_saved_only_when_it_is_not_at_its_default(
    bare, rules, stored, tmp_path
):
    played(rules).save(file := tmp_path / "game.json")
    assert json.loads(file.read_text())["rules"] == {"name": "sticks.Sticks", **stored}
    assert kv.Match.load(file).state == played(rules).state
    file.write_text(
        file.read_text().replace('"pile": 4', '"most": 2').replace(',\n    "most": 3', "")
    )
    with pytest.raises(ValueError, match="'pile' is missing"):
        kv.Match.load(file)


def test_a_bot_is_saved_by_its_key_and_so_may_be_renamed(bare, tmp_path, monkeypatch):
    played(Sticks()).save(file := tmp_path / "game.json")
    assert json.loads(file.read_text())["players"][1] == {"name": "random", "bot": True}
    monkeypatch.setattr(Anyhow, "name", "Careless")
    assert kv.Match.load(file).players == ("Ada", "Careless")


def test_it_is_simulated_with_no_runner_of_its_own(bare):
    # Perfect play wins from 5 sticks, and loses from 6, so the coin decides.
    run = kv.simulate(Sticks(5), [best, best], games=400, seed=1)
    low, high = run.intervals[0]
    assert low < 3 / 4 < high < 0.85
    assert (sum(run.wins), run.tuned, len(run.samples)) == (400, False, 3)
    assert all(sample.winners for sample in run.samples)
    assert repr(run).startswith("Sticks. Simulated: 400 games")
    assert kv.simulate(Sticks(), [best, best], games=5, max_turns=2).unfinished == 5
    assert kv.tournament(Sticks(), [Anyhow(), best], games=60, seed=1).ranking[0].name == "best"


def test_its_lesson_hint_review_and_explorer(full, clock):
    screen = kv.learn(Sticks())
    user.press(screen, "Take 1")
    clock.wait(1)
    user.press(screen, "Take 2")
    assert "Lesson complete!" in user.reads(screen)

    screen = two_people_at_four_sticks()
    user.press(screen, "Hint")
    assert "Best: take 1" in user.reads(screen)
    user.press(screen, "Take 2", "Take 2", "Review", "Next")
    clock.wait(1)
    assert "Remark 1" in user.reads(screen)

    assert user.reads(kv.explore(Sticks(5))) == "Best: take 2"


def test_a_missing_part_is_an_absent_button_or_a_clear_error(bare):
    screen = two_people_at_four_sticks()
    assert "Hint" not in user.buttons(screen)
    user.press(screen, "Take 2", "Take 2")
    assert "Bo wins!" in user.reads(screen)
    assert "Review" not in user.buttons(screen)
    with pytest.raises(ValueError, match="Sticks has no lesson"):
        kv.learn(Sticks())
    with pytest.raises(ValueError, match="Sticks has no explorer"):
        kv.explore(Sticks())
    with pytest.raises(ValueError, match="Sticks has no coach"):
        kv.review(screen.match)


def test_what_is_about_one_game_refuses_it_by_name(bare):
    from kakerlaviz.interop._numbering import numbering

    with pytest.raises(ValueError, match=r"can be exported.*not Sticks"):
        numbering(Sticks())
    with pytest.raises(ValueError, match="not Sticks"):
        kv.duell.solve(Sticks())
    with pytest.raises(ValueError, match="not Sticks"):
        kv.edit_board(Sticks())


def links_on_its_card(app):
    return [link.text for link in page(app).select('[aria-label="Sticks"] .kv-doors a')]


def test_the_front_page_offers_only_what_it_has(bare):
    app = App(kv, "explore=sticks.Sticks")
    assert "Sticks has no explorer." in page(app).text
    assert links_on_its_card(app) == ["Play"]


def test_the_app_keeps_its_menu_and_its_game(full, clock):
    app = App(kv)
    assert links_on_its_card(app) == ["Learn", "Play", "Explore"]
    send(app, "pile sticks.Sticks", "5")
    send(app, "go", "explore=sticks.Sticks")
    assert user.reads(opened(app)) == "Best: take 2"
    send(app, "go", "play=sticks.Sticks")
    user.press(app, "Toss")
    clock.wait(1)
    place = address(app)
    app.close()
    app = App(kv, place)
    again = opened(app).match
    app.close()
    assert (again.rules, len(again.moves)) == (Sticks(5), 1)


def test_a_class_plays_it_against_the_machine(bare, held_class_time):
    screen = kv.host()
    user.press(screen, "Machine")
    user.field(screen, "Game").label = "Sticks"
    user.press(screen, "Start the game")
    user.pass_class_time(screen, 2)
    user.press(screen, "Tables", "Machine")
    assert user.wording(user.field(screen, "Or choose"))[1:] == ["take 1", "take 2"]
    screen.close()
