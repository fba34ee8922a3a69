"""The networks that search needs beside the master's, and the file that holds them all."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wopr.engine import layout
from wopr.engine.network import Network, Weights, load_with, network_in

SEARCH_FORMAT = 1
SHIPPED_SEARCH = Path(__file__).with_name("joshua.npz")
SEARCH_ENDS = {
    "reader": (layout.READER_IN, layout.READER_OUT),
    "policy": (layout.POLICY_SWITCHES + layout.SETTING_SIZE, 1),
    "critic": (layout.CRITIC_SWITCHES + layout.SETTING_SIZE, layout.OUTCOMES),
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
        for name in SEARCH_ENDS:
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
        reader, policy, critic = (network_in(*named, arrays) for named in SEARCH_ENDS.items())
        hidden = [tuple(len(layer) - 1 for layer in one.layers[1:]) for one in (policy, critic)]
        if hidden != [layout.POLICY_HIDDEN, layout.CRITIC_HIDDEN]:
            raise ValueError("its policy or its critic has the wrong shape")
        return SearchWeights(master, reader, policy, critic)


def load_search_weights(path: Path | str) -> SearchWeights:
    return load_with(path, SearchWeights.from_arrays)


@cache
def shipped_search_weights() -> SearchWeights:
    return load_search_weights(SHIPPED_SEARCH)
