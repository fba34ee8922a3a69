# cython: infer_types=True
"""The players that the learner meets, and the rules that it meets them under."""

from __future__ import annotations

from wopr.bots import classic
from wopr.bots.rookie import Rookie
from wopr.core import bits, solver
from wopr.core.chance import Stream
from wopr.core.codes import DISCARD, FULL_STOCK, KNOCK, NO_CARD, PASS, STOCK, TAKE
from wopr.core.rules import PRESETS, Rules
from wopr.core.view import View
from wopr.engine import shapes
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.style import Style

LEVELS: dict[str, Rookie | classic.Classic] = {"rookie": Rookie(), "classic": classic.Classic()}
# How many games in twenty are against each kind of player, and under each set of rules.
LEAGUE = ("greedy",) * 5 + ("scripted",) * 6 + ("habit",) * 4 + ("forgetful",) + ("self",) * 4
RULES = (
    *[PRESETS["tournament"]] * 11,
    *[PRESETS["wopr"]] * 3,
    PRESETS["official"],
    *[PRESETS["oklahoma"]] * 2,
    PRESETS["straight"],
    Rules(target=250, gin_bonus=20, undercut_bonus=10),
    Rules(target=150, knock_limit=7, gin_bonus=40, undercut_bonus=20, spades_double=True),
)


class Contestant:
    """One seat for one game: the learner, the learner with a quirk, or a script.

    `self` plays its best. `habit` knocks by a fixed habit, and `forgetful` has a short memory.
    `greedy` throws its highest card and knocks at once. `scripted` weighs deadwood, outs and
    danger by a formula, with weights and a knocking habit drawn afresh for each game. `odd` is
    such a script that also takes cards for no reason, as people do. `rookie` and `classic` are
    the levels.
    """

    def __init__(self, kind: str, stream: Stream) -> None:
        self.sight = BeliefInputs(Style())
        self._level = LEVELS.get(kind)
        self.scripted = kind in ("greedy", "scripted", "odd", *LEVELS)
        self.greedy = kind in ("greedy", "classic")
        self.early_turns = 0
        self._any_meld = stream.below(3) > 0
        self._hope = self._fear = self._melding = 0.0
        self._bargain = 0
        self.sight.eager = self.greedy or kind in LEVELS
        if kind in ("scripted", "odd", "habit"):
            self._choose_habit(stream)
        self._oddness = 0.7 * stream.fraction() if kind == "odd" else 0.0
        if kind in ("scripted", "odd"):
            self._hope = 4 * stream.fraction()
            self._fear = 1.5 * stream.fraction() * (stream.below(4) > 0)
            self._melding = 8 * stream.fraction()
            self._bargain = stream.below(4) * (stream.below(3) == 0)
        if kind == "forgetful":
            self.sight.moves_recalled = 4 * stream.below(3)
            if stream.below(2):
                self.sight.pile_recalled = 1 + stream.below(6)

    def _choose_habit(self, stream: Stream) -> None:
        """Knock at once; wait for gin; knock early or else wait; or knock only when low."""
        habit = stream.below(8)
        self.sight.eager = True
        if habit >= 2:
            self.sight.late_limit = 0 if habit < 6 else 1 + stream.below(6)
        if habit >= 3 and habit != 7:
            self.early_turns = 2 + stream.below(5)

    def become(self, other: Contestant) -> None:
        """Take on another's character, memory and stakes, to play a branch of its hand."""
        self.scripted, self.greedy = other.scripted, other.greedy
        self.early_turns, self._bargain = other.early_turns, other._bargain
        self._hope, self._fear, self._melding = other._hope, other._fear, other._melding
        self._any_meld, self._oddness, self._level = other._any_meld, other._oddness, other._level
        mine, theirs = self.sight, other.sight
        mine.style, mine.eager, mine.late_limit = theirs.style, theirs.eager, theirs.late_limit
        mine.moves_recalled, mine.pile_recalled = theirs.moves_recalled, theirs.pile_recalled
        mine.stakes = theirs.stakes[:]

    def begin_turn(self, view: View) -> None:
        early = FULL_STOCK - view._stock_size < 2 * self.early_turns
        self.sight.limit = 10 if early else self.sight.late_limit

    def scripted_move(self, view: View, stream: Stream) -> int:
        """The code of a script's move."""
        if self._level is not None:
            return self._level.move(view).code
        hand = view._hands[view.seat]
        if not view._allows(DISCARD):
            self.begin_turn(view)
            whim = self._oddness > 0 and stream.fraction() < self._oddness
            if view._allows(TAKE) and (whim or self._takes(hand, view._top())):
                return TAKE << 6 | NO_CARD
            return (STOCK if view._allows(STOCK) else PASS) << 6 | NO_CARD
        card = solver.best_discard(hand, view._throwable())
        if solver.least(hand ^ bits.bit(card)) <= min(view._most, self.sight.limit):
            return KNOCK << 6 | card
        return DISCARD << 6 | self._discard(view, hand, stream)

    def _takes(self, hand: int, card: int) -> bool:
        if self.greedy and self._any_meld:
            return shapes.outs(hand) >> card & 1 != 0
        if bits.value(card) <= self._bargain:
            return bits.points(shapes.left_after(hand, card)) + 4 < solver.least(hand)
        return classic.wants(hand, card)

    def _discard(self, view: View, hand: int, stream: Stream) -> int:
        unseen, known = view._unseen(), view._known[1 - view.seat]
        best, best_score, cards = NO_CARD, -1e9, view._throwable()
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            loose = shapes.unmatched(hand ^ bits.bit(card))
            score = 0.9 * stream.fraction() - bits.points(loose)
            if not self.greedy:
                danger = 3 * shapes.melds_through(card, unseen | known)
                danger -= 2 * shapes.melds_through(card, unseen)
                score += self._hope * bits.count(shapes.outs(loose) & unseen)
                score -= self._fear * danger + self._melding * bits.count(loose)
            if score > best_score:
                best, best_score = card, score
        return best
