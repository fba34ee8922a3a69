"""The hands of a game at a real table: `NAME POINTS`, or the rows of a spreadsheet."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import permutations
from typing import NamedTuple

from wopr.core.errors import did_you_mean, quoted
from wopr.core.notation import tidy
from wopr.scorepad.columns import are_running_totals, entry_columns, player_columns
from wopr.text.files import InputError
from wopr.text.names import clean_name
from wopr.text.rows import cells, separator

_SEPARATORS = "\t|;,"
_POINTS = re.compile(r"\+?([0-9]{1,9})(?:[.,]00?)?(?: ?(?:points?|pts?\.?))?", re.IGNORECASE)
_LAST_FIGURE = re.compile(r"(.{1,80}?)[\s:=]++([^\s\d]*+\d\S*(?: p[a-z]+\.?)?)", re.IGNORECASE)
# A date, a time, a year, or such as `Game 2`.
_NUMBERED_TITLE = re.compile(
    r"(\d[.:-]\d+[.:-]\d+|\d[/:]\d+|\b(19|20)\d\d|\b(game|round|week|match|night|to) #?\d+"
    # A word must come before the month, since `Jan 25` may be a hand.
    r"|\w\W+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? [0-3]?\d)\W*$"
)
_DEAD = ("dead", "dead hand", "draw", "void")
_NO_SCORE = re.compile(
    r"dead( hand)?|(grand |sub-? ?|game |running )?(totals?|sum)( points| score)?|final( score)?"
)
_REMARKS = re.compile(r"^#?[0-9]{1,4}[.)] +| +\(?(?:by |with )?(?:gin|knock|undercut)\)?$", re.I)


class Entry(NamedTuple):
    """A hand won by one player, or by a captain and partner."""

    winners: tuple[int, ...]
    points: int


def read_players(text: str) -> list[str]:
    text = text.encode(errors="surrogateescape").decode(errors="replace")  # an ASCII locale
    names = [clean_name(name) for name in re.split("[,;]", text.strip(" ,;"))]
    if len({_key(name) for name in names}) < len(names):
        raise InputError("Two players have the same name. Give each their own.")
    return names


class TallyReader:
    """Reads line after line. A header says which columns matter in the rows below it."""

    def __init__(self, names: Sequence[str], note: Callable[[str], None] = lambda _: None) -> None:
        self._names, self._note = names, note
        self._players = {_key(name): player for player, name in enumerate(names)}
        self._teams: dict[str, tuple[int, ...]] = {
            _key(f"{names[one]}{link}{names[other]}"): (one, other)
            for one, other in permutations(range(len(names)), 2)
            for link in (" ", "+", " and ")
        } | {key: (player,) for key, player in self._players.items()}
        self._mark: str | None = None
        self._entry_columns: list[int] = []  # the winner's name, then the points
        self._player_columns: list[int] = []  # a column of points for each player
        self._only_totals = False  # those columns hold running totals, and no other will do
        self._sums = [0] * len(names)
        self._summed = False  # a row has been skipped as the sums
        self._hands = 0
        self._shape: list[bool] = []  # which cells of the last hand's row were filled

    def read(self, line: str) -> Entry | None:
        """None for a line that scores nothing: a header, a dead hand, a row of totals."""
        mark = self._mark if self._mark and self._mark in line else separator(line, _SEPARATORS)
        row = cells(line, mark)
        filled = [cell for cell in row if cell]
        if not filled or self._read_header(row, mark):
            return None
        first = _key(filled[0]).rstrip("0123456789: ")
        if _NO_SCORE.fullmatch(first) and first not in self._players:
            return None
        if self._is_sum(row):
            self._note(f"{quoted(line.strip())} is skipped as a row of sums.")
            self._summed = True
            return None
        entry = self._entry_in(row, filled)
        if entry and self._summed:
            raise InputError(
                "A hand follows what looked like a row of sums. If that was one, head it Total; "
                "if it was a hand, write it like the others."
            )
        if entry:
            self._hands, self._shape = self._hands + 1, [*map(bool, row)]
            for player in entry.winners:
                self._sums[player] += entry.points
        return entry

    def _is_sum(self, row: list[str]) -> bool:
        """A row of sums with no label has the totals so far, and is not shaped like a hand's."""
        columns = self._player_columns or self._entry_columns[1:]
        figures = [_POINTS.fullmatch(cell or "0") for cell in _picked(row, columns)]
        sums = self._sums if self._player_columns else [sum(self._sums)]
        if self._hands < 2 or [figure and int(figure[1]) for figure in figures] != sums:
            return False
        if self._entry_columns and _picked(row, self._entry_columns)[0]:
            return False
        unnumbered = min(columns) > 0 and self._shape[0] and not row[0]
        had_gaps = not all(at < len(self._shape) and self._shape[at] for at in columns)
        all_filled = all(_picked(row, columns))
        return not self._player_columns or unnumbered or (all_filled and (had_gaps or all(sums)))

    def _beside_running_totals(self, row: list[str]) -> Entry | None:
        """The winner and points, if the players' own columns hold just the totals after them."""
        try:
            entry = self._entry(*_picked(row, self._entry_columns))
        except InputError:
            return None
        for player, cell in enumerate(_picked(row, self._player_columns)):
            won = entry.points if entry and player in entry.winners else 0
            if cell.strip("-–") and _points(cell) != self._sums[player] + won:
                return None
        return entry

    def _entry_in(self, row: list[str], filled: list[str]) -> Entry | None:
        if self._only_totals:
            raise InputError("These are running totals. Give each hand's points, under its winner.")
        named = _key(row[0]) in self._teams  # then a row of the players' names was only a title
        if self._player_columns and not named and (len(row) > 1 or _POINTS.fullmatch(row[0])):
            if self._entry_columns and (entry := self._beside_running_totals(row)):
                return entry
            figures = _picked(row, self._player_columns)
            unscored = not re.search("[1-9]", str(figures)) or figures == [*map(str, self._sums)]
            if any(_key(cell) in _DEAD for cell in row) and unscored:
                return None
            return self._by_columns(figures)
        if len(row) > 1 and self._entry_columns:
            return self._entry(*_picked(row, self._entry_columns))
        return self._unheaded(filled)

    def is_heading(self, line: str) -> bool:
        """Whether a line that cannot be read is a title, rather than a hand with a slip in it."""
        text = " ".join(filter(None, cells(line, separator(line, _SEPARATORS)))).lower()
        if re.search(r"\d\w?\W*$", text) and not _NUMBERED_TITLE.search(text):
            return False
        first_names = [key.split()[0] for key in self._players]
        words = _key(text).split()
        if sum(name in words for name in first_names) > 1 or re.match(r"\W*\w+['\u2019]s ", line):
            return True
        return not any(get_close_matches(word, first_names, cutoff=0.7) for word in words[:1])

    def is_whole(self, text: str) -> bool:
        """Whether these words are a whole entry, so that the next word begins another."""
        key = _key(text)
        is_entry = key not in self._teams and _LAST_FIGURE.fullmatch(text)
        return bool(_NO_SCORE.fullmatch(key) or is_entry)

    def _read_header(self, row: list[str], mark: str) -> bool:
        keys = [_key(cell) for cell in row]
        if any(_POINTS.fullmatch(key) for key in keys if key not in self._players):
            return False
        names = [*self._players]
        by_player = player_columns(keys, names)
        by_entry = entry_columns(keys, exact=bool(by_player))
        only_totals = not by_entry and not by_player
        if only_totals and not are_running_totals(keys, names):
            return False
        if {*by_entry} & {*by_player}:  # a player called Winner, say
            by_entry = []
        self._entry_columns = by_entry
        self._player_columns, self._only_totals = by_player, only_totals
        self._mark = mark
        return True

    def _unheaded(self, filled: list[str]) -> Entry | None:
        """A hand's number or date may come first, and remarks last."""
        while (
            len(filled) > 2 and filled[0][0] in "#0123456789" and _key(filled[0]) not in self._teams
        ):
            filled = filled[1:]
        while (
            len(filled) > 2 and _POINTS.fullmatch(filled[-2]) and not re.search(r"\d", filled[-1])
        ):
            filled = filled[:-1]
        text = _REMARKS.sub("", " ".join(filled))
        found = _LAST_FIGURE.fullmatch(text)
        if not found or _key(text) in self._teams:
            raise InputError(
                f"{quoted(text)} is not a name and points. Write, say: {self._names[0]} 25"
            )
        return self._entry(found[1], found[2])

    def _entry(self, name: str, points: str) -> Entry | None:
        winners = self._teams.get(_key(name)) or self._teams.get(_key(name).rstrip(" -"))
        if winners is not None:
            return Entry(winners, _points(points))
        if _NO_SCORE.fullmatch(_key(name)) or not name + points:
            return None
        raise InputError(f"There is no player {quoted(name)}. {did_you_mean(name, self._names)}")

    def _by_columns(self, row: list[str]) -> Entry | None:
        """The losers' cells are empty or 0."""
        written = {player: _points(cell) for player, cell in enumerate(row) if cell.strip("-–")}
        if not written:
            return None
        scored = {player: points for player, points in written.items() if points} or written
        if len(set(scored.values())) > 1 or len(scored) == len(self._names):
            raise InputError(
                "This row does not show who won. Put the hand's points, not running totals, "
                "under the winner, and leave the loser's cell empty."
            )
        return Entry(tuple(scored), max(scored.values()))


def _key(name: str) -> str:
    """A name without its case, quotes or spacing."""
    bare = re.sub(r"""["'‘’“”]""", "", tidy(name).casefold())  # noqa: RUF001
    return " ".join(re.sub(r"[+&/,]", " + ", bare).split())


def _points(text: str) -> int:
    found = _POINTS.fullmatch(text.strip("\"'"))
    if not found:
        raise InputError(f"Points are a whole number from 0 to 999999999, not {quoted(text)}.")
    return int(found[1])


def _picked(row: list[str], columns: list[int]) -> list[str]:
    return [row[at] if at < len(row) else "" for at in columns]
