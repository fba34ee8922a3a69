# cython: infer_types=True, nonecheck=False, boundscheck=False, wraparound=False
# cython: initializedcheck=False
"""`Rehearsal`: hands of the playout policy against itself, written down for it and the critic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from wopr.core import deal as deals
from wopr.core import deck as decks
from wopr.core.chance import Stream
from wopr.core.codes import ALL_CARDS, KNOCK, NO_CARD, PASS, STOCK, TAKE
from wopr.core.rules import Rules
from wopr.engine import playouts, worlds
from wopr.engine.layout import GREEDY, LUCKS, MOST_ON
from wopr.engine.memory import Memory
from wopr.engine.playouts import Cast, Line, Playouts
from wopr.engine.policy import Policy
from wopr.engine.switches import Switches

ODD_TAKES = 32  # one hand in so many opens with takes for no reason, as some people's do
WHIMS = 64  # one choice in so many is made at random, so that the critic meets what follows
GOES_ON, CUT = -1, -2  # in place of an ending


class Pairing:
    """Seat 0 is thoughtful, and the other is of each kind by these odds."""

    def __init__(self, rules: Rules, cast: Cast, kinds: Sequence[float]) -> None:
        self.rules, self.cast, self.kinds = rules, cast, list(kinds)


class Rehearsal:
    """A role is twice a pairing's number, plus a seat. A row is a count of switches and then which.

    Before each draw from the stock the critic gets two of `positions`, and the mover's role and
    ending as one of `notes`. For a `share` of its choices the policy gets `moves`, each with its
    role and the number of its choice as one of `labels`, and the critic's word as one of `worths`.
    """

    def __init__(self, pairings: list[Pairing], room: int, share: float, seed: int) -> None:
        self._pairings, self._stream, self._share = pairings, Stream(seed), share
        self.positions, self.moves = np.empty((2, 2 * room, MOST_ON + 1), np.intc)
        self.notes, self.labels = np.empty((room, 2), np.intc), np.empty((2 * room, 2), np.intc)
        self.worths = np.empty(2 * room, np.float32)
        self._positions: Any = self.positions.data
        self._moves: Any = self.moves.data
        self._notes: Any = self.notes.data
        self._labels: Any = self.labels.data
        self._worths: Any = self.worths.data
        self._line, self._codes = Line(-1, -1, None), [0] * 16

    def play(self) -> int:
        """Play until the room is nearly full, and return the number of hands."""
        hands = self.noted = self.listed = 0
        while self.noted + 32 <= self._notes.shape[0]:
            self._play_hand(self._stream.below(len(self._pairings)))
            hands += 1
        return hands

    def _play_hand(self, number: int) -> None:
        pairing, stream, start = self._pairings[number], self._stream, self.noted
        deal = deals.dealt(decks.shuffled_deck(stream), pairing.rules, stream.below(2), (0, 0))
        self._deal, self._memory, cast = deal, Memory(), pairing.cast
        self._playouts, self._role = Playouts(deal, self._memory, cast, stream), 2 * number
        cast.theirs.kind = worlds.kind_by(pairing.kinds, stream)
        odd = stream.below(ODD_TAKES) == 0
        while deal.result is None:
            mover, other = (cast.theirs, cast.mine) if deal._turn else (cast.mine, cast.theirs)
            stock = ALL_CARDS & ~(deal._hands[0] | deal._hands[1] | deal._pile_mask())
            if deal._allows(KNOCK):
                self._play(self._choose(mover, stock, start))
            elif odd and self.noted == start and deal._allows(TAKE) and stream.below(4):
                self._play(TAKE << 6 | NO_CARD)
            elif deal._allows(TAKE) and (code := self._choose(mover, stock, start)) >= 0:
                self._play(TAKE << 6 | NO_CARD)
                self._play(code)
            elif deal._allows(STOCK):
                inputs = cast.critic.inputs
                inputs.describe(deal, self._memory, stock, mover.kind, other.kind)
                _write(inputs.mover, self._positions, 2 * self.noted)
                _write(inputs.other, self._positions, 2 * self.noted + 1)
                self._notes[self.noted, 0] = self._role + deal._turn
                self._notes[self.noted, 1] = GOES_ON
                self.noted += 1
                self._play(STOCK << 6 | NO_CARD)
            else:
                self._play(PASS << 6 | NO_CARD)
        last = self.noted - 1
        if last >= start and self._notes[last, 1] != CUT:
            self._notes[last, 1] = playouts.ending_of(deal.result, self._notes[last, 0] & 1)

    def _play(self, code: int) -> None:
        self._memory.saw(self._deal._turn, code >> 6, code & 63, self._deal._top())
        self._deal._play(code >> 6, code & 63, None)

    def _choose(self, mover: Policy, stock: int, start: int) -> int:
        deal, stream = self._deal, self._stream
        hidden = deal._hands[1 - deal._turn] & ~deal._known[1 - deal._turn]
        mover.list_moves(deal, self._memory, stock | hidden)
        if mover.size == 1:
            return mover.codes[0]
        if stream.below(WHIMS):
            code = mover.best()
        else:
            code = mover.codes[stream.below(mover.size)]
            if self.noted > start:
                self._notes[self.noted - 1, 1] = CUT
        room = self.listed + mover.size <= self._worths.shape[0]
        if room and mover.kind != GREEDY and stream.fraction() < self._share:
            self._try_each(mover, stock)
        return code

    def _try_each(self, mover: Policy, stock: int) -> None:
        """The true world is one fair sample of those that the mover must reckon with."""
        deal, line, first, size = self._deal, self._line, self.listed, mover.size
        for at in range(size):
            self._codes[at] = mover.codes[at]
            mover.describe(mover.codes[at])
            _write(mover.inputs.switches, self._moves, first + at)
            self._labels[first + at, 0] = self._role + deal._turn
            self._labels[first + at, 1] = first
        self._playouts.enter(stock, 0)
        for at in range(size):
            line.first, line.then = self._codes[at], -1
            if line.first < 0:
                line.first = (STOCK if deal._allows(STOCK) else PASS) << 6 | NO_CARD
            elif not deal._allows(KNOCK):
                line.first, line.then = TAKE << 6 | NO_CARD, line.first
            self._playouts.play(line)
            self._worths[first + at] = (1 - 2 * deal._turn) * self._playouts.record[LUCKS + 2]
        self.listed += size


def _write(switches: Switches, rows: Any, row: int) -> None:
    rows[row, 0] = switches.size
    for at in range(switches.size):
        rows[row, 1 + at] = switches.on[at]


def trace_back(notes: Any, hopes: Any, targets: Any, trace: float) -> None:
    """TD(lambda): given the `targets` of each hand's last row, fill in those of the others."""
    wins = hopes.shape[1] // 2
    for row in range(hopes.shape[0] - 1, -1, -1):
        if notes[row, 1] == CUT:
            for at in range(2 * wins + 1):
                targets[row, at] = hopes[row, at]
        elif notes[row, 1] == GOES_ON:
            same = notes[row, 0] == notes[row + 1, 0]
            for at in range(2 * wins + 1):
                there = at if same or at == 2 * wins else at + wins if at < wins else at - wins
                hope = hopes[row + 1, there]
                targets[row, at] = hope + trace * (targets[row + 1, there] - hope)
