import pytest
from deals import NOTHING, dealt, idle, played

from wopr import Game, Move, built_in_bot, play_hand
from wopr.bots.builtin import LEVELS


def test_the_levels_are_in_order():
    assert LEVELS == ("rookie", "classic", "expert", "master", "joshua")


@pytest.mark.parametrize("level", ["rookie", "expert", "master"])
def test_a_seed_fixes_a_hand(level):
    def history():
        game, bot = Game("tournament", seed=5), built_in_bot(level)
        bot.new_game(1)
        play_hand(game, [bot, built_in_bot("classic")])
        return game.deal.history

    assert history() == history()


def test_the_rookie_holds_a_high_pair_that_classic_breaks():
    view = played(
        dealt("KS KC 2D 4S 6S 9C 8H 3H AS 7D", NOTHING.replace("6D", "QC"), "JS", "5C"), "stock"
    ).view()
    assert built_in_bot("classic").move(view) == Move("discard", "KS")
    assert built_in_bot("rookie").move(view) == Move("discard", "9C")


def test_the_expert_forgets_old_discards_and_the_master_does_not():
    view = idle(dealt(), until_stock=20).view()
    unseen = [built_in_bot(level).judge(view).sight.unseen for level in ("expert", "master")]
    assert unseen[1] == view.unseen._mask
    assert unseen[0] & unseen[1] == unseen[1] != unseen[0]
