"""The arena's games as records."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from wopr.core.deal import Deal
from wopr.core.game import Game
from wopr.record.deals import moves_made
from wopr.text.names import LONGEST_NAME


def record_text(game: Game, deals: list[Deal], bots: Sequence[str], order: Sequence[int]) -> str:
    """`order` gives the places, among all the run's `bots`, of those at seats 0 and 1."""
    from wopr.record.files import write_record
    from wopr.record.record import HandRecord, Player, Record
    from wopr.record.writer import LONGEST_LABEL

    short = [_cut(bot, LONGEST_NAME - 3) for bot in bots]
    players = []
    for side in order:
        alike = [at for at, name in enumerate(short) if name.casefold() == short[side].casefold()]
        mark = f" {alike.index(side) + 1}" if len(alike) > 1 else ""
        players.append(Player(short[side] + mark, _cut(bots[side], LONGEST_LABEL)))
    hands = [HandRecord(game.deck(number), moves_made(deal)) for number, deal in enumerate(deals)]
    return write_record(Record(game.rules, tuple(players), hands=hands))


def _cut(name: str, longest: int) -> str:
    """A long name keeps its end and gains a digest, so that it means one bot in every file."""
    from wopr.record.fair import fitted

    whole = fitted(name, 10 * len(name))
    if len(whole) <= longest:
        return whole
    digest = hashlib.blake2s(whole.encode(), digest_size=3).hexdigest()
    return f"..{whole[9 - longest :].strip()}~{digest}"
