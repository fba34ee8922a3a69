"""Each gradient that is written by hand, against finite differences of its loss."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

from wopr import Hand
from wopr.core.chance import Stream
from wopr.engine import layout
from wopr.engine.reader import output_errors, read
from wopr.engine.sampler import Sampler
from wopr.training import learner, player_learner, sparse
from wopr.training.examples import put_contrasts
from wopr.training.observer import FIELDS, HIDDEN, KNOWN, UNSEEN
from wopr.training.selfplay import Examples


@pytest.fixture
def random():
    return np.random.default_rng(1)


def normal(random, *shape):
    return random.normal(size=shape).astype(np.float32)


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(-1, keepdims=True)


def check(loss, arrays, gradients, random, step=2e-3, tolerance=0.02):
    """Along a direction near each gradient, and along another at random."""
    for array, gradient in zip(arrays, gradients, strict=True):
        size = float(np.linalg.norm(gradient))
        for toward in gradient / size, 0:
            way = toward + random.normal(size=array.shape) / array.size**0.5
            before = array.copy()
            array[:] = before + step * way
            up = float(loss())
            array[:] = before - step * way
            down = float(loss())
            array[:] = before
            assert (up - down) / (2 * step) == pytest.approx(
                (gradient * way).sum(), abs=tolerance * size
            )


def dense_losses(random):
    chances, worths = softmax(normal(random, 8, 5)), normal(random, 8, 5).clip(-2, 2)
    asked = np.where(random.random((8, 5)) < 0.3, -1, chances).astype(np.float32)

    def belief(logits):
        return ((np.logaddexp(0, logits) - asked * logits) * (asked >= 0)).sum()

    def knock(logits):
        return -(chances * np.log(softmax(logits))).sum()

    def play(logits):
        miss = ((softmax(logits) - chances) * worths).sum(1)
        singles = -(chances * np.log(softmax(logits)))[:4].sum()
        singles += learner.WORTH_WEIGHT / 2 * (miss[:4] ** 2).sum()
        return singles + learner.PAIR_WEIGHT / 4 * ((miss[4::2] - miss[5::2]) ** 2).sum()

    some = Examples(None, chances, worths)
    return {
        "belief": (belief, partial(learner.belief_error, examples=some._replace(targets=asked))),
        "knock": (knock, partial(learner.knock_error, examples=some)),
        "play": (play, partial(learner.play_error, examples=some, singles=4)),
    }


@pytest.mark.parametrize("name", ["belief", "knock", "play"])
def test_the_masters_networks(name, random):
    loss, error_of = dense_losses(random)[name]
    network, rows = learner.fresh_network([6, 12, 9, 5], random), normal(random, 8, 6)
    network.layers[-1] *= 10
    found = {
        at: np.vstack([below.T @ error, error.sum(0)])
        for at, below, error in learner.slopes(network, rows, error_of)
    }

    def mean_loss():
        return loss(network.activations(rows.astype(float))[-1]) / len(rows)

    check(mean_loss, network.layers, [found[at] for at in range(3)], random, step=2e-4)


def switched(random, hands, outputs):
    """A network, nine rows of inputs, and a way to its outputs that shares none of its code."""
    wide, narrow = layout.WIDE, layout.NARROW
    shapes = [(21 + layout.SETTING_SIZE, wide), (hands * wide + 1, narrow), (narrow + 1, narrow)]
    network = sparse.fresh_switched([*shapes, (narrow + 1, outputs)], random)
    network.layers[-1] *= 10
    switches = random.integers(20, size=(9 * hands, layout.MOST_ON + 1)).astype(np.intc)
    switches[:, 0] = random.integers(1, 8, len(switches))
    inputs = sparse.Inputs(switches, normal(random, len(switches), layout.SETTING_SIZE))
    dense = np.array([np.bincount(row[1 : 1 + row[0]], minlength=20) for row in switches])

    def outputs_now():
        units = np.hstack([dense, inputs.settings]).astype(float)
        for layer in network.layers:
            sums = (units @ layer[:-1] + layer[-1]).reshape(9, -1)
            units = np.maximum(sums, 0)
        return sums

    return network, inputs, outputs_now


def test_the_policy(random):
    network, inputs, outputs = switched(random, 1, 1)
    worths, starts, found = normal(random, 9), np.array([0, 3, 6]), sparse.forward(network, inputs)
    weights = player_learner.nearness(found[-1][:, 0], starts)

    def loss():
        miss, weighed = (outputs()[:, 0] - worths).reshape(3, 3), weights.reshape(3, 3)
        means = np.average(miss, 1, weighed, keepdims=True)
        return (weighed * (miss - means) ** 2).sum() / 2

    error = player_learner.policy_error(found[-1][:, 0] - worths, weights, starts)
    gradients = sparse.backward(network, inputs, found, error[:, None])
    check(loss, network.layers, gradients, random, 2e-4)


def test_the_critic(random):
    network, inputs, outputs = switched(random, 2, 5)
    targets, prices = normal(random, 9, 5), normal(random, 9, 2, 5)

    def loss():
        miss = outputs() - targets
        priced = (prices * miss[:, None]).sum(-1)
        return ((priced**2).sum() + player_learner.CHANCE_WEIGHT * (miss**2).sum()) / 2

    found = sparse.forward(network, inputs)
    error = player_learner.critic_error(found[-1] - targets, prices)
    check(loss, network.layers, sparse.backward(network, inputs, found, error), random, 2e-4)


def test_the_reader(random):
    """With few cards unseen the likelihood can be summed, and a long walk must find its slope."""
    known, unseen = Hand("KC KD KH QS QD 2C 9H"), Hand("4S 5S 6S 7S 4H 4D 8D")
    hands = [(known + Hand(held)).mask for held in combinations(unseen, 3)]
    rows, outputs = (
        normal(random, 4, layout.READER_IN) / 10,
        normal(random, 4, layout.READER_OUT) / 4,
    )
    sampler = Sampler(Stream(1))

    def loss():
        weights, kinds = read(rows, outputs)
        sampler.weigh(weights[0].tolist())
        return -np.log(softmax(np.array([sampler.score(hand) for hand in hands]))[5] * kinds[0, 2])

    fields = np.zeros((1, FIELDS), np.longlong)
    fields[0, [UNSEEN, KNOWN, HIDDEN]] = unseen.mask, known.mask, hands[5]
    weights, kinds = read(rows, outputs)
    errors = np.zeros_like(weights)
    put_contrasts(sampler, fields.data, weights.data, errors.data, 40_000, 10_000)
    slope = output_errors(errors, kinds - np.eye(layout.KINDS, dtype=np.float32)[[2]])
    check(loss, [outputs], [slope], random, step=0.02)
