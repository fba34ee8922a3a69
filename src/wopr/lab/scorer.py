"""`Scorer`: plays the arena's games, and counts their hands at less cost than a `Tally` could."""

from __future__ import annotations

from wopr.bots import bot
from wopr.bots.bot import Bot
from wopr.core.deal import Deal
from wopr.core.game import Game
from wopr.lab.standing import Tally

_WINS = ("knock", "gin", "undercut")


class Scorer:
    def __init__(self) -> None:
        self._wins = [0] * 6  # for each kind, by each side
        self._points = [0] * 2
        self._dead = 0

    def play_game(
        self,
        game: Game,
        bots: list[Bot],
        seeds: tuple[int, ...],
        swap: int,
        deals: list[Deal] | None,
    ) -> int | None:
        """The winner's seat. With `swap`, the first side sits at seat 1.

        Each finished hand is added to `deals`.
        """
        bots[0].new_game(seeds[0])
        bots[1].new_game(seeds[1])
        while not game._is_over():
            result = bot.play_out(game.next_hand(), bots[0], bots[1])
            game._score_hand()
            if result.winner is None:
                self._dead += 1
            else:
                side = result.winner
                side ^= swap
                kind = 0 if result.kind == "knock" else _WINS.index(result.kind)
                self._wins[2 * kind + side] += 1
                self._points[side] += result.points
            if deals is not None:
                deals.append(game.deal)
        return game.winner

    def add_to(self, tally: Tally) -> None:
        tally.endings["dead", None] += self._dead
        for side in range(2):
            tally.points[side] += self._points[side]
            for kind in range(3):
                tally.endings[_WINS[kind], side] += self._wins[2 * kind + side]
