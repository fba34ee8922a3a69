"""A game as text."""

from collections.abc import Iterator
from datetime import UTC
from itertools import groupby
from textwrap import wrap

from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.notation import tidy
from wopr.core.rules import nearest_preset, spelled
from wopr.record.fair import fingerprint
from wopr.record.record import HandRecord, Record, finished_hands
from wopr.text.names import LONGEST_NAME, printable

VERSION = 1
LONGEST_LABEL = 200


def write_record(record: Record) -> str:
    """The finished hands, and never the Sitting. Records may be joined end to end."""
    names = [fitted(player.name, LONGEST_NAME) for player in record.players]
    game, hands = record.new_game(), list[str]()
    for hand in record.hands:
        game.next_hand(hand.deck)
        for move in hand.moves:
            game.play(move)
        if game.deal.is_over:
            hands += _hand(hand, game, names)
    lines = [*_heading(record, names, finished_hands(game)), *hands, ""]
    if game.is_over:
        lines.append(f"Totals: {' '.join(map(str, game.sheet.totals))}")
        lines.append(f"Winner: {winner_text(game, names)}")
    else:
        lines.append("# The game is unfinished. A record holds finished hands only.")
    return "\n".join(lines) + "\n\n"


def fitted(text: str, longest: int) -> str:
    """A bot's name or label may be any command line; a record needs one short, printable line."""
    return printable(" ".join(tidy(text).split()))[:longest].strip() or "?"


def result_text(game: Game, names: list[str]) -> str:
    result = game.deal.result
    if result is None or result.winner is None:
        return "dead"
    return f"{result.kind}, {result.points} to {names[game.seats[result.winner]]}"


def score_text(game: Game) -> str:
    return " / ".join(" ".join(map(str, column.points)) for column in game.sheet.columns)


def winner_text(game: Game, names: list[str]) -> str:
    return "nobody" if game.winner is None else names[game.winner]


def _heading(record: Record, names: list[str], hands: int) -> Iterator[str]:
    yield f"wopr record {VERSION}"
    yield f"Id: {record.id}"
    yield f"Started: {record.started.astimezone(UTC).isoformat().replace('+00:00', 'Z')}"
    yield f"Rules: {nearest_preset(record.rules)[0]}"
    stored = record.rules.stored_options
    options = " ".join(f"{name}={spelled(value)}" for name, value in stored.items())
    yield from (f"Set: {line}" for line in wrap(options, 72))
    for name, player in zip(names, record.players, strict=True):
        yield f"Player: {name}"
        if player.bot is not None:
            yield f"Bot: {fitted(player.bot, LONGEST_LABEL)}"
    if record.roles != (0, 1):
        yield f"Seats: {' '.join(str(player + 1) for player in record.roles)}"
    if record.assisted:
        yield f"Assisted: {' '.join(sorted(record.assisted))}"
    yield f"Hands: {hands}"


def _hand(hand: HandRecord, game: Game, names: list[str]) -> Iterator[str]:
    seated = [names[player] for player in game.seats]
    *dealt, upcard, stock = str(hand.deck).split(" | ")
    yield ""
    yield f"Hand {game.hands}"
    if hand.secret is not None:
        yield f"Fingerprint: {fingerprint(hand.secret)}"
        yield f"Secret: {hand.secret}"
    if hand.cut:
        yield f"Cut: {hand.cut}"
    yield from (f"Dealt to {name}: {cards}" for name, cards in zip(seated, dealt, strict=True))
    yield f"Upcard: {upcard}"
    yield from (f"Stock: {line}" for line in wrap(stock, 54))
    played = zip(game.deal.history, hand.moves, strict=True)
    for number, (seat, turn) in enumerate(groupby(played, lambda pair: pair[0].seat), 1):
        moves = ", ".join(_move(move, event.card) for event, move in turn)
        yield f"{number}. {seated[seat]}: {moves}"
    yield f"Result: {result_text(game, names)}"
    yield f"Score: {score_text(game)}"


def _move(move: Move, card: object) -> str:
    return f"{move} {card}" if move.kind in ("stock", "take") else str(move)
