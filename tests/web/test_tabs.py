"""A tab's process, driven over the websocket as the page drives it."""

import asyncio
import json
import signal
import sys
from contextlib import suppress

import aiohttp
import pytest
from helpers import wopr
from serving import Terminal, has_ended, until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


class Tab:
    def __init__(self, run, socket):
        self.run, self.socket = run, socket
        self.terminal = Terminal(self.pump)
        self.see = self.terminal.find
        self.reason = self.place = None

    def pump(self):
        with suppress(TimeoutError):
            message = self.run(self.socket.receive(0.1))
            self.terminal.feed(message.data)
            if message.type == aiohttp.WSMsgType.TEXT:
                self.place = json.loads(message.data)[1]
            elif message.type == aiohttp.WSMsgType.CLOSE:
                self.reason = message.extra

    def send(self, *envelope):
        self.run(self.socket.send_json(envelope))

    def type(self, line):
        self.send("stdin", line + "\r")

    def close(self):
        self.run(self.socket.close())

    def why_closed(self):
        until(lambda: self.socket.closed, self.pump)
        return self.reason


@pytest.fixture
def open_tab(serve):  # so that the tabs close before their server stops
    async def new_client():
        return aiohttp.ClientSession()

    with asyncio.Runner() as runner:
        client = runner.run(new_client())

        def connect(server, **query):
            async def connected():
                return await client.ws_connect(server.address + "play", params=query)

            return Tab(runner.run, runner.run(connected()))

        yield connect
        runner.run(client.close())


def test_tabs_are_capped_and_a_closed_one_leaves_no_process(serve, open_tab):
    server = serve("--tabs", "1")
    first = open_tab(server)
    first.see("LOGON:")
    visitors = server.visitors()
    assert visitors
    assert "The limit of open tabs here is 1" in open_tab(server).why_closed()
    assert set(server.visitors()) == set(visitors)
    first.close()
    until(lambda: not server.visitors())
    last = open_tab(server)
    last.type("LOGOFF")
    assert not last.why_closed()
    assert last.place["profile"] == ""
    until(lambda: not server.visitors())


@posix
def test_a_process_that_hangs_is_ended_too(serve, open_tab):
    server = serve()
    tab = open_tab(server)
    tab.see("LOGON:")
    (visitor,) = server.visitors()
    visitor.suspend()
    tab.close()
    until(lambda: has_ended(visitor))


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_server_leaves_no_process(serve, open_tab, stop):
    server = serve()
    tab = open_tab(server)
    tab.see("LOGON:")
    (visitor,) = server.visitors()
    server.process.send_signal(getattr(signal, stop))
    if stop != "SIGKILL":
        assert tab.why_closed() == "The server has been stopped."
        assert server.process.wait(30) == 0
    until(lambda: has_ended(visitor))


def test_a_visitor_reaches_no_shell_file_or_outside_bot(serve, open_tab, tmp_path):
    folder, mark = tmp_path / "folder", tmp_path / "folder" / "ran"
    folder.mkdir()
    bot = tmp_path / "mine.py"
    bot.write_text(
        f"import wopr\nopen({str(mark)!r}, 'w').close()\n"
        "class Mine(wopr.Bot):\n    def move(self, view): return view.legal_moves[0]\n"
    )
    wopr("gin", "--plain", "--players", "bot:classic,bot:classic", "--to", "1", "--profile", "Ann")
    record = tmp_path / "game.txt"
    record.write_text(wopr("export").stdout)
    assert wopr("replay", record, "--plain").returncode == 0
    wopr("gin", "--plain", "--players", f"Ann,bot:{bot}:Mine", "--cut", typed="\n")
    mark.unlink()

    server = serve(cwd=folder, TEXTUAL_SCREENSHOT="0", TEXTUAL_LOG="log", TEXTUAL="devtools")
    hostile = open_tab(server, profile="$(touch ran)\0", game=str(record))
    hostile.see("LOGON:")
    tab = open_tab(server, profile="ann", game=str(record))
    tab.see("WELCOME, ANN")
    tab.send("stdin", "\x1a\x10")  # Ctrl-Z, and Ctrl-P for Textual's palette
    tab.type(f"REPLAY {record}")
    tab.see("THERE IS NO GAME")
    tab.type("RESUME")
    tab.see("A BOT FROM OUTSIDE")
    tab.type(f"LEVEL {bot}:Mine")
    tab.see("NO LEVEL")
    assert not list(folder.iterdir())


def test_bad_messages_close_the_tab_and_huge_sizes_are_cut_down(serve, open_tab):
    server = serve()
    tab = open_tab(server, width="x", height="-5")
    tab.send("resize", {"width": 79, "height": 24})
    tab.see("TOO SMALL: 79x24")
    tab.send("resize", {"width": 10**9, "height": 3})
    tab.send("stdin", "\ud800\x1b[48;9;9;0;0t")
    tab.terminal.screen.resize(5, 500)
    tab.see("TOO SMALL: 500x3")
    tab.send("resize", {"width": "wide"})
    tab.why_closed()
    assert tab.socket.close_code == aiohttp.WSCloseCode.UNSUPPORTED_DATA
    until(lambda: not server.visitors())
