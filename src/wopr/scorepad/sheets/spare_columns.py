"""The columns that are not scored. Their numbers are named as passed over, or else refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wopr.core.errors import WoprError, quoted
from wopr.scorepad.entry import Entry, points_in
from wopr.scorepad.sheets.header import Head, Role

_USUAL_BONUSES = (10, 15, 20, 25, 30, 31, 40, 50, 100)
_CHANGES_POINTS = "extras?|plus|penalty|handicap|multiplier|doubled?"


@dataclass
class SpareColumn:
    """One with an unknown heading may be another player's, or a bonus by another name."""

    head: Head
    has_digits: bool = False
    has_gaps: bool = False
    has_others: bool = False  # numbers that could not be points
    falls: bool = False  # so that it is nobody's running total
    suspect: tuple[int, int] | None = None  # the line and the number of the first that could
    _before: int = 0

    def see(
        self, line: int, cell: str, entry: Entry | None, running: bool, says_dead: bool
    ) -> None:
        self.has_digits |= bool(re.search("[1-9]", cell))
        if self.head.role is not Role.UNKNOWN or says_dead:
            return
        figure = written = points_in(cell.lstrip("-")) or 0
        if running and written:
            self.falls |= written < self._before
            figure, self._before = written - self._before, written
        won = entry is not None and bool(entry.winners)
        is_bonus = figure in _USUAL_BONUSES or self.head.says(_CHANGES_POINTS)
        if not figure:
            self.has_gaps |= won
        elif not (entry and won) or figure == entry.points or is_bonus:
            self.suspect = self.suspect or (line, written)
        else:
            self.has_others = True

    @property
    def doubt(self) -> tuple[int, WoprError] | None:
        """A count, such as of minutes, has a number for every hand. A score has gaps."""
        if self.suspect is None or self.falls or (self.has_others and not self.has_gaps):
            return None
        line, figure = self.suspect
        title = self.head.title
        return line, WoprError(
            f"The {figure} in {self.head.name} may be points. If that is a player, name them in "
            "--players; if it is a hand's bonus, head it Bonus; to pass it over, give "
            f"--ignore {quoted(title) if title else self.head.at + 1}."
        )


def passed_over(columns: list[SpareColumn]) -> Iterator[str]:
    names = [column.head.name for column in columns if column.has_digits]
    if names:
        yield f"passed over the numbers in {', '.join(dict.fromkeys(names))}."
