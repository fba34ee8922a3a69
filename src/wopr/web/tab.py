"""One tab: its process, and the messages between the two."""

import asyncio
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE

from aiohttp import WSCloseCode, WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

GRACE_SECONDS = 2
_MOST_CELLS = 500  # across or down


class Tab(AppService):
    """textual-serve's service, less its shell, its downloads and its opening of links."""

    def __init__(self, socket: web.WebSocketResponse, arguments: Sequence[str]) -> None:
        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=socket.close,  # type: ignore[arg-type]
            download_manager=DownloadManager(),
        )
        self._socket, self._arguments = socket, arguments

    async def play(self, width: int, height: int) -> None:
        """Return when the tab or the process has ended, and leave no process."""
        process = await self._open_app_process(_cells(width), _cells(height))
        showing, hearing = asyncio.create_task(self.run()), asyncio.create_task(self._hear())
        try:
            await asyncio.wait([showing, hearing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (showing, hearing):
                task.cancel()
            await asyncio.gather(showing, hearing, return_exceptions=True)
            self.stdin.close()  # the driver takes this as the word to stop
            try:
                await asyncio.wait_for(process.communicate(), GRACE_SECONDS)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()

    async def _open_app_process(
        self, width: int = 80, height: int = 24
    ) -> asyncio.subprocess.Process:
        self._process = await asyncio.create_subprocess_exec(
            *self._arguments,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=_environment(width, height),
            start_new_session=sys.platform != "win32",  # the host's Ctrl-C is for the server
        )
        self._stdin = self._process.stdin
        return self._process

    async def on_meta(self, data: bytes) -> None:
        meta = json.loads(data)
        if meta["type"] == "place":
            await self._socket.send_json(["place", meta])

    async def _hear(self) -> None:
        async for message in self._socket:
            try:
                envelope = message.json() if message.type == WSMsgType.TEXT else None
            except (ValueError, RecursionError):
                envelope = None
            match envelope:
                case ["stdin", str(typed)]:
                    await self.send_bytes(typed.encode(errors="replace"))
                case ["resize", {"width": int(width), "height": int(height)}]:
                    await self.set_terminal_size(_cells(width), _cells(height))
                case ["ping" | "focus" | "blur", *_]:
                    pass
                case _:
                    await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA)


def _cells(count: int) -> int:
    return max(1, min(count, _MOST_CELLS))


def _environment(width: int, height: int) -> dict[str, str]:
    """The host's, less what would turn on Textual's devtools, logs or screenshots."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name == "TEXTUAL_ANIMATIONS" or not (name.startswith("TEXTUAL") or name == "NO_COLOR")
    }
    return kept | {
        "TEXTUAL_DRIVER": "wopr.web.driver:TabDriver",
        "TEXTUAL_COLOR_SYSTEM": "truecolor",
        "COLUMNS": str(width),
        "LINES": str(height),
        "ROWS": str(height),
    }
