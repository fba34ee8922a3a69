"""Whether the gaps that joshua states between moves come true.

`python -m benchmarks.strength_gaps [GAMES]`; the default takes about ten minutes.
Each move is judged on the true hidden hand, with the master's networks playing both seats on.
"""

import random
import sys

import numpy as np

from benchmarks.strength_calibration import glancing, turns
from wopr import Deal, Move, Rules
from wopr.engine.network import shipped_weights
from wopr.engine.outlook import habits_of
from wopr.engine.play_out import play_out
from wopr.engine.playouts import ending_of
from wopr.engine.prices import prices
from wopr.engine.search import HINT, analyse

GAMES, SEED, SHARE = 800, 8_000_000, 0.03
MOVES, WORLDS = 4, 8  # the best moves of a position, and the orders of the stock for each


def judged(deal: Deal, styles: list, lines: list[list[Move]], worlds: int, seed: int) -> np.ndarray:
    """Each line's mean worth in points, on the true hands with the stock reshuffled."""
    view, deals = deal.view(), []
    for line in lines:
        for at in range(worlds):
            deals.append(Deal.from_view(view, seed + at, deal.hand(1 - deal.turn)))
            for move in line:
                deals[-1].play(move)
    play_out(deals, [styles] * len(deals))
    worths = prices(view, shipped_weights()).worth
    endings = [ending_of(one.result, view.seat) for one in deals]
    return worths[endings].reshape(len(lines), worlds).mean(1)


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
            earlier = [one.earlier[player] for player in one.game.seats]
            best = analyse(deal.view(), earlier[deal.turn], HINT, prices_only=True).moves[:MOVES]
            best = [move for move in best if best[0].worth - move.worth < 8]
            if len(best) > 1:
                lines = [[move.move, *filter(None, [move.then])] for move in best]
                styles = [habits_of(hands).style for hands in earlier]
                happened = judged(deal, styles, lines, WORLDS, pick.getrandbits(60))
                stated = np.array([move.worth for move in best])
                pairs.append((stated - stated.mean(), happened - happened.mean()))
    print(f"gaps under 8 points come true at {slope(pairs)} of their size, {len(pairs)} positions")


if __name__ == "__main__":
    main()
