"""What the teacher's screen counts, and how each slip is put right."""

import csv
import re
import shutil
import time
from pathlib import Path
from random import Random

import ipywidgets as w
import pytest
from numpy.random import default_rng

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._play.catalog import game_of
from kakerlaviz.classroom._analysis import results
from kakerlaviz.classroom._analysis.roles import ranks
from kakerlaviz.classroom._server.takeover import Claim
from tests.classroom.phones import SocketPhone
from tests.classroom.store.test_journal import VERSION_1
from tests.widgets.host.test_host import (
    answer,
    at_desk,
    enrol,
    fast_forward,
    network,  # noqa: F401
    stored,
    upload,
)
from tests.widgets.user import (
    buttons,
    field,
    has_class,
    pass_class_time,
    port,
    press,
    reads,
    server,
    source,
    visible,
)

FOUR = b"name,hide,order\nAnna,A,ABC\nBen,B,BCD\nCy,C,CAB\nDi,D,DAB\n"


@pytest.fixture(autouse=True)
def no_charts(monkeypatch):
    """Painting them is most of these tests' time."""
    monkeypatch.setattr("kakerlaviz._draw.chart.png", lambda figure: b"")


def raise_hands(screen, count=9):
    field(screen, "hide in A").value = str(count)
    press(screen, "Use counts")


def sheet_round(screen, rows):
    press(screen, "Everyone")
    upload(screen, "a.csv", f"name,hide,order\n{rows}".encode())
    press(screen, "Reveal")


def so_far(screen):
    press(screen, "Results", "Leaderboard")
    rows = re.findall(
        "<tr><td>(.*?)</td><td>(.*?)</td><td>(.*?)</td>", source(screen).split("So far")[1]
    )
    return {name: (int(rounds), mean) for name, rounds, mean in rows}


@pytest.mark.parametrize(
    "detour",
    [
        ("Cancel the round",),
        ("Class", "New class"),
        ("Machine", "Start the game"),
        ("Tables", "Seat the class"),
        ("Reveal",),
        ("Withdraw counts",),
    ],
)
def test_hands_never_reach_another_round(detour):
    screen = kv.host()
    raise_hands(screen)
    press(screen, *detour, "Everyone")
    upload(screen, "a.csv", FOUR)
    assert "Answers to be revealed: 4." in reads(screen)
    press(screen, "Reveal")
    assert "Answers: 4." in reads(screen)


def test_typed_hands_are_listed_at_once_and_outlast_a_cancel():
    screen = kv.host()
    upload(screen, "a.csv", FOUR)
    field(screen, "hide in A").value = "9"
    press(screen, "Cancel the round", "Undo")
    assert "Typed counts: 9. From the file: 4. Answers to be revealed: 13." in reads(screen)
    press(screen, "Withdraw file")
    assert "revealed: 9." in reads(screen)
    press(screen, "Undo", "Withdraw counts", "Withdraw file")  # a double click, as the rows move up
    assert "revealed: 4." in reads(screen)
    press(screen, "Undo", "Reveal")
    assert "Answers: 13." in reads(screen)


def test_hands_that_are_listed_outlive_the_screen():
    first = kv.host()
    field(first, "hide in A").value = "5"
    press(first, "Ask the class")
    field(first, "hide in B").value = "2"
    first.close()
    second = kv.host()
    assert "Typed counts: 7." in reads(second)
    assert field(second, "hide in B").value == "2"


def test_only_a_whole_number_counts_as_hands_and_an_empty_box_as_none():
    screen = kv.host()
    upload(screen, "a.csv", FOUR)
    field(screen, "hide in A").value = "5"
    for typed in ("2.5", "99999", "-1", "five", "1e3"):
        field(screen, "hide in A").value = typed
        press(screen, "Reveal")
        assert f"{typed}' is no count (hide in A)" in reads(screen)
    field(screen, "hide in A").value = ""
    press(screen, "Reveal")
    assert "Answers: 4." in reads(screen)


def test_a_revealed_round_is_corrected_by_adding_records():
    screen = kv.host()
    ada, ben = enrol(screen, "Ada"), enrol(screen, "Ben")
    raise_hands(screen, 90)
    answer(ada, "answer D DABC")
    answer(ben, "answer A ABCD")
    press(screen, "Reveal")
    before = Path("class.jsonl").read_bytes()
    press(screen, "Everyone", "Ask the class", "Results", "Reopen")
    assert field(screen, "hide in A").value == "90"
    field(screen, "hide in A").value = "9"
    press(screen, "Class", "Withdraw answer", "Undo", "Withdraw answer")
    ada = SocketPhone(port(screen), ada.secret)
    ada.hello()
    answer(ada, "answer B BACD")
    press(screen, "Everyone", "Reveal")
    corrected = reads(screen)
    assert "Answers: 11." in corrected
    press(screen, "Export CSV")
    assert kv.classroom.read_choices("class-round-1.csv").hide == {"A": 10, "B": 1, "C": 0, "D": 0}
    assert Path("class.jsonl").read_bytes().startswith(before)


def test_a_deleted_round_counts_nowhere_until_it_is_restored():
    screen = kv.host()
    for hide in "ABD":
        sheet_round(screen, f"Anna,{hide},ABC\nBen,B,DAB")
    whole = so_far(screen)
    field(screen, "Round").label = "2"
    press(screen, "Delete round")
    assert "Round 2 is deleted" in reads(screen)
    screen.close()
    screen = kv.host()
    assert so_far(screen)["Anna"][0] == 2
    field(screen, "Round").label = "2 (deleted)"
    press(screen, "Restore")
    field(screen, "Round").label = "3"
    assert so_far(screen) == whole


def test_so_far_tells_people_apart_and_leaves_out_rounds_without_names():
    screen = kv.host()
    phone = enrol(screen, "Cy")
    press(screen, "Ask the class")
    answer(phone, "answer D DABC")
    sheet_round(screen, "Anna,A,ABC\nBen,B,BCD\nBen,D,DAB")
    sheet_round(screen, "anna ,D,ABC\nBen,B,BCD\nBen,D,DAB\nCY,A,ABC")
    table = so_far(screen)
    assert {name: rounds for name, (rounds, _) in table.items()} == dict.fromkeys(
        ["Anna", "Ben", "Ben (2)", "Cy"], 2
    )
    press(screen, "Everyone")
    raise_hands(screen)
    press(screen, "Reveal")
    assert so_far(screen) == table
    press(screen, "Everyone")
    upload(screen, "a.csv", b"hide,order\nA,ABC\nB,BCD\n")
    press(screen, "Reveal")
    assert so_far(screen) == table
    press(screen, "Class", "Hide names")
    hidden = so_far(screen)
    assert [*hidden.values()] == [*table.values()]
    assert not set(hidden) & set(table)


def test_a_phone_and_a_sheet_row_of_one_name_in_one_round_are_two_students():
    screen = kv.host()
    phone = enrol(screen, "Anna")
    press(screen, "Ask the class")
    answer(phone, "answer D DABC")
    for _ in range(2):
        sheet_round(screen, "Anna,A,ABC")
    assert {name: row[0] for name, row in so_far(screen).items()} == {"Anna": 1, "Anna (2)": 2}


def test_the_trend_simulates_luck_once_for_rounds_of_one_size(monkeypatch):
    screen, simulations = kv.host(), []
    for hide in "ABCD":
        sheet_round(screen, f"Anna,{hide},ABC\nBen,B,DAB")
    monkeypatch.setattr(results, "fixed_rng", lambda: simulations.append(1) or default_rng(0))
    press(screen, "Trend")
    assert "The best reply gained" in reads(screen)
    assert len(simulations) <= 2 + 4  # each role's luck, and its error in the first and last round


def exported(name):
    return [*csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())]


def test_an_export_names_its_students_class_and_round_whatever_happens_later():
    screen = kv.host()
    phone = enrol(screen, "Ada")
    press(screen, "Class")
    field(screen, "Name").value = "Maths 7b"
    press(screen, "Everyone", "Ask the class")
    answer(phone, "answer D DABC")
    sheet_round(screen, "Ben,A,ABC")
    press(screen, "Leaderboard")
    board = reads(screen).partition("Live class")[0]
    press(screen, "Export CSV", "Class", "Remove", "Results")
    assert reads(screen).startswith(board)
    press(screen, "Class", "Hide names", "Results", "Export CSV")
    assert "names that this screen hides" in reads(screen)
    assert "Ada" not in reads(screen)
    rows = exported("class-round-1.csv")
    assert rows == exported("class-round-1-2.csv")
    assert [(row["name"], row["class"], row["round"]) for row in rows] == [
        (name, "Maths 7b", "1") for name in ("Ada", "Ben")
    ]
    assert kv.classroom.read_choices("class-round-1.csv").students == 2


def test_remove_takes_one_student_and_undo_gives_back_their_answer():
    screen = kv.host()
    ada, _ = at_desk(screen, "Ada", "Ben")
    press(screen, "Ask the class")
    ada.listen()
    ada.press("answer D DABC")
    press(screen, "Class")
    remove = field(screen, "Remove")
    remove.click()
    remove.click()
    assert "1 joined" in reads(screen)
    press(screen, "Undo", "Everyone")
    assert "1 of 2" in reads(screen)


def test_new_class_resets_every_form_and_an_earlier_class_reopens_with_its_seats(clock):
    screen = kv.host()

    def forms():
        found = []
        for page in ("Everyone", "Results", "Machine", "Tables", "Class"):
            press(screen, page)
            kinds = w.Dropdown | w.Text
            found += [(each.description, each.value) for each in visible(screen, kinds)]
        return [each for each in found if each[0] != "Earlier classes"]

    fresh, phone = forms(), enrol(screen, "Ada")
    field(screen, "Name").value, field(screen, "New name").value = "7b", "Eve"
    for page in ("Machine", "Tables"):
        press(screen, page)
        field(screen, "Game").index = 1
    press(screen, "Everyone")
    field(screen, "Queen").value, field(screen, "A").value = "B", -2
    raise_hands(screen)
    press(screen, "Class", "New class", "New class")
    assert "Undo" in buttons(screen)
    assert forms() == fresh
    assert field(screen, "Earlier classes").label == "7b (students: 1, rounds: 0)"
    enrol(screen, "Ben")
    press(screen, "Reopen")
    assert SocketPhone(port(screen), phone.secret).hello() == {"seated": True}
    clock.wait(0.2)
    assert "Ada" in reads(screen)
    press(screen, "Undo")
    assert "Ben" in reads(screen)
    clock.wait(1)
    press(screen, "Reopen", "Everyone")
    assert field(screen, "hide in A").value == "9"
    assert screen.answers[0]["question"].endswith("A-2 B+0 C+0 D+3 queen B")


def test_a_chosen_move_is_not_called_drawn(clock):
    screen = kv.host()
    (ada,) = at_desk(screen, "Ada")
    press(screen, "Machine")
    for button, move, news in (
        ("Play", "hide A", "The teacher chose “hide A”, which had 1 of 1."),
        ("Play", "hide B", "The teacher chose “hide A”, which had 0 of 1."),
        ("Draw a vote", "hide C", "The vote drawn was “hide C”, which had 1 of 1."),
    ):
        press(screen, "Start the game")
        ada.listen()
        ada.press(move)
        clock.wait(1)
        press(screen, button)
        assert news in reads(screen)
    screen.close()
    assert "The class played “hide C”" in reads(kv.host())


def test_a_game_against_the_machine_can_be_played_on_and_reviewed_later(clock):
    screen = kv.host()
    at_desk(screen, "Ada")
    press(screen, "Machine")
    field(screen, "Machine", 1).label = "Random"
    press(screen, "Start the game", "Play", "Everyone", "Ask the class", "Machine")
    assert "stopped before its end" in reads(screen)
    press(screen, "Play on")
    while "Review" not in buttons(screen):
        clock.wait(1)
        fast_forward(screen, clock, lambda: {"Play", "Review"} & set(buttons(screen)))
        press(screen, *{"Play"} & set(buttons(screen)))
    press(screen, "Everyone", "Ask the class")
    screen.close()
    screen = kv.host()
    press(screen, "Machine", "Review")
    assert "Review: Kakerlaken Duell" in reads(screen)


def test_an_upload_during_tables_is_taken_and_undo_seats_everyone_again():
    screen = kv.host()
    ada, ben = at_desk(screen, "Ada", "Ben")
    press(screen, "Tables")
    field(screen, "Game").label = "Kakerlaloop Intro, 3 players"
    press(screen, "Seat the class", "Everyone")
    seated = ada.look()["lines"]
    upload(screen, "a.csv", FOUR)
    assert "From the file: 4." in reads(screen)
    press(screen, "Undo")
    assert ada.look()["lines"] == seated
    ben.handler.disconnect(ben.line)
    press(screen, "Tables", "Bots for the absent")
    assert "Ben" not in reads(screen)
    press(screen, "Undo")
    assert "Ben away" in reads(screen)
    screen.close()
    screen = kv.host()
    assert field(screen, "Game").label == "Kakerlaloop Intro, 3 players"
    assert "Kakerlaloop Intro, 3 players. Playing: 1." in reads(screen)
    press(screen, "Results")
    assert "From a file: 4." in reads(screen)


def test_a_double_click_does_not_reverse_a_switch():
    screen = kv.host()
    press(screen, "Class", "Hide names", "Show names", "Lock the room", "Unlock the room")
    assert {"Show names", "Unlock the room"} <= set(buttons(screen))


def test_a_class_that_was_taken_over_says_so_and_offers_nothing(clock):
    screen = kv.host()
    newer = Claim(Path("class.jsonl").resolve())  # as another kernel makes it
    for _ in range(2000):  # a thread notices it
        time.sleep(0.01)
        clock.wait(0.2)
        if not buttons(screen):
            break
    newer.end()
    assert "moved to another tab" in reads(screen)
    assert buttons(screen) == []


def results_of(screen):
    """Every view of every round, and every game, as the screen words them."""
    seen = []
    for page, menu in (("Results", "Round"), ("Machine", "Watch"), ("Tables", "Watch")):
        press(screen, page)
        for each in [m for m in visible(screen, w.Dropdown) if m.description == menu]:
            for index in range(len(each.options)):
                each.index = index
                if "Leaderboard" in buttons(screen):
                    press(screen, "Leaderboard")
                if page == "Results":
                    seen.append(reads(screen).partition("Live class")[0])
                seen.append(each.label)
    room = server(screen).room
    games = [g for each in room.history for g in getattr(each, "games", {0: each}).values()]
    seen += [(g.named_match().players, g.match.moves) for g in games if hasattr(g, "match")]
    seen += [each.choices(named=True) for each in room.rounds]
    return seen, [room.activity.page(each.number).lines for each in room.roster.present]


def test_an_old_file_shows_the_results_it_always_did():
    shutil.copy(VERSION_1, "class.jsonl")
    screen = kv.host()
    press(screen, "Results")
    field(screen, "Round").label = "1"
    press(screen, "Leaderboard")
    asked = stored("ask")[0]
    shown = reads(screen)
    press(screen, "Export CSV")
    choices = kv.classroom.read_choices("class-round-1.csv")
    expected = kv.classroom.analyse(choices, duell.Basic(), asked["roaches"])
    scored = zip(choices.answers, expected.question.scores(choices.answers), strict=True)
    names, means = zip(*((a.name, score.mean) for a, score in scored if score), strict=True)
    board = sorted(zip(ranks(means), names, means, strict=True), key=lambda row: row[0])
    rows = " ".join(f"{r} {n} {100 * s:.1f}%".replace(".0%", "%") for r, n, s in board)
    assert "Answers: 6." in shown
    assert rows in shown


def monkey(screen, clock, dice):
    """One press, choice, upload, tap or wait, at random."""
    room, roll = server(screen).room, dice.random()
    tabs = {"Everyone", "Results", "Machine", "Tables", "Class", "Join"}
    if roll < 0.15:
        press(screen, dice.choice(sorted(tabs)))
    elif roll < 0.55:
        rare = {"New class", "Delete for good"} if dice.random() < 0.8 else set()
        left_alone = tabs | rare | {"Review", "Save printables", "Open to the room"}
        offered = [b for b in visible(screen, w.Button) if b.description not in left_alone]
        if offered:  # a disabled one stands for a click that came too late
            button = dice.choice(offered)
            for _ in range(dice.choice([1, 1, 2])):
                button.click()
    elif roll < 0.7:
        kinds = w.Dropdown | w.Text
        if fields := [each for each in visible(screen, kinds) if not each.disabled]:
            each = dice.choice(fields)
            if isinstance(each, w.Dropdown):
                each.index = dice.randrange(len(each.options))
            else:
                each.value = dice.choice(["", "anna", "<b>", "0", "2", "2"])
    elif roll < 0.75 and has_class(field(screen, "Everyone"), "kv-chosen"):
        upload(screen, "a.csv", dice.choice([FOUR, b"name,hide,order\nanna,D,ABC\n", b"nonsense"]))
    elif roll < 0.8 and not room.locked and len(room.roster.everyone) < 5:
        number = len(room.roster.everyone)
        room.set_online(room.join(f"S{number}", str(number)), True)
    else:
        for student in room.roster.present:
            room.set_online(student, dice.random() < 0.9)
            for _ in range(dice.randrange(8)):
                activity, number = room.activity, student.number
                picks = [k.pick for g in activity.page(number).groups for k in g.keys if k.pick]
                if picks and activity in room.rounds:
                    picks = [" ".join(["answer", *activity.question.made_up(0, dice)])]
                if picks:
                    room.press(number, room.step(number), dice.choice(picks))
        pass_class_time(screen, 1.5)
    clock.wait(dice.choice([0, 0.2, 0.6]))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 10))]
)
def test_a_monkey_finds_no_fault_and_its_class_resumes_to_the_same_results(
    seed, clock, held_class_time, faults, monkeypatch
):
    monkeypatch.setattr(results.Results, "chart", lambda _: None)
    monkeypatch.delitem(game_of(kv.loop.Intro()).bots_by_key, "Perfect")  # it solves for a minute
    screen, dice = kv.host(), Random(seed)
    for _ in range(3):
        for _ in range(150):
            monkey(screen, clock, dice)
            assert not faults
        room = server(screen).room
        with room.lock:
            if not room.roster.everyone:  # or the class would have no file
                room.configure(locked=False, hide_names=False)
                room.join("Ada", "a")
        before = results_of(screen)
        online = [each.online for each in room.roster.present]
        screen.close()
        screen = kv.host()
        for student, was in zip(server(screen).room.roster.present, online, strict=True):
            student.online = was
        assert results_of(screen) == before
