"""The critic learns, by TD(lambda), how hands of the playout policy end."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from wopr.engine.equity import equity_for
from wopr.engine.layers import Layers
from wopr.engine.layout import CRITIC_SCALE, GREEDY, HASTY, KINDS, PATIENT, THOUGHTFUL
from wopr.engine.network import Floats
from wopr.engine.outcomes import OUTCOME_OF_ENDING
from wopr.engine.outlook import OWN_TRAITS, setting_of
from wopr.engine.policy import Policy
from wopr.engine.search_weights import SearchWeights
from wopr.training import league
from wopr.training.learner import MOST_WORTH
from wopr.training.rehearsal import Pairing, rehearse, trace_back
from wopr.training.sparse import MOST_ON, Inputs, SparseAdam, backward, forward

PAIRINGS, BATCH, TRACE = 2000, 2048, 0.75
KIND_SHARES = (0.7, 0.1, 0.1, 0.1)
# What the belief network comes to say of each kind: knocks at once, waits, is greedy, is a script.
TRAITS_OF: dict[int, ArrayLike] = {
    THOUGHTFUL: OWN_TRAITS,
    HASTY: (0.6, 0.1, 0.2, 0.7),
    PATIENT: (0.1, 0.7, 0.1, 0.6),
    GREEDY: (0.9, 0.0, 0.8, 0.9),
}
# The squared error in worth counts most. That in points, and in each chance, counts so much.
POINTS_WEIGHT, CHANCE_WEIGHT = 0.3, 2.0


class CriticLearner:
    def __init__(self, weights: SearchWeights, seed: int) -> None:
        self._critic, self._adam = weights.critic, SparseAdam(weights.critic)
        self._random = np.random.default_rng(seed)
        self._settings: list[Floats] = []
        self._prices: list[Floats] = []
        layers = Layers(weights.policy)
        self._pairings = [self._pairing(weights, layers) for _ in range(PAIRINGS)]
        self._all_settings, self._all_prices = np.array(self._settings), np.array(self._prices)
        self._rows, self._notes = np.empty((BATCH, MOST_ON), np.intc), np.empty((BATCH, 2), np.intc)

    def _pairing(self, weights: SearchWeights, layers: Layers) -> Pairing:
        """Rules, a score and two kinds of player, of whom one is always thoughtful."""
        random = self._random
        rules = league.RULES[random.integers(len(league.RULES))]
        scores = random.integers(rules.target, size=2) * (random.random(2) < 0.75)
        kinds = THOUGHTFUL, int(random.choice(KINDS, p=KIND_SHARES))
        most = rules.knock_limit if isinstance(rules.knock_limit, int) else random.integers(11)
        rules = rules.replace(knock_limit=int(most), spades_double=False)
        equity = equity_for(rules.replace(knock_limit=10 * (most > 4)), weights.master)
        policies = []
        for seat in range(2):
            stakes = equity.stakes(int(scores[seat]), int(scores[1 - seat]), False)
            setting = setting_of(stakes.inputs, TRAITS_OF[kinds[1 - seat]], int(most), rules)
            policies.append(Policy(layers, setting))
            policies[-1].kind = kinds[seat]
            self._settings.append(setting_of(stakes.inputs, OWN_TRAITS, int(most), rules))
            worths = stakes.worth.clip(-MOST_WORTH, MOST_WORTH)
            self._prices.append(np.array([worths, POINTS_WEIGHT**0.5 * stakes.points / 25], "f"))
        return Pairing(rules, (policies[0], policies[1]))

    def step(self, rate: float) -> int:
        """Play a batch of hands and learn from them. Returns how many there were."""
        seed = int(self._random.integers(1 << 63))
        size = rehearse(self._pairings, seed, self._rows.data, self._notes.data)
        notes = self._notes[:size]
        inputs = Inputs(self._rows[:size], self._all_settings[notes[:, 0]])
        found = forward(self._critic, inputs)
        hopes, targets = found[-1] * np.float32(CRITIC_SCALE), OUTCOME_OF_ENDING[notes[:, 1]]
        trace_back(notes.data, hopes.data, targets.data, TRACE)
        error = critic_error(hopes - targets, self._all_prices[notes[:, 0]])
        self._adam.step(backward(self._critic, inputs, found, error / np.float32(size)), rate)
        return int((notes[:, 1] >= 0).sum())


def critic_error(miss: Floats, prices: Floats) -> Floats:
    """The slope of half the weighed squares of the miss, as it is and at each of two prices."""
    error: Floats = np.einsum("ik,ikj->ij", np.einsum("ikj,ij->ik", prices, miss), prices)
    error += CHANCE_WEIGHT * miss
    return error
