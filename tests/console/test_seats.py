import re

import pytest
from sitting import WORKED, play_to_the_end, said, seated, sensible_line, settle

from wopr import Hand, Rules, WoprError
from wopr.console.asking import Asking
from wopr.console.plugins import Plugins
from wopr.console.seats import read_players
from wopr.tui.frame import draw
from wopr.tui.screen_state import Desk


def three(roles, **more):
    """A game at its first prompt whose captain, box and partner are as given."""
    for seed in range(100):
        session = seated(",".join(roles), seed=seed, **more)
        if session.scene.match.record.roles == (0, 1, 2):
            return session
    raise AssertionError("no seed gives these roles")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, BOT:Classic", ["Ann", "WOPR"]),
        ("Wopr;bot:classic;bot:classic", ["Wopr", "WOPR II", "WOPR III"]),
        ("bot:classic,bot:random", ["CLASSIC", "RANDOM"]),
        ("Ann,bot:bots/mine.py:Fred", ["Ann", "FRED"]),
    ],
)
def test_seats_are_named(text, names):
    assert [player.name for player in read_players(text)] == names


@pytest.mark.parametrize("text", ["Ann", "A,B,C,D", "Ann,ANN", "Ann,", "Ann," + "x" * 33])
def test_bad_seats_are_refused(text):
    with pytest.raises(WoprError):
        read_players(text)


def test_hollywood_is_refused_for_three():
    with pytest.raises(WoprError, match="Hollywood"):
        seated("A,B,C", "hollywood")


@pytest.mark.parametrize("players", ["Ann,Bob", "Ann,Bob,Cy", "Ann,Bob,bot:classic"])
def test_people_at_one_keyboard_never_see_each_others_cards(players):
    session = seated(players, Rules(target=60), full_screen=True)
    session.plugins = Plugins()  # a partner's reasons name cards that nobody is known to hold
    table, desk = session.scene, Desk(session, animated=False)
    said(session)
    desk.notices.clear()  # the draw for roles is from another deck
    handed_over = 0
    while not table.game.is_over:
        settle(session)
        desk.refresh()
        deal = table.game.deal
        if table.match.in_play:
            public = Hand({e.card for e in deal.history if e.move.kind != "stock" and e.card})
            screen = str(draw(desk, 120, 40)).translate(str.maketrans("♣♦♥♠", "CDHS"))
            shown = Hand(set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b(?! PARTNER)", screen)))
            blank = table.asking is Asking.HAND_OVER
            handed_over += blank
            assert shown - public - deal.first_upcard == (
                Hand() if blank else deal.hand(deal.turn) - public - deal.first_upcard
            )
        desk.paste(sensible_line(table) + "\n")
    assert handed_over > 4


def test_plain_mode_warns_that_it_cannot_hide_cards():
    session = seated("Ann,Bob", decks=WORKED)
    assert "CANNOT HIDE" in said(session)
    said(session, "D", "KD")
    assert session.scene.prompt == "BOB, STOCK OR DISCARD?"


def test_a_bot_partner_advises_and_the_captain_decides():
    session = three(["Ann", "bot:classic", "bot:classic"], decks=WORKED)
    assert "WOPR II ADVISES: TAKE JC" in said(session)
    assert "YOU DRAW KH" in said(session, "S")


def test_a_bot_captain_says_whether_it_agreed_and_makes_its_own_call():
    session = three(["bot:classic", "bot:classic", "Ann"], decks=WORKED)
    said(session)
    table = session.scene
    assert table.prompt == "YOUR ADVICE?"
    assert table.panel().near.spread.hand == table.game.deal.hand(0)
    assert table.panel().far.spread is None
    assert "WOPR DISAGREES.\nWOPR TAKES JC" in said(session, "S")
    assert "WOPR AGREES.\nWOPR DISCARDS KD" in said(session, "KD")
    assert "AS PARTNER, YOU SCORE 45 TOO" in said(session, "RUN")
    assert table.game.sheet.points == (45, 0, 45)


def test_a_human_partners_advice_reaches_a_human_captain():
    session = three(["Ann", "bot:classic", "Cy"], decks=WORKED)
    assert "CY ADVISES: TAKE JC" in said(session, "D")
    assert session.scene.prompt == "ANN, STOCK OR DISCARD?"


def test_three_play_to_the_end():
    text = play_to_the_end(seated("Ann,bot:classic,bot:classic"))
    assert "THE DRAW FOR ROLES" in text
    assert "FINAL SCORE" in text


def test_watching_can_be_paused_and_stepped():
    session = seated("bot:classic,bot:classic", decks=WORKED, full_screen=True)
    session.type("PAUSE")
    settle(session)
    table = session.scene
    assert (table.prompt, table.game.deal.history) == ("PAUSED:", [])
    assert table.panel().far.spread.hand == table.game.deal.hand(1)
    said(session, "STEP", "")
    assert len(table.game.deal.history) == 2
    assert "FINAL SCORE" in said(session, "PLAY")


def test_only_enter_turns_up_the_cards_after_a_hand_over():
    session = seated("Ann,Bob", decks=WORKED, full_screen=True)
    said(session, "", "D", "KD")
    table = session.scene
    for line, prompt in (("7H", "BOB, READY?"), ("HINT", "BOB, READY?"), ("UNDO", "ANN, READY?")):
        said(session, line)
        assert table.prompt == prompt
        assert table.panel().near.spread is table.panel().far.spread is None
