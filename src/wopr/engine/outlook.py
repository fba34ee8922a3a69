"""`Outlook`: all that the engine makes of one view before it searches."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from wopr._loader import is_compiled
from wopr.core import bits, solver
from wopr.core import deal as deals
from wopr.core.chance import Stream, as_seed
from wopr.core.codes import HAND_SIZE, LAST_OFFER, MUST_KNOCK, NO_CARD
from wopr.core.deal import Deal
from wopr.core.errors import PositionError
from wopr.core.rules import Rules
from wopr.core.view import View
from wopr.engine.critic import OTHER_SIDE, Critic, heads_of
from wopr.engine.equity import Doubles, Stakes
from wopr.engine.habits import Habits
from wopr.engine.judge import Judge
from wopr.engine.layers import Layers
from wopr.engine.layout import HASTY, KINDS, PATIENT, THOUGHTFUL
from wopr.engine.network import Floats, Network
from wopr.engine.playouts import Cast, Line
from wopr.engine.policy import Policy
from wopr.engine.prices import prices, rough_prices
from wopr.engine.reader import read, reader_rows
from wopr.engine.sampler import Sampler
from wopr.engine.search_weights import SearchWeights, shipped_search_weights
from wopr.engine.trials import WORTH, Trials
from wopr.engine.values import Earlier
from wopr.engine.worlds import Worlds

ALIKE = np.eye(KINDS)[THOUGHTFUL]  # what the other seat is taken to believe of this one
NEARLY_ALL, CLEAR_GAIN = 8, 3.0  # known cards; and points by which a habit must beat the policy
LAST_TURNS = 5  # cards in the stock
HABIT_WORLDS = 128 if is_compiled() else 8


class Outlook(Judge):
    """The master's judgement at the true `prices`, with the reader and the playout policy."""

    def __init__(self, view: View, weights: SearchWeights, habits: Habits, seed: int = 0) -> None:
        self._search_weights, self._habits = weights, habits.inputs
        super().__init__(view, weights.master, habits.style)
        self.stream = Stream(view.key(as_seed(seed)))

    def _stakes(self, big_gin: bool = False) -> Stakes:
        return rough_prices(self.view, self._weights, self.weakness, big_gin)

    @cached_property
    def prices(self) -> Stakes:
        return prices(self.view, self._weights, self.weakness)

    @cached_property
    def outcome_prices(self) -> Doubles:
        """For each of the networks' outcomes: points, chance, and worth in points."""
        points, chance, worth = self.stakes
        return np.array([points, chance, 25 * worth]).T

    @cached_property
    def is_odd(self) -> bool:
        """Whether this is a kind of position that the networks seldom or never met in training."""
        sight, rules = self.sight, self.view.rules
        idle = sight.known & ~solver.meldable(sight.known)
        if sight.stock <= LAST_TURNS or sight.known.bit_count() > 5 or idle.bit_count() > 3:
            return True
        eleven = sight.hand | bits.bit(sight.top if sight.drawn == NO_CARD else sight.drawn)
        least = solver.least(eleven ^ bits.bit(solver.best_discard(eleven, eleven)))
        return least == 0 and bool(rules.big_gin or rules.gin_layoffs)

    @cached_property
    def _reading(self) -> tuple[Floats, Floats]:
        held = self.beliefs.clip(1e-5, 1 - 1e-5)
        rows = reader_rows(self.clues, np.log(held / (1 - held)), self._habits[None])
        return read(rows, self._search_weights.reader.logits(rows))

    @cached_property
    def sampler(self) -> Sampler:
        view, sampler = self.view, Sampler(self.stream)
        if len(view.known) + view.hidden_count > HAND_SIZE + 1:
            raise PositionError(
                "Some cards of the pile are not named, so the hands cannot be dealt."
            )
        sampler.weigh(self._reading[0][0].tolist())
        sampler.start_anywhere(view.unseen.mask, view.known.mask, view.hidden_count)
        return sampler

    def deal_with(self, hand: int) -> Deal:
        """The view's deal, with this hand for the opponent and the stock in any order."""
        return deals.redeal(self.view, hand & ~self.view.known.mask, self.stream)

    def playouts(self, sampler: Sampler | None = None) -> Worlds:
        """Playouts from this view, with hidden hands from `sampler` or else as believed."""
        return self._playouts(sampler, self._own_kind)

    @cached_property
    def _own_kind(self) -> int:
        """How this seat knocks in playouts.

        The policy cannot count a hand that is nearly all known, and expects a strong one at the end
        of the stock. So there each habit is tried.
        """
        usual = len(self.view.known) < NEARLY_ALL and self.sight.stock > LAST_TURNS
        if usual or self.view.phase_code in (LAST_OFFER, MUST_KNOCK):  # then no turn is left
            return THOUGHTFUL
        worths = {}
        for kind in THOUGHTFUL, HASTY, PATIENT:
            trials = Trials(self._playouts(None, kind), [Line(-1, -1, None)])
            trials.run([0], HABIT_WORLDS)
            worths[kind] = trials.value(0).mean[WORTH] + CLEAR_GAIN * (kind == THOUGHTFUL)
        return max(worths, key=lambda kind: worths[kind])

    def _playouts(self, sampler: Sampler | None, own_kind: int) -> Worlds:
        view, weights, kinds = self.view, self._search_weights, self._reading[1][0]
        mine = self.stakes.inputs
        theirs, table = -np.roll(mine, len(mine) // 2), (view.most_deadwood, view.rules)
        by_seat = slice(None, None, -1 if view.seat else 1)
        settings = np.array([setting_of(mine, kinds, *table), setting_of(theirs, ALIKE, *table)])
        policy, critic = _layers(weights.policy), _layers(weights.critic)
        own, other = (Policy(policy, start) for start in policy.starts(settings))
        own.kind = own_kind
        prices = self.outcome_prices.T.astype(np.float32)
        heads = heads_of(weights.critic, np.array([prices, prices[:, OTHER_SIDE]][by_seat]))
        judge = Critic(critic, critic.starts(settings[by_seat]), heads)
        cast = Cast(view.seat, own, other, judge, np.stack(self.prices, 1, dtype=np.float32))
        sampler = sampler or self.sampler
        return Worlds(self.deal_with(sampler.hand), cast, kinds.tolist(), sampler, self.stream)


def setting_of(stakes: ArrayLike, kinds: ArrayLike, most: int, rules: Rules) -> Floats:
    """What the policy and the critic are told that stays the same all through a hand.

    `kinds` are the chances that the other player is of each kind.
    """
    table = [1 - most / 10, most == 0, rules.tie == "knocker"]
    return np.concatenate([stakes, kinds, table], dtype=np.float32)


def outlook_of(view: View, earlier: Earlier, seed: int = 0) -> Outlook:
    return Outlook(checked(view), shipped_search_weights(), habits_of(earlier), seed)


def checked(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(f"expected a View, not {type(view).__name__}")
    if view.is_over:
        raise PositionError("The hand is over: there is nothing left to weigh.")
    return view


def habits_of(earlier: Earlier) -> Habits:
    habits = Habits()
    for seen, result in earlier:
        habits.note(seen, result)
    return habits


@lru_cache(maxsize=4)
def _layers(network: Network) -> Layers:
    return Layers(network)
