"""A worker's part in the arena: some games between two bots, each deal from both seats."""

from __future__ import annotations

import hashlib
import os
import struct
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from wopr.bots.bot import Bot, ForfeitError
from wopr.core.deal import Deal
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.core.spread import arrange
from wopr.lab.bot_pool import stable_of
from wopr.lab.scorer import Scorer
from wopr.lab.seating import SECONDS_A_MOVE, load_bot
from wopr.lab.standing import Tally


@dataclass(frozen=True)
class Terms:
    """What holds for every game of a run. `games` is for each two bots."""

    bots: tuple[str, ...]
    games: int
    rules: Rules
    seed: int
    sequential: bool = False
    save: bool = False
    seconds: float = SECONDS_A_MOVE
    echo: bool = False


@dataclass(frozen=True)
class Stint:
    """Games by number, between the bots at two places in `terms.bots`."""

    run: str
    folder: str
    terms: Terms
    sides: tuple[int, int]
    games: range


@dataclass(frozen=True)
class Played:
    sides: tuple[int, int]
    tally: Tally
    records: str
    seconds: float


def play(stint: Stint) -> Played:
    terms, tally, scorer, records = stint.terms, Tally(), Scorer(), []
    names = [terms.bots[side] for side in stint.sides]
    with ExitStack() as stack:
        lineups = [_lineup(stint, order, stack) for order in (names, names[::-1])]
        began = time.perf_counter()
        for number in stint.games[::2]:
            seeds = _seeds(terms.seed, stint.sides, number)
            outcomes = [0, 0, 0]
            for swap in range(min(2, stint.games.stop - number)):
                game = Game(terms.rules, seed=seeds[2])
                deals: list[Deal] | None = [] if terms.save else None
                try:
                    winner = scorer.play_game(game, lineups[swap], seeds, swap, deals)
                except ForfeitError as error:
                    loser = int(error.bot is lineups[swap][1])
                    error.place = _place(game, number + swap, loser)
                    tally.add_forfeit(loser ^ swap, error)
                    winner = 1 - loser
                outcomes[2 if winner is None else winner ^ swap] += 1
                if deals:
                    records.append(_written(game, names[::-1] if swap else names, deals))
            tally.pairs[outcomes[0], outcomes[1], outcomes[2]] += 1
        scorer.add_to(tally)
        return Played(stint.sides, tally, "".join(records), time.perf_counter() - began)


def _lineup(stint: Stint, names: list[str], stack: ExitStack) -> list[Bot]:
    """Each seat has bots of its own, so none can remember a deal from the other side."""
    folder = stint.folder if os.path.isdir(stint.folder) else None
    load = partial(load_bot, seconds=stint.terms.seconds, folder=folder, echo=stint.terms.echo)
    return [
        stack.enter_context(stable_of(stint.run).lend((name, seat), partial(load, name)))
        for seat, name in enumerate(names)
    ]


def _seeds(seed: int, sides: tuple[int, int], number: int) -> tuple[int, ...]:
    """One for each seat's bot, then one for the cards. Hashed, so that none tells of another."""
    digest = hashlib.blake2s(f"{seed} {sides[0]} {sides[1]} {number}".encode()).digest()
    first, second, cards = struct.unpack_from("<IIQ", digest)
    return first >> 1, second >> 1, cards


def _place(game: Game, number: int, seat: int) -> str:
    """Python that goes back to the position of a forfeit."""
    if not game.hands:
        return f"That was before the first deal of game {number + 1}."
    deal = game.deal
    return (
        f"That was in game {number + 1}, hand {game.hands}. To see what it saw:\n"
        f"  deal = wopr.Deal({str(game.deck(game.hands - 1))!r}, {str(game.rules)!r}, "
        f"{deal.dealer}, {deal.scores})\n"
        f"  for move in {[str(move) for move in _moves(deal)]}: deal.play(move)\n"
        f"  view = deal.view({seat})"
    )


def _written(game: Game, names: Sequence[str], deals: list[Deal]) -> str:
    from wopr.record.files import write_record
    from wopr.record.record import HandRecord, Player, Record
    from wopr.record.writer import fitted
    from wopr.text.names import LONGEST_NAME

    short = [fitted(name, LONGEST_NAME - 2) for name in names]
    marks = (" 1", " 2") if short[0].casefold() == short[1].casefold() else ("", "")
    players = [Player(short[seat] + marks[seat], names[seat]) for seat in (0, 1)]
    hands = [HandRecord(game.deck(number), _moves(deal)) for number, deal in enumerate(deals)]
    return write_record(Record(game.rules, tuple(players), hands=hands))


def _moves(deal: Deal) -> list[Move]:
    """The log does not keep a knock's own choice of spread; the result does."""
    moves = [event.move for event in deal.history]
    if deal.result is not None and deal.result.knocker is not None:
        shown = deal.result.spreads[deal.result.knocker]
        if shown != arrange(shown.hand):
            moves[-1] = Move("knock", moves[-1].card, shown.melds)
    return moves
