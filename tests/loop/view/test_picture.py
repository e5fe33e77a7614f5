"""The picture and the sentences."""

import math
from itertools import combinations
from xml.etree import ElementTree

import pytest

from kakerlaviz import loop
from kakerlaviz._draw.display_state import DisplayState, Motion
from kakerlaviz._draw.scene import Group, Text
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.loop import Action, Duel, Intro, position
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._view import picture
from kakerlaviz.loop._view import sprites as loop_sprites
from kakerlaviz.loop._view import text as words
from kakerlaviz.loop._view.layout import KERB, WALL, layout
from kakerlaviz.loop._view.layout import centres as centres_of
from kakerlaviz.loop._view.move_markers import choices
from tests.loop.boards import EXTREMES, random_board
from tests.loop.playing import happenings, play, random_game, rule_sets

NAMES = ("Ada", "Bo", "Wilhelmina Wolfeschlegelsteinhausen", "<Dee & Co>")
BOARDS = [loop.Board(), *EXTREMES, *map(random_board, range(3))]


def draw(state, motions=(), **look):
    offered = frozenset(p for turn in engine.turns(state) for m in turn.moves for p in m.picks)
    names = NAMES[: state.rules.players]
    return picture.draw(state, DisplayState(names, offered, motions=tuple(motions), **look))


def motions_at(events, time):
    return [
        Motion(cue.event, max(0, (time - cue.start) / cue.seconds))
        for cue in picture.cues(events)
        if time < cue.start + cue.seconds
    ]


def texts(parts, scale=1):
    for part in parts:
        if isinstance(part, Group):
            yield from texts(part.parts, scale * part.scale)
        elif isinstance(part, Text):
            yield part.text, part.size * scale


def words_in(scene):
    return [text for text, _ in texts(scene.pieces)]


def beetles_in(scene, seat):
    sprites = [(loop_sprites.beetle(seat, stride),) for stride in (-1, 0, 1)]
    return [(p.x, p.y) for p in scene.pieces if isinstance(p, Group) and p.parts in sprites]


@pytest.mark.parametrize("length", range(1, 21))
def test_spaces_never_overlap_or_leave_the_yard(length):
    for other in (length, 21 - length):
        board = loop.Board(pink=loop.Path(length, other), yellow=loop.Path(other, length))
        centres, radius = centres_of(board), layout(board).radius
        assert radius >= 16
        assert all(WALL + radius <= y <= KERB - radius for _, y in centres.values())
        assert all(math.dist(a, b) >= 2 * radius for a, b in combinations(centres.values(), 2))


@pytest.mark.parametrize("number", range(len(BOARDS)))
def test_whole_games_are_drawn_and_told(number):
    for rules in rule_sets(BOARDS[number], number):
        names, earlier = NAMES[: rules.players], []
        for _, _, state, events in random_game(rules, number, most=70):
            assert words.caption(events, names)
            assert words.board_note(rules.board) in words.position(state, names)
            assert min(cue.start for cue in picture.cues(events)) == 0
            # In real time, earlier moves may still be in flight.
            draw(state, [*earlier, *motions_at(events, 0.1)])
            earlier = [*earlier[-4:], *motions_at(events, 0.25)]
            scene = draw(state)
            for seat, beetles in enumerate(state.beetles):
                assert len(set(beetles_in(scene, seat))) == len(beetles)
            for turn in engine.turns(state):
                assert names[turn.seat] in words.prompt(state, turn, names, frozenset())
                assert names[turn.seat] in words.waiting(state, turn, names)
            for choice in choices(state):
                move = engine.turns(state)[0].moves[choice.number - 1]
                assert scene.pick_at(*choice.badge) == str(move)
                assert words.label(state, str(move)).startswith(f"{choice.number}: ")
        scene = draw(state, overlay=True)
        assert (scene.width, scene.height) == (760, 430)
        assert min(size for _, size in texts((scene.backdrop, *scene.pieces))) >= 13
        ElementTree.fromstring(to_svg(scene))


def test_only_offered_picks_are_targets():
    state = position(Duel())
    assert [target.pick for target in draw(state).targets] == ["roll", "hunt"]
    assert [target.pick for target in draw(position(Intro())).targets] == ["roll", "roll"]
    assert picture.draw(play(state, "roll 1"), DisplayState(NAMES[:2])).targets == ()


def test_a_beetle_with_one_move_is_a_target_and_one_with_two_is_not():
    scene, centres = (
        draw(play(position(Intro(), "Y1 P6"), "roll 2 1")),
        centres_of(loop.Board()),
    )
    assert scene.pick_at(*centres["Y1"]) == "move Y1 Y4"
    assert scene.pick_at(*centres["P6"]) is None


def test_a_beetle_hops_through_every_space_and_counts_aloud():
    state, events = happenings(position(Intro(), "P5 goal goal", "P7"), "roll 1 1", "move P5 loop")
    centres, tags, nearest = centres_of(loop.Board()), [], []
    for frame in range(32):
        scene = draw(state, motions_at(events[1:], frame * 0.02))
        tags += [word for word in words_in(scene) if word in ("2", "+1")]
        place = beetles_in(scene, 0)[-1]
        nearest.append(min(centres, key=lambda space: math.dist(centres[space], place)))
    assert list(dict.fromkeys(nearest)) == ["P5", "P6", "P7", "loop"]
    assert list(dict.fromkeys(tags)) == ["2", "+1"]


def test_caught_beetles_stay_until_the_cockroach_comes():
    stopped = play(position(Duel(), "P3", face_up=3), "hunt roach")
    state, events = happenings(stopped, "coin pink")
    assert set(beetles_in(draw(state, motions_at(events, 0.6)), 1)) == set(
        beetles_in(draw(stopped), 1)
    )
    assert len(beetles_in(draw(state), 1)) == 6


def test_stop_shows_from_the_last_chip_until_the_coin_lands():
    state, events = happenings(position(Action(), face_up=4), "hunt roach")
    assert "Stop!" in words_in(draw(state, motions_at(events, 0)))
    state, events = happenings(state, "coin pink")
    assert "Stop!" in words_in(draw(state, motions_at(events, 0.3)))
    assert "Stop!" not in words_in(draw(state))


def test_a_round_stays_in_sight_until_its_banner_has_been():
    state, events = happenings(position(Duel(), "P15 goal goal goal"), "roll 1", "move P15 goal")
    during = words_in(draw(state, motions_at(events[1:], 1)))
    assert {"Round 1 of 2", "End of round 1", "4 of 4 home"} <= set(during)
    assert "Round 2 of 2" in words_in(draw(state))


def test_the_ending():
    state = play(position(Duel(1), "P15 goal goal goal"), "roll 1", "move P15 goal")
    assert "Bo wins!" in words_in(draw(state))
    assert words.ending(state, NAMES[:2]) == "Bo wins! With 1 point, against 0."


def test_the_overlay_shows_the_exact_danger():
    shown = words_in(draw(position(Intro()), overlay=True))
    assert (shown.count("17%"), shown.count("0%"), shown.count("34%")) == (24, 4, 1)
    assert {"path 17%", "loop 34%", "Board and dice are assumed"} <= set(shown)
    assert "11/64 ≈ 17.2% on a path, and 11/32" in words.overlay(position(Intro()))
    assert "Edited board and dice" in words_in(draw(position(Intro(2, EXTREMES[0]))))


def test_the_legend_names_both_paths_where_their_dangers_differ():
    state = position(Duel(), "P2 P3 P5 P6", face_up=3)
    shown, chances = words_in(draw(state, overlay=True)), loop.danger(state)
    assert chances["P2"] != chances["Y2"]
    assert {f"path {float(chances[space]):.0%}" for space in ("P2", "Y2")} <= set(shown)


def test_a_caption_says_what_happened_and_why():
    state = position(Intro(), "P5", "P7 loop P4", face_up=3)
    _, events = happenings(state, "roll 2 roach", "move P5 Y9", "coin pink")
    assert words.caption(events, NAMES) == (
        "Ada rolls 2 and a cockroach: 2 steps. Ada moves from P5 to Y9. It leaves the loop on "
        "yellow. As P7 and the loop are taken, it goes 2 further. Tile 4 of 4 is turned. "
        "The cockroach comes! The coin shows pink. Safe on blue: P4. "
        "Bo's beetles on P7 and the loop are caught and sent back."
    )
