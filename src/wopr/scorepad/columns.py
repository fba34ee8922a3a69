"""Which columns of a spreadsheet's tally matter, by its header."""

import re
from collections.abc import Sequence

_NAME_HEADS = ("winner", "won by", "name", "player", "who", "scorer")
_POINTS_HEADS = ("points", "pts", "score", "hand points", "hand score", "total points")
_RUNNING = re.compile(r"\b(totals?|running|cumulative|so far|sum)\b")
_OF_A_HAND = r"\(?(?:hand )?(?:points|pts|score)\)?"


def entry_columns(heads: list[str], exact: bool) -> list[int]:
    """The columns of the winner's name and of the hand's points, or none."""
    found = [_column(heads, _NAME_HEADS, exact), _column(heads, _POINTS_HEADS, exact)]
    return [] if -1 in found or found[0] == found[1] else found


def player_columns(heads: list[str], names: Sequence[str]) -> list[int]:
    """For each player, the column headed as in `Ann`, `Ann's score` or `Points Ann`; or none."""
    found = [_column_of(name, heads) for name in names]
    return [] if -1 in found else found


def are_running_totals(heads: list[str], names: Sequence[str]) -> bool:
    """Whether each player has a column such as `Ann total`."""
    return bool(player_columns([" ".join(_RUNNING.sub("", head).split()) for head in heads], names))


def _column_of(name: str, heads: list[str]) -> int:
    if name in heads:
        return heads.index(name)
    own = re.compile(rf"(?:{_OF_A_HAND}:? (?:for )?)?{re.escape(name)}s?(?: {_OF_A_HAND})?")
    return next((at for at, head in enumerate(heads) if own.fullmatch(head)), -1)


def _column(heads: list[str], words: Sequence[str], exact: bool) -> int:
    """The column with one of these heads, or else one that mentions it; -1 if there is none."""
    found = [heads.index(word) for word in words if word in heads]
    if not exact:
        split = [re.split(r"[\W_]", head) for head in heads]
        loose = [at for word in words for at, parts in enumerate(split) if word in parts]
        found += sorted(loose, key=lambda at: bool(_RUNNING.search(heads[at])))
    return [*found, -1][0]
