"""Why one move beats another. The engine says what the gap comes from; the facts show it."""

from __future__ import annotations

from typing import NamedTuple, get_args

from wopr.coach import counting, facts
from wopr.coach.advice import Advice, Option
from wopr.coach.contrasts import Contrast, broken_meld, contrast, gin_prospect, lone, remeld
from wopr.coach.facts import Cause, Ending, Fact
from wopr.core.moves import Move
from wopr.core.spread import deadwood
from wopr.core.view import View

_LEAST_GAP = 0.7  # in points: the causes of any less are lost in the noise
_VISIBLE: tuple[Cause, ...] = ("melds", "danger", "deadwood")
_WITHIN_REACH = 60  # points from the target, beyond which the score is no reason
_ANY_WIN = 5  # points: when neither needs more, the size of a win is no reason
_SECOND_CAUSE = 0.35  # of the first, for a cause to be worth naming too
_CLEAR_GAP = 0.03  # between two shares of endings
_MOST_FACTS = 2
# Facts that add something to the one before, and so are told with it.
_SEQUELS = (facts.Swap, facts.OftenTaken, facts.Early, facts.FewGinOuts)
_ENDINGS: dict[Cause, tuple[tuple[Ending, ...], tuple[Ending, ...]]] = {
    "melds": (("gin", "win"), ("loss", "their_gin")),
    "danger": ((), ("loss", "their_gin")),
    "deadwood": ((), ()),
    "undercut": (("undercut",), ("their_undercut",)),
    "score": (("win", "gin"), ("loss", "their_gin", "their_undercut")),
}
_BY_CAUSE = {"melds": "lost_outs", "danger": "feeding", "deadwood": "high_cards"}
_BY_FACT = {facts.Breaks: "broken_meld", facts.Leaves: "high_cards", facts.KnockDraws: "high_cards"}


class Comparison(NamedTuple):
    """The main `cause` of a gap, the `merits` of the better move and the `faults` of the worse."""

    cause: Cause
    merits: list[Fact]
    faults: list[Fact]


def compare(advice: Advice, better: Option, worse: Option, both: bool = True) -> Comparison:
    """It asks the engine, unless the rules give the answer. `both` sides will be told, or one."""
    view = advice.view
    if plain := _by_the_rules(view, better, worse):
        return plain
    causes = _real_causes(advice, better, worse)
    counted = {cause: _counted(view, better, worse, cause) for cause in causes or _VISIBLE}
    cause = next((cause for cause in counted if counted[cause].faults), next(iter(counted)))
    faults = counted[cause].faults
    merits = [merit for one in dict.fromkeys((cause, *counted)) for merit in counted[one].merits]
    if both and any(isinstance(fault, facts.GivesUp) for fault in faults):
        merits = [merit for merit in merits if not isinstance(merit, facts.KeepsOuts)]
    if not merits and cause == "melds" and better.move.kind == worse.move.kind == "discard":
        merits = _spare(view, better, worse)
    if causes:
        estimated = _estimated(better, worse, cause, is_merit_told=bool(merits))
    else:
        estimated = Contrast(
            [facts.Level(better.move, worse.move)], [facts.Level(worse.move, better.move)]
        )
    merits = _with_headline(view, better, worse, _few(merits or estimated.merits))
    return Comparison(cause, merits, _few(faults or estimated.faults))


def _real_causes(advice: Advice, better: Option, worse: Option) -> list[Cause]:
    """The main one, and any near it in size. There is none if the gap is lost in the noise."""
    if worse.cost - better.cost < _LEAST_GAP:
        return []
    shares = advice.causes(better.move, worse.move)._asdict()
    if advice.view.phase != "discard":  # only a take's discard is known, so only it looks risky
        shares["melds"] += shares.pop("danger")
    if advice.view.rules.target - max(advice.view.scores) > _WITHIN_REACH:
        del shares["score"]
    elif advice.view.rules.target - min(advice.view.scores) <= _ANY_WIN:
        del shares["deadwood"]
    least = _SECOND_CAUSE * max(shares.values())
    found: list[Cause] = [one for one in get_args(Cause) if shares.get(one, 0) >= least > 0]
    return sorted(found, key=lambda cause: -shares[cause]) or ["melds"]


def _spare(view: View, better: Option, worse: Option) -> list[Fact]:
    card = better.move.card
    return lone(view, card, worse.move.card) if card and counting.draws_again(view) else []


def habit_of(move: Move, best: Move, cause: Cause, fault: Fact) -> str:
    """The key in `HABITS` of an error. It follows from the cause that its reason names."""
    if move.kind in ("take", "stock", "pass"):
        return "weak_take" if move.kind == "take" else "missed_take"
    if move.kind != "discard":
        return "early_knock" if best.kind == "discard" else "wrong_knock"
    if best.kind != "discard":
        return "late_knock"
    return _BY_FACT.get(type(fault)) or _BY_CAUSE.get(cause, "other_discard")


def _few(found: list[Fact]) -> list[Fact]:
    first, *others = found
    sequels = [one for one in others if isinstance(one, _SEQUELS) and type(one) is not type(first)]
    return [first, *sequels][:_MOST_FACTS]


def _by_the_rules(view: View, better: Option, worse: Option) -> Comparison | None:
    good, bad = better.move, worse.move
    if good.kind == bad.kind == "discard" and counting.is_dead_anyway(view):
        has_knock = any(move.kind != "discard" for move in view.legal_moves)
        dead: list[Fact] = [facts.EndsDead(good, True) if has_knock else facts.DeadAnyway()]
        return Comparison("melds", dead, [facts.Level(bad, good)])
    wins = counting.wins_game(view, good)
    gives_up = wins and not counting.wins_game(view, bad)
    is_more = counting.is_gin(view, good) and (good.kind == "gin" or not counting.is_gin(view, bad))
    if is_more or gives_up:
        gin = facts.Gin(good, counting.gin_points(view, good), wins)
        merit = facts.SureGin(None) if good.kind == "stock" else gin
        return Comparison(
            "score" if wins else "melds", [merit], [facts.PassesUp(bad, good, gives_up)]
        )
    broken = bad.card and not view.is_last_turn and broken_meld(view, bad.card)
    if broken and good.card and not broken_meld(view, good.card):
        for cause in "deadwood", "melds":
            if merits := contrast(view, better, worse, cause).merits:
                merits = _with_headline(view, better, worse, merits[:1])
                return Comparison("melds", merits, [broken])
    return None


def _with_headline(view: View, better: Option, worse: Option, merits: list[Fact]) -> list[Fact]:
    """What matters most about a move is said first, even if its rival does the same."""
    move, headline = better.move, None
    if counting.is_gin(view, move):
        headline = facts.Gin(move, counting.gin_points(view, move), counting.wins_game(view, move))
        return [headline]
    if move.kind == "discard" and move.card and not counting.is_gin(view, worse.move):
        prospect = gin_prospect(view, move.card)
        may_knock = deadwood(view.hand - move.card) <= view.most_deadwood
        if prospect and (may_knock or not view.most_deadwood):
            others = [one for one in merits if not isinstance(one, (type(prospect), facts.Level))]
            merits = [prospect, *others][:_MOST_FACTS]
        if view.is_last_turn or isinstance(merits[0], facts.Level):
            return merits
        if instead := remeld(view, move.card):
            return [merits[0], instead]
        if broken := broken_meld(view, move.card):
            return [merits[0], facts.WorthBreaking(move.card, broken.meld)]
    return merits


def _counted(view: View, better: Option, worse: Option, cause: Cause) -> Contrast:
    found = contrast(view, better, worse, cause)
    if cause == "score" and round(better.chance, 3) > round(worse.chance, 3):
        yours, theirs = (view.rules.target - score for score in view.scores)
        is_plain = view.sheet is None and not view.rules.hollywood
        needs = (yours, theirs) if is_plain else None
        found.merits.insert(0, facts.Score(better.move, needs, better.chance, worse.chance))
    return found


def _estimated(better: Option, worse: Option, cause: Cause, is_merit_told: bool) -> Contrast:
    """Where nothing can be counted: how the hand ends when it is played out."""
    welcome, unwelcome = _ENDINGS[cause]
    merits = [_shares(better, worse, ending) for ending in _oftener(better, worse, welcome)]
    against = [
        *_oftener(worse, better, unwelcome),
        *_oftener(better, worse, welcome) * is_merit_told,
    ]
    faults = [_shares(worse, better, ending) for ending in against]
    return Contrast(
        [*merits, facts.Share(better.move, cause, True, worse.move)],
        [*faults, facts.Share(worse.move, cause, False, better.move)],
    )


def _oftener(option: Option, rival: Option, endings: tuple[Ending, ...]) -> list[Ending]:
    gaps = {ending: _share(option, ending) - _share(rival, ending) for ending in endings}
    return sorted((one for one in gaps if gaps[one] >= _CLEAR_GAP), key=lambda one: -gaps[one])


def _shares(option: Option, rival: Option, ending: Ending) -> Fact:
    return facts.Oftener(
        option.move, ending, _share(option, ending), rival.move, _share(rival, ending)
    )


def _share(option: Option, ending: Ending) -> float:
    endings = option.endings
    totals = {"win": sum(endings[:3]), "loss": sum(endings[3:6])}
    return float((endings._asdict() | totals)[ending])
