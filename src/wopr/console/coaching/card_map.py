"""The 52 cards in four rows of thirteen, and where each is, as far as one seat can tell."""

from collections.abc import Mapping

from wopr.core.cards import Card
from wopr.core.codes import RANKS, SUITS
from wopr.core.notation import SUIT_NAMES
from wopr.core.view import View


def map_lines(view: View, belief: Mapping[Card, float], them: str) -> list[str]:
    pile = view.pile

    def cell(card: Card) -> str:
        if card in view.hand:
            return "YOU"
        if card in view.known:
            return "HAS"
        if card in pile:
            return "TOP" if card == view.top else "-"
        return f"{min(max(belief[card], 0.01), 0.99):.0%}"

    rows = [
        f"{name.upper():<9}" + "".join(f"{cell(Card(rank, suit)):>5}" for rank in range(1, 14))
        for suit, name in zip(SUITS, SUIT_NAMES, strict=True)
    ]
    return [
        " " * 9 + "".join(f"{rank:>5}" for rank in RANKS),
        *reversed(rows),
        "",
        "YOU  in your hand",
        f"HAS  {them} took it from the pile, and still holds it",
        "TOP  on top of the discard pile",
        "  -  discarded, and buried in the pile",
        f"  %  unseen: the chance that {them} holds it. If not, it is in the stock",
    ]
