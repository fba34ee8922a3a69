"""Whether the master's figures come true, in games against itself.

`python -m benchmarks.strength_calibration [GAMES]`; the default takes about three minutes.
"""

import sys

import numpy as np

from wopr import Game
from wopr.engine.analysis import GLANCE, analyse

GAMES = 4000
TENTHS = np.arange(1, 10) / 10
BANDS = {
    "chance": TENTHS,
    "belief": TENTHS,
    "undercut": (0.05, 0.1, 0.2),
    "points": (-15, -5, 5, 15),
}


def play(seed: int) -> dict[str, list[tuple[float, float]]]:
    """What was said at each move of one game, and what came of it."""
    game, earlier = Game(seed=seed), ([], [])
    found, chances = {name: [] for name in BANDS}, []
    while not game.is_over:
        deal, points = game.next_hand(), []
        while not deal.is_over:
            seat = deal.turn
            moves, belief = analyse(deal.view(), earlier=earlier[seat], effort=GLANCE)
            chances.append((seat, moves[0].chance))
            points.append((seat, moves[0].points))
            if deal.phase == "draw":
                hidden = set(deal.hand(1 - seat))
                found["belief"] += [(held, card in hidden) for card, held in belief.items()]
            knock = next((one for one in moves if one.undercut), None)
            if knock:
                tried = deal.copy()
                tried.play(knock.move)
                found["undercut"].append((knock.undercut, tried.result.kind == "undercut"))
            game.play(moves[0].move)
        won = deal.result.points
        found["points"] += [
            (said, won if seat == deal.result.winner else -won) for seat, said in points
        ]
        for seat in (0, 1):
            earlier[seat].append((deal.view(seat), deal.result))
    found["chance"] = [(said, seat == game.winner) for seat, said in chances]
    return found


def sums(pairs: list[tuple[float, float]], edges) -> np.ndarray:
    """For each band: how many figures fell in it, their sum, and the sum of what came."""
    said, came = np.array(pairs, float).reshape(-1, 2).T
    band = np.digitize(said, edges)
    return np.array([np.bincount(band, each, len(edges) + 1) for each in (None, said, came)])


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    by_game = {name: [] for name in BANDS}
    for seed in range(games):
        for name, pairs in play(seed).items():
            by_game[name].append(sums(pairs, BANDS[name]))
    worst = {}
    for name, table in by_game.items():
        count, said, came = np.moveaxis(np.array(table), 1, 0)
        total = np.maximum(count.sum(0), 1)
        gap = (came - said).sum(0) / total
        # Moves in one game share its luck, so whole games are the samples.
        margin = 1.96 * np.sqrt(((came - said - gap * count) ** 2).sum(0)) / total
        print(f"{name}, over {games} games")
        for band in np.flatnonzero(count.sum(0)):
            mean = said.sum(0)[band] / total[band]
            print(
                f"  said {mean:7.3f}  came {mean + gap[band]:7.3f} ± {margin[band]:.3f}"
                f"  ({total[band]:,.0f} figures)"
            )
        worst[name] = abs(gap).max()
    if worst["chance"] > 0.05:
        sys.exit("Missed: a tenth of the chances is out by more than 5 points")


if __name__ == "__main__":
    main()
