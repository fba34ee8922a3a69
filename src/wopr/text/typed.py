"""Moves as a player types them at the table."""

import re
from collections.abc import Sequence

from wopr.core.cards import Card, Hand
from wopr.core.deal import check_move
from wopr.core.errors import NotationError, SpreadError, quoted
from wopr.core.moves import Move
from wopr.core.notation import tidy
from wopr.core.result import check_gin
from wopr.core.spread import arrange
from wopr.core.view import View
from wopr.text.panel import knocks

_DRAWS = {
    **dict.fromkeys(("S", "STOCK", "DRAW", "DECK", "DRAW STOCK", "TAKE STOCK"), "stock"),
    **dict.fromkeys(("D", "T", "DISCARD", "TAKE", "PILE", "TAKE DISCARD", "DRAW DISCARD"), "take"),
    **dict.fromkeys(("P", "PASS"), "pass"),
}
_VERB = re.compile(r"^(KNOCK|GIN|DISCARD|THROW|TAKE|[DKG](?= ))|(KNOCK|GIN)$")
_VERBS = {"K": "KNOCK", "G": "GIN", "D": "DISCARD", "THROW": "DISCARD"}
_WAYS = {
    "offer": "Type D to take the upcard, or P to pass.",
    "last discard": "Type D to take the card, or P to pass.",
    "draw": "Type S for the stock, or D for the top discard.",
    "discard": "Type a card such as 7H, its position, or KNOCK and a card.",
}


def words_of(line: str) -> str:
    """A typed line in capitals, with single spaces and no closing punctuation."""
    return " ".join(tidy(line).upper().split()).strip(".!,;: ")


def read_move(line: str, view: View, order: Sequence[Card]) -> Move:
    """The legal move that `line` means, or a `WoprError`. `order` is the hand by position."""
    move = _meant(words_of(line), view, order)
    check_move(view, move)
    return move


def read_card(text: str, order: Sequence[Card]) -> Card:
    """A card, or its position in the hand."""
    if not re.fullmatch(r"[-+#]?[0-9]{1,9}", text):
        return Card.parse(text)
    position = int(text.lstrip("#"))
    if not 1 <= position <= len(order):
        raise NotationError(f"There is no position {position}: you hold 1 to {len(order)}.")
    return order[position - 1]


def _meant(text: str, view: View, order: Sequence[Card]) -> Move:
    holding_eleven = view.phase == "discard"
    if holding_eleven and text in ("D", "DISCARD", "THROW"):
        raise NotationError(f"Which card? {_WAYS['discard']}")
    if draw := _DRAWS.get(re.sub(r" (FROM|THE|TOP)\b", "", text)):
        return Move(draw)
    head, with_melds, melds = text.removeprefix("BIG ").partition(" WITH ")
    if head in ("KNOCK", "GIN"):  # as in KNOCK WITH 6C
        head, with_melds = f"{head} {melds}".strip(), ""
    verb, rest = _verb_and_rest(head)
    if not verb and not _names_a_card(rest):
        ways = f"{_WAYS[view.phase]} HELP lists the commands; LEAVE stops."
        raise NotationError(f"{quoted(text)} is not a card or a command. {ways}" if text else ways)
    if verb == "TAKE":
        if not holding_eleven and Card.parse(rest) != view.top:
            raise NotationError(f"Only the top discard can be taken, and that is {view.top}.")
        return Move("take")
    if not holding_eleven:
        return Move("discard", order[0])  # whatever the card, it is too soon
    if not rest:
        return _without_card(verb, view)
    card = read_card(rest, order)
    if verb not in ("KNOCK", "GIN"):
        return Move("discard", card)
    if verb == "GIN" and card in view.hand:
        check_gin(arrange(view.hand - card))
        return Move("knock", card)
    return Move("knock", card, _melds(melds, order) if with_melds else None)


def _verb_and_rest(text: str) -> tuple[str, str]:
    found = _VERB.search(text)
    if not found or _names_a_card(text):  # `K H` is the king of hearts
        return "", text
    rest = text[: found.start()] + text[found.end() :]
    return _VERBS.get(found[0], found[0]), rest.strip(" ,:").removeprefix("THE ")


def _names_a_card(text: str) -> bool:
    try:
        return bool(re.fullmatch(r"[-+#]?[0-9]{1,9}", text) or Hand.parse(text))
    except NotationError:
        return False


def _without_card(verb: str, view: View) -> Move:
    if verb == "GIN" and Move("gin") in view.legal_moves:
        return Move("gin")
    cards = [card for card, left in knocks(view).items() if verb == "KNOCK" or not left]
    if cards:
        ways = " or ".join(f"{verb} {card}" for card in cards[:3])
        raise NotationError(f"Name the card to throw: {ways}.")
    throws = [move.card for move in view.legal_moves if move.card]
    least = min(arrange(view.hand - card).deadwood for card in throws)
    need = (
        f"a knock needs {view._most} or less" if verb == "KNOCK" and view._most else "gin has none"
    )
    raise NotationError(f"Your best discard leaves {least} deadwood, and {need}.")


def _melds(text: str, order: Sequence[Card]) -> tuple[Hand, ...]:
    """Melds by cards or by positions (`1-3 4-6`), parted by `/` or left for us to part."""
    groups = []
    for part in re.split(r"[/|]|\] ?\[", re.sub(r"\b([0-9]{1,2}-[0-9]{1,2})\b", r"/\1/", text)):
        if span := re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", part):
            first, last = (order.index(read_card(end, order)) for end in span.groups())
            groups.append(Hand(order[first : last + 1]))
        elif named := Hand.parse(part):
            groups.append(named)
    if len(groups) != 1:
        return tuple(groups)
    parted = arrange(groups[0])
    if parted.unmatched:
        raise SpreadError(f"{parted.unmatched} is in no meld. After WITH, name melds only.")
    return parted.melds
