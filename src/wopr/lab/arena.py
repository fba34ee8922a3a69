"""The arena: every two bots meet, and the games are shared out among workers."""

from __future__ import annotations

import os
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from wopr.lab.bot_pool import close_pool
from wopr.lab.games import Played, Settings, Task, play
from wopr.lab.standing import Standing
from wopr.workers import Workers

SECONDS_A_TASK = 0.1
GAMES_TO_MOVE = 6  # a bot that has made no move in so many games never will
FIRST_LOOK = 20


@dataclass
class Pairing:
    """Two bots' games. Those `asked` of the workers run ahead of those in the `standing`."""

    sides: tuple[int, int]
    games: int
    standing: Standing = field(default_factory=Standing)
    asked: int = 0
    games_a_task: int = 2


class Arena:
    """`pairings` always holds the result so far: that of the first games, in order."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        twos = combinations(range(len(settings.bots)), 2)
        self.pairings = {sides: Pairing(sides, settings.games) for sides in twos}
        self.seconds = 0.0
        self._told: set[tuple[int, str]] = set()

    def run(
        self, jobs: int | None = None, scheduler: str | None = None
    ) -> Generator[Played, None, None]:
        """Play, pausing after each task. Close the iterator to stop early."""
        name, began = os.urandom(8).hex(), time.perf_counter()
        with Workers(jobs, scheduler, partial(close_pool, name)) as workers:
            for played in workers.map(play, self._tasks(name, workers.count)):
                pairing = self.pairings[played.sides]
                if pairing.standing.games == pairing.games:
                    continue  # asked for before the answer was clear
                self._enter(pairing, played)
                self.seconds = time.perf_counter() - began
                yield played
                if self.games_played == self.games_planned:
                    return

    @property
    def games_played(self) -> int:
        return sum(pairing.standing.games for pairing in self.pairings.values())

    @property
    def games_planned(self) -> int:
        return sum(pairing.games for pairing in self.pairings.values())

    def new_forfeits(self, played: Played) -> Iterator[str]:
        """An account of each bot's first forfeit of each kind."""
        for (side, kind), forfeit in played.standing.first_forfeits.items():
            if (played.sides[side], kind) not in self._told:
                self._told.add((played.sides[side], kind))
                yield f"Forfeit: {forfeit.account}"

    def _enter(self, pairing: Pairing, played: Played) -> None:
        standing = pairing.standing = pairing.standing + played.standing
        pairs = SECONDS_A_TASK * played.standing.games / 2 / max(played.seconds, 1e-6)
        pairing.games_a_task = 2 * max(1, min(int(pairs), 4 * played.standing.games))
        games = standing.games
        looking = self.settings.sequential and games == next_look(games - 1)
        clear = looking and standing.verdict(sequential=True) != "unclear"
        if clear or (games == GAMES_TO_MOVE and standing.unmoved):
            pairing.games = games

    def _tasks(self, run: str, workers: int) -> Iterator[Task]:
        skipped = self.settings.skipped
        while unfinished := [each for each in self.pairings.values() if each.asked < each.games]:
            pairing = min(unfinished, key=lambda each: each.asked)
            fair_part = 2 * max(1, (pairing.games - pairing.asked) // (2 * workers))
            stop = min(pairing.asked + min(pairing.games_a_task, fair_part), pairing.games)
            if pairing.asked < GAMES_TO_MOVE:
                stop = min(stop, GAMES_TO_MOVE)
            if self.settings.sequential:
                stop = min(stop, next_look(pairing.asked))
            games, pairing.asked = range(skipped + pairing.asked, skipped + stop), stop
            yield Task(run, os.getcwd(), self.settings, pairing.sides, games)


def next_look(games: int) -> int:
    """The test looks at fixed counts, so where it stops cannot depend on the workers' pace."""
    look = FIRST_LOOK
    while look <= games:
        look += 2 * max(5, look // 40)
    return look
