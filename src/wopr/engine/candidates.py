"""The moves that a search weighs, with the networks' opinion of each and how far to trust it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wopr.core import bits, codes, solver
from wopr.core.deal import check_move, moves_after_taking
from wopr.core.moves import Move
from wopr.engine.equity import Doubles
from wopr.engine.glance import GLANCE, PATIENCE, Glanced, knock_value, ranked_moves, valued_throws
from wopr.engine.outlook import Outlook
from wopr.engine.playouts import Line

# The standard error of a gap that the networks state, in points: between two discards of an
# ordinary position, between moves of two kinds, and for each point of the gap itself.
DOUBT, DOUBT_OF_KINDS, DOUBT_OF_GAP = 1.1, 1.8, 0.15
TAKE_LINES = 3  # discards tried after a take, beside the knocks


class Candidate(NamedTuple):
    """A move, with the one that is to follow a take. `guess` is its points, chance and worth."""

    move: Move
    then: Move | None
    guess: Doubles

    @property
    def last(self) -> Move:
        return self.then or self.move

    def line(self, barred: bool = False) -> Line:
        return Line(self.move.code, self.then.code if self.then else -1, self.last.melds, barred)


def candidates_of(outlook: Outlook, also: Iterable[Move] = ()) -> list[Candidate]:
    """Every legal move, best guess first; then the knocks of `also` that spread another way."""
    view = outlook.view
    if outlook.sight.drawn != codes.NO_CARD:
        found = [_candidate(one) for one in ranked_moves(outlook, 0, GLANCE)]
    else:
        found = _draws(outlook)
    for move in also:
        check_move(view, move)
        if not any(one.move == move and one.move.melds == move.melds for one in found):
            found.append(_candidate(knock_value(outlook, move)))
    return found


def _draws(outlook: Outlook) -> list[Candidate]:
    view, legal = outlook.view, outlook.view.legal_moves
    leaving = outlook.leaving() @ np.stack(outlook.stakes, 1) * (1, 1, 25)
    found = [Candidate(legal[0], None, leaving)]
    if legal[-1].kind == "take":
        throws = valued_throws(outlook, outlook.sight.top, moves_after_taking(view))
        throws.sort(key=lambda one: -one.worth)
        discards = [one for one in throws if one.move.kind == "discard"]
        spare = [] if _is_odd(outlook) else discards[TAKE_LINES:]
        found += [
            Candidate(legal[-1], one.move, np.array(one[1:4])) for one in throws if one not in spare
        ]
    return sorted(found, key=lambda one: -one.guess[-1])


def _candidate(one: Glanced) -> Candidate:
    return Candidate(one.move, None, np.array(one[1:4]))


def stalls(outlook: Outlook, candidate: Candidate) -> bool:
    """Whether this is a take that only draws out a hand which has had very many."""
    return (
        outlook.view.takes >= PATIENCE and candidate.last.kind == "discard" and bool(candidate.then)
    )


def doubt(outlook: Outlook, one: Candidate, other: Candidate) -> float:
    """The likely error of the networks' gap between two moves."""
    alike = (one.move.kind, one.last.kind) == (other.move.kind, other.last.kind)
    gap = abs(float(one.guess[-1] - other.guess[-1]))
    return ((DOUBT if alike else DOUBT_OF_KINDS) + DOUBT_OF_GAP * gap) * (1 + 3 * _is_odd(outlook))


def _is_odd(outlook: Outlook) -> bool:
    """Whether this is a kind of position that the networks seldom or never met in training."""
    sight, rules = outlook.sight, outlook.view.rules
    known = sight.known
    if sight.stock <= 5 or bits.count(known) > 5 or bits.count(known & ~solver.meldable(known)) > 3:
        return True
    eleven = sight.hand | bits.bit(sight.top if sight.drawn == codes.NO_CARD else sight.drawn)
    least = solver.least(eleven ^ bits.bit(solver.best_discard(eleven, eleven)))
    return least == 0 and bool(rules.big_gin or rules.gin_layoffs)
