from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.stats import binomtest, multinomial

from kakerlaviz.theory import _randomness, check_bias, check_pattern

EVEN = dict.fromkeys("ABCD", 1)


def drawn(rng, mixes):
    return [str(rng.choice(list(mix), p=list(mix.values()))) for mix in mixes]


def seesaw(turns):
    """Chances under which honest choices look very much like a pattern."""
    return [{"A": 0.8, "B": 0.1, "C": 0.1}, {"A": 0.1, "B": 0.8, "C": 0.1}] * (turns // 2)


@pytest.mark.parametrize(("heads", "turns"), [(9, 12), (1, 30), (55, 200)])
def test_two_options_give_the_binomial_test(heads, turns):
    result = check_bias("H" * heads + "T" * (turns - heads), {"H": 1, "T": 2})
    assert result.exact
    assert result.p_value == pytest.approx(binomtest(heads, turns, 1 / 3).pvalue)


def test_changing_chances_agree_with_listing_every_sequence():
    mixes, made = seesaw(6), "CCABCA"
    law = multinomial(6, [0.45, 0.45, 0.1])
    tallies = Counter()
    for sequence in product("ABC", repeat=6):
        chance = prod(mix[choice] for mix, choice in zip(mixes, sequence, strict=True))
        tallies[tuple(map(sequence.count, "ABC"))] += chance
    expected = sum(p for tally, p in tallies.items() if law.pmf(tally) <= law.pmf((2, 1, 3)) + 1e-9)
    assert check_bias(made, mixes).p_value == pytest.approx(expected)


def test_alternation_has_the_p_value_of_a_count_by_hand():
    result = check_pattern("ABABABABABAB")  # only this and its mirror image, of 924
    assert (result.exact, result.found) == (True, True)
    assert result.p_value == pytest.approx(2 / 924)


@pytest.mark.parametrize("chances", [dict.fromkeys("ABC", 1), seesaw(12)])
def test_simulation_agrees_with_counting(chances, monkeypatch):
    made = "ABCABCABACCB"
    exact = check_bias(made, chances), check_pattern(made, chances)
    monkeypatch.setattr(_randomness, "_MAX_COUNTS", 0)
    monkeypatch.setattr(_randomness, "_MAX_CELLS", 24_000)
    simulated = check_bias(made, chances), check_pattern(made, chances)
    for counted, sampled in zip(exact, simulated, strict=True):
        assert "exact" in repr(counted)
        assert "simulated" in repr(sampled)
        assert sampled.p_value == pytest.approx(counted.p_value, abs=0.03)


def test_honest_choices_rarely_raise_an_alarm(monkeypatch):
    monkeypatch.setattr(_randomness, "_PATTERN_SAMPLES", 200)
    rng, mixes = np.random.default_rng(1), seesaw(30)
    games = [drawn(rng, mixes) for _ in range(80)]
    assert sum(check_bias(game, mixes).found for game in games) <= 8
    assert sum(check_pattern(game, mixes, seed).found for seed, game in enumerate(games)) <= 8
    assert sum(check_pattern(game).found for game in games) > 30  # what ignoring the chances does


def test_bias_and_pattern_are_told_apart():
    cycle = "ABCD" * 10
    lopsided = drawn(np.random.default_rng(0), [{"A": 0.7, "B": 0.1, "C": 0.1, "D": 0.1}] * 40)
    assert (check_bias(cycle, EVEN).found, check_pattern(cycle).found) == (False, True)
    assert (check_bias(lopsided, EVEN).found, check_pattern(lopsided).found) == (True, False)
    assert check_pattern("ABC" * 14, seesaw(42)).found


@pytest.mark.parametrize("choices", ["", "A", "ABAB", "AAAAAA"])
def test_too_few_choices(choices):
    for result in check_bias(choices, EVEN), check_pattern(choices):
        assert (result.too_few, result.found) == (True, False)
        assert repr(result).startswith("Too few")


def test_choices_too_alike_cannot_show_a_pattern():
    assert check_pattern("A" * 11 + "B").too_few


def test_an_impossible_choice_settles_the_matter():
    assert check_bias("AB", {"A": 1, "B": 0}).found


def test_a_single_option_shows_nothing():
    assert check_bias("A" * 20, {"A": 1}).too_few


def test_the_seed_fixes_the_result():
    made = drawn(np.random.default_rng(0), [dict.fromkeys("ABCD", 0.25)] * 300)
    assert check_bias(made, EVEN) == check_bias(made, EVEN) != check_bias(made, EVEN, seed=1)


@pytest.mark.parametrize(
    ("choices", "chances", "cause"),
    [
        ("AE", EVEN, "'E' is not among"),
        ("AB", [EVEN], "one for each of the 2 choices"),
        ("AB", [0.5, 0.5], "one mapping"),
        ("AB", {"A": 1, "B": -1}, "0 or more"),
        (3, EVEN, "choices must be a list"),
        ([[1]], EVEN, "names or numbers"),
        ("A" * 100_001, EVEN, "limit"),
        ([0], dict.fromkeys(range(101), 1), "limit"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("check", [check_bias, check_pattern])
def test_bad_input(check, choices, chances, cause):
    with pytest.raises(ValueError, match=cause):
        check(choices, chances)


def test_typed_choices_may_have_spaces_and_lower_case():
    evenly, clean = dict.fromkeys("ABCD", 1), "ABCDDCBAABCD"
    for check in check_bias, check_pattern:
        assert check("abcd DCBA,\n a b c d", evenly) == check(clean, evenly)
    assert check_pattern("ABCD DCBA ABCD") == check_pattern(clean)
    assert check_bias("aA ", {"a": 1, "A": 1, " ": 1}).choices == 3
