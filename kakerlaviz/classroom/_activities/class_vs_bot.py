"""The class against the machine. One vote is drawn for each move, so the class plays its mix."""

from __future__ import annotations

from collections import Counter
from copy import copy
from random import Random

from kakerlaviz._core.language import _, current_language
from kakerlaviz._core.protocol import Bot, Rules, Turn, picks
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._play.table import Table, add_pick, offered
from kakerlaviz.classroom._activities.base import BOT_SECONDS, Activity
from kakerlaviz.classroom._activities.seat_view import latest, seat_page
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster

CLASS = 0  # the class's seat


class Machine(Activity):
    def __init__(
        self, roster: Roster, journal: Journal, rng: Random, rules: Rules, bot: Bot
    ) -> None:
        if catalog.in_real_time(rules):
            raise ValueError("A class cannot vote in real time. Choose a game played in turns.")
        super().__init__(roster, journal, rng)
        self.match = MatchLog(rules, [_(words.THE_CLASS), *[bot] * (rules.players - 1)])
        self.votes: dict[int, str] = {}
        self.last_vote: Counter[str] = Counter()
        self.rules, self.bot = rules, bot
        self._last_move, self._news = "", words.PLAYED
        self._table = Table(self.match, rng)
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

    def named_match(self) -> MatchLog:
        """With the class named in the language in use, which a new screen may have changed."""
        match = copy(self.match)
        match.seated = (_(words.THE_CLASS), *match.seated[1:])
        return match

    def draw(self) -> None:
        """Play one vote, drawn at random."""
        if not self.votes:
            raise ValueError(_("Nobody has voted yet."))
        self.play(self._rng.choice([*self.votes.values()]))
        self._news = words.DRAWN

    def play(self, move: str) -> None:
        if self.ballot is None:
            raise ValueError(_("It is not the class's move."))
        self._record(stored.MoveMade(table=0, move=move, time=None))
        self._news = words.CHOSEN

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited < BOT_SECONDS or self.match.winners or self.ballot:
            return
        (turn,) = self._table.engine.turns(self.match.state)
        if turn.seat != CLASS or turn.chances:
            entry = self._table.play_bot(turn)
        else:
            entry = self.match.append(turn.moves[0])
        self._journal.append(stored.MoveMade(table=0, move=str(entry.move), time=None))
        self._moved()

    def apply(self, record: stored.Record) -> None:
        if isinstance(record, stored.Vote):
            self.votes[record.student] = record.move
            self._chosen[record.student] = frozenset(picks(self._table.engine.parse(record.move)))
        elif isinstance(record, stored.MoveMade):
            voted_on = self.ballot is not None
            self.match.append(record.move)
            if voted_on:  # the record does not say whether it was drawn or chosen
                self.last_vote, self._last_move = Counter(self.votes.values()), record.move
            self._moved()
        else:
            super().apply(record)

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
            if set(picks(move)) == chosen and self.votes.get(student) != str(move):
                self._record(stored.Vote(student=student, move=str(move)))
        self._roster.touch([student])

    def page(self, student: int) -> PhonePage:
        chosen, names = self._chosen.get(student, frozenset()), self.named_match().players
        if (key := (current_language(), chosen)) not in self._pages:
            page = seat_page(self.match.view(CLASS), self.ballot, names, chosen)
            self._pages[key] = page._replace(lines=(*latest(self.match, names), *page.lines))
        page, vote = self._pages[key], self.votes.get(student)
        if (turn := self.ballot) is None:
            return page
        if not (chosen or vote):
            return page._replace(prompt=_(words.VOTE))
        if len(chosen) == len(picks(turn.moves[0])):
            return page._replace(prompt=_(words.VOTED))
        name = self._roster.shown(student)
        prompt = self.match.game.words.prompt(self.match.view(CLASS), turn, [name], chosen)
        return page._replace(prompt=prompt, lines=(*self._standing(vote), *page.lines))

    def _standing(self, vote: str | None) -> list[str]:
        """For a student who has begun to change a vote."""
        sentence = _("Until then, your vote for “{move}” stands.")
        return [sentence.format(move=self.match.game.vote_label(vote))] if vote else []
