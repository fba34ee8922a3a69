"""A sheet's lines before any header is applied: titles, quoted line breaks, and bare hands."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches

from wopr.core.errors import WoprError
from wopr.scorepad.entry import points_in, without_kind
from wopr.scorepad.players import Players, name_key
from wopr.scorepad.sheets.header import SO_FAR, check_title, how_to_head
from wopr.text.files import LONGEST_LINE
from wopr.text.rows import MOST_HEADINGS, cells, separator

SEPARATORS = "\t|;,"
MOST_COLUMNS = 64

# A date, a time, a year, or such as `Game 2`.
_NUMBERED_TITLE = re.compile(
    r"(\d[.:-]\d+[.:-]\d+|\d[/:]\d+|\b(19|20)\d\d|\b(game|round|week|match|night|to) #?\d+"
    # A word must come before the month, since `Jan 25` may be a hand.
    r"|\w\W+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? [0-3]?\d)\W*$"
)


class LineError(Exception):
    """A refusal that belongs to a line, which may be an earlier one than is being read."""

    def __init__(self, line: int, error: WoprError) -> None:
        self.line, self.error = line, error


class Titles:
    """Lines that cannot be read may come first. Above a header, any row of cells is a title."""

    def __init__(self, players: Players, say: Callable[[int, str], None], allowed: bool) -> None:
        self._players, self._say, self.allowed = players, say, allowed
        self._lines: list[tuple[LineError, bool]] = []  # and whether it reads like a title
        self.last: list[str] = []
        self.say_running = False

    def add(self, line: int, row: list[str], error: WoprError) -> None:
        filled = [cell for cell in row if cell]
        plainly = is_title(filled, self._players)
        if len(row) > 1 and all(points_in(cell) is not None for cell in filled[:2]):
            error = WoprError(
                f"No header says whose points these are. {how_to_head(self._players)}"
            )
        if not self.allowed or len(self._lines) == MOST_HEADINGS or not (plainly or len(row) > 1):
            self._refuse_slips()
            raise error
        self._lines.append((LineError(line, error), plainly))
        self.last = row
        self.hear(" ".join(row))

    def hear(self, words: str) -> None:
        """Of a title or a comment."""
        self.say_running |= bool(re.search(rf"\b({SO_FAR})\b", words.lower()))

    def end(self, by_header: bool) -> None:
        if not by_header and self._lines:
            self._refuse_slips()
            try:
                check_title(self.last, self._players)
            except WoprError as error:
                raise LineError(self._lines[-1][0].line, error) from None
        for title, _ in self._lines:
            self._say(title.line, "skipped as a heading.")
        self._lines, self.allowed = [], False

    def finish(self) -> None:
        """A title with nothing below it is no title."""
        self._refuse_slips()
        if self._lines:
            raise self._lines[0][0]

    def _refuse_slips(self) -> None:
        for title, plainly in self._lines:
            if not plainly:
                raise title


def whole_rows(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A cell in quotes may run over several lines, as a spreadsheet saves a note."""
    start, row = 0, ""
    for number, line in lines:
        start, row = (start, f"{row} {line}") if row else (number, line)
        if not _ends_in_quotes(row):
            yield start, row
            row = ""
        elif len(row) > LONGEST_LINE:
            break
    if row:
        cause = 'A cell begins with ", and no other closes it. Add one, or remove it.'
        raise LineError(start, WoprError(cause))


def _ends_in_quotes(row: str) -> bool:
    if row.count('"') % 2 == 0 or row.startswith("# "):
        return False
    mark = separator(row.rpartition('"')[0], SEPARATORS)
    return len([*csv.reader([row, "next line"], delimiter=mark)]) == 1


def row_cells(line: str, mark: str) -> list[str]:
    """A spreadsheet may pad its rows with any number of empty cells."""
    row = cells(line, mark)
    if any(row[MOST_COLUMNS:]):
        raise WoprError(f"The row is too wide: the limit is {MOST_COLUMNS} columns.")
    return row[:MOST_COLUMNS]


def is_title(filled: list[str], players: Players) -> bool:
    """Whether a line that cannot be read is a title, rather than a hand with a slip in it."""
    text = without_kind(" ".join(filled).lower())[0]
    if re.search(r"\d\w?\W*$", text) and not _NUMBERED_TITLE.search(text):
        return False
    first_names = [word for name in players.people for word in name_key(name).split()[:1]]
    words = name_key(text).split()
    if sum(name in words for name in first_names) > 1 or re.match(r"\W*\w+['\u2019]s ", text):
        return True
    return not any(get_close_matches(word, first_names, cutoff=0.7) for word in words[:1])


def bare_hand(filled: list[str], players: Players) -> tuple[str, list[str]]:
    """A row with no header as a line, and the number or date that stood before it."""
    start = 0
    while (
        len(filled) - start > 2
        and filled[start][0] in "#0123456789"
        and not players.find(filled[start])
    ):
        start += 1
    cells = filled[start:]
    while (
        len(cells) > 2
        and not re.search(r"\d", cells[-1])
        and any(points_in(cell) is not None for cell in cells[1:-1])
    ):
        if points_in(cells[-2]) is not None and without_kind(f"- {cells[-1]}")[1]:
            break
        cells.pop()
    return " ".join(cells), filled[:start]
