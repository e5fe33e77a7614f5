"""A revealed round as HTML. Each view leads with one sentence and one chart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil

from kakerlaviz._core.formatting import local, percent
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import note, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.standings import standings
from kakerlaviz.classroom._analysis import text as findings
from kakerlaviz.classroom._analysis.game import AskedGame, rounded
from kakerlaviz.classroom._analysis.game_results import GameResults, analyse_game
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._analysis.results import analyse, gains_and_lucks
from kakerlaviz.classroom._analysis.roles import ClassQuestion, counts
from kakerlaviz.classroom._analysis.scores import ranks
from kakerlaviz.classroom._screen.rounds.charts import Series, bars, paths
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.theory._equilibria import mix_text

RIGHT_ANSWER = N_("Right answer")
VIEWS = (
    *(N_("Answers"), RIGHT_ANSWER, N_("Equilibrium")),
    *(N_("Statistics"), N_("Leaderboard"), N_("Trend")),
)
_NO_NAMES = N_("A show of hands has no names, so it has no leaderboard.")
_SCORE = N_(
    "A score is the solved chance, rounded, to win against a classmate drawn at random, in a role "
    "drawn at random, with perfect play after this turn. A missed round counts as even."
)
_PAYOFF = N_(
    "A score is the mean payoff, rounded, against everyone else, in both roles. Only this game's "
    "rounds count, and a missed one counts as the class's mean."
)
_LEFT_OUT = N_("Rounds without names are left out.")
_LONE = N_("A lone answer is scored against perfect play.")
_TIED = N_("The last rank shown is shared with {students} more.")
_LEADERS, _MOST_BARS, _EQUILIBRIA_LISTED = 10, 12, 6


class RoundViews:
    """What all kinds of question share. `rounds` are those that count, up to the one on show."""

    def __init__(self, room: Room, rounds: Sequence[Round]) -> None:
        self._room, self._rounds, self._asked = room, rounds, rounds[-1]
        self._question = self._asked.question
        self._choices, self._roles = self._asked.choices(), self._question.roles
        self._alike = [each for each in rounds if each.question == self._question]

    def offered(self) -> dict[str, Callable[[], str]]:
        """By their buttons' labels. The class's own answers come first, so the room can guess."""
        return {
            "Answers": self._answers,
            "Equilibrium": self._equilibrium,
            "Statistics": self._statistics,
            "Leaderboard": self._leaderboard,
            "Trend": self._trend,
        }

    def heading(self) -> str:
        simulated = _(findings.SIMULATED) * self._choices.simulated
        answers = _("Answers: {students}.").format(students=local(f"{self._choices.students:,}"))
        return text(f"{simulated} {answers} {self._subject()}".strip(), "faint")

    def _subject(self) -> str:
        return ""

    def _class_series(self) -> Series:
        return Series(_("the class"), "class", _shares(self._asked))

    def _answers(self) -> str:
        return self._favourites() + bars(self._roles, [self._class_series()])

    def _favourites(self) -> str:
        favourites = [
            phrase
            for role, shares in zip(self._roles, _shares(self._asked), strict=True)
            if len({*shares}) > 1
            for phrase, share in zip(role.phrases, shares, strict=True)
            if share == max(shares)
        ]
        if not favourites:
            return _headline(_("The class is split evenly."))
        return _headline(_("Chosen most: {choices}").format(choices=" · ".join(favourites)))

    def _equilibrium(self) -> str:
        raise NotImplementedError

    _statistics = _trend = _equilibrium

    def _scoring(self) -> tuple[Sequence[Round], Callable[[float], str], str]:
        """The rounds whose scores can be added to this one's, a score as text, and what it is."""
        raise NotImplementedError

    def _leaderboard(self) -> str:
        rounds, shown, meaning = self._scoring()
        with self._room.lock:
            table = standings(self._room.roster, rounds)
        halves, small_print = [note(_(_NO_NAMES))], [meaning]
        if table.latest:
            places = ranks([score for _name, score in table.latest])
            rows = zip(places, table.latest[:_LEADERS], strict=False)
            top = ((rank, name, shown(score)) for rank, (name, score) in rows)
            halves = [controls.table((_("Rank"), _("This round"), _("Score")), *top)]
            if tied := places[_LEADERS:].count(places[:_LEADERS][-1]):
                halves[0] += text(_(_TIED).format(students=local(f"{tied:,}")), "faint")
            small_print += [_(_LONE)] * (len(rounds[-1].scores) == 1)
        if table.so_far and len(rounds) > 1:
            best = ((name, played, shown(mean)) for name, played, mean in table.so_far[:_LEADERS])
            halves.append(controls.table((_("So far"), _("Rounds"), _("Mean")), *best))
            small_print += [_(_LEFT_OUT)] * (table.rounds < len(rounds))
        elif not table.latest:
            return halves[0]
        return _side_by_side(halves, "kv-leaders") + text(" ".join(small_print), "faint")


class TurnViews(RoundViews):
    _question: AskedTurn

    def heading(self) -> str:
        return text(findings.summary(self._choices, self._question), "faint")

    def _equilibrium(self) -> str:
        best = self._question.solved()
        optimal = [[*best.hide.values()], [*best.first_flip.values()]]
        series = self._class_series(), Series(_("an optimal mix (solved)"), "theory0", optimal)
        sentence = findings.headline(analyse(self._choices, *self._question))
        return _headline(sentence) + bars(self._roles, series)

    def _statistics(self) -> str:
        from kakerlaviz._draw.chart import png

        results, choices = analyse(self._choices, *self._question), self._choices
        hands = sum(choices.orders.values()) < sum(choices.first_flip.values())
        return (
            controls.image(png(results.chart()), findings.chart_in_words(results))
            + _side_by_side([_paragraph(findings.side(side)) for side in results._sides])
            + text(" ".join([_(findings.SMALL_PRINT), _(findings.HANDS) * hands]), "faint")
        )

    def _scoring(self) -> tuple[Sequence[Round], Callable[[float], str], str]:
        turns = [each for each in self._rounds if isinstance(each.question, AskedTurn)]
        return turns, percent, _(_SCORE)

    def _trend(self) -> str:
        rounds = {each.number: each.choices() for each in self._alike}
        points = zip(*gains_and_lucks(self._question, rounds.values()), strict=True)
        lines = {
            name: {number: 100 * value for number, value in zip(rounds, values, strict=True)}
            for name, values in zip(
                (_(findings.GAIN_LINE), _(findings.LUCK_LINE)), points, strict=True
            )
        }
        half = ceil(max(1, *(max(each.values()) for each in lines.values())) / 2)
        ends = sorted({min(rounds), max(rounds)})
        first, *rest = findings.trend([analyse(rounds[number], *self._question) for number in ends])
        chart = paths(
            lines, {n * half: str(n * half) for n in range(3)}, reference=_(findings.LUCK_LINE)
        )
        return _headline(first) + text(" ".join(rest), "prompt") + chart


class GameViews(RoundViews):
    _question: AskedGame

    def _subject(self) -> str:
        return self._question.game.title

    def _analysed(self) -> GameResults:
        return analyse_game(self._question, self._choices._answers)

    def _equilibrium(self) -> str:
        results, most = self._analysed(), max(len(role.options) for role in self._roles)
        shown = results.equilibria[: min(3, _MOST_BARS // most - 1)]
        several = len(results.equilibria) > 1
        legends = [_("nearest equilibrium") if several else _("equilibrium")]
        legends += (_("equilibrium {number}").format(number=n) for n in (2, 3))
        series = [Series(legends[n], f"theory{n}", mixes) for n, mixes in enumerate(shown)]
        reply = max(results.replies, key=lambda each: each.gain)
        return (
            _headline(findings.game_reply(reply)[0])
            + bars(self._roles, [self._class_series(), *series])
            + text(self._other_equilibria(len(shown)), "faint")
        )

    def _other_equilibria(self, shown: int) -> str:
        playable, unequal, infinite = self._question.equilibria
        more = len(playable) - shown
        hidden = ngettext(
            "{number} more equilibrium is not shown.",
            "{number} more equilibria are not shown.",
            more,
        )
        differing = _(
            "In {number} more, the two players differ. A class has only one mix, so it cannot "
            "play those."
        )
        sentences = (
            _("Equilibria are exact. Percentages and earnings are rounded."),
            hidden.format(number=more) * (more > 0),
            differing.format(number=unequal) * bool(unequal),
            _("These are the extreme ones of infinitely many.") * infinite,
        )
        return " ".join(filter(None, sentences))

    def _statistics(self) -> str:
        results, halves = self._analysed(), []
        seen = dict(zip(self._roles, counts(self._question, self._choices._answers), strict=True))
        for reply in results.replies:
            head = reply.role.title, _("Chosen by"), _("Earns against this class")
            rows = ((each, seen[reply.role][each], rounded(n)) for each, n in reply.earned.items())
            halves.append(controls.table(head, *rows) + _paragraph(findings.game_reply(reply)))
        listed = (
            " | ".join(map(mix_text, (role.options for role in self._roles), mixes))
            for mixes in results.equilibria[:_EQUILIBRIA_LISTED]
        )
        return (
            _side_by_side(halves, "kv-earnings")
            + text(_("Equilibria, the nearest first:"), "heading")
            + "".join(text(f"{number}. {each}") for number, each in enumerate(listed, 1))
            + text(
                f"{self._other_equilibria(_EQUILIBRIA_LISTED)} {_(findings.GAME_PRINT)}", "faint"
            )
        )

    def _scoring(self) -> tuple[Sequence[Round], Callable[[float], str], str]:
        return self._alike, rounded, _(_PAYOFF)

    def _trend(self) -> str:
        nearest, charts = self._analysed().equilibria[0], []
        moves: list[tuple[str, float, float]] = []
        by_round = {each.number: _shares(each) for each in self._alike}
        ticks = {share: percent(share, 0) for share in (0, 0.5, 1)}
        for place, role in enumerate(self._roles):
            if played := {number: each[place] for number, each in by_round.items() if each[place]}:
                lines = {
                    phrase: {number: shares[n] for number, shares in played.items()}
                    for n, phrase in enumerate(role.phrases)
                }
                charts.append(paths(lines, ticks, nearest[place], 900 // len(self._roles)))
                moves += ((name, v[min(v)], v[max(v)]) for name, v in lines.items())
        choice, first, last = max(moves, key=lambda move: round(move[2] - move[1], 9))
        sentence = _("{choice} went from {first} to {last}.")
        if first == last:
            sentence = _("The class's mix is where it began.")
        if len(by_round) < 2:
            sentence = _("Ask again to see where the class goes.")
        return (
            _headline(
                sentence.format(choice=choice, first=percent(first, 0), last=percent(last, 0))
            )
            + _side_by_side(charts)
            + text(_("Dotted: the equilibrium nearest to this round."), "faint")
        )


class PollViews(RoundViews):
    _question: AskedPoll

    def offered(self) -> dict[str, Callable[[], str]]:
        right = {RIGHT_ANSWER: self._right_answer} if self._question.poll.right else {}
        return {"Answers": self._answers, **right}

    def _chart(self, right: str | None) -> str:
        """With the vote before this one, so that the room sees what its discussion changed."""
        earlier = [
            Series(_("round {number}").format(number=each.number), "earlier", _shares(each))
            for each in self._alike[-2:-1]
        ]
        now = self._class_series()._replace(legend=_("this round") if earlier else _("the class"))
        return bars(self._roles, [*earlier, now], right)

    def _answers(self) -> str:
        return _headline(self._question.name) + self._chart(None)

    def _right_answer(self) -> str:
        poll = self._question.poll
        place = poll.options.index(poll.right)
        shares = [percent(_shares(each)[0][place], 0) for each in self._alike[-2:]]
        sentence = _("{now} were right, after {before}.") if shares[1:] else _("{now} were right.")
        return (
            text(poll.question, "prompt")
            + _headline(sentence.format(now=shares[-1], before=shares[0]))
            + self._chart(poll.right)
            + text(poll.why, "why")
        )


def views_of(room: Room, rounds: Sequence[Round]) -> RoundViews:
    kinds: dict[type[ClassQuestion], type[RoundViews]] = {
        AskedTurn: TurnViews,
        AskedGame: GameViews,
        AskedPoll: PollViews,
    }
    return kinds[type(rounds[-1].question)](room, rounds)


def _shares(asked: Round) -> list[list[float]]:
    """By role and option. A role that nobody answered has none."""
    tallies = ([*each.values()] for each in counts(asked.question, asked.choices()._answers))
    return [[count / sum(each) for count in each] if any(each) else [] for each in tallies]


def _headline(sentence: str) -> str:
    return text(sentence, "headline" if len(sentence) <= 130 else "headline kv-long")


def _paragraph(sentences: Sequence[str]) -> str:
    return text(sentences[0], "prompt") + text(" ".join(sentences[1:]))


def _side_by_side(halves: Sequence[str], style: str = "") -> str:
    return f'<div class="kv-two {style}">{"".join(f"<div>{half}</div>" for half in halves)}</div>'
