"""The reader learns to score the true hidden hand above those that the sampler finds."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from wopr.core.chance import Stream
from wopr.engine.layout import KINDS, ROLES
from wopr.engine.network import Floats, Network
from wopr.engine.reader import output_errors, read
from wopr.engine.sampler import Sampler
from wopr.training.examples import put_contrasts
from wopr.training.learner import Adam
from wopr.training.observer import RIVAL_KIND

STEPS, SAMPLES = 64, 4  # the walk is twice so long, and is sampled in its second half
WHOLE_WEIGHT = 4  # or what is said of the whole hand and its holder is lost among the cards


class ReaderLearner:
    def __init__(self, reader: Network, seed: int) -> None:
        self._adam, self._sampler = Adam(reader), Sampler(Stream(seed))

    def step(self, rows: Floats, fields: Any, rate: float) -> None:
        self._adam.step(rows, partial(self._error, rows, fields), rate)

    def _error(self, rows: Floats, fields: Any, outputs: Floats) -> Floats:
        weights, kinds = read(rows, outputs)
        errors = np.zeros_like(weights)
        put_contrasts(self._sampler, fields.data, weights.data, errors.data, STEPS, SAMPLES)
        errors[:, 64 * ROLES :] *= WHOLE_WEIGHT
        kinds -= np.eye(KINDS, dtype=np.float32)[fields[:, RIVAL_KIND]]
        return output_errors(errors, WHOLE_WEIGHT * kinds)
