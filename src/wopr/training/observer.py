# cython: infer_types=True
"""Write down the positions of a batch, for the reader to learn from."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core.deal import Deal
from wopr.engine.habits import Habits
from wopr.engine.layout import GREEDY, HASTY, PATIENT, THOUGHTFUL
from wopr.engine.network import Floats
from wopr.training.league import Contestant
from wopr.training.selfplay_batch import SelfPlayBatch

FIELDS = 4
UNSEEN, KNOWN, HIDDEN, RIVAL_KIND = range(FIELDS)


class Observer:
    """It follows each table from hand to hand, for the habits that each seat has seen."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[list[Contestant], Deal, list[Habits]]] = {}

    def observe(self, batch: SelfPlayBatch) -> tuple[Any, Floats]:
        """The fields and habits of each mover, who has looked and is about to draw."""
        fields, habits = [], []
        for table in batch.seated:
            seat = table.deal._turn
            player, rival = table.players[seat], table.players[1 - seat]
            hidden = table.deal._hands[1 - seat]
            fields.append([player.sight.unseen, player.sight.known, hidden, _kind_of(rival)])
            habits.append(self._habits(table.number, table.players, table.deal)[seat].inputs)
        return np.array(fields, np.longlong), np.array(habits)

    def _habits(self, number: int, players: list[Contestant], deal: Deal) -> list[Habits]:
        before, last, habits = self._seen.get(number) or ([], deal, [])
        if before is not players:
            habits = [Habits(), Habits()]
        elif last.result is not None:
            for seat in range(2):
                if not players[seat].scripted:
                    habits[seat].note(last.view(seat), last.result)
        self._seen[number] = players, deal, habits
        return habits


def _kind_of(player: Contestant) -> int:
    if player.greedy:
        return GREEDY
    if player.sight.eager and player.sight.late_limit == 10:
        return HASTY
    return PATIENT if player.sight.late_limit == 0 else THOUGHTFUL
