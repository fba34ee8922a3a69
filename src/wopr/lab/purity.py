"""Whether a Python bot's move can depend on nothing but the view, as far as its code shows.

Such a bot cannot tell in what order it is asked, so it may play many games at once. Whatever is
not known to be harmless counts against it, which costs it only speed.
"""

from __future__ import annotations

import builtins
import dis
import itertools
import math
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from wopr.bots.bot import Bot
from wopr.core.cards import Card, Hand
from wopr.core.deal import Deal
from wopr.core.moves import Move
from wopr.core.result import showdown
from wopr.core.spread import Spread, arrange, deadwood, spreads
from wopr.core.view import View

_VALUES = (type(None), bool, int, float, str, bytes, range, Card, Hand, Move)
_BUILT_IN = (
    "abs all any bool dict divmod enumerate filter float frozenset int isinstance iter len list "
    "map max min next pow range reversed round set sorted str sum super tuple zip"
)
_LIBRARY = (Card, Deal, Hand, Move, Spread, View, arrange, deadwood, showdown, spreads)
_HARMLESS = {
    id(value)
    for value in (
        *(getattr(builtins, name) for name in _BUILT_IN.split()),
        *_LIBRARY,
        *(getattr(module, name) for module in (math, itertools) for name in dir(module)),
    )
    if callable(value)
}
_ESCAPES = ("STORE_ATTR", "STORE_GLOBAL", "DELETE_ATTR", "DELETE_GLOBAL", "IMPORT", "LOAD_NAME")
_HOOKS = ("new_game", "hand_over")
_NOT_IN_PLAY = ("__init__", "__dict__", "__weakref__", "__annotations__")


def is_pure(bot: object) -> bool:
    """It hears of no game or result, and all that it can reach is constant."""
    classes = [each for each in type(bot).__mro__ if each not in (Bot, object)]
    parts = [*getattr(bot, "__dict__", {}).items()]
    parts += [part for each in classes for part in vars(each).items()]
    seen: set[FunctionType] = set()
    return all(
        name not in _HOOKS and _is_constant(value, seen)
        for name, value in parts
        if name not in _NOT_IN_PLAY
    )


def _is_constant(value: object, seen: set[FunctionType]) -> bool:
    if type(value) in _VALUES or id(value) in _HARMLESS:
        return True
    if type(value) is tuple or type(value) is frozenset:
        return all(_is_constant(each, seen) for each in value)
    if isinstance(value, staticmethod):
        return _is_constant(value.__func__, seen)
    if isinstance(value, type) and issubclass(value, Exception):
        return value.__module__ == "builtins"
    return isinstance(value, FunctionType) and (value in seen or _changes_nothing(value, seen))


def _changes_nothing(function: FunctionType, seen: set[FunctionType]) -> bool:
    seen.add(function)
    if vars(function) or function.__code__.co_freevars not in ((), ("__class__",)):  # of `super`
        return False
    reached = [function.__defaults__, *(function.__kwdefaults__ or {}).values()]
    scope = vars(builtins) | function.__globals__
    for code in _with_inner(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        if any(name.startswith("__") for name in code.co_names):
            return False
        for step, then in itertools.pairwise(steps):
            if step.opname.startswith(_ESCAPES):
                return False
            if step.opname == "LOAD_GLOBAL":
                value = scope.get(step.argval, NotImplemented)
                if isinstance(value, ModuleType) and then.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    value = vars(value).get(then.argval, NotImplemented)
                reached.append(value)
    return all(_is_constant(each, seen) for each in reached)


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)
