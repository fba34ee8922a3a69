"""`Outlook`: all that the engine makes of one view before it searches."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np

from wopr.core import deal as deals
from wopr.core.chance import Stream, as_seed
from wopr.core.deal import Deal
from wopr.core.errors import PositionError
from wopr.core.view import View
from wopr.engine.equity import Stakes
from wopr.engine.judge import Judge
from wopr.engine.layout import TRAITS
from wopr.engine.network import Floats, Network, SearchWeights, shipped_search_weights
from wopr.engine.playouts import Playouts
from wopr.engine.policy import Policy, PolicyLayers
from wopr.engine.prices import for_outcomes, prices
from wopr.engine.reader import read, reader_rows
from wopr.engine.sampler import Sampler
from wopr.engine.style import Style
from wopr.engine.values import Earlier

OWN_TRAITS = np.full(TRAITS, 0.1)  # what a master comes to believe of its like


class Outlook(Judge):
    """The master's judgement at the true `prices`, with the reader and the playout policy."""

    def __init__(self, view: View, weights: SearchWeights, style: Style, seed: int = 0) -> None:
        self._search_weights = weights
        super().__init__(view, weights.master, style)
        self.stream = Stream(view.key(as_seed(seed)))

    def _stakes(self, big_gin: bool = False) -> Stakes:
        self.prices = prices(self.view, self._weights, self.weakness)
        return for_outcomes(self.prices, big_gin)

    @cached_property
    def _reading(self) -> tuple[Floats, Floats]:
        held = self.beliefs.clip(1e-5, 1 - 1e-5)
        rows = reader_rows(self.clues, np.log(held / (1 - held)))
        return read(rows, self._search_weights.reader.activations(rows)[-1])

    @cached_property
    def sampler(self) -> Sampler:
        view, sampler = self.view, Sampler(self.stream)
        sampler.weigh(self._reading[0][0].tolist())
        sampler.start_anywhere(view.unseen.mask, view.known.mask, view.hidden_count)
        return sampler

    def deal_with(self, hand: int) -> Deal:
        """The view's deal, with this hand for the opponent and the stock in any order."""
        return deals.redeal(self.view, hand & ~self.view.known.mask, self.stream)

    def playouts(self, sampler: Sampler | None = None) -> Playouts:
        """Playouts from this view, with hidden hands from `sampler` or else as believed."""
        view, layers = self.view, _layers(self._search_weights.policy)
        table = [1 - view.most_deadwood / 10, view.most_deadwood == 0, view.rules.tie == "knocker"]
        mine = self.stakes.inputs
        theirs = -np.roll(mine, len(mine) // 2)
        policies = (
            Policy(layers, np.concatenate([mine, self.beliefs[:, -TRAITS:].mean(0), table])),
            Policy(layers, np.concatenate([theirs, OWN_TRAITS, table])),
        )
        sampler, kinds = sampler or self.sampler, self._reading[1][0].tolist()
        root = self.deal_with(sampler.hand)
        return Playouts(root, view.seat, policies, kinds, sampler, self.stream)


def outlook_of(view: View, earlier: Earlier, seed: int = 0) -> Outlook:
    return Outlook(checked(view), shipped_search_weights(), style_of(earlier), seed)


def checked(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(f"expected a View, not {type(view).__name__}")
    if view.is_over:
        raise PositionError("The hand is over: there is nothing left to weigh.")
    return view


def style_of(earlier: Earlier) -> Style:
    style = Style()
    for seen, result in earlier:
        style.note(seen, result)
    return style


@lru_cache(maxsize=4)
def _layers(policy: Network) -> PolicyLayers:
    return PolicyLayers(policy)
