"""A tournament of handed-in files, as students really save and write them."""

import csv
import pickle
import re

import psutil
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._simulation.charts import _short

SHORT = duell.Basic(reach=2)
ANY = "def bot(view, moves):\n    return moves\n"
FIRST = "def bot(view, moves):  # schön\n    return moves[0] if view.laid else moves\n"
PAST = "def bot(view, moves, past):\n    return moves[len(past) % len(moves)]\n"


def inside(line):
    return (
        f"def bot(view, moves):\n    import ctypes, os, sys, time\n    {line}\n    return moves\n"
    )


FAULTS = {
    "syntax": ("x = 1\ndef bot(view)\n", "SyntaxError on line 2"),
    "empty": ("", "no function called bot"),
    "number": ("bot = 3", "no function called bot"),
    "no view": ("\ndef bot():\n    pass", "first parameter is the view.*line 2"),
    "löop": ("x = 1\nwhile True: pass", "still running on line 2 after 1 s"),
    "asks": ("name = input('Name?')", r"line 1: nobody is there to answer input\(\)"),
    "leaves": ("import sys\nsys.exit()", "SystemExit on line 2"),
    "power": (inside("9 ** 9 ** len(moves * 9)"), "still running on line 3|MemoryError on line 3"),
    "quits": (inside("os._exit(1)"), "SystemExit on line 3"),
    "aborts": (inside("os.abort()"), "crashed on line 3: Aborted"),
    "stops": (inside("raise KeyboardInterrupt"), "crashed on line 3: KeyboardInterrupt"),
    "slow": (inside("time.sleep(0.3)"), "too slow"),
    "illegal": (inside("return 'flip E'"), "illegal"),
}


def folder_of(tmp_path, **files):
    for name, source in files.items():
        data = source if isinstance(source, bytes) else source.encode()
        (tmp_path / (name if "." in name else f"{name}.py")).write_bytes(data)
    return tmp_path


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = psutil.Process().children()
    yield
    left = [each for each in psutil.Process().children() if each not in before]
    assert [each for each in left if "bot_process" in " ".join(each.cmdline())] == []


@pytest.mark.slow
def test_each_fault_forfeits_its_own_file_and_costs_the_others_nothing(tmp_path):
    folder = folder_of(tmp_path, Ada=FIRST, Ben=ANY)
    alone = kv.tournament(SHORT, folder, seed=1)
    folder_of(tmp_path, **{name: source for name, (source, _) in FAULTS.items()})
    league = kv.tournament(SHORT, folder, seed=1, seconds=1)
    assert (league.ranking, league.scores) == (alone.ranking, alone.scores)
    assert league.forfeits.keys() == FAULTS.keys()
    for name, (_, cause) in FAULTS.items():
        assert re.match(f"(?s){name}.py .*(?:{cause})", league.forfeits[name])
    league.save(tmp_path / "league.csv")
    with (tmp_path / "league.csv").open(encoding="utf-8-sig") as table:
        assert {row["bot"] for row in csv.DictReader(table)} == {"Ada", "Ben", *FAULTS}


def test_files_as_people_save_and_name_them(tmp_path, capfd):
    files = {
        "Ju\u0308rgen Groß": b"\xef\xbb\xbf" + FIRST.replace("\n", "\r\n").encode(),
        "random": FIRST.encode("cp1252"),
        "Wide.PY": FIRST.encode("utf-16"),
        "Notepad.py.txt": "import os\nos.chdir('..')\n" + inside("print('<b>' * 9)"),
        "__x__": "import sys\nsys.stdout.reconfigure(encoding='utf-8')\n" + ANY,
        "._Ada.py": b"\0\5\x16\7",
        "essay.pdf": "",
    }
    league = kv.tournament(SHORT, str(folder_of(tmp_path, **files)), games=200, seed=1)
    assert (set(league.scores), league.forfeits) == (
        {"Jürgen Groß", "random", "Wide", "Notepad", "__x__"},
        {},
    )
    assert "no .py files: essay.pdf" in repr(league)
    assert capfd.readouterr() == ("", "")
    assert pickle.loads(pickle.dumps(league)) == league


DRAWS = """
import random
import numpy as np
LUCKY = random.random() + np.random.random()
def bot(view, moves):
    dice = random if view.deceiver else np.random
    if not view.laid:
        return "hide " + dice.choice(list("ABCD"))
    return moves if view.greens else "flip " + dice.choice(list("{}"))
print(LUCKY, *set("ABCDEFGH"), *{{Hide(row) for row in "ABCDEF"}})
"""


def test_each_file_draws_its_own_numbers_and_a_seed_repeats_them(tmp_path):
    source = "from kakerlaviz.duell._rules.model import Hide" + DRAWS
    folder = folder_of(tmp_path, Ada=source.format("ABCD"), Ben=source.format("DCBA"))
    one, two = (kv.tournament(SHORT, folder, games=200, seed=1) for _ in range(2))
    assert one.scores["Ada"]["Ben"] == pytest.approx(0.5, abs=0.12)
    assert one == two
    (ada, ben), again = ([bot.printed for bot in run._files.values()] for run in (one, two))
    assert [ada, ben] == again
    assert ada.split()[0] != ben.split()[0]


def test_long_names_keep_the_end_that_tells_them_apart(tmp_path):
    name = "Week 4 homework - Write a bot for Duell_{}_attempt_2026-03-02-10-15-00_bot"
    names = {name.format(student) for student in ("s1001", "s1002")}
    league = kv.tournament(SHORT, folder_of(tmp_path, **dict.fromkeys(names, PAST)), 2, seed=1)
    assert {standing.name for standing in league.ranking} == names
    assert {_short(name, names)[:6] for name in names} == {"…s1001", "…s1002"}
    league.save(tmp_path / "league.csv")
    league.save_reports(tmp_path / "reports")
    with (tmp_path / "league.csv").open(encoding="utf-8-sig") as table:
        assert {row["bot"] for row in csv.DictReader(table)} == names
    assert {file.name for file in tmp_path.glob("reports/*")} == {
        f"{n} - report.txt" for n in names
    }


@pytest.mark.slow
def test_a_hang_in_a_position_that_no_game_reaches_is_no_forfeit(tmp_path):
    hangs = ANY.replace(":", ":\n    while view.roaches == (3,) * 4 and not view.laid: pass", 1)
    folder = folder_of(tmp_path, Ada=hangs, Ben=ANY)
    league = kv.tournament(duell.Basic(), folder, games=241, seed=1, seconds=2)
    assert league.forfeits == {}
    assert "Ada goes wrong in some position" in repr(league)


def test_a_folder_s_games_are_those_of_its_functions_and_have_the_exact_chances(tmp_path):
    rules = SHORT
    last = "def bot(view, moves):\n    return moves if view.laid else {moves[0]: 3, moves[-1]: 1}"
    league = kv.tournament(rules, folder_of(tmp_path, Ada=FIRST, Ben=last), games=10_000, seed=1)
    ada, ben = ((exec(source, names := {}), names["bot"])[1] for source in (FIRST, last))
    exact = (duell.matchup(rules, ada, ben).wins[0] + duell.matchup(rules, ben, ada).wins[1]) / 2
    assert league == kv.tournament(rules, {"Ada": ada, "Ben": ben}, games=10_000, seed=1)
    assert abs(exact - 0.5) > 0.05
    assert league.scores["Ada"]["Ben"] == pytest.approx(exact, abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [SHORT, loop.Intro(beetles=1)], ids=repr)
def test_bots_that_remember_play_move_by_move_on_any_number_of_workers(tmp_path, rules):
    draws = "import random\ndef bot(view, moves):\n    return random.choice(moves)"
    late = "def bot(view, moves, past):\n    return 1 / (len(past) < 9) and moves"
    folder = folder_of(tmp_path, Ada=PAST, Ben=draws, Cem=late)
    one, two = (kv.tournament(rules, folder, games=40, seed=1, workers=n) for n in (1, 2))
    assert one == two
    assert [each.games for each in one.ranking] == [40, 40]
    assert "Cem.py raised ZeroDivisionError on line 2" in one.forfeits["Cem"]


def test_each_student_gets_a_report(tmp_path):
    folder = folder_of(
        tmp_path,
        Ada=ANY.replace(":", ":\n    print('thinking')"),
        Ben=PAST,
        Cem="print('hi')\n1 / 0",
    )
    kv.tournament(SHORT, folder, games=20, seed=1).save_reports(tmp_path / "reports")
    ada, ben, cem = (each.read_text("utf-8") for each in sorted(tmp_path.glob("reports/*")))
    assert all(words in ada for words in ("against Ben", "Report card of Ada.py", "thinking"))
    assert len(ada) < 6000
    assert "no exact report card" in ben
    assert "ZeroDivisionError on line 2" in cem
    assert cem.endswith("hi\n\n")


def test_a_wrong_signature_forfeits_among_functions_too():
    def blind():
        pass

    ada, ben = duell.bots.Random(), duell.bots.Greedy()
    for entries in [blind, ada, ben], {"blind": blind, "Ada": ada, "Ben": ben}:
        league = kv.tournament(SHORT, entries, games=10)
        assert len(league.ranking) == 2
        assert "first parameter is the view" in league.forfeits["blind"]


def test_a_teacher_s_slips_name_their_cause(tmp_path):
    for bots, more, cause in [
        (tmp_path / "nowhere", {}, "No such file"),
        (tmp_path, {}, "2 to 200 .py files, not 0"),
        (tmp_path, {"seconds": float("nan")}, "seconds must be"),
        ([duell.bots.Random()] * 2, {"seconds": 1}, "files of a folder"),
    ]:
        with pytest.raises(ValueError, match=cause):
            kv.tournament(SHORT, bots, **more)
