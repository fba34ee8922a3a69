"""The networks that search needs beside the master's, and the file that holds them all."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wopr.engine import layout
from wopr.engine.dense import aligned
from wopr.engine.network import Network, Weights, load_with, network_in, numbers_in

SEARCH_FORMAT = 1
SHIPPED_SEARCH = Path(__file__).with_name("joshua.npz")
# The policy's and the critic's switches, the hands that they look at, and their outputs.
SWITCHED = {
    "policy": (layout.POLICY_SWITCHES, 1, 1),
    "critic": (layout.CRITIC_SWITCHES, 2, layout.OUTCOMES),
}


@dataclass(eq=False)
class SearchWeights:
    """The master's networks, and the three that search needs. Their file serves the master too."""

    master: Weights
    reader: Network
    policy: Network
    critic: Network

    def arrays(self) -> dict[str, Any]:
        found = self.master.arrays() | {"search_format": np.array(SEARCH_FORMAT)}
        for name in "reader", *SWITCHED:
            found |= {f"{name}{at}": layer for at, layer in enumerate(getattr(self, name).layers)}
        return found

    @staticmethod
    def from_arrays(arrays: Mapping[str, Any]) -> SearchWeights:
        master = Weights.from_arrays(arrays)
        if "search_format" not in arrays:
            raise ValueError("it is for the master, and joshua's are trained with --level joshua")
        found = int(arrays["search_format"])
        if found != SEARCH_FORMAT:
            raise ValueError(f"its search format is {found}, and this wopr reads {SEARCH_FORMAT}")
        reader = network_in("reader", (layout.READER_IN, layout.READER_OUT), arrays)
        return SearchWeights(master, reader, *[_switched_in(name, arrays) for name in SWITCHED])


def shapes_of(name: str) -> list[tuple[int, int]]:
    """Of the policy's or the critic's matrices, each with its bias."""
    switches, hands, outputs = SWITCHED[name]
    wide, narrow = layout.WIDE, layout.NARROW
    first = switches + layout.SETTING_SIZE + 1, wide
    return [first, (hands * wide + 1, narrow), (narrow + 1, narrow), (narrow + 1, outputs)]


def _switched_in(name: str, arrays: Mapping[str, Any]) -> Network:
    """Compiled code reads these matrices unchecked, so their shapes must be exact."""
    layers = [aligned(numbers_in(arrays[f"{name}{at}"])) for at in range(4)]
    if [layer.shape for layer in layers] != shapes_of(name):
        raise ValueError(f"its {name} network has the wrong shape")
    return Network(layers)


def load_search_weights(path: Path | str) -> SearchWeights:
    return load_with(path, SearchWeights.from_arrays)


@cache
def shipped_search_weights() -> SearchWeights:
    return load_search_weights(SHIPPED_SEARCH)
