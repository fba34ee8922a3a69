"""Play many hands under every preset and with every bot: `python -m stress.soak 10000000`."""

import random
import sys
from collections import Counter

import psutil

from wopr import Game, Result, Rules, built_in_bot, play_hand
from wopr.core.codes import ALL_CARDS, DEAD_STOCK, MOST_TAKES
from wopr.core.rules import PRESETS

# How often each is seated. The strong ones think a thousand times as long as the others.
SEATS = {"classic": 2000, "rookie": 100, "random": 100, "expert": 1, "master": 1}
HOUSE = {"big_gin": 31, "last_discard": True, "strict_knock": True, "spades_double": True}
FAMILY = Rules(first_upcard="none", gin_layoffs=True, gin_boxes=2, three_handed="cutthroat")
MOST_GROWTH_MB = 5


def check(game: Game, result: Result, before: list[list[int]]) -> None:
    deal = game.deal
    places = [deal.hand(0).mask, deal.hand(1).mask]
    places += [1 << card.code for card in (*deal.pile, *deal.stock)]
    assert sum(places) == ALL_CARDS
    assert sum(place.bit_count() for place in places) == 52
    assert deal.stock_size >= DEAD_STOCK
    assert deal.takes <= MOST_TAKES
    gains = {
        now - then
        for column, points in zip(game.sheet.columns, before, strict=True)
        for now, then in zip(column.points, points, strict=True)
    }
    assert gains | {0} == {0, result.points}
    if result.knocker is None:
        assert deal.stock_size == DEAD_STOCK or deal.takes == MOST_TAKES
        assert result.points == 0
        return
    shown, answer = result.spreads[result.knocker], result.spreads[1 - result.knocker]
    assert shown.hand == deal.hand(result.knocker)
    assert answer.hand + result.layoffs == deal.hand(1 - result.knocker)
    assert shown.deadwood <= deal.knock_limit
    assert (result.kind == "gin") == (shown.deadwood == 0)
    assert (result.kind == "undercut") == (result.winner != result.knocker)
    assert game.rules.gin_layoffs or not (result.kind == "gin" and result.layoffs)
    margin = abs(answer.deadwood - shown.deadwood)
    assert result.points == (margin + result.bonus) * (1 + result.doubled)


def main() -> None:
    wanted, chance = int(sys.argv[1]), random.Random(0)
    presets = [FAMILY, *PRESETS.values(), *(r.replace(**HOUSE) for r in PRESETS.values())]
    bots = [{name: built_in_bot(name) for name in SEATS} for _ in range(3)]
    hands, played, sizes = 0, Counter[str](), []
    while hands < wanted:
        rules = chance.choice(presets)
        players = 2 if rules.hollywood else chance.choice([2, 2, 3])
        names = chance.choices(list(SEATS), list(SEATS.values()), k=players)
        seated = [bots[player][name] for player, name in enumerate(names)]
        game = Game(rules, seed=chance.getrandbits(64), players=players)
        for bot in seated:
            bot.new_game(chance.getrandbits(64))
        while not game.is_over:
            before = [column.points[:] for column in game.sheet.columns]
            check(game, play_hand(game, seated), before)
            played.update(names[player] for player in game.seats)
        hands += game.hands
        if hands * 10 // wanted > len(sizes):
            sizes.append(psutil.Process().memory_info().rss / 1e6)
            print(f"{hands:,} hands, {sizes[-1]:.1f} MB", flush=True)
    print("seats taken:", dict(played))
    assert sizes[-1] - sizes[0] < MOST_GROWTH_MB


if __name__ == "__main__":
    main()
