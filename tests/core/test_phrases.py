from fractions import Fraction as F

from kakerlaviz._core.phrases import clipped, exactly, percent, signed


def test_a_possible_event_is_never_rounded_away():
    written = [percent(p) for p in (0, 1e-6, 0.5, 1 - 1e-6, 1)]
    assert written == ["0%", "<0.1%", "50%", ">99.9%", "100%"]


def test_rounding_is_marked():
    assert (exactly(F(3, 8)), exactly(F(1, 3))) == ("3/8 = 37.5%", "1/3 ≈ 33.3%")


def test_zero_has_no_sign():
    assert [signed(F(-3, 4)), signed(F(10)), signed(-1e-9, 2)] == ["−3/4", "+10", "0.00"]


def test_a_long_name_is_cut_with_a_sign():
    assert [clipped("Mind reader", n) for n in (11, 10, 6)] == [
        "Mind reader",
        "Mind read…",
        "Mind…",
    ]
