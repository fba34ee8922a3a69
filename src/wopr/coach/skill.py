"""The one figure of skill, the points lost a decision, and its course over a profile's games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import Any

from wopr.coach.habits import HABITS
from wopr.record.record import Player
from wopr.stats.listing import day
from wopr.store.notebook import ReviewSummary
from wopr.store.store import Store
from wopr.store.summary import Summary
from wopr.text.grammar import counted

# Against each level, what each loses a decision, as benchmarks/coach.py measures it.
LEVEL_COSTS = {
    "rookie": {"master": 0.0, "expert": 0.43, "classic": 0.82, "rookie": 1.34},
    "classic": {"master": 0.0, "expert": 0.37, "classic": 0.6, "rookie": 1.16},
    "expert": {"master": 0.0, "expert": 0.3, "classic": 0.69, "rookie": 1.15},
    "master": {"master": 0.0, "expert": 0.36, "classic": 0.85, "rookie": 1.23},
}
FEW_DECISIONS = 40
RECENT_GAMES = 20
_HELPS = {"hint", "tutor", "undo"}
_PERIODS = 6
_BAR = 30


def level_for(cost: float, decisions: int, players: Iterable[Player]) -> str | None:
    """The level whose own figure against these bots is nearest, on a scale of square roots.

    `players` are the opponents. One who is no level counts as the average of them all.
    """
    if decisions < FEW_DECISIONS:
        return None
    scales = [LEVEL_COSTS.get(player.bot or "") for player in players]

    def usual(level: str) -> float:
        average = fmean(scale[level] for scale in LEVEL_COSTS.values())
        return fmean(scale[level] if scale else average for scale in scales)

    return min(LEVEL_COSTS, key=lambda level: abs(sqrt(usual(level)) - sqrt(cost)))


def skill_fields(store: Store, profile: str) -> dict[str, Any] | None:
    """Of the reviewed games that were played without help. The headline is for the latest."""
    games = [
        (game, review)
        for game, review in store.notebook.reviews(profile)
        if review.decisions and not _HELPS & set(game.assisted)
    ]
    if not games:
        return None
    recent = games[-RECENT_GAMES:]
    others = [one for game, _ in recent for at, one in enumerate(game.players) if at != game.seat]
    habits: Counter[str] = Counter()
    for _, review in recent:
        habits.update({key: cost for key, cost in review.habits.items() if key in HABITS})
    habit, lost = next(iter(habits.most_common(1)), (None, 0))
    periods = min(_PERIODS, len(games))
    edges = [len(games) * at // periods for at in range(periods + 1)]
    return {
        "games": len(recent),
        "cost_per_decision": round(_cost(recent), 3),
        "level": level_for(_cost(recent), sum(review.decisions for _, review in recent), others),
        "habit": habit,
        "habit_cost_per_game": round(lost / len(recent), 2),
        "periods": [
            {
                "from": day(games[first][0]),
                "games": last - first,
                "cost_per_decision": round(_cost(games[first:last]), 3),
            }
            for first, last in pairwise(edges)
        ],
    }


def _cost(games: Sequence[tuple[Summary, ReviewSummary]]) -> float:
    return sum(review.cost for _, review in games) / sum(review.decisions for _, review in games)


def skill_lines(store: Store, profile: str, ascii_only: bool) -> list[str]:
    skill = skill_fields(store, profile)
    if skill is None:
        return ["SKILL: TO MEASURE IT, REVIEW A GAME PLAYED WITHOUT HINTS, TUTOR OR UNDO."]
    like = f", LIKE {skill['level']}" if skill["level"] else ""
    lines = [
        f"SKILL: {skill['cost_per_decision']:.2f} POINTS LOST A DECISION{like} "
        f"({counted(skill['games'], 'reviewed game')}).".upper()
    ]
    if skill["habit"]:
        lines.append(
            f"COSTLIEST HABIT: {HABITS[skill['habit']]}, "
            f"{skill['habit_cost_per_game']:.1f} POINTS A GAME.".upper()
        )
    if len(skill["periods"]) > 1:
        most = max(period["cost_per_decision"] for period in skill["periods"]) or 1
        for period in skill["periods"]:
            cost, games = period["cost_per_decision"], counted(period["games"], "game").upper()
            bar = ("#" if ascii_only else "█") * round(_BAR * cost / most)
            lines.append(f"FROM {period['from']} {games:>11} {cost:5.2f} {bar}")
    return lines
