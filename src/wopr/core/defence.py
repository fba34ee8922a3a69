"""A defence as it was laid down at a real table, where people miss lay-offs and melds."""

from __future__ import annotations

import re
from typing import NamedTuple

from wopr.core import solver
from wopr.core.cards import CARDS, Hand, hand_of
from wopr.core.errors import NotationError, SpreadError
from wopr.core.notation import RANK_NAMES, SUIT_NAMES, check_length, read_groups, tidy
from wopr.core.result import Result, compared
from wopr.core.rules import Rules
from wopr.core.spread import Spread, arrange, laid_out

_LAY_OFF = r"\b(?:(?:lay(?:s|ing)?|laid)[ -]?)?offs?\b"
_NO_LAY_OFFS = rf"\b(?:no|nothing)\s+{_LAY_OFF}|{_LAY_OFF}\W*(?:none|nothing)\b"
_NO_MELDS = r"\bno\s+melds?\b"
_JOINING = r"\b(?:and|melds?)\b:?|[:.]"
_CARD_WORD = "|".join([r"\d\w*|[ajqkt]\w?|[cdhs]\w\d?|of", *RANK_NAMES, *SUIT_NAMES])


def is_meant_for_defence(text: str) -> bool:
    """Whether it tells of lay-offs in a defence's own words. Its cards may still be mistyped."""
    words = tidy(text).lower()
    if not re.search(_LAY_OFF, words):
        return False
    for phrase in (_NO_LAY_OFFS, _NO_MELDS, _LAY_OFF, _JOINING):
        words = re.sub(phrase, " ", words)
    rest = re.findall(r"\w+", words)
    return all(re.fullmatch(_CARD_WORD, word) for word in rest) and bool(
        rest or "no" in text.lower()
    )


class Defence(NamedTuple):
    """The defender's `layoffs` and own `melds`. With `melds` None, the rest is melded at best."""

    melds: tuple[Hand, ...] | None
    layoffs: Hand

    @staticmethod
    def parse(text: str) -> Defence:
        """Read `7D 8D 9D / 6S 6C 6D, lay off 5H`, either half of it, or `no lay-offs`."""
        check_length(text)
        words, unlaid = re.subn(_NO_LAY_OFFS, " ", tidy(text).lower())
        words, unmelded = re.subn(_NO_MELDS, " ", words)
        own, *laid = re.split(_LAY_OFF, re.sub(_JOINING, " ", words))
        melds = tuple(Hand(CARDS[card] for card in group) for group in read_groups(own))
        layoffs = Hand(" ".join(laid).replace("/", " "))
        contrary = (unlaid and layoffs) or (unmelded and melds) or (laid and not layoffs)
        if contrary or not (melds or layoffs or unlaid or unmelded):
            raise NotationError(
                "A defence is written as its melds and then its lay-offs, as in "
                "`7D 8D 9D / 6S 6C 6D, lay off 5H`, or as `no lay-offs`."
            )
        return Defence(melds if melds or unmelded else None, layoffs)

    def __str__(self) -> str:
        laid = f"lay off {self.layoffs}" if self.layoffs else "no lay-offs"
        if self.melds is None:
            return laid
        return f"{' / '.join(map(str, self.melds)) or 'no melds'}, {laid}"


def defended(best: Result, defence: Defence, rules: Rules) -> Result:
    """The knock that `best` settled, scored against this defence instead."""
    if best.knocker is None:
        raise SpreadError("Nobody knocked in this hand, so it has no defence.")
    shown, laid = best.spreads[best.knocker], defence.layoffs
    held = best.spreads[1 - best.knocker].hand + best.layoffs
    if laid - held:
        raise SpreadError(f"The defender does not hold {laid - held} to lay off.")
    if laid and best.kind == "gin" and not rules.gin_layoffs:
        raise SpreadError("Nothing is laid off on gin, unless gin_layoffs is set.")
    if stray := laid - hand_of(solver.reachable(shown.set_mask, shown.run_mask, laid.mask)):
        raise SpreadError(f"{stray} cannot be laid off on the knocker's melds.")
    answer = _answer(held - laid, defence)
    return compared(shown, answer, laid.mask, best.knocker, rules, best.doubled)


def _answer(kept: Hand, defence: Defence) -> Spread:
    melds = defence.melds
    if melds is None:
        return arrange(kept)
    if twice := next(filter(None, (meld & defence.layoffs for meld in melds)), None):
        raise SpreadError(f"{twice} cannot be both melded and laid off.")
    return laid_out(kept, melds)
