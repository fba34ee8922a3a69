"""Who is let in, and to what."""

import signal
import socket
import sys

import pytest
from helpers import wopr
from serving import Clients, fetch, run_async

from wopr.protocol.messages import GameState, Invite, Refused

HOSTS_OWN = ("", "tab-socket", "qr.svg", "table/0123456789", "nothing")
OPEN_TO_ALL = ("/health", "/socket", "/schema.json", "/join/x", "/static/icon.svg", "/guest/")
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_foreign_host_or_origin_is_refused_on_every_route(serve, host):
    server = serve("--host", host)
    port = server.port
    hosts = ("evil.test", f"evil.test:{port}", "localhost.evil.test", "a@localhost", "", "[::1")
    origins = ("http://evil.test", "null", "", f"http://127.0.0.1:{port + 1}", "http://127.0.0.1")
    foreign = [
        *({"Host": name} for name in hosts),
        *({"Origin": origin} for origin in origins),
        {"Host": f"evil.test:{port}", "Origin": f"http://evil.test:{port}"},
    ]
    for path in (*OPEN_TO_ALL, *(server.root + route for route in HOSTS_OWN)):
        for headers in foreign:
            response = server.get(path, **headers, **UPGRADE)
            assert response.status == 403, (path, headers)
            assert "does not answer" in response.text
    for name in (f"127.0.0.1:{port}", f"LocalHost:{port}", "[::1]:9000"):
        assert server.get(server.root, Host=name, Origin=f"http://{name}").status == 200
    assert server.get(server.root + "tab-socket", Origin=server.origin, **UPGRADE).status == 101


def test_loopback_needs_no_token_and_no_other_file_is_served(serve):
    server = serve()
    assert server.printed == f"http://127.0.0.1:{server.port}/"
    policy = server.get("/").getheader("Content-Security-Policy")
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    for path in ("/static/", "/download/x", "/static/../server.py", "/static/%2e%2e/server.py"):
        assert server.get(path).status in (403, 404)
    assert server.get("/", **{"X-Forwarded-For": "127.0.0.2"}).status == 403


def test_any_other_address_demands_its_token(serve):
    server = serve("--host", "0.0.0.0")
    token = server.root.strip("/")
    assert len(token) >= 22
    assert server.root != serve("--host", "0.0.0.0").root
    for root in ("/", f"/{token[:-1]}/", f"/{token}x/", "/%C3%A9%FF/", f"/x/{token}/"):
        for route in HOSTS_OWN:
            response = server.get(root + route, **UPGRADE)
            assert response.status == 403
            assert "token" in response.text
            assert token not in response.text
    assert server.get(server.root, Host=server.printed.split("/")[2]).status == 200
    assert server.get(f"/{token}").getheader("Location") == server.root
    for path in OPEN_TO_ALL:
        assert token not in server.get(path).text


def test_behind_a_proxy_the_host_needs_the_token_even_on_loopback(serve):
    server = serve("--url", "https://Gin.example.org:443/", port=free_port())
    assert server.printed == f"https://gin.example.org{server.root}" != "https://gin.example.org/"
    public = {"Host": "gin.example.org", "Origin": "https://gin.example.org"}
    assert server.get("/", **public).status == server.get("/").status == 403
    assert server.get(server.root, **public).status == 200
    assert "Secure" in server.get(server.root + "profile", "name=Ann").getheader("Set-Cookie")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGTERM")
@run_async
async def test_sigterm_stops_it_cleanly_and_no_secret_is_logged(serve, hosting, home):
    host = hosting()
    async with Clients(host.port) as connect:
        table, ann, bob = await host.seated(connect)
    host.stop()
    server = serve()
    async with Clients(server.port) as connect:
        again = await connect(key=bob.link, secret=bob.secret)
        await again.next(GameState)
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET /join/{bob.link} \0 HTTP/9\r\n\r\n".encode())
            assert b" 400 " in raw.recv(100)
        server.process.send_signal(signal.SIGTERM)
        assert (await again.next(Refused)).reason == "The server has been stopped."
    printed = server.stop()
    assert server.process.returncode == 0
    stored = b"".join(path.read_bytes() for path in home.iterdir())
    assert table.id.encode() in stored
    for secret in bob.link, bob.secret, ann.secret:
        assert secret not in printed
        assert secret.encode() not in stored


@run_async
async def test_a_guest_in_a_browser_has_a_seat_and_nothing_of_the_hosts(hosting):
    host = hosting()
    async with Clients(host.port) as connect:
        table, other = host.open(), host.open("here classic")
        ann = await host.own(connect, table)
        key = await ann.key(1)
        for _ in range(2):  # as a chat program looks first
            assert fetch(host.port, f"/join/{key}").status == 200
        joined = fetch(host.port, f"/join/{key}", "name=%3Cb%3Eann")
        assert joined.getheader("Location") == f"/guest/table/{table.id}"
        assert "HttpOnly" in joined.getheader("Set-Cookie")
        cookie = {"Cookie": joined.getheader("Set-Cookie").partition(";")[0]}
        assert fetch(host.port, f"/guest/table/{table.id}", **cookie).status == 200
        assert fetch(host.port, f"/join/{key}", **cookie).status == 303
        for path in f"/guest/table/{other.id}", f"/table/{table.id}", "/tab-socket":
            assert fetch(host.port, path, **cookie).status == 403
        for path in f"/guest/table/{table.id}", f"/join/{key}", "/":
            assert fetch(host.port, path).status == 403
        assert fetch(host.port, f"/join/{key}", "name=Eve").status == 403
        guest = await connect("/guest/tab-socket", cookie, table=table.id)
        assert (await guest.next(GameState)).snapshot.players[1].name == "<b>ann"
        await guest.send(Invite(1))
        assert (await guest.next(Refused)).code == "denied"
        for fields in {"table": other.id}, {"table": table.id, "player": 0}:
            prying = await connect("/guest/tab-socket", cookie, **fields)
            assert (await prying.next(Refused)).code == "denied"
            assert len(prying.heard) == 1


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = wopr("serve", "--port", port)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Port {port} is in use. Choose another with --port" in done.stderr


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--host", "a..b", "is not an address of this machine"),
        ("--url", "gin.example.org", "such as https://"),
        ("--url", "https://example.org/gin", "with no path"),
    ],
)
def test_an_address_that_cannot_be_one_is_a_clear_error(option, value, said):
    done = wopr("serve", option, value)
    assert done.returncode == 1
    assert said in done.stderr


def test_a_file_that_has_not_changed_is_answered_with_no_body(hosting):
    port, path = hosting().port, "/static/icon.svg"
    tag = fetch(port, path).headers["ETag"]
    assert fetch(port, path, **{"Accept-Encoding": "gzip"}).headers["Content-Encoding"] == "gzip"
    again = fetch(port, path, **{"Accept-Encoding": "gzip", "If-None-Match": tag})
    assert (again.status, again.headers["Content-Encoding"]) == (304, None)


@pytest.mark.parametrize(
    "kind",
    [
        "multipart/form-data",
        "multipart/form-data; boundary=x",
        "application/x-www-form-urlencoded; charset=none",
    ],
)
def test_a_form_that_cannot_be_read_is_refused(serve, kind):
    server = serve()
    answer = server.get(server.root + "profile", "name=Ann", **{"Content-Type": kind})
    assert answer.status == 400 and "That form could not be read." in answer.text
