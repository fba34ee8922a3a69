import random
from collections import Counter
from math import comb, log10

import pytest

from wopr.lab.arena import _next_look
from wopr.lab.ratings import ratings
from wopr.lab.standing import Tally

PAIRS = (2, 0, 0), (1, 1, 0), (0, 2, 0)


def tally_of(*counts):
    return Tally(+Counter(dict(zip(PAIRS, counts, strict=True))))


def sampled(rng, pairs, share):
    return Tally(
        Counter(rng.choices(PAIRS, [share**2, 2 * share * (1 - share), (1 - share) ** 2], k=pairs))
    )


@pytest.mark.parametrize("pairs", [5, 20, 60])
@pytest.mark.parametrize(
    "chances", [(0.25, 0.5, 0.25), (0.06, 0.92, 0.02), (0.6, 0.35, 0.05), (0.95, 0.04, 0.01)]
)
def test_the_interval_covers_the_truth(pairs, chances):
    """Exactly, over every possible outcome."""
    truth, covered = chances[0] + chances[1] / 2, 0
    for won in range(pairs + 1):
        for split in range(pairs + 1 - won):
            lost = pairs - won - split
            tally = tally_of(won, split, lost)
            low, high = tally.interval()
            assert 0 <= low <= tally.share <= high <= 1
            ways = comb(pairs, won) * comb(pairs - won, split)
            chance = ways * chances[0] ** won * chances[1] ** split * chances[2] ** lost
            covered += chance * (low <= truth <= high)
    assert covered > 0.935


def test_the_interval_respects_the_pairing():
    def width(tally):
        low, high = tally.interval()
        return high - low

    assert width(tally_of(2500, 5000, 2500)) == pytest.approx(1.96 / 20_000**0.5, rel=0.01)
    assert width(tally_of(5000, 0, 5000)) == pytest.approx(1.96 / 10_000**0.5, rel=0.01)
    assert width(tally_of(0, 10_000, 0)) < 0.001


def test_draws_are_left_out_of_the_share():
    tally = Tally(Counter({(1, 0, 1): 3, (0, 1, 0): 1, (0, 0, 2): 5}))
    assert (tally.games, tally.wins, tally.losses, tally.draws, tally.share) == (17, 3, 1, 13, 0.75)


def test_the_sequential_test_seldom_parts_equals_however_often_it_looks():
    rng, fooled = random.Random(1), Counter()
    for _ in range(200):
        tally, verdicts = Tally(), set()
        while tally.games < 3000:
            tally += sampled(rng, (_next_look(tally.games) - tally.games) // 2, 0.5)
            verdicts |= {way for way in (True, False) if tally.verdict(way) != "unclear"}
        fooled.update(verdicts)
    assert fooled[True] <= 10 < 40 <= fooled[False]


def test_ratings_recover_the_strengths_within_their_margins():
    rng, true, misses = random.Random(2), [200, 50, -50, -200], 0
    for _ in range(50):
        tallies = {
            (a, b): sampled(rng, 200, 1 / (1 + 10 ** ((true[b] - true[a]) / 400)))
            for b in range(4)
            for a in range(b)
        }
        fitted = ratings(4, tallies)
        assert sum(rating for rating, _ in fitted) == pytest.approx(0, abs=1e-6)
        misses += sum(
            abs(got - real) > margin for (got, margin), real in zip(fitted, true, strict=True)
        )
    assert 2 <= misses <= 18  # 5% of 200


def test_a_perfect_score_has_a_finite_rating():
    (first, _), (second, _) = ratings(2, {(0, 1): tally_of(499, 0, 0)})
    assert first - second == pytest.approx(400 * log10(1000 / 2))
