"""Gin rummy for reinforcement learning. docs/environments.md gives the arrays' layout."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Any, Literal

from wopr.core.errors import WoprError
from wopr.core.rules import Rules
from wopr.env.batch import Batch, BatchEnv, observe
from wopr.env.encoding import ACTIONS

__all__ = ["ACTIONS", "Batch", "BatchEnv", "env", "observe"]


def env(
    rules: Rules | str = "wopr",
    episode: Literal["hand", "game"] = "hand",
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """A PettingZoo `AECEnv` in which an episode is one hand or a whole game."""
    if find_spec("pettingzoo") is None:
        raise WoprError("This needs the `env` extra. In a clone of wopr, run: pip install '.[env]'")
    from wopr.env.zoo import wrapped

    return wrapped(rules, episode, render_mode)
