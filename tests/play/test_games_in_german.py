"""Nothing that a game says or draws stays English, even right after it was shown in English."""

import re
from random import Random

import pytest

from kakerlaviz import duell, loop
from kakerlaviz._core.language import _, using_language
from kakerlaviz._core.protocol import SOURCES
from kakerlaviz._core.work import finish
from kakerlaviz._draw.display_state import DisplayState, Motion
from kakerlaviz._draw.scene import Group, Text
from kakerlaviz._play import catalog
from kakerlaviz.duell._analysis import coach as duell_coach
from kakerlaviz.duell._rules.model import State
from kakerlaviz.loop._analysis import coach as loop_coach
from kakerlaviz.loop._view import text as loop_words
from kakerlaviz.theory import check_bias, check_pattern

NAMES = ("Ada", "Bo", "Cy")
RULE_SETS = [duell.Basic(2), duell.Queen(2), loop.Intro(), loop.Action(3), loop.Duel()]
# The words that both languages spell alike. Any other that both versions hold was left in English.
SHARED = {
    *("in", "so", "an", "am", "was", "die", "war", "still", "mal", "bring", "half", "also"),
    *("start", "pink", "chip", "chips", "quiz", "fair", "bonus", "symbol", "solo", "action"),
    *("chance", "tests", "plus", "rest", "robin", "sam", "ada", "bo", "cy"),
}


def words_in(text):
    return set(re.findall(r"[^\W\d]{2,}", text.lower()))


def check_german(tell):
    english = list(tell())
    with using_language("de"):
        german = list(tell())
    assert english
    for original, translated in zip(english, german, strict=True):
        in_full = re.sub(r"\bLoop\b", "Looping", translated)  # the board shortens it
        assert words_in(original) & words_in(in_full) <= SHARED, translated
        assert "{" not in translated
        assert not re.search(r"\d\.\d+%", translated), "German has a decimal comma"
    assert list(tell()) == english


def written(parts):
    for part in parts:
        if isinstance(part, Group):
            yield from written(part.parts)
        elif isinstance(part, Text):
            yield part.text


def written_on(scene):
    return written((scene.backdrop, *scene.pieces))


def random_game(rules):
    """(state, move, next state, events) for each move of a whole game."""
    engine, rng = catalog.game_of(rules).engine, Random(1)
    state = engine.start(rules)
    while turns := engine.turns(state):
        turn = rng.choices(turns, [3, 1][: len(turns)])[0]
        move = rng.choices(turn.moves, turn.chances or None)[0]
        after, events = engine.apply(state, move)
        yield state, move, after, events
        state = after


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_rules_and_lessons(rules):
    game = catalog.game_of(rules)

    def tell():
        for rule in game.engine.rulebook(rules):
            yield from map(_, (rule.title, rule.text, SOURCES[rule.source]))
        lesson = game.lesson(rules)
        yield from (*lesson.names, *(lesson.shortcut or ())[:1])
        for step in lesson.steps:
            assert len(step.text) <= 250
            yield from (step.title, step.text, step.outcome)
            if step.question:
                yield step.question.text
                yield from (text for option in step.question.options for text in option[:2])

    check_german(tell)


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_sentences_and_pictures_of_a_whole_game(rules):
    game, names = catalog.game_of(rules), NAMES[: rules.players]
    words, played = game.words, list(random_game(rules))

    def tell():
        for state, move, after, events in played:
            yield from (words.caption(events, names), words.position(after, names))
            yield from (words.label(state, pick) for pick in move.picks)
            for turn in game.engine.turns(state):
                yield words.prompt(state, turn, names, frozenset())
                yield words.waiting(state, turn, names)
        yield words.ending(after, names)
        for *_before, after, events in played[::-7]:
            yield words.overlay(after)
            for motions in (), tuple(Motion(event, 0.2) for event in events):
                look = DisplayState(names, overlay=True, motions=motions)
                yield from written_on(game.picture.draw(after, look))

    check_german(tell)


def test_the_danger_overlay_is_not_cached_across_languages():
    game = catalog.game_of(loop.Intro())
    state = game.engine.start(loop.Intro())
    check_german(
        lambda: written_on(game.picture.draw(state, DisplayState(NAMES[:2], overlay=True)))
    )


@pytest.mark.parametrize("rules", RULE_SETS[:2], ids=repr)
def test_duells_coach(rules):
    played = list(random_game(rules))

    def tell():
        for state, *_rest in played:
            seat = state.guesser if state.laid else state.deceiver
            yield duell_coach.advise(state, seat, ()).sentence
        start, moves = played[0][0], [move for _state, move, *_rest in played]
        turns = finish(duell_coach.played_turns(start, moves, lambda moves: NAMES[:2]))
        review = finish(duell_coach.review(start, turns, lambda moves: NAMES[:2]))
        errors = [error for turn in review.turns for error in turn.errors]
        yield from (said.sentence for said in (review, *review.turns, *errors))
        yield from (duell_coach.habits(name, turns) for name in NAMES[:2])

    check_german(tell)


@pytest.mark.parametrize("rules", RULE_SETS[2:], ids=repr)
def test_kakerlaloops_coach(rules):
    played = list(random_game(rules))[:80]

    def tell():
        for state, *_rest in played:
            if state.roll and not state.stopped:
                yield loop_coach.advise(state, state.seat, ()).sentence
        notes = finish(loop_coach.guide_notes(rules, [move for _state, move, *_rest in played]))
        yield from (note.sentence for note in notes)

    check_german(tell)


def test_the_mind_reader_and_the_tests_of_randomness():
    engine, events = catalog.game_of(duell.Basic()).engine, []
    for number in range(40):
        state = State(duell.Basic(), deceiver=number % 2)
        for move in "hide A", "flip A":
            state, happened = engine.apply(state, engine.parse(move))
            events += happened

    def tell():
        reading = duell.bots.MindReader().reading(events, 0, "Ada")
        assert len(reading.noticed) == 2
        yield from repr(reading).splitlines()
        for choices in "AB", "ABCD" * 5, "AAAABAAACAAA":
            made = [duell_coach.Choice(row, dict.fromkeys("ABCD", 0.25)) for row in choices]
            yield duell_coach.judge("Ada", made, made)
            yield from map(str, (check_bias(choices, made[0].mix), check_pattern(choices)))

    check_german(tell)


def test_the_probability_tree():
    odds = duell.turn_odds(duell.Basic(1))
    check_german(lambda: written_on(odds.tree()))


def test_named_spaces_take_their_german_prepositions():
    engine = catalog.game_of(loop.Intro()).engine
    state = engine.start(loop.Intro()).changed(beetles=(("start", "P7", "P15"), ("start",) * 3))
    state = engine.apply(state, engine.parse("roll 1 roach"))[0]
    moves = ("move start P1", "move P7 loop", "move P15 goal")
    with using_language("de"):
        told = [loop_words.caption(engine.apply(state, engine.parse(m))[1], NAMES) for m in moves]
        assert loop_words.label(state, "move P15 goal").endswith("P15 → Ziel")
    assert [text.split(".")[0] for text in told] == [
        "Ada zieht vom Start auf P1",
        "Ada zieht von P7 auf den Looping",
        "Ada zieht von P15 ins Ziel",
    ]
