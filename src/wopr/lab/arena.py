"""The arena: every two bots meet, and the games are shared out among workers."""

from __future__ import annotations

import os
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from wopr.lab.bot_pool import close_stable
from wopr.lab.pairing import Played, Stint, Terms, play
from wopr.lab.standing import Tally
from wopr.workers import Workers

SECONDS_A_STINT = 0.1
FIRST_LOOK = 20


@dataclass
class Match:
    """Two bots' games. Those `asked` of the workers run ahead of those in the `tally`."""

    sides: tuple[int, int]
    games: int
    tally: Tally = field(default_factory=Tally)
    asked: int = 0
    stint: int = 2


class Arena:
    """`matches` always holds the result so far: that of the first games, in order."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        pairings = combinations(range(len(terms.bots)), 2)
        self.matches = {sides: Match(sides, terms.games) for sides in pairings}
        self.seconds = 0.0

    def run(
        self, jobs: int | None = None, scheduler: str | None = None
    ) -> Generator[Played, None, None]:
        """Play, pausing after each stint. Close the iterator to stop early."""
        name, began = os.urandom(8).hex(), time.perf_counter()
        with Workers(jobs, scheduler, partial(close_stable, name)) as workers:
            for played in workers.map(play, self._stints(name, workers.count)):
                match = self.matches[played.sides]
                if match.tally.games == match.games:
                    continue  # asked for before the answer was clear
                self._enter(match, played)
                self.seconds = time.perf_counter() - began
                yield played
                if self.games_played == self.games_planned:
                    return

    @property
    def games_played(self) -> int:
        return sum(match.tally.games for match in self.matches.values())

    @property
    def games_planned(self) -> int:
        return sum(match.games for match in self.matches.values())

    def _enter(self, match: Match, played: Played) -> None:
        match.tally += played.tally
        pairs = SECONDS_A_STINT * played.tally.games / 2 / max(played.seconds, 1e-6)
        match.stint = 2 * max(1, min(int(pairs), 4 * played.tally.games))
        games = match.tally.games
        looking = self.terms.sequential and games == _next_look(games - 1)
        if looking and match.tally.verdict(sequential=True) != "unclear":
            match.games = games

    def _stints(self, run: str, workers: int) -> Iterator[Stint]:
        while matches := [each for each in self.matches.values() if each.asked < each.games]:
            match = min(matches, key=lambda each: each.asked)
            fair_part = 2 * max(1, (match.games - match.asked) // (2 * workers))
            stop = min(match.asked + min(match.stint, fair_part), match.games)
            if self.terms.sequential:
                stop = min(stop, _next_look(match.asked))
            games, match.asked = range(match.asked, stop), stop
            yield Stint(run, os.getcwd(), self.terms, match.sides, games)


def _next_look(games: int) -> int:
    """The test looks at fixed counts, so where it stops cannot depend on the workers' pace."""
    look = FIRST_LOOK
    while look <= games:
        look += 2 * max(5, look // 40)
    return look
