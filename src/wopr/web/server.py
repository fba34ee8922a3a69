"""The page, its files, and a websocket for each tab."""

import asyncio
import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import textual_serve
from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from textual_serve.server import to_int

from wopr.web.access import Door
from wopr.web.tab import GRACE_SECONDS, Tab

_OURS = Path(__file__).parent / "page"
_THEIRS = Path(textual_serve.__file__).parent / "static"
_FILES = {
    "": (_OURS / "index.html", "text/html; charset=utf-8"),
    "page.css": (_OURS / "page.css", "text/css"),
    "page.js": (_OURS / "page.js", "text/javascript"),
    "icon.svg": (_OURS / "icon.svg", "image/svg+xml"),
    "textual.js": (_THEIRS / "js" / "textual.js", "text/javascript"),
    "xterm.css": (_THEIRS / "css" / "xterm.css", "text/css"),
    "font.ttf": (_THEIRS / "fonts" / "RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
_HEADERS = {
    # The terminal writes style elements of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_LONGEST_MESSAGE = 1 << 20
_HEARTBEAT_SECONDS = 20


class Server:
    """Each tab runs `visitor`, with one more argument: its profile and game, as a JSON list."""

    def __init__(self, door: Door, visitor: Sequence[str], most_tabs: int) -> None:
        self._door, self._visitor, self._most_tabs = door, visitor, most_tabs
        self._seats = asyncio.Semaphore(most_tabs)
        self._sockets: set[web.WebSocketResponse] = set()

    def run(self) -> None:
        """Serve until Ctrl-C or SIGTERM."""
        root = self._door.root
        app = web.Application(middlewares=[self._guard, web.normalize_path_middleware()])
        app.add_routes(web.get(root + name, self._file) for name in _FILES)
        app.add_routes([web.get(root + "play", self._play)])
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._close_tabs)
        with redirect_stdout(sys.stderr):  # where textual-serve prints a process's errors
            web.run_app(app, sock=self._door.socket, print=None, access_log=None)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        reached, *_ = request.get_extra_info("sockname", [""])
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if refusal := self._door.refusal(request.path, host, origin, reached):
            raise web.HTTPForbidden(text=refusal + "\n")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        path, kind = _FILES[request.path.removeprefix(self._door.root)]
        return web.FileResponse(path, headers={"Content-Type": kind})

    async def _play(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, max_msg_size=_LONGEST_MESSAGE)
        await socket.prepare(request)
        try:
            # A tab that was reloaded may still be giving up its seat.
            await asyncio.wait_for(self._seats.acquire(), GRACE_SECONDS + 1)
        except TimeoutError:
            refusal = f"The limit of open tabs here is {self._most_tabs}. Close one and try again."
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=refusal.encode())
            return socket
        query = request.query
        place = json.dumps([query.get(name, "") for name in ("profile", "game")])
        size = to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24)
        self._sockets.add(socket)
        try:
            await Tab(socket, [*self._visitor, place]).play(*size)
        finally:
            self._sockets.remove(socket)
            self._seats.release()
        return socket

    async def _close_tabs(self, _: web.Application) -> None:
        closing = [
            socket.close(code=WSCloseCode.GOING_AWAY, message=b"The server has been stopped.")
            for socket in self._sockets
        ]
        await asyncio.gather(*closing)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
