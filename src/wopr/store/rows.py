"""Records to rows of the store, and back."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection, Row

from wopr.core.deck import Deck
from wopr.core.errors import WoprError
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.record.packing import CARDS_BY_NAME, PackedHand, pack_rules
from wopr.record.record import HandRecord, Player, Record, Sitting, finished_hands
from wopr.store.counts import tally_of
from wopr.store.summary import Summary, short_id

Columns = dict[str, object]


class DamagedGameError(WoprError):
    """One game's rows make no sense, though SQLite can read them."""


@contextmanager
def unpacking(row: Row) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError):
        game = short_id(str(row["id"]))
        raise DamagedGameError(f"Game {game} is damaged in the store, and is left out.") from None


@lru_cache(maxsize=64)
def unpack_rules(packed: str) -> Rules:
    return Rules(**json.loads(packed))


@lru_cache(maxsize=64)
def unpack_players(packed: str) -> tuple[Player, ...]:
    return tuple(Player(name, bot) for name, bot in json.loads(packed))


def game_columns(record: Record, game: Game) -> Columns:
    """Every column that follows from the record, but for the tally, which takes a replay."""
    sitting = None if game.is_over else record.sitting
    return {
        "id": record.id,
        "started": record.started.isoformat(),
        "rules": pack_rules(record.rules),
        "players": json.dumps([(player.name, player.bot) for player in record.players]),
        "roles": json.dumps(record.roles),
        "assisted": " ".join(sorted(record.assisted)),
        "state": "over" if game.is_over else "waiting" if sitting else "unfinished",
        "finished_hands": finished_hands(game),
        "scores": json.dumps(game.sheet.totals),
        "winner": game.winner,
        "sitting": json.dumps(vars(sitting), default=str) if sitting else None,
    }


def pack_tally(record: Record, seat: int | None) -> str:
    return json.dumps(tally_of(record, seat))


def game_row(db: Connection, game_id: str) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    return row


def insert_game(db: Connection, columns: Columns) -> int:
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    added = db.execute(f"INSERT INTO games ({names}) VALUES ({marks})", [*columns.values()])
    return added.lastrowid or 0


def update_game(db: Connection, number: int, columns: Columns) -> None:
    changes = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE games SET {changes} WHERE number = ?", [*columns.values(), number])


def recount(db: Connection, game_id: str, seat: int | None) -> None:
    """Count a stored game for this seat."""
    if row := game_row(db, game_id):
        tally = pack_tally(unpack_record(db, row), seat)
        update_game(db, row["number"], {"seat": seat, "tally": tally})


def replace_hands(db: Connection, game: int, kept: int, hands: Sequence[PackedHand]) -> None:
    """Put `hands` in place of all but the first `kept`."""
    db.execute("DELETE FROM hands WHERE game = ? AND number > ?", (game, kept))
    db.executemany(
        "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?)",
        [(game, number, *hand) for number, hand in enumerate(hands, kept + 1)],
    )


def packed_hands(db: Connection, game: int) -> list[PackedHand]:
    query = "SELECT deck, secret, cut, moves FROM hands WHERE game = ? ORDER BY number"
    return [tuple(row) for row in db.execute(query, (game,))]


def unpack_summary(row: Row) -> Summary:
    with unpacking(row):
        players = unpack_players(row["players"])
        for seat in (row["seat"], row["winner"]):
            if seat not in (None, *range(len(players))):
                raise IndexError(seat)
        return Summary(
            full_id=str(row["id"]),
            started=datetime.fromisoformat(row["started"]),
            rules=unpack_rules(row["rules"]),
            players=players,
            seat=row["seat"],
            assisted=tuple(row["assisted"].split()),
            state=row["state"],
            hands=int(row["finished_hands"]),
            scores=tuple(json.loads(row["scores"])),
            winner=row["winner"],
        )


def unpack_record(db: Connection, row: Row) -> Record:
    """The whole record, with its hand in play and its Sitting. It is sure to replay."""
    summary, hands = unpack_summary(row), packed_hands(db, row["number"])
    with unpacking(row):
        record = Record(
            summary.rules,
            summary.players,
            tuple(json.loads(row["roles"])),
            [_unpack_hand(*hand) for hand in hands],
            set(summary.assisted),
            summary.full_id,
            summary.started,
            None if row["sitting"] is None else _unpack_sitting(row["sitting"]),
        )
        if finished_hands(record.replayed()) != summary.hands:
            raise ValueError("hands are missing")
    return record


def _unpack_hand(deck: str, secret: str | None, cut: str, moves: str) -> HandRecord:
    played = [Move.parse(move) for move in moves.split(",") if move]
    cards = [CARDS_BY_NAME[name] for name in deck.split() if name != "|"]
    return HandRecord(Deck(cards), played, secret, cut)


def _unpack_sitting(packed: str) -> Sitting:
    fields = json.loads(packed)
    sitting = Sitting(**fields | {"prepared": [Deck.parse(deck) for deck in fields["prepared"]]})
    (sitting.root + sitting.cut).encode()  # so that a damaged one is found out here
    if sitting.advice:
        Move.parse(sitting.advice)
    return sitting
