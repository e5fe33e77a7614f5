"""One real object of each kind that the public calls give, under the expression that gives it."""

import random
from functools import cache

import kakerlaviz as kv
from kakerlaviz import classroom, duell, loop, theory

SHORT = loop.Board((1, 2, 4), ("roach", 1), loop.Path(3, 3, (2,)), loop.Path(3, 3, (2,)))
GAMES = {
    "duell": [duell.Queen(), duell.Queen(reds=2)],
    "loop": [loop.Intro(2, SHORT), loop.Action(3, SHORT), loop.Duel(2, SHORT)],
}


@cache
def played(game):
    matches, dice = [kv.Match(rules) for rules in GAMES[game] * 3], random.Random(0)
    for match in matches:
        while not match.winners:
            match.play(dice.choice(match.legal()))
    return matches


def events(game):
    found = {type(each).__name__: each for match in played(game) for each in match.events}
    return dict(sorted(found.items()))


def parts_of_games():
    for game, rule_sets in GAMES.items():
        yield from {f"{game}.{type(rules).__name__}()": rules for rules in rule_sets}.items()
        moves = {str(move).split()[0]: move for match in played(game) for move in match.moves}
        yield from ((f"{game} move <{verb}>", move) for verb, move in sorted(moves.items()))
        yield f"{game} state", played(game)[0].state
        yield from ((f"{game} event {name}", event) for name, event in events(game).items())
    yield "kv.IllegalMove()", kv.IllegalMove("No.")


def results():
    rules, bot, race = duell.Basic(2), duell.bots.Greedy(), loop.Intro(2, SHORT)
    solution, hasty, pennies = duell.solve(rules), loop.bots.Hasty(), [[3, -1], [-1, 1]]
    best, mix = solution.at((0, 0, 0, 1)), {"A": 1}
    hands = classroom.simulated_choices(rules, seed=1)
    solved_race = loop.solve(loop.Intro(2, SHORT, beetles=1))
    dilemma = theory.classic("prisoner's dilemma")
    yield from {
        "duell.turn_odds()": duell.turn_odds(rules),
        "duell.solve_turn()": duell.solve_turn(rules),
        "duell.solve()": solution,
        "duell.solve().at()": best,
        "duell.solve().at().punish_hide()": best.punish_hide(mix),
        "duell.solve().at().punish_orders()": best.punish_orders({"ABCD": 1}),
        "duell.solve().at().punish_first_flip()": best.punish_first_flip(mix),
        "duell.solve().grid()": solution.grid(),
        "duell.solve().sweeps()": solution.sweeps(),
        "duell.matchup()": duell.matchup(rules, bot, bot),
        "duell.best_reply()": duell.best_reply(rules, bot),
        "duell.report_card()": duell.report_card(rules, bot),
        "duell.bots.MindReader.reading()": duell.bots.MindReader().reading((), 0),
        "loop.catch_odds()": loop.catch_odds(loop.position(race, "P1")),
        "loop.solo()": loop.solo(SHORT, 1),
        "loop.solve()": solved_race,
        "loop.solve().at()": solved_race.at(loop.position(solved_race.rules, "P1")),
        "loop.compare_bots()": loop.compare_bots(race, [hasty, loop.bots.Random()], 4),
        "loop.cockroach_wins()": loop.cockroach_wins(loop.Duel(2, SHORT), hasty, 1, 20),
        "loop.fair_pace()": loop.fair_pace(loop.Duel(2, SHORT), hasty, 20),
        "kv.simulate()": kv.simulate(rules, [bot, bot], 10, seed=1),
        "kv.tournament()": kv.tournament(rules, [bot, duell.bots.Random()], 10, seed=1),
        "kv.Question()": kv.Question("?", 1),
        "theory.Game()": dilemma,
        "theory.equilibria()": theory.equilibria(dilemma),
        "theory.equilibria()[]": theory.equilibria(dilemma)[0],
        "theory.dominance()": theory.dominance(dilemma),
        "theory.solve_matrix()": theory.solve_matrix(pennies),
        "theory.best_reply()": theory.best_reply(pennies, rows=(1, 0)),
        "theory.fictitious_play()": theory.fictitious_play(pennies, 5),
        "theory.regret_matching()": theory.regret_matching(pennies, 5),
        "theory.check_bias()": theory.check_bias("AABA", {"A": 1, "B": 1}),
        "theory.check_pattern()": theory.check_pattern("ABABABAB"),
        "classroom.Poll()": classroom.Poll("?", ["Yes", "No"]),
        "classroom.count_hands()": classroom.count_hands(mix),
        "classroom.simulated_choices()": hands,
        "classroom.analyse()": classroom.analyse(hands, rules),
    }.items()


def screens():
    """They come one at a time, and each is closed before the next."""
    rules = duell.Basic(2)
    for name, opener in {
        "kv.learn()": lambda: kv.learn(rules),
        "kv.play()": lambda: kv.play(rules),
        "kv.play(in real time)": lambda: kv.play(loop.Duel()),
        "kv.explore(duell)": lambda: kv.explore(rules),
        "kv.explore(loop)": lambda: kv.explore(loop.Intro(2, SHORT)),
        "kv.explore(game)": lambda: kv.explore(theory.classic("chicken")),
        "kv.review()": lambda: kv.review(kv.Match(rules)),
        "kv.edit_board()": kv.edit_board,
        "kv.host()": lambda: kv.host(simulated=1),
        "kv.exercise()": lambda: kv.exercise("second-flip"),
        "kv.exercise(a bet)": lambda: kv.exercise("bet-raised-stakes"),
    }.items():
        screen = opener()
        try:
            yield name, screen
        finally:
            screen.close()
