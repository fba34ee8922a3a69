from itertools import islice

import numpy as np
import pytest

from wopr import Rules
from wopr.engine import layout
from wopr.engine.network import Network, load_weights, shipped_weights
from wopr.training import league, run
from wopr.training.learner import Adam, belief_error
from wopr.training.selfplay import Examples, gather
from wopr.training.selfplay_batch import SelfPlayBatch
from wopr.workers import Workers


@pytest.fixture(scope="module")
def gathered():
    weights = shipped_weights()
    return gather(SelfPlayBatch(16, 1, weights, league.LEAGUE, league.RULES, 0.03, 1), weights, 48)


def test_every_outcome_taught_is_a_distribution(gathered):
    for examples in (gathered.play, gathered.pairs, gathered.knock):
        assert len(examples.rows) > 20
        assert np.isfinite(examples.rows).all()
        assert examples.targets.min() >= 0
        assert examples.targets.sum(-1) == pytest.approx(1, abs=1e-4)


def test_a_pair_is_two_discards_from_one_position(gathered):
    first, second = gathered.pairs.rows[:, 0], gathered.pairs.rows[:, 1]
    assert (first == second)[:, : layout.CONTEXT_SIZE].all()
    assert (first != second).any(axis=1).mean() > 0.99
    worths = (gathered.pairs.targets * gathered.pairs.worths).sum(-1)
    assert np.corrcoef(worths.T)[0, 1] > 0.5


def test_the_truth_has_ten_cards_in_the_other_hand(gathered):
    def cards(rows, plane):
        return (rows[:, 13 * plane : 13 * plane + 13] == 1).reshape(-1, 52).sum(1)

    hidden = cards(gathered.belief.targets, layout.HELD)
    assert set(hidden + cards(gathered.belief.rows, layout.KNOWN)) == {10}
    assert cards(gathered.belief.targets, layout.COMING).any()


def test_branches_leave_the_games_as_they_were():
    def results(branching):
        weights = shipped_weights()
        batch = SelfPlayBatch(4, 2, weights, ["scripted", "self"], [Rules(target=30)], 0, branching)
        gather(batch, weights, 60)
        return [table.results for table in batch.tables]

    assert results(1) == results(0) != [[]] * 4


def test_adam_learns_what_no_straight_line_can():
    random = np.random.default_rng(0)
    network = Network([random.normal(size=size).astype(np.float32) for size in ((3, 16), (17, 1))])
    rows = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], np.float32)
    examples = Examples(rows, np.array([[0], [1], [1], [0]], np.float32), rows[:, :0])
    adam = Adam(network)
    for _ in range(300):
        adam.step(rows, lambda logits: belief_error(logits, examples), 0.03)
    assert network.answers(rows) == pytest.approx(examples.targets, abs=0.05)


def test_a_long_run_plays_with_an_average_and_goes_on_from_its_latest_weights(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(run, "AVERAGED_FROM", 0)
    monkeypatch.setattr(run, "MOST_SITTINGS", 1)
    training = run.Run(tmp_path / "w.npz", 10**6, 0)
    with Workers(1) as workers:
        rounds = islice(training.rounds(workers), 4)
        biases = [training.latest.play.layers[-1][-1] for _ in rounds]
    average = load_weights(training.path).play.layers[-1][-1]
    assert (average != biases[-1]).any()
    assert (np.min(biases, 0) <= average).all() and (average <= np.max(biases, 0)).all()
    assert (run.Run(training.path, 10**6, 0).latest.play.layers[-1][-1] == biases[-1]).all()
