"""A game and its record, kept in step: dealing, moving, taking back and saving."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from wopr.core.cards import Card
from wopr.core.deck import Deck
from wopr.core.errors import WoprError
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.rules import Rules
from wopr.core.seating import draw_for_roles, roles_from
from wopr.core.view import View
from wopr.record.fair import clean_cut, fair_deck, fingerprint, new_root, secret_for
from wopr.record.record import HandRecord, Player, Record, Sitting

Save = Callable[[Record, Game], None]


def seed_for(root: str, purpose: str) -> int:
    return int(secret_for(root, purpose)[:15], 16)


def draws_for_roles(root: str) -> list[tuple[Card, ...]]:
    return draw_for_roles(seed_for(root, "roles"))


def new_record(
    rules: Rules,
    players: tuple[Player, ...],
    *,
    seed: int | None = None,
    decks: Sequence[Deck] = (),
    wait_for_cut: bool = False,
    tutor: bool = False,
) -> Record:
    sitting = Sitting(new_root(seed), list(decks), wait_for_cut=wait_for_cut, tutor=tutor)
    return _record(rules, players, sitting, seeded=seed is not None)


def next_record(last: Record, players: tuple[Player, ...]) -> Record:
    """Another game like the last. Its seed, and any prepared deals, carry on."""
    assert last.sitting
    seeded = "seed" in last.assisted
    sitting = replace(
        last.sitting,
        root=secret_for(last.sitting.root, "next game") if seeded else new_root(),
        prepared=last.sitting.prepared[len(last.hands) :],
    )
    return _record(last.rules, players, sitting, seeded)


def _record(rules: Rules, players: tuple[Player, ...], sitting: Sitting, seeded: bool) -> Record:
    roles = roles_from(draws_for_roles(sitting.root)[-1], rules) if len(players) == 3 else (0, 1)
    helps = {"seed": seeded, "deck": sitting.prepared, "tutor": sitting.tutor}
    assisted = {name for name, used in helps.items() if used}
    return Record(rules, players, roles, assisted=assisted, sitting=sitting)


class Match:
    """Every change is saved before the method that makes it returns."""

    def __init__(self, record: Record, save: Save) -> None:
        assert record.sitting
        self.record = record
        self.sitting = record.sitting
        self._save = save
        self._replay()

    def save(self) -> None:
        self._save(self.record, self.game)

    @property
    def in_play(self) -> bool:
        return bool(self.record.hands) and not self.game.deal.is_over

    @property
    def captain_chooses(self) -> bool:
        """Whether a partner has anything to advise on."""
        deal = self.game.deal
        return self.game.partner is not None and deal.turn == 0 and len(deal.legal_moves) > 1

    def is_person(self, player: int | None) -> bool:
        return player is not None and self.record.players[player].bot is None

    def earlier(self, player: int) -> list[tuple[View, Result]]:
        """The finished hands that a player took part in, as that player saw them."""
        return list(self._seen[player])

    def next_fingerprint(self) -> str | None:
        """What commits WOPR to the next deal; None if that deal is a prepared one."""
        secret = self._next_secret()
        return secret and fingerprint(secret)

    def cut(self, word: str) -> str:
        if self.in_play or self.game.is_over:
            raise WoprError("Cut the deck at NEXT HAND?, once you have seen the fingerprint.")
        if self._next_secret() is None:
            raise WoprError("The next deal is a prepared one, and cannot be cut.")
        self.sitting.cut = clean_cut(word)
        self.save()
        return self.sitting.cut

    def deal(self) -> None:
        secret, sitting = self._next_secret(), self.sitting
        if secret is None:
            hand = HandRecord(sitting.prepared[len(self.record.hands)])
        else:
            hand = HandRecord(fair_deck(secret, sitting.cut), secret=secret, cut=sitting.cut)
        self.game.next_hand(hand.deck)
        self.record.hands.append(hand)
        sitting.cut, sitting.let_run = "", False
        self.save()

    def play(self, move: Move) -> None:
        self.game.play(move)
        self.record.hands[-1].moves.append(move)
        self.sitting.advice = None
        self._note_ending()
        self.save()

    def undo(self) -> None:
        """Go back to the last choice that a person made in this hand."""
        history = self.game.deal.history if self.record.hands else []
        for at in reversed(range(len(history))):
            forced = at == 2 and [event.move.kind for event in history[:2]] == ["pass", "pass"]
            if self.is_person(self.game.seats[history[at].seat]) and not forced:
                del self.record.hands[-1].moves[at:]
                self.sitting.advice = None
                self._replay()
                self.assist("undo")
                return
        raise WoprError("There is no decision of yours to take back in this hand.")

    def assist(self, how: str) -> None:
        """Mark the game as assisted, so that it is counted apart."""
        self.record.assisted.add(how)
        self.save()

    def _next_secret(self) -> str | None:
        dealt = len(self.record.hands)
        if dealt < len(self.sitting.prepared):
            return None
        return secret_for(self.sitting.root, f"hand {dealt + 1}")

    def _replay(self) -> None:
        self.game = self.record.new_game()
        self._seen: list[list[tuple[View, Result]]] = [[] for _ in self.record.players]
        for _ in self.record.steps(self.game):
            self._note_ending()

    def _note_ending(self) -> None:
        deal = self.game.deal
        if deal.result is not None:
            for seat, player in enumerate(self.game.seats):
                self._seen[player].append((deal.view(seat), deal.result))
