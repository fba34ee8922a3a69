import pytest

from wopr import Game, Rules, built_in_bot
from wopr.bots import batch
from wopr.bots.master import Master

RULES = [Rules(), Rules.preset("oklahoma"), Rules(first_upcard="none", last_discard=True)]


@pytest.mark.parametrize("level", ["master", "expert", "rookie"])
def test_bots_move_together_as_they_do_alone(level, monkeypatch):
    alone = []
    move = Master.move
    monkeypatch.setattr(Master, "move", lambda bot, view: alone.append(view) or move(bot, view))
    games = [Game(RULES[seed % 3], seed=seed, scores=(8 * seed, 40)) for seed in range(9)]
    bots = [[built_in_bot(level), built_in_bot(level)] for _ in games]
    for game in games:
        game.next_hand()
    steps = 36
    for _ in range(steps):
        movers = [pair[game.turn] for pair, game in zip(bots, games, strict=True)]
        views = [game.view() for game in games]
        moves = batch.moves_of(movers, views)
        for game, pair, bot, view, made in zip(games, bots, movers, views, moves, strict=True):
            assert str(made) == str(bot.move(view) if level == "rookie" else move(bot, view))
            game.deal.play(made)
            if game.deal.is_over:
                for seat in 0, 1:
                    pair[seat].hand_over(game.deal.view(seat), game.deal.result)
                if game.is_over:
                    game = games[bots.index(pair)] = Game(game.rules, seed=view.key(0))
                game.next_hand()
    assert len(alone) < steps * len(games) / 2
