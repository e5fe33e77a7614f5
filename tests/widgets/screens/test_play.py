import random
import re
from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz.duell._rules.model import Hide
from kakerlaviz.duell.bots import Greedy, Random, Stubborn
from tests.widgets.user import (
    buttons,
    cell_output,
    click,
    field,
    movers,
    picture,
    press,
    reads,
    source,
)

BASIC, QUEEN = duell.Basic(), duell.Queen()


def hides_in(red):
    class Fixed(Random):
        def chances(self, view, past=()):
            return {Hide(red, "A" if view.rules == QUEEN else None): 1}

    return Fixed()


def finish(screen, clock, dice):
    for _ in range(2000):
        if screen.match.winners:
            return
        targets = picture(screen).targets
        if "Hand over" in buttons(screen):
            press(screen, "Hand over")
        elif targets:
            click(screen, dice.choice(targets).pick)
        else:
            clock.wait(1)


@pytest.mark.parametrize("rules", [duell.Basic(2), duell.Queen(3)], ids=repr)
@pytest.mark.parametrize(
    "players", [None, [Greedy(), "Ada"], ["Ada", "Ben"], [Random(), Stubborn()]], ids=repr
)
def test_a_whole_game(rules, players, clock):
    screen = kv.play(rules, players, seed=1)
    finish(screen, clock, random.Random(1))
    (winner,) = screen.match.winners
    assert f"{screen.match.players[winner]} wins!" in reads(screen)


def test_a_whole_intro_game_and_its_review(clock):
    screen = kv.play(loop.Intro(3), ["Ada", loop.bots.Planner(), loop.bots.Hasty()], seed=1)
    field(screen, "Danger").value = True
    finish(screen, clock, random.Random(1))
    press(screen, "Review")
    clock.wait(1)
    assert "Steps so far" in reads(screen)
    press(screen, "Back to the game", "New game")
    assert [bool(match.winners) for match in screen.matches] == [True, False]


def test_hints_follow_the_solution_and_last_one_move(clock):
    screen = kv.play(QUEEN, ["Ada", "Ben"])
    press(screen, "Hint")
    clock.wait(1)
    assert "A 43%, B 19%" in reads(screen)
    press(screen, "Red in A", "Crown A", "Hand over")
    assert "43%" not in reads(screen)
    screen = kv.play(loop.Intro(), seed=1)
    assert "Hint" not in buttons(screen)
    press(screen, "Roll", "Hint")
    clock.wait(1)
    assert "The coach would move" in reads(screen)


def test_a_hint_goes_by_the_crown_that_was_chosen(clock):
    screen = kv.play(QUEEN)
    press(screen, "Crown C", "Hint")
    clock.wait(1)
    assert "No queen is better than C." in reads(screen)
    assert "A 19%, B 19%, C 43%" in reads(screen)
    match = kv.Match(QUEEN, ["Ada", "Ben"])
    match.play("hide C crown A", "flip A", "flip C")
    screen = kv.play(match)
    press(screen, "Hint", "Crown C")
    best = duell.solve(QUEEN).at(match.state.toward(0)).crown
    assert f"{best} would be a better queen. If you keep C:" in reads(screen)
    press(screen, "Undo", "Red in B", "Hint")
    assert "Your red is placed already" in reads(screen)


def test_the_mind_reader_learns_across_games_and_explains_afterwards(clock):
    screen = kv.play(BASIC, ["Ada", duell.bots.MindReader()])
    for _ in range(4):
        press(screen, "New game")
        assert "row C" not in reads(screen)
        while not screen.match.winners:
            if mine := [b for b in buttons(screen) if b == "Hide red in C" or b.startswith("Flip")]:
                press(screen, mine[0])
            clock.wait(1)
    assert "row C" in reads(screen)


def test_the_reason_for_a_move_outlasts_the_bots_answer(clock):
    screen = kv.play(BASIC, ["Ada", Stubborn()])
    press(screen, "Hide red in A")
    clock.wait(10)
    assert "step toward Ada. The roles swap. Stubborn lays four tiles" in reads(screen)


def test_a_seed_repeats_the_game(clock):
    def game(screen):
        finish(screen, clock, None)
        return screen.match.moves

    screen = kv.play(duell.Basic(2), [Random(), Random()], seed=0)
    first = game(screen)
    press(screen, "New game")
    assert game(screen) == first
    assert game(kv.play(duell.Basic(2), [Random(), Random()], seed=1)) != first


@pytest.mark.parametrize("rules", [BASIC, QUEEN], ids=repr)
def test_no_message_to_the_guesser_depends_on_the_red(rules, clock, wire):
    def messages(red, green):
        clock.time = 0
        screen = kv.play(rules, [hides_in(red), "Ada"], seed=1)
        clock.wait(2)
        field(screen, "Chances").value = True
        press(screen, f"Flip {green}", "Hint", "Rules", "Players", "File", "Save", "Moves")
        clock.wait(2)
        saved = Path("game.json").read_text()
        Path("game.json").unlink()
        image = cell_output(screen)["image/png"]
        screen.close()
        return wire(), saved, image, screen.match.moves

    duell.solve(rules)
    for green in "AD":
        first, *rest = (messages(red, green) for red in "ABCD" if red != green)
        assert rest == [first, first]
    assert messages("B", "A")[0] != messages("B", "B")[0]


@pytest.mark.parametrize("by", [click, None], ids=["board", "buttons"])
@pytest.mark.parametrize("picks", [["hide {}", "crown B"], ["crown B", "hide {}"]])
def test_at_one_screen_the_deceivers_choice_leaves_no_trace(picks, by, clock, wire):
    def messages(red):
        clock.time = 0
        screen = kv.play(QUEEN, ["Ada", "Ben"])
        assert "Ben, look away!" in reads(screen)
        for pick in picks:
            label = pick.replace("hide", "Red in").replace("crown", "Crown")
            by(screen, pick.format(red)) if by else press(screen, label.format(red))
        clock.wait(2)
        assert "Flip A" not in buttons(screen)
        press(screen, "Hand over")
        assert "Flip A" in buttons(screen)
        screen.close()
        return wire()

    assert len({messages(red) for red in "ABCD"}) == 1


def test_undoing_a_flip_has_the_tiles_laid_anew(clock):
    screen, reds = kv.play(BASIC, [Random(), "Ada"], seed=3), set()
    for _ in range(12):
        clock.wait(1.2)
        press(screen, "Flip A", "Undo")
        assert movers(screen) == []
        clock.wait(1.2)
        for row in "ABC":  # to find the red
            press(screen, *{f"Flip {row}"} & set(buttons(screen)))
        reds.add(screen.match.moves[0].red)
        press(screen, "Undo")
        assert movers(screen) == []
    assert len(reds) > 2


def test_undo_takes_back_half_a_move_and_then_a_new_game():
    screen = kv.play(QUEEN, ["Ada", "Ben"])
    press(screen, "Red in A", "Undo", "Red in B", "Crown B", "Hand over", "Flip B", "New game")
    assert screen.match.moves == ()
    press(screen, "Undo")
    assert screen.match.log(0) == ["hide B crown B", "flip B"]


def test_taking_over_the_deceivers_seat_does_not_show_its_red(clock):
    screen = kv.play(BASIC, [Random(), Random()])
    clock.wait(0.5)
    assert "Face down: A, B, C, D" in reads(screen)
    press(screen, "Players")
    field(screen, "Seat 1").value = "A person"
    assert "Hide red in A" in buttons(screen)


def test_save_and_load():
    screen = kv.play(BASIC, ["Ada", "Ben"])
    press(screen, "Hide red in C", "Hand over", "Flip C", "Hide red in A", "File", "Save")
    assert kv.Match.load("game.json").log(0) == ["hide C", "flip C"]
    press(screen, "New game", "Save")
    assert "Press Replace" in reads(screen)
    press(screen, "Load")
    assert screen.match.state.roaches == (-1, -1, 0, -1)


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("", "Type a name"),
        ("absent", "Cannot read"),
        ("bad", "damaged"),
        ("other", "with the queen"),
    ],
)
def test_a_failed_load_says_why_and_keeps_the_game(name, reply):
    Path("bad.json").write_text("{")
    kv.Match(QUEEN).save("other.json")
    screen = kv.play(BASIC, ["Ada", "Ben"])
    press(screen, "Hide red in C", "Hand over", "Flip C", "File")
    field(screen, "File", 1).value = name
    press(screen, "Load")
    assert reply in reads(screen)
    assert len(screen.match.moves) == 2


def test_going_on_with_a_match_leaves_it_untouched():
    match = kv.Match(BASIC, ["Ada", "Ben"])
    match.play("hide C", "flip C")
    screen = kv.play(match)
    press(screen, "Hide red in A", "Hand over", "Flip A")
    assert (len(match.moves), len(screen.match.moves)) == (2, 4)


def test_names_can_change_and_stay_text():
    screen = kv.play(BASIC, ["Ada", "Ben"])
    press(screen, "Hide red in C", "Hand over", "Flip C", "Players")
    field(screen, "Name").value = "<img src=x>"
    press(screen, "Hide red in A", "Hand over", "Flip A", "Moves")
    assert "<img src=x>" in reads(screen)
    assert "<img" not in source(screen)
    press(screen, "Players")
    field(screen, "Name").value = ""
    assert "1 to 40 characters" in reads(screen)


def test_the_overlay_follows_the_flips():
    screen = kv.play(BASIC, ["Ada", "Ben"])
    field(screen, "Chances").value = True
    press(screen, "Hide red in C", "Hand over")
    assert "3/4 = 75%" in reads(screen)
    press(screen, "Flip A")
    assert "2/3 ≈ 66.7%" in reads(screen)


def test_the_list_of_moves_shows_a_red_only_once_its_turn_is_over(clock):
    screen = kv.play(BASIC, [hides_in("C"), "Ada"])
    clock.wait(1)
    press(screen, "Flip A")
    assert "Random hide ?" in reads(screen)
    press(screen, "Flip C")
    assert "Random hide C" in reads(screen)


@pytest.mark.parametrize(
    ("language", "said"),
    [("en", "You flip A: green! A takes 1 step toward you."), ("de", "zu dir.")],
)
def test_a_lone_player_without_a_name_is_you(language, said, clock):
    screen = kv.play(kv.Match(BASIC, [hides_in("C"), "Player"]), language=language)
    clock.wait(1)
    press(screen, next(label for label in buttons(screen) if "A" in label.split()))
    assert said in reads(screen)
    assert not re.search("Player|Spieler|You:|Du:", reads(screen))


def test_players_without_names_follow_the_screens_language():
    assert "Spieler 2, schau weg!" in reads(kv.play(kv.Match(BASIC), language="de"))


def test_the_screen_referees_real_dice_and_a_real_coin():
    match = kv.Match(loop.Intro(), ["Ada", "Ben"])
    match.play("roll 1 roach", "move start P1", "roll 1 roach", "move start Y1")
    match.play("roll 1 roach", "move P1 P2")
    screen = kv.play(match)
    field(screen, "Own dice").value = True
    assert "What does the points die show?" in reads(screen)
    assert not picture(screen).targets  # a click on the dice would roll the screen's own
    press(screen, "3", "Undo", "2")
    assert "Ben: what does the cockroach die show?" in reads(screen)
    again = kv.play(loop.Intro())
    again.restore(screen.snapshot())
    assert field(again, "Own dice").value
    press(screen, "Cockroach")
    click(screen, "move Y1 Y3")
    press(screen, "Pink")
    assert screen.match.log()[6:] == ["roll 2 roach", "move Y1 Y3", "coin pink"]
    field(screen, "Own dice").value = False
    assert "Roll" in buttons(screen)


def test_a_game_ends_by_offering_another_its_review_and_the_odds(clock):
    screen = kv.play(duell.Basic(1), seed=1)
    finish(screen, clock, random.Random(1))
    assert buttons(screen)[:3] == ["New game", "Review", "See the odds"]
    press(screen, "See the odds")
    assert "New game" not in buttons(screen)
    press(screen, "Back to the game", "New game")
    assert not screen.match.winners


def test_a_long_list_of_moves_is_whole():
    match = kv.Match(BASIC, ["Ada", "Ben"])
    match.play(*["hide A", "flip A"] * 45)
    screen = kv.play(match)
    assert source(screen).count("kv-line") == 90
    press(screen, "Undo")
    assert source(screen).count("kv-line") == 88
