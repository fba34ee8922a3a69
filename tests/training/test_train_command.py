import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import WOPR, objects, wopr

from wopr import Game, built_in_bot, play_hand
from wopr.bots.master import Master
from wopr.engine.analysis import GLANCE
from wopr.engine.network import shipped_weights


def points_a_hand(file):
    master = Master(file)
    master.effort = GLANCE
    bots = [master, built_in_bot("classic")]
    results = [play_hand(Game(seed=seed), bots) for seed in range(100)]
    return sum(-result.points if result.winner else result.points for result in results) / 100


def test_a_tiny_training_learns(tmp_path):
    file = tmp_path / "w.npz"
    objects(wopr("train", file, "--hands", 1, "--jobs", 1, "--json"))
    before = points_a_hand(file)
    (result,) = objects(wopr("train", file, "--hands", 4000, "--jobs", 1, "--json"))
    assert result["hands"] >= 4000
    assert points_a_hand(file) > before + 15
    assert len(ElementTree.parse(result["plot"]).findall("{*}polyline")) == 2


def test_a_killed_run_goes_on_to_the_same_weights(tmp_path):
    options = ["--hands", "400", "--jobs", "2", "--seed", "3"]
    killed, whole = tmp_path / "killed.npz", tmp_path / "whole.npz"
    with subprocess.Popen([*WOPR, "train", killed, *options], stderr=subprocess.PIPE) as run:
        assert b"hands" in run.stderr.readline()
        run.kill()
    resumed = wopr("train", killed, *options)
    assert "Going on from" in resumed.stderr
    assert "100%" in resumed.stderr
    assert wopr("train", whole, *options).returncode == 0
    with np.load(killed) as one, np.load(whole) as other:
        assert np.array_equal(one["play0"], other["play0"])
    assert objects(wopr("arena", f"master:{whole}", "classic", "--games", 2, "--jobs", 1, "--json"))


def test_training_runs_on_a_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {
        "processes": False,
        "protocol": "tcp",
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        done = wopr("train", tmp_path / "w.npz", "--hands", 30, "--scheduler", address, "--json")
    assert objects(done)[-1]["hands"] >= 30


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("w.txt", "ends in .npz"),
        ("nowhere/w.npz", "no folder"),
        ("notes.npz", "Cannot read weights"),
        ("logo.npz", "is not a learning curve"),
        ("bare.npz", "no training to go on with"),
    ],
)
def test_a_wrong_file_is_refused_and_left_alone(tmp_path, name, cause):
    (tmp_path / "notes.npz").write_text("my notes")
    (tmp_path / "logo.svg").write_text("<svg>my logo</svg>")
    np.savez(tmp_path / "bare.npz", **shipped_weights().arrays())
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    done = wopr("train", tmp_path / name)
    assert done.returncode == 1
    assert cause in done.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
