"""The real page in Chromium. The terminal is a canvas, so its text is read off the websocket."""

import os
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
from helpers import CASES, wopr
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE, Terminal, until

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        give_up = pytest.fail if os.environ.get("WOPR_MUST_BROWSE") else pytest.skip
        give_up("The browser tests need `chromium` on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def browser(chromium, serve):  # so that the tabs close before their server stops
    with chromium.new_context(viewport={"width": 1000, "height": 640}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context


class Tab:
    def __init__(self, browser, address):
        self.page = page = browser.new_page()
        self.terminal = Terminal(lambda: page.wait_for_timeout(50))
        self.see = self.terminal.find
        self.requests, self.errors = [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._connected)
        page.on("pageerror", self.errors.append)
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.goto(address)

    def _connected(self, socket):
        self.requests.append(socket.url.replace("ws:", "http:", 1))
        query = parse_qs(urlsplit(socket.url).query)
        self.columns, self.rows = int(query["width"][0]), int(query["height"][0])
        self.terminal.screen.reset()
        socket.on("framereceived", self.terminal.feed)

    def type(self, line):
        self.page.keyboard.type(line + "\n")

    def click(self, text):
        column, row = self.see(text)
        box = self.page.locator(".xterm-screen").bounding_box()
        self.page.mouse.click(
            box["x"] + (column + 0.5) * box["width"] / self.columns,
            box["y"] + (row + 0.5) * box["height"] / self.rows,
        )


def test_a_hand_by_keys_and_mouse_across_a_closed_tab(serve, browser):
    wopr("gin", "--plain", "--profile", "Ann", "--deck", CASES / "worked-hand.deck")
    server = serve("--host", "0.0.0.0")
    first = Tab(browser, server.address)
    first.click("LOG ON AS ANN")
    first.see("A GAME IS WAITING")
    first.click("RESUME")
    first.see("STOCK OR DISCARD?")
    first.type("d")
    first.see("NEW")
    first.click("K♦")
    first.see("STOCK 30")
    first.see("STOCK OR DISCARD?")
    first.page.close(run_before_unload=True)
    until(lambda: not server.visitors(), lambda: browser.cookies())

    tab = Tab(browser, server.address)
    tab.see("RESUMING AT HAND 1")
    tab.click("STOCK 30")
    tab.see("NEW")
    tab.type("qs")
    tab.see("STOCK 28")
    tab.see("STOCK OR DISCARD?")
    tab.type("s")
    tab.click("KNOCK   ")
    tab.see("NOW PICK")
    tab.click("6♣")
    tab.see("NEXT HAND?")
    assert "KNOCK" in wopr("export").stdout.upper()

    requests = first.requests + tab.requests
    assert {"", "textual.js", "font.ttf"} <= {url.removeprefix(server.address) for url in requests}
    assert [url for url in requests if not url.startswith(server.address)] == []
    assert first.errors + tab.errors == []


def test_a_second_tab_leaves_the_first_its_game_and_a_third_is_refused(serve, browser):
    server = serve("--tabs", "2")
    first = Tab(browser, server.address)
    first.see("LOGON:")
    first.type("Bob\ngin")
    first.see("DEADWOOD")
    Tab(browser, server.address).see("WELCOME, BOB")
    third = Tab(browser, server.address).page
    expect(third.get_by_text("The limit of open tabs here is 2")).to_be_visible(timeout=30_000)
    expect(third.get_by_role("button", name="Connect again")).to_be_focused()
    first.page.reload()
    first.see("RESUMING AT HAND 1")


@pytest.mark.parametrize(("width", "height"), [(390, 700), (700, 420), (1900, 1000)])
def test_the_terminal_fills_the_window_and_is_at_least_80x24(serve, browser, width, height):
    tab = Tab(browser, "about:blank")
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.goto(serve().address)
    tab.see("LOGON:")
    assert tab.columns >= 80
    assert tab.rows >= 24
    box = tab.page.locator(".xterm-screen").bounding_box()
    assert 0.95 * width < box["width"] <= width
    assert 0.95 * height < box["height"] <= height

    tab.page.set_viewport_size({"width": 200, "height": 100})
    until(lambda: tab.page.locator(".xterm-screen").bounding_box()["height"] < box["height"])
    small = tab.page.locator(".xterm-screen").bounding_box()
    assert round(small["width"] / box["width"] * tab.columns) >= 80
    assert round(small["height"] / box["height"] * tab.rows) >= 24
