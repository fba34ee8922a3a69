"""Whose deal it is and, of three, who is in the box or sits out."""

from typing import NamedTuple

from wopr.core import seating
from wopr.core.rules import Rules
from wopr.scorepad.entry import Entry


class Seats(NamedTuple):
    """`out` is the third player, if there are three."""

    dealer: int
    other: int
    out: int | None = None

    @staticmethod
    def of(players: int, dealer: int, other: int | None = None) -> "Seats":
        rest = [player for player in range(players) if player != dealer]
        rest.sort(key=lambda player: player != other)
        return Seats(dealer, *rest)

    @property
    def roles(self) -> seating.Roles:
        return (self.other, self.dealer) + (() if self.out is None else (self.out,))

    def sides(self, rules: Rules) -> list[tuple[int, ...]]:
        """Who scores if the non-dealer wins, and who if the dealer does."""
        return [tuple(sorted(seating.scorers(self.roles, seat, rules))) for seat in (0, 1)]

    def after(self, entry: Entry, rules: Rules) -> "Seats":
        """If the winners cannot have sat like this, the pad was wrong, and takes their word."""
        winners, count = tuple(sorted(entry.winners)), len(self.roles)
        others = [Seats.of(count, dealer, self.other) for dealer in self.roles]
        seats = next((each for each in (self, *others) if winners in each.sides(rules)), None)
        if seats is None:
            return self
        winner = seats.sides(rules).index(winners)
        roles = seating.roles_after(seats.roles, winner, rules)
        dealer = seating.dealer_after(seats.roles, 1, winner, rules)
        return Seats(roles[dealer], roles[1 - dealer], *roles[2:])
