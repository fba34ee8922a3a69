"""Whether a sheet's figures may be running totals, when nobody has said."""

from collections.abc import Sequence

from wopr.scorepad.entry import Entry

IF_RUNNING = "If the figures are running totals, give --running"
LONG_ODDS = 100


class Rising:
    """Each player's figures in one game, as they would stand if they were running totals."""

    def __init__(self, players: int, target: int) -> None:
        self.last = [0] * players
        self.line = 0  # of the last figure
        self.ruled_out = False  # by a figure that falls, or a total that adds them up
        self._rises = [0] * players
        self._whole_game = max(target, 100)
        self._odds = 1  # against hands' points rising as these have
        self.is_shown = False  # something on the sheet makes sense only of running totals

    def see(self, line: int, entry: Entry) -> None:
        points, last = entry.points, self.last
        if self._odds < LONG_ODDS:
            rising = [self._rises[p] + 1 for p in entry.winners if points > last[p]]
            self._odds *= min(rising, default=1)
        for player in entry.winners if points else ():
            self.line = line
            self.ruled_out |= points < last[player]
            self._rises[player] += points > last[player]
            last[player] = points

    def see_total(self, figure: int, players: Sequence[int]) -> None:
        """One that agrees with the sums."""
        self.ruled_out |= any(self._rises[p] > 1 and figure != self.last[p] for p in players)

    def see_carried(self, figures: Sequence[int]) -> None:
        """What stands under the players in the row of a dead hand."""
        self.is_shown |= any(figure and figure in self.last for figure in figures)

    def see_lead(self, figures: Sequence[int], sums: Sequence[int]) -> None:
        self.is_shown |= bool({*figures} & leads(self.last) - leads(sums))

    @property
    def is_possible(self) -> bool:
        return max(self._rises) > 1 and not self.ruled_out

    @property
    def is_likely(self) -> bool:
        """The sheet shows it, hands seldom rise so steadily, or one is a whole game's points."""
        pairs = zip(self.last, self._rises, strict=True)
        too_high = any(last >= self._whole_game and rises > 1 for last, rises in pairs)
        return self.is_shown or self._odds >= LONG_ODDS or too_high


def leads(scores: Sequence[int]) -> set[int]:
    """How far the leader is ahead of each other player."""
    return {max(scores) - score for score in scores} - {0}
