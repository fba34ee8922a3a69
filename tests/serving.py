"""A real `wopr serve`, and a terminal that reads what it sends."""

import http.client
import os
import subprocess
import time
from urllib.parse import urlsplit

import psutil
import pyte
from helpers import WOPR

PATIENCE = 60  # seconds


class Served:
    def __init__(self, *arguments, cwd=None, **environment):
        self.process = subprocess.Popen(
            [*WOPR, "serve", "--port", "0", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=cwd,
            env=os.environ | {"TEXTUAL_ANIMATIONS": "none"} | environment,
        )
        self.printed = self.process.stdout.readline().strip()
        self.port, self.root = urlsplit(self.printed).port, urlsplit(self.printed).path
        self.origin = f"http://127.0.0.1:{self.port}"
        self.address = self.origin + self.root
        self.get(self.root)
        self._before = self._descendants()  # on Windows, the launcher's real Python

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response
        finally:
            connection.close()

    def _descendants(self):
        return set(psutil.Process(self.process.pid).children(recursive=True))

    def visitors(self):
        return list(self._descendants() - self._before)

    def stop(self):
        self.process.terminate()
        _, errors = self.process.communicate(timeout=PATIENCE)
        assert "Traceback" not in errors, errors


class Terminal:
    """`pump` waits a moment for more to be fed in."""

    def __init__(self, pump):
        self._pump = pump
        self.screen = pyte.Screen(200, 50)
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data):
        if isinstance(data, bytes):
            self._stream.feed(data.replace(b"\x1b[?2026$p", b""))  # pyte would print the p

    def __str__(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join(
            "".join(row[x].data for x in range(max(row, default=0) + 1)) for row in rows
        )

    def find(self, text):
        """The column and row of the last place where `text` stands, once it does."""
        until(lambda: text in str(self), self._pump, lambda: f"no {text!r} in\n{self}")
        lines = str(self).rpartition(text)[0].split("\n")
        return len(lines[-1]), len(lines) - 1


def until(is_so, pump=lambda: time.sleep(0.05), otherwise=lambda: "it never came to be"):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, otherwise()
        pump()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
