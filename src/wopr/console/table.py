"""The conversation of a game: whose turn it is, what is asked, and what is told."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from wopr.bots.bot import Bot
from wopr.bots.builtin import LEVELS, built_in_bot
from wopr.console import speech
from wopr.console.asking import Asking, Keyboard
from wopr.console.commands import table_buttons, table_commands, table_help
from wopr.console.panel import Panel, opening, picking
from wopr.console.scene import Choice, Command, Progress, Scene, Work
from wopr.console.seats import BotSeat, shown_names
from wopr.console.session import Session
from wopr.console.showing import deal_lines, game_panel, seat_names, told_history
from wopr.console.typed import read_move, words_of
from wopr.core.errors import WoprError, quoted
from wopr.core.game import Game
from wopr.core.moves import Event, Move
from wopr.core.view import View
from wopr.record.record import Record
from wopr.room.match import Match, next_record, seed_for
from wopr.store.store import GameTakenError
from wopr.text.grammar import does
from wopr.text.narration import event_line, move_words, prompt_for, situation

YES = ("Y", "YES", "OK", "AGAIN")
NO = ("N", "NO")
BOT_PAUSE = 0.3


class Table(Scene):
    """`bots` holds, by player, any bot that is not to be built from its name in the record."""

    def __init__(
        self,
        session: Session,
        record: Record,
        *,
        bots: Mapping[int, Bot] | None = None,
        profile: str | None = None,
        saved: bool = True,
    ) -> None:
        super().__init__(session)
        self.profile = profile or session.profile
        self.saved = saved
        self._given = dict(bots or {})
        self._sit(record)

    def _sit(self, record: Record) -> None:
        self.match = Match(record, self._save)
        self.names = shown_names(record.players)
        self.next_players = record.players
        self._keyboard = Keyboard(self.match, self.session.full_screen)
        self.people = self._keyboard.people
        self._advised: View | None = None
        self._objected: tuple[View, Move] | None = None
        self._bots = {
            at: BotSeat(
                partial(self._bot, at, player.bot), seed_for(self.match.sitting.root, f"bot {at}")
            )
            for at, player in enumerate(record.players)
            if player.bot is not None
        }

    def _bot(self, player: int, name: str) -> Bot:
        return self._given[player] if player in self._given else built_in_bot(name)

    def _save(self, record: Record, game: Game) -> None:
        try:
            if self.saved:
                self.session.store.save(self.profile, record, game)
        except GameTakenError:
            self.session.close(self)
            raise

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def level(self) -> str | None:
        """WOPR's level, when one person plays against WOPR alone."""
        bots = {player.bot for player in self.match.record.players if player.bot}
        return bots.pop() if len(self.people) == len(bots) == 1 and bots <= set(LEVELS) else None

    @property
    def asking(self) -> Asking:
        return self._keyboard.asking

    @property
    def prompt(self) -> str:
        asking = self.asking
        fixed = {
            Asking.CUT: "CUT WORD?",
            Asking.NOBODY: "WAIT:",
            Asking.NEXT_HAND: "NEXT HAND?",
            Asking.ANOTHER: "ANOTHER GAME?",
        }
        if asking in fixed:
            return fixed[asking]
        asked = {Asking.HAND_OVER: "READY?", Asking.ADVICE: "YOUR ADVICE?"}
        question = asked.get(asking) or prompt_for(self.game.view())
        return question if len(self.people) == 1 else f"{self._asked}, {question}"

    @property
    def is_curtain(self) -> bool:
        return self.asking is Asking.HAND_OVER and self._keyboard.holder is not None

    @property
    def _asked(self) -> str:
        return self.names[self._keyboard.decider or 0]

    @property
    def viewer(self) -> int:
        return self._keyboard.viewer

    def own_view(self) -> View:
        """What the person at the keyboard may know of the hand in play."""
        if not self.match.in_play or self.asking is Asking.HAND_OVER:
            raise WoprError("That is for a hand in play, when your cards are up.")
        return self.game.deal.view(self._keyboard.seat)

    @property
    def opponent(self) -> str:
        return seat_names(self.game, self.names)[1 - self._keyboard.seat]

    def told_history(self) -> list[Event]:
        return told_history(self.game, self._keyboard.seat, self._keyboard.told)

    def panel(self) -> Panel | None:
        asking = self.asking
        if asking is Asking.CUT:
            return None
        keyboard, by_suit = self._keyboard, self.match.sitting.by_suit
        panel = game_panel(
            self.game,
            self.names,
            keyboard.seat,
            keyboard.sight,
            told=keyboard.told,
            by_suit=by_suit,
        )
        if self.level and self.saved:
            panel = replace(panel, title=f"{panel.title}   LEVEL {self.level.upper()}")
        if asking not in (Asking.MOVE, Asking.ADVICE):
            return panel
        view = self.game.view()
        return replace(panel, opening=opening(view), picking=picking(view))

    def commands(self) -> list[Command]:
        return [
            *self.session.plugins.table_commands(self),
            *table_commands(self),
            *super().commands(),
        ]

    def buttons(self) -> list[Choice]:
        return [*table_buttons(self), *super().buttons()]

    def help_lines(self) -> list[str]:
        return table_help(self, super().help_lines())

    def start(self) -> None:
        if self.match.record.hands:
            speech.resumption(self)
            self.announce()
            return
        speech.beginning(self)
        if self.match.sitting.wait_for_cut and self.people and self.match.next_fingerprint():
            self.match.save()
            self.say("TYPE ANY WORD TO CUT THE DECK, OR ENTER FOR NONE.")
        else:
            self.deal()

    def leave(self) -> None:
        speech.parting(self)
        super().leave()

    def finish(self) -> None:
        for bot in self._given.values():
            bot.close()

    def answer(self, line: str) -> None:
        words, asking = words_of(line), self.asking
        if asking is Asking.MOVE:
            self.attempt(self._read_move(line))
        elif asking is Asking.ADVICE:
            self._advise(self._read_move(line) if words else None)
        elif asking is Asking.HAND_OVER:
            if words not in ("", "READY", *YES):
                raise WoprError(
                    f"It is {self._asked}'s turn. Enter turns up {self._asked}'s cards."
                )
            self._keyboard.holder = self._keyboard.decider
            self.announce()
        elif asking is Asking.CUT:
            if words:
                self.cut(line)
            self.deal()
        elif words in NO and (words, asking) != ("N", Asking.NEXT_HAND):  # N might mean "next"
            self.leave()
        elif asking is Asking.NEXT_HAND and words in ("", "NEXT", "NEXT HAND", "DEAL", *YES):
            self.deal()
        elif asking is Asking.NEXT_HAND:
            raise WoprError(f"This hand is over, so not {quoted(words)}. Enter deals; LEAVE stops.")
        elif words in YES:
            self._sit(next_record(self.match.record, self.next_players))
            self.start()
        else:
            raise WoprError("The game is over. Type Y for another, or N to stop.")

    def _read_move(self, line: str) -> Move:
        panel = self.panel()
        assert panel
        return read_move(line, self.game.view(), panel.near.order)

    def cut(self, word: str) -> None:
        self.say(f"THE DECK IS CUT WITH {self.match.cut(word)}.")

    def deal(self) -> None:
        self.match.deal()
        self._keyboard.holder = None
        for line in deal_lines(self.game, self.names):
            self.say(line, "move")
        self.announce()

    def undo(self) -> None:
        self._keyboard.check_undo()
        self.match.undo()
        self._advised = self._keyboard.holder = None
        self.say("TAKEN BACK. THE SAME CARDS FOLLOW, AND THE GAME COUNTS AS ASSISTED.")
        self.announce()

    def choose(self, move: Move) -> None:
        """A legal move from the person being asked: a captain's own, or a partner's advice."""
        if self.asking is Asking.ADVICE:
            self._advise(move)
        else:
            self.attempt(move)

    def attempt(self, move: Move) -> None:
        """A person's legal move, before it takes effect. A tutor may stop it once."""
        view = self.game.view()
        if not self.match.sitting.tutor or self._objected == (view, move):
            self.play(move)
            return

        def decide(objection: list[str]) -> None:
            if not objection:
                self.play(move)
                return
            self._objected = view, move
            for line in objection:
                self.say(line)
            self.say("CHOOSE AGAIN, OR REPEAT THE MOVE TO PLAY IT ANYWAY.")

        earlier, them = self.match.earlier(self.game.turn), self.opponent
        check = partial(self.session.plugins.objection, view, move, earlier, them)
        self.session.think(Work("CHECKING", lambda _: check(), decide))

    def play(self, move: Move) -> None:
        self.match.play(move)
        self.say(event_line(self.told_history()[-1], seat_names(self.game, self.names)), "move")
        if not self.match.in_play:
            speech.hand_ending(self)
        self.announce()

    def announce(self) -> None:
        """Say what goes with the prompt that comes next."""
        asking, advice = self.asking, self.match.sitting.advice
        if asking is Asking.HAND_OVER:
            self.say(f"PASS THE KEYBOARD TO {self._asked}, THEN PRESS ENTER.")
        elif asking is Asking.ADVICE:
            self.say("AS PARTNER: TYPE A MOVE TO ADVISE IT, ENTER FOR NONE, OR RUN TO JUST WATCH.")
        elif asking is Asking.MOVE:
            self.say(situation(self.game.view()))
            if advice:
                self._tell_advice(Move.parse(advice))
        elif asking is Asking.NEXT_HAND:
            speech.commitment(self)
        elif asking is Asking.ANOTHER:
            speech.game_ending(self)

    def let_run(self) -> None:
        if self.asking is not Asking.ADVICE:
            raise WoprError("RUN is for a partner who is asked for advice.")
        self.match.sitting.let_run = True
        self._advise(None)

    def _advise(self, move: Move | None) -> None:
        self.match.sitting.advice = str(move or "")
        self.match.save()
        self.announce()

    def _tell_advice(self, move: Move, reason: str = "") -> None:
        partner = self.names[self.game.partner or 0]
        self.say(
            f"{does(partner, 'ADVISE')}: {move_words(move, self.game.view())}. {reason}".strip()
        )

    def work(self) -> Work | None:
        asking, game = self.asking, self.game
        if asking is Asking.NOBODY:
            return self.bot_turn(BOT_PAUSE)
        if asking is Asking.MOVE and game.partner in self._bots and self.match.captain_chooses:
            return self._consult(game.partner) if self._advised != game.view() else None
        return None

    def bot_turn(self, pause: float) -> Work:
        player, view = self.game.turn, self.game.view()
        seat, earlier = self._bots[player], self.match.earlier(player)
        name, advice = self.names[player], self.match.sitting.advice

        def moved(move: Move) -> None:
            if advice:
                self.say(f"{name} {'AGREES' if Move.parse(advice) == move else 'DISAGREES'}.")
            self.play(move)

        think = f"{name} IS THINKING"
        return Work(think, lambda _: seat.move(view, earlier), moved, pause, self._stop)

    def _consult(self, partner: int) -> Work:
        view, earlier = self.game.view(), self.match.earlier(partner)

        def advise(_: Progress) -> tuple[Move, str]:
            move = self._bots[partner].move(view, earlier)
            return move, self.session.plugins.reason(view, move, earlier)

        def tell(advice: tuple[Move, str]) -> None:
            self._advised = view
            self._tell_advice(*advice)

        return Work(f"{self.names[partner]} IS THINKING", advise, tell, failed=self._stop)

    def _stop(self, error: WoprError) -> None:
        self.say(f"A BOT CANNOT GO ON. {error}", "error")
        self.leave()
