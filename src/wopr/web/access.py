"""Where the server listens, and which requests it lets in."""

import errno
import re
import secrets
import socket
from ipaddress import ip_address

from wopr.core.errors import WoprError, quoted

_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}


class Door:
    """A listening socket. Off loopback, every path must begin with a token."""

    def __init__(self, host: str, port: int) -> None:
        host = host.strip().strip("[]").lower()
        self.socket = _listen(host, port)
        address, self._port = self.socket.getsockname()[:2]
        bound = ip_address(address)
        self.token = "" if bound.is_loopback else secrets.token_urlsafe(16)
        self.is_everywhere = bound.is_unspecified
        self._name = socket.gethostname().lower() if self.is_everywhere else host
        self._names = {*_LOOPBACK_NAMES, self._name}
        if self.is_everywhere:
            self._names.add(self._name.partition(".")[0] + ".local")

    @property
    def root(self) -> str:
        return f"/{self.token}/" if self.token else "/"

    @property
    def address(self) -> str:
        name = f"[{self._name}]" if ":" in self._name else self._name
        return f"http://{name}:{self._port}{self.root}"

    def refusal(self, path: str, host: str, origin: str | None, reached: str) -> str | None:
        """Why a request may not come in. `reached` is the address of ours that it came to."""
        host = host.lower()
        # Any port will do, since a tunnel changes it. It is the name that another site can borrow.
        named = _HOST_HEADER.fullmatch(host)
        if not named or (named[1] or named[2]) not in {*self._names, reached}:
            return "This server does not answer to that name. Use the address that it printed."
        if origin is not None and origin.lower() != f"http://{host}":
            return "This server does not answer the pages of other sites."
        given = path.removeprefix("/").partition("/")[0].encode(errors="replace")
        if self.token and not secrets.compare_digest(given, self.token.encode()):
            return "The access token is missing or wrong. Use the whole address that wopr printed."
        return None


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise _not_ours(host) from None
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise _not_ours(host) from None
        why = {errno.EADDRINUSE: "is in use", errno.EACCES: "is not open to this user"}
        raise WoprError(
            f"Port {port} {why.get(error.errno or 0, f'cannot be opened: {error.strerror}')}. "
            "Choose another with --port N, or any free one with --port 0."
        ) from None


def _not_ours(host: str) -> WoprError:
    return WoprError(
        f"{quoted(host)} is not an address of this machine. --host 0.0.0.0 means all of them."
    )
