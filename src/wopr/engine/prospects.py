# cython: infer_types=True, nonecheck=False
"""`Prospects`: the ways in which ten cards could be made up into three melds, or into gin."""

from __future__ import annotations

from wopr.core.codes import ACES
from wopr.engine import native, shapes
from wopr.engine.rows import Rows

ONE = 1
ROOM = 40  # melds of one size
_INTERPRETED = __file__.endswith(".py")  # compiled, the lists are arrays that begin as zeros


class Melds:
    """Melds of one size. A choice of them is a mask, with a bit for each in the order listed."""

    def __init__(self) -> None:
        self.size = 0
        if _INTERPRETED:
            self.cards = [0] * 44
            self.weights = [0.0] * 44
            self.missing = [0] * 44
            self.within = [0] * 3  # those that lack no card, one at most, and two at most
            self.sums = [0.0] * 4
            self._holding = [0] * 64
            self._tables = [0.0] * 640  # for each four melds and each choice of them, `sums`

    def index(self) -> None:
        """Once all are listed, prepare for `apart_from` and `add_up`."""
        for card in range(64):
            self._holding[card] = 0
        lacking_one = lacking_two = ONE - 1
        for at in range(self.size):
            cards = self.cards[at]
            while cards:
                self._holding[native.lowest(cards)] |= ONE << at
                cards &= cards - 1
            lacking_one |= (self.missing[at] & ONE) << at
            lacking_two |= (self.missing[at] >> 1 & ONE) << at
        self.within[2] = (ONE << self.size) - 1
        self.within[1] = self.within[2] ^ lacking_two
        self.within[0] = self.within[1] ^ lacking_one
        self._fours = (self.size + 3) >> 2
        for four in range(self._fours):
            for at in range(4):
                self._double(64 * four, 1 << at, 4 * four + at)

    def _double(self, table: int, filled: int, meld: int) -> None:
        """The choices that include one more meld."""
        weight, missing = self.weights[meld], self.missing[meld]
        none, one = weight * float(missing == 0), weight * float(missing == 1)
        for choice in range(filled):
            at = table + 4 * choice
            self._tables[at + 4 * filled] = self._tables[at] + none
            self._tables[at + 4 * filled + 1] = self._tables[at + 1] + one
            self._tables[at + 4 * filled + 2] = self._tables[at + 2] + (weight - none - one)

    def apart_from(self, cards: int) -> int:
        """The melds that need none of these cards."""
        apart = self.within[2]
        while cards:
            apart &= ~self._holding[native.lowest(cards)]
            cards &= cards - 1
        return apart

    def add_up(self, chosen: int) -> None:
        """Leave in `sums` the weight of the chosen melds that lack no card, one, and two."""
        none = one = two = 0.0
        for four in range(self._fours):
            at = 64 * four + 4 * (chosen >> 4 * four & 15)
            none += self._tables[at]
            one += self._tables[at + 1]
            two += self._tables[at + 2]
        self.sums[0], self.sums[1], self.sums[2] = none, one, two


class Prospects:
    """`ease` is how easily each unseen card may be had. A way counts as the product of it."""

    def __init__(self) -> None:
        self.ease = [0.0] * 64
        self._threes, self._fours, self._fives = Melds(), Melds(), Melds()
        self._apart = [0] * 80  # for each meld of three: the threes, then the fours, apart from it
        self._ways = [0.0] * 24

    def put(self, row: Rows, hand: int, loose: int, unseen: int) -> None:
        """Ways to two melds, three melds and gin, by the number of cards still missing."""
        few = native.count(loose) <= 4
        self._list_melds(hand, loose if few else 0, unseen)
        for at in range(24):
            self._ways[at] = 0.0
        self._with_threes(self._threes, self._fours, few)
        self._with_fives(self._fives)
        for at in range(1, 3):
            row.squash(self._ways[at] / 4)
        for at in range(1, 4):
            row.squash(self._ways[8 + at] / 4)
        for at in range(1, 5):
            row.squash(self._ways[16 + at] / 2)
            row.squash(self._ways[16 + at] / 12)

    def _with_threes(self, threes: Melds, fours: Melds, few: bool) -> None:
        """Each two melds of three, alone and with a third of three or of four."""
        threes.index()
        for one in range(threes.size):
            self._apart[one] = threes.apart_from(threes.cards[one]) & (ONE << one) - 1
            partners = self._apart[one] & threes.within[2 - threes.missing[one]]
            while partners:
                two = native.count(~partners & partners - 1)  # the lowest
                partners &= partners - 1
                missing = threes.missing[one] + threes.missing[two]
                weight = threes.weights[one] * threes.weights[two]
                self._ways[missing] += weight
                self._complete(8 + missing, weight, threes, self._apart[one] & self._apart[two])
        if not fours.size or not (few or threes.within[0]):
            return
        fours.index()
        most = 2 if few else 1  # cards that the two threes may lack, on the way to gin
        for one in range(threes.size):
            self._apart[40 + one] = fours.apart_from(threes.cards[one])
            missing = threes.missing[one]
            partners = self._apart[one] & threes.within[most - missing] if missing <= most else 0
            while partners:
                two = native.count(~partners & partners - 1)  # the lowest
                partners &= partners - 1
                weight = threes.weights[one] * threes.weights[two]
                apart = self._apart[40 + one] & self._apart[40 + two]
                self._complete(16 + missing + threes.missing[two], weight, fours, apart)

    def _with_fives(self, fives: Melds) -> None:
        for one in range(fives.size):
            for two in range(one):
                if not fives.cards[one] & fives.cards[two]:
                    missing = fives.missing[one] + fives.missing[two]
                    self._ways[16 + missing] += fives.weights[one] * fives.weights[two]

    def _complete(self, way: int, weight: float, melds: Melds, chosen: int) -> None:
        melds.add_up(chosen)
        for missing in range(3):
            self._ways[way + missing] += weight * melds.sums[missing]

    def _list_melds(self, hand: int, lone: int, unseen: int) -> None:
        """Melds of three to five that lack two cards at most. One card will do if it is `lone`."""
        self._hand, self._pool = hand, hand | unseen
        self._threes.size = self._fours.size = self._fives.size = 0
        self.ease[61] = 1.0  # the place after the last card stands for none
        pool = self._pool
        threes = pool & pool >> 1 & pool >> 2
        near = hand & hand >> 1 | hand & hand >> 2 | hand >> 1 & hand >> 2
        self._add_runs(self._threes, threes & (near | lone | lone >> 1 | lone >> 2), 7)
        self._add_runs(self._fours, threes & threes >> 1 & (near | near >> 1), 15)
        self._add_runs(self._fives, threes & threes >> 2 & (near | near >> 1 | near >> 2), 31)
        ranks = shapes.paired_ranks(hand) | (lone | lone >> 16 | lone >> 32 | lone >> 48) & 8191
        while ranks:
            rank = native.lowest(ranks)
            ranks &= ranks - 1
            self._add(self._fours, ACES << rank)
            for suit in range(4):
                self._add(self._threes, (ACES ^ ONE << 16 * suit) << rank)

    def _add_runs(self, melds: Melds, starts: int, lowest_run: int) -> None:
        while starts:
            self._add(melds, lowest_run << native.lowest(starts))
            starts &= starts - 1

    def _add(self, melds: Melds, meld: int) -> None:
        """It is written down in any case and then counted or not, which saves a branch."""
        at, lacking = melds.size, meld & ~self._hand
        no_card = ONE << 61
        missing, rest = native.count(lacking), lacking & (lacking - 1)
        first = native.count(~lacking & lacking - 1 & no_card - 1)
        second = native.count(~rest & rest - 1 & no_card - 1)
        melds.weights[at] = self.ease[first] * self.ease[second]
        melds.cards[at], melds.missing[at] = meld, missing
        melds.size += (meld & ~self._pool == 0) & (missing <= 2) & (at < ROOM)
