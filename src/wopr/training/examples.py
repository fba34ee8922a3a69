# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""The reader's errors: true hands against those that the sampler finds."""

from __future__ import annotations

from typing import Any

from wopr.engine import native
from wopr.engine.layout import ROLES, SCORE_SIZE
from wopr.engine.sampler import Sampler
from wopr.training.observer import HIDDEN, KNOWN, UNSEEN


def put_contrasts(
    sampler: Sampler, fields: Any, weights: Any, errors: Any, steps: int, samples: int
) -> None:
    """The slope of the loss in each weight: what sampled hands count, less what the true one does.

    The walk starts from the true hand, which is contrastive divergence.
    """
    for row in range(fields.shape[0]):
        for at in range(SCORE_SIZE):
            sampler._weights[at] = weights[row, at]
        sampler.start(fields[row, UNSEEN], fields[row, KNOWN], fields[row, HIDDEN])
        _add_hand(sampler, sampler.hand, errors, row, -1.0)
        sampler.walk(steps)
        for _ in range(samples):
            _add_hand(sampler, sampler.walk(steps // samples), errors, row, 1.0 / samples)


def _add_hand(sampler: Sampler, hand: int, errors: Any, row: int, amount: float) -> None:
    sampler._arrange(hand)
    errors[row, sampler._step_at] += amount
    errors[row, sampler._count_at] += amount
    for role in range(ROLES):
        cards = sampler._roles[role]
        while cards:
            errors[row, 64 * role + native.lowest(cards)] += amount
            cards &= cards - 1
