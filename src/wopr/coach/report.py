"""A review in words, for the screen, and in fields, for JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from wopr.coach.advice import GRADES, Option
from wopr.coach.facts import price, sentence
from wopr.coach.graph import graph_lines
from wopr.coach.habits import HABITS
from wopr.coach.luck import Swing
from wopr.coach.review import Decision, Review
from wopr.core.cards import CARDS
from wopr.core.moves import Move
from wopr.core.spread import arrange
from wopr.core.view import View
from wopr.record.record import short_id
from wopr.text.grammar import counted
from wopr.text.narration import move_words

WIDTH = 76
ROUGH = "With three players or three columns, winning chances are rough, and by the hand."
REST = "The rest is what neither side could see, and the engine's own error."


def title(review: Review) -> str:
    first, last = review.hands[0], review.hands[-1]
    hands = "" if review.is_whole else f", hand {first}" + f" to {last}" * (last > first)
    name = review.record.players[review.player].name
    return f"Review of game {short_id(review.record.id)}{hands}, for {name}"


def standing(review: Review) -> str:
    players = review.record.players
    scores = ", ".join(f"{p.name} {n}" for p, n in zip(players, review.scores, strict=True))
    ending = "Not finished" if review.winner is None else f"{players[review.winner].name} won"
    return f"{ending}: {scores} (rules: {review.record.rules})."


def skill_sentences(review: Review) -> list[str]:
    if not review.decisions:
        return ["You had no decision to make."]
    cost, count, grades = review.cost_per_decision, len(review.decisions), review.grades
    like = f", like {review.level}" if review.level else ""
    lines = [
        f"Skill: {cost:.2f} points lost a decision{like}.",
        f"{counted(count, 'decision')}: {', '.join(f'{g} {grades[g]}' for g in GRADES)}.",
    ]
    if habits := review.summary.habits:
        habit = max(habits, key=lambda habit: habits[habit])
        lines.append(f"Costliest habit: {HABITS[habit]}, {habits[habit]:.1f} points.")
    return lines


def ledger(review: Review) -> list[tuple[str, Swing, bool]]:
    """Each row's name, its swing, and whether it is a part of the row before."""
    parts, three = review.parts, len(review.record.players) == 3
    ours = "your side's" if three else "your"
    theirs = "the other side's" if three else f"{review.record.players[1 - review.player].name}'s"
    return [
        ("Luck", review.luck, False),
        ("the deals", parts["deals"], True),
        (f"{ours} draws", parts["your_draws"], True),
        (f"{theirs} draws", parts["their_draws"], True),
        ("Skill, as mistakes", review.skill, False),
        (f"{ours} mistakes", parts["your_mistakes"], True),
        (f"{theirs} mistakes", parts["their_mistakes"], True),
        ("The rest", review.rest, False),
        ("Result", review.result, False),
    ]


def summary_lines(review: Review, ascii_only: bool) -> list[str]:
    rows = ledger(review)
    width = max(len(name) for name, _, _ in rows) + 2
    table = [f"{'':<{width}}{'Points':>9}" + f"{'Chances':>10}" * (not review.is_rough)]
    for name, swing, is_part in rows:
        chance = f"{swing.chance:+10.0%}" * (not review.is_rough)
        table.append(f"{'  ' * is_part + name:<{width}}{swing.points:+9.1f}{chance}")
    return [
        *_wrapped(standing(review), *skill_sentences(review)),
        f"Result: {review.result.points:+.0f} points. Luck {review.luck.points:+.0f}, "
        f"skill {review.skill.points:+.0f}, the rest {review.rest.points:+.0f}.",
        "",
        "Your winning chances",
        *graph_lines(review.chances, ascii_only),
        *_wrapped(ROUGH * review.is_rough),
        "",
        *table,
        REST,
    ]


def error_table(review: Review) -> list[str]:
    rows = [
        f"{at:>3} {each.hand:>4} {each.turn:>4}  {each.played.grade:<11}"
        f"{_short(each.played, each.advice.view):<12}"
        f"{_short(each.advice.best, each.advice.view):<12}"
        f"{each.played.cost:>7.1f}{share_of(each):>9}".rstrip()
        for at, each in enumerate(review.errors, 1)
    ]
    head = f"{'':>3} Hand Turn  {'':<11}{'Played':<12}{'Better':<12}{'Points':>7}"
    head += f"{'Chances':>9}" * (not review.is_rough)
    return [head, *rows] if rows else ["No mistakes."]


def share_of(decision: Decision) -> str:
    return "" if decision.share is None else f"{decision.share:.1%}"


def _short(option: Option, view: View) -> str:
    move = option.move
    card = view.top if move.kind == "take" else move.card
    return f"{move.kind} {card or ''}".strip()


def position_lines(view: View, opponent: str) -> list[str]:
    spread, (yours, theirs) = arrange(view.hand), view.scores
    took = f" {opponent} took {view.known}." * bool(view.known)
    limit = f"Knock with {view._most} or less." if view._most else "Gin only."
    return [
        f"Hand:   {spread}  (deadwood {spread.deadwood})",
        *_labelled("Pile:", " ".join(map(str, view.pile)) or "empty"),
        *_labelled("Table:", f"Stock {view.stock_size}. Score {yours}-{theirs}. {limit}{took}"),
    ]


def explanation(decision: Decision) -> tuple[str, str]:
    """The move played and what is wrong with it; the better move and why."""
    advice, move, them = decision.advice, decision.played.move, decision.opponent
    fault = advice.fault(move)
    return (
        f"{spoken(decision.played, advice.view)}. {sentence(fault, them) * bool(fault)}".strip(),
        f"{spoken(advice.best, advice.view)}. {sentence(advice.best_facts(move), them)}",
    )


def spoken(option: Option, view: View) -> str:
    """A move in sentence case, its cards still in capitals."""
    words = move_words(option.move, view)
    return words[0] + re.sub(r"[A-Z]{3,}", lambda word: word[0].lower(), words)[1:]


def error_lines(review: Review, most: int) -> Iterator[str]:
    errors = review.errors
    if not errors:
        yield from ("", "No mistakes.")
    for at, decision in enumerate(errors[:most], 1):
        played, (wrong, better) = decision.played, explanation(decision)
        yield ""
        yield (
            f"{at}. {played.grade.capitalize()} in hand {decision.hand}, turn {decision.turn}: "
            f"{price(played.cost, decision.share)}"
        )
        yield from position_lines(decision.advice.view, decision.opponent)
        yield from (*_labelled("Played:", wrong), *_labelled("Better:", better))
    if len(errors) > most:
        yield from ("", f"And {len(errors) - most} smaller: --html FILE and --json have them all.")


def _labelled(label: str, text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent=label.ljust(8), subsequent_indent=" " * 8)


def _wrapped(*texts: str) -> list[str]:
    return [line for text in texts for line in wrap(text, WIDTH)]


def decision_fields(decision: Decision) -> dict[str, Any]:
    advice, played, view = decision.advice, decision.played, decision.advice.view
    fault = advice.fault(played.move) if played.is_error else []
    return {
        "type": "decision",
        "hand": decision.hand,
        "turn": decision.turn,
        "position": position_fields(view),
        "move": str(played.move),
        "grade": played.grade,
        "cost": round(played.cost, 3),
        "chance_cost": decision.share and round(decision.share, 5),
        "best": str(advice.best.move),
        "reason": sentence(
            advice.best_facts(played.move if played.is_error else None), decision.opponent
        ),
        "fault": sentence(fault, decision.opponent) if fault else None,
        "habit": decision.habit,
    }


def option_fields(option: Option) -> dict[str, Any]:
    """A move is spelled as in the engine protocol, where a knock's melds stand apart."""
    move = option.move
    melds = {} if move.melds is None else {"melds": [[*map(str, meld)] for meld in move.melds]}
    return {
        "move": str(Move(move.kind, move.card)),
        **melds,
        "value": round(option.value, 3),
        "points": round(option.points, 3),
        "chance": round(option.chance, 5),
        "cost": round(option.cost, 3),
        "grade": option.grade,
    }


def position_fields(view: View) -> dict[str, Any]:
    return {
        "hand": [*map(str, view.hand)],
        "pile": [*map(str, view.pile)],
        "known": [*map(str, view.known)],
        "taken": str(CARDS[view._taken]) if view._taken in CARDS else None,
        "stock": view.stock_size,
        "scores": list(view.scores),
        "upcard": str(view.first_upcard),
        "knock_limit": view.knock_limit,
        "rules": str(view.rules),
    }


def summary_fields(review: Review) -> dict[str, Any]:
    def swing(swing: Swing) -> dict[str, float | None]:
        chance = None if review.is_rough else round(swing.chance, 5)
        return {"points": round(swing.points, 3), "chance": chance}

    totals = {"luck": review.luck, "skill": review.skill, "rest": review.rest}
    return {
        "type": "review",
        "game": short_id(review.record.id),
        "player": review.record.players[review.player].name,
        "hands": len(review.hands),
        "decisions": len(review.decisions),
        "grades": {grade: review.grades[grade] for grade in GRADES},
        "cost_per_decision": round(review.cost_per_decision, 3),
        "level": review.level,
        "habits": {habit: round(cost, 3) for habit, cost in review.summary.habits.items()},
        **{name: swing(each) for name, each in (totals | review.parts).items()},
        "result": swing(review.result),
        "chances": [{"hand": hand, "chance": round(p, 4)} for hand, p in review.chances],
    }
