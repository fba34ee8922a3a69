"""Whether the coach's figures mean what they say, and how long it takes.

`python -m benchmarks.coach [GAMES]`; the default takes about half an hour of one core.
"""

import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement, pairwise
from math import sqrt

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before NumPy loads

from wopr import Deck, Game, Result, Rules, View, built_in_bot
from wopr.bots.builtin import LEVELS
from wopr.coach import luck
from wopr.coach.advice import advise
from wopr.coach.hints import hint_lines
from wopr.coach.page import review_page
from wopr.coach.review import review_game
from wopr.coach.skill import LEVEL_COSTS, level_for
from wopr.core.chance import mix
from wopr.core.moves import as_move
from wopr.record.record import HandRecord, Player, Record

GAMES = 500
# The same play costs more against some opponents, so every two levels meet. A review prices both.
PAIRINGS = list(combinations_with_replacement(LEVELS, 2))
TIMED_GAMES = 10
_FIRST_HINT = """
import time, wopr
view = wopr.Deal(wopr.Deck.shuffled(1)).view()
start = time.perf_counter()
from wopr.coach import advice, hints
hints.hint_lines(advice.advise(view), "WOPR")
print(time.perf_counter() - start)
"""


def _played(levels: Sequence[str], seed: int) -> Record:
    record = Record(Rules(), tuple(Player(level, level) for level in levels))
    game, bots = record.new_game(), [*map(built_in_bot, levels)]
    for player, bot in enumerate(bots):
        bot.new_game(mix(seed, 1000 + player))
    while not game.is_over:
        hand = HandRecord(Deck.shuffled(mix(seed, game.hands)))
        record.hands.append(hand)
        deal = game.next_hand(hand.deck)
        while deal.result is None:
            hand.moves.append(as_move(bots[game.turn].move(game.view())))
            game.play(hand.moves[-1])
        for seat, player in enumerate(game.seats):
            bots[player].hand_over(deal.view(seat), deal.result)
    return record


def _margin(values: Sequence[float]) -> float:
    return 1.96 * statistics.stdev(values) / sqrt(len(values))


def _ratio(pairs: Sequence[tuple[float, int]]) -> tuple[float, float]:
    """A sum over a count, and its 95% margin, taking whole games as the samples."""
    count = statistics.fmean(n for _, n in pairs)
    ratio = statistics.fmean(total for total, _ in pairs) / count
    return ratio, _margin([total - ratio * n for total, n in pairs]) / count


def skill_and_luck(games: int) -> list[str]:
    costs: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
    lucks = []
    for number, (weaker, stronger) in enumerate(PAIRINGS):
        for index in range(games // 2 if weaker == stronger else games):
            player = index % 2
            levels = (stronger, weaker) if player else (weaker, stronger)
            review = review_game(_played(levels, mix(number, index)), player)
            costs[weaker, stronger].append((review.summary.cost, len(review.decisions)))
            theirs = review.parts["their_mistakes"].points, review.their_decisions
            costs[stronger, weaker].append(theirs)
            if weaker != stronger:  # equal sides would hide a bias
                lucks.append(review.luck)
    points, chances = [each.points for each in lucks], [each.chance for each in lucks]
    print(
        f"the weaker side's luck in {len(lucks)} games: "
        f"{statistics.fmean(points):+.1f} ± {_margin(points):.1f} points a game, "
        f"{statistics.fmean(chances):+.1%} ± {_margin(chances):.1%} in chances"
    )
    biased = any(abs(statistics.fmean(each)) > _margin(each) for each in (points, chances))
    failures = ["luck is outside its interval"] * biased
    for against in LEVELS:
        print(f"points lost a decision against {against}, in {games} games a level:")
        failures += _scale(against, {level: costs[level, against] for level in LEVELS})
    return failures


def _scale(against: str, costs: dict[str, list[tuple[float, int]]]) -> list[str]:
    failures, opponents = [], [Player(against, against)]
    for level, pairs in costs.items():
        cost, margin = _ratio(pairs)
        names = [*filter(None, (level_for(total / n, n, opponents) for total, n in pairs))]
        named = names.count(level) / len(names)
        print(f"  {level:<8} {cost:.3f} ± {margin:.3f}; one game names it {named:.0%} of the time")
        if abs(cost - LEVEL_COSTS[against][level]) > 2 * margin + 0.01:
            failures.append(f"LEVEL_COSTS is out of date for {level} against {against}")
    if any(_ratio(costs[weak])[0] <= _ratio(costs[strong])[0] for weak, strong in pairwise(LEVELS)):
        failures.append(f"the levels are out of order against {against}")
    return failures


def _forecasts(seed: int) -> list[tuple[float, bool]]:
    """What both players' graphs would show in a game between masters, and whether each won."""
    game, told = Game(seed=seed), []
    earlier: list[list[tuple[View, Result]]] = [[], []]
    while not game.is_over:
        deal = game.next_hand()
        told += [(player, luck.between_hands(game, player)) for player in game.seats]
        while deal.result is None:
            best = advise(deal.view(), earlier[game.turn]).best
            told.append((game.turn, best.chance))
            game.play(best.move)
        for seat, player in enumerate(game.seats):
            earlier[player].append((deal.view(seat), deal.result))
    return [(chance, player == game.winner) for player, chance in told]


def calibration(games: int) -> list[str]:
    forecasts = [_forecasts(mix(len(PAIRINGS), index)) for index in range(games)]
    worst = 0.0
    print(f"winning chances in {games} games between masters:")
    for tenth in range(10):
        inside = [[f for f in game if min(int(f[0] * 10), 9) == tenth] for game in forecasts]
        found = [forecast for game in inside for forecast in game]
        told = statistics.fmean(chance for chance, _ in found)
        gap, margin = _ratio([(sum(won - p for p, won in game), len(game)) for game in inside])
        worst = max(worst, abs(gap))
        print(
            f"  {tenth}0-{tenth + 1}0%: told {told:.1%}, won {told + gap:.1%} ± {margin:.1%} "
            f"({len(found):,} positions)"
        )
    print(f"  the widest gap is {100 * worst:.1f} points", flush=True)
    return ["winning chances are out by more than 5 points"] * (worst > 0.05)


def times() -> list[str]:
    hints, reviews = [], []
    for index in range(TIMED_GAMES):
        record = _played(("classic", "master"), index)
        start = time.perf_counter()
        review = review_game(record, 0)
        review_page(review)
        reviews.append(time.perf_counter() - start)
        for decision in review.decisions:
            start = time.perf_counter()
            hint_lines(advise(decision.advice.view), "WOPR")
            hints.append(time.perf_counter() - start)
    command = [sys.executable, "-c", _FIRST_HINT]
    first = statistics.median(float(subprocess.check_output(command)) for _ in range(5))
    print(
        f"a hint: median {1000 * statistics.median(hints):.1f} ms, slowest of {len(hints)} "
        f"{1000 * max(hints):.0f} ms; the first, which loads the master, {first:.2f} s"
    )
    print(
        f"a game's review, with its page: median {statistics.median(reviews):.2f} s, "
        f"slowest of {len(reviews)} {max(reviews):.2f} s",
        flush=True,
    )
    slow = {"a hint": max(*hints, first) > 0.3, "a review": max(reviews) > 5}
    return [f"{what} is too slow" for what, is_slow in slow.items() if is_slow]


def main(games: int = GAMES) -> None:
    # The outer tenths are seldom reached, so calibration needs the most games.
    if failures := [*times(), *skill_and_luck(games), *calibration(4 * games)]:
        sys.exit(f"Failed: {'; '.join(failures)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
