"""Every move of a position with its price and its grade: the master's figures, for a person."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from wopr.bots.bot import Earlier
from wopr.coach.counting import spread_of
from wopr.coach.facts import Fact, Outlook, Risk, SureGin
from wopr.coach.reasons import Reasons
from wopr.core.cards import Card
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.engine.analysis import Analysis, Valued, analyse, knock_value

GRADES = ("best", "good", "inaccuracy", "mistake", "blunder")
ERRORS = {"blunder": 5.0, "mistake": 2.0, "inaccuracy": 0.75}  # the least cost of each, in points
MOST_FACTS = 3


@dataclass(frozen=True)
class Option:
    """`points` is the hand's expected score, and `chance` that of winning the game.

    `value` is that chance on a scale of points. Moves are ranked and priced by it, since plain
    points mislead near the target, and plain chances shrink to nothing in a one-sided game.
    """

    move: Move
    value: float
    points: float
    chance: float
    cost: float
    chance_cost: float
    grade: str

    @property
    def is_error(self) -> bool:
        return self.grade in ERRORS

    @property
    def is_costly(self) -> bool:
        """Worth a tutor's stop, and a drill."""
        return self.grade in ("mistake", "blunder")


def grade_of(cost: float, noise: float) -> str:
    if cost < 0.005:
        return "best"
    return next((grade for grade, least in ERRORS.items() if noise < cost >= least), "good")


class Advice:
    """`options` is every legal move, best first, each knock with its best spread."""

    def __init__(self, view: View, analysis: Analysis, earlier: Earlier = ()) -> None:
        self.view = view
        self.belief: Mapping[Card, float] = analysis.belief
        self._earlier = earlier
        self._first = analysis.moves[0]
        self._risks: dict[str, float] = {}
        self.reasons = Reasons(view, self.belief, self._risks)
        self.options = [self._priced(valued) for valued in analysis.moves]
        self.best = self.options[0]

    def _priced(self, valued: Valued) -> Option:
        if valued.undercut is not None:
            self._risks[str(valued.move)] = valued.undercut
        cost = max(0.0, self._first.worth - valued.worth)
        chance_cost = max(0.0, self._first.chance - valued.chance)
        figures = valued.worth, valued.points, valued.chance, cost, chance_cost
        return Option(valued.move, *figures, grade_of(cost, valued.noise))

    def option(self, move: Move) -> Option:
        """A legal move. A knock is priced with its own spread."""
        found = next(option for option in self.options if option.move == move)
        if move.kind != "knock" or spread_of(self.view, move) == spread_of(self.view, found.move):
            return found
        return self._priced(knock_value(self.view, move, self._earlier))

    def facts(self, move: Move) -> list[Fact]:
        """Why a move stands where it does."""
        option = self.option(move)
        if option == self.best:
            return self.best_facts()
        move, best, reasons = option.move, self.best.move, self.reasons
        if not option.is_error:
            plain = reasons.plain(move)
            is_sure = isinstance(plain[0], SureGin)
            return (plain if is_sure else reasons.faults(move, best) or plain)[:MOST_FACTS]
        first = self.fault(move) if self._is_early_knock(move) else []
        return [*dict.fromkeys([*first, *reasons.against(move, best)])][:MOST_FACTS]

    def _is_early_knock(self, move: Move) -> bool:
        return move.kind == "knock" and self.best.move.kind == "discard"

    def _outlook(self, option: Option) -> list[Fact]:
        """Nothing, where the score and not this hand's points accounts for most of the cost."""
        best = self.best
        if option.move == best.move or best.points - option.points < max(0.2, option.cost / 2):
            return []
        return [Outlook(best.move, best.points, option.move, option.points)]

    def fault(self, move: Move) -> list[Fact]:
        """What is wrong with a discard or a knock. Of two draws, `best_facts` says it all."""
        if self.view.phase != "discard":
            return []
        faults = self.reasons.faults(self.option(move).move, self.best.move)
        if self._is_early_knock(move):
            # The others praise waiting.
            risks: list[Fact] = [fact for fact in faults if isinstance(fact, Risk)]
            faults = risks or self._outlook(self.option(move))
        return faults[:1]

    def best_facts(self, over: Move | None = None) -> list[Fact]:
        """Why the best move beats `over`, less what `fault` tells, or else its chief rival."""
        best, others = self.best.move, [option.move for option in self.options[1:]]
        rivals = [move for move in others if move.kind != best.kind] + others
        if over:
            facts = self._over(self.option(over))
        else:
            facts = self.reasons.in_favour(best, rivals[0] if rivals else None)
        broken = self.reasons.breaks(best, worth_it=True) if best.kind == "discard" else []
        return facts[: MOST_FACTS - len(broken)] + broken

    def _over(self, option: Option) -> list[Fact]:
        """Only what sets the best move apart: what it does may be as true of the other."""
        merits = self.reasons.merits(self.best.move, option.move)
        told = {type(fact) for fact in self.fault(option.move)}
        fresh = [fact for fact in merits if type(fact) not in told]
        outlook = [fact for fact in self._outlook(option) if type(fact) not in told]
        return fresh or merits or outlook or self.reasons.plain(self.best.move)


def advise(view: View, earlier: Earlier = ()) -> Advice:
    """`earlier` is the game's finished hands, as this seat saw them."""
    return Advice(view, analyse(view, 0, earlier), earlier)


def advise_on_guesses(view: View, guesses: Sequence[View]) -> Advice:
    """Advice on a position that is known only in part: the average over whole ones like it."""
    analyses = [analyse(guess) for guess in guesses]
    if len(analyses) == 1:
        return Advice(view, analyses[0])

    def averaged(move: Move) -> Valued:
        each = [next(one for one in found.moves if one.move == move) for found in analyses]
        points, chance, worth, noise = (
            fmean(column) for column in list(zip(*each, strict=True))[1:5]
        )
        risks = [one.undercut for one in each if one.undercut is not None]
        return Valued(move, points, chance, worth, noise, fmean(risks) if risks else None)

    moves = sorted((averaged(one.move) for one in analyses[0].moves), key=lambda one: -one.worth)
    belief = {card: fmean(each.belief.get(card, 0) for each in analyses) for card in view.unseen}
    return Advice(view, Analysis(moves, belief))
