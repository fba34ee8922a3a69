"""A finished game, decision by decision, from one player's side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from wopr.coach import luck
from wopr.coach.advice import Advice, Option, advise
from wopr.coach.habits import habit_of
from wopr.coach.luck import Swing
from wopr.coach.schedule import Mistake
from wopr.coach.skill import level_for
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View
from wopr.record.record import HandRecord, Record
from wopr.store.notebook import ReviewSummary

Progress = Callable[[float], None]
PARTS = ("deals", "your_draws", "their_draws", "your_mistakes", "their_mistakes")
LUCK = PARTS[:3]


@dataclass(frozen=True)
class Decision:
    """`step` is its place in `Review.chances`, where that has one for each decision.

    `share` is the chance of the game that it cost, unless such chances are rough.
    """

    hand: int
    turn: int
    opponent: str
    advice: Advice
    played: Option
    position: Mistake
    step: int
    share: float | None

    @cached_property
    def habit(self) -> str | None:
        return habit_of(self.advice, self.played.move) if self.played.is_error else None


@dataclass
class Review:
    """`chances` holds a hand's number and the player's chance of the game, as it then stood.

    `result` is the hand points won less those lost, and the change in that chance.
    """

    record: Record
    player: int
    hands: range
    decisions: list[Decision] = field(default_factory=list)
    their_decisions: int = 0
    chances: list[tuple[int, float]] = field(default_factory=list)
    parts: dict[str, Swing] = field(default_factory=lambda: dict.fromkeys(PARTS, Swing()))
    result: Swing = field(default_factory=Swing)
    scores: tuple[int, ...] = ()
    winner: int | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.hands) == len(self.record.hands)

    @property
    def is_rough(self) -> bool:
        """The engine's chances are for two players and one column."""
        return len(self.record.players) == 3 or self.record.rules.hollywood

    @property
    def costliest(self) -> list[Decision]:
        return sorted(self.decisions, key=lambda each: (-each.played.is_error, -each.played.cost))

    @property
    def errors(self) -> list[Decision]:
        return [decision for decision in self.costliest if decision.played.is_error]

    @property
    def cost_per_decision(self) -> float:
        return self.summary.cost / max(1, len(self.decisions))

    @property
    def level(self) -> str | None:
        others = [one for at, one in enumerate(self.record.players) if at != self.player]
        return level_for(self.cost_per_decision, len(self.decisions), others)

    @property
    def luck(self) -> Swing:
        return sum((self.parts[part] for part in LUCK), Swing())

    @property
    def skill(self) -> Swing:
        return self.parts["your_mistakes"] + self.parts["their_mistakes"]

    @property
    def rest(self) -> Swing:
        return self.result + -self.luck + -self.skill

    @property
    def summary(self) -> ReviewSummary:
        habits: dict[str, float] = {}
        for decision in self.decisions:
            if decision.habit:
                habits[decision.habit] = habits.get(decision.habit, 0) + decision.played.cost
        cost = sum(decision.played.cost for decision in self.decisions)
        return ReviewSummary(len(self.decisions), cost, habits)

    @property
    def grades(self) -> Counter[str]:
        return Counter(decision.played.grade for decision in self.decisions)


def is_choice(view: View) -> bool:
    return len(view.legal_moves) > 1


def decisions_in(record: Record, player: int) -> int:
    """How many a review would find, without the cost of one."""
    game = record.new_game()
    return sum(game.turn == player and is_choice(game.view()) for _ in record.steps(game))


def review_game(
    record: Record, player: int, progress: Progress = lambda _: None, first: int = 1
) -> Review:
    """`record` holds finished hands only. They are reviewed from hand number `first`."""
    review = Review(record, player, range(first, len(record.hands) + 1))
    moves = sum(len(hand.moves) for hand in record.hands[first - 1 :])
    for done, _ in enumerate(_Walk(review).moves(), 1):
        progress(done / moves)
    return review


class _Walk:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._game: Game = review.record.new_game()
        self._earlier: list[list[tuple[View, Result]]] = [[] for _ in review.record.players]

    @property
    def _side(self) -> int:
        """A partner shares the captain's luck and fate."""
        return int(self._game.seats[1] == self._review.player)

    def moves(self) -> Iterator[None]:
        review, game = self._review, self._game
        for number, hand in enumerate(review.record.hands, 1):
            game.next_hand(hand.deck)
            if number in review.hands:
                yield from self._hand(hand)
            else:
                for move in hand.moves:
                    game.play(move)
            assert game.deal.result
            for seat, player in enumerate(game.seats):
                self._earlier[player].append((game.deal.view(seat), game.deal.result))
        review.result += Swing(0, review.chances[-1][1] - review.chances[0][1])
        review.scores, review.winner = game.sheet.totals, game.winner

    def _hand(self, hand: HandRecord) -> Iterator[None]:
        review, game, deal = self._review, self._game, self._game.deal
        if not review.chances:
            review.chances.append((game.hands, luck.between_hands(game, review.player)))
        review.parts["deals"] += luck.of_deal(deal, hand.deck, self._side)
        for at, move in enumerate(hand.moves):
            if is_choice(deal.view()):
                self._weigh(hand, at, move)
            if move.kind == "stock" and deal.turn == self._side:
                review.parts["your_draws"] += luck.of_draw(deal)
            elif move.kind == "stock":
                review.parts["their_draws"] += -luck.of_draw(deal)
            game.play(move)
            yield
        assert deal.result
        review.result += Swing(deal.result.points * (1 if deal.result.winner == self._side else -1))
        review.chances.append((game.hands, luck.between_hands(game, review.player)))

    def _weigh(self, hand: HandRecord, at: int, move: Move) -> None:
        review, game, deal = self._review, self._game, self._game.deal
        advice = advise(deal.view(), self._earlier[game.turn][:])
        played = advice.option(move)
        lost = Swing(played.cost, played.chance_cost)
        if deal.turn != self._side:
            review.parts["their_mistakes"] += lost
            review.their_decisions += 1
            return
        review.parts["your_mistakes"] += -lost
        if game.turn != review.player:
            return
        if not review.is_rough:
            review.chances.append((game.hands, advice.best.chance))
        turn = 1 + sum(e.seat == deal.turn and e.move.kind == "discard" for e in deal.history)
        opponent = review.record.players[game.seats[1 - deal.turn]].name
        moves = tuple(hand.moves[: at + 1])
        position = Mistake(deal.rules, hand.deck, deal.dealer, deal.scores, moves)
        step = len(review.chances) - 1
        share = None if review.is_rough else played.chance_cost
        review.decisions.append(
            Decision(game.hands, turn, opponent, advice, played, position, step, share)
        )
