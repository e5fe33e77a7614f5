"""Valid boards for tests: random ones, and the extremes."""

from random import Random

from hypothesis import strategies as st

from kakerlaviz.loop import Board, Path

SMALLEST = Board((1,), ("roach",), Path(1, 1), Path(1, 1))
LARGEST = Board(
    (*range(1, 13), *range(1, 9)),
    ("roach",) * 7 + tuple(range(13)),
    Path(20, 20, (5, 15, 26, 36)),
    Path(20, 20, (10, 31)),
)
LOPSIDED = Board(pink=Path(1, 20, (1, 10, 22)), yellow=Path(20, 2, ()))
ENDLESS = Board((1,), ("roach",))  # a lone beetle is on the loop whenever the cockroach comes
CRAWLING = Board((1,), ("roach",) * 19 + (0,), Path(7, 20), Path(7, 20))
ALL_BLUE = Board(pink=Path(2, 2, (1, 2, 4, 5)), yellow=Path(2, 2, (1, 2, 4, 5)))
EXTREMES = (SMALLEST, LARGEST, LOPSIDED, ENDLESS, CRAWLING, ALL_BLUE)


def random_board(seed, longest=20):
    """The same board for the same seed. Some cannot be finished, so cap the moves of a game."""
    rng = Random(seed)

    def path():
        before, after = rng.randint(1, longest), rng.randint(1, longest)
        share = rng.choice([0, 0.15, 0.15, 0.5, 1])
        numbers = (n for n in range(1, before + after + 2) if n != before + 1)
        return Path(before, after, tuple(n for n in numbers if rng.random() < share))

    top = rng.choice([1, 2, 4, 6, 12])
    points = [rng.randint(1, top) for _ in range(rng.choice([1, 2, 6, 6, 20]))]
    others = [rng.choice(["roach", rng.randint(0, top)]) for _ in range(rng.choice([0, 1, 5, 19]))]
    return Board(tuple(points), ("roach", *others), path(), path())


def boards(longest=20):
    """A hypothesis strategy."""
    return st.integers(0, 2**32).map(lambda seed: random_board(seed, longest))
