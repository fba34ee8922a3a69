"""The networks, and the files that hold them."""

from __future__ import annotations

import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wopr.core.errors import WoprError
from wopr.engine import dense, layout
from wopr.engine.threads import OneThread

Floats = NDArray[np.float32]
Loaded = TypeVar("Loaded")

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
MOST_BYTES = 64 << 20
ENDS = {
    "belief": (layout.CLUE_SIZE, layout.BELIEF_SIZE),
    "play": (layout.PLAY_SIZE, layout.OUTCOMES),
    "knock": (layout.KNOCK_SIZE, len(layout.DEFENCES)),
}
LIMIT_CLASSES = 3
_BLOCK = 384  # rows at a time, so that the layers stay in the processor's cache


class WeightsError(WoprError):
    """A file that does not hold the master's weights."""


@dataclass(eq=False)
class Network:
    """Dense layers with ReLU between them. The last row of each matrix is its bias."""

    layers: list[Floats]
    by_numpy: bool = False

    def activations(self, rows: Floats) -> list[Floats]:
        found = [rows]
        with OneThread():
            for layer in self.layers:
                out = found[-1] @ layer[:-1]
                out += layer[-1]
                if layer is not self.layers[-1]:
                    np.maximum(out, 0, out=out)
                found.append(out)
        return found

    def _quickly(self, rows: Floats, last_step: int) -> Floats | None:
        return None if self.by_numpy else dense.forward(self.layers, rows, last_step)

    def logits(self, rows: Floats) -> Floats:
        found = self._quickly(rows, dense.LOGITS)
        if found is None:
            found = np.empty((len(rows), self.layers[-1].shape[1]), np.float32)
            for at in range(0, len(rows), _BLOCK):
                found[at : at + _BLOCK] = self.activations(rows[at : at + _BLOCK])[-1]
        return found

    def answers(self, rows: Floats) -> Floats:
        """A chance for each output on its own."""
        found = self._quickly(rows, dense.CHANCES)
        if found is None:
            found = odds_of(self.logits(rows))
            found /= found + 1
        return found

    def shares(self, rows: Floats) -> Floats:
        """Chances that add up to 1 in each row."""
        found = self._quickly(rows, dense.SHARES)
        return shares_of(odds_of(self.logits(rows))) if found is None else found


def odds_of(logits: Floats) -> Floats:
    np.clip(logits, -30, 40, out=logits)
    np.exp(logits, out=logits)
    return logits


def shares_of(odds: Floats) -> Floats:
    odds /= (odds @ np.ones(odds.shape[1], np.float32))[:, None]
    return odds


@dataclass(eq=False)
class Weights:
    """`wins` is how often self-play hands were won in each way, for each class of knock limit."""

    belief: Network
    play: Network
    knock: Network
    wins: Floats

    @cached_property
    def by_numpy(self) -> Weights:
        """The same networks, rounding as NumPy does."""
        belief, play, knock = (Network(getattr(self, name).layers, True) for name in ENDS)
        return Weights(belief, play, knock, self.wins)

    def arrays(self) -> dict[str, Any]:
        found: dict[str, Any] = {"format": np.array(FORMAT), "wins": self.wins}
        for name in ENDS:
            found |= {f"{name}{at}": layer for at, layer in enumerate(getattr(self, name).layers)}
        return found

    @staticmethod
    def from_arrays(arrays: Mapping[str, Any]) -> Weights:
        if int(arrays["format"]) != FORMAT:
            raise ValueError(f"its format is {int(arrays['format'])}, and this wopr reads {FORMAT}")
        wins = numbers_in(arrays["wins"])
        if wins.shape != (LIMIT_CLASSES, layout.WINS) or wins.min() <= 0:
            raise ValueError("its table of wins is damaged")
        belief, play, knock = (network_in(name, ends, arrays) for name, ends in ENDS.items())
        return Weights(belief, play, knock, wins)


def numbers_in(array: Any) -> Floats:
    numbers = np.array(array, np.float32)
    if numbers.ndim != 2 or not np.isfinite(numbers).all():
        raise ValueError("some of its numbers are damaged")
    return numbers


def network_in(name: str, ends: tuple[int, int], arrays: Mapping[str, Any]) -> Network:
    layers: list[Floats] = []
    while f"{name}{len(layers)}" in arrays:
        layers.append(dense.aligned(numbers_in(arrays[f"{name}{len(layers)}"])))
    given = [ends[0], *[layer.shape[1] for layer in layers]]
    if given != [*[len(layer) - 1 for layer in layers], ends[1]]:
        raise ValueError(f"its {name} network has the wrong shape")
    return Network(layers)


def read_arrays(path: Path) -> dict[str, Any]:
    """The arrays of an .npz file. Nothing is unpickled."""
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than {MOST_BYTES >> 20} MB")
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def load_weights(path: Path | str) -> Weights:
    return load_with(path, Weights.from_arrays)


def load_with(path: Path | str, make: Callable[[Mapping[str, Any]], Loaded]) -> Loaded:
    try:
        return make(read_arrays(Path(path)))
    except OSError as error:
        cause = error.strerror or str(error)
    except KeyError as error:
        cause = f"it has no array {error}"
    except Exception as error:  # a damaged archive can fail in zipfile, zlib or NumPy's parser
        cause = str(error)
    raise WeightsError(f"Cannot read weights from {path}: {cause}. `wopr train` makes such a file.")


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)
