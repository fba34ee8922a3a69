"""The playout policy and the critic teach each other, from nothing.

The critic learns by TD(lambda) how the policy's hands end. The policy, which cannot see the other
hand, learns what the critic, which can, says of each move on average.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core.rules import Rules
from wopr.engine.critic import OTHER_SIDE, Critic, heads_of
from wopr.engine.equity import equity_for
from wopr.engine.layers import Layers
from wopr.engine.layout import CRITIC_SCALE, POLICY_SCALE
from wopr.engine.network import Floats, Weights
from wopr.engine.outcomes import OUTCOME_OF_ENDING
from wopr.engine.outlook import ALIKE, setting_of
from wopr.engine.playouts import Cast
from wopr.engine.policy import Policy
from wopr.engine.search_weights import SearchWeights
from wopr.training import league
from wopr.training.learner import MOST_WORTH
from wopr.training.rehearsal import Pairing, Rehearsal, trace_back
from wopr.training.sparse import Inputs, SparseAdam, backward, forward

PAIRINGS, BATCH, TRACE = 256, 4096, 0.6
FRESH_PAIRINGS = 100  # steps, after which the rules and scores are drawn anew
TRIED = 0.22  # the share of the policy's choices that it learns from
KIND_ODDS = (0.9, 0.08, 0.08, 0.08)  # of a Dirichlet, for what is believed of the other player
CRITIC_RATE, POLICY_RATE = 1.5e-3, 1.5e-3
# The critic's squared error in worth counts most. That in points, and in each chance, so much.
PRICE_WEIGHTS, CHANCE_WEIGHT = np.sqrt(np.array([[0.3], [1]], np.float32)) / 25, 2.0
NEARNESS = 3.0  # a move that looks so many points worse matters e times less to the policy


class PlayerLearner:
    def __init__(self, weights: SearchWeights, seed: int) -> None:
        self._master, self._policy, self._critic = weights.master, weights.policy, weights.critic
        self._policy_adam, self._critic_adam = SparseAdam(self._policy), SparseAdam(self._critic)
        self._policy_layers, self._critic_layers = Layers(self._policy), Layers(self._critic)
        self._random, self._steps = np.random.default_rng(seed), 0

    def _pair_anew(self) -> None:
        tables = [_table(self._master, self._random) for _ in range(PAIRINGS)]
        rules, kinds, settings, prices = zip(*tables, strict=True)
        self._settings, self._prices = np.concatenate(settings), np.concatenate(prices)
        self._prices_for_first = np.array([[one[0], one[0][:, OTHER_SIDE]] for one in prices])
        self._parts = policy_starts, critic_starts, heads = self._network_parts()
        pairings = []
        for at in range(PAIRINGS):
            policies = [Policy(self._policy_layers, start) for start in policy_starts[at]]
            critic = Critic(self._critic_layers, critic_starts[at], heads[at])
            cast = Cast(0, policies[0], policies[1], critic, OUTCOME_OF_ENDING @ prices[at][0].T)
            pairings.append(Pairing(rules[at], cast, kinds[at]))
        self.rehearsal = Rehearsal(pairings, BATCH, TRIED, int(self._random.integers(1 << 63)))

    def _network_parts(self) -> tuple[Floats, Floats, Floats]:
        """What each pairing's players and critic hold of the networks."""
        heads = heads_of(self._critic, self._prices_for_first.reshape(6 * PAIRINGS, -1))
        return (
            self._policy_layers.starts(self._settings).reshape(PAIRINGS, 2, -1),
            self._critic_layers.starts(self._settings).reshape(PAIRINGS, 2, -1),
            heads.reshape(PAIRINGS, -1),
        )

    def step(self, pace: float) -> int:
        """Play a batch of hands and learn from them. Returns how many there were."""
        if self._steps % FRESH_PAIRINGS == 0:
            self._pair_anew()
        self._steps += 1
        hands = self.rehearsal.play()
        self._teach_critic(CRITIC_RATE * pace)
        self._teach_policy(POLICY_RATE * pace)
        for held, fresh in zip(self._parts, self._network_parts(), strict=True):
            held[:] = fresh
        return hands

    def _teach_critic(self, rate: float) -> None:
        size = self.rehearsal.noted
        notes = self.rehearsal.notes[:size]
        roles = (notes[:, :1] ^ (0, 1)).reshape(-1)
        inputs = Inputs(self.rehearsal.positions[: 2 * size], self._settings[roles])
        found = forward(self._critic, inputs)
        hopes, targets = found[-1] * np.float32(CRITIC_SCALE), OUTCOME_OF_ENDING[notes[:, 1]]
        trace_back(notes.data, hopes.data, targets.data, TRACE)
        prices = self._prices[notes[:, 0], ::2] * PRICE_WEIGHTS
        error = critic_error(hopes - targets, prices) / np.float32(size)
        self._critic_adam.step(backward(self._critic, inputs, found, error), rate)

    def _teach_policy(self, rate: float) -> None:
        size = self.rehearsal.listed
        roles, choices = self.rehearsal.labels[:size].T
        inputs = Inputs(self.rehearsal.moves[:size], self._settings[roles])
        found = forward(self._policy, inputs)
        scores = POLICY_SCALE * found[-1][:, 0]
        starts = np.flatnonzero(np.diff(choices, prepend=-1))
        miss = scores - self.rehearsal.worths[:size]
        error = policy_error(miss, nearness(scores, starts), starts)
        error /= np.float32(POLICY_SCALE * len(starts))
        self._policy_adam.step(backward(self._policy, inputs, found, error[:, None]), rate)


def _table(master: Weights, random: np.random.Generator) -> tuple[Rules, Any, Floats, Floats]:
    """Rules, and the odds of seat 1's kinds. For each seat, its setting and its prices."""
    rules = league.RULES[random.integers(len(league.RULES))]
    scores = random.integers(rules.target, size=2) * (random.random(2) < 0.7)
    most = rules.knock_limit if isinstance(rules.knock_limit, int) else int(random.integers(11))
    rules = rules.replace(knock_limit=most, spades_double=False)
    equity = equity_for(rules.replace(knock_limit=10 * (most > 4)), master)
    kinds, settings, prices = random.dirichlet(KIND_ODDS), [], []
    for seat, odds in enumerate([kinds, ALIKE]):
        stakes = equity.stakes(int(scores[seat]), int(scores[1 - seat]), False)
        settings.append(setting_of(stakes.inputs, odds, most, rules))
        worths = 25 * stakes.worth.clip(-MOST_WORTH, MOST_WORTH)
        prices.append([stakes.points, stakes.chance, worths])
    return rules, kinds, np.array(settings), np.array(prices, np.float32)


def critic_error(miss: Floats, prices: Floats) -> Floats:
    """The slope of half the weighed squares of the miss, as it is and at each of two prices."""
    error: Floats = np.einsum("ik,ikj->ij", np.einsum("ikj,ij->ik", prices, miss), prices)
    error += CHANCE_WEIGHT * miss
    return error


def nearness(scores: Floats, starts: Any) -> Floats:
    """How much each move matters. Each choice's moves begin at one of `starts`."""
    best = _for_each(np.maximum.reduceat(scores, starts), starts, len(scores))
    weights: Floats = np.exp((scores - best) / NEARNESS) + np.float32(0.05)
    return weights


def policy_error(miss: Floats, weights: Floats, starts: Any) -> Floats:
    """The slope of half the weighed squares of the miss, about its mean within each choice."""
    means = np.add.reduceat(weights * miss, starts) / np.add.reduceat(weights, starts)
    error: Floats = weights * (miss - _for_each(means, starts, len(miss)))
    return error


def _for_each(values: Any, starts: Any, moves: int) -> Any:
    return values.repeat(np.diff(starts, append=moves))
