"""Whether the gaps that joshua states between moves come true.

`python -m benchmarks.strength_gaps [GAMES]`; the default takes about ten minutes.
Each move is judged on the true hidden hand, with the master's networks playing both seats on.
"""

import random
import sys
from typing import NamedTuple

import numpy as np

from benchmarks.strength_calibration import glancing, turns
from wopr import Deal, Move, Rules
from wopr.core.codes import DISCARD, KNOCK, NO_CARD
from wopr.core.moves import move_of
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.equity import equity_for
from wopr.engine.features import Options
from wopr.engine.layout import CLUE_SIZE
from wopr.engine.network import shipped_weights
from wopr.engine.outcomes import outcome_of
from wopr.engine.outlook import style_of
from wopr.engine.rows import Rows
from wopr.engine.search import HINT, analyse
from wopr.training.selfplay import outcomes_of

GAMES, SEED, SHARE = 400, 8_000_000, 0.03
MOVES, WORLDS = 4, 12  # the best moves of a position, and the orders of the stock for each


class Playout(NamedTuple):
    deal: Deal
    seats: list[BeliefInputs]
    worths: list[np.ndarray]


def begun(deal: Deal, styles: list, moves: list[Move], seed: int) -> Playout:
    """The true hands with the stock reshuffled, after these moves."""
    deal = Deal.from_view(deal.view(), seed, deal.hand(1 - deal.turn))
    equity, seats, worths = equity_for(deal.rules, shipped_weights()), [], []
    for seat in 0, 1:
        stakes = equity.stakes(deal.scores[seat], deal.scores[1 - seat], False)
        seats.append(BeliefInputs(styles[seat]))
        seats[-1].play_for(stakes.inputs)
        worths.append(stakes.worth)
    for move in moves:
        deal.play(move)
    return Playout(deal, seats, worths)


def best_rows(options: Options, playouts: list[Playout]) -> list[tuple[int, int, bool]]:
    """For each playout that has rows: its number, and the best one's card and whether it knocks."""
    groups = np.concatenate([options.plays.groups, options.knocks.groups])
    cards = np.concatenate([options.plays.cards, options.knocks.cards])
    worths = np.array([one.worths[one.deal.turn] for one in playouts])[groups]
    order = np.lexsort((-(outcomes_of(options, shipped_weights()) * worths).sum(1), groups))
    best = order[np.flatnonzero(np.diff(groups[order], prepend=-1))]
    found = groups[best].tolist(), cards[best].tolist(), (best >= options.plays.size).tolist()
    return list(zip(*found, strict=True))


def play_out(playouts: list[Playout]) -> None:
    clues, options = Rows(CLUE_SIZE, 4 * len(playouts)), Options(8 * len(playouts))
    while playouts := [one for one in playouts if not one.deal.is_over]:
        movers = [one.seats[one.deal.turn] for one in playouts]
        clues.clear()
        options.clear()
        for one, mover in zip(playouts, movers, strict=True):
            mover.look(one.deal.view(), clues)
        beliefs = shipped_weights().belief.answers(clues.matrix).reshape(-1).data
        for number, mover in enumerate(movers):
            mover.believe(beliefs, 4 * number)
            if mover.drawn == NO_CARD:
                options.face(mover, number, NO_CARD)
                options.add_wait()
                options.face(mover, number, mover.top)
                options.add_likely(2)
        for number, card, _ in best_rows(options, playouts):
            playouts[number].deal.play("stock" if card == NO_CARD else "take")
        options.clear()
        for number, (one, mover) in enumerate(zip(playouts, movers, strict=True)):
            options.face(mover, number, one.deal.drawn.code)
            options.add_likely(5)
        for number, card, knocks in best_rows(options, playouts):
            playouts[number].deal.play(move_of(KNOCK if knocks else DISCARD, card))


def judged(deal: Deal, styles: list, lines: list[list[Move]], worlds: int, seed: int) -> np.ndarray:
    """Each line's mean worth in points."""
    playouts = [begun(deal, styles, line, seed + at) for line in lines for at in range(worlds)]
    play_out(playouts)
    seat = deal.turn
    worths = [outcome_of(one.deal.result, seat) @ one.worths[seat] for one in playouts]
    return 25 * np.reshape(worths, (len(lines), worlds)).mean(1)


def slope(pairs: list[tuple[np.ndarray, np.ndarray]]) -> str:
    """Least squares through 0, with each position as one sample."""
    squares = np.array([stated @ stated for stated, _ in pairs])
    products = np.array([stated @ happened for stated, happened in pairs])
    found = products.sum() / squares.sum()
    return f"{found:.2f} ± {1.96 * np.linalg.norm(products - found * squares) / squares.sum():.2f}"


def main() -> None:
    games, pick, pairs = int(sys.argv[1]) if sys.argv[1:] else GAMES, random.Random(1), []
    for one in turns(games, Rules(), [glancing] * 2, SEED):
        deal = one.game.deal
        if pick.random() < SHARE:
            best = analyse(deal.view(), one.earlier[deal.turn], HINT).moves[:MOVES]
            best = [move for move in best if best[0].worth - move.worth < 8]
            if len(best) > 1:
                lines = [[move.move, *filter(None, [move.then])] for move in best]
                styles = [style_of(earlier) for earlier in one.earlier]
                happened = judged(deal, styles, lines, WORLDS, pick.getrandbits(60))
                stated = np.array([move.worth for move in best])
                pairs.append((stated - stated.mean(), happened - happened.mean()))
    print(f"gaps under 8 points come true at {slope(pairs)} of their size, {len(pairs)} positions")


if __name__ == "__main__":
    main()
