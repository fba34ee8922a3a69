"""The commands, buttons and help of a game. None of them costs the turn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wopr.bots.builtin import LEVELS
from wopr.console.asking import Asking
from wopr.console.panel import knocks
from wopr.console.pickers import choose_level, choose_spread, spread_moves
from wopr.console.scene import Choice, Command, Scene
from wopr.core.errors import WoprError
from wopr.record.fair import fingerprint
from wopr.text.rulebook import explain
from wopr.text.sheet import sheet_lines

if TYPE_CHECKING:
    from wopr.console.table import Table

_MOVES = (
    ("S, STOCK", "draw from the stock"),
    ("D, TAKE", "take the top discard; P or PASS declines one on offer"),
    ("7H, or 3", "discard that card, or the card at that position"),
    ("KNOCK 7H", "discard it and end the hand; GIN 7H with no deadwood"),
)
_TIPS = (
    "It knocks early, so shed unmelded pictures.",
    "Stay low, and you may undercut it.",
    "Do not throw cards of the same rank as, or next in suit to, one it took.",
    "Ranks that it threw are safer.",
)


def table_commands(table: Table) -> list[Command]:
    def rules(_: str) -> None:
        table.show("RULES", explain(table.game.rules, len(table.names)))

    def score(_: str) -> None:
        table.show(
            f"SCORE, TO {table.game.rules.target}", sheet_lines(table.game.sheet, table.names)
        )

    def moves(_: str) -> None:
        panel = table.panel()
        if panel is None:
            raise WoprError("Nothing has been dealt yet.")
        secret = table.match.record.hands[-1].secret
        promise = [f"FINGERPRINT: {fingerprint(secret)}"] if secret else []
        following = table.asking is Asking.NEXT_HAND and table.match.next_fingerprint()
        coming = [f"FINGERPRINT OF THE NEXT HAND: {following}"] if following else []
        table.show("THIS HAND", [*promise, *panel.log, *coming])

    def sort(_: str) -> None:
        sitting = table.match.sitting
        sitting.by_suit = not sitting.by_suit
        table.match.save()
        table.say(f"DEADWOOD SORTED BY {'SUIT' if sitting.by_suit else 'RANK'}.")

    def cut(word: str) -> None:
        table.cut(word)
        if table.asking is Asking.CUT:
            table.deal()

    def spread(card: str) -> None:
        if table.asking not in (Asking.MOVE, Asking.ADVICE):
            raise WoprError("A spread is chosen with a knock, on your turn.")
        choose_spread(table, card)

    def resume(game: str) -> None:
        from wopr.console.opening import resumed_table  # which imports this module, by way of Table

        session = table.session
        others = (waiting.full_id for waiting in session.store.waiting(session.profile))
        chosen = game or next((id_ for id_ in others if id_ != table.match.record.id), None)
        if chosen is None:
            raise WoprError("No other game is waiting.")
        session.replace(table, resumed_table(session, chosen))

    def next_level(level: str) -> None:
        table.next_players = tuple(
            replace(player, bot=level) if player.bot in LEVELS else player
            for player in table.next_players
        )

    partner_help = "as partner, let the hand run without advice" * (len(table.names) == 3)
    return [
        Command(("SPREAD", "SPREADS"), "knock with melds of your choice", spread, "[CARD]"),
        Command(("RUN", "LET IT RUN"), partner_help, lambda _: table.let_run()),
        Command(("SORT",), "order your deadwood by rank or by suit", sort),
        Command(("UNDO",), "take back your last decision", lambda _: table.undo()),
        Command(("MOVES", "LOG"), "every move of this hand", moves),
        Command(("SCORE", "SCORES"), "the score sheet", score),
        Command(("RULES",), "the rules in force", rules),
        Command(("CUT",), "at NEXT HAND?, cut the deck with any word", cut, "WORD"),
        Command(("RESUME",), "change to a game that you left", resume, "[ID]"),
        level_command(table, next_level),
        stats_command(table),
    ]


def level_command(scene: Scene, chosen: Callable[[str], None] = lambda _: None) -> Command:
    run = partial(choose_level, scene, chosen)
    return Command(("LEVEL", "LEVELS"), "how well WOPR plays the next game", run, "[NAME]")


def stats_command(scene: Scene) -> Command:
    def stats(_: str) -> None:
        session = scene.session
        lines = session.plugins.stats_lines(session.store, session.profile, session.ascii_only)
        scene.show("STATS", lines)

    return Command(("STATS", "STATISTICS"), "how you have been doing", stats)


def table_buttons(table: Table) -> list[Choice]:
    asking = table.asking
    lines = {
        Asking.CUT: {"DEAL": ""},
        Asking.HAND_OVER: {"READY": ""},
        Asking.ADVICE: {"NO ADVICE": "", "RUN": "RUN"},
        Asking.NEXT_HAND: {"NEXT HAND": ""},
        Asking.ANOTHER: {"ANOTHER GAME": "Y"},
    }.get(asking, {})
    if asking in (Asking.MOVE, Asking.ADVICE):
        view = table.game.view()
        kinds, left = {move.kind for move in view.legal_moves}, knocks(view)
        lines |= {kind.upper(): kind.upper() for kind in ("stock", "take", "pass") if kind in kinds}
        lines |= {"BIG GIN": "GIN"} if "gin" in kinds else {}
        lines |= {"KNOCK" if all(left.values()) else "GIN": "KNOCK "} if left else {}
        lines |= {"SPREAD": "SPREAD"} if len(spread_moves(view)) > len(left) else {}
    usual = ("HINT", "SORT", "UNDO") if table.match.in_play else ("REVIEW", "SCORE")
    known = {command.words[0] for command in table.commands()}
    lines |= {word: word for word in usual if word in known and asking is not Asking.HAND_OVER}
    return [Choice(label, line) for label, line in lines.items()]


def table_help(table: Table, commands: list[str]) -> list[str]:
    lines = [typed.ljust(16) + does for typed, does in _MOVES]
    if table.session.full_screen:
        lines.append("ARROWS, MOUSE".ljust(16) + "pick a card or a pile; PgUp and PgDn scroll")
    if any(player.bot == "classic" for player in table.match.record.players):
        lines += ["", "AGAINST THIS WOPR", *(f"- {tip}" for tip in _TIPS)]
    return [*lines, "", *commands, "ESC, ESC".ljust(16) + "leave for WOPR's prompt"]
