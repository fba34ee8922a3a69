"""`Judge`: how the hand is likely to end after each move in one position."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits, codes, limits, solver
from wopr.core.cards import cards_in, hand_of
from wopr.core.moves import Move, move_of
from wopr.core.result import check_knock, settle
from wopr.core.spread import Spread, arrange, spread_of, spreads
from wopr.core.view import View
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.equity import LEAST_WEAKNESS, WEAK_REACH, Stakes, equity_for
from wopr.engine.evaluator import Evaluator, knock_outcomes, outcomes_of
from wopr.engine.layout import EVERYTHING, GINS
from wopr.engine.network import Floats, Weights
from wopr.engine.outcomes import DEAD_HAND, gin_put_off, outcome_of
from wopr.engine.style import Style

FOLLOW_UPS = 3  # discards tried after each imagined draw
LEAST_FREE = 1e-4  # added to each card's chance of lying in the stock


def stock_chances(sight: BeliefInputs) -> tuple[list[int], Any]:
    """The unseen cards, and each one's chance of being drawn."""
    cards = [card.code for card in cards_in(sight.unseen)]
    free = np.array([sight.free(card) for card in cards]) + LEAST_FREE
    return cards, free / free.sum()


class Judge:
    """An outcome is a row of chances, laid out as in `layout.MARGINS`."""

    def __init__(
        self, view: View, weights: Weights, style: Style, memory: int = EVERYTHING
    ) -> None:
        self.view, self._weights = view, weights
        self.sight = sight = BeliefInputs(style)
        sight.moves_recalled, sight.pile_recalled = 2 * memory, memory
        self.weakness = 0.0
        sight.play_for(self._stakes().inputs)
        evaluator = Evaluator(weights, 1)
        self.beliefs = evaluator.beliefs([sight], [view])
        self.clues, self._options = evaluator.clues.matrix, evaluator.options
        self.weakness = float(self.beliefs[:, -2:].mean())  # that it is greedy, and a script
        self.stakes = self._stakes()
        sight.play_for(self.stakes.inputs)
        evaluator.believe([sight], self.beliefs)

    def _stakes(self, big_gin: bool = False) -> Stakes:
        """Against a weak opponent a big loss matters more, and a big win less."""
        rules, score = self.view.rules, (*self.view.scores, self.view.doubled, big_gin)
        even = equity_for(rules, self._weights).stakes(*score)
        if self.weakness < LEAST_WEAKNESS:
            return even
        ahead = equity_for(rules, self._weights, WEAK_REACH).stakes(*score)
        return even._replace(worth=even.worth + self.weakness * (ahead.worth - even.worth))

    def held(self, view: View) -> dict[int, float]:
        """The chance that the opponent holds each card that `view` has not seen."""
        cards, hidden = [card.code for card in view.unseen], view.hidden_count
        if not 0 < hidden < len(cards):
            return dict.fromkeys(cards, float(hidden > 0))
        free = np.clip([self.sight.free(card) for card in cards], 1e-4, 1 - 1e-4)
        odds = (1 - free) / free
        for _ in range(30):
            held = odds / (1 + odds)
            gap = hidden - held.sum()
            if abs(gap) < 1e-9:
                break
            odds *= np.exp(np.clip(gap / (held @ (1 - held)), -1, 1))
        return dict(zip(cards, held.tolist(), strict=True))

    def leaving(self) -> Floats:
        """The outcome of leaving the top discard, at a glance."""
        if self.view.phase_code == codes.LAST_OFFER:
            return DEAD_HAND
        if not solver.least(self.sight.hand):
            any_card = bits.lowest(self.sight.unseen)
            return self._gin(any_card, any_card)
        self._options.clear()
        self._options.face(self.sight, 0, codes.NO_CARD)
        self._options.add_wait()
        outcome: Floats = self._plays()[0]
        return outcome

    def after_draws(self) -> tuple[list[int], Any, Floats]:
        """The unseen cards, each one's chance of being drawn, and the outcome if it is."""
        cards, chances = stock_chances(self.sight)
        self._options.clear()
        self._options.add_draws(self.sight, 0, FOLLOW_UPS)
        plays, knocks = self._options.plays, self._options.knocks
        outcomes = outcomes_of(self._options, self._weights)
        if self._dies(self.sight.stock - 1, self.view.takes):
            outcomes[: plays.size] = DEAD_HAND
        groups = np.concatenate([plays.groups, knocks.groups])
        order = np.lexsort((-(outcomes @ self.stakes.worth), groups))
        best = order[np.searchsorted(groups[order], cards)]
        return cards, chances, outcomes[best]

    def after_throws(self, drawn: int, legal: list[Move]) -> tuple[list[Move], Floats]:
        """The discards and knocks open with this card drawn, each knock with its best spread."""
        options, sight = self._options, self.sight
        options.clear()
        options.face(sight, 0, drawn)
        eleven = sight.hand | bits.bit(drawn)
        moves = [move for move in legal if move.kind == "discard"]
        for move in moves:
            options.add_discard(move.code & 63)
        outcomes = self._plays()
        stock = sight.stock - (drawn != sight.top)
        takes = self.view.takes + (drawn != sight.drawn)  # a card not yet drawn is to be taken
        if self._dies(stock, takes):
            outcomes[:] = DEAD_HAND
        for at, move in enumerate(moves):
            if not solver.least(eleven ^ bits.bit(move.code & 63)):
                outcomes[at] = self._gin_next_turn(drawn, move.code & 63, stock, takes)
        found = [outcomes]
        for move in legal:
            if move.kind == "knock":
                knock, outcome = self._knock(eleven, move)
                moves.append(knock)
                found.append(outcome[None])
        return moves, np.concatenate(found)

    def after_likely(self, width: int) -> tuple[list[Move], Floats]:
        """Just the likeliest discards and knocks. Before the draw, those after a take, and first
        of all leaving the top discard.
        """
        options, sight = self._options, self.sight
        options.clear()
        if sight.drawn == codes.NO_CARD:
            options.face(sight, 0, codes.NO_CARD)
            options.add_wait()
        options.face(sight, 0, sight.top if sight.drawn == codes.NO_CARD else sight.drawn)
        options.add_likely(width)
        leave = self.view.legal_moves[0]
        moves = [
            leave if card == codes.NO_CARD else move_of(codes.DISCARD, card)
            for card in options.plays.cards.tolist()
        ]
        moves += [move_of(codes.KNOCK, card) for card in options.knocks.cards.tolist()]
        return moves, outcomes_of(options, self._weights)

    def best_spread(self, knock: Move) -> Move:
        """This knock, naming its melds if the default ones are not the best."""
        self._options.face(self.sight, 0, self.sight.drawn)
        return self._knock(self.view.hand.mask, knock)[0]

    def _dies(self, stock: int, takes: int) -> bool:
        """Whether a discard at these counts ends the hand with no score."""
        rules = self.view.rules
        return limits.is_spent(stock, takes) and not limits.offers_last_discard(rules, takes)

    def _gin(self, drawn: int, thrown: int) -> Floats:
        """Gin is never passed up in training, so the play network knows no hand that holds it."""
        self._options.face(self.sight, 0, drawn)
        kept = (self.sight.hand | bits.bit(drawn)) ^ bits.bit(thrown)
        outcome: Floats = self._knocks(thrown, [arrange(hand_of(kept))])[0]
        return outcome

    def _gin_next_turn(self, drawn: int, thrown: int, stock: int, takes: int) -> Floats:
        """The outcome of a discard that leaves no deadwood."""
        sight = self.sight
        if self._dies(stock - 1, takes):
            return DEAD_HAND
        cards, chances = stock_chances(self.sight)
        by_draw = chances @ [sight.answer(GINS, card) for card in cards]
        beaten = 1 - (1 - by_draw) * (1 - sight.answer(GINS, thrown))
        return gin_put_off(self._gin(drawn, thrown), beaten)

    def _knock(self, hand: int, move: Move) -> tuple[Move, Floats]:
        card = move.code & 63
        choices = spreads(hand_of(hand ^ bits.bit(card)), self.view.most_deadwood)
        if not choices[0].deadwood:
            del choices[1:]
        outcomes = self._knocks(card, choices)
        best = int(np.argmax(outcomes @ self.stakes.worth))
        return Move("knock", move.card, choices[best].melds) if best else move, outcomes[best]

    def _knocks(self, card: int, choices: list[Spread]) -> Floats:
        view = self.view
        if not view.hidden_count:
            held = view.known.mask
            results = [settle(shown, held, 0, view.rules, view.upcard_code) for shown in choices]
            return np.array([outcome_of(result, 0) for result in results])
        self._options.knocks.clear()
        for spread in choices:
            self._options.add_knock(card, spread.set_mask, spread.run_mask)
        return knock_outcomes(self._weights, self._options.knocks)

    def after_knock(self, knock: Move) -> Floats:
        """The outcome of a knock with just the spread that it names."""
        kept = self.view.hand - hand_of(bits.bit(knock.code & 63))
        shown = arrange(kept) if knock.melds is None else Spread(kept, knock.melds)
        check_knock(shown, self.view.rules, self.view.upcard_code)
        self._options.face(self.sight, 0, self.sight.drawn)
        outcome: Floats = self._knocks(knock.code & 63, [shown])[0]
        return outcome

    def big_gin(self, drawn: int) -> tuple[Floats, Stakes]:
        """The outcome of a gin, and stakes in which a gin earns the greater bonus."""
        self._options.face(self.sight, 0, drawn)
        all_melded = spread_of(self.sight.hand, self.sight.hand, 0)
        return self._knocks(drawn, [all_melded])[0], self._stakes(big_gin=True)

    def _plays(self) -> Floats:
        return self._weights.play.shares(self._options.plays.matrix)
