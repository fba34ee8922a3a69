"""One hand of a text record."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wopr.core.cards import CARDS, Card
from wopr.core.codes import HAND_SIZE
from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.errors import did_you_mean, quoted
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.notation import read_cards
from wopr.core.result import check_gin
from wopr.record.fair import clean_cut, fair_deck, fingerprint
from wopr.record.lines import Line, RecordError, Section, check_numbers
from wopr.record.packing import CARDS_BY_NAME
from wopr.record.record import HandRecord
from wopr.record.writer import result_text, score_text

_LABELS = ("Fingerprint", "Secret", "Cut", "Dealt", "Upcard", "Stock", "Result", "Score")
HAND_FIELDS = (*map(str.lower, _LABELS), "turn")

_MOVE_START = re.compile(r"\b(?=(?:pass|take|stock|draw|discard|knock|gin)\b)")
_RESULT = re.compile(
    r"(dead|knock|gin|undercut)\b(?: hand\b)?[ ,;]*([0-9]{0,9})(?: (?:points?|pts)\b)?[ ,;]*"
    r"(?:(?:to |for )?(.+))?",
    re.I,
)


class _Step(NamedTuple):
    """A move as written: `card` is the one said to be drawn or taken, `gin` the word used."""

    line: Line
    move: Move
    card: Card | None = None
    gin: bool = False


class HandReader:
    """Deals a hand into `game` and plays it out, checking all that the record says of it."""

    def __init__(self, section: Section, game: Game, names: list[str]) -> None:
        self._section, self._game, self._names = section, game, names
        self._seen: set[Card] = set()

    def read(self) -> HandRecord:
        section, game = self._section, self._game
        steps = [step for line in section.all("turn") for step in self._steps(line)]
        secret, cut = self._secret(), self._cut()
        named = [*self._dealt(), self._upcard(), *self._stock(steps)]
        deck = _completed(named, secret, cut)
        deal = game.next_hand(deck)
        for step in steps:
            with step.line:
                self._play(step, deal)
        with steps[-1].line if steps else section.title:
            if not deal.is_over:
                raise RecordError(
                    f"Hand {game.hands} stops before its end. A record holds finished hands only."
                )
        self._check_outcome()
        return HandRecord(deck, [step.move for step in steps], secret, cut)

    def _steps(self, line: Line) -> Iterator[_Step]:
        with line:
            if line.name and line.name.casefold() not in map(str.casefold, self._names):
                way_out = did_you_mean(line.name, [*self._names, *_LABELS])
                raise RecordError(f"{quoted(line.name)} is not a player or a field. {way_out}")
            for part in _MOVE_START.split(line.value.lower()):
                if text := part.strip(" ,;."):
                    yield _step(line, text)

    def _secret(self) -> str | None:
        line, shown = self._section.one("secret"), self._section.one("fingerprint")
        if line is None and shown:
            with shown:
                raise RecordError(
                    "This deal has a fingerprint, but the secret that would prove it is missing. "
                    "Add its `Secret:`, or leave both out."
                )
        if line is None:
            return None
        secret = line.value.lower()
        with line:
            if not re.fullmatch("[0-9a-f]{32}", secret):
                raise RecordError("A secret is 32 hex digits. It may be left out.")
        if shown:
            with shown:
                if re.sub(r"\W", "", shown.value.upper()) != fingerprint(secret).replace("-", ""):
                    raise RecordError(
                        f"This is not the fingerprint of the secret on line {line.number}, "
                        f"which is {fingerprint(secret)}. One of them has been changed."
                    )
        return secret

    def _cut(self) -> str:
        line = self._section.one("cut")
        if line is None or not line.value:
            return ""
        with line:
            return clean_cut(line.value)

    def _cards(self, line: Line) -> list[Card]:
        cards = _read_cards(line.value)
        for card in cards:
            self._claim(card)
        return cards

    def _claim(self, card: Card) -> None:
        if card in self._seen:
            raise RecordError(f"{card} is in this deal already. A deck has one of each card.")
        self._seen.add(card)

    def _dealt(self) -> list[Card]:
        lines = self._section.all("dealt")
        with self._section.title:
            if len(lines) != 2:
                raise RecordError(f"A hand needs two `Dealt to NAME:` lines, not {len(lines)}.")
        dealt = []
        for line in self._in_seat_order(lines):
            with line:
                cards = self._cards(line)
                if len(cards) != HAND_SIZE:
                    raise RecordError(f"A player is dealt {HAND_SIZE} cards, not {len(cards)}.")
                dealt += cards
        return dealt

    def _in_seat_order(self, lines: list[Line]) -> list[Line]:
        """Lines that name their players may come either way round."""
        first, second = seated = [self._names[player] for player in self._game._next_roles[:2]]
        if lines[0].name.casefold() == second.casefold():
            lines = lines[::-1]
        for line, name in zip(lines, seated, strict=True):
            with line:
                if line.name.casefold() not in ("", name.casefold()):
                    raise RecordError(f"This hand is dealt to {first} and to {second}.")
        return lines

    def _upcard(self) -> Card:
        line = self._section.one("upcard")
        with line or self._section.title:
            cards = self._cards(line) if line else []
            if len(cards) != 1:
                raise RecordError("A hand needs one upcard, as in `Upcard: 7H`.")
        return cards[0]

    def _stock(self, steps: list[_Step]) -> list[Card]:
        """The cards of the `Stock` lines, and below them any that only the draws name."""
        stock: list[Card] = []
        for line in self._section.all("stock"):
            with line:
                stock += self._cards(line)
        if len(self._seen) < len(CARDS):
            for step in [step for step in steps if step.move.kind == "stock"][len(stock) :]:
                with step.line:
                    if step.card is None:
                        raise RecordError("Say which card is drawn, as in `stock 7H`.")
                    self._claim(step.card)
                    stock.append(step.card)
        return stock

    def _play(self, step: _Step, deal: Deal) -> None:
        mover = self._names[self._game.turn]
        if not deal.is_over and step.line.name.casefold() not in ("", mover.casefold()):
            raise RecordError(f"It is {mover} to move here, not {step.line.name}.")
        seat = deal.turn
        self._game.play(step.move)
        if step.card is not None and step.card != deal.drawn:
            where = "stock" if step.move.kind == "stock" else "pile"
            raise RecordError(f"The top of the {where} is {deal.drawn}, not {step.card}.")
        if step.gin and deal.result:
            check_gin(deal.result.spreads[seat])

    def _check_outcome(self) -> None:
        if line := self._section.one("result"):
            right = result_text(self._game, self._names)
            with line:
                if not _agrees(line.value, right):
                    raise RecordError(
                        f"By the rules the result is `{right}`, not {quoted(line.value)}."
                    )
        if line := self._section.one("score"):
            with line:
                check_numbers("score", line.value, score_text(self._game))


def _read_cards(text: str) -> list[Card]:
    try:
        return [CARDS_BY_NAME[name] for name in text.upper().split()]
    except KeyError:
        return [CARDS[index] for index in read_cards(text)]


def _step(line: Line, text: str) -> _Step:
    word, _, rest = text.partition(" ")
    if word in ("stock", "draw", "take"):
        card = (CARDS_BY_NAME.get(rest.upper()) or Card.parse(rest)) if rest else None
        return _Step(line, Move.parse("take" if word == "take" else "stock"), card)
    if word == "gin" and rest:
        return _Step(line, Move.parse(f"knock {rest}"), gin=True)
    return _Step(line, Move.parse(text if " with" in text else f"{word} {rest.upper()}".strip()))


def _completed(named: list[Card], secret: str | None, cut: str) -> Deck:
    """Cards left out were never drawn. The secret gives their order; without it, any will do."""
    if len(named) == len(CARDS):
        return Deck(named)
    order = Deck.shuffled(0) if secret is None else fair_deck(secret, cut)
    return Deck([*named, *(card for card in order if card not in named)])


def _agrees(written: str, right: str) -> bool:
    """The points and the name may be left out."""
    said, true = _RESULT.fullmatch(written), _RESULT.fullmatch(right)
    if said is None or true is None:
        return False
    pairs = zip(said.groups(""), true.groups(""), strict=True)
    return all(part.casefold() in ("", fact.casefold()) for part, fact in pairs)
