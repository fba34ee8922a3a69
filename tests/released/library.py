"""What is asked of the library. `make.py` keeps the release's answers, and the tests ask again."""

import hashlib
import inspect
import json
import sys

from released.running import DATA, run

import wopr
import wopr.env

PRESETS = ["wopr", "official", "tournament", "oklahoma", "straight", "hollywood"]
BOTS = ["random", "rookie", "classic", "expert", "master"]
METHODS = """Bot.move Bot.new_game Bot.hand_over Bot.close Card.parse Hand.parse Move.parse
    Deck.shuffled Rules.preset Rules.parse Rules.replace Deal.play Deal.copy Deal.view Deal.hand
    Deal.from_view Game.next_hand Game.play Game.view Game.copy Sheet.enter
    env.BatchEnv.reset env.BatchEnv.step env.BatchEnv.view"""
_MADE_BY_USERS = "Hand Move Spread Deal Game Sheet Event env.Batch env.BatchEnv"
_SHARED = """legal_moves turn dealer phase is_over pile top first_upcard stock_size drawn rules
    knock_limit doubled history scores"""
ATTRIBUTES = {
    "card": "rank suit value",
    "move": "kind card melds",
    "event": "seat move card",
    "spread": "melds unmatched deadwood hand",
    "result": "kind big_gin knocker winner points bonus doubled spreads layoffs",
    "deal": f"{_SHARED} result stock",
    "view": f"{_SHARED} seat hand known unseen",
    "game": "is_over winner hands seats partner turn",
    "sheet": "points totals winner",
    "column": "points boxes winner",
}


def named(name):
    found = wopr
    for part in name.split("."):
        found = getattr(found, part)
    return found


def names():
    return [*wopr.__all__, *(f"env.{name}" for name in wopr.env.__all__)]


def callables():
    functions = [name for name in names() if inspect.isroutine(named(name))]
    return [*functions, *_MADE_BY_USERS.split(), *METHODS.split()]


def signatures(wanted):
    """Asked of the interpreted source, since a compiled class does not show its signature."""
    code = (
        f"import json, os, sys; sys.path.insert(0, {str(DATA.parent.parent)!r})\n"
        "os.environ['WOPR_INTERPRETED'] = '1'\n"
        "from released.library import parameters\n"
        "print(json.dumps({name: parameters(name) for name in sys.argv[1:]}))"
    )
    return json.loads(run(*wanted, command=[sys.executable, "-c", code]))


def parameters(name):
    """Each as its name, kind and default."""
    return [
        [one.name, one.kind.name, None if one.default is one.empty else str(one.default)]
        for one in inspect.signature(named(name)).parameters.values()
        if one.name != "self"
    ]


def error_families():
    errors = [name for name in wopr.__all__ if name.endswith("Error")]
    return {
        name: {other: issubclass(named(name), named(other)) for other in errors}
        | {"ValueError": issubclass(named(name), ValueError)}
        for name in errors
    }


def presets():
    return {name: dict(wopr.Rules.preset(name).options) for name in PRESETS}


def attributes():
    game, bots = wopr.Game("oklahoma", seed=3, players=3), [wopr.built_in_bot("classic")] * 3
    result = wopr.play_hand(game, bots)
    deal = game.next_hand()
    for _ in range(7):
        game.play(bots[0].move(game.view()))
    samples = {
        "card": wopr.Card.parse("QS"),
        "move": wopr.Move.parse("knock 7H with 2H 3H 4H / KS KD KC"),
        "event": deal.history[0],
        "spread": result.spreads[0],
        "result": result,
        "deal": deal,
        "view": game.view(),
        "game": game,
        "sheet": game.sheet,
        "column": game.sheet.columns[0],
    }
    return {
        kind: {name: _plain(getattr(samples[kind], name)) for name in wanted.split()}
        for kind, wanted in ATTRIBUTES.items()
    }


def _plain(value):
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return value if value is None or isinstance(value, int | str) else str(value)


def play(name, **options):
    """A hash of every move, suits and melds included, in a short game under each preset."""
    games = {}
    for seed, preset in enumerate(PRESETS):
        game = wopr.Game(wopr.Rules.preset(preset).replace(target=60), seed=seed)
        bots = [wopr.built_in_bot(name, **options), wopr.built_in_bot("classic")]
        for bot in bots:
            bot.new_game(seed)
        moves = []
        while not game.is_over and game.hands < 4:
            result = wopr.play_hand(game, bots)
            moves += [str(event.move) for event in game.deal.history]
            moves += [str(meld) for spread in result.spreads or () for meld in spread.melds]
        games[preset] = f"{_hash(' '.join(moves).encode())} {list(game.sheet.totals)}"
    return games


def play_with_released_weights():
    return play("master", weights=str(DATA / "weights-1.npz"))


def batches():
    """Every array of 150 steps at four tables, under each kind of episode."""
    found = {"actions": [str(move) for move in wopr.env.ACTIONS]}
    bot = wopr.built_in_bot("classic")
    for episode in "hand", "game":
        tables = wopr.env.BatchEnv(4, wopr.Rules.preset("oklahoma").replace(target=25), episode)
        steps = [tables.reset(seed=1)]
        for _ in range(150):
            moves = [bot.move(tables.view(row)) for row in range(4)]
            steps.append(tables.step([wopr.env.ACTIONS.index(move) for move in moves]))
        found[episode] = {
            field: _arrays([getattr(step, field) for step in steps])
            for field in ("observations", "masks", "players", "rewards", "dones")
        } | {"observe": [_arrays([array]) for array in wopr.env.observe(tables.view(0))]}
    return found


def pettingzoo():
    env, bot, turns = wopr.env.env("tournament"), wopr.built_in_bot("classic"), []
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        turns.append(f"{agent} {reward:g} {_arrays([seen['observation'], seen['action_mask']])}")
        env.step(None if over else wopr.env.ACTIONS.index(bot.move(env.view(agent))))
    return turns


def _arrays(arrays):
    return f"{arrays[0].dtype} {arrays[0].shape} {_hash(b''.join(a.tobytes() for a in arrays))}"


def _hash(data):
    return hashlib.sha256(data).hexdigest()[:16]


PROBES = [error_families, presets, attributes, play_with_released_weights, batches, pettingzoo]
