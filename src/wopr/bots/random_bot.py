"""The `random` bot."""

from wopr.bots.bot import Bot
from wopr.core.chance import Stream, as_seed
from wopr.core.moves import Move
from wopr.core.view import View


class RandomBot(Bot):
    """Any legal move, each as likely as the next."""

    _seed = 0

    def new_game(self, seed: int) -> None:
        self._seed = as_seed(seed)

    def move(self, view: View) -> Move:
        legal = view.legal_moves
        return legal[Stream(view.key(self._seed)).below(len(legal))]
