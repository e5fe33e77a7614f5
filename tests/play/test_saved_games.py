import json
import os
from pathlib import Path

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._core.language import using_language
from kakerlaviz._play import catalog, saved_games

SAVED = Path(__file__).parents[1] / "saved"  # never edit these: every release must open them
BASIC = SAVED / "v1-duell-basic.json"


def test_the_kept_basic_game():
    match = kv.Match.load(BASIC)
    assert (match.rules, match.players) == (duell.Basic(), ("Zoë", "Stubborn"))
    assert (match.state.roaches, match.state.red) == ((0, -3, -1, -4), None)
    assert match.winners == (0,)


def test_the_kept_game_whose_seats_changed():
    kept = SAVED / "v1-duell-seats-changed.json"
    match = kv.Match.load(kept)
    assert match.players == ("Ada", "Perfect")
    assert "Random flips" in match.describe()


@pytest.mark.parametrize("kept", sorted(SAVED.glob("v1-*.json")), ids=lambda file: file.stem)
def test_a_kept_game_is_saved_as_it_was(kept, tmp_path):
    kv.Match.load(kept).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == kept.read_bytes()


def test_a_kept_game_under_house_rules():
    match = kv.Match.load(SAVED / "v1-duell-house-rules.json")
    assert match.rules == duell.Queen(4, rows=5, reds=2, queen_steps=3)
    assert match.state.roaches == (3, 0, -2, -2, -4)


def test_the_keys_that_files_use_for_bots_never_change():
    keys = [[*catalog.game_of(rules).bots_by_key] for rules in (duell.Basic(), loop.Intro())]
    assert {"Random", "Stubborn", "Greedy", "Dizzy", "Sleepy", "Watchful"} <= {*keys[0]}
    assert {"Perfect", "Mind reader"} <= {*keys[0]}
    assert {"Random", "Hasty", "Cautious", "Planner"} <= {*keys[1]}


def test_the_kept_queen_game():
    match = kv.Match.load(SAVED / "v1-duell-queen.json")
    assert (match.rules, match.state.roaches, match.winners) == (
        duell.Queen(3),
        (3, -2, -1, 0),
        (1,),
    )


SMALL = loop.Board((2, 3), ("roach", "roach", 1), loop.Path(2, 1, (1,)), loop.Path(1, 2))


@pytest.mark.parametrize(
    ("name", "rules", "scores", "winners", "seconds"),
    [
        ("intro", loop.Intro(2, SMALL), (), (1,), None),
        ("action", loop.Action(3, SMALL), (4, 8, 8), (1, 2), 84.564),
        ("duel", loop.Duel(1), (0, 1), (1,), 56.695),
    ],
)
def test_the_kept_kakerlaloop_games(name, rules, scores, winners, seconds):
    match = kv.Match.load(SAVED / f"v1-loop-{name}.json")
    assert (match.rules, match.state.scores, match.winners) == (rules, scores, winners)
    assert match.entries[-1].time == seconds


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_windows_saves_them(encoding, tmp_path):
    text = BASIC.read_text("utf-8").replace("\n", "\r\n").replace("flip A", "FLIP  a")
    (tmp_path / "game.json").write_bytes(text.replace("Zoë", "Jürgen Müller").encode(encoding))
    match, clean = kv.Match.load(tmp_path / "game.json"), kv.Match.load(BASIC)
    assert (match.players[0], match.moves) == ("Jürgen Müller", clean.moves)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "moves": {}}, "'version' is 2, a newer format"),
        ({"version": "1"}, "'version' must be 1"),
        ({"version": True}, "'version'"),
        ({"format": "chess"}, "'format'"),
        ({"moves": None}, "'moves' should be a valid list"),
        ({"moves": ["hide A", 3]}, "'moves', entry 2"),
        ({"moves": ["hide A", "flip B", "flip B"]}, "Move 3, 'flip B'.*already face up"),
        ({"mvoes": []}, "'mvoes' is not part"),
        ({"players": [{"name": "Ada"}]}, "'players'.*list of 2"),
        ({"players": ["Ada", "Ben"]}, "'players', entry 1 holds the wrong kind"),
        ({"rules": {"name": "chess"}}, "'rules'.*duell.Basic.*'chess'"),
        ({"rules": {"name": "duell.Basic"}}, "'reach' is missing"),
        ({"rules": {"name": "duell.Basic", "raech": 4}}, "'raech' is not a parameter"),
        ({"rules": {"name": "duell.Basic", "reach": 9}}, "'rules': reach must be"),
        ({"rules": {"name": "loop.Duel", "rounds": 1, "board": {}}}, "points_die is missing"),
        ({"moves": ["hide A"], "times": [float("nan")]}, "'times' must never run backward"),
        ({"moves": ["hide A"], "times": [-1]}, "'times' must never run backward"),
        ({"players": [{"name": "Ada", "bot": 1}, {}]}, "'bot' should be true or false"),
        ({"players": [{"name": "Ada"}, {}]}, "entry 2, field 'name' is missing"),
        ({"times": [1.0]}, "'times' must have one entry"),
        ({"moves": ["hide A", "flip A"], "times": [2, 1]}, "'times' must never run backward"),
        ({"earlier_players": [{"until": 0, "players": []}]}, "'until' must be a later move"),
        ({"earlier_players": [{"until": 999, "players": []}]}, "'until' must be a later move"),
        ({"earlier_players": [{"until": 2, "players": []}]}, "'earlier_players' must be a list"),
    ],
)
def test_a_faulty_field_is_named(change, cause, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(json.loads(BASIC.read_bytes()) | change))
    with pytest.raises(ValueError, match=f"game.json: .*{cause}"):
        kv.Match.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (BASIC.read_bytes()[:200], "damaged.*line"),
        (b"[]", "not a saved game"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"moves": [], "moves": []}', "'moves' appears twice"),
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (b" " * 5_000_001, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused(content, cause, tmp_path):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        kv.Match.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": None}, "Feld 'moves' muss eine Liste sein."),
        ({"moves": ["hide A", 3]}, "Feld 'moves', Eintrag 2 muss ein Text sein."),
        ({"rules": 3}, "Feld 'rules' enthält einen Wert der falschen Art."),
        ({"rules": {"name": "duell.Basic"}}, "Feld 'rules': 'reach' fehlt."),
        ({"players": []}, "Feld 'players' muss 2 Spieler aufzählen, nicht 0."),
        ({"version": 0}, "Das Feld 'version' muss 1 sein, nicht 0."),
    ],
)
def test_a_fault_is_named_in_german(change, cause):
    with using_language("de"), pytest.raises(ValueError, match=f"^{cause}$"):
        saved_games.read(json.dumps(json.loads(BASIC.read_bytes()) | change))


def test_earlier_players_are_kept():
    earlier = ((2, ("Ada", duell.bots.Random())),)
    record = saved_games.SavedGame(
        duell.Basic(), ("Ada", "Bo"), ["hide A", "flip A"], None, earlier
    )
    assert saved_games.read(saved_games.write(record)) == record


@pytest.mark.parametrize(
    ("rules", "built_in"), [(duell.Basic(), duell.bots.Perfect), (loop.Intro(), loop.bots.Hasty)]
)
def test_a_subclass_is_not_loaded_as_the_built_in_bot(rules, built_in, tmp_path):
    class Mine(built_in):
        pass

    kv.Match(rules, [Mine(), built_in()]).save(tmp_path / "game.json")
    assert kv.Match.load(tmp_path / "game.json").seated == (built_in.name, built_in())


def test_missing_places_are_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot read .*nothing\.json"):
        kv.Match.load(tmp_path / "nothing.json")
    with pytest.raises(ValueError, match=r"Cannot save .*nowhere"):
        kv.Match(duell.Basic()).save(tmp_path / "nowhere" / "game.json")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "game.json"
    file.write_text("precious")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ValueError, match="No space left"):
        kv.Match(duell.Basic()).save(file)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("precious", [file])
