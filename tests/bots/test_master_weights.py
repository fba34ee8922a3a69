from pathlib import Path

import numpy as np
import pytest

from wopr import Deal, Deck
from wopr.bots.master import Master
from wopr.engine.network import SHIPPED, WeightsError, load_weights, shipped_weights
from wopr.training.run import Run


def test_the_shipped_weights_are_small_and_of_format_1():
    assert sum(file.stat().st_size for file in SHIPPED.parent.glob("*.npz")) < 10_000_000
    with np.load(SHIPPED, allow_pickle=False) as arrays:
        assert arrays["format"] == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": np.array(2)}, "its format is 2"),
        ({"play1": np.zeros((3, 3))}, "play network has the wrong shape"),
        ({"knock0": np.full((2, 2), np.nan)}, "damaged"),
        ({"wins": np.array([print], object)}, "allow_pickle"),
        ({"padding": np.zeros(9 << 20)}, "more than 64 MB"),
    ],
)
def test_wrong_arrays_are_refused_with_the_cause(tmp_path, change, cause):
    np.savez(tmp_path / "w.npz", **shipped_weights().arrays() | change)
    with pytest.raises(WeightsError, match=cause):
        load_weights(tmp_path / "w.npz")


@pytest.mark.parametrize("size", [None, 0, 3, 5000])
def test_a_missing_or_broken_file_is_refused(tmp_path, size):
    if size is not None:
        (tmp_path / "w.npz").write_bytes(SHIPPED.read_bytes()[:size])
    with pytest.raises(WeightsError, match="`wopr train` makes such a file"):
        load_weights(tmp_path / "w.npz")


def test_a_file_of_format_1_still_plays_and_trains_on():
    path = Path(__file__).with_name("weights-1.npz")
    view = Deal(Deck.shuffled(1)).view()
    assert Master(path).move(view) in view.legal_moves
    assert Run(path, 10**6, 0).last.hands == 360
