# cython: infer_types=True, nonecheck=False, boundscheck=False, wraparound=False
# cython: initializedcheck=False
"""`Playouts`: several moves, each played on in one imagined world. Search and training share it."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, chance
from wopr.core.cards import Hand
from wopr.core.chance import Stream
from wopr.core.codes import ACES, KNOCK, NO_CARD, PASS, STOCK, TAKE
from wopr.core.deal import Deal
from wopr.core.result import Result
from wopr.engine import native, shapes, unmatched
from wopr.engine.critic import Critic
from wopr.engine.layout import DEAD_ENDING, ENDING_AT, LUCKS, MARGIN_COUNT, RECORD_SIZE, TAKEN_AT
from wopr.engine.memory import Memory
from wopr.engine.network import Floats
from wopr.engine.policy import Policy

ONE = 1
MOST_LINES = 64


class Line:
    """How a playout begins: the codes of a move and of the one after it, or -1 for the policy's.

    `melds` are those of a knock. If `barred`, the opponent may not take the first card thrown.
    """

    def __init__(
        self, first: int, then: int, melds: tuple[Hand, ...] | None, barred: bool = False
    ) -> None:
        self.first, self.then, self.melds, self.barred = first, then, melds, barred


class Cast:
    """Who plays at `seat` and at the other, and who judges, all for this seat's `prices`.

    Those have a row of points, chance and worth for each ending.
    """

    def __init__(
        self, seat: int, mine: Policy, theirs: Policy, critic: Critic, prices: Floats
    ) -> None:
        self.seat, self.mine, self.theirs, self.critic = seat, mine, theirs, critic
        self.prices: Any = prices.reshape(-1).data


class Playouts:
    """Call `enter` for a world, and `play` for each line. That leaves a `record`, as in `layout`.

    One seat draws from the top of the stock and the other from the bottom. That is as fair, and
    gives each the same cards in every line, whoever takes from the pile.
    """

    def __init__(self, root: Deal, memory: Memory, cast: Cast, stream: Stream) -> None:
        """They begin where `root` and its `memory` stand at the time."""
        self._root, self._root_memory, self._cast, self._stream = root, memory, cast, stream
        self._deal, self._memory = root.copy(), Memory()
        self._cards, self._draws, self.record = [0] * 52, [0] * 2, [0.0] * 20
        self._keys, self._lines, self._lucks = [0] * 64, [0] * 64, [0.0] * 1024
        self._records = [0.0] * 1280
        self._thought_of, self._thought_among, self._thought = [0] * 32, [0] * 32, [0] * 32

    def enter(self, stock: int, draws: int) -> None:
        """Shuffle the `stock`. After so many `draws` from it, the critic judges the rest."""
        self._whole_stock, self._horizon = stock, self._root._stock_size - draws
        self._world, self._line, self._size = self._stream.word(), 0, 0
        while stock and draws:
            self._cards[self._size] = native.lowest(stock)
            self._size += 1
            stock &= stock - 1
        self._stream._shuffle(self._cards, self._size)
        for at in range(32):
            self._thought_of[at] = 0

    def play(self, line: Line) -> None:
        slot = self._play_out(line)
        if slot >= 0:
            first = RECORD_SIZE * self._lines[slot]
            for at in range(LUCKS):
                self.record[at] += self._records[first + at] - self._lucks[16 * slot + at]
            for at in range(LUCKS, TAKEN_AT):
                self.record[at] = self._records[first + at]
        if self._line < MOST_LINES:
            for at in range(RECORD_SIZE):
                self._records[RECORD_SIZE * self._line + at] = self.record[at]
            self._line += 1

    def _play_out(self, line: Line) -> int:
        """Play until the hand ends, or runs into an earlier line at the slot that is returned."""
        deal, cast = self._deal, self._cast
        deal._copy_table(self._root)
        deal.result = None
        self._memory.copy_from(self._root_memory)
        self._stock, self._draws[0], self._draws[1] = self._whole_stock, 0, 0
        for at in range(RECORD_SIZE):
            self.record[at] = 0.0
        if line.first >> 6 == STOCK and deal._stock_size <= self._horizon:
            return self._judge()
        if line.first >= 0:
            self._play(line.first, line.melds if line.then < 0 else None)
        if line.then >= 0:
            self._play(line.then, line.melds)
        answered = False
        while deal.result is None:
            policy = cast.mine if deal._turn == cast.seat else cast.theirs
            if deal._allows(KNOCK):
                self._play(self._throw(policy), None)
                continue
            slot = self._met_before() if answered else -1
            if slot >= 0:
                return slot
            answering = not answered and deal._turn != cast.seat
            answered, code = answered or answering, -1
            if deal._allows(TAKE) and not (answering and line.barred):
                code = policy.move(deal, self._memory, self._unseen())
            if code >= 0:
                self.record[TAKEN_AT] += answering
                self._play(TAKE << 6 | NO_CARD, None)
                self._play(code, None)
            elif not deal._allows(STOCK):
                self._play(PASS << 6 | NO_CARD, None)
            elif deal._stock_size > self._horizon:
                self._play(STOCK << 6 | NO_CARD, None)
            else:
                return self._judge()
        ending = ending_of(deal.result, cast.seat)
        self.record[ENDING_AT] = ending
        for at in range(3):
            self.record[LUCKS + at] = cast.prices[3 * ending + at]
        return -1

    def _throw(self, policy: Policy) -> int:
        """The policy's move. It is that of the last line, if nothing near these cards differs."""
        deal, unseen = self._deal, self._unseen()
        hand, at = deal._hands[deal._turn], deal._stock_size & 31
        loose = unmatched.loose_in(hand)
        near = unmatched.near(loose) | loose << 2 | loose >> 2
        among = unseen & near | deal._known[1 - deal._turn]
        if self._thought_of[at] != hand or self._thought_among[at] != among:
            self._thought_of[at], self._thought_among[at] = hand, among
            self._thought[at] = policy.move(deal, self._memory, unseen)
        return self._thought[at]

    def _judge(self) -> int:
        cast = self._cast
        kind, other_kind = cast.mine.kind, cast.theirs.kind
        if self._deal._turn != cast.seat:
            kind, other_kind = other_kind, kind
        cast.critic.judge(self._deal, self._memory, self._stock, kind, other_kind)
        self.record[ENDING_AT] = -1
        for at in range(3):
            self.record[LUCKS + at] = cast.critic.values[at]
        return -1

    def _play(self, code: int, melds: tuple[Hand, ...] | None) -> None:
        deal, kind = self._deal, code >> 6
        self._memory.saw(deal._turn, kind, code & 63, deal._top())
        if kind != STOCK:
            deal._play(kind, code & 63, melds)
            return
        drawn = self._draws[deal._turn]
        card = self._cards[self._size - 1 - drawn if deal._turn else drawn]
        self._count_luck(card)
        self._draws[deal._turn] += 1
        self._stock ^= ONE << card
        deal._draw(card)

    def _unseen(self) -> int:
        other = 1 - self._deal._turn
        return self._stock | self._deal._hands[other] & ~self._deal._known[other]

    def _met_before(self) -> int:
        """The slot at which an earlier line of this world stood just here, or else -1."""
        deal = self._deal
        key = chance.mix(self._world ^ deal._hands[0], deal._hands[1] ^ deal._known[0])
        key ^= deal._known[1] ^ self._draws[0] << 13 ^ deal._top() << 20 ^ deal._turn << 29
        slot = (4 * deal._stock_size + 2 * deal._turn + (key >> 63)) & 63
        if self._keys[slot] == key and self._lines[slot] < self._line:
            return slot
        self._keys[slot], self._lines[slot] = key, self._line
        for at in range(LUCKS):
            self._lucks[16 * slot + at] = self.record[at]
        return -1

    def _count_luck(self, card: int) -> None:
        """Each luck is what a draw brought, less its mean over the stock. So its own mean is 0."""
        deal = self._deal
        hand, other = deal._hands[deal._turn], deal._hands[1 - deal._turn]
        sign, share = 1.0 if deal._turn == self._cast.seat else -1.0, 1.0 / deal._stock_size
        loose = unmatched.loose_in(hand)
        count, fresh = native.count(loose), shapes.outs(loose)
        longer = shapes.outs(hand) & ~fresh
        near = unmatched.near(loose) & ~fresh & ~longer
        self._add_luck((count > 3) + (count > 5) + (count > 7), fresh, card, sign, share)
        self._add_luck(4 + (count > 1) + (count > 3) + (count > 4), longer, card, sign, share)
        self._add_luck(8, near, card, sign, share)
        self._add_luck(9, ACES * 7, card, sign, share)
        loose = unmatched.loose_in(other)
        self._add_luck(10 + (native.count(loose) > 4), shapes.outs(loose), card, sign, share)

    def _add_luck(self, which: int, cards: int, card: int, sign: float, share: float) -> None:
        came = 1.0 if cards >> card & 1 else 0.0
        self.record[which] += sign * (came - share * native.count(cards & self._stock))


def ending_of(result: Result, seat: int) -> int:
    """The number of this ending, as `layout` counts them."""
    if result.winner is None:
        return DEAD_ENDING
    winner = result.winner
    shown = result._second if winner else result._first
    kind = 2
    if result.knocker == result.winner:
        kind = 0 if shown._deadwood() else 1 if bits.count(shown._mask) == 10 else 3
    margin = result.points // (1 + result.doubled) - result.bonus
    return (4 * (winner != seat) + kind) * MARGIN_COUNT + margin
