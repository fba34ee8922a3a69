"""Who is let in."""

import socket
import subprocess
import sys

import pytest
from helpers import wopr

ROUTES = ("", "page.js", "textual.js", "font.ttf", "play", "nothing")
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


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
    for route in ROUTES:
        for headers in foreign:
            response = server.get(server.root + route, **headers, **UPGRADE)
            assert response.status == 403, (route, headers)
            assert "does not answer" in response.text
    assert not server.visitors()
    for name in (f"127.0.0.1:{port}", f"LocalHost:{port}", "[::1]:9000"):
        assert server.get(server.root, Host=name, Origin=f"http://{name}").status == 200
    assert server.get(server.root + "play", Origin=server.origin, **UPGRADE).status == 101


def test_loopback_needs_no_token_and_only_the_page_is_served(serve):
    server = serve()
    assert server.printed == f"http://127.0.0.1:{server.port}/"
    assert "default-src 'self'" in server.get("/").getheader("Content-Security-Policy")
    for path in ("/static/", "/download/x", "/../server.py", "/%2e%2e/server.py", "/page.js/../x"):
        assert server.get(path).status == 404


def test_any_other_address_demands_its_token(serve):
    server = serve("--host", "0.0.0.0")
    token = server.root.strip("/")
    assert len(token) >= 22
    assert server.root != serve("--host", "0.0.0.0").root
    for root in ("/", f"/{token[:-1]}/", f"/{token}x/", "/%C3%A9%FF/", f"/x/{token}/"):
        for route in ROUTES:
            response = server.get(root + route, **UPGRADE)
            assert response.status == 403
            assert "token" in response.text
            assert token not in response.text
    assert not server.visitors()
    assert server.get(server.root, Host=server.printed.split("/")[2]).status == 200
    assert server.get(f"/{token}").getheader("Location") == server.root


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = wopr("serve", "--port", port)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Port {port} is in use. Choose another with --port" in done.stderr


def test_a_host_that_cannot_be_one_is_a_clear_error():
    done = wopr("serve", "--host", "a..b")
    assert done.returncode == 1
    assert "is not an address of this machine" in done.stderr


def test_without_the_extra_it_says_what_to_install():
    hidden = "import sys; sys.modules['textual_serve'] = None; from wopr.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", hidden, "serve"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "`web` extra" in done.stderr
    assert "textual-serve" in done.stderr
