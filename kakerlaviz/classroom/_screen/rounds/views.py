"""A revealed round as HTML. Each view leads with one sentence and one chart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, hypot
from statistics import fmean

from kakerlaviz._core.formatting import exactly, percent, whole
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._play.catalog import house_note
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import note, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.flipping import FlipRound
from kakerlaviz.classroom._activities.standings import standings
from kakerlaviz.classroom._analysis.flips import GOLD, Flips, last_pile
from kakerlaviz.classroom._analysis.game import AskedGame, rounded
from kakerlaviz.classroom._analysis.game_results import nearest_equilibria, replies
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._analysis.results import TITLES, Results, analyse, points
from kakerlaviz.classroom._analysis.roles import ranks
from kakerlaviz.classroom._screen.rounds.charts import (
    Series,
    bars,
    paths,
    payoff_table,
    room_piles,
    running_share,
)
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.theory._equilibria import mix_text
from kakerlaviz.theory._randomness import LEVEL

RIGHT_ANSWER = N_("Right answer")
VIEWS = (
    *(N_("Answers"), RIGHT_ANSWER, N_("Equilibrium")),
    *(N_("Statistics"), N_("Leaderboard"), N_("Trend")),
)
_SIMULATED = N_("Simulated students, not real ones.")
_LONE = N_("A lone answer is scored against perfect play.")
_LEADERS, _MOST_BARS, _MOST_BESIDE, _EQUILIBRIA_LISTED = 10, 12, 4, 6


class RoundViews:
    """What all kinds of question share. `rounds` are those that count, up to the one on show."""

    def __init__(self, room: Room, rounds: Sequence[Round]) -> None:
        self._room, self._rounds, self._question = room, rounds, rounds[-1].question
        self._choices, self._roles = rounds[-1].choices(), self._question.roles
        self._alike = [asked for asked in rounds if asked.question == self._question]
        self._class = Series(_("the class"), "class", _shares(rounds[-1]))

    def offered(self) -> dict[str, Callable[[], str]]:
        """Return the views by their buttons' labels, which are in `VIEWS`."""
        raise NotImplementedError

    def heading(self, subject: str = "") -> str:
        simulated = _(_SIMULATED) if self._choices.simulated else ""
        answers = _("Answers: {students}.").format(students=whole(self._choices.students))
        return text(f"{simulated} {answers} {subject}".strip(), "faint")

    def _answers(self) -> str:
        favourites = [
            phrase
            for role, shares in zip(self._roles, self._class.shares, strict=True)
            if len({*shares}) > 1
            for phrase, share in zip(role.phrases, shares, strict=True)
            if share == max(shares)
        ]
        sentence = _("Chosen most: {choices}") if favourites else _("The class is split evenly.")
        headline = _headline(sentence.format(choices=" · ".join(favourites)))
        return headline + self._bars([self._class])

    def _bars(self, series: Sequence[Series]) -> str:
        return bars(self._roles, series)

    def _leaders(self, rounds: Sequence[Round], shown: Callable[[float], str], meaning: str) -> str:
        """The scores of `rounds` are added up. `shown` words one, and `meaning` explains them."""
        with self._room.lock:
            table = standings(self._room.roster, rounds)
        halves = [note(_("A show of hands has no names, so it has no leaderboard."))]
        if table.latest:
            places = ranks([score for _name, score in table.latest])
            rows = zip(places, table.latest[:_LEADERS], strict=False)
            top = ((rank, name, shown(score)) for rank, (name, score) in rows)
            halves = [controls.table((_("Rank"), _("This round"), _("Score")), *top)]
            if tied := places[_LEADERS:].count(places[:_LEADERS][-1]):
                shared = _("The last rank shown is shared with {students} more.")
                halves[0] += text(shared.format(students=whole(tied)), "faint")
            if len(rounds[-1].scores) == 1:
                meaning += f" {_(_LONE)}"
        if table.so_far and len(rounds) > 1:
            best = ((name, played, shown(mean)) for name, played, mean in table.so_far[:_LEADERS])
            halves.append(controls.table((_("So far"), _("Rounds"), _("Mean")), *best))
            if table.rounds < len(rounds):
                meaning += " " + _("Rounds without names are left out.")
        elif not table.latest:
            return halves[0]
        return _side_by_side(halves, "kv-leaders") + text(meaning, "faint")


class StrategyViews(RoundViews):
    """A Duell turn and a game have the same five. The answers come first, so the room can guess."""

    _equilibrium: Callable[[], str]
    _statistics: Callable[[], str]
    _leaderboard: Callable[[], str]
    _trend: Callable[[], str]

    def offered(self) -> dict[str, Callable[[], str]]:
        views = self._answers, self._equilibrium, self._statistics, self._leaderboard, self._trend
        return dict(zip((name for name in VIEWS if name != RIGHT_ANSWER), views, strict=True))


class TurnViews(StrategyViews):
    _question: AskedTurn

    def _results(self, place: int = -1) -> Results:
        turn = self._question
        return analyse(self._alike[place].choices(), turn.rules, turn.roaches, turn.queen)

    def heading(self, subject: str = "") -> str:
        return text(repr(self._results()), "faint")

    def _equilibrium(self) -> str:
        best, side = self._question.solved, max(self._results().sides, key=lambda side: side.gain)
        sentence = (
            _("Against this class, flip {reply} and you win {wins}, not the usual {value}."),
            _("Against this class, hide in {reply} and you win {wins}, not the usual {value}."),
        )[side.role]
        if not side.gain:
            sentence = _("No reply gains anything: these answers are optimal.")
        wins, value = percent(side.value + side.gain), percent(side.value)
        optimal = [[*best.hide.values()], [*best.first_flip.values()]]
        series = self._class, Series(_("an optimal mix"), "theory0", optimal)
        headline = _headline(sentence.format(reply=side.reply, wins=wins, value=value))
        return headline + bars(self._roles, series)

    def _statistics(self) -> str:
        from kakerlaviz._draw.chart import png

        results, bar = self._results(), _("{title}, {row}: {students} (optimal: {optimal}).")
        in_words = " ".join(
            bar.format(
                title=_(TITLES[s.role]), row=row, students=n, optimal=percent(s.optimal[row])
            )
            for s in results.sides
            for row, n in s.counts.items()
        )
        small_print = _(
            "Chances are for the whole game, with perfect play after this turn. Luck is what the "
            "best reply gains against a perfect class of this size. Other mixes may be optimal too."
        )
        if sum(self._choices.orders.values()) < sum(self._choices.first_flip.values()):
            hands = _("After a first flip given by a raised hand, optimal flips are assumed.")
            small_print += f" {hands}"
        return (
            controls.image(png(results.chart()), in_words)
            + _side_by_side([_paragraph(repr(side).splitlines()) for side in results.sides])
            + text(small_print, "faint")
        )

    def _leaderboard(self) -> str:
        turns = [asked for asked in self._rounds if isinstance(asked.question, AskedTurn)]
        meaning = _(
            "A score is your chance to beat a classmate, if both play perfectly after this turn. "
            "A missed round counts as 50%."
        )
        return self._leaders(turns, percent, meaning)

    def _trend(self) -> str:
        rounds = {asked.number: self._results(place) for place, asked in enumerate(self._alike)}
        gains = {number: 100 * _gain(results) for number, results in rounds.items()}
        lucks = {number: 100 * _luck(results) for number, results in rounds.items()}
        half = ceil(max(1, *gains.values(), *lucks.values()) / 2)
        perfect = _("a perfect class of this size (simulated)")
        lines = {_("this class"): gains, perfect: lucks}
        chart = paths(lines, {n * half: str(n * half) for n in range(3)}, reference=perfect)
        first, *rest = trend([*rounds.values()])
        meaning = text(_("The chart shows what the best reply gains, in percentage points."))
        return _headline(first) + text(" ".join(rest), "prompt") + chart + meaning


def _gain(results: Results) -> float:
    return fmean(side.gain for side in results.sides)


def _luck(results: Results) -> float:
    return fmean(side.luck for side in results.sides)


def trend(rounds: Sequence[Results]) -> list[str]:
    """Compare the first and the last of several rounds in one position, over both roles."""
    if len(rounds) < 2:
        return [_("Ask about this position again to see whether the class nears equilibrium.")]
    first, last = rounds[0], rounds[-1]
    change = (_gain(last) - _luck(last)) - (_gain(first) - _luck(first))
    error = hypot(*(side.spread / len(end.sides) for end in (first, last) for side in end.sides))
    gained = _("The best reply gained {first} percentage points at first, and gains {last} now.")
    sentences = [gained.format(first=points(_gain(first)), last=points(_gain(last)))]
    if abs(change) <= 2 * error:
        sentences.append(_("That change is too small to tell from luck."))
    elif change < 0:
        sentences.append(_("The class is nearing equilibrium."))
    else:
        sentences.append(_("The class is moving away from equilibrium."))
    if all(side.p_value > LEVEL for side in last.sides):
        sentences.append(_("This round cannot be told from perfect play."))
    return sentences


class GameViews(StrategyViews):
    _question: AskedGame

    def heading(self, subject: str = "") -> str:
        return super().heading(self._question.game.title)

    def _bars(self, series: Sequence[Series]) -> str:
        """Only a small table has room beside them."""
        both = super()._bars(series), payoff_table(self._question)
        small = sum(len(role.options) for role in self._roles) <= _MOST_BESIDE
        return _side_by_side(both, "kv-with-table") if small else "".join(both)

    def _equilibrium(self) -> str:
        equilibria = nearest_equilibria(self._question, self._choices.answers)
        most = max(len(role.options) for role in self._roles)
        shown = equilibria[: min(3, _MOST_BARS // most - 1)]
        legends = [_("nearest equilibrium") if len(equilibria) > 1 else _("equilibrium")]
        legends += (_("equilibrium {number}").format(number=n) for n in (2, 3))
        series = [Series(legends[n], f"theory{n}", mixes) for n, mixes in enumerate(shown)]
        found = sorted(replies(self._question, self._choices.answers), key=lambda r: -r.gain)
        return (
            _headline(found[0].sentences()[0] if found else _(_LONE))
            + self._bars([self._class, *series])
            + text(self._other_equilibria(len(shown)), "faint")
        )

    def _other_equilibria(self, shown: int) -> str:
        playable, unequal, infinite = self._question.equilibria
        sentences = []
        if (more := len(playable) - shown) > 0:
            hidden = ngettext(
                "{number} more equilibrium is not shown.",
                "{number} more equilibria are not shown.",
                more,
            )
            sentences.append(hidden.format(number=more))
        if unequal:
            differing = _(
                "In {number} more, the two players differ. A class has only one mix, so it cannot "
                "play those."
            )
            sentences.append(differing.format(number=unequal))
        if infinite:
            sentences.append(_("These are the extreme ones of infinitely many."))
        return " ".join(sentences)

    def _statistics(self) -> str:
        game, answers, halves = self._question, self._choices.answers, []
        seen = dict(zip(self._roles, game.counts(answers), strict=True))
        for reply in replies(game, answers):
            head = reply.role.title, _("Chosen by"), _("Earns against everyone else")
            rows = ((pick, seen[reply.role][pick], rounded(n)) for pick, n in reply.earned.items())
            halves.append(controls.table(head, *rows) + _paragraph(reply.sentences()))
        listed = (
            " | ".join(map(mix_text, (role.options for role in self._roles), mixes))
            for mixes in nearest_equilibria(game, answers)[:_EQUILIBRIA_LISTED]
        )
        small_print = _(
            "A choice earns the mean of those who made it. One that nobody made is tried against "
            "all the answers. Luck is what the best choice gains in a class of this size that "
            "draws from the nearest equilibrium."
        )
        return (
            _side_by_side(halves, "kv-earnings")
            + text(_("Equilibria, the nearest first:"), "heading")
            + "".join(text(f"{number}. {mixes}") for number, mixes in enumerate(listed, 1))
            + text(f"{self._other_equilibria(_EQUILIBRIA_LISTED)} {small_print}", "faint")
        )

    def _leaderboard(self) -> str:
        meaning = _(
            "A score is your mean payoff against everyone else. Only this game's rounds count, "
            "and a missed one counts as the class's mean."
        )
        return self._leaders(self._alike, rounded, meaning)

    def _trend(self) -> str:
        nearest, charts = nearest_equilibria(self._question, self._choices.answers)[0], []
        moves: list[tuple[str, float, float]] = []
        by_round = {asked.number: _shares(asked) for asked in self._alike}
        ticks = {share: percent(share, 0) for share in (0, 0.5, 1)}
        for place, role in enumerate(self._roles):
            if played := {n: mixes[place] for n, mixes in by_round.items() if mixes[place]}:
                lines = {
                    phrase: {number: shares[n] for number, shares in played.items()}
                    for n, phrase in enumerate(role.phrases)
                }
                charts.append(paths(lines, ticks, nearest[place], 900 // len(self._roles)))
                moves += ((name, v[min(v)], v[max(v)]) for name, v in lines.items())
        choice, first, last = max(moves, key=lambda move: round(move[2] - move[1], 9))
        sentence = _("{choice} went from {first} to {last}.")
        if len(by_round) < 2:
            sentence = _("Ask again to see where the class goes.")
        elif first == last:
            sentence = _("The class's mix is where it began.")
        sentence = sentence.format(choice=choice, first=percent(first, 0), last=percent(last, 0))
        dotted = _("Dotted: the equilibrium nearest to this round.")
        return _headline(sentence) + _side_by_side(charts) + text(dotted, "faint")


class PollViews(RoundViews):
    _question: AskedPoll

    def offered(self) -> dict[str, Callable[[], str]]:
        right = {RIGHT_ANSWER: self._right_answer} if self._question.poll.right else {}
        return {VIEWS[0]: lambda: _headline(self._question.name) + self._chart(None), **right}

    def _chart(self, right: str | None) -> str:
        """The vote before this one shows too, so that the room sees what its discussion changed."""
        earlier = [
            Series(_("round {number}").format(number=asked.number), "earlier", _shares(asked))
            for asked in self._alike[-2:-1]
        ]
        now = self._class._replace(legend=_("this round")) if earlier else self._class
        return bars(self._roles, [*earlier, now], right)

    def _right_answer(self) -> str:
        poll = self._question.poll
        place = poll.options.index(poll.right)
        shares = [percent(_shares(asked)[0][place], 0) for asked in self._alike[-2:]]
        sentence = _("{now} were right, after {before}.") if shares[1:] else _("{now} were right.")
        headline = _headline(sentence.format(now=shares[-1], before=shares[0]))
        chart = self._chart(poll.right)
        return text(poll.question, "prompt") + headline + chart + text(poll.why, "why")


class FlipViews(RoundViews):
    _question: Flips
    _rounds: Sequence[FlipRound]

    def offered(self) -> dict[str, Callable[[], str]]:
        return {VIEWS[0]: self._answers}

    def heading(self, subject: str = "") -> str:
        simulated = _(_SIMULATED) if self._choices.simulated else ""
        return text(f"{simulated} {_(GOLD)} {house_note(self._question.rules)}".strip(), "faint")

    def _answers(self) -> str:
        counts, exact = self._rounds[-1].counts(), self._question.chances
        found = last_pile(_("The room found {greens} in {share} of {turns}."), counts)
        chance = _("The chance is {chance}.").format(chance=exactly(exact[-1]))
        charts = room_piles(counts, exact), running_share(self._rounds[-1])
        return _headline(f"{found} {chance}") + _side_by_side(charts, "kv-piled")


VIEWS_OF: dict[type, type[RoundViews]] = {
    AskedTurn: TurnViews,
    AskedGame: GameViews,
    AskedPoll: PollViews,
    Flips: FlipViews,
}


def _shares(asked: Round) -> list[list[float]]:
    """Return the shares by role and option. A role that nobody answered has none."""
    tallies = ([*counts.values()] for counts in asked.question.counts(asked.choices().answers))
    return [[count / sum(tally) for count in tally] if any(tally) else [] for tally in tallies]


def _headline(sentence: str) -> str:
    return text(sentence, "headline" if len(sentence) <= 130 else "headline kv-long")


def _paragraph(sentences: Sequence[str]) -> str:
    return text(sentences[0], "prompt") + text(" ".join(sentences[1:]))


def _side_by_side(halves: Sequence[str], style: str = "") -> str:
    return f'<div class="kv-two {style}">{"".join(f"<div>{half}</div>" for half in halves)}</div>'
