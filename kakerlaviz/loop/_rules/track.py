"""The spaces of a yard and how they join, worked out once for each shape of yard."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

START, LOOP, GOAL = "start", "loop", "goal"
PINK, YELLOW = COLOURS = ("pink", "yellow")

Route = tuple[str, ...]  # every space touched, the first and the last included
Shape = tuple[int, int, tuple[int, ...]]  # spaces before the loop, after it, and the blue ones


class Track:
    def __init__(self, pink: Shape, yellow: Shape) -> None:
        self.paths: dict[str, Route] = {}
        self.colour: dict[str, str] = {}
        self.ahead: dict[str, tuple[str, ...]] = {GOAL: ()}
        self.steps = {START: 0}
        """The fewest steps from the start to each space: what a beetle caught there loses."""
        self.to_go = {GOAL: 0}
        """The fewest steps from each space to the goal."""
        self.depth = {START: 0}
        """A number that grows with every step, whichever path is taken."""
        blue: list[str] = []
        for colour, (before, after, safe) in zip(COLOURS, (pink, yellow), strict=True):
            names = [f"{colour[0].upper()}{number}" for number in range(1, before + after + 2)]
            self.colour |= dict.fromkeys(names[:before] + names[before + 1 :], colour)
            self.paths[colour] = (START, *names[:before], LOOP, *names[before + 1 :], GOAL)
            blue += (names[number - 1] for number in safe)
            for here, there in pairwise(self.paths[colour]):
                self.ahead[here] = (*self.ahead.get(here, ()), there)
        self.blue = frozenset(blue)
        self._measure()
        self.spaces = tuple(sorted(self.ahead, key=lambda space: (self.depth[space], space)))
        self.index = {space: index for index, space in enumerate(self.spaces)}
        self._walks: dict[tuple[str, int], tuple[Route, ...]] = {}

    def _measure(self) -> None:
        cuts = [(path, path.index(LOOP)) for path in self.paths.values()]
        halves = [path[: cut + 1] for path, cut in cuts] + [path[cut:] for path, cut in cuts]
        for half in halves:
            for here, there in pairwise(half):
                self.steps[there] = min(self.steps.get(there, 999), self.steps[here] + 1)
                self.depth[there] = max(self.depth.get(there, 0), self.depth[here] + 1)
        for half in reversed(halves):
            for there, here in pairwise(reversed(half)):
                self.to_go[here] = min(self.to_go.get(here, 999), self.to_go[there] + 1)

    def in_order(self, spaces: Iterable[str]) -> tuple[str, ...]:
        """From the start toward the goal."""
        return tuple(sorted(spaces, key=self.index.__getitem__))

    def walks(self, space: str, steps: int) -> tuple[Route, ...]:
        """Every way to count `steps` forward, stopping early at the goal."""
        if (found := self._walks.get((space, steps))) is None:
            found = ((space,),)
            if steps and space != GOAL:
                onward = [
                    (space, *rest)
                    for there in self.ahead[space]
                    for rest in self.walks(there, steps - 1)
                ]
                # Where two ways end on one space, a beetle is shown keeping to its colour.
                found = tuple(sorted(onward, key=self.changes_colour))
            self._walks[space, steps] = found
        return found

    def changes_colour(self, route: Route) -> bool:
        return len({self.colour[space] for space in route if space in self.colour}) > 1


lay_track = lru_cache(maxsize=64)(Track)
