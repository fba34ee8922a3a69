"""One row under a header: who won its hand, and by how much."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wopr.core.errors import WoprError, quoted
from wopr.scorepad.entry import (
    DEAD,
    DEAD_WORDS,
    Entry,
    Kind,
    kind_in,
    points_in,
    read_points,
    without_kind,
)
from wopr.scorepad.pad import Pad
from wopr.scorepad.players import Scorer, name_key
from wopr.scorepad.sheets.header import NAMES_THE_WINNER, Head, Role
from wopr.scorepad.sheets.running import IF_RUNNING
from wopr.scorepad.sheets.totals import Claim
from wopr.text.rows import uncommented

SCORED = (Role.PLAYER, Role.WINNER, Role.POINTS, Role.BONUS, Role.TOTAL)
_BLANK = re.compile(r"[-–—]*|no|none|nobody|no one|n/a", re.IGNORECASE)


class Hand(NamedTuple):
    """`bonus` is the part of the entry's points that stood in a column of its own."""

    entry: Entry
    bonus: int = 0
    beside_totals: bool = False  # the players' own columns hold their totals after it


class Row:
    """A row's cells, by the header's columns."""

    def __init__(self, heads: list[Head], cells: list[str], pad: Pad, running: bool) -> None:
        extra = [Head(at, "", Role.UNKNOWN) for at in range(len(heads), len(cells))]
        self.heads, self.cells = heads + extra, [*cells, *[""] * (len(heads) - len(cells))]
        self._pad, self._players, self._running = pad, pad.players, running
        for head in self.of(*SCORED):  # in any other column, a `#` is part of a note
            cell = self.cells[head.at]
            if "#" in cell and uncommented(cell) != cell and not self._players.find(cell):
                self.cells[head.at] = uncommented(cell).strip()
                if all(
                    h.role not in SCORED or not self.cells[h.at] for h in self.heads[head.at + 1 :]
                ):
                    self.cells[head.at + 1 :] = [""] * (len(self.cells) - head.at - 1)
        self._filled = [
            "" if _BLANK.fullmatch(cell) and not self._players.find(cell) else cell
            for cell in self.cells
        ]

    def __getitem__(self, head: Head) -> str:
        return self._filled[head.at]

    def of(self, *roles: Role) -> list[Head]:
        return [head for head in self.heads if head.role in roles]

    def cell(self, role: Role) -> str:
        return next((self[head] for head in self.of(role)), "")

    def is_name(self, head: Head) -> bool:
        """A player may be called Gin or Total."""
        return (
            head.role is not Role.NUMBER
            and not head.says("result")
            and bool(self._players.find(self[head]))
        )

    @cached_property
    def says_dead(self) -> bool:
        return any(DEAD_WORDS.fullmatch(self[h]) and not self.is_name(h) for h in self.heads)

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but a score in it."""
        return not any(self[head] for head in self.heads if head.role not in SCORED)

    @property
    def is_by_the_hand(self) -> bool:
        """Whether the header says that the figures are each hand's."""
        return all(head.says("hand") for head in self.of(Role.PLAYER, Role.POINTS))

    @property
    def has_figures(self) -> bool:
        return any(re.search("[1-9]", self[head]) for head in self.of(Role.PLAYER, Role.POINTS))

    def figures(self, *roles: Role) -> dict[Head, int]:
        cells = {head: self[head] for head in self.of(*roles)}
        return {
            head: read_points(without_kind(cell)[0])
            for head, cell in cells.items()
            if cell and not DEAD_WORDS.fullmatch(cell)
        }

    def claims(self, *roles: Role) -> Iterator[Claim]:
        """Its numbers, taken as totals."""
        named = self._players.find(self.cell(Role.WINNER))
        is_hollywood = any(head.game for head in self.heads)
        for head in self.of(*roles):
            player = named.columns[0] if named and head.player is None else head.player
            game = head.game if is_hollywood and head.player is not None else None
            yield from (Claim(figure, player, game) for figure in numbers_in(self[head]))

    def hand(self) -> Hand | None:
        """None for a row with nothing in it that scores."""
        if not self.of(Role.PLAYER):
            entry = self._by_winner(self._running)
        elif hand := self._beside_totals():
            return hand
        else:
            entry = self._by_players()
            self._check_winner(entry)
        return self._with_bonus(entry)

    def _by_winner(self, running: bool) -> Entry | None:
        name = self.cell(Role.WINNER)
        if not self._players.find(name) and (not name or self.says_dead):
            if any(self.figures(Role.POINTS).values()) and not (running and self.says_dead):
                raise WoprError("This row has points, and no winner. Name one, or head it Total.")
            return DEAD if self.says_dead else None
        scorer = self._players.named(name)
        self._check_won(scorer)
        points = read_points(without_kind(self.cell(Role.POINTS))[0])
        if running:
            if len({self._pad.game.sums[player] for player in scorer.columns}) > 1:
                raise WoprError("Two players cannot share a running total. Give each a column.")
            points = gain(points, self._pad.game.sums[scorer.columns[0]], name)
        return Entry(scorer.columns, points, self._kind(), scorer.partner)

    def _check_won(self, scorer: Scorer) -> None:
        """A name under `Player` or `Knocker` is not always the winner's, nor the only one."""
        head = self.of(Role.WINNER)[0]
        lost = "undercut" if head.says("knocker") else "lost|loss|loses?|l"
        said = any(re.fullmatch(lost, self[h], re.I) for h in self.of(Role.UNKNOWN, Role.ASIDE))
        if said and not head.says(NAMES_THE_WINNER):
            raise WoprError(
                f"The name in {head.name} did not win. Head the winner's column Winner."
            )
        if len(self._players.names) < 3 or any(h.says("box|captain") for h in self.heads):
            return
        for other in self.of(Role.LABEL):
            found = self._players.find(self[other]) if other.says("partner|winner") else None
            if found and found.columns[0] not in scorer.columns:
                both = self._players.spelled(scorer.columns + found.columns)
                raise WoprError(f"Does {self[other]} score too? Then write the winner as {both}.")

    def _beside_totals(self) -> Hand | None:
        if not (self.of(Role.WINNER) and self.of(Role.POINTS)):
            return None
        try:
            hand, totals = self._with_bonus(self._by_winner(False)), self.figures(Role.PLAYER)
        except WoprError:
            return None
        if hand is None or not hand.entry.winners:
            return None
        for head, total in totals.items():
            won = hand.entry.points if head.player in hand.entry.winners else 0
            if head.game or total != self._before(head) + won:
                return None
        return hand._replace(beside_totals=True)

    def _before(self, head: Head) -> int:
        game, player = self._pad.game, head.player or 0
        is_hollywood = any(head.game for head in self.heads)
        return game.sheet.columns[head.game].points[player] if is_hollywood else game.sums[player]

    def _by_players(self) -> Entry | None:
        """The losers' cells are empty or 0; or, in running totals, as they were."""
        written = self.figures(Role.PLAYER)
        unchanged = all(figure in (0, self._before(head)) for head, figure in written.items())
        if self.says_dead and unchanged:
            return DEAD
        if self._running:
            written = {
                head: figure and gain(figure, self._before(head), head.title)
                for head, figure in written.items()
            }
        scored = {head: points for head, points in written.items() if points}
        if not scored:
            return self._scoreless({head.player or 0 for head in written})
        winners = tuple(sorted({head.player or 0 for head in scored}))
        if len({*scored.values()}) > 1 or len(winners) == len(self._players.names):
            way_out = (
                "Give each hand a row"
                if self._running
                else f"{IF_RUNNING}. If not, give each hand a row"
            )
            raise WoprError(
                f"This row does not show who won. {way_out}, with its points under the winner."
            )
        return Entry(winners, max(scored.values()), self._kind())

    def _scoreless(self, written: set[int]) -> Entry | None:
        """`0,0` is a dead hand. A 0 beside an empty cell is a hand won on a tie."""
        if named := self._stated_winner():
            if not written:
                raise WoprError("This row has a winner, and no points. Write them, even if 0.")
            return Entry(named.columns, 0)
        if not written or len(written) == len(self._players.names):
            return DEAD if written else None
        if self._running and any(self.figures(Role.PLAYER).values()):
            rules = self._pad.rules
            if rules.tie == "knocker" and (rules.box_bonus or rules.hollywood):
                raise WoprError(
                    "No total changes in this row. Write dead in it or, for a hand won with no "
                    "points, 0 under its winner."
                )
            return DEAD
        return Entry(tuple(sorted(written)), 0)

    def _stated_winner(self) -> Scorer | None:
        heads = [head for head in self.of(Role.WINNER) if head.says(NAMES_THE_WINNER)]
        return self._players.find(self[heads[0]]) if heads else None

    def _check_winner(self, entry: Entry | None) -> None:
        named = self._stated_winner()
        if entry and entry.winners and named and not {*named.columns} <= {*entry.winners}:
            under = self._players.spelled(entry.winners)
            raise WoprError(
                f"The winner is {self.cell(Role.WINNER)}, but the points are under {under}. "
                "Correct one of them."
            )

    def _with_bonus(self, entry: Entry | None) -> Hand | None:
        bonuses = {} if self._running else self._bonuses()
        for head in bonuses:
            if not (entry and entry.winners) or head.player not in (None, *entry.winners):
                raise WoprError(
                    f"The bonus in {head.name} is not for a hand's winner. Write it in that hand's "
                    "row. A game's own bonuses come from --rules."
                )
        if entry is None:
            return None
        bonus = sum(n for head, n in bonuses.items() if head.player in (None, entry.winners[0]))
        return Hand(entry._replace(points=entry.points + bonus), bonus)

    def _bonuses(self) -> dict[Head, int]:
        for head in self.of(Role.BONUS):
            if self[head] and points_in(without_kind(self[head])[0]) is None:
                raise WoprError(
                    f"A bonus is a number, not {quoted(self[head])}. If the points include it, "
                    f"give --ignore {quoted(head.title)}."
                )
        bonuses = {head: bonus for head, bonus in self.figures(Role.BONUS).items() if bonus}
        if bonuses and any(head.says("totals?") for head in self.of(Role.POINTS)):
            title = quoted(next(iter(bonuses)).title)
            raise WoprError(
                f"Does the total include the bonus? If so, give --ignore {title}; "
                "if not, head that column Points."
            )
        return bonuses

    def _kind(self) -> Kind:
        """`gin` may stand in any cell, or head a column of ticks."""
        for head in self.heads:
            cell = self[head]
            if name_key(cell) in ("", "0", "n", "false") or self.is_name(head):
                continue
            kind = without_kind(cell)[1] if head.role in SCORED else kind_in(cell)
            if head.player is None:
                kind = kind or kind_in(re.sub(r"(?i) bonus|\?", "", head.title))
            if kind and kind != "knock":
                return kind
        return "knock"


def gain(total: int, before: int, name: str) -> int:
    if total < before:
        raise WoprError(
            f"A running total cannot fall, as {name}'s does from {before} to {total}. "
            "If these are each hand's points, leave out --running."
        )
    return total - before


def numbers_in(text: str) -> list[int]:
    whole = points_in(text)
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    return [int(n) for n in re.findall(r"[0-9]{1,12}", plain)] if whole is None else [whole]
