"""Time to the first panel beside an empty Textual app, and a waiting game's memory and CPU."""

import compileall
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect
import psutil

import wopr

RUNS = 15
IDLE_SECONDS = 10
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("STOCK OR DISCARD?")
Empty().run()
"""


def _started(arguments: list[str]) -> tuple[pexpect.spawn, float]:
    start = time.perf_counter()
    child = pexpect.spawn(sys.executable, arguments, timeout=60)
    child.expect_exact("STOCK OR DISCARD?")
    return child, time.perf_counter() - start


def _first_panel() -> None:
    programs = {"empty Textual app": ["-c", EMPTY_APP], "wopr gin": ["-m", "wopr", "gin"]}
    times: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(RUNS):
        for name, arguments in programs.items():
            child, seconds = _started(arguments)
            child.close(force=True)
            times[name].append(seconds)
    empty, game = (statistics.median(seconds) for seconds in times.values())
    print(f"first panel: {game:.3f} s, against {empty:.3f} s empty: {game / empty:.2f} times")


def _waiting(level: str) -> None:
    child, _ = _started(["-m", "wopr", "gin", "--level", level, "--seed", "1"])
    child.send("s\r11\r" * 30)
    while child.expect([".+", pexpect.TIMEOUT], timeout=2) == 0:
        pass
    process = psutil.Process(child.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    used = (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS
    memory = process.memory_info().rss / 1e6
    child.close(force=True)
    print(f"against {level}: {memory:.0f} MB, and {used:.1%} of a core while waiting")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WOPR_HOME=home, TERM="xterm-256color")
        compileall.compile_dir(Path(wopr.__file__).parent, quiet=1)  # as an install does
        _first_panel()
        for level in ("classic", "master"):
            _waiting(level)


if __name__ == "__main__":
    main()
