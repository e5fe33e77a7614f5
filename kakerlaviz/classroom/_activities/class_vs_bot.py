"""The class against the machine. One vote is drawn for each move, so the class plays its mix."""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass

from kakerlaviz._core.language import N_, _, current_language
from kakerlaviz._core.protocol import Bot, Rules, Turn
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table, add_pick, offered
from kakerlaviz.classroom._activities.base import (
    BOT_SECONDS,
    Activity,
    for_a_finger,
    latest,
    seat_page,
)
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store.records import recorded
from kakerlaviz.classroom._store.roster import Refused

CLASS = 0  # the class's seat
THE_CLASS = N_("The class")
_DRAWN = N_("The vote drawn was “{move}”, which had {votes} of {total}.")
_CHOSEN = N_("The teacher chose “{move}”, which had {votes} of {total}.")
_PLAYED = N_("The class played “{move}”, which had {votes} of {total}.")


@dataclass(eq=False)
class Machine(Activity):
    rules: Rules
    bot: Bot

    def __post_init__(self) -> None:
        self.match = Match(self.rules, [_(THE_CLASS), *[self.bot] * (self.rules.players - 1)])
        self.votes: dict[int, str] = {}
        self.last_vote: Counter[str] = Counter()
        self._last_move, self._news = "", _PLAYED
        self._table = Table(self.match, self._rng)
        self._chosen: dict[int, frozenset[str]] = {}
        self._pages: dict[tuple[str, frozenset[str]], PhonePage] = {}
        self._waited = 0.0

    @property
    def under_way(self) -> bool:
        return bool(self.match.entries or self.votes) and not self.match.winners

    @property
    def ballot(self) -> Turn | None:
        """The class's turn, if it has a choice to make."""
        turns = self._table.turns(people=True)
        return next((turn for turn in turns if not turn.chances and len(turn.moves) > 1), None)

    @property
    def news_of_the_vote(self) -> str:
        if not self.last_vote:
            return ""
        votes, total = self.last_vote[self._last_move], self.last_vote.total()
        move = self.match.game.vote_label(self._last_move)
        return _(self._news).format(move=move, votes=votes, total=total)

    def named_match(self) -> Match:
        """Name the class in the language in use, which a new screen may have changed."""
        match = copy(self.match)
        match.seated = (_(THE_CLASS), *match.seated[1:])
        return match

    def draw(self) -> None:
        """Play one vote, drawn at random."""
        if not self.votes:
            raise ValueError(_("Nobody has voted yet."))
        self.play(self._rng.choice([*self.votes.values()]))
        self._news = _DRAWN

    def play(self, move: str) -> None:
        if self.ballot is None:
            raise ValueError(_("It is not the class's move."))
        self._move(0, move, None)
        self._news = _CHOSEN

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited < BOT_SECONDS or self.match.winners or self.ballot:
            return
        (turn,) = self._table.engine.turns(self.match.state)
        if turn.seat != CLASS or turn.chances:
            entry = self._table.play_bot(turn)
        else:
            entry = self.match.append(turn.moves[0])
        self.journal.append(kind="move", table=0, move=str(entry.move), time=None)
        self._moved()

    @recorded("vote")
    def _vote(self, student: int, move: str) -> None:
        self.votes[student] = move
        self._chosen[student] = frozenset(self._table.engine.parse(move).picks)

    @recorded("move")
    def _move(self, table: int, move: str, time: None) -> None:
        voted_on = self.ballot
        self.match.append(move)
        if voted_on:  # The record does not say whether the move was drawn or chosen.
            self.last_vote, self._last_move = Counter(self.votes.values()), move
        self._moved()

    def _moved(self) -> None:
        self.votes, self._chosen, self._pages, self._waited = {}, {}, {}, 0
        self._roster.touch()

    def forget(self, student: int) -> None:
        self.votes.pop(student, None)
        self._chosen.pop(student, None)

    def step(self, student: int) -> str:
        return str(len(self.match.entries))

    def press(self, student: int, pick: str) -> None:
        turn = self.ballot
        if turn is None or pick not in offered(turn):
            raise Refused(_(words.NOT_ON_OFFER))
        chosen = add_pick(turn.moves, self._chosen.get(student, frozenset()), pick)
        self._chosen[student] = chosen
        for move in turn.moves:
            if set(move.picks) == chosen and self.votes.get(student) != str(move):
                self._vote(student, str(move))
        self._roster.touch([student])

    def picks_of(self, student: int) -> list[str]:
        return offered(self.ballot) if self.ballot and student not in self.votes else []

    def page(self, student: int) -> PhonePage:
        chosen, names = self._chosen.get(student, frozenset()), self.named_match().players
        if (key := (current_language(), chosen)) not in self._pages:
            page = seat_page(self.match.view(CLASS), self.ballot, names, chosen)
            self._pages[key] = page._replace(lines=(*latest(self.match, names), *page.lines))
        page, vote = self._pages[key], self.votes.get(student)
        if (turn := self.ballot) is None:
            return page
        if not (chosen or vote):
            return page._replace(prompt=_("Vote for the class's move. One vote will be drawn."))
        if len(chosen) == len(turn.moves[0].picks):
            return page._replace(prompt=_("Your vote is in. You can change it until the draw."))
        name = self._roster.shown(student)
        prompt = self.match.game.words.prompt(self.match.view(CLASS), turn, [name], chosen)
        if vote:  # The student has begun to change it.
            stands = _("Until then, your vote for “{move}” stands.")
            move = self.match.game.vote_label(vote)
            page = page._replace(lines=(stands.format(move=move), *page.lines))
        return page._replace(prompt=for_a_finger(prompt))
