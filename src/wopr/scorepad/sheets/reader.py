"""A sheet, read onto a pad line by line.

The header says what every column is. Every number is used, or named as passed over. A row of totals
is checked, and nothing after it is a hand. Whatever is left in doubt is refused.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from wopr.core.errors import WoprError, WrongTimeError, quoted
from wopr.scorepad.entry import Entry, points_in
from wopr.scorepad.pad import Pad, PadGame
from wopr.scorepad.sheets import header
from wopr.scorepad.sheets.headed_rows import HeadedRows
from wopr.scorepad.sheets.header import Role
from wopr.scorepad.sheets.labels import Label, is_average, label_in
from wopr.scorepad.sheets.lines import (
    SEPARATORS,
    LineError,
    Titles,
    bare_hand,
    row_cells,
    whole_rows,
)
from wopr.scorepad.sheets.row import Hand, Row, gain, numbers_in
from wopr.scorepad.sheets.running import IF_RUNNING
from wopr.scorepad.sheets.spare_columns import passed_over
from wopr.scorepad.sheets.totals import Claim, Totals
from wopr.scorepad.typed import Fix, NextGame, Undo, is_knock, read_line
from wopr.text.files import at_line
from wopr.text.rows import is_empty, separator, uncommented

# A hand that scores, a game that another follows, or a correction.
Step = Entry | PadGame | Undo | Fix


class SheetReader:
    """`running` is None if nobody has said whether the figures are running totals. `ignored` are
    the headings of columns to pass over, and `note` hears of all that is.
    """

    def __init__(
        self,
        pad: Pad,
        source: str,
        note: Callable[[str], None],
        *,
        running: bool | None = None,
        ignored: Sequence[str] = (),
        titled: bool = True,
    ) -> None:
        self._pad, self._source, self._note, self._running = pad, source, note, running
        self._ignored = {header.words_of(title) for title in ignored}
        self._line, self._text = 0, ""
        self._titles = Titles(pad.players, self._say, titled)
        self._table: HeadedRows | None = None
        self._totals = Totals(pad)
        self._held: Hand | None = None  # a 0, which may be the loser's row
        self._named_leading = False

    def read(self, lines: Iterable[tuple[int, str]]) -> Iterator[Step]:
        """Each step is on the pad when it is given, and the next is not."""
        try:
            for self._line, self._text in whole_rows(lines):
                yield from self._placed(self._read())
            yield from self._placed(self._release())
            self._titles.finish()
            self._leave_table()
            self._end_game()
        except LineError as placed:
            with at_line(self._source, placed.line):
                raise placed.error from None

    def _placed(self, steps: Iterator[Step]) -> Iterator[Step]:
        try:
            yield from steps
        except WoprError as error:
            if isinstance(error, WrongTimeError) and self._totals.rising.is_possible:
                error = WrongTimeError(f"{error} {IF_RUNNING}.")
            raise LineError(self._line, error) from None

    def _say(self, line: int, message: str) -> None:
        self._note(f"{self._source}, line {line}: {message}")

    def _pass_over(self, why: str) -> None:
        self._say(self._line, f"passed over {quoted(self._text.strip())}, {why}.")

    def _read(self) -> Iterator[Step]:
        line, table = self._text, self._table
        known = table.mark if table and table.mark in line else None
        text = line if line.lstrip().startswith("| # |") else uncommented(line)  # Markdown
        if is_empty(text) and not (table and known and self._has_a_hand(table)):
            self._titles.hear(line)
            if not (self._running or (table and table.last and table.last.cell(Role.NUMBER))):
                self._totals.gap()
            return
        mark = known or separator(text, SEPARATORS)
        whole = row_cells(line, mark)
        if self._read_header(whole, mark):
            return
        row = table.row(whole) if table else None
        if table and row and not table.is_line(row, len(whole)):
            yield from self._read_row(table, row)
        else:
            yield from self._release()
            yield from self._read_bare(row_cells(uncommented(line), mark))

    def _has_a_hand(self, table: HeadedRows) -> bool:
        """Whether a line that begins with `#` is a hand all the same, with a note first."""
        row = table.row(row_cells(self._text, table.mark))
        if not any(points_in(row[head]) for head in row.of(Role.PLAYER, Role.POINTS)):
            return False
        first = next(head for head in row.heads if row[head])
        if first.role not in (Role.ASIDE, Role.UNKNOWN) and not table.numbers_with_hash(row):
            self._pass_over("as a comment")
            return False
        if row[first].startswith("# "):
            raise WoprError(
                "Is this a comment, or a hand? Remove the line, or the space after its #."
            )
        return True

    def _read_header(self, row: list[str], mark: str) -> bool:
        pad, table, above = self._pad, self._table, self._titles.last
        titles = [cell if cell.startswith("#") else uncommented(cell).strip() for cell in row]
        if table and not table.last and header.is_lower_header(titles):
            titles = header.stacked([head.title for head in table.heads], titles)
        elif len({*titles} & {*pad.players.names}) < sum(map(pad.players.names.count, titles)):
            titles = header.under_groups(above, titles, pad.players)
        heads = header.read_header(titles, pad.players, pad.rules, self._ignored)
        if heads is None:
            return False
        self._titles.end(by_header=True)
        if not table or (table.heads, table.mark) != (heads, mark):
            self._leave_table()
            self._table = HeadedRows(heads, mark, pad, bool(self._running))
        return True

    def _read_bare(self, row: list[str]) -> Iterator[Step]:
        """A line such as `Ann 45`."""
        pad, filled = self._pad, [cell for cell in row if cell]
        if not filled:
            return
        text, leading = bare_hand(filled, pad.players)
        try:
            line = uncommented(self._text)
            typed = read_line(line if is_knock(line, pad.players) else text, pad)
        except WoprError as error:
            label = label_in(text, pad.players, heads_row=text.lower().startswith("final"))
            if self._titles.allowed and not numbers_in(text):
                self._titles.add(self._line, row, error)
            elif label in (Label.TOTAL, Label.SUBTOTAL):
                self._total([Claim(n) for n in numbers_in(" ".join(filled))], label)
            elif label or self._totals.closed:
                self._see_lead(filled)
                self._pass_over("which is not a hand")
            else:
                self._titles.add(self._line, row, error)
            return
        self._titles.end(by_header=False)
        if (
            any(cell.isdecimal() and int(cell[:9]) > self._line for cell in leading)
            and not self._named_leading
        ):
            self._named_leading = True
            self._say(self._line, "passed over the numbers before the names, here and below.")
        if isinstance(typed, NextGame):
            yield from self._next_game() if pad.game.entries else ()
        elif isinstance(typed, Undo):
            pad.undo()
            yield typed
        elif isinstance(typed, Fix):
            pad.correct(typed.game, self._as_printed(typed), typed.entry)
            yield typed
        elif not self._is_own_total(typed):
            if self._running and typed.winners:
                before = pad.game.sums[typed.winners[0]]
                name = pad.players.spelled(typed.winners)
                typed = typed._replace(points=gain(typed.points, before, name))
            yield from self._enter(Hand(typed), in_doubt=False)

    def _as_printed(self, fix: Fix) -> int:
        """Dead hands are not printed, so they are not counted."""
        self._pad.entry_at(fix.game, fix.hand)
        lines = enumerate(self._pad.games[fix.game].lines())
        printed = [at for at, line in lines if line.scored and line.scored.winners]
        if fix.hand >= len(printed):
            raise WoprError(f"There is no hand {fix.hand + 1}.")
        return printed[fix.hand]

    def _is_own_total(self, entry: Entry) -> bool:
        """Below the word Total may stand `Ann 56` and `Bob 19`."""
        game, alone = self._pad.game, entry.winners[0] if len(entry.winners) == 1 else None
        if alone is None or not self._totals.announced:
            return False
        if entry.points not in (game.sums[alone], game.sheet.totals[alone]):
            return False
        self._pass_over("as a total")
        return True

    def _read_row(self, table: HeadedRows, row: Row) -> Iterator[Step]:
        label, totals = table.label(row), self._totals
        is_odd = table.odd_cell(row) is not None
        if not label and table.has_the_sums(row) and (is_odd or table.is_bare_total(row)):
            self._pass_over("as a row of totals")
            label = Label.TOTAL
        if label in (Label.TOTAL, Label.SUBTOTAL):
            yield from self._release()
            self._total(table.claims(row), label)
        elif (
            label is Label.EXTRA
            and not (totals.closed or self._pad.game.is_over)
            and row.has_figures
        ):
            raise WoprError(
                "These points belong to no hand. Add them to one, or begin the line with '# '."
            )
        elif label is Label.SUMMARY and not totals.closed and (note := table.doubtful_note(row)):
            doubt = WoprError(
                f"Is the row with {quoted(note)} a hand? If so, reword its note; "
                "if not, begin the line with '# '." + f" {IF_RUNNING}." * totals.rising.is_possible
            )
            if totals.unsure or not is_average(note):
                raise doubt
            yield from self._read_hand(table, row)
            totals.unsure = self._line, doubt
        elif label or (totals.closed and (is_odd or not table.could_be_hand(row))):
            self._see_lead(row.cells)
            if any(map(numbers_in, row.cells)):
                self._pass_over("which is not a hand")
        else:
            yield from self._read_hand(table, row)

    def _see_lead(self, cells: list[str]) -> None:
        figures = [figure for cell in cells for figure in numbers_in(cell)]
        if len(figures) == 1:
            self._totals.rising.see_lead(figures, self._pad.game.sums)

    def _total(self, claims: list[Claim], label: Label | None) -> None:
        self._totals.total_row(self._line, claims, closes=label is Label.TOTAL)

    def _read_hand(self, table: HeadedRows, row: Row) -> Iterator[Step]:
        if table.begins_a_game(row):
            yield from self._release()
            yield from self._next_game()
        if row.has_figures:
            self._check_unsaid_running(row)
            table.check_is_hand(row)
            if row.says_dead:
                self._totals.rising.see_carried([*row.figures(Role.PLAYER).values()])
        hand = row.hand()
        if hand and table.is_other_players_row(row):
            self._held = None
            if not hand.entry.points:
                return
        yield from self._release()
        table.see(self._line, row, hand)
        if not (hand and hand.entry.winners):
            table.check_scoreless(row, self._totals)
        if hand and hand.entry.winners and not hand.entry.points and table.has_a_row_each(row):
            self._held = hand
        elif hand and not self._is_own_total(hand.entry):
            before = [column.points for column in self._pad.game.sheet.columns]
            for step in self._enter(hand, in_doubt=not row.is_by_the_hand):
                table.check_hollywood(row, before)
                table.check_hand(row, hand, self._totals)
                yield step

    def _check_unsaid_running(self, row: Row) -> None:
        heads = row.of(Role.PLAYER) or row.of(Role.POINTS)
        says = "totals?|sum|" * bool(row.of(Role.PLAYER)) + header.SO_FAR
        beside = row.of(Role.PLAYER) and row.of(Role.WINNER) and row.of(Role.POINTS)
        if self._running is None and not beside and all(head.says(says) for head in heads):
            raise WoprError("These are running totals, by their heading. Give --running.")
        self._totals.rising.is_shown |= all(head.says("totals?|sum") for head in heads)

    def _release(self) -> Iterator[Step]:
        held, self._held = self._held, None
        if held:
            yield from self._enter(held, in_doubt=False)

    def _enter(self, hand: Hand, in_doubt: bool) -> Iterator[Step]:
        game, entry = self._pad.game, hand.entry
        if not entry.winners and game.is_over:
            return
        scored = game.enter(entry)
        if entry.winners:
            self._totals.count(self._line, entry, hand.bonus, in_doubt and self._running is None)
        if scored and scored.winners:
            yield scored

    def _next_game(self) -> Iterator[Step]:
        self._end_game()
        yield self._pad.game
        self._pad.next_game()
        self._totals = Totals(self._pad)

    def _leave_table(self) -> None:
        if self._table:
            for line, error in self._table.doubts():
                raise LineError(line, error)
            for message in passed_over([*self._table.spare.values()]):
                self._note(f"{self._source}: {message}")

    def _end_game(self) -> None:
        totals = self._totals
        for line, error in totals.doubts():
            raise LineError(line, error)
        if (rising := totals.rising).is_possible:
            rise = f"Each player's figures only ever rise. {IF_RUNNING}"
            if rising.is_likely or self._titles.say_running:
                way_out = "; if they are each hand's points, --no-running."
                raise LineError(rising.line, WoprError(rise + way_out))
            stand = zip(self._pad.players.names, rising.last, strict=True)
            other = ", ".join(f"{name} {points}" for name, points in stand)
            self._note(f"{self._source}: read as each hand's points. {rise}, for {other}.")
        if (first := self._pad.game.first_table) and first.winners:
            self._note(f"{self._source}: {first.partner}'s {first.points} awaits the other table.")
