import runpy

import numpy as np
import pytest
from helpers import ROOT

from wopr import arena


def test_the_example_learns_and_takes_a_seat(tmp_path):
    pytest.importorskip("gymnasium")
    example, file = ROOT / "examples" / "learner.py", tmp_path / "learned.npy"
    np.save(file, runpy.run_path(str(example))["train"](400))
    result = arena(f"{example}:Learner({str(file)!r})", "random", games=10, seed=1)
    assert (result.verdict, result.forfeits) == ("stronger", [0, 0])
