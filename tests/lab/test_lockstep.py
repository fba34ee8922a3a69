from dataclasses import replace

import pytest
from lab_helpers import FILES

from wopr import Rules
from wopr.lab import games
from wopr.lab.bot_pool import close_pool
from wopr.lab.purity import is_pure

GREEDY = f"{FILES / 'pure.py'}:Greedy"


def played(monkeypatch, bots, rules, together, seconds=10):
    """What games 2 to 81 come to, and how many of them were played together."""
    counts, real = [], games.play_together

    def counted(*arguments):
        hands = real(*arguments)
        counts.append(len(hands))
        return hands

    settings = games.Settings(bots, 81, Rules.parse(rules), 1, save=True, seconds=seconds)
    with monkeypatch.context() as patch:
        patch.setattr(games, "play_together", counted)
        if not together:
            patch.setattr(games, "can_play_together", lambda bots: False)
        try:
            done = games.play(
                games.Task(run := str(id(counts)), ".", settings, (0, 1), range(1, 81))
            )
        finally:
            close_pool(run)
    moves = [line for line in done.records.splitlines() if not line.startswith(("Id:", "Started:"))]
    return (replace(done.standing, nanoseconds=None), moves), sum(counts)


@pytest.mark.parametrize(
    ("other", "rules"), [("classic", "oklahoma, target=40"), (GREEDY, "hollywood, target=10")]
)
def test_games_played_together_end_as_they_would_one_by_one(other, rules, monkeypatch):
    together, count = played(monkeypatch, (GREEDY, other), rules, True)
    assert count == 78
    assert (together, 0) == played(monkeypatch, (GREEDY, other), rules, False)


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [("crash", "ZeroDivisionError"), ("cheat", "is illegal"), ("hang", "within 2 s")],
)
def test_a_fault_is_laid_to_its_own_game(flaw, reason, monkeypatch):
    bots = f"{FILES / 'pure.py'}:Flawed({flaw!r})", "classic"
    seconds = 2 if flaw == "hang" else 60
    (standing, _), count = played(monkeypatch, bots, "wopr, target=40", True, seconds=seconds)
    [forfeit] = standing.first_forfeits.values()
    assert (forfeit.game, standing.forfeits.total(), standing.games, count) == (8, 1, 80, 39)
    assert reason in forfeit.reason
    assert "--seed 1 --game 8" in forfeit.account


def bot_of(move, more=""):
    scope = {"__name__": "mine"}
    imports = "import math, random, wopr, numpy as np\nfrom random import choice\n"
    exec(f"{imports}class Mine(wopr.Bot):\n def move(self, view): {move}\n{more}", scope)
    return scope["Mine"]()


@pytest.mark.parametrize(
    ("move", "more"),
    [
        ("return max(view.legal_moves, key=lambda move: math.sqrt(len(str(move))))", ""),
        ("return [m for m in view.legal_moves][self.n]", " def __init__(self): self.n = 0"),
        ("return pick(view, 2)", "N = (0, 1)\ndef pick(v, n): return pick(v, n - 1) if n else N"),
        ("raise ValueError(wopr.deadwood(view.hand))", ""),
    ],
)
def test_a_bot_that_only_reckons_is_pure(move, more):
    assert is_pure(bot_of(move, more))


@pytest.mark.parametrize(
    ("move", "more"),
    [
        ("return random.choice(view.legal_moves)", ""),
        ("return choice(view.legal_moves)", ""),
        ("return np.random.rand()", ""),
        ("return pick(random)", "def pick(source): return source.random()"),
        ("import time", ""),
        ("print(view)", ""),
        ("self.last = view", ""),
        ("setattr(self, 'last', view)", ""),
        ("self.__dict__['last'] = view", ""),
        ("self.seen.append(view)", " def __init__(self): self.seen = []"),
        ("self.seen.append(view)", " seen = []"),
        ("SEEN[0].append(view)", "SEEN = ([],)"),
        ("global last; last = view", ""),
        ("[SEEN.add(card) for card in view.hand]", "SEEN = set()"),
        ("note(view)", "def note(view, seen=[]): seen.append(view)"),
        ("note(view)", "note = (lambda seen: lambda view: seen.append(view))([])"),
        ("next(TURNS)", "TURNS = iter(range(9))"),
        ("return wopr.built_in_bot('random').move(view)", ""),
        ("pass", " def new_game(self, seed): pass"),
        ("pass", " def hand_over(self, view, result): pass"),
    ],
)
def test_a_bot_that_could_tell_the_order_of_its_games_is_not(move, more):
    assert not is_pure(bot_of(move, more))
