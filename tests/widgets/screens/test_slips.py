"""No slip on a game's screen loses work, and what was played stays with who played it."""

import json
import random
import re
from pathlib import Path

import ipywidgets as w
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.duell.bots import MindReader, Random, Stubborn
from tests.widgets.screens.test_play import finish
from tests.widgets.user import buttons, field, movers, picture, press, reads, visible

BASIC, SHORT = duell.Basic(), duell.Basic(2)


def hide_in_c_to_the_end(screen, clock):
    while not screen.match.winners:
        if mine := [b for b in buttons(screen) if b == "Hide red in C" or b.startswith("Flip")]:
            press(screen, mine[0])
        clock.wait(1)


def saved(screen):
    Path("game.json").unlink(missing_ok=True)
    press(screen, "File", "Save")
    return json.loads(Path("game.json").read_text())


def foreseen(screen):
    press(screen, "Moves")
    return re.search(r"foresaw \d+ of \d+", reads(screen))[0]


def test_the_mind_reader_keeps_its_memory_through_every_slip(clock):
    screen = kv.play(BASIC, ["Ada", MindReader()])
    for _ in range(3):
        press(screen, "New game")
        hide_in_c_to_the_end(screen, clock)
    before = foreseen(screen)
    press(screen, "New game", "New game", "Undo")
    assert foreseen(screen) == before
    press(screen, "Players", "Change seats and start anew", "Undo")
    field(screen, "Seed").value = "1"
    press(screen, "New game", "Undo")
    field(screen, "Seed").value = ""
    press(screen, "New game")
    for label, there, back in (("Seat 2", "Perfect", "Mind reader"), ("Name", "Cem", "Ada")):
        field(screen, label).value = there
        field(screen, label).value = back
    assert foreseen(screen) == before
    press(screen, "Players")
    field(screen, "Name").value = "Cem"
    press(screen, "Moves")
    assert before not in reads(screen)


@pytest.mark.parametrize(("label", "newcomer"), [("Seat 2", "Perfect"), ("Name", "Cem")])
def test_a_finished_game_keeps_its_players(label, newcomer, clock):
    screen = kv.play(SHORT, ["Ada", Random()], seed=1)
    finish(screen, clock, random.Random(1))
    before = reads(screen), to_svg(picture(screen)), saved(screen)
    press(screen, "Players")
    field(screen, label).value = newcomer
    assert "start with the next New game" in reads(screen)
    press(screen, "Moves")
    assert (reads(screen), to_svg(picture(screen)), saved(screen)) == before
    press(screen, "Review", "Summary")
    clock.wait(1)
    assert newcomer not in reads(screen)
    press(screen, "Back to the game", "New game")
    assert newcomer in screen.match.players
    assert screen.matches[0].players == ("Ada", "Random")


def test_a_seat_that_changes_hands_keeps_each_players_moves(clock):
    screen = kv.play(BASIC, ["Ada", Stubborn()], seed=1)
    press(screen, "Hide red in A")
    clock.wait(10)
    press(screen, "Players")
    field(screen, "Seat 2").value = "Perfect"
    assert "Stubborn lays four tiles" in reads(screen)
    finish(screen, clock, random.Random(1))
    press(screen, "Moves")
    played = movers(screen)
    assert played[:3] == ["Ada", "Stubborn", "Stubborn"]
    assert set(played[3:]) == {"Ada", "Perfect"}
    assert "Stubborn + Perfect wins!" in reads(screen)
    assert saved(screen)["earlier_players"] == [
        {"until": 3, "players": [{"name": "Ada"}, {"name": "Stubborn", "bot": True}]}
    ]
    assert movers(kv.play(kv.Match.load("game.json"))) == played

    press(screen, "Review", "Next", "Next")
    clock.wait(1)
    assert "Stubborn flips A" in reads(screen)
    assert "Perfect" not in reads(screen).replace("errors: Stubborn + Perfect", "")  # the chart
    press(screen, "Summary")
    assert re.findall(r"habit for (\w+)[:,]", reads(screen)) == ["Ada", "Stubborn", "Perfect"]


@pytest.mark.parametrize(("first", "listed"), [("Ada", "Ada"), ("Player 1", "Cem")])
def test_a_new_name_is_a_new_person_unless_there_was_none(first, listed):
    match = kv.Match(BASIC, [first, "Ben"])
    match.play("hide C", "flip C")
    screen = kv.play(match)
    press(screen, "Players")
    field(screen, "Name").value = "Cem"
    press(screen, "Moves")
    assert movers(screen) == movers(kv.play(match, ["Cem", "Ben"])) == [listed, "Ben"]


def test_a_notebooks_snapshot_is_json_with_no_hidden_tile_and_keeps_an_own_bot(clock):
    def first(view, moves):
        return moves[0]

    def snapshot(red):
        screen = kv.play(BASIC, ["Ada", first])
        press(screen, f"Hide red in {red}", "New game", "Hide red in A")
        clock.wait(10)
        return json.dumps(screen.snapshot_for_notebook())

    assert snapshot("C") == snapshot("D")
    again = kv.play(BASIC, ["Ada", first])
    again.restore(json.loads(snapshot("C")))
    clock.wait(2)
    assert again.match.log(0) == ["hide A", "flip A"]
    assert movers(again) == ["Ada", "first", "first"]


def test_two_lambdas_stay_apart(clock):
    screen = kv.play(BASIC, [lambda view, moves: moves[0], lambda view, moves: moves[-1]])
    press(screen, "Players", "Change seats and start anew")
    assert screen.match.players == ("lambda 2", "lambda 1")
    assert [field(screen, f"Seat {n}").value for n in (1, 2)] == ["lambda 2", "lambda 1"]
    field(screen, "Seat 2").value = "Random"
    field(screen, "Seat 2").value = "lambda 1"
    clock.wait(10)
    assert screen.match.log(0)[:2] == ["hide D", "flip A"]


def test_a_bot_of_a_built_in_name_has_its_own_entry():
    class Mine(Random):
        pass

    screen = kv.play(BASIC, ["Ada", Mine()])
    press(screen, "Players")
    own = field(screen, "Seat 2").value
    field(screen, "Seat 2").value = "Random"
    assert screen.match.seated[1] == Random()
    field(screen, "Seat 2").value = own
    assert screen.match.seated[1] == Mine()


def test_only_replace_replaces_a_file_and_only_the_one_that_it_asked_about():
    for name in ("game.json", "other.json"):
        Path(name).write_text("precious")
    screen = kv.play(BASIC)
    press(screen, "File", "Save", "Save", "Save")
    replace = field(screen, "Replace")
    field(screen, "File", 1).value = "other"
    replace.click()
    assert Path("game.json").read_text() == Path("other.json").read_text() == "precious"
    press(screen, "Save", "Replace")
    assert kv.Match.load("other.json").rules == BASIC
    assert "Replace" not in buttons(screen)


def test_undo_brings_back_the_game_before_a_load_with_its_turn_under_way():
    other = kv.Match(duell.Basic(3), ["Cem", "Dee"])
    other.play("hide A", "flip A")
    other.save("game.json")
    screen = kv.play(BASIC, ["Ada", "Ben"])
    press(screen, "Hide red in C", "Hand over", "Flip A", "File")
    before = reads(screen)
    press(screen, "Load", "Load")
    assert "Undo brings back the game before" in reads(screen)
    press(screen, "Hide red in B", "Undo")
    assert screen.match.moves == other.moves
    press(screen, "Undo")
    assert reads(screen) == before
    press(screen, "Flip C")
    assert [match.log(0) for match in screen.matches] == [["hide C", "flip A", "flip C"]]


def test_a_game_that_is_loaded_again_counts_once(clock):
    screen = kv.play(BASIC, ["Ada", MindReader()])
    hide_in_c_to_the_end(screen, clock)
    before = foreseen(screen)
    press(screen, "File", "Save", "New game", "Load")
    assert (len(screen.matches), foreseen(screen)) == (1, before)
    press(screen, "New game")
    assert (len(screen.matches), foreseen(screen)) == (2, before)


def test_undo_reaches_the_game_before_while_bots_play_alone(clock):
    screen = kv.play(SHORT, [Random(), Random()])
    finish(screen, clock, None)
    press(screen, "New game")
    clock.wait(0.5)
    for _ in range(2):
        press(screen, "Undo")
        clock.wait(2)
    assert screen.match.winners


def test_a_second_press_never_chooses_from_the_next_line():
    screen = kv.play(BASIC, ["Ada", "Ben"])
    for label, then in (("Hide red in A", "Hand over"), ("Hand over", "Flip A")):
        button = field(screen, label)
        button.click()
        button.click()
        assert then in buttons(screen)
    assert len(movers(screen)) == 1


def test_a_second_press_on_review_opens_no_second_one(clock):
    screen = kv.play(SHORT, [Random(), Random()])
    finish(screen, clock, None)
    button = field(screen, "Review")
    button.click()
    button.click()
    press(screen, "Back to the game")
    assert "New game" in buttons(screen)


def test_back_undoes_a_lessons_restart():
    screen = kv.learn(BASIC)
    press(screen, "Next", "Next", "Next", "Restart", "Restart", "Back")
    assert "step 4 of" in reads(screen)
    press(screen, "Back")
    assert "step 3 of" in reads(screen)


@pytest.mark.parametrize(
    ("rules", "moves", "listed"),
    [
        (duell.Queen(), ["hide C crown A", "flip C"], "1 Ada Rot in C, krönt A 2 Ben deckt C auf"),
        (loop.Intro(), ["roll 3 roach", "move start P3"], "3 + Kakerlake 2 Ada zieht Start → P3"),
        (loop.Duel(), ["hunt miss", "roll 2"], "1 Ada jagt: daneben 2 Ben würfelt 2"),
    ],
)
def test_the_moves_are_german_and_their_file_is_not(rules, moves, listed):
    match = kv.Match(rules, ["Ada", "Ben"])
    match.play(*moves)
    screen = kv.play(match, language="de")
    press(screen, "Züge")
    assert listed in reads(screen)
    press(screen, "Datei", "Speichern")
    text = Path("spiel.json").read_text()
    assert json.loads(text)["moves"] == moves
    Path("spiel.json").write_text(text.replace(moves[1], "pass"))
    press(screen, "Laden")
    assert re.search(r"nicht öffnen: Aktion 2, 'pass': .* Regel: ", reads(screen))
    assert not re.search(r"\b(the|cannot|printed|reported|assumed)\b", reads(screen))


def test_the_bots_pace_has_a_decimal_comma():
    screen = kv.play(loop.Duel(), language="de")
    assert "würfelt 0,7-mal" in reads(screen)
    assert not any(each.readout for each in visible(screen, w.FloatLogSlider))
