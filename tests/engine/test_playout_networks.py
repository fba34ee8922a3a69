"""The policy and the critic as playouts run them."""

from pathlib import Path

import numpy as np
import pytest
from deals import random_positions

from wopr import Deal, Rules
from wopr.core.codes import KNOCK
from wopr.core.moves import move_of
from wopr.engine import layout
from wopr.engine.critic import Critic, heads_of
from wopr.engine.layers import Layers
from wopr.engine.memory import Memory
from wopr.engine.network import WeightsError, read_arrays
from wopr.engine.policy import Policy
from wopr.engine.search_weights import load_search_weights, shipped_search_weights
from wopr.engine.valuation import open_value
from wopr.training import sparse

KEPT = Path(__file__).with_name("search-weights-1.npz")
SETTINGS = np.random.default_rng(1).normal(size=(2, layout.SETTING_SIZE)).astype(np.float32) / 2
RULES = [Rules(), Rules(first_upcard="offer", knock_limit=0, last_discard=True, big_gin=31)]


def memory_of(deal):
    memory = Memory()
    memory.recall(deal)
    return memory


def as_in_training(network, switches, settings):
    rows = np.array([[one.size, *one.on[: layout.MOST_ON]] for one in switches], np.intc)
    return sparse.forward(network, sparse.Inputs(rows, settings))[-1][0]


def fits(switches, room):
    on = switches.on[: switches.size]
    return switches.size <= layout.MOST_ON and 0 <= min(on) <= max(on) < room


def last_discard_taken():
    """Each seat throws what it draws, until seat 0 can knock with the last of them."""
    deal = Deal(
        "3H 4H 5H 8C 8D 8S JC JD JS AS | 2H 6C 9C TD 7H QS KD 5C 4D 3C | KS",
        Rules(last_discard=True),
        dealer=0,
    )
    while deal.stock_size > 2:
        deal.play("stock")
        deal.play(f"discard {deal.drawn}")
    deal.play("take")
    assert {move.kind for move in deal.legal_moves} == {"knock"}
    return deal


def choices(rules):
    for deal in random_positions(6, rules):
        if {move.kind for move in deal.legal_moves} & {"take", "discard", "knock"}:
            yield deal


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("kind", range(layout.KINDS))
def test_the_policy_lists_legal_moves_and_sees_no_hidden_card(rules, kind):
    layers = Layers(shipped_search_weights().policy)
    policy, scored = Policy(layers, layers.starts(SETTINGS)[0]), 0
    policy.kind = kind
    for deal in choices(rules):
        seen = []
        for world in deal, Deal.from_view(deal.view(), 1):
            policy.list_moves(world, memory_of(world), deal.view().unseen.mask)
            codes = policy.codes[: policy.size]
            seen.append([policy.score(code) for code in codes] if policy.size > 1 else codes)
        assert seen[0] == seen[1]
        scored += policy.size > 1
        after = deal.copy()
        if len(deal.hand(deal.turn)) == 10:
            after.play("take")
        assert {move_of(code >> 6, code & 63) for code in codes if code >= 0} <= {
            *after.legal_moves
        }
    assert (scored == 0) == (kind == layout.GREEDY)


@pytest.mark.parametrize("kind", range(layout.KINDS))
def test_every_kind_of_player_knocks_once_it_has_taken_the_last_discard(kind):
    layers, deal = Layers(shipped_search_weights().policy), last_discard_taken()
    policy = Policy(layers, layers.starts(SETTINGS)[0])
    policy.kind = kind
    policy.list_moves(deal, memory_of(deal), deal.view().unseen.mask)
    assert [code >> 6 for code in policy.codes[: policy.size]] == [KNOCK]
    assert open_value(deal, 0, 20).points == -open_value(deal, 1, 20).points > 0


def test_the_policy_scores_a_move_as_training_does():
    network = shipped_search_weights().policy
    policy = Policy(Layers(network), Layers(network).starts(SETTINGS)[0])
    for deal in choices(Rules()):
        policy.list_moves(deal, memory_of(deal), deal.view().unseen.mask)
        for code in policy.codes[: policy.size * (policy.size > 1)]:
            score, switches = policy.score(code), policy.inputs.switches
            assert fits(switches, layout.POLICY_SWITCHES)
            (trained,) = as_in_training(network, [switches], SETTINGS[:1])
            assert score == pytest.approx(layout.POLICY_SCALE * trained, abs=1e-2)


def test_the_critic_judges_a_world_as_training_does():
    network = shipped_search_weights().critic
    prices = np.random.default_rng(2).normal(size=(2, 3, layout.OUTCOMES)).astype(np.float32)
    prices[..., -1] = 0
    critic = Critic(Layers(network), Layers(network).starts(SETTINGS), heads_of(network, prices))
    for deal in choices(Rules()):
        if deal.phase == "draw":
            critic.judge(deal, memory_of(deal), sum(1 << card.code for card in deal.stock), 0, 3)
            hands, seat = [critic.inputs.mover, critic.inputs.other], deal.turn
            assert all(fits(one, layout.CRITIC_SWITCHES) for one in hands)
            outcomes = layout.CRITIC_SCALE * as_in_training(
                network, hands, SETTINGS[[seat, 1 - seat]]
            )
            assert critic.values == pytest.approx(prices[seat] @ outcomes, abs=1e-3)


def test_a_file_of_format_1_loads_and_one_of_another_shape_is_refused(tmp_path):
    arrays = read_arrays(KEPT)
    assert (load_search_weights(KEPT).critic.layers[1] == arrays["critic1"]).all()
    for name in "policy0", "critic1", "critic3", "reader0":
        np.savez(tmp_path / "w.npz", **arrays | {name: arrays[name][1:]})
        with pytest.raises(WeightsError, match=f"{name[:-1]} network has the wrong shape"):
            load_search_weights(tmp_path / "w.npz")
