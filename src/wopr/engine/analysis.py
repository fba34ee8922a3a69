"""What the master thinks of a position: every move's value, and where the unseen cards lie.

Everything is a function of one seat's view and of `earlier`, this game's finished hands as that
seat saw them. Chances of the game take the two players to be equally good from the next hand on.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from wopr.core import bits, codes, solver
from wopr.core.cards import CARDS, Card
from wopr.core.chance import as_seed, mix
from wopr.core.deal import moves_after_taking
from wopr.core.errors import PositionError
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.rules import Rules, as_rules
from wopr.core.view import View
from wopr.engine.equity import Stakes, equity_for
from wopr.engine.judge import Judge
from wopr.engine.network import Floats, shipped_weights
from wopr.engine.outcomes import DEAD_HAND, UNDERCUT
from wopr.engine.style import Style

Earlier = Iterable[tuple[View, Result]]

GLANCE, SEARCH = 0, 1
CLOSE = 3  # points between the stock and the discard, within which every draw is tried
TRUST = 0.7  # how much of what the search finds is believed
PATIENCE = 30  # takes in one hand, after which the master takes only to knock
NOISE, NOISE_OF_GAP = 0.55, 0.15  # from how far two stages of training disagree


class Value(NamedTuple):
    """Expected net `points` this hand, and the `chance` of winning the game.

    `worth` is the gain in that chance over a dead hand, scaled to read like points. Against an
    opponent that looks weak it also counts on winning more of the later hands.
    """

    points: float
    chance: float
    worth: float


class Valued(NamedTuple):
    """A move's `Value`. `noise` is the likely error of its worth against the best move's."""

    move: Move
    points: float
    chance: float
    worth: float
    noise: float
    undercut: float | None


class Analysis(NamedTuple):
    """`moves` is every legal move, best first. `belief` is the chance that a card is held."""

    moves: list[Valued]
    belief: dict[Card, float]


def analyse(view: View, seed: int = 0, earlier: Earlier = (), effort: int = SEARCH) -> Analysis:
    """Value every legal move. `seed` only breaks exact ties."""
    judge = _judge(view, earlier)
    belief = {CARDS[card]: chance for card, chance in judge.held().items()}
    return Analysis(ranked_moves(judge, seed, effort), belief)


def knock_value(view: View, knock: Move, earlier: Earlier = ()) -> Valued:
    """A legal knock with just the spread that it names, or else the default one."""
    if knock.kind != "knock" or knock not in view.legal_moves:
        raise PositionError(f"{knock} is not a knock that is open here.")
    judge = _judge(view, earlier)
    return _valued(knock, judge.after_knock(knock), judge.stakes)


def draw_values(view: View, earlier: Earlier = ()) -> dict[Card, Value]:
    """For a seat about to draw: its value, at a glance, if each unseen card comes off the stock."""
    if view.turn != view.seat or not any(move.kind == "stock" for move in view.legal_moves):
        raise PositionError("This seat cannot draw from the stock now.")
    judge = _judge(view, earlier)
    cards, _, outcomes = judge.after_draws()
    return {CARDS[card]: _value(outcomes[at], judge.stakes) for at, card in enumerate(cards)}


def standing(view: View, earlier: Earlier = (), effort: int = GLANCE) -> Value:
    """How this seat stands, whoever is to move."""
    judge = _judge(view, earlier)
    if view.turn == view.seat:
        return Value(*ranked_moves(judge, 0, effort)[0][1:4])
    return _value(judge.after_own_turn(), judge.stakes)


def game_chance(rules: Rules | str, mine: int, theirs: int) -> float:
    """The chance of winning the game from these hand points, between hands."""
    return float(equity_for(as_rules(rules), shipped_weights()).chance(mine, theirs))


def _judge(view: View, earlier: Earlier) -> Judge:
    if view.is_over:
        raise PositionError("The hand is over: there is nothing left to weigh.")
    style = Style()
    for seen, result in earlier:
        style.note(seen, result)
    return Judge(view, shipped_weights(), style)


def ranked_moves(judge: Judge, seed: int, effort: int) -> list[Valued]:
    legal = judge.view.legal_moves
    if not legal:
        return []
    if judge.sight.drawn == codes.NO_CARD:
        found = _draws(judge, legal, effort)
    else:
        found = _throws(judge, judge.sight.drawn, legal)
    key = judge.view._key(as_seed(seed))
    found.sort(key=lambda one: (-one.worth, one.move.kind == "discard", mix(key, one.move._code)))
    gaps = [found[0].worth - one.worth for one in found]
    return found[:1] + [
        one._replace(noise=NOISE + NOISE_OF_GAP * gap)
        for one, gap in zip(found[1:], gaps[1:], strict=True)
    ]


def _draws(judge: Judge, legal: list[Move], effort: int) -> list[Valued]:
    view = judge.view
    leaving = DEAD_HAND if view._phase == codes.LAST_OFFER else judge.waiting()
    found = [_valued(legal[0], leaving, judge.stakes)]
    if legal[-1].kind == "take":
        throws = _throws(judge, judge.sight.top, moves_after_taking(view))
        best = max(throws, key=lambda one: one.worth)
        found.append(best._replace(move=legal[-1], undercut=None))
    close = len(found) == 1 or abs(found[0].worth - found[1].worth) < CLOSE
    if effort and close and legal[0].kind == "stock":
        _, chances, outcomes = judge.after_draws()
        searched = leaving + TRUST * (chances @ outcomes - leaving)
        found[0] = _valued(legal[0], searched, judge.stakes)
    if view._takes >= PATIENCE and len(found) == 2 and best.move.kind == "discard":
        found[1] = _no_better(found[1], found[0])
    return found


def _throws(judge: Judge, drawn: int, legal: list[Move]) -> list[Valued]:
    moves, outcomes = judge.after_throws(drawn, legal)
    found = [_valued(move, outcomes[at], judge.stakes) for at, move in enumerate(moves)]
    eleven = judge.sight.hand | bits.bit(drawn)
    if not solver.least(eleven ^ bits.bit(solver.best_discard(eleven, eleven))):
        found = _gin_first(found, eleven)
    if legal[-1].kind == "gin":
        found.append(_valued(legal[-1], *judge.big_gin(drawn)))
    return found


def _gin_first(found: list[Valued], eleven: int) -> list[Valued]:
    """Gin is never passed up in training, so the networks cannot be trusted on doing so."""
    whole = [one for one in found if not solver.least(eleven ^ bits.bit(one.move._code & 63))]
    gins = [one for one in whole if one.move.kind == "knock"]
    if not gins:  # only the card just taken would leave it
        return found
    gin = max(gins, key=lambda one: one.worth)
    kept = [_no_better(one, gin) for one in whole if one not in gins]
    best_kept = max(kept, key=lambda one: one.worth, default=gin)
    broken = [one for one in found if one not in whole]
    caps = {"knock": gin, "discard": best_kept}
    return gins + kept + [_no_better(one, caps[one.move.kind]) for one in broken]


def _no_better(one: Valued, than: Valued) -> Valued:
    if one.worth < than.worth:
        return one
    return one._replace(points=than.points, chance=than.chance, worth=than.worth - 1e-6)


def _value(outcome: Floats, stakes: Stakes) -> Value:
    chance = min(1.0, max(0.0, float(outcome @ stakes.chance)))
    return Value(float(outcome @ stakes.points), chance, 25 * float(outcome @ stakes.worth))


def _valued(move: Move, outcome: Floats, stakes: Stakes) -> Valued:
    undercut = float(outcome @ UNDERCUT) if move.kind == "knock" else None
    return Valued(move, *_value(outcome, stakes), 0.0, undercut)
