"""A review as one HTML page that needs nothing else: no script, font or picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files
from string import Template

from wopr.coach import report
from wopr.coach.facts import price
from wopr.coach.review import Decision, Review
from wopr.core.cards import Card
from wopr.core.codes import RANKS, SUITS
from wopr.core.notation import RANK_NAMES, SUIT_NAMES, SUIT_SYMBOLS
from wopr.core.spread import arrange

_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 10, 740, 200
_ROOM_FOR_A_NUMBER = 22
_GRAPH_NOTE = "As you could judge them at each decision, hand by hand. A dot leads to a mistake."


def review_page(review: Review) -> str:
    template = Template(files("wopr.coach").joinpath("review.html").read_text("utf-8"))
    first, *others = map(escape, report.skill_sentences(review))
    errors = "\n".join(_error(at, each) for at, each in enumerate(review.errors, 1))
    return template.substitute(
        title=escape(report.title(review)),
        standing=escape(report.standing(review)),
        skill=f'<p class="total">{first}</p>' + "".join(f"<p>{line}</p>" for line in others),
        graph="\n".join(_graph(review)),
        graph_note=report.ROUGH if review.is_rough else _GRAPH_NOTE,
        ledger="\n".join(_ledger(review)),
        rest=escape(report.REST),
        errors=errors or "<p>None.</p>",
        decisions="\n".join(_decisions(review)),
    )


def _graph(review: Review) -> Iterator[str]:
    chances, bottom = review.chances, _TOP + _HEIGHT
    xs = [round(_LEFT + _WIDTH * at / (len(chances) - 1), 1) for at in range(len(chances))]
    ys = [round(bottom - _HEIGHT * chance, 1) for _, chance in chances]
    label = f"Winning chances, from {chances[0][1]:.0%} to {chances[-1][1]:.0%}"
    yield f'<svg viewBox="0 0 800 {bottom + 26}" role="img" aria-label="{label}">'
    for share in (0, 0.25, 0.5, 0.75, 1):
        y = bottom - _HEIGHT * share
        yield f'<line x1="{_LEFT}" x2="{xs[-1]}" y1="{y}" y2="{y}"/>'
        yield f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{share:.0%}</text>'
    start = xs[0]
    for hand, end in {hand: x for (hand, _), x in zip(chances, xs, strict=True)}.items():
        yield f'<line x1="{end}" x2="{end}" y1="{_TOP}" y2="{bottom}"/>'
        if end - start >= _ROOM_FOR_A_NUMBER:
            words = "Hand " * (end - start > 3 * _ROOM_FOR_A_NUMBER) + str(hand)
            middle = f"{(start + end) / 2:.1f}"
            yield f'<text x="{middle}" y="{bottom + 18}" text-anchor="middle">{words}</text>'
        start = end
    points, even = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True)), _TOP + _HEIGHT / 2
    yield f'<polygon points="{xs[0]},{even} {points} {xs[-1]},{even}"/>'
    yield f'<polyline points="{points}"/>'
    for at, each in reversed([] if review.is_rough else [*enumerate(review.errors, 1)]):
        grade, radius = each.played.grade, 3.5 if each.played.grade == "inaccuracy" else 5.5
        yield (
            f'<a href="#m{at}"><circle class="{grade}" cx="{xs[each.step]}" cy="{ys[each.step]}" '
            f'r="{radius}"><title>{grade}: {each.played.cost:.1f} points</title></circle></a>'
        )
    yield "</svg>"


def _ledger(review: Review) -> Iterator[str]:
    exact = not review.is_rough
    yield f"<table><thead><tr><td></td><th>Points</th>{'<th>Winning chances</th>' * exact}</tr>"
    yield "</thead><tbody>"
    for name, swing, is_part in report.ledger(review):
        yield (
            f'<tr class="{"part" if is_part else "total"}"><th scope="row">{escape(name)}</th>'
            f"<td>{swing.points:+.1f}</td>{f'<td>{swing.chance:+.0%}</td>' * exact}</tr>"
        )
    yield "</tbody></table>"


def _error(number: int, decision: Decision) -> str:
    view, played, best = decision.advice.view, decision.played, decision.advice.best
    spread, (yours, theirs) = arrange(view.hand), view.scores
    marks = {played.move.card: "played", best.move.card: "better"}
    hand = "".join(_group(cards, marks) for cards in (*spread.melds, spread.unmatched) if cards)
    wrong, better = map(escape, report.explanation(decision))
    rows = (("Pile, top card last", view.pile), (f"{decision.opponent} took", [*view.known]))
    table = "".join(
        f'<div class="cards small"><span class="faint">{escape(name)}</span>'
        f"{_group(cards, {})}</div>"
        for name, cards in rows
        if cards
    )
    return (
        f'<article class="panel" id="m{number}"><h3><span class="{played.grade}">'
        f"{number}. {played.grade.capitalize()}: {price(played.cost, decision.share)}"
        f'</span><span class="faint">Hand {decision.hand}, '
        f"turn {decision.turn}. Score {yours}–{theirs}. Stock {view.stock_size}.</span></h3>"
        f'<div class="cards">{hand}</div>{table}'
        f'<p><b class="blunder">Played</b> {wrong}</p><p><b class="best">Better</b> {better}</p>'
        "</article>"
    )


def _group(cards: Iterable[Card], marks: Mapping[Card | None, str]) -> str:
    return f'<span class="group">{"".join(_card(card, marks) for card in cards)}</span>'


def _card(card: Card, marks: Mapping[Card | None, str]) -> str:
    rank, suit = card.rank - 1, SUITS.index(card.suit)
    return (
        f'<span class="card {card.suit} {marks.get(card, "")}" role="img" '
        f'aria-label="{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}">'
        f"{RANKS[rank]}<br>{SUIT_SYMBOLS[suit]}&#xfe0e;</span>"
    )


def _decisions(review: Review) -> Iterator[str]:
    yield '<table><thead><tr><th>Hand</th><th>Turn</th><th class="text">Played</th>'
    yield '<th class="text">Grade</th><th class="text">Best</th><th>Points</th><th>Chances</th>'
    yield "</tr></thead><tbody>"
    for each in review.decisions:
        played, view = each.played, each.advice.view
        best = "" if played.grade == "best" else report.spoken(each.advice.best, view)
        yield (
            f'<tr><td>{each.hand}</td><td>{each.turn}</td><td class="text">'
            f'{report.spoken(played, view)}</td><td class="text {played.grade}">{played.grade}</td>'
            f'<td class="text">{best}</td><td>{played.cost:.1f}</td>'
            f"<td>{report.share_of(each)}</td></tr>"
        )
    yield "</tbody></table>"
