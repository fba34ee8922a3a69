"""What a sheet's header says that each column is."""

import re
from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from wopr.core.errors import WoprError, quoted
from wopr.core.rules import Rules
from wopr.scorepad.entry import points_in
from wopr.scorepad.players import Players, name_key


class Role(Enum):
    PLAYER = auto()  # one player's points
    WINNER = auto()
    POINTS = auto()  # the winner's
    BONUS = auto()
    TOTAL = auto()  # a running total, which is checked
    NUMBER = auto()  # the hand's
    GAME = auto()  # the game's number in a series
    LABEL = auto()  # a date, or the dealer
    ASIDE = auto()  # notes, and numbers that are known not to be points
    UNKNOWN = auto()


class Head(NamedTuple):
    """`player` is whose column it is, and `game` which of Hollywood's three."""

    at: int
    title: str
    role: Role
    player: int | None = None
    game: int = 0

    @property
    def name(self) -> str:
        return f"column {quoted(self.title) if self.title else self.at + 1}"

    def says(self, pattern: str) -> bool:
        return _says(self.title, pattern)


SO_FAR = "running|cumulative|so far"
NAMES_THE_WINNER = "winners?|won|winning"
LEAD = "difference|diff|margin|lead"
_TOTAL = rf"(?:sub)?totals?|sum|cum|{SO_FAR}"
_POINTS = "points?|pts|scores?"
_ASIDE = (
    "notes?|comments?|remarks?|deadwood|dw|count|cards?|upcard|limit|lay ?offs?|laid|table"
    f"|minutes|mins|turns|{LEAD}|stakes?|owes|owed|money|hands|wins|losing|losers?"
)
_OF_THE_GAME = "(game|box|boxes|line|shutout) bonus(es)?"  # which the rules may give already
_NUMBER = "#|no|nr|n|num|number|id"
# The first that fits a heading wins.
_ROLES = (
    (Role.UNKNOWN, rf".*\b{_OF_THE_GAME}.*"),
    (Role.BONUS, r".*\bbonus(es)?\b.*"),
    (Role.NUMBER, rf"(hand|deal|round)s?( ?({_NUMBER}))?|{_NUMBER}"),
    (Role.GAME, rf"game( ?({_NUMBER}))?"),
    (Role.LABEL, r"losers?|.*\b(dealers?|dealt|deals|date|day|time|box|captain|partner)\b.*"),
    (Role.ASIDE, rf"knock(ed)?( value| with| at| on)?|.*\b({_ASIDE})\b.*"),
    (Role.TOTAL, rf".*\b({_TOTAL})\b.*"),
    (Role.POINTS, rf".*\b({_POINTS})\b.*"),
    (Role.WINNER, rf".*\b({NAMES_THE_WINNER}|names?|player|who|scorer|knocker)\b.*"),
)
# Where several columns could be the winner or the points, the plainest heading is.
_BEST = (
    "winner|won by",
    NAMES_THE_WINNER,
    "name|player|who|scorer",
    "points|pts",
    "hand points|hand score",
)


@lru_cache(maxsize=1024)
def words_of(text: str) -> str:
    return " ".join(re.sub(r"[_:.()\[\]*?-]", " ", name_key(text)).split())


@lru_cache(maxsize=1024)
def _says(title: str, pattern: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", words_of(title)))


def read_header(
    row: Sequence[str], players: Players, rules: Rules, ignored: Collection[str]
) -> list[Head] | None:
    """None unless it has a column for each player, or for the winner and the points."""
    if len(row) < 2 or any(points_in(cell) is not None and not players.find(cell) for cell in row):
        return None
    last = max((int(word) for word in ignored if re.fullmatch("[0-9]{1,2}", word)), default=0)
    row = [*row, *[""] * (last - len(row))]
    heads = [_own(at, title, players) or _plain(at, title) for at, title in enumerate(row)]
    heads = [
        Head(head.at, head.title, Role.ASIDE) if _is_ignored(head, ignored) else head
        for head in heads
    ]
    if not _one_each(heads, Role.PLAYER, players):  # then a player called Winner has no column
        heads = [_plain(h.at, h.title) if h.role is Role.PLAYER else h for h in heads]
    heads = _with_games([_settled(head, heads, rules) for head in heads], rules.hollywood)
    heads = _best(_best(heads, Role.WINNER, Role.LABEL), Role.POINTS, Role.TOTAL)
    roles = {head.role for head in heads}
    if Role.NUMBER not in roles:  # then a "game" is a hand
        heads = [h._replace(role=Role.NUMBER) if h.role is Role.GAME else h for h in heads]
    if Role.PLAYER in roles or {Role.WINNER, Role.POINTS} <= roles:
        return heads
    return _of_totals(heads, players, rules.hollywood)


def check_title(row: Sequence[str], players: Players) -> None:
    """The names under a header that is not understood would be taken for the winners."""
    titles = {*map(words_of, row)}
    of_losers = titles & {"deadwood", "penalty"} and not _says(" ".join(row), NAMES_THE_WINNER)
    if of_losers or titles & {"dealer", "loser", "dealt", "dealt by", "who dealt"}:
        raise WoprError(f"This header does not say who won each hand. {how_to_head(players)}")


def how_to_head(players: Players) -> str:
    return f"Head a column for each of {', '.join(players.names)}, or head two Winner and Points."


def _is_ignored(head: Head, ignored: Collection[str]) -> bool:
    return words_of(head.title) in ignored or str(head.at + 1) in ignored


def stacked(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Two rows of a header as one. A merged cell above stands over the cells to its right."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    tops = [top for top, _ in pairs]
    above = [next(filter(None, tops[at::-1]), "") for at in range(len(tops))]
    return [
        f"{over} {low}".strip() if low else top
        for over, (top, low) in zip(above, pairs, strict=True)
    ]


def under_groups(upper: Sequence[str], row: Sequence[str], players: Players) -> list[str]:
    """Names that come twice take their meaning from the row above: `Points`, then `Totals`."""
    pairs = zip(row, stacked(upper, row), strict=False)
    return [
        both if (own := _own(0, both, players)) and own.role is not Role.UNKNOWN else title
        for title, both in pairs
    ]


def is_lower_header(row: Sequence[str]) -> bool:
    """Such as `Points, Total, Points, Total`, under the players' names."""
    roles = [_plain(0, cell).role for cell in row if cell]
    return len(roles) > 1 and Role.UNKNOWN not in roles and not re.search(r"\d", "".join(row))


def _plain(at: int, title: str) -> Head:
    words = words_of(title)
    role = next((role for role, form in _ROLES if re.fullmatch(form, words)), Role.UNKNOWN)
    return Head(at, title, role)


def _own(at: int, title: str, players: Players) -> Head | None:
    """A column such as `Ann`, `Ann's score`, `Total Ann` or `Ann, game 2`."""
    found = players.find(title)
    if found and len(found.columns) == 1 and not found.partner:
        return Head(at, title, Role.PLAYER, found.columns[0])
    words = words_of(title)
    for player, name in sorted(enumerate(players.names), key=lambda pair: -len(pair[1])):
        rest, count = re.subn(rf"(?<!\S){re.escape(words_of(name))}s?(?!\S)", " ", words, count=1)
        if not count or not words_of(name):
            continue
        rest = re.sub(rf"\b(({_POINTS})( won)?|hand|for|of|(game ?|g)?[123])\b|\+", " ", rest)
        role = _plain(at, rest).role if rest.strip() else Role.PLAYER
        if role in (Role.PLAYER, Role.TOTAL, Role.BONUS):
            return Head(at, title, role, player)
        return Head(at, title, Role.ASIDE if role is Role.ASIDE else Role.UNKNOWN)
    return None


def _one_each(heads: list[Head], role: Role, players: Players) -> bool:
    return len({head.player for head in heads if head.role is role} - {None}) == len(players.names)


def _settled(head: Head, heads: list[Head], rules: Rules) -> Head:
    """Two headings whose meaning depends on the rules, or on the other columns."""
    if rules.box_bonus and head.says(_OF_THE_GAME):
        return Head(head.at, head.title, Role.ASIDE)
    if head.role in (Role.POINTS, Role.TOTAL) and head.player is None:
        plain = rf"\b({_POINTS}|{_TOTAL}|{NAMES_THE_WINNER}|hand|game|scored|grand)\b|\W"
        is_named = re.sub(plain, "", words_of(head.title))  # as `Cy's points` is
        if is_named and any(other.role is Role.PLAYER for other in heads):
            return head._replace(role=Role.UNKNOWN)
    return head


def _with_games(heads: list[Head], hollywood: bool) -> list[Head]:
    """A player's second and third columns are Hollywood's games, or else running totals."""
    result: list[Head] = []
    for head in heads:
        game = sum(h.role is head.role and h.player == head.player for h in heads[: head.at])
        if head.player is None or head.role is Role.BONUS or not game:
            result.append(head)
        elif hollywood and game < 3:
            result.append(head._replace(game=game))
        else:
            result.append(head._replace(role=Role.TOTAL))
    return result


def _best(heads: list[Head], role: Role, others: Role) -> list[Head]:
    def rank(head: Head) -> int:
        return next((at for at, form in enumerate(_BEST) if head.says(form)), len(_BEST))

    best = min((head for head in heads if head.role is role), key=rank, default=None)
    return [h._replace(role=others) if h.role is role and h is not best else h for h in heads]


def _of_totals(heads: list[Head], players: Players, hollywood: bool) -> list[Head] | None:
    """With no column for a hand's points, the totals are all there is to read."""
    totals = [head for head in heads if head.role is Role.TOTAL]
    if _one_each(heads, Role.TOTAL, players):
        own = [
            h._replace(role=Role.PLAYER) if h in totals and h.player is not None else h
            for h in heads
        ]
        return _with_games(own, hollywood)
    if totals and totals[0].player is None and any(head.role is Role.WINNER for head in heads):
        return [h._replace(role=Role.POINTS) if h is totals[0] else h for h in heads]
    return None
