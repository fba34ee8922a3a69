"""The rows under one header: which of them are hands, and whether their figures agree."""

import re
from collections.abc import Iterator

from wopr.core.errors import WoprError, quoted
from wopr.scorepad.entry import DEAD_WORDS, points_in, without_kind
from wopr.scorepad.pad import Pad
from wopr.scorepad.sheets.header import LEAD, NAMES_THE_WINNER, Head, Role
from wopr.scorepad.sheets.labels import Label, is_average, label_in
from wopr.scorepad.sheets.row import Hand, Row, numbers_in
from wopr.scorepad.sheets.running import IF_RUNNING, leads
from wopr.scorepad.sheets.spare_columns import SpareColumn
from wopr.scorepad.sheets.totals import Claim, Totals

_SPARE = (Role.LABEL, Role.ASIDE, Role.UNKNOWN)
_FIGURES = (Role.PLAYER, Role.POINTS)


class HeadedRows:
    def __init__(self, heads: list[Head], mark: str, pad: Pad, running: bool) -> None:
        self.heads, self.mark = heads, mark
        self._pad, self._running = pad, running
        self.spare: dict[int, SpareColumn] = {}
        self.last: Row | None = None  # the last hand's
        self._alike: dict[int, str] = {}  # what a column has held in every hand so far
        self._later_games = False  # Hollywood's second or third has been written in
        self._game = ""
        self._hand: list[int] = []
        self._had_hand_one = False
        self._first_column_only = True
        self._named_otherwise: int | None = None

    def row(self, cells: list[str]) -> Row:
        return Row(self.heads, cells, self._pad, self._running)

    def is_line(self, row: Row, width: int) -> bool:
        """Whether it is written as `Ann 45` all the same."""
        first, cell, players = self.heads[0], row.cells[0], self._pad.players
        if points_in(cell) is not None:
            return False
        if width == 1:
            return not label_in(cell, players, heads_row=True) or bool(numbers_in(cell))
        if first.role is not Role.ASIDE and not any(row.cells[1:]):
            name, _, points = without_kind(cell)[0].rpartition(" ")
            return bool(players.find(name)) and points_in(points) is not None
        names_were_a_title = first.role in (Role.PLAYER, Role.NUMBER) or first.says("players")
        return names_were_a_title and bool(row.of(Role.PLAYER) and players.find(cell))

    def numbers_with_hash(self, row: Row) -> bool:
        """Whether `# 3` may be how this sheet numbers its hands."""
        numbered = re.fullmatch(r"# \d+", row.cell(Role.NUMBER))
        return bool(numbered) and (not self.last or self.last.cell(Role.NUMBER).startswith("#"))

    def label(self, row: Row) -> Label | None:
        players, numbered = self._pad.players, row.cell(Role.NUMBER).isdecimal()
        for head in row.heads:
            cell = row[head]
            if (
                not cell
                or row.is_name(head)
                or (numbered and head.role in (Role.ASIDE, Role.UNKNOWN))
            ):
                continue
            heads_row = (
                head.role in (Role.NUMBER, Role.GAME, Role.LABEL, Role.PLAYER)
                or (head.at == 0 and not head.title)
                or bool(self._alike.get(head.at))
                or (head.role is Role.WINNER and not any(map(players.find, cell.split())))
            )
            if label := label_in(cell, players, heads_row and not numbered):
                return label
        return None

    def doubtful_note(self, row: Row) -> str | None:
        """A summary's word among the notes of a row that is otherwise written just like a hand."""
        game, players = self._pad.game, self._pad.players
        said = [head for head in row.heads if label_in(row[head], players, heads_row=False)]
        usual = [head for head in row.heads if self._alike.get(head.at)]
        if not said or game.is_over or not all(row[head] and head not in said for head in usual):
            return None
        if said[0].role not in (Role.ASIDE, Role.UNKNOWN) or not said[0].title:
            return None
        try:
            hand = row.hand()
        except WoprError:
            return None
        if not (hand and hand.entry.winners):
            return None
        note, winners = row[said[0]], hand.entry.winners
        won = sum(entry.winners == winners for entry in game.entries)
        right = leads(game.sums) if re.search(LEAD, note, re.I) else {won}
        return None if hand.entry.points in right and not is_average(note) else note

    def could_be_hand(self, row: Row) -> bool:
        """Of a row below the totals."""
        is_remark = self._pad.game.is_over and not row.is_bare
        if not row.cell(Role.NUMBER) and (self._hand or is_remark):
            return False
        try:
            return row.hand() is not None
        except WoprError:
            return row.cell(Role.NUMBER).isdecimal()

    def begins_a_game(self, row: Row) -> bool:
        """The game's number changes, and the last is over or the hands' numbers start again."""
        number, hand = row.cell(Role.GAME), numbers_in(row.cell(Role.NUMBER))
        game, hand_before = self._game, self._hand
        self._game, self._hand = number or game, hand or hand_before
        is_again = hand == [1] < hand_before and self._had_hand_one
        self._had_hand_one |= hand == [1]
        if is_again and number in ("", game) and row.has_figures and not self._pad.game.is_over:
            raise WoprError(
                "The hands' numbers start again, though the game is not over. Number them on, "
                "or if this is another game, give a Game column or the --to that you played to."
            )
        if not game or number in ("", game) or not self._pad.game.entries:
            return False
        return self._pad.game.is_over or (bool(hand) and hand <= hand_before)

    def has_a_row_each(self, row: Row) -> bool:
        """Whether the loser too may have a row for each hand, with 0 in it."""
        by_name = not row.of(Role.PLAYER) and not row.of(Role.WINNER)[0].says(NAMES_THE_WINNER)
        return by_name and bool(row.cell(Role.NUMBER))

    def is_other_players_row(self, row: Row) -> bool:
        last = self.last
        if not (last and self.has_a_row_each(row)):
            return False
        same_hand = all(row.cell(role) == last.cell(role) for role in (Role.NUMBER, Role.GAME))
        return same_hand and row.cell(Role.WINNER) != last.cell(Role.WINNER)

    def claims(self, row: Row) -> list[Claim]:
        """What a row of totals says. A label in a player's column has pushed the figures along."""
        if any(label_in(row[head], self._pad.players, True) for head in row.of(Role.PLAYER)):
            return [Claim(figure) for cell in row.cells for figure in numbers_in(cell)]
        own = [claim for claim in row.claims(Role.TOTAL) if claim.player is not None]
        return [*row.claims(*_FIGURES), *own]

    def odd_cell(self, row: Row) -> str | None:
        """A word where every hand so far has had a number, a date or the dealer."""
        for head in row.heads:
            cell, usual = row[head], self._alike.get(head.at)
            is_word = re.search(r"[^\W\d]", cell) and not DEAD_WORDS.fullmatch(cell)
            if usual and is_word and self._shape(head, cell) != usual:
                return cell
        return None

    def _shape(self, head: Head, cell: str) -> str:
        if head.role in (Role.NUMBER, Role.GAME, Role.LABEL) and re.search(r"\d", cell):
            return "number"
        if head.role is Role.LABEL or (head.at == 0 and head.role is Role.UNKNOWN):
            return "name" if self._pad.players.find(cell) else "number" * cell.isdecimal()
        return ""

    def _plain_figures(self, row: Row) -> list[int | None]:
        heads = row.of(Role.PLAYER) or row.of(Role.POINTS)
        ordered = sorted((head for head in heads if not head.game), key=lambda h: h.player or 0)
        return [points_in(row[head] or "0") for head in ordered]

    def has_the_sums(self, row: Row) -> bool:
        sums = self._pad.game.sums
        if self._pad.players.find(row.cell(Role.WINNER)) and row.of(Role.POINTS):
            return False
        return self._plain_figures(row) == (sums if row.of(Role.PLAYER) else [sum(sums)])

    def is_bare_total(self, row: Row) -> bool:
        """A row of sums with no label has the totals so far, and is not shaped like a hand's."""
        last, heads = self.last, row.of(Role.PLAYER)
        if self._running or last is None or self._pad.game.hands_won < 2 or row.says_dead:
            return False
        if not self.has_the_sums(row):
            return False
        if not heads or (heads[0].at > 0 and last.cells[0] and not row.cells[0]):
            return True
        had_gaps = not all(last[head] for head in heads)
        return all(row[head] for head in heads) and (had_gaps or all(self._pad.game.sums))

    def check_is_hand(self, row: Row) -> None:
        if odd := self.odd_cell(row):
            raise WoprError(
                f"Is the row {quoted(odd)} a hand? If so, write it like the others; "
                "if not, head it Total, or begin the line with '# '."
            )
        sums, figures = self._pad.game.sums, [n for n in self._plain_figures(row) if n]
        unnumbered = self.last and self.last.cell(Role.NUMBER) and not row.cell(Role.NUMBER)
        if unnumbered and self._pad.game.hands_won > 1 and figures == [max(sums) - min(sums)]:
            raise WoprError(
                "Is this a hand, or the difference of the totals? Give it a number like the "
                "others, or head it Difference."
            )

    def see(self, line: int, row: Row, hand: Hand | None) -> None:
        entry = hand.entry if hand else None
        for head in row.of(*_SPARE, *[Role.BONUS] * self._running):
            column = self.spare.setdefault(head.at, SpareColumn(head, has_gaps=bool(self.last)))
            column.see(line, row[head], entry, self._running, row.says_dead)
        if entry is None:
            return
        for head in row.heads:
            if row[head]:
                shape = self._shape(head, row[head])
                self._alike[head.at] = shape if self._alike.get(head.at, shape) == shape else ""
        if not entry.winners:
            return
        self.last = row
        self._first_column_only &= not any(row[h] for h in row.of(Role.PLAYER) if h.at != 1)
        named = self._pad.players.find(row.cells[0]) if row.heads[0].role is Role.UNKNOWN else None
        if named and named.columns != entry.winners and row.of(Role.PLAYER):
            self._named_otherwise = self._named_otherwise or line

    def check_hand(self, row: Row, hand: Hand, totals: Totals) -> None:
        """Once a hand is entered, the row's other figures must be what the sheet now has."""
        if not hand.entry.winners:
            return
        totals.rising.ruled_out |= hand.beside_totals
        for head in row.of(Role.ASIDE):
            if head.says(LEAD) and (lead := points_in(row[head].lstrip("-"))) != hand.entry.points:
                totals.rising.see_lead([lead or 0], self._pad.game.sums)
        own = {hand.entry.points, hand.entry.points - hand.bonus}
        if row.of(Role.PLAYER):
            self._check_columns(row, row.of(Role.POINTS), own, totals)
        for head in row.of(Role.TOTAL):
            may_be_the_hand = head.player is None or row.of(Role.BONUS)
            self._check_columns(
                row, [head], {hand.entry.points} if may_be_the_hand else set(), totals
            )

    def check_scoreless(self, row: Row, totals: Totals) -> None:
        """Where nobody scores, no total may have moved."""
        beside = row.of(Role.POINTS) if row.of(Role.PLAYER) else []
        self._check_columns(row, beside + row.of(Role.TOTAL), set(), totals)

    def _check_columns(self, row: Row, heads: list[Head], own: set[int], totals: Totals) -> None:
        for head in heads:
            figure = points_in(row[head])
            if figure is None and re.search("[1-9]", row[head]):
                self.spare.setdefault(head.at, SpareColumn(head, has_digits=True))
            if not figure or figure in own:
                continue
            way_out = f"Correct it, or give --ignore {quoted(head.title)}."
            if sum(other.title == head.title for other in self.heads) > 1:
                way_out = "If the columns are Hollywood's three games, give --rules hollywood."
            game = head.game if any(other.game for other in self.heads) else None
            claim = Claim(figure, head.player, None if head.player is None else game)
            totals.check([claim], f"The {head.name}", way_out, in_a_hand=True)

    def check_hollywood(self, row: Row, before: list[tuple[int, ...]]) -> None:
        """A hand must stand in just the games that the rules enter it in."""
        figures = row.figures(Role.PLAYER)
        self._later_games |= any(head.game and figure for head, figure in figures.items())
        if not self._later_games:
            return
        for head in row.of(Role.PLAYER):
            player = head.player or 0
            was, now = (
                before[head.game][player],
                self._pad.game.sheet.columns[head.game].points[player],
            )
            allowed = {now, 0 if now == was else now} if self._running else {now - was}
            if figures.get(head, 0) not in allowed:
                does = "enter" if now > was else "do not enter"
                hint = "" if self._running else f" {IF_RUNNING}."
                raise WoprError(
                    f"Hollywood's rules {does} this hand in game {head.game + 1}, unlike the "
                    f"sheet. Give each hand a row, or write it in game 1's columns alone.{hint}"
                )

    def doubts(self) -> Iterator[tuple[int, WoprError]]:
        """What only the whole table shows."""
        yield from filter(None, (column.doubt for column in self.spare.values()))
        if self._named_otherwise and self._first_column_only:
            question = "Is the name in the first column the winner's? Head it Winner or Dealer."
            yield self._named_otherwise, WoprError(question)
