"""The game line by line, with no cursor movement: for a screen reader or a script."""

from __future__ import annotations

import os
import re
import signal
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wopr.console.panel import panel_lines
from wopr.console.scene import Line, Menu, Page
from wopr.console.session import Session
from wopr.text.files import LONGEST_LINE, decoded
from wopr.text.names import printable

ESC = "\x1b"
WIDTH = 79
_OTHER_KEY = re.compile(r"\x1b(\[[0-9;]*[A-Za-z~]|O[A-Z])")  # an arrow, Delete, F1 and the like


def play(session: Session) -> None:
    """Run until the session ends, or the input does."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    shown: list[str] = []
    with _keyboard(at_terminal) as lines:
        session.advance()
        while True:
            _run_work(session)
            if session.is_over:
                return
            table = _table_lines(session)
            if table != shown and table:
                same_list = session.scene.menu() is not None and len(table) == len(shown)
                print("", *(row for row in table if not (same_list and row in shown)), sep="\n")
            shown = table
            print(session.scene.prompt, end=" ", flush=True)
            try:
                line = next(lines, None)
            except KeyboardInterrupt:
                print()
                raise
            if line is None or not (at_terminal and sys.stdout.isatty()):
                print(printable((line or "")[:200].replace(ESC, "")))
            elif line.endswith(ESC):
                print()
            if line is None:
                return
            _send(session, line)


def print_output(output: list[Line | Page]) -> None:
    for item in output:
        if isinstance(item, Page):
            print("", item.title, *map(_wrapped, item.lines), "", sep="\n")
        elif item.tone != "echo":
            print(item.text)


def _run_work(session: Session) -> None:
    print_output(session.take_output())
    while work := session.work:
        session.finish(work, work.outcome(lambda _: None))
        print_output(session.take_output())


def _send(session: Session, line: str) -> None:
    line = _OTHER_KEY.sub("", line)
    if ESC not in line:
        session.type(line)
    for _ in range(min(line.count(ESC), 2)):
        session.escape()


def _table_lines(session: Session) -> list[str]:
    menu, panel = session.scene.menu(), session.scene.panel()
    if menu is not None:
        return _menu_lines(menu)
    return [] if panel is None or panel.ended else panel_lines(panel)


def _menu_lines(menu: Menu) -> list[str]:
    width = max(len(row.label) for row in menu.rows)
    rows = [f"{row.line:>2}  {row.label:<{width}}  {row.note}".rstrip() for row in menu.rows]
    return [menu.title, *rows]


def _wrapped(line: str) -> str:
    return line if len(line) <= WIDTH else textwrap.fill(line, WIDTH)


@contextmanager
def _keyboard(at_terminal: bool) -> Iterator[Iterator[str]]:
    """Typed lines. At a POSIX terminal Esc ends a line as Enter does, so that it acts at once."""
    if not at_terminal or sys.platform == "win32":
        yield _piped_lines()
        return
    import termios

    terminal = sys.stdin.fileno()
    before, during = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    during[6][termios.VEOL] = ESC.encode()
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    termios.tcsetattr(terminal, termios.TCSANOW, during)
    try:
        yield _terminal_lines(terminal)
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(terminal, termios.TCSANOW, before)


def _terminal_lines(terminal: int) -> Iterator[str]:
    begun = ""
    with suppress(OSError):
        while typed := os.read(terminal, 2 * LONGEST_LINE):
            if typed.endswith(ESC.encode()):
                typed += _rest_of_key(terminal)
            text = _OTHER_KEY.sub("", begun + typed.decode(sys.stdin.encoding, "replace"))
            *lines, begun = re.split(r"\n|(?<=\x1b)", text)
            yield from lines


def _rest_of_key(terminal: int) -> bytes:
    """Other keys begin with Esc too, and the terminal would hold the rest back until Enter."""
    if sys.platform == "win32":
        return b""
    import termios

    by_line, by_key = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    by_key[3] &= ~termios.ICANON
    by_key[6][termios.VMIN], by_key[6][termios.VTIME] = 0, 1  # wait a tenth of a second at most
    termios.tcsetattr(terminal, termios.TCSANOW, by_key)
    try:
        return os.read(terminal, 2 * LONGEST_LINE)
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, by_line)


def _piped_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    text = decoded(sys.stdin.buffer)
    while line := text.readline(LONGEST_LINE + 2):
        rest = line
        while rest and not rest.endswith("\n"):  # pass over the rest of a line that is too long
            rest = text.readline(LONGEST_LINE)
        yield line.rstrip("\n")
