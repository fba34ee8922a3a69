"""The kind of error that a costly move was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wopr.coach import facts
from wopr.core.moves import Move

if TYPE_CHECKING:  # `stats` names habits without loading the engine
    from wopr.coach.advice import Advice

# The keys are stored, and are in the JSON.
HABITS = {
    "early_knock": "knocking too early",
    "late_knock": "playing on when a knock is better",
    "wrong_knock": "knocking with the wrong cards",
    "weak_take": "taking weak discards",
    "missed_take": "passing up useful discards",
    "feeding": "feeding the other hand's melds",
    "broken_meld": "breaking up melds",
    "lost_outs": "giving up live outs",
    "high_cards": "holding high cards too long",
    "other_discard": "misjudging close discards",
}
_BY_FACT: dict[type[facts.Fact], str] = {
    facts.Feeds: "feeding",
    facts.Ways: "feeding",
    facts.Breaks: "broken_meld",
    facts.OutsAtStake: "lost_outs",
    facts.Leaves: "high_cards",
}


def habit_of(advice: Advice, move: Move) -> str:
    best = advice.best.move
    if advice.view.phase != "discard":
        return "weak_take" if move.kind == "take" else "missed_take"
    if move.kind != "discard":
        return "early_knock" if best.kind == "discard" else "wrong_knock"
    if best.kind != "discard":
        return "late_knock"
    faults = advice.reasons.faults(move, best)
    return _BY_FACT[type(faults[0])] if faults else "other_discard"
