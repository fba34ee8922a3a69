# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
# cython: nonecheck=False
"""`BeliefInputs`: what a seat knows as its turn begins, and believes of the other hand."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, solver
from wopr.core.codes import (
    ALL_CARDS,
    DISCARD,
    FULL_STOCK,
    HAND_SIZE,
    NO_CARD,
    OFFERING,
    PASS,
    STOCK,
    TAKE,
)
from wopr.core.view import View
from wopr.engine import native, shapes
from wopr.engine.layout import (
    ANSWERS,
    BELIEF_SIZE,
    DEAD,
    EVERYTHING,
    GINS,
    HELD,
    KNOCKS,
    KNOWN,
    KNOWN_MELDS,
    LIVE_MELDS,
    LOOSE,
    MINE,
    OWN_PLANES,
    PASSED,
    PASSED_LATELY,
    SHARED_PLANES,
    SHOWN,
    STAKE_SIZE,
    STYLE_SIZE,
    SUMMARY_SIZE,
    THROWN,
    THROWN_FOR_A_TAKE,
    THROWN_LATELY,
    TIE_AT,
    WANTED,
)
from wopr.engine.rows import Rows
from wopr.engine.style import Style

TABLE_AT = SUMMARY_SIZE + STYLE_SIZE + STAKE_SIZE
_INTERPRETED = __file__.endswith(".py")  # compiled, the lists are arrays that begin as zeros


class BeliefInputs:
    """Call `look`, pass the clues through the belief network, and hand its answers to `believe`.

    The seat recalls only the last `moves_recalled` moves and `pile_recalled` discards. In training
    it may have a habit: to knock only within `limit` (later `late_limit`), or at once if `eager`.
    """

    def __init__(self, style: Style) -> None:
        self.style = style
        self.moves_recalled = self.pile_recalled = EVERYTHING
        self.limit = self.late_limit = 10
        self.eager = False
        if _INTERPRETED:
            self.stakes = [0.0] * 8
            self.answers = [0.0] * 384
            self.context = [0.0] * 64
            self._recent = [0.0] * 8

    def play_for(self, stakes: Any) -> None:
        for at in range(STAKE_SIZE):
            self.stakes[at] = float(stakes[at])

    def look(self, view: View, clues: Rows) -> None:
        """Write a row of clues for each suit. A card already drawn is first put back."""
        self._recall(view)
        first = clues.size
        for _ in range(4):
            clues.begin(0, NO_CARD)
        self._first = first * clues.width
        self._mark_all(clues, MINE, self.hand)
        self._mark_all(clues, KNOWN, self.known)
        self._mark_all(clues, DEAD, ALL_CARDS & ~(self.hand | self.known | self.unseen))
        self._mark_all(clues, SHOWN, self.shown)
        self._mark_melds(clues)
        self._mark_moves(clues, view)
        setting = clues.at = self._first + 13 * (OWN_PLANES + SHARED_PLANES)
        self._put_setting(clues)
        for suit in range(1, 4):
            for at in range(setting, clues.at):
                clues.cells[at + suit * clues.width] = clues.cells[at]

    def _recall(self, view: View) -> None:
        self.hand, self.known = view._hands[view.seat], view._known[1 - view.seat]
        self.stock, self.most, self.top = view._stock_size, view._most, view._top()
        self.offered = view._phase == OFFERING
        self.tie_undercuts = view.rules.tie == "undercut"
        self.drawn = NO_CARD
        dead = 0
        for at in range(max(0, view._pile_size - self.pile_recalled), view._pile_size):
            dead |= bits.bit(view._pile[at])
        self._forgotten = max(0, view._pile_size - self.pile_recalled)
        if bits.count(self.hand) > HAND_SIZE:
            self.drawn = view._drawn
            if self.drawn == NO_CARD:  # a described position need not say
                self.drawn = solver.best_discard(self.hand, self.hand)
            self.hand ^= bits.bit(self.drawn)
            if view._taken == NO_CARD:
                self.stock += 1
            else:
                self.top = self.drawn
                dead |= bits.bit(self.drawn)
        self.shown = view._known[view.seat] & self.hand
        self.unseen = ALL_CARDS & ~(self.hand | self.known | dead)

    def _mark(self, clues: Rows, plane: int, card: int, amount: float) -> None:
        at = self._first + 13 * plane + (card & 15)
        clues.cells[at + (card >> 4) * clues.width] += amount
        if plane < SHARED_PLANES:
            for other in range(1, 4):
                clues.cells[at + (card >> 4 ^ other) * clues.width + 13 * OWN_PLANES] += amount

    def _mark_all(self, clues: Rows, plane: int, cards: int) -> None:
        while cards:
            self._mark(clues, plane, native.lowest(cards), 1.0)
            cards &= cards - 1

    def _mark_melds(self, clues: Rows) -> None:
        cards = self.unseen | self.hand | self.known
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            live = shapes.melds_through(card, self.unseen | self.known)
            self._mark(clues, LIVE_MELDS, card, live / 4.0)
            if self.known:
                blind = shapes.melds_through(card, self.unseen)
                self._mark(clues, KNOWN_MELDS, card, (live - blind) / 2.0)

    def _mark_moves(self, clues: Rows, view: View) -> None:
        """What the opponent threw and passed over, latest first."""
        for at in range(8):
            self._recent[at] = 0.0
        start = max(0, view._log_size - self.moves_recalled)
        turns, draws, lately = 0, 0, 1.0
        for at in range(view._log_size - 1, start - 1, -1):
            kind, card = view._log[at] >> 6 & 7, view._log[at] & 63
            draws += 1 if kind == STOCK else 0
            if view._log[at] >> 9 == view.seat:
                continue
            before = view._log[at - 1] if at else PASS << 6
            if kind == DISCARD:
                self._mark(clues, THROWN, card, 1.0)
                self._mark(clues, THROWN_LATELY, card, lately)
                if before >> 6 & 7 == TAKE:
                    self._mark(clues, THROWN_FOR_A_TAKE, card, 1.0)
                    self._recent[4] += lately
                if turns < 4:
                    self._recent[turns] = 1.1 - bits.value(card) / 10.0
                self._recent[5] += lately * (1 - bits.value(card) / 10.0)
                self._recent[6] = max(self._recent[6], 1 - bits.value(card) / 10.0)
                turns += 1
                lately *= 0.75
            elif kind != TAKE:
                card = before & 63 if before >> 6 & 7 == DISCARD else view._upcard
                if card != NO_CARD and (before >> 6 & 7 == DISCARD or at < 2):
                    self._mark(clues, PASSED, card, 1.0)
                    self._mark(clues, PASSED_LATELY, card, lately)
        self._recent[7] = turns / 10.0
        self._missed = max(0, FULL_STOCK - view._stock_size - draws)

    def _put_setting(self, row: Rows) -> None:
        """The style and the table are told to all three networks, so they are left in `context`."""
        for at in range(STYLE_SIZE):
            habit = self.style.counts[at] / (1 + self.style.counts[at])
            self.context[SUMMARY_SIZE + at] = habit
            row.put(habit)
        for at in range(8):
            row.put(self._recent[at])
        for at in range(4):
            row.ramp(FULL_STOCK - self.stock, 7 * at, 7 * at + 7)
        row.put(self.stakes[1] - 0.6)
        row.put(self.stakes[5] + 0.6)
        row.put(1 - self.most / 10.0)
        row.put(self.most == 0)
        row.put(bits.count(self.known) / 3.0)
        row.put(bits.points(self.known & ~solver.meldable(self.known)) / 20.0)
        row.ramp(self._missed, 0, 12)
        row.ramp(self._forgotten, 0, 12)
        for at in range(6):
            self.context[TABLE_AT + at] = row.cells[row.at - 6 + at]

    def believe(self, beliefs: Any, first: int) -> None:
        """Take in the belief network's four rows, which begin at row `first` of a flat array."""
        for at in range(SUMMARY_SIZE):
            self.context[at] = 0.0
        for suit in range(4):
            start = (first + suit) * BELIEF_SIZE
            for answer in range(ANSWERS):
                for rank in range(13):
                    self.answers[64 * answer + 16 * suit + rank] = beliefs[start + rank]
                start += 13
            for at in range(SUMMARY_SIZE):
                self.context[at] += beliefs[start + at] / 4
        for at in range(STAKE_SIZE):
            self.context[TABLE_AT - STAKE_SIZE + at] = self.stakes[at]
        self.context[TIE_AT] = not self.tie_undercuts
        self.context[TIE_AT + 1] = (self.most - min(self.most, self.limit)) / 10.0
        self.context[TIE_AT + 2] = (self.most - min(self.most, self.late_limit)) / 10.0
        self.context[TIE_AT + 3] = self.eager
        self._tell_of_the_stock(TIE_AT + 4)

    def _tell_of_the_stock(self, at: int) -> None:
        """The means of four answers over the stock."""
        wanted = knocks = gins = loose = 0.0
        weight, cards = 1e-6, self.unseen
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            free = 1 - self.answers[64 * HELD + card]
            wanted += free * self.answers[64 * WANTED + card]
            knocks += free * self.answers[64 * KNOCKS + card]
            gins += free * self.answers[64 * GINS + card]
            loose += free * self.answers[64 * LOOSE + card]
            weight += free
        self.context[at] = 2 * wanted / weight
        self.context[at + 1] = 4 * knocks / weight
        self.context[at + 2] = 10 * gins / weight
        self.context[at + 3] = 2 * loose / weight

    def free(self, card: int) -> float:
        """The chance that an unseen card is in the stock."""
        return 1 - self.answers[64 * HELD + card]

    def answer(self, answer: int, card: int) -> float:
        return self.answers[64 * answer + card]
