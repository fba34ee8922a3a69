"""What WOPR says of a position during play: a hint, a tutor's objection, a partner's reason."""

from __future__ import annotations

from wopr.bots.bot import Earlier
from wopr.coach.advice import Advice, advise
from wopr.coach.facts import price, sentence
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.text.narration import move_words

MOVES_HINTED = 3
_ROW = 78


def hint_lines(advice: Advice, them: str) -> list[str]:
    view, best = advice.view, advice.best
    if len(advice.options) == 1:
        return [f"{move_words(best.move, view)}: IT IS THE ONLY MOVE."]
    lines, told = [best_line(advice, them)], advice.best_facts()
    shown = advice.options[1:MOVES_HINTED]
    # Whether to knock is always worth a line.
    other_kind = [option for option in advice.options if option.move.kind != best.move.kind]
    if other_kind and other_kind[0] not in shown:
        shown[-1] = other_kind[0]
    for option in shown:
        words = move_words(option.move, view)
        if option.is_error:
            line = f"{words} COSTS {option.cost:.1f} POINTS ({option.chance_cost:.1%})."
        else:
            line = f"{words} IS NEARLY EQUAL."
        # Of two ways to draw, the case for one is the case against the other.
        if view.phase == "discard":
            facts = [*advice.facts(option.move), *advice.reasons.plain(option.move)]
            line += " " + sentence([fact for fact in facts if fact not in told][:1], them)
        lines.append(line.upper())
    return lines


def best_line(advice: Advice, them: str, over: Move | None = None) -> str:
    """The best move, and as many of its facts as fit two rows."""
    head, facts = f"BEST: {move_words(advice.best.move, advice.view)}.", advice.best_facts(over)
    while len(facts) > 1 and len(f"{head} {sentence(facts, them)}") > 2 * _ROW - 10:
        facts.pop()
    return f"{head} {sentence(facts, them)}".upper()


def verdict_lines(advice: Advice, move: Move, them: str) -> list[str]:
    """Why a move is an error, and what is better."""
    option = advice.option(move)
    cost = price(option.cost, option.chance_cost)
    line = f"{option.grade}: {move_words(move, advice.view)} costs {cost}."
    if fault := advice.fault(move):
        line += " " + sentence(fault, them)
    return [line.upper(), best_line(advice, them, move)]


def objection(view: View, move: Move, earlier: Earlier, them: str) -> list[str]:
    advice = advise(view, earlier)
    return verdict_lines(advice, move, them) if advice.option(move).is_costly else []


def partner_reason(view: View, move: Move, earlier: Earlier) -> str:
    """The partner's move need not be the master's, so this tells only what speaks for it."""
    advice = advise(view, earlier)
    move = advice.option(move).move
    rival = next((each.move for each in advice.options if each.move != move), None)
    return sentence(advice.reasons.in_favour(move, rival)[:2], "the box").upper()
