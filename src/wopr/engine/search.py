"""The engine: a view, a limit and a way to stop it go in, and an analysis comes out.

It deals the hidden cards as it believes them to lie, and plays each move out in the same worlds.
Every figure is a function of the arguments alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np

from wopr._loader import is_compiled
from wopr.core.cards import CARDS, Card
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.engine.candidates import Candidate, candidates_of, stalls
from wopr.engine.equity import Doubles
from wopr.engine.exact import Solution, StoppedError, is_solvable
from wopr.engine.outlook import Outlook, outlook_of
from wopr.engine.race import Race
from wopr.engine.trials import CHANCE, WORTH, Trials, endings_of
from wopr.engine.values import Analysis, Earlier, Endings, Limit, Stop, Value, Valued

__all__ = ["Analysis", "Endings", "Limit", "Value", "Valued", "analyse"]

ENGINE = "joshua-1"
GLANCE, PLAY, HINT, DEEP = Limit(100), Limit(1500), Limit(4000), Limit(40_000)
SHALLOW_SHARE = 100  # without a compiler, a playout takes about so many times as long
EVEN_SHARE = 4  # one playout in so many is spread evenly over all the moves
BELIEF_STEPS = 20


def is_shallow() -> bool:
    return not is_compiled()


def playouts_in(limit: Limit) -> int:
    return limit.playouts // SHALLOW_SHARE if is_shallow() else limit.playouts


def best_move(outlook: Outlook, limit: Limit, stop: Stop | None = None) -> Move:
    """The move to play. It spends nothing on pricing moves that cannot be best."""
    candidates = [one for one in candidates_of(outlook) if not stalls(outlook, one)]
    solved = _solved(outlook, candidates, limit, stop)
    if solved:
        return _ranked(solved[0])[0][0].move
    race = Race(outlook, candidates, playouts_in(limit))
    race.run(stop)
    return candidates[race.leader].move


def analyse(
    view: View,
    earlier: Earlier = (),
    limit: Limit = HINT,
    *,
    seed: int = 0,
    stop: Stop | None = None,
    also: Iterable[Move] = (),
) -> Analysis:
    """Value every legal move. Those of `also` get as many playouts as the best."""
    return analysis_of(outlook_of(view, earlier, seed), limit, stop, list(also))


def analysis_of(
    outlook: Outlook, limit: Limit, stop: Stop | None = None, also: Sequence[Move] = ()
) -> Analysis:
    if not outlook.view.legal_moves:
        return Analysis([], _belief(outlook, limit), 0, False, False, [])
    candidates = candidates_of(outlook, also)
    solved = _solved(outlook, candidates, limit, stop)
    if solved:
        moves, named = _ranked(solved[0])
        held = {CARDS[card]: chance for card, chance in solved[1].belief().items()}
        return Analysis(moves, held, 0, True, False, named)
    held, race = _belief(outlook, limit), Race(outlook, candidates, playouts_in(limit))
    kept = {_line_of(move, candidates) for move in also}
    race.run(stop, max(2, playouts_in(limit) // (EVEN_SHARE * len(candidates))), kept)
    assert race.trials is not None
    moves, named = _ranked(_raced(race, race.trials))
    return Analysis(moves, held, race.trials.count, False, race.stopped, named)


def long_playouts(
    view: View, moves: Sequence[Move], earlier: Earlier = (), playouts: int = 20_000, seed: int = 1
) -> list[Valued]:
    """These moves by playouts alone, none dropped. `noise` is that of the gap to the first."""
    outlook = outlook_of(view, earlier, seed)
    chosen = lines_of(outlook, moves)
    trials = Trials(outlook.playouts(), [one.line() for one in chosen], outlook.prices)
    trials.run(range(len(chosen)), max(2, playouts // len(chosen)))
    found = []
    for at, candidate in enumerate(chosen):
        value, gap = trials.value(at), trials.gap(0, at)
        errors = (
            sqrt(gap.variance / gap.worlds) * (at > 0),
            sqrt(value.points_variance / gap.worlds),
        )
        found.append(_valued(candidate, value.mean, errors, trials.shares(at), trials.taken(at)))
    return found


def lines_of(outlook: Outlook, moves: Sequence[Move]) -> list[Candidate]:
    candidates = candidates_of(outlook, moves)
    return [candidates[_line_of(move, candidates)] for move in moves]


def _line_of(move: Move, candidates: list[Candidate]) -> int:
    spreads = [(one.move, one.move.melds) for one in candidates]
    return spreads.index((move, move.melds))


def _solved(
    outlook: Outlook, candidates: list[Candidate], limit: Limit, stop: Stop | None
) -> tuple[list[Valued], Solution] | None:
    if not is_solvable(outlook.view, playouts_in(limit)):
        return None
    solution, prices = Solution(outlook, stop), np.stack(outlook.prices, 1)
    try:
        found = [solution.shares(one) for one in candidates]
    except StoppedError:
        return None
    return [
        _valued(one, (shares @ prices).round(12), (0.0, 0.0), shares, taken)
        for one, (shares, taken) in zip(candidates, found, strict=True)
    ], solution


def _raced(race: Race, trials: Trials) -> list[Valued]:
    level = trials.value(race.leader)
    error = sqrt(level.points_variance / level.worlds)
    found = []
    for at, candidate in enumerate(race.candidates):
        gap, shares = race.gap(at), trials.shares(at)
        errors = gap.error, sqrt(error**2 + gap.error**2)
        found.append(_valued(candidate, level.mean - gap.size, errors, shares, trials.taken(at)))
    return found


def _valued(
    candidate: Candidate, value: Doubles, errors: tuple[float, float], shares: Doubles, taken: float
) -> Valued:
    move, endings = candidate.move, endings_of(shares)
    return Valued(
        move,
        float(value[0]),
        min(1.0, max(0.0, float(value[CHANCE]))),
        float(value[WORTH]),
        *errors,
        endings.their_undercut if move.kind == "knock" else None,
        endings,
        float(taken) if move.kind == "discard" else None,
        candidate.then,
    )


def _ranked(found: list[Valued]) -> tuple[list[Valued], list[Valued]]:
    """Each legal move once, at its best; and the knocks that spread some other way."""
    moves: dict[Move, Valued] = {}
    found = sorted(found, key=_rank)
    for one in found:
        moves.setdefault(one.move, one)
    named = [one for one in found if one.move.kind == "knock" and moves[one.move] is not one]
    first, *others = moves.values()
    return [first._replace(noise=0.0), *others], named


def _rank(one: Valued) -> tuple[float, bool, int]:
    """Among equals, end the hand, or else throw the higher card."""
    return -one.worth, one.move.kind == "discard", -one.move.card.value if one.move.card else 0


def belief(view: View, earlier: Earlier = (), seed: int = 0) -> dict[Card, float]:
    """The chance that the opponent holds each unseen card, as `analyse` gives it for a hint."""
    return _belief(outlook_of(view, earlier, seed), HINT)


def _belief(outlook: Outlook, limit: Limit) -> dict[Card, float]:
    count = min(4096, max(64, playouts_in(limit) // 2))
    hands = np.array([outlook.sampler.walk(BELIEF_STEPS) for _ in range(count)])
    cards = list(outlook.view.unseen)
    held = (hands[:, None] >> np.array([card.code for card in cards]) & 1).mean(0)
    return dict(zip(cards, held.tolist(), strict=True))
