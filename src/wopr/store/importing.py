"""Games from records into the store: all of them or none, and never one twice."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Literal

from wopr.record.fair import first_difference
from wopr.record.lines import Line, RecordError
from wopr.record.packing import pack_hand
from wopr.record.reader import Entry
from wopr.store import rows
from wopr.store.counts import seat_of
from wopr.store.profiles import made_profile
from wopr.store.store import Store
from wopr.store.summary import short_id

Outcome = Literal["added", "updated", "known"]


@dataclass
class _Arrival:
    """A game made ready for the store, so that the store is locked only for the writing."""

    line: Line
    id: str
    columns: rows.Columns
    hands: list[rows.PackedHand]
    renamed: bool


def import_games(store: Store, profile: str, entries: Iterable[Entry]) -> Counter[str]:
    """Counts of `added`, `updated` and `known`, and of those `unfinished` or `unseated`.

    `elsewhere` were here under another profile, and `renamed` count under a name not its own.
    """
    arrivals = [_made_ready(entry, profile) for entry in entries]

    def enter(db: Connection) -> Counter[str]:
        outcomes: Counter[str] = Counter()
        for arrival in arrivals:
            outcome = _enter(db, profile, arrival)
            outcomes[outcome] += 1
            outcomes["unfinished"] += outcome != "known" and arrival.columns["state"] != "over"
            outcomes["unseated"] += outcome == "added" and arrival.columns["seat"] is None
            outcomes["renamed"] += outcome == "added" and arrival.renamed
            outcomes["elsewhere"] += _owner(db, arrival.id) != profile.casefold()
        return outcomes

    return store.database.write(enter)


def _made_ready(entry: Entry, profile: str) -> _Arrival:
    record, game, line, hand_lines = entry
    for number, (hand, hand_line) in enumerate(zip(record.hands, hand_lines, strict=True), 1):
        with hand_line:
            if hand.secret is not None and first_difference(hand.deck, hand.secret, hand.cut):
                raise RecordError(
                    f"The cards of hand {number} of this game do not follow from its secret and "
                    "cut. `wopr verify` shows where they differ."
                )
    seat = seat_of(profile, record.players)
    columns = rows.game_columns(record, game) | {
        "seat": seat,
        "tally": rows.pack_tally(record, seat),
        "played": min(record.started.timestamp(), time.time()),
        "stamp": "import",
    }
    renamed = seat is not None and record.players[seat].name.casefold() != profile.casefold()
    return _Arrival(line, record.id, columns, [*map(pack_hand, record.hands)], renamed)


def _owner(db: Connection, game_id: str) -> str:
    query = "SELECT folded FROM profiles JOIN games ON profile = profiles.number WHERE id = ?"
    return str(db.execute(query, (game_id,)).fetchone()[0])


def _enter(db: Connection, profile: str, arrival: _Arrival) -> Outcome:
    row = rows.game_row(db, arrival.id)
    if row is None:
        number = rows.insert_game(db, arrival.columns | {"profile": made_profile(db, profile)})
        rows.replace_hands(db, number, 0, arrival.hands)
        return "added"
    if not _is_later(arrival, row, rows.packed_hands(db, row["number"])):
        return "known"
    # It stays with its profile, and help once had is never forgotten.
    help_had = {*row["assisted"].split(), *str(arrival.columns["assisted"]).split()}
    rows.update_game(db, row["number"], arrival.columns | {"assisted": " ".join(sorted(help_had))})
    rows.replace_hands(db, row["number"], 0, arrival.hands)
    if row["seat"] != arrival.columns["seat"]:
        rows.recount(db, arrival.id, row["seat"])
    return "updated"


def _is_later(arrival: _Arrival, row: Row, stored: list[rows.PackedHand]) -> bool:
    """Whether the record takes the stored game further. It raises if they are not one game."""
    columns = arrival.columns
    alike = all(
        str(columns[key]).lower() == row[key].lower() for key in ("rules", "players", "roles")
    )
    ours, theirs = _story(stored), _story(arrival.hands)
    if alike and ours.startswith(theirs):
        return ours == theirs and _secrets(arrival.hands) > _secrets(stored)
    if alike and theirs.startswith(ours if row["state"] != "waiting" else ours.rstrip("\n")):
        return True
    # UNDO can go back over the end of a hand that has been exported.
    undone_there, undone_here = "undo" in str(columns["assisted"]), "undo" in row["assisted"]
    unfinished = columns["state"] != "over"
    if alike and undone_there and row["state"] == "unfinished":
        return len(arrival.hands) >= len(stored)
    if alike and undone_here and unfinished:
        return False
    with arrival.line:
        raise RecordError(
            f"The store has a different game with the id {short_id(arrival.id)}. "
            "To keep both, give this record an `Id:` line of its own. To replace it, first run "
            f"`wopr games --delete {short_id(arrival.id)}`."
        )


def _story(hands: list[rows.PackedHand]) -> str:
    """The cards dealt and drawn and the moves made, so that a longer game has it as a prefix."""
    told = []
    for deck, _, _, moves in hands:
        *dealt, stock = (part.split() for part in deck.split("|"))
        made = [move + stock.pop(0) if move == "stock" else move for move in moves.split(",")]
        told.append(f"{[*map(sorted, dealt)]} {','.join(made)}\n")
    return "".join(told)


def _secrets(hands: list[rows.PackedHand]) -> int:
    return sum(secret is not None for _, secret, _, _ in hands)
