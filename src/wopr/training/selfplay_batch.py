# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""`SelfPlayBatch`: tables that take their turns together, so that the networks run in batches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from wopr.core import bits, cards, result, spread
from wopr.core import view as views
from wopr.core.chance import Stream, mix
from wopr.core.codes import DISCARD, KNOCK, NO_CARD, PASS, STOCK, TAKE
from wopr.core.rules import Rules
from wopr.engine.features import Options
from wopr.engine.layout import BELIEF_SIZE, CLUE_SIZE, OUTCOMES
from wopr.engine.network import Weights
from wopr.engine.rows import Rows
from wopr.training import truth
from wopr.training.selfplay_table import Journal, SelfPlayTable

TAKE_WIDTH, DISCARD_WIDTH = 2, 6
CLOSENESS = 0.15


class SelfPlayBatch:
    """A turn is `look`, `offer_draws`, `draw`, `offer_discards` and `discard`.

    After a choice, `best` and `chosen` hold a row for each table. The rows of `options.knocks`
    are numbered on from those of `options.plays`. A share `whim` of the choices is made at random.
    """

    def __init__(
        self,
        size: int,
        seed: int,
        weights: Weights,
        league: Sequence[str],
        rules: Sequence[Rules],
        whim: float = 0.0,
        branching: float = 0.0,
    ) -> None:
        self.journal = Journal(3 * size, weights, league, rules)
        tables = [
            SelfPlayTable(number, mix(seed, number), self.journal) for number in range(3 * size)
        ]
        self.tables, self._spare = tables[:size], tables[size:]
        self._branches: list[SelfPlayTable] = []
        self.seated: list[SelfPlayTable] = []
        for table in self.tables:
            table.new_game()
        self.clues, self.truths = Rows(CLUE_SIZE, 4 * size), Rows(BELIEF_SIZE, 4 * size)
        self.options = Options(8 * size)
        self.defences: list[int] = []
        self.forks: list[tuple[int, int, int, int]] = []
        self._whim, self._branching, self._stream = whim, branching, Stream(seed)
        self.seats, self.best, self.chosen, others = np.zeros((4, 3 * size), np.intc)
        self._seats: Any = self.seats.data
        self._best: Any = self.best.data
        self._chosen: Any = self.chosen.data
        self._others: Any = others.data
        self._values: Any = np.zeros(6 * size).data

    def look(self, labelled: int) -> None:
        """Write each mover's clues, and the truth at the first `labelled` tables."""
        self.clues.clear()
        self.truths.clear()
        self.seated = []
        for table in self.tables + self._branches:
            (self.seated if table.advance() else self._spare).append(table)
        for number, table in enumerate(self.seated):
            seat = table.deal._turn
            player = table.players[seat]
            self._seats[number] = 2 * table.number + seat
            view = views.view_of(table.deal, seat)
            player.begin_turn(view)
            player.sight.look(view, self.clues)
            if number < labelled:
                hidden = table.deal._hands[1 - seat]
                truth.add_truth(self.truths, player.sight, hidden, table.players[1 - seat])

    def offer_draws(self, beliefs: Any) -> None:
        self.options.clear()
        for number, table in enumerate(self.seated):
            player = table.players[table.deal._turn]
            player.sight.believe(beliefs, 4 * number)
            self.options.face(player.sight, number, NO_CARD)
            self.options.add_wait()
            if table.deal._allows(TAKE):
                self.options.face(player.sight, number, player.sight.top)
                self.options.add_likely(TAKE_WIDTH)

    def draw(self, outcomes: Any) -> None:
        self._choose(outcomes)
        for number, table in enumerate(self.seated):
            if self._card_of(self._chosen[number]) != NO_CARD:
                table.play(TAKE, NO_CARD)
            else:
                table.play(STOCK if table.deal._allows(STOCK) else PASS, NO_CARD)

    def offer_discards(self) -> None:
        """A table whose player passed has no rows."""
        self.options.clear()
        for number, table in enumerate(self.seated):
            if table.deal._allows(DISCARD):
                player = table.players[table.deal._turn]
                self.options.face(player.sight, number, table.deal._drawn)
                self.options.add_likely(DISCARD_WIDTH)
                if table.stream.fraction() < 4 * self._whim:  # the coach prices bad moves too
                    self.options.add_discard(_any_of(table.deal._throwable(), table))

    def discard(self, outcomes: Any) -> None:
        """A branch ends at its brancher's next choice. `forks` has new ones' seats and rows."""
        self._choose(outcomes)
        self._branches, self.forks = [], []
        ended = []
        for number, table in enumerate(self.seated):
            if table.brancher == self._seats[number] & 1:
                ended.append(table)
                continue
            row, playing = self._chosen[number], self.options.plays.size
            if table.brancher >= 0:
                self._branches.append(table)
            elif 0 <= row < playing and self._stream.fraction() < self._branching:
                self._fork(table, row, self._others[number])
            if row >= 0:
                table.play(DISCARD if row < playing else KNOCK, self._card_of(row))
        self._spare += ended

    def _fork(self, table: SelfPlayTable, row: int, other: int) -> None:
        if other >= 0 and self._card_of(other) != self._card_of(row) and self._spare:
            branch, seat = self._spare.pop(), table.deal._turn
            branch.branch(table, self._card_of(other))
            self._branches.append(branch)
            self.forks.append((2 * table.number + seat, 2 * branch.number + seat, row, other))

    def try_knocks(self, gathered: Options) -> None:
        """Settle one of each table's knocks against the hidden hand, now and then oddly spread."""
        knocks, last = self.options.knocks, -1
        for row in range(knocks.size):
            number, card = knocks.labels[2 * row], knocks.labels[2 * row + 1]
            table = self.seated[number]
            if table.brancher >= 0 or (number == last and self._stream.below(3)):
                continue
            last, deal = number, table.deal
            kept = deal._hands[deal._turn] ^ bits.bit(card)
            shown = spread.default_spread(kept)
            if self._stream.below(8) == 0:
                others = spread.spreads(cards.hand_of(kept), deal._most)
                shown = others[self._stream.below(len(others))]
            player = table.players[deal._turn]
            gathered.face(player.sight, number, deal._drawn)
            gathered.add_knock(card, shown._sets, shown._runs)
            ending = result.settle(shown, deal._hands[1 - deal._turn], 0, deal.rules, deal._upcard)
            self.defences.append(ending.spreads[1].deadwood)

    def _card_of(self, row: int) -> int:
        plays = self.options.plays
        if row < plays.size:
            card: int = plays.labels[2 * row + 1]
        else:
            card = self.options.knocks.labels[2 * (row - plays.size) + 1]
        return card

    def _choose(self, outcomes: Any) -> None:
        plays, knocks = self.options.plays, self.options.knocks
        for number in range(len(self.seated)):
            self._best[number] = self._chosen[number] = self._others[number] = -1
        for row in range(plays.size + knocks.size):
            knocking = row >= plays.size
            number = knocks.labels[2 * (row - plays.size)] if knocking else plays.labels[2 * row]
            table = self.seated[number]
            value, first = 0.0, OUTCOMES * self._seats[number]
            for at in range(OUTCOMES):
                value += outcomes[row * OUTCOMES + at] * self.journal.worth_cells[first + at]
            self._rank(number, row, value)
            if not knocking and table.stream.fraction() < self._whim / 4:
                self._chosen[number] = row
        for number in range(len(self.seated)):
            if self._chosen[number] < 0:
                self._chosen[number] = self._best[number]

    def _rank(self, number: int, row: int, value: float) -> None:
        """Keep the best row, and for a branch another discard, most often a close one."""
        if self._best[number] < 0 or value > self._values[2 * number]:
            row, self._best[number] = self._best[number], row
            value, self._values[2 * number] = self._values[2 * number], value
        value += CLOSENESS * self._stream.fraction()
        beaten = self._others[number] < 0 or value > self._values[2 * number + 1]
        if beaten and 0 <= row < self.options.plays.size:
            self._others[number], self._values[2 * number + 1] = row, value


def _any_of(mask: int, table: SelfPlayTable) -> int:
    for _ in range(table.stream.below(bits.count(mask))):
        mask &= mask - 1
    return bits.lowest(mask)
