"""Simulations and tournaments as learners read them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import count, percent
from kakerlaviz._core.runners import Share
from kakerlaviz._play import catalog

if TYPE_CHECKING:
    from kakerlaviz._simulation.simulate import Simulation
    from kakerlaviz._simulation.standings import Standing, Tournament

    Run = Simulation | Tournament


def method(tuned: Collection[bool], habits: Mapping[str, str], *, copied: bool) -> tuple[str, ...]:
    if all(tuned):
        return ("Played from tables, since no bot keeps notes.",)
    way = "Played from tables where neither bot keeps notes, else" if any(tuned) else "Played"
    why = "; ".join(f"{name} {habit}" for name, habit in habits.items())
    copies = "On several workers, a bot's notes last only for one batch of games."
    return (f"{way} move by move{': ' * bool(why)}{why}.", *[copies] * copied)


def heading(run: Run, games: str) -> list[str]:
    title = catalog.game_of(run.rules).titles[type(run.rules)]
    pace = f" at pace {run.pace:g}" if run.pace else ""
    lines = [f"{title}{pace}. Simulated: {games}, seed {run.seed}, 95% intervals."]
    if note := catalog.game_of(run.rules).small_print(run.rules):
        lines.append(note)
    return lines + ["Interrupted: these are the games played until then."] * run.interrupted


def simulation_heading(run: Simulation) -> list[str]:
    return heading(run, count(run.games, "game"))


def tournament_heading(run: Tournament) -> list[str]:
    return heading(run, f"{count(run.games, 'game')} a pair, seats swapped")


def outcomes(run: Simulation) -> dict[str, Share]:
    counts = {f"{run.players[seat]} (seat {seat})": wins for seat, wins in enumerate(run.wins)}
    rest = {"tied": run.ties, f"unfinished after {count(run.max_turns, 'turn')}": run.unfinished}
    counts |= {label: games for label, games in rest.items() if games}
    return {label: Share(games, run.games) for label, games in counts.items()}


def length(run: Simulation) -> str:
    if run.turns is None:
        return "No game finished."
    return f"A finished game lasts {run.turns:.2f} turns on average."


def simulation(run: Simulation) -> str:
    shares = outcomes(run)
    width, digits = max(map(len, shares)), len(f"{run.games:,}")
    lines = [f"  {label:{width}}  {s.wins:{digits},}  {s}" for label, s in shares.items()]
    return "\n".join([*simulation_heading(run), *lines, length(run), *run._method])


def score(standing: Standing) -> str:
    low, high = standing.interval
    return f"{percent(standing.score)} ({percent(low)} to {percent(high)})"


def footnotes(run: Tournament) -> list[str]:
    ties, endless = (
        sum(getattr(each, kind) for each in run.ranking) // 2 for kind in ("ties", "unfinished")
    )
    cut_off = f"unfinished after {count(run.max_turns, 'turn')}"
    return [
        *run._method,
        *[f"{count(ties, 'game')} tied: half a win each."] * bool(ties),
        *[f"{count(endless, 'game')} {cut_off}: no win for either."] * bool(endless),
        *(f"Forfeit: {why}" for why in run.forfeits.values()),
    ]


def tournament(run: Tournament) -> str:
    width = max((len(each.name) for each in run.ranking), default=0)
    lines = [
        f"{each.place:3}. {each.name:{width}}  {score(each) if each.games else 'no games'}"
        for each in run.ranking
    ]
    return "\n".join([*tournament_heading(run), *lines, *footnotes(run)])
