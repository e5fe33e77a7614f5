"""Games and polls on the teacher's screen, from asking to the export."""

import csv
import sys
from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz import _exercises, classroom, duell, theory
from kakerlaviz._core import language
from kakerlaviz.duell._tours import TITLES, tour
from tests.widgets.host.test_host import (
    at_desk,
    cyrillic,  # noqa: F401
    fast_forward,
    network,  # noqa: F401
    unmarked_on_the_phone,
    unmarked_on_the_screen,
    upload,
)
from tests.widgets.user import buttons, field, press, reads, source, styled

DILEMMA = theory.Game([[(3, 3), (0, 5)], [(5, 0), (1, 1)]], ["Share", "Grab"], ["Share", "Grab"])


def vote(phones, *picks):
    for phone, pick in zip(phones, picks, strict=True):
        phone.listen()
        assert phone.press(f"answer {pick}")["counted"]


def test_a_game_shows_the_answers_first_and_the_equilibrium_after():
    screen = kv.host()
    phones = at_desk(screen, "Ada", "Ben", "Cy", "Di")
    screen.ask(DILEMMA)
    vote(phones, *"AAAB")
    screen.ask(DILEMMA)  # the cell, run again
    press(screen, "Reveal")
    assert styled(screen, "headline") == "Chosen most: Share"
    assert "equilibrium" not in reads(screen)
    assert "earn 5 a game" in phones[3].look()["lines"][0]
    press(screen, "Equilibrium")
    assert (
        styled(screen, "headline")
        == "Grab earns 5 against everyone else. The class's mean is 2.75."
    )
    assert "Share 75% 0% Grab 25% 100%" in reads(screen)
    assert "p <" not in reads(screen)
    press(screen, "Statistics")
    assert "Share 3 2 Grab 1 5" in reads(screen)
    assert "Luck alone would give about 0." in reads(screen)
    press(screen, "Ask again")
    vote(phones[:2], *"BB")
    press(screen, "Reveal", "Trend")
    assert styled(screen, "headline") == "Grab went from 25% to 100%."
    press(screen, "Leaderboard")
    assert "Di 1 3 Ada 2 1.5" in reads(screen)  # Di's missed round counts as its mean, 1


def test_a_classic_is_asked_with_no_code_by_hands_and_a_sheet_and_resumes():
    screen = kv.host()
    field(screen, "Question").label = "Game"
    field(screen, "Game").label = "Penalty kicks"
    field(screen, "Kicker: Left").value = "3"
    press(screen, "Use counts")
    upload(screen, "a.csv", b"name,Keeper,Kicker\nAda,Left,Right\n")
    screen.close()
    screen = kv.host()
    assert field(screen, "Kicker: Left").value == "3"
    press(screen, "Reveal")
    assert "Kicker Left 75% Right 25% Keeper Left 100% Right 0%" in reads(screen)
    press(screen, "Reopen", "Withdraw file", "Reveal", "Equilibrium")
    assert styled(screen, "headline").startswith("Keeper: Left earns 42 against everyone else")
    press(screen, "Statistics", "Leaderboard", "Trend", "Ask again")
    assert field(screen, "Kicker: Left").value == ""


def test_a_bet_is_voted_on_twice_before_its_answer_is_out():
    screen = kv.host()
    phones = at_desk(screen, "Ada", "Ben")
    field(screen, "Question").label = "Poll"
    field(screen, "Bet").value = "bet-raised-stakes"
    press(screen, "Ask the class")
    vote(phones, *"AA")
    press(screen, "Reveal", "Ask again")
    vote(phones, *"AC")
    press(screen, "Reveal")
    assert "More than half the time 100% 50% Still half 0% 0% Less than half 0% 50%" in reads(
        screen
    )
    assert "✓" not in reads(screen)
    assert "votes are in" in phones[1].look()["prompt"]
    press(screen, "Right answer")
    assert "50% were right, after 0%." in reads(screen)
    assert phones[1].look()["prompt"] == "You are right: Less than half"
    field(screen, "Round").label = "1"
    assert "✓" not in reads(screen)


def test_every_bet_of_the_course_can_be_asked_and_a_new_one_appears_by_itself(monkeypatch):
    monkeypatch.setitem(
        _exercises.ALL, "new", kv.Question("Is it new?", "Yes", options=["Yes", "No"])
    )
    for each in _exercises.ALL.values():
        if each.options:  # each is within a poll's limits
            classroom.Poll(repr(each).splitlines()[0], each.options)
    screen = kv.host(language="de")
    field(screen, "Frage").index = 2
    groups, bets = field(screen, "Aus"), field(screen, "Wette")
    assert "Is it new?" in dict(bets.options)
    asked = set()
    for group in range(1, len(groups.options) - 1):
        groups.index = group
        for index in range(len(bets.options)):
            bets.index = index
            assert "<svg" in source(screen)
            asked.add(bets.value)
    assert {"duell.Basic 8", "loop.Duel 1"} < asked
    screen.ask(kv.exercise("new"))
    assert "Is it new?" in reads(screen)
    screen.ask("duell.Basic 1")
    assert "Darfst du" in reads(screen)


def test_a_typed_poll_keeps_its_right_option_off_the_projector():
    screen = kv.host()
    field(screen, "Question").label = "Poll"
    field(screen, "From").label = "My own question"
    press(screen, "Ask the class")
    assert "Type the question first" in reads(screen)
    field(screen, "I ask").value = "Which?"
    field(screen, "Options").value = "a) Tea\r\n\r\nb) Milk \n"
    field(screen, "Right one").value = "c"
    press(screen, "Ask the class")
    assert "from A to B" in reads(screen)
    field(screen, "Right one").value = "b"
    field(screen, "Milk").value = "4"
    press(screen, "Use counts", "Reveal", "Right answer")
    assert "✓ Milk 100%" in reads(screen)


def type_poll(screen, question, options, right=None):
    press(screen, "Everyone")
    field(screen, "Question").label = "Poll"
    field(screen, "From").label = "My own question"
    field(screen, "I ask").value, field(screen, "Options").value = question, options
    if right:
        field(screen, "Right one").value = right


@pytest.mark.parametrize("typed", [True, False])
def test_a_typed_poll_inherits_no_right_option(typed):
    screen = kv.host()
    if typed:
        type_poll(screen, "Which?", "Tea\nMilk", "b")
    else:
        screen.ask(classroom.Poll("Which?", ["Tea", "Milk"], "Milk"))
    field(screen, "Milk").value = "1"
    press(screen, "Use counts", "Reveal")
    type_poll(screen, "Cats or dogs?", "Cats\nDogs")
    field(screen, "Dogs").value = "1"
    press(screen, "Use counts", "Reveal")
    assert "Right answer" not in buttons(screen)
    assert [row["score"] for row in screen.answers] == [1, None]


def test_a_polls_right_option_is_corrected_in_both_its_votes():
    screen = kv.host()
    phones = at_desk(screen, "Ada", "Ben")
    for _ in range(2):
        screen.ask(classroom.Poll("Which?", ["Tea", "Milk"], "Tea", why="Tea it is."))
        vote(phones, *"AB")
        press(screen, "Reveal")
    with pytest.raises(IndexError):  # the menu would give the right option away
        field(screen, "Right one")
    press(screen, "Right answer")
    field(screen, "Right one").value = "Milk"
    assert "✓ Milk" in reads(screen)
    assert (phones[1].look()["prompt"], phones[1].page["lines"]) == ("You are right: Milk", [])
    assert [row["score"] for row in classroom.read_class("class.jsonl")] == [0, 1, 0, 1]
    field(screen, "Right one").value = ""
    assert {row["score"] for row in screen.answers} == {None}


def test_ask_again_leaves_what_is_typed_for_the_next_round():
    screen = kv.host()
    type_poll(screen, "Which?", "Tea\nMilk")
    field(screen, "Milk").value = "1"
    press(screen, "Use counts", "Reveal")
    type_poll(screen, "Cats or dogs?", "Cats\nDogs", "a")
    press(screen, "Results", "Ask again")
    assert "Which? Tea Milk" in reads(screen)
    press(screen, "Cancel the round")
    typed = [field(screen, label).value for label in ("I ask", "Options", "Right one")]
    assert typed == ["Cats or dogs?", "Cats\nDogs", "a"]


def test_hands_follow_their_options_when_labels_are_edited():
    screen = kv.host()
    type_poll(screen, "Which?", "Tea\nMlik")
    field(screen, "Tea").value, field(screen, "Mlik").value = "3", "4"
    for options in ("Tea\nMilk", "Tea", "Water\nMilk\nTea"):
        field(screen, "Options").value = options
    assert [field(screen, option).value for option in ("Water", "Milk", "Tea")] == ["", "4", "3"]
    field(screen, "Options").value = "Cats\nDogs"
    assert [field(screen, option).value for option in ("Cats", "Dogs")] == ["", ""]


def test_the_projector_and_the_phones_give_the_same_earnings():
    screen = kv.host()
    phones = at_desk(screen, "Ada", "Ben", "Cy")
    screen.ask(DILEMMA)
    vote(phones, *"AAB")
    press(screen, "Reveal", "Statistics")
    assert "Share 2 1.5 Grab 1 5 Grab earns 5 against everyone else" in reads(screen)
    assert "Against everyone else you earn 1.5 a game" in phones[0].look()["lines"][0]
    assert "Against everyone else you earn 5 a game" in phones[2].look()["lines"][0]


def test_labels_stay_text_on_the_screen_and_in_exports_which_read_back_in():
    labels = ["<img src=x>", "=1+1"]
    screen = kv.host()
    phones = at_desk(screen, "@Ada", "Ben")
    game = theory.Game([[1, -2.5], [0, 1]], labels, labels, title="<img src=y>", players=labels)
    for question, picks in (
        (classroom.Poll("=A1<img src=y>", labels, "=1+1"), "AB"),
        (game, ("A B", "B B")),
    ):
        screen.ask(question)
        vote(phones, *picks)
        for view in ("Everyone", "Reveal", "Right answer", "Equilibrium", "Statistics", "Trend"):
            press(screen, *{view} & {*buttons(screen)})
            assert "<img src=x>" in reads(screen)
            assert "<img src=" not in source(screen)
    field(screen, "with").label = "semicolons"
    press(screen, "Export CSV", "Export all")
    rows = [
        *csv.DictReader(Path("class-all.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    ]
    assert [row.pop("score") for row in rows] == ["0,0", "1,0", "-1,75", "1,75"]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert screen.answers == classroom.read_class("class.jsonl")
    press(screen, "Ask again")
    upload(screen, "a.csv", Path("class-round-2.csv").read_bytes())
    first, again = (
        [(r["name"], r["choice"]) for r in screen.answers if r["round"] == n] for n in (2, 3)
    )
    assert first == again


def test_export_all_saves_the_finished_games(clock):
    screen = kv.host(simulated=2)
    press(screen, "Results", "Export all")
    assert "no answers and no finished games" in reads(screen)
    press(screen, "Tables", "Seat the class")
    fast_forward(screen, clock, lambda: screen.matches)
    press(screen, "Results", "Export all")
    assert kv.Match.load("rehearsal-games/game-1.json").moves == screen.matches[0].moves


def test_a_duell_position_from_a_cell_keeps_its_rules():
    screen = kv.host()
    screen.ask(duell.Queen(reach=2), (1, 0, 0, -1), "B")
    field(screen, "hide in A").value = "1"
    press(screen, "Reveal", "Ask again")
    field(screen, "hide in B").value = "1"
    assert [row["question"] for row in screen.answers] == 2 * [
        "duell.Queen(reach=2) A+1 B+0 C+0 D-1 queen B"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((duell.Basic(rows=5),), "house rule rows=5"),
        ((duell.Queen(queen_steps=3),), "house rule queen_steps=3"),
        ((theory.Game([[1] * 7] * 2),), "6"),
        ((theory.Game([[1, 2], [3, 4]], ["x" * 25, "y"]),), "24"),
        ((theory.Game([[10**7, 2], [3, 4]]),), "1,000,000"),
        ((DILEMMA, (0, 0, 0, 0)), "only with Duell"),
        (("bet-nothing",), "bet-luck.*duell.Basic 8"),
        (([[1, 2], [3, 4]],), "theory.Game"),
    ],
)
def test_what_cannot_be_asked_is_refused_by_name(arguments, cause):
    screen = kv.host()
    with pytest.raises(ValueError, match=cause):
        screen.ask(*arguments)
    assert "Ask the class" in buttons(screen)


def test_a_rehearsal_of_games_and_polls_shows_no_unmarked_word(cyrillic, clock, monkeypatch):  # noqa: F811
    marked = language._catalog("xx").gettext  # or the kicker and the keeper would have one name
    monkeypatch.setattr(
        type(language._catalog("xx")), "gettext", lambda _, m: marked(m) + "я" * (m == "Keeper")
    )
    screen = kv.host(simulated=5)
    (phone,) = at_desk(screen, "A")
    everyone = cyrillic("{students} of {present}").format(students=6, present=6)
    views = "Right answer", "Equilibrium", "Statistics", "Leaderboard", "Trend", "Export all"
    chicken, flat = [[(0, 0), (-1, 1)], [(1, -1), (-9, -9)]], [[(1, 0)] * 3] * 2
    for question in (*map(theory.Game, (chicken, chicken, flat)), *["loop.Intro 1"] * 2):
        screen.ask(question)
        assert unmarked_on_the_phone(phone.look()) == set()
        phone.press("answer A A"), phone.press("answer A")
        fast_forward(screen, clock, lambda: everyone in reads(screen))
        for label in map(cyrillic, ("Everyone", "Reveal", *views[:-1])):
            press(screen, *{label} & {*buttons(screen)})
            assert unmarked_on_the_screen(screen) | unmarked_on_the_phone(phone.look()) == set()


def test_the_website_says_that_phones_need_a_server_and_rehearses(monkeypatch, clock):
    host = kv.host
    monkeypatch.setattr(sys, "platform", "emscripten")
    host()
    screen = host()
    assert "Phones need a server" in reads(screen)
    assert "Open to the room" not in buttons(screen)
    field(screen, "hide in D").value = "5"
    press(screen, "Use counts", "Reveal", "Join", "Class", "New class")
    screen = host(simulated=3)
    press(screen, "Ask the class")
    clock.wait(15)
    assert "3 of 3" in reads(screen)


def test_flips_on_paper_take_house_rules_and_are_corrected_resumed_and_exported():
    screen = kv.host()
    field(screen, "Question").label = "Flips"
    field(screen, "House rules").value = True
    field(screen, "Rows").value, field(screen, "Red tiles").value = 5, 2
    field(screen, "0 greens").value, field(screen, "3 greens").value = "4 + 3+1", "1"
    press(screen, "Use counts")
    assert "Turns with 3 greens: 11% 9 turns" in reads(screen)
    assert "1/10" not in reads(screen)
    screen.close()
    screen = kv.host()
    press(screen, "Reveal", "Reopen")
    field(screen, "3 greens").value = "2"
    press(screen, "Reveal")
    assert styled(screen, "headline") == (
        "The room found 3 greens in 20% of 10 turns. The chance is 1/10 = 10%."
    )
    assert all(shown in reads(screen) for shown in ("2/5", "3/10", "1/5", "5 rows, 2 reds"))
    press(screen, "Export CSV", "Ask again")
    upload(screen, "again.csv", Path("class-round-1.csv").read_bytes())
    assert [row["greens"] for row in screen.answers] == ([0] * 8 + [3] * 2) * 2
    upload(screen, "form.csv", b"Email;Name;Greens\na@b.example;Ada;1\na@b.example;Ada;2\n")
    assert [row["greens"] for row in screen.answers][10:] == [1, 2]


def test_flips_are_rehearsed_with_simulated_students(clock):
    screen = kv.host(simulated=24)
    screen.ask(classroom.Flips())
    fast_forward(screen, clock, lambda: len(screen.answers) > 100)
    press(screen, "Reveal")
    assert f"of {len(screen.answers)} turns" in styled(screen, "headline")
    assert "Simulated students" in reads(screen)


@pytest.mark.parametrize("name", TITLES)
def test_each_bet_of_a_tour_is_put_to_the_class_with_its_picture(name):
    screen = kv.host()
    (ada,) = at_desk(screen, "Ada")
    questions = [step.question for step in tour(name).steps if step.question]
    assert questions
    for number, question in enumerate(questions, 1):
        screen.ask(f"{name} {number}")
        right = next(option for option in question.options if option.right)
        assert "<svg" in source(screen)
        assert question.text in ada.look()["prompt"]
        assert right.why not in reads(screen)
        vote([ada], "ABCDEFGH"[question.options.index(right)])
        press(screen, "Reveal", "Right answer")
        assert ada.look()["prompt"] == f"You are right: {right.text}"


def test_a_classics_table_comes_with_its_meaning_and_stays_in_the_results():
    screen = kv.host()
    (ada,) = at_desk(screen, "Ada")
    screen.ask(theory.classic("prisoner's dilemma"))
    assert "years of prison spared" in ada.look()["story"]
    vote([ada], "A")
    for label in ("Everyone", "Reveal", "Equilibrium"):
        press(screen, label)
        assert "Stay silent 3 3 0 5 Confess 5 0 1 1" in reads(screen)
        assert "years of prison spared" in reads(screen)
        assert "“Stay silent”, they get 5 and 0." in reads(screen)
