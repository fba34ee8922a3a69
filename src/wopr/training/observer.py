# cython: infer_types=True
"""Write down the positions of a batch, for the reader and the playout policy to learn from."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.engine.layout import EVERYTHING, SETTING_SIZE, STAKE_SIZE, SUMMARY_SIZE, TRAITS
from wopr.engine.memory import Memory
from wopr.training.league import Contestant
from wopr.training.selfplay_batch import SelfPlayBatch

HAND, UNSEEN, KNOWN, THROWN, PASSED, LAST, LOWNESS, STOCK, MOST, TOP = range(10)
HIDDEN, RIVAL_KIND, SOUND, DRAWN = range(10, 14)
FIELDS = 14
TRAITS_AT = SUMMARY_SIZE - TRAITS


def observe(batch: SelfPlayBatch) -> tuple[Any, Any]:
    """For each mover, who has formed its beliefs and is about to draw: its fields and setting.

    A mover is `SOUND` if it has no habit and forgets nothing.
    """
    fields = np.zeros((len(batch.seated), FIELDS), np.longlong)
    settings = np.zeros((len(batch.seated), SETTING_SIZE), np.float32)
    cells: Any = fields.data
    numbers: Any = settings.data
    memory = Memory()
    for number, table in enumerate(batch.seated):
        deal = table.deal
        player, rival = table.players[deal._turn], table.players[1 - deal._turn]
        sight = player.sight
        memory.recall(deal, deal._turn)
        cells[number, 0], cells[number, 1], cells[number, 2] = sight.hand, sight.unseen, sight.known
        cells[number, 3], cells[number, 4] = memory.thrown, memory.passed
        cells[number, 5], cells[number, 6] = memory.last, memory.lowness
        cells[number, 7], cells[number, 8], cells[number, 9] = sight.stock, sight.most, sight.top
        cells[number, 10], cells[number, 11] = deal._hands[1 - deal._turn], _kind_of(rival)
        cells[number, 12] = not sight.eager and sight.moves_recalled == EVERYTHING
        for at in range(STAKE_SIZE):
            numbers[number, at] = sight.stakes[at]
        for at in range(TRAITS):
            numbers[number, STAKE_SIZE + at] = sight.context[TRAITS_AT + at]
        numbers[number, SETTING_SIZE - 3] = 1 - sight.most / 10.0
        numbers[number, SETTING_SIZE - 2] = sight.most == 0
        numbers[number, SETTING_SIZE - 1] = not sight.tie_undercuts
    return fields, settings


def drawn_cards(batch: SelfPlayBatch) -> list[int]:
    cards = []
    for table in batch.seated:
        cards.append(table.deal._drawn)  # noqa: PERF401 (a comprehension would not be typed)
    return cards


def _kind_of(player: Contestant) -> int:
    """As `layout.KINDS` has them."""
    if player.greedy:
        return 3
    if player.sight.eager and player.sight.late_limit == 10:
        return 1
    return 2 if player.sight.late_limit == 0 else 0
