"""What is on the table, as one seat sees it. Both front ends draw this and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from wopr.core.cards import Card, Hand
from wopr.core.result import Result
from wopr.core.spread import Spread, arrange
from wopr.core.view import View

NOTHING = Hand()


@dataclass(frozen=True)
class Side:
    """One seat's cards. `spread` is None while they are face down."""

    name: str
    count: int
    spread: Spread | None = None
    drawn: Card | None = None
    layoffs: Hand = NOTHING
    took: Hand = NOTHING
    by_suit: bool = False

    @property
    def groups(self) -> list[list[Card]]:
        """The melds, then the deadwood, then any lay-offs."""
        if self.spread is None:
            return []
        loose = sorted(self.spread.unmatched, key=lambda card: card.suit * self.by_suit)
        groups = [*map(list, self.spread.melds), loose, list(self.layoffs)]
        return [group for group in groups if group]

    @property
    def order(self) -> list[Card]:
        """The cards by position."""
        return [card for group in self.groups for card in group]

    @property
    def tally(self) -> str:
        """Such as `DEADWOOD: 11   MELDS 1-3 4-6 7-9`."""
        if self.spread is None:
            return ""
        spans, first = [], 1
        for meld in self.spread.melds:
            spans.append(f"{first}-{first + len(meld) - 1}")
            first += len(meld)
        return f"DEADWOOD: {self.spread.deadwood}" + (f"   MELDS {' '.join(spans)}" * bool(spans))


@dataclass(frozen=True)
class Score:
    """A player's hand points: one number, or Hollywood's three. `*` marks a game won."""

    name: str
    points: tuple[str, ...]
    role: str = ""


@dataclass(frozen=True)
class Panel:
    """`picking` is what the arrow keys and the mouse choose from: `pile`, `card` or nothing."""

    near: Side
    far: Side
    stock: int
    top: Card | None
    terms: str
    title: str = ""
    scores: tuple[Score, ...] = ()
    target: int = 0
    opening: str = ""
    log: tuple[str, ...] = ()
    fresh: int = 1  # how many of the log's last lines are news
    picking: str = ""
    ended: bool = False


def sides(
    view: View,
    names: Sequence[str],
    *,
    by_suit: bool = False,
    result: Result | None = None,
    other: View | None = None,
) -> tuple[Side, Side]:
    """The viewer's side and the opponent's, which only a `result` or its own view turns up."""
    seat = view.seat
    if result is not None:
        near, far = (_ended_side(result, at, names[at], by_suit) for at in (seat, 1 - seat))
        return near, far
    near = _open_side(view, names[seat], by_suit)
    if other is not None:
        return near, _open_side(other, names[1 - seat], by_suit)
    count = len(view.known) + view._hidden_count()
    return near, Side(names[1 - seat], count, took=view.known)


def _open_side(view: View, name: str, by_suit: bool) -> Side:
    drawn = view.drawn if view.turn == view.seat else None
    return Side(name, len(view.hand), arrange(view.hand), drawn, by_suit=by_suit)


def _ended_side(result: Result, seat: int, name: str, by_suit: bool) -> Side:
    spread = result.spreads[seat]
    layoffs = NOTHING if seat == result.knocker else result.layoffs
    return Side(name, len(spread.hand) + len(layoffs), spread, layoffs=layoffs, by_suit=by_suit)


def position_panel(view: View, opponent: str = "WOPR", title: str = "") -> Panel:
    """A position by itself, with the viewer to move."""
    near, far = sides(view, ("YOU", opponent) if view.seat == 0 else (opponent, "YOU"))
    scores = Score("YOU", (str(view.scores[0]),)), Score(opponent, (str(view.scores[1]),))
    return Panel(
        near,
        far,
        view.stock_size,
        view.top,
        terms(view),
        title,
        scores,
        view.rules.target,
        opening(view),
        picking=picking(view),
    )


def terms(view: View) -> str:
    """This hand's limit, and whether it counts double."""
    limit = f"KNOCK LIMIT {view.knock_limit}"
    if view.knock_limit == 0:
        limit += "   GIN ONLY"
    elif view.rules.strict_knock:
        limit += f"   STRICT: {view._most} OR LESS"
    return limit + "   SPADES DOUBLE" * view.doubled


def picking(view: View) -> str:
    if not view.legal_moves:
        return ""
    return "card" if view.phase == "discard" else "pile"


def knocks(view: View) -> dict[Card, int]:
    """The cards that the viewer may knock with, and the deadwood that each leaves, least first."""
    cards = [move.card for move in view.legal_moves if move.kind == "knock" and move.card]
    left = {card: arrange(view.hand - card).deadwood for card in sorted(cards, reverse=True)}
    return dict(sorted(left.items(), key=lambda item: item[1]))


def opening(view: View) -> str:
    """Says so when a knock or gin is open."""
    if any(move.kind == "gin" for move in view.legal_moves):
        return "BIG GIN IS OPEN: TYPE GIN"
    for card, left in knocks(view).items():
        return f"YOU MAY KNOCK: KNOCK {card} LEAVES {left}" if left else f"GIN IS OPEN: GIN {card}"
    return ""


def panel_lines(panel: Panel) -> list[str]:
    """The panel as plain sentences, for a screen reader or a script."""
    scores = "   ".join(
        " ".join(filter(None, (score.name, score.role and f"({score.role})", *score.points)))
        for score in panel.scores
    )
    lines = [
        panel.title,
        f"SCORE  {scores}   TO {panel.target}" if scores else "",
        *_side_lines(panel.far, numbered=False),
        f"STOCK {panel.stock}   TOP DISCARD {panel.top or 'NONE'}   {panel.terms}",
        *_side_lines(panel.near, numbered=True),
        panel.opening,
    ]
    return [line for line in lines if line]


def _side_lines(side: Side, numbered: bool) -> list[str]:
    if side.spread is None:
        return [
            f"{side.name}: {side.count} CARDS FACE DOWN" + f"   TOOK {side.took}" * bool(side.took)
        ]
    places = {card: f"{at}:" * numbered for at, card in enumerate(side.order, 1)}
    groups = [
        " ".join(f"{places[card]}{card}{'*' * (card == side.drawn)}" for card in group)
        for group in side.groups
    ]
    drawn = f"   * JUST DRAWN {side.drawn}" if side.drawn else ""
    return [f"{side.name}: {' | '.join(groups)}", side.tally + drawn]
