import asyncio
import random

import pytest
from rich.cells import cell_len
from sitting import TO_THE_KNOCK, WORKED, new_session, said, seated, sensible_line, settle

from wopr import Rules
from wopr.console.lobby import Logon
from wopr.console.table import Table
from wopr.core.rules import PRESETS
from wopr.tui.app import WoprApp
from wopr.tui.frame import draw
from wopr.tui.screen_state import Desk


def at_desk(session=None, **setting):
    desk = Desk(session or seated(**{"decks": WORKED, "full_screen": True, **setting}))
    catch_up(desk)
    return desk


def catch_up(desk):
    desk.refresh()
    while desk.session.work:
        settle(desk.session)
        desk.refresh()
    while desk.tick():
        pass


def press(desk, *keys):
    for key in keys:
        desk.key(key, key if len(key) == 1 else "")
    catch_up(desk)


def type_in(desk, *lines):
    desk.paste("".join(f"{line}\n" for line in lines))
    catch_up(desk)


def screen(desk, size=(80, 24)):
    return str(draw(desk, *size))


def place_of(canvas, text):
    rows = str(canvas).splitlines()
    return next((row.index(text) + 1, y) for y, row in enumerate(rows) if text in row)


def click(desk, text):
    canvas = draw(desk, 80, 24)
    desk.pick(canvas.target_at(*place_of(canvas, text)))
    catch_up(desk)


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (132, 43), (250, 70)])
def test_the_panel_shows_everything_at_every_size(size):
    desk = at_desk()
    type_in(desk, *TO_THE_KNOCK)
    shown = screen(desk, size)
    facts = "STOCK 27", "Q♣", "KNOCK LIMIT 10", "DEADWOOD: 11   MELDS 1-3 4-6 7-9", "NEW", " 11"
    for fact in (*facts, "YOU MAY KNOCK", "WOPR DRAWS, DISCARDS KH", "DISCARD:", "8♠", "6♣"):
        assert fact in shown
    assert "9♣" not in shown
    type_in(desk, "knock 6c")
    for fact in ("9♣", "WOPR LAYS OFF 2H 6H", "50 - 5 = 45", "NEXT HAND?"):
        assert fact in screen(desk, size)


def test_cards_grow_with_the_window_and_a_small_one_says_so():
    desk = at_desk()
    assert screen(desk, (140, 45)).count("♥") > screen(desk).count("♥")
    assert "TOO SMALL" in screen(desk, (79, 24))
    assert "TOO SMALL" in screen(desk, (80, 23))


def test_the_panel_shows_what_a_variant_adds():
    spade = "3H 4H 5H 8C 8D JD JS 5S KD QS | 2H 6H 9C 9D 7C 7S 6D 5C 4D 3S | 4S"
    rules = Rules.preset("oklahoma").replace(spades_double=True, hollywood=True)
    shown = screen(at_desk(decks=[spade], rules=rules))
    for fact in ("KNOCK LIMIT 4", "SPADES DOUBLE", "0   0   0"):
        assert fact in shown


def test_a_hand_by_arrow_keys_alone_even_when_typed_ahead():
    desk = at_desk()
    take, draw_, last = ("right", "enter"), ("left", "enter"), ("left", "enter")
    press(desk, *take, *last, *draw_, *last, *draw_, "down", "enter", *last)
    assert "YOU SCORE 45" in screen(desk)


def test_a_hand_by_mouse_alone():
    desk = at_desk()
    for text in ("J♣", "K♦", "STOCK 30", "Q♠", "STOCK 28", " KNOCK  ", "6♣"):
        click(desk, text)
    assert "YOU SCORE 45" in screen(desk)


def test_a_page_scrolls_and_enter_closes_it_without_dealing():
    desk = at_desk()
    type_in(desk, *TO_THE_KNOCK, "knock 6c", "help")
    assert "MORE" in screen(desk)
    press(desk, "pagedown", "pagedown")
    assert "ESC, ESC" in screen(desk)
    press(desk, "enter")
    assert "50 - 5 = 45" in screen(desk)


def test_the_log_scrolls_back_to_the_deal():
    desk = at_desk(rules="straight")
    while len(desk.session.scene.game.deal.history) < 20:
        type_in(desk, sensible_line(desk.session.scene))
    assert ". UPCARD" not in screen(desk)
    press(desk, *["pageup"] * 9)
    assert ". UPCARD" in screen(desk)


def test_any_key_between_two_escs_keeps_the_game():
    desk = at_desk()
    press(desk, "escape")
    assert "ESC AGAIN" in screen(desk)
    press(desk, "x")
    assert "ESC AGAIN" not in screen(desk)
    press(desk, "escape")
    assert "STOCK 31" in screen(desk)
    press(desk, "escape")
    assert "WOPR>" in screen(desk)


def test_without_unicode_the_screen_is_ascii():
    desk = at_desk(players="Zoë,Bob")
    desk.session.ascii_only = True
    for line in ("", "help", "score", "stats"):
        type_in(desk, line)
        assert screen(desk).isascii()
        assert screen(desk, (140, 45)).isascii()


def test_names_stay_text_and_keep_the_columns():
    desk = at_desk(players="[bold]\x1b[31m,山田太郎山田太郎山田太郎山田太郎")
    canvas = draw(desk, 80, 24)
    assert "[BOLD]\\X1B[31M" in str(canvas)
    assert {sum(cell_len(text) for text, _ in canvas.runs(y)) for y in range(24)} == {80}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_ends_on_a_final_score_at_80x24(preset):
    desk = at_desk(rules=preset, decks=())
    table = desk.session.scene
    while not table.game.is_over:
        assert table.prompt in screen(desk)
        type_in(desk, sensible_line(table))
    assert "FINAL SCORE" in screen(desk)
    assert "THE GAME." in screen(desk)


def test_textual_delivers_keys_clicks_and_resizes():
    async def play():
        app = WoprApp(seated(decks=WORKED, full_screen=True))
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await pilot.click(offset=place_of(app.stage.canvas, "J♣"))
            await pilot.resize_terminal(40, 10)
            await pilot.pause()
            assert "TOO SMALL" in str(app.stage.canvas)
            await pilot.resize_terminal(120, 40)
            await pilot.press("k", "d", "enter", "alt+s", "enter", "f2")
            while app.session.work:
                await pilot.pause(0.02)
            await pilot.pause()
            return str(app.stage.canvas), app.session.theme

    shown, theme = asyncio.run(play())
    assert "YOU DRAW 6C" in shown
    assert theme == "light"


KEYS = [
    *[
        "left",
        "right",
        "up",
        "down",
        "enter",
        "enter",
        "enter",
        "enter",
        "tab",
        "shift+tab",
        "backspace",
        "space",
        "escape",
    ],
    *[
        "pageup",
        "pagedown",
        "home",
        "end",
        "f1",
        "f2",
        "ctrl+u",
        "ctrl+w",
        "delete",
        "s",
        "d",
        "p",
        "k",
        "1",
        "5",
        "y",
        "é",
    ],
]
PASTES = [
    *[
        "S",
        "D",
        "P",
        "1",
        "7",
        "11",
        "SORT",
        "UNDO",
        "SPREAD",
        "RUN",
        "CUT",
        "RESUME",
        "REPLAY",
        "STATS",
        "SCORE",
        "SHOW",
        "Y",
        "3",
        "4",
        "6",
        "7",
        "LEAVE",
    ],
    *(
        "KNOCK 11",
        "HOUSE RULES",
        "LIST GAMES",
        "PLAY",
        "[red]\x1b[2J\0",
        "山" * 300,
        "e\u0301" * 99,
    ),
]


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_clicks_pastes_and_resizes_never_crash_or_lose_a_game(seed):
    chance, size, desk, tables = random.Random(seed), (80, 24), None, {}
    for _ in range(1500):
        if desk is None or desk.session.is_over:
            session = new_session(full_screen=True)
            session.open(Logon(session))
            desk = at_desk(session)
            type_in(desk, "Ann", "3")
        canvas, roll = draw(desk, *size), chance.random()
        if isinstance(table := desk.session.scene, Table) and table.saved:
            tables[table.match.record.id] = table.match.record
        if roll < 0.35:
            key = chance.choice(KEYS)
            desk.key(key, key if len(key) == 1 else "")
        elif roll < 0.55:
            desk.paste(chance.choice(PASTES) + chance.choice(["\n", "\r\n", ""]))
        elif roll < 0.75 and isinstance(table, Table):
            desk.key("ctrl+u")
            desk.paste(sensible_line(table) + "\n")
        elif roll < 0.95:
            if target := canvas.target_at(chance.randint(0, size[0]), chance.randint(0, size[1])):
                chance.choice([desk.pick, desk.point])(target)
        else:
            size = chance.choice([(80, 24), (81, 25), (110, 36), (1, 1), (0, 0), (30, 9)])
        desk.tick()
        if chance.random() < 0.7:
            catch_up(desk)
    store = new_session().store
    assert len(tables) > 1
    for record in tables.values():
        over = record.replayed().is_over
        kept = store.find(None, record.id) if over else store.resume(None, record.id)[1]
        assert kept.hands == record.hands


def test_a_double_click_does_not_press_the_button_that_comes_next():
    async def play():
        app = WoprApp(seated(decks=WORKED, full_screen=True))
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await pilot.double_click(offset=(4, 23))
            await pilot.pause()
            return app.session.scene.prompt, app.session.scene.match.record.assisted

    assert asyncio.run(play()) == ("DISCARD:", {"deck", "seed"})


def test_the_title_says_so_while_the_game_is_not_being_saved(home):
    home.write_text("a file where the folder should be")
    desk = at_desk()
    type_in(desk, "D", "KD")
    assert "NOT SAVING" in screen(desk)


def test_a_double_click_leaves_the_knock_waiting_for_its_card():
    async def play():
        session = seated(decks=WORKED, full_screen=True)
        said(session, *TO_THE_KNOCK)
        app = WoprApp(session)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await pilot.double_click(offset=place_of(app.stage.canvas, " KNOCK  "))
            await pilot.pause()
            return app.desk.typed

    assert asyncio.run(play()) == "KNOCK "


def test_no_move_is_made_in_a_window_too_small_to_show_it():
    async def play():
        app = WoprApp(seated(decks=WORKED, full_screen=True))
        async with app.run_test(size=(60, 20)) as pilot:
            await pilot.pause()
            await pilot.press("s", "enter")
            return app.session.scene.game.deal.history

    assert asyncio.run(play()) == []


def test_a_bounced_enter_does_not_turn_up_the_other_players_cards(monkeypatch):
    monkeypatch.setattr("wopr.tui.screen_state.BOUNCE_SECONDS", 3600)
    desk = at_desk(players="Ann,Bob")
    type_in(desk, "", "S")
    press(desk, "left", "enter", "enter")
    assert desk.session.scene.prompt == "BOB, READY?"
    monkeypatch.setattr("wopr.tui.screen_state.BOUNCE_SECONDS", 0)
    press(desk, "enter")
    assert desk.session.scene.prompt == "BOB, STOCK OR DISCARD?"


def test_at_one_keyboard_only_your_own_move_goes_back():
    desk = at_desk(players="Ann,Bob")
    type_in(desk, "", "S", "KD", "undo")
    assert len(desk.session.scene.game.deal.history) == 1
    type_in(desk, "", "KD", "", "undo")
    assert "ONLY YOUR OWN MOVE" in screen(desk)
    assert len(desk.session.scene.game.deal.history) == 2


@pytest.mark.parametrize("preset", PRESETS)
def test_no_line_of_the_house_rules_is_cut_off(preset):
    session = new_session(full_screen=True)
    session.open(Logon(session))
    desk = at_desk(session)
    type_in(desk, "Ann", "house rules", f"preset {preset}")
    assert "hollywood" in screen(desk) and "…" not in screen(desk)


def test_house_rules_lose_no_change_in_silence():
    session = new_session()
    session.open(Logon(session))
    assert "LOG ON FIRST" in said(session, "list games")
    assert "NOT SAVED" in said(session, "Ann", "house rules", "target 333", "back")
    assert "NOT SAVED" not in said(session, "house rules", "target 250", "hollywood", "save")
    assert session.house_rules() == Rules(target=250, hollywood=True)
