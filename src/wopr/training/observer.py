# cython: infer_types=True
"""Write down the positions of a batch, for the reader and the playout policy to learn from."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.engine.layout import EVERYTHING, GREEDY, HASTY, PATIENT, SUMMARY_SIZE, THOUGHTFUL, TRAITS
from wopr.engine.memory import Memory
from wopr.engine.outlook import setting_of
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
    fields, settings, memory = [], [], Memory()
    for table in batch.seated:
        deal = table.deal
        player, rival = table.players[deal._turn], table.players[1 - deal._turn]
        sight = player.sight
        memory.recall(deal, deal._turn)
        sound = not sight.eager and sight.moves_recalled == EVERYTHING
        cards = [sight.hand, sight.unseen, sight.known, memory.thrown, memory.passed]
        counts = [memory.last, memory.lowness, sight.stock, sight.most, sight.top]
        fields.append([*cards, *counts, deal._hands[1 - deal._turn], _kind_of(rival), sound, 0])
        context: Any = sight.context
        settings.append(
            setting_of(sight.stakes, context[TRAITS_AT:SUMMARY_SIZE], sight.most, deal.rules)
        )
    return np.array(fields, np.longlong), np.array(settings)


def drawn_cards(batch: SelfPlayBatch) -> list[int]:
    cards = []
    for table in batch.seated:
        cards.append(table.deal._drawn)  # noqa: PERF401 (a comprehension would not be typed)
    return cards


def _kind_of(player: Contestant) -> int:
    if player.greedy:
        return GREEDY
    if player.sight.eager and player.sight.late_limit == 10:
        return HASTY
    return PATIENT if player.sight.late_limit == 0 else THOUGHTFUL
