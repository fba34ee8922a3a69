"""The ladder of levels, the master under each preset, and its time and memory.

`python -m benchmarks.strength [GAMES]`; the default takes about five minutes of one core.
"""

import os
import subprocess
import sys
import time
from itertools import pairwise

from wopr import Game, Move, Rules, View, arena, play_game
from wopr.bots.builtin import LEVELS
from wopr.bots.master import Master
from wopr.core.rules import PRESETS

GAMES = 600
SEED = 1983
_LOAD = """
import psutil, time, wopr
view = wopr.Deal(wopr.Deck.shuffled(1)).view()
memory, start = psutil.Process().memory_info().rss, time.process_time()
wopr.built_in_bot("master").move(view)
print(time.process_time() - start, (psutil.Process().memory_info().rss - memory) / 1e6)
"""


class Timed(Master):
    longest = total = 0.0

    def move(self, view: View) -> Move:
        start = time.process_time()
        move = super().move(view)
        spent = time.process_time() - start
        self.longest, self.total = max(self.longest, spent), self.total + spent
        return move


def match(first: str, second: str, rules: Rules, games: int, least: float) -> list[str]:
    result = arena(first, second, games=games, rules=rules, seed=SEED, jobs=os.cpu_count())
    low, high = result.interval
    name = f"{first} against {second}, {rules}"
    print(f"{name}: {result.share:.1%} ({low:.1%} to {high:.1%}) of {games} games", flush=True)
    return [f"{name} is under {least:.0%}"] * (result.share < least)


def cost(games: int = 20) -> list[str]:
    bots = [Timed(), Master()]
    for seed in range(games):
        play_game(Game("tournament", seed=seed), bots, seed)
    a_game, longest = bots[0].total / games, bots[0].longest
    print(f"thinking, against itself: {a_game:.2f} s a game, {longest:.3f} s at most for a move")
    seconds, memory = map(float, subprocess.check_output([sys.executable, "-c", _LOAD]).split())
    print(f"loading and the first move: {seconds:.2f} s and {memory:.0f} MB")
    slow, heavy = max(a_game, longest) >= 1, seconds >= 0.2 or memory >= 50
    return ["it thinks too long"] * slow + ["it is too heavy to load"] * heavy


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    misses = cost()
    for lower, higher in pairwise(LEVELS):
        misses += match(higher, lower, Rules(), 3 * games, 0.58)
    for rules in PRESETS.values():
        misses += match("master", "classic", rules, games, 0.7)
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}")


if __name__ == "__main__":
    main()
