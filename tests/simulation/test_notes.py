"""A bot is frozen into a table only if it is sure to keep no notes, and each result says which."""

import re
import sys

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.simulation.strategies import a_first, forgetful

SMALL, RANDOM, STUBBORN = duell.Basic(2), duell.bots.Random(), duell.bots.Stubborn()


def defined(source):
    """The `bot` of a notebook's cell."""
    exec(source, scope := {"__name__": "__main__"})
    return scope["bot"]


# Each keeps a count in another place.
TICKS = {
    "global": "n = 0\ndef tick():\n global n\n n += 1\n return n",
    "new global": "def tick():\n global n\n try: n += 1\n except NameError: n = 1\n return n",
    "closure": "def make(n):\n def tick():\n  nonlocal n\n  n += 1\n  return n\n return tick\n"
    "tick = make(0)",
    "default": "def tick(seen=[]):\n seen.append(0)\n return len(seen)",
    "keyword": "def tick(*, seen=set()):\n seen.add(len(seen))\n return len(seen)",
    "attribute": "def tick():\n tick.n = getattr(tick, 'n', 0) + 1\n return tick.n",
    "nested": "a = ({'b': [[0]]},)\ndef tick():\n c = a[0]['b'][0]\n c[0] += 1\n return c[0]",
    "defaultdict": "import collections\nd = collections.defaultdict(int)\n"
    "def tick():\n d[len(d)]\n return len(d)",
    "deque": "from collections import deque\nd = deque()\nadd = d.append\n"
    "tick = lambda: add(0) or len(d)",
    "in place": "a = []\ndef tick():\n b = a\n b += [0]\n return len(b)",
    "heap": "from heapq import heappush as put\na = []\ntick = lambda: put(a, 0) or len(a)",
    "array": "import numpy as np\na = np.zeros(2)\ndef tick():\n np.add(a, 1, out=a)\n return a[0]",
    "object": "class T:\n n = 0\n def __call__(s):\n  s.n += 1\n  return s.n\ntick = T()",
    "slots": "class T:\n __slots__ = 'n'\n def go(s):\n  s.n = getattr(s, 'n', 0) + 1\n"
    "  return s.n\ntick = T().go",
    "class": "class T:\n n = 0\ndef tick():\n T.n += 1\n return T.n",
    "module": "import types\nm = types.ModuleType('m')\n"
    "def tick():\n m.n = getattr(m, 'n', 0) + 1\n return m.n",
    "partial": "import functools\ntick = functools.partial(lambda a: a.append(0) or len(a), [])",
    "iterator": "import itertools\nc = itertools.count(1)\ntick = lambda: next(c)",
    "bound iterator": "tick = iter(range(1, 10**9)).__next__",
    "generator": "g = (n for n in range(1, 10**9))\ntick = lambda: next(g)",
    "cache": "import functools\nnotes = functools.cache(lambda: [])\n"
    "tick = lambda: notes().append(0) or len(notes())",
    "globals": "def tick():\n globals()['n'] = globals().get('n', 0) + 1\n return globals()['n']",
    "stream": "import io\ns = io.StringIO()\ntick = lambda: s.write('.') and s.tell()",
}
TIRES = "\ndef bot(view, moves):\n return moves[0] if tick() < {} else moves[-1]"


@pytest.mark.parametrize("place", TICKS)
def test_notes_are_found_wherever_they_are_kept(place):
    run = kv.simulate(SMALL, [defined(TICKS[place] + TIRES.format(40)), RANDOM], 30, seed=1)
    plain = defined(TICKS["global"] + TIRES.format(40).replace("moves)", "moves, past)"))
    # The same games, so looking for the notes left no mark in them.
    assert run == kv.simulate(SMALL, [plain, RANDOM], 30, seed=1)
    assert re.search("Played move by move: bot (changes a variable|uses )", repr(run))


@pytest.mark.parametrize(
    "source",
    [
        "import time\nnow = lambda: time.time()",
        "from datetime import datetime\nnow = lambda: datetime.now()",
        "def now():\n import os\n return os.urandom(1)",
        "def now():\n from random import random\n return random()",
        "import random\nnow = lambda: random.Random().random()",
        "import numpy as np\nnow = lambda: np.random.default_rng().random()",
        "from numpy.random import rand as now",
        "from random import getrandbits\nnow = lambda: getrandbits(1)",
        "from pathlib import Path\nnow = lambda: Path().exists()",
        "now = lambda: open",
        "import functools, math, time\nnow = functools.wraps(math.sqrt)(lambda: time.time())",
    ],
)
def test_the_outside_world_counts_as_notes(source):
    bot = defined(source + "\ndef bot(view, moves):\n now()\n return moves")
    assert re.search("move by move: bot (uses|draws)", repr(kv.simulate(SMALL, [bot, RANDOM], 9)))


@pytest.mark.parametrize(
    "source",
    [
        "W = {'A': 1, 'B': 2, 'C': 3, 'D': 4}\ndef weight(row):\n w = {}\n w[row] = W[row]\n"
        " return w.pop(row)",
        "import math\nweight = lambda row: math.exp(ord(row) % 3)",
        "def weight(row):\n from statistics import mean\n return mean([1, ord(row)])",
        "import numpy as np\nW = np.arange(99)\nweight = lambda row: np.exp(np.argmax(W)).item()",
        "from fractions import Fraction as F\nw = F(1, 3)\nweight = lambda row: w * F(ord(row))",
        "import collections as c, itertools as i\nweight = lambda r: c.Counter(i.chain(r))[r]",
        "import dataclasses\n@dataclasses.dataclass\nclass W:\n by: dict\n"
        " def __call__(s, row): return s.by.get(row, 1)\nweight = W({'A': 2})",
        "import typing\nclass W(typing.NamedTuple):\n a: int\nw = W(1)\nweight = lambda row: w.a",
        "import functools\nweight = functools.partial(lambda a, row: a[0], [1])",
        "import kakerlaviz as kv\nweight = lambda r: kv.duell.solve(kv.duell.Basic(1)).at().value",
        "from kakerlaviz import duell\nbest = duell.solve(duell.Basic(1))\n"
        "weight = lambda row: best.at().hide[row]",
        "class W:\n a: int = 1\n def of(s, row: str) -> int: return s.a\nweight = W().of",
        "import enum\nclass W(enum.Enum):\n a = 1\nweight = lambda row: W.a.value",
        "big = [1] * 200_000\nweight = lambda row: big[0]",
        "def weight(row, n=2):\n return weight(row, n - 1) if n else 1",
    ],
)
def test_ordinary_pure_functions_are_exact(source):
    bot = defined(source + "\nbot = lambda view, moves: {m: weight(str(m)[-1]) for m in moves}")
    assert repr(duell.matchup(duell.Basic(1), bot, RANDOM)).endswith("(exact, then rounded).")
    assert "Played from tables" in repr(kv.simulate(duell.Basic(1), [bot, RANDOM], 9))


def restless(patience):
    visits = {}

    def bot(view, moves):
        if view.laid:
            return moves
        visits[view.roaches] = visits.get(view.roaches, 0) + 1
        return "hide A" if visits[view.roaches] < patience else "hide D"

    return bot


def test_one_more_game_changes_nothing_for_a_bot_that_counts_its_visits():
    few, more = (kv.simulate(duell.Basic(), [restless(10), STUBBORN], n, 1) for n in (240, 241))
    assert more.wins[0] - few.wins[0] in (0, 1)
    assert repr(few).endswith("Played move by move.")
    assert repr(more).endswith("Played move by move: bot changes a variable as it plays.")


@pytest.mark.parametrize(
    "calculate",
    [
        lambda bot: duell.matchup(SMALL, bot, STUBBORN),
        lambda bot: duell.matchup(SMALL, STUBBORN, bot),
        lambda bot: duell.best_reply(SMALL, bot),
        lambda bot: duell.exploitability(SMALL, bot),
        lambda bot: duell.report_card(SMALL, bot),
    ],
)
@pytest.mark.parametrize("place", ["closure", "cache"])
def test_a_bot_that_would_change_its_play_much_later_is_refused(calculate, place):
    with pytest.raises(ValueError, match=r"bot (changes|uses) .* kv\.simulate can play"):
        calculate(defined(TICKS[place] + TIRES.format(100_000)))


def test_a_note_that_is_written_in_one_rare_position_is_found():
    seen = set()

    def bot(view, moves):
        if view.roaches == (1, -1, 1, -1):
            seen.add("it")
        return moves

    with pytest.raises(ValueError, match="changes a variable"):
        duell.matchup(SMALL, bot, RANDOM)
    assert not seen


def test_a_global_that_is_set_for_one_answer_only_is_found():
    source = "was = 0\ndef bot(view, moves):\n global was\n move = moves[was]\n"
    bot = defined(source + " was = int(view.roaches == (1, 0, 1, 1))\n return move")
    with pytest.raises(ValueError, match="changes a variable"):
        duell.matchup(SMALL, bot, RANDOM)


def test_answers_that_vary_for_no_visible_reason_are_caught_by_asking_again():
    bot = defined(
        "from statistics import NormalDist\n"
        "bot = lambda view, moves: moves[NormalDist().samples(1)[0] > 0]"
    )
    with pytest.raises(ValueError, match="different answers in the same position"):
        duell.matchup(SMALL, bot, RANDOM)


def test_studying_a_bot_leaves_its_class_in_touch_with_the_notebook():
    source = "ROW = 'A'\nclass Hider:\n def __call__(s, view, moves):\n"
    exec(
        source + "  return moves if view.laid else 'hide ' + ROW", cell := {"__name__": "__main__"}
    )
    in_a = duell.matchup(SMALL, cell["Hider"](), STUBBORN).wins[0]
    cell["ROW"] = "D"
    assert in_a > 0.9 > 0.5 > duell.matchup(SMALL, cell["Hider"](), STUBBORN).wins[0]


@pytest.mark.parametrize("step", [0, 1])
def test_a_module_of_the_users_own_is_watched_too(step, tmp_path, monkeypatch):
    (tmp_path / "own_help.py").write_text("n = [0]\ndef tick(step):\n n[0] += step\n return 0")
    monkeypatch.syspath_prepend(tmp_path)
    bot = defined(f"import own_help\nbot = lambda view, moves: moves[own_help.tick({step})]")
    assert kv.simulate(SMALL, [bot, RANDOM], 9).tuned == (step == 0)
    del sys.modules["own_help"]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from 3.14")
@pytest.mark.parametrize("workers", [1, 2])
def test_an_annotation_may_name_what_was_never_imported(workers):
    helper = "class Pick:\n of: State\ndef pick(moves: Moves):\n return Pick and moves\n"
    bot = defined(helper + "def bot(view: State, moves):\n return pick(moves)")
    remembers = defined(helper + "def bot(view: State, moves, past):\n return pick(moves)")
    assert kv.simulate(SMALL, [bot, RANDOM], 20).tuned
    assert kv.tournament(SMALL, [bot, remembers], 20, workers=workers).forfeits == {}


def test_notes_that_are_gone_again_by_the_end_of_a_turn_count_too():
    order = []

    def plans_ahead(view, moves):
        if view.laid and not view.greens:
            order[:] = "ABC"
        return f"flip {order.pop()}" if view.laid else moves

    assert not kv.simulate(SMALL, [plans_ahead, RANDOM], 20, seed=1).tuned


class Likes(duell.bots.Stubborn):
    def __init__(self, row):
        self.row = row

    def chances(self, view, past=()):
        if view.laid:
            return super().chances(view, past)
        return {move: 1 for move in RANDOM.chances(view) if move.red == self.row}


class Counts(Likes):
    def chances(self, view, past=()):
        self.calls = getattr(self, "calls", 0) + 1
        return super().chances(view, past)


class Peeks(Likes):
    def chances(self, view, past=()):
        try:
            return (RANDOM if past[-1] else STUBBORN).chances(view)
        except Exception:
            return STUBBORN.chances(view)


def test_subclasses_are_judged_by_their_own_code_and_attributes():
    assert Likes("A") != Likes("D") != STUBBORN
    league = kv.tournament(SMALL, {"A": Likes("A"), "D": Likes("D"), "C": Counts("A")}, 20, seed=1)
    assert "else move by move: C changes a variable as it plays." in repr(league)
    wins = [duell.matchup(SMALL, Likes(row), STUBBORN).wins[0] for row in "AD"]
    assert wins[0] > 0.9 > 0.5 > wins[1]
    with pytest.raises(ValueError, match="remembers earlier turns"):
        duell.matchup(SMALL, Peeks("A"), RANDOM)


@pytest.mark.parametrize(
    ("rules", "kind"), [(SMALL, duell.bots.Random), (loop.Intro(), loop.bots.Hasty)]
)
def test_a_built_in_bot_that_was_given_other_chances_plays_by_them(rules, kind):
    bot, asked = kind(), []
    bot.chances = lambda view, past: asked.append(view) or kind().chances(view)
    run = kv.simulate(rules, [bot, kind()], 10, seed=1)
    assert "move by move" in repr(run)
    assert len(asked) >= 10


def test_a_tournament_says_how_it_was_played():
    assert "Played from tables, since" in repr(kv.tournament(SMALL, [a_first, RANDOM], 20))
    assert "move by move: forgetful remembers" in repr(
        kv.tournament(SMALL, [forgetful, RANDOM], 20)
    )
