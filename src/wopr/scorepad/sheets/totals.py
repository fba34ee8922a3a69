"""A sheet's own totals, held against the sums of its hands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wopr.core.errors import WoprError
from wopr.scorepad.entry import Entry
from wopr.scorepad.pad import Pad
from wopr.scorepad.sheets.running import IF_RUNNING, Rising


@dataclass(frozen=True)
class Claim:
    """A figure that a sheet gives as a total: one player's or, with none named, anybody's."""

    figure: int
    player: int | None = None
    game: int | None = None


class Totals:
    """What the hands of the game being read add up to, and where its rows of totals stand."""

    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        count = len(pad.players.names)
        self._bonuses = [0] * count
        self._at_subtotal = [0] * count
        self.rising = Rising(count, pad.rules.target)
        self.unsure: tuple[int, WoprError] | None = None  # a hand only if another follows it
        self._last_gap = 0  # how many hands stood above it
        self._sums_at_gap: dict[int, int] = {}  # less those that have been written again since
        self.closed = False  # a row of totals has come
        self.announced = False  # it had no figures, so they may follow it
        self._after_total = 0  # the line of a hand that followed it, until a later total counts it
        self._above_hands: tuple[int, list[Claim]] | None = None

    def count(self, line: int, entry: Entry, bonus: int, in_doubt: bool) -> None:
        """`in_doubt` says that nothing rules out the figure's being a running total."""
        if self.closed:
            self._after_total = self._after_total or line
        if in_doubt:
            self.rising.see(line, entry)
        for player in entry.winners:
            self._bonuses[player] += bonus
        self.unsure, sums = None, self._sums_at_gap
        if any(sums.pop(player, None) != entry.points for player in entry.winners):
            sums.clear()
        elif not sums:
            question = (
                "Is this a hand, or the total of those above? Head it Total, or close the gap."
            )
            self.unsure = line, WoprError(question)

    def gap(self) -> None:
        """Totals often stand below an empty or ruled line, unless every hand has one."""
        game = self._pad.game
        if game.hands_won > self._last_gap + 1:
            self._sums_at_gap = {player: total for player, total in enumerate(game.sums) if total}
        self._last_gap = game.hands_won

    def total_row(self, line: int, claims: list[Claim], closes: bool) -> None:
        if not self._pad.game.hands_won:
            self._above_hands = (line, claims) if claims else self._above_hands
            return
        self._check_row(claims)
        self._at_subtotal = [*self._pad.game.sums]
        self.closed |= closes
        self.announced = closes and not claims
        if claims:
            self._after_total, self.unsure = 0, None

    def _check_row(self, claims: list[Claim]) -> None:
        way_out = "Correct the sheet or, if its totals have a game's bonuses, give its --rules."
        if self.rising.is_possible:
            way_out = f"{IF_RUNNING}. If not, correct the sheet."
        self.check(claims, "The total", way_out)

    def check(
        self, claims: Iterable[Claim], what: str, way_out: str, in_a_hand: bool = False
    ) -> None:
        agreed = []
        for claim in claims:
            players = range(len(self._bonuses)) if claim.player is None else [claim.player]
            each = [self._ways(player, claim.game, in_a_hand) for player in players]
            together = [sum(way) for way in zip(*each, strict=True)]
            if not any(claim.figure in ways for ways in (*each, together)):
                sums = zip(self._pad.players.names, self._pad.game.sums, strict=True)
                found = ", ".join(f"{name} {points}" for name, points in sums)
                raise WoprError(
                    f"{what} says {claim.figure}, but the hands add up to {found}. {way_out}"
                )
            agreed.append((claim.figure, players))
        for figure, whose in agreed:
            self.rising.see_total(figure, whose)

    def _ways(self, player: int, game: int | None, in_a_hand: bool) -> list[int]:
        """A total may be with or without the bonuses, and of the page, the game or the series."""
        now, games = self._pad.game, self._pad.games
        points, total = now.sums[player], now.sheet.totals[player]
        if game is not None:
            column = now.sheet.columns[game]
            return [column.points[player], column.account(player).total, total]
        ways = [points, total, sum(each.sums[player] for each in games)]
        ways.append(sum(each.sheet.totals[player] for each in games))
        if not in_a_hand:
            ways.append(points - self._bonuses[player])
            ways.append(points if self._after_total else points - self._at_subtotal[player])
        return ways

    def doubts(self) -> Iterator[tuple[int, WoprError]]:
        """What only the whole game shows."""
        if self.unsure:
            yield self.unsure
        if self._above_hands:
            try:
                self._check_row(self._above_hands[1])
            except WoprError as error:
                yield self._above_hands[0], error
        if self._after_total:
            yield (
                self._after_total,
                WoprError(
                    "This follows the row of totals, so it is not a hand. If it is one, move the "
                    "totals below it; if not, begin the line with '# '."
                ),
            )
