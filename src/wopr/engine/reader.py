"""The reader: a network that turns what a seat has seen into a score for every hidden hand."""

from __future__ import annotations

import numpy as np

from wopr.engine.layout import (
    ALONE,
    CLUE_SIZE,
    HELD,
    KINDS,
    READER_IN,
    READER_OUT,
    ROLES,
    SCORE_SIZE,
)
from wopr.engine.network import Floats, odds_of, shares_of

LOGIT_SCALE = 0.25
_CARDS = 13 * ROLES


def reader_rows(clues: Floats, beliefs: Floats, habits: Floats) -> Floats:
    """A row for each suit: the belief network's clues, its answers as logits, and the habits."""
    logits = beliefs.clip(-8, 8) * np.float32(LOGIT_SCALE)
    return np.concatenate([clues, logits, habits.repeat(4, 0)], 1)


def read(rows: Floats, outputs: Floats) -> tuple[Floats, Floats]:
    """For each position, from its four rows: the sampler's weights, and the chance of each kind.

    A card's weights start from what the belief network says of it.
    """
    held = rows.reshape(-1, 4, READER_IN)[:, None, :, CLUE_SIZE + 13 * HELD :][..., :13]
    outputs = outputs.reshape(-1, 4, READER_OUT)
    cards = np.zeros((len(outputs), ROLES, 4, 16), np.float32)
    cards[..., :13] = outputs[..., :_CARDS].reshape(-1, 4, ROLES, 13).swapaxes(1, 2)
    cards[:, : ALONE + 1, :, :13] += held * np.float32(0.5 / LOGIT_SCALE)
    whole = outputs[..., _CARDS:].sum(1) / 2
    weights = np.concatenate([cards.reshape(len(cards), -1), whole[:, :-KINDS]], 1)
    return weights, shares_of(odds_of(whole[:, -KINDS:]))


def output_errors(weights: Floats, kinds: Floats) -> Floats:
    """`read` backward: from slopes in the weights and in the kinds' logits, to the outputs."""
    errors = np.empty((len(weights), 4, READER_OUT), np.float32)
    cards = weights[:, : 64 * ROLES].reshape(-1, ROLES, 4, 16)[..., :13]
    errors[..., :_CARDS] = cards.swapaxes(1, 2).reshape(-1, 4, _CARDS)
    errors[..., _CARDS:] = np.hstack([weights[:, 64 * ROLES : SCORE_SIZE], kinds])[:, None] / 2
    return errors.reshape(-1, READER_OUT)
