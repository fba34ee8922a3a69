"""One table of either environment: a `Game` that is played by action numbers."""

from __future__ import annotations

from typing import Any

from wopr.core import view as views
from wopr.core.chance import as_seed, mix
from wopr.core.errors import IllegalMoveError, RulesError, quoted
from wopr.core.game import Game
from wopr.core.rules import Rules, as_rules
from wopr.env.encoding import ACTIONS, HIGHEST, Encoder


class Episode:
    """`reward` is player 0's once the episode `is_over`. Player 1 gets its negative."""

    def __init__(self, rules: Rules | str, length: str, seed: int, table: int = 0) -> None:
        if length not in ("hand", "game"):
            raise RulesError(f"An episode is a hand or a game, not {quoted(length)}.")
        self._rules = as_rules(rules)
        self._whole_game = length == "game"
        self._seed = mix(as_seed(seed), table)
        self._count = 0
        self.restart()

    def restart(self) -> None:
        """Begin the next episode from this table's seed."""
        self.game = Game(self._rules, seed=mix(self._seed, self._count))
        self._count += 1
        self.is_over = False
        self.reward = 0
        self._next_hand()

    def _next_hand(self) -> None:
        self.game.next_hand()
        self._sit_down()

    def _sit_down(self) -> None:
        self.deal = self.game.deal
        self._encoders = Encoder(self.deal.view(0)), Encoder(self.deal.view(1))

    def play(self, action: int) -> None:
        self.deal.play(ACTIONS[action])
        result = self.deal.result
        if result is None:
            return
        if not self._whole_game:
            self.is_over = True
            self.reward = -result.points if result.winner else result.points
            return
        self.game._score_hand()
        if self.game.is_over:
            self.is_over = True
            self.reward = 0 if self.game.winner is None else 1 - 2 * self.game.winner
        else:
            self._next_hand()

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.game, self._seed, self._count, self.is_over, self.reward
        return Episode, (self._rules, "game" if self._whole_game else "hand", 0), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.game, self._seed, self._count, self.is_over, self.reward = state
        self._sit_down()


def play_all(episodes: list[Episode], actions: bytes) -> list[tuple[int, int]]:
    """An action at each table. Those whose episode ends begin anew, and give row and reward."""
    ended = []
    for row in range(len(episodes)):
        episode = episodes[row]
        episode.play(actions[row])
        if episode.is_over:
            ended.append((row, episode.reward))
            episode.restart()
    return ended


def write_all(episodes: list[Episode]) -> tuple[bytearray, bytearray, bytearray]:
    """The observations, the masks, and the players to move."""
    count = len(episodes)
    observations, masks = bytearray(count * len(HIGHEST)), bytearray(count * len(ACTIONS))
    players = bytearray(count)
    for row in range(count):
        episode = episodes[row]
        view = views.view_of(episode.deal, episode.deal._turn)
        players[row] = view.seat
        encoder = episode._encoders[view.seat]
        encoder.write(view, observations, masks, row)
    return observations, masks, players


def check_action(action: int) -> None:
    if not 0 <= action < len(ACTIONS):
        raise IllegalMoveError(f"An action is a number from 0 to {len(ACTIONS) - 1}, not {action}.")
