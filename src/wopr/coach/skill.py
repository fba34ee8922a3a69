"""Skill, the points lost a decision; its course over a profile's games; and the rating it earns."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import sqrt
from pathlib import Path
from typing import Any

from wopr.coach.habits import HABITS
from wopr.stats.listing import day
from wopr.store.notebook import ReviewSummary
from wopr.store.store import Store
from wopr.store.summary import Summary
from wopr.text.grammar import counted

RATINGS = {"rookie": 800, "classic": 1200, "expert": 1600, "master": 2000, "joshua": 2400}
SCALES = Path(__file__).with_name("scales.json")  # written by `python -m benchmarks.coach --write`
FEW_DECISIONS = 40
RECENT_GAMES = 20
_HELPS = {"hint", "tutor", "undo"}
_PERIODS = 6
_BAR = 30

Games = Sequence[tuple[Summary, ReviewSummary]]


@cache
def scales() -> dict[str, dict[str, float]]:
    """For each engine, today's last, what it finds that each level loses a decision."""
    measured = json.loads(SCALES.read_text("utf-8"))
    return {engine: scale["costs"] for engine, scale in measured.items()}


def rating_for(cost: float, engine: str) -> float:
    """It runs straight from level to level in the square root of the cost, and on past the ends."""
    points = [(sqrt(lost), RATINGS[level]) for level, lost in scales()[engine].items()]
    spans, root = [*pairwise(points)], sqrt(max(0.0, cost))
    (worse, low), (better, high) = next((span for span in spans if root >= span[1][0]), spans[-1])
    rating = low + (high - low) * (worse - root) / (worse - better)
    return min(max(0.0, rating), max(RATINGS.values()) + 200)


def level_for(cost: float, decisions: int, engine: str) -> str | None:
    """The level whose rating is nearest."""
    if decisions < FEW_DECISIONS or not scales().get(engine):
        return None
    rating = rating_for(cost, engine)
    return min(scales()[engine], key=lambda level: abs(RATINGS[level] - rating))


def cost_margin(hands: Sequence[Sequence[float]]) -> float:
    """The 95% margin of the cost a decision, from each hand's cost and its decisions."""
    count, decisions = len(hands), sum(number for _, number in hands)
    mean = sum(cost for cost, _ in hands) / decisions
    squares = sum((cost - mean * number) ** 2 for cost, number in hands)
    student = 1.96 + 3 / (count - 1)  # near enough to Student's t, from four hands up
    return student * sqrt(squares * count / (count - 1)) / decisions


def rating_of(reviews: Sequence[ReviewSummary]) -> tuple[int, int] | tuple[None, None]:
    """With its 95% margin, to the nearest ten. The reviews are one engine's."""
    hands = [hand for review in reviews for hand in review.details.get("hands", ()) if hand[1]]
    cost, engine = _cost(reviews), reviews[0].engine
    if len(hands) < 4 or not level_for(cost, sum(one.decisions for one in reviews), engine):
        return None, None
    margin = cost_margin(hands)
    spread = rating_for(cost - margin, engine) - rating_for(cost + margin, engine)
    return round(rating_for(cost, engine) / 10) * 10, max(10, round(spread / 20) * 10)


def skill_fields(store: Store, profile: str) -> dict[str, Any] | None:
    """Of the reviewed games that were played without help. The headline is for the latest.

    Two engines' prices are never mixed: it takes the newest engine that has reviewed any.
    """
    every = _unaided(store.notebook.reviews(profile))
    if not every:
        return None
    engines = {review.engine for _, review in every}
    engine = next((name for name in reversed(scales()) if name in engines), max(engines))
    games = _unaided(store.notebook.reviews(profile, engine))
    recent = [review for _, review in games[-RECENT_GAMES:]]
    habits: Counter[str] = Counter()
    for review in recent:
        habits.update({key: cost for key, cost in review.habits.items() if key in HABITS})
    habit, lost = next(iter(habits.most_common(1)), (None, 0))
    rating, margin = rating_of(recent)
    return {
        "games": len(recent),
        "cost_per_decision": round(_cost(recent), 3),
        "level": level_for(_cost(recent), sum(review.decisions for review in recent), engine),
        "habit": habit,
        "habit_cost_per_game": round(lost / len(recent), 2),
        "periods": _periods(games),
        "engine": engine,
        "rating": rating,
        "rating_margin": margin,
        "older_games": sum(review.engine != [*scales()][-1] for _, review in every),
    }


def _unaided(games: Games) -> Games:
    return [one for one in games if one[1].decisions and not _HELPS & set(one[0].assisted)]


def _cost(reviews: Sequence[ReviewSummary]) -> float:
    return sum(review.cost for review in reviews) / sum(review.decisions for review in reviews)


def _periods(games: Games) -> list[dict[str, Any]]:
    periods = min(_PERIODS, len(games))
    return [
        {
            "from": day(games[first][0]),
            "games": last - first,
            "cost_per_decision": round(_cost([review for _, review in games[first:last]]), 3),
        }
        for first, last in pairwise(len(games) * at // periods for at in range(periods + 1))
    ]


def skill_sentences(skill: dict[str, Any] | None) -> list[str]:
    if skill is None:
        return ["Skill: to measure it, review a game played without hints, tutor or undo."]
    like = f", like {skill['level']}" if skill["level"] else ""
    games = counted(skill["games"], "reviewed game")
    lines = [f"Skill: {skill['cost_per_decision']:.2f} points lost a decision{like} ({games})."]
    if skill["rating"] is not None:
        lines.append(f"Rating: {skill['rating']}, give or take {skill['rating_margin']}.")
        lines.append(f"Levels: {', '.join(f'{level} {at}' for level, at in RATINGS.items())}.")
    if skill["habit"]:
        cost = skill["habit_cost_per_game"]
        lines.append(f"Costliest habit: {HABITS[skill['habit']]}, {cost:.1f} points a game.")
    if skill["older_games"]:
        older = counted(skill["older_games"], "game")
        lines.append(f"An older coach reviewed {older}: a rating counts only new reviews.")
    return lines


def skill_lines(store: Store, profile: str, ascii_only: bool) -> list[str]:
    """For a terminal's statistics."""
    skill = skill_fields(store, profile)
    lines = [line.upper() for line in skill_sentences(skill)]
    if skill and skill["older_games"]:
        lines.append("wopr review --all MAKES THEM AGAIN.")
    if skill and len(skill["periods"]) > 1:
        most = max(period["cost_per_decision"] for period in skill["periods"]) or 1
        for period in skill["periods"]:
            cost, games = period["cost_per_decision"], counted(period["games"], "game").upper()
            bar = ("#" if ascii_only else "█") * round(_BAR * cost / most)
            lines.append(f"FROM {period['from']} {games:>11} {cost:5.2f} {bar}")
    return lines
