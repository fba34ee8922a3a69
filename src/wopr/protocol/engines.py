"""The engine protocol's messages, written and read. docs/protocol.md describes them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from wopr.core import codes
from wopr.core.cards import Card, Hand
from wopr.core.described import described_view
from wopr.core.errors import PositionError, WoprError, quoted
from wopr.core.moves import Event, Move
from wopr.core.result import Result, dead_hand, settle
from wopr.core.rules import OPTIONS, Rules
from wopr.core.spread import Spread, arrange
from wopr.core.view import View

Message = dict[str, Any]
Kind = TypeVar("Kind")

_WHO = ("you", "opponent")
_KINDS = {str: "a string", list: "a list", int: "a whole number", dict: "an object"}
_card = lru_cache(256)(Card.parse)


class ProtocolError(WoprError):
    """A message that cannot be read."""


def move_request(view: View) -> Message:
    return {"type": "move", "legal": _names(view.legal_moves), **_table(view)}


def result_notice(view: View, result: Result) -> Message:
    other = 1 - view.seat
    held = result.spreads[other].hand + (result.layoffs if result.knocker == view.seat else ())
    won = [result.points * (result.winner == seat) for seat in (view.seat, other)]
    return {
        "type": "result",
        **_table(view),
        "scores": [before + points for before, points in zip(view.scores, won, strict=True)],
        "points": won,
        "knocker": None if result.knocker is None else _WHO[result.knocker != view.seat],
        "melds": [] if result.knocker is None else _melds(result.spreads[result.knocker].melds),
        "opponent_hand": _names(held),
    }


def move_answer(move: Move, view: View) -> Message:
    """A knock always names its spread, since another referee's default is not ours."""
    if move.kind != "knock" or move.card is None:
        return {"move": str(move)}
    melds = arrange(view.hand - move.card).melds if move.melds is None else move.melds
    return {"move": f"knock {move.card}", "melds": _melds(melds)}


def _table(view: View) -> Message:
    history = []
    for seat, move, card in view.history:
        entry = {"by": _WHO[seat != view.seat], "move": str(move)}
        if card is not None and move.card is None:
            entry["card"] = str(card)
        history.append(entry)
    return {
        "rules": _rules_field(view.rules),
        "hand": _names(view.hand),
        "first_upcard": str(view.first_upcard),
        "knock_limit": view.knock_limit,
        "dealer": _WHO[view.dealer != view.seat],
        "scores": list(view.scores),
        "stock": view.stock_size,
        "history": history,
    }


@lru_cache(8)
def _rules_field(rules: Rules) -> object:
    return rules.name or rules.options


def _names(things: Iterable[object]) -> list[str]:
    return [str(thing) for thing in things]


def _melds(melds: Iterable[Hand]) -> list[list[str]]:
    return [_names(meld) for meld in melds]


def _number(text: str) -> float:
    """Some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_number)


def read_object(line: str) -> Message:
    try:
        message = _DECODER.decode(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise ProtocolError(f"Each line must be one JSON object, and {quoted(line)} is not.")
    return message


def read_answer(answer: Message) -> Move:
    move = Move.parse(field(answer, "move", str))
    if move.kind == "knock" and answer.get("melds") is not None:
        return Move("knock", move.card, read_melds(answer))
    return move


def read_melds(message: Message) -> list[Hand]:
    return [_hand({"melds": meld}, "melds") for meld in _items(message, "melds", list)]


def field(message: Message, name: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    value = default if message.get(name) is None else message[name]
    if value is None:
        raise ProtocolError(f"The field {name} is missing.")
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ProtocolError(f"The field {name} must be {_KINDS[kind]}, not {quoted(value)}.")
    return value


def _items(
    message: Message, name: str, kind: type[Kind], default: list[Kind] | None = None
) -> list[Kind]:
    items = field(message, name, list, default)
    for item in items:
        if not isinstance(item, kind):
            raise ProtocolError(f"Each of {name} must be {_KINDS[kind]}, not {quoted(item)}.")
    return items


def _hand(message: Message, name: str) -> Hand:
    return Hand([_card(card) for card in _items(message, name, str)])


def _seat(message: Message, name: str, default: str | None = None) -> int:
    who = field(message, name, str, default).strip().lower()
    if who not in _WHO:
        raise ProtocolError(f"The field {name} must be you or opponent, not {quoted(who)}.")
    return _WHO.index(who)


def _rules(message: Message) -> Rules:
    if not isinstance(message.get("rules"), dict):
        return Rules.preset(field(message, "rules", str, "wopr"))
    given = message["rules"]
    options = {name: value for name, value in given.items() if name in OPTIONS}
    return Rules.preset(field(given, "preset", str, "wopr")).replace(**options)


def _pair(message: Message, name: str) -> tuple[int, int]:
    numbers = _items(message, name, int, [0, 0])
    if len(numbers) != 2 or not all(0 <= number < 2**31 for number in numbers):
        raise ProtocolError(f"The field {name} must be two counts of points, as in [35,12].")
    return numbers[0], numbers[1]


def read_legal(request: Message) -> dict[Move, str]:
    """The moves allowed, each with the referee's own spelling."""
    legal = {Move.parse(name): name for name in _items(request, "legal", str)}
    if not legal:
        raise ProtocolError("The field legal must hold at least one move.")
    return legal


@dataclass
class Story:
    """A hand so far, as a message tells it. The engine is seat 0."""

    rules: Rules
    hand: Hand
    first_upcard: Card
    dealer: int
    scores: tuple[int, int]
    history: list[Event]

    @staticmethod
    def read(message: Message) -> Story:
        return Story(
            _rules(message),
            _hand(message, "hand"),
            _card(field(message, "first_upcard", str)),
            _seat(message, "dealer", "opponent"),
            _pair(message, "scores"),
            _history(message),
        )

    @property
    def takes(self) -> int:
        return sum(event.move.kind == "take" for event in self.history)

    def view_for(self, legal: Iterable[Move]) -> View:
        """The moves on offer tell the phase: the referee's word counts, and not our rules'."""
        kinds = {move.kind for move in legal}
        if kinds & {"discard", "knock", "gin"}:
            return self._view(codes.DISCARDING if "discard" in kinds else codes.MUST_KNOCK)
        if "stock" in kinds:
            return self._view(codes.DRAWING if "take" in kinds else codes.MUST_DRAW)
        opening = all(event.move.kind == "pass" for event in self.history)
        if opening:
            return self._view(codes.OFFERING)
        last = self._view(codes.LAST_OFFER)
        return last if last.stock_size <= codes.DEAD_STOCK else self._view(codes.DRAWING)

    def _view(self, phase: int) -> View:
        pile, known, history = [self.first_upcard], set(), []
        for seat, move, card in self.history:
            if move.kind == "take":
                if not pile or card not in (None, pile[-1]):
                    raise PositionError(
                        f"The history takes {card or 'a card'}, which is not on top."
                    )
                card = pile.pop()
                known |= {card} if seat else set()
            elif move.card is not None:
                pile.append(move.card)
                known.discard(move.card)
            history.append(Event(seat, move, card))
        just = history[-1] if history and phase in (codes.DISCARDING, codes.MUST_KNOCK) else None
        return described_view(
            self.rules,
            self.hand,
            pile,
            phase=phase,
            first_upcard=self.first_upcard,
            known=Hand(known),
            drawn=just.card if just and just.seat == 0 else None,
            taken=just is not None and just.move.kind == "take",
            dealer=self.dealer,
            scores=self.scores,
            history=history,
        )


def _history(message: Message) -> list[Event]:
    events = []
    for entry in _items(message, "history", dict, []):
        move = Move.parse(field(entry, "move", str))
        card = None if entry.get("card") is None else _card(field(entry, "card", str))
        events.append(Event(_seat(entry, "by"), move, move.card or card))
    return events


def read_result(notice: Message, last: Story | None, move: Move | None) -> tuple[View, Result]:
    """A notice may leave out what the hand's `last` request told, and the `move` that we made."""
    if "hand" in notice or last is None:
        story = Story.read(notice)
        won = _pair(notice, "points")
        story.scores = story.scores[0] - won[0], story.scores[1] - won[1]
    else:
        story = Story(**{**vars(last), "history": _history(notice)})
        for seat, made, card in story.history[len(last.history) :]:
            if seat == 0 and card is not None:
                story.hand = story.hand - card if made.card else story.hand + card
    hands = story.hand, _hand(notice, "opponent_hand")
    if hands[0] & hands[1] or len(hands[1]) not in (10, 11):
        raise PositionError("The field opponent_hand must be the other hand's cards.")
    view = story._view(codes.OVER)
    if notice.get("knocker") is None:
        return view, dead_hand(hands[0]._mask, hands[1]._mask)
    knocker = _seat(notice, "knocker")
    melds = move.melds if move and knocker == 0 else None
    named = read_melds(notice) if notice.get("melds") else melds
    shown = arrange(hands[knocker]) if named is None else Spread(hands[knocker], named)
    defender = hands[1 - knocker]._mask
    return view, settle(shown, defender, knocker, story.rules, story.first_upcard._index)
