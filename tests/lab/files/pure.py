"""Bots whose moves follow from the view alone."""

import wopr


class Greedy(wopr.Bot):
    def move(self, view):
        def cost(move):
            card = view.top if move.kind == "take" else move.card
            return wopr.deadwood(view.hand ^ card if card else view.hand), move.kind != "knock"

        return min(view.legal_moves, key=cost)


class Flawed(Greedy):
    """It goes wrong in about one game of 80."""

    def __init__(self, flaw):
        self.flaw = flaw

    def move(self, view):
        if view.hand >= "QC QD QH QS":
            while self.flaw == "hang":
                pass
            return "gin" if self.flaw == "cheat" else 1 / 0
        return super().move(view)
