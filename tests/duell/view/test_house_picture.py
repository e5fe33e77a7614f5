from random import Random

import pytest

from kakerlaviz import duell
from kakerlaviz._core.language import using_language
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import offered
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._view import picture, text

NAMES = ("Ada", "Bo")


@pytest.mark.parametrize("rows", range(2, 7))
def test_every_pick_lies_in_the_picture_and_every_move_has_words(rows):
    dice = Random(rows)
    for reds in range(1, rows):
        rules = duell.Queen(3, rows=rows, reds=reds, queen_steps=dice.randint(1, 4))
        state = engine.start(rules)
        while not state.winners:
            (turn,) = engine.turns(state)
            scene = picture.draw(state, DisplayState(NAMES, frozenset(offered(turn))))
            assert {target.pick for target in scene.targets} == set(offered(turn))
            assert all(t.y + t.height / 2 < scene.height for t in scene.targets)
            with using_language(dice.choice(["en", "de"])):
                state, events = engine.apply(state, dice.choice(turn.moves))
                assert {event.rule for event in events} <= set(engine.rulebook(rules))
                assert "{" not in text.caption(events, NAMES) + text.position(state, NAMES)


def test_the_reds_are_told_and_drawn_once_the_turn_is_over():
    def played(*moves):
        match = Match(duell.Basic(reds=2), NAMES)
        for move in moves:
            match.append(move)
        svg = to_svg(picture.draw(match.view(1), DisplayState(NAMES)))
        return text.caption(match.latest_events, NAMES), svg

    assert played("hide AC", "flip B") == played("hide AD", "flip B")
    assert played("hide AC", "flip A")[1] != played("hide AD", "flip A")[1]
    caption, svg = played("hide AC", "flip B", "flip D")
    assert caption == (
        "Bo flips D: green! D takes 1 step toward Bo. No green is left, so the turn ends, and "
        "A and C stay. The reds were in A and C. The roles swap."
    )
    assert "House rules" in svg


def test_the_card_marks_house_rules_and_only_those():
    def marked(rules):
        return [rule.title for rule in engine.rulebook(rules) if rule.source == "house"]

    assert marked(duell.Queen(6)) == []
    assert marked(duell.Basic(rows=5)) == ["The rows", "Hiding the red", "Every green"]
    assert "Showing the reds" in marked(duell.Basic(reds=2))
    assert marked(duell.Queen(queen_steps=3)) == [
        "Queen on green",
        "Queen left face down",
        "No extra step",
    ]
