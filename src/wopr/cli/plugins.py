"""What `lab` and `coach` add to the table. Each is imported only when it is first used."""

from wopr.bots.bot import Bot, Earlier
from wopr.console.coaching.commands import lobby_commands, table_commands
from wopr.console.plugins import Plugins
from wopr.console.scene import Scene
from wopr.console.session import Session
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.store.store import Store


def _load_bot(spec: str) -> Bot:
    from wopr.lab.seating import load_bot

    return load_bot(spec)


def _tutorial(session: Session) -> Scene:
    from wopr.console.coaching.tutorial import Tutorial

    return Tutorial(session)


def _drills(session: Session) -> Scene:
    from wopr.console.coaching.drills import Drills

    return Drills(session)


def _reason(view: View, move: Move, earlier: Earlier) -> str:
    from wopr.coach.hints import partner_reason

    return partner_reason(view, move, earlier)


def _objection(view: View, move: Move, earlier: Earlier, them: str) -> list[str]:
    from wopr.coach.hints import objection

    return objection(view, move, earlier, them)


def _stats_lines(store: Store, profile: str, ascii_only: bool) -> list[str]:
    from wopr.coach.skill import skill_lines
    from wopr.stats.page import stats_lines

    return stats_lines(store, profile, ascii_only, skill_lines(store, profile, ascii_only))


def plugins() -> Plugins:
    return Plugins(
        load_bot=_load_bot,
        table_commands=table_commands,
        lobby_commands=lobby_commands,
        lessons={"tutorial": _tutorial, "drills": _drills},
        reason=_reason,
        objection=_objection,
        stats_lines=_stats_lines,
    )
