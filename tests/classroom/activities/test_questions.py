"""Games and polls in a round: what phones are sent, the scores, and the analysis."""

from fractions import Fraction
from math import comb
from random import Random
from statistics import fmean

import pytest

from kakerlaviz import classroom, theory
from kakerlaviz.classroom._analysis.answers import Answer, raised_hands
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.game_results import nearest_equilibria, replies
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._server.protocol import MessageHandler
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import HandlerPhone

UNEVEN = theory.Game(
    [[(1, 2), (3, 4), (5, 6)], [(7, 8), (9, 10), (11, 12)]], ["Up", "Down"], ["L", "M", "R"]
)


def test_each_role_sees_the_table_from_its_own_side_and_answers_for_both(room, enrol):
    (ada,) = enrol("Ada")
    room.ask(AskedGame(UNEVEN))
    as_row, as_column = ada.look()["tables"]
    assert as_row[0] == ["L", "M", "R"]
    assert as_row[1][0] == ["Up", [["1", "2"], ["3", "4"], ["5", "6"]]]
    assert as_column[0] == ["Up", "Down"]
    assert as_column[1][2] == ["R", [["6", "5"], ["12", "11"]]]
    ada.press("draft B ")
    assert ada.page["form"] == [["B", 1], ["", 1]]
    for pick in ("answer B", "answer B ", "answer C A", "answer B AB", "draft A A A", "hide A"):
        assert "refused" in ada.press(pick)
    ada.press("answer B C")
    assert room.activity.answers == {1: ("Down", "R")}


def test_neither_the_right_option_nor_other_votes_reach_a_phone_before_they_are_shown():
    def heard(right, other):
        room = Room(None, Random(1))
        handler = MessageHandler(room)
        ada, ben = HandlerPhone(handler), HandlerPhone(handler)
        ada.join(room.code, "Ada"), ben.join(room.code, "Ben")
        room.ask(AskedPoll(classroom.Poll("Which?", ["Yes", "No"], right, why=f"It is {right}.")))
        ada.listen(), ben.listen()
        ben.press(f"answer {other}")
        ada.press("draft A"), ada.press("answer A")
        room.reveal(1)
        ada.listen()
        before = list(ada.heard)
        room.explain(1)
        return before, ada.look()["prompt"], ada.page["lines"]

    one, other = heard("Yes", "A"), heard("No", "B")
    assert one[0] == other[0]
    assert one[1:] == ("You are right: Yes", ["It is Yes."])
    assert other[1:] == ("The right answer: No", ["It is No."])


@pytest.mark.parametrize("seed", range(8))
def test_scores_and_earnings_agree_with_playing_every_pair(seed):
    dice = Random(seed)
    rows, columns = dice.randint(2, 4), dice.randint(2, 4)
    own = [[dice.randint(-3, 3) for _ in range(4)] for _ in range(4)]
    other = own if seed % 2 else [[dice.randint(-3, 3) for _ in range(4)] for _ in range(4)]
    columns = rows if seed % 2 else columns
    game = theory.Game([[(own[i][j], other[j][i]) for j in range(columns)] for i in range(rows)])
    asked = AskedGame(game)
    picks = [(dice.randrange(rows), dice.randrange(columns)) for _ in range(7)]
    picks = [(i, i) for i, _ in picks] if game.symmetric else picks
    answers = [
        Answer("", game.rows[i], "" if game.symmetric else game.columns[j], "phone")
        for i, j in picks
    ]
    as_row = {}
    for me, score in enumerate(asked.scores(answers)):
        (i, j), rest = picks[me], picks[:me] + picks[me + 1 :]
        total = sum(own[i][column] + other[j][row] for row, column in rest)
        assert score.mean == pytest.approx(total / 12, abs=1e-9)
        as_row.setdefault(i, []).append(fmean(own[i][column] for _, column in rest))
    reply = replies(asked, answers)[0]
    untried = game.against(columns=[[j for _, j in picks].count(n) for n in range(columns)])
    exact = [fmean(as_row[i]) if i in as_row else untried[i] for i in range(rows)]
    assert [*reply.earned.values()] == pytest.approx(exact)
    assert reply.best == [game.rows[n] for n in range(rows) if exact[n] > max(exact) - 1e-9]
    assert reply.gain == pytest.approx(max(exact) - sum(map(sum, as_row.values())) / 7)


def test_luck_is_the_gain_in_classes_that_draw_from_the_nearest_equilibrium():
    hunt = AskedGame(theory.classic("stag hunt"))
    hands = raised_hands(["Stag"] * 14 + ["Hare"] * 6).answers
    assert nearest_equilibria(hunt, hands)[0] == ((Fraction(3, 4), Fraction(1, 4)),)

    def gain(stags):
        stag = 4 * max(0, stags - 1) / 19
        return max(stag, 3) - (stags * stag + (20 - stags) * 3) / 20

    chances = {n: comb(20, n) * 0.75**n * 0.25 ** (20 - n) for n in range(21)}
    (reply,) = replies(hunt, hands)
    assert reply.luck == pytest.approx(sum(p * gain(n) for n, p in chances.items()), rel=0.05)
    as_large = sum(p for n, p in chances.items() if gain(n) >= gain(14) - 1e-12)
    assert reply.p_value == pytest.approx(as_large, abs=0.02)
    (settled,) = replies(hunt, raised_hands(["Hare"] * 5).answers)
    assert (settled.gain, settled.luck) == (0, 0)
    assert replies(hunt, raised_hands(["Hare"]).answers) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("Which?", ["One"]), "2 to 8 options, not 1"),
        (("Which?", range(9)), "2 to 8 options, not 9"),
        (("Which?", "AB"), "list of texts"),
        (("Which?", ["A", " A"]), "twice"),
        (("Which?", ["A", "x" * 81]), "1 to 80 characters"),
        (("Which?", ["A", "\ud800"]), "plain text"),
        (("x" * 501, ["A", "B"]), "1 to 500 characters"),
        ((None, ["A", "B"]), "The question"),
        (("Which?", ["A", "B"], 1), "right must be one of"),
    ],
)
def test_a_bad_poll_names_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        classroom.Poll(*arguments)


def test_a_poll_takes_numbers_and_does_not_print_its_answer():
    poll = classroom.Poll("How  many?", [1, 2.5], right=1, why="Count.")
    assert poll.right == "1"
    assert repr(poll) == "Poll(question='How many?', options=('1', '2.5'))"
