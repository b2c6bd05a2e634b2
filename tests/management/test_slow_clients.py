"""Clients that send too much, send too slowly, or read nothing."""

import select
import socket
from contextlib import suppress

import httpx
import pytest

from games.common import rate_limits
from games.management import protocols
from games.tables import room
from tests.support.programs import wait_for


@pytest.fixture(autouse=True, params=[protocols.RequestProtocol, protocols.PurePythonProtocol])
def _each_parser(request, monkeypatch):
    monkeypatch.setattr(protocols, "RequestProtocol", request.param)


@pytest.fixture
def link(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as link:
        yield link


@pytest.mark.parametrize(("size", "status"), [(31_000, 200), (33_000, 431)])
def test_headers_are_limited(site, size, status):
    answer = httpx.get(f"{site.url}/rules/", headers={"X-Padding": "x" * size}, trust_env=False)
    assert (answer.status_code, "at most 32 KiB" in answer.text) == (status, status == 431)


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nX-Padding: ",
        b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\nX-Trailer: ",
    ],
)
def test_a_huge_head_is_cut_off_unread(link, start):
    with pytest.raises(ConnectionError):
        link.sendall(start + b"x" * 50_000_000)


def test_the_limit_is_for_each_request_and_leaves_bodies_out(site):
    with httpx.Client(base_url=site.url, headers={"X-Padding": "x" * 20_000}, trust_env=False) as browser:
        assert [browser.post("/rules/", content=b"x" * 60_000).status_code for _ in range(3)] == [403] * 3


@pytest.mark.parametrize(
    "start", [b"GET / HTTP/1.1\r\nX-Slow: ", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\n"]
)
def test_a_request_that_trickles_in_is_refused(site, monkeypatch, start):
    monkeypatch.setattr(protocols, "REQUEST_SECONDS", 0.5)
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as link:
        link.sendall(start)
        wait_for(lambda: select.select([link], [], [], 0.1)[0] or not link.send(b"x"))
        assert link.recv(999).startswith(b"HTTP/1.1 408")


def test_a_silent_connection_is_closed_and_an_open_socket_is_not(site, table, bo, monkeypatch):
    monkeypatch.setattr(protocols, "REQUEST_SECONDS", 0.5)
    site.server.config.timeout_keep_alive = 1
    seated = site.sit(table, bo)
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as link:
        assert link.recv(999) == b""
    seated.send("move", "6-2@6-6")
    assert seated.at_version(table.game.version + 1).board == ["6-6", "6-2"]


def test_a_proxys_spare_connection_is_not_held_to_the_time_that_a_request_has(site, monkeypatch):
    monkeypatch.setattr(protocols, "REQUEST_SECONDS", 0.5)
    site.server.config.timeout_keep_alive = 130
    address = ("127.0.0.1", site.port)
    with socket.create_connection(address, timeout=20) as spare, socket.create_connection(address, 20) as slow:
        slow.sendall(b"GET /")
        assert slow.recv(999).startswith(b"HTTP/1.1 408")
        spare.sendall(b"GET /rules/ HTTP/1.1\r\nHost: a\r\n\r\n")
        assert spare.recv(999).startswith(b"HTTP/1.1 200")


def test_a_socket_that_reads_nothing_is_dropped_quietly(site, link, table, monkeypatch, caplog):
    monkeypatch.setattr(protocols, "_BACKED_UP_SECONDS", 0.1)
    monkeypatch.setattr(rate_limits, "MESSAGES_AT_ONCE", 10**6)
    headers = {
        "Host": f"127.0.0.1:{site.port}",
        "Origin": site.url,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "c2l4dGVlbiBjaGlja2Vucw==",
        "Sec-WebSocket-Version": "13",
    }
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    link.sendall(f"GET /ws/games/{table.game.code}/ HTTP/1.1\r\n{head}\r\n".encode())
    assert link.recv(12) == b"HTTP/1.1 101"
    for open_ in site.server.server_state.connections:
        open_.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    with suppress(ConnectionError):
        link.sendall(b"\x81\x81\0\0\0\0x" * 3000)  # Each is refused, and the refusals back up.
    assert wait_for(lambda: not room.rooms and not site.server.server_state.connections)
    assert not [record for record in caplog.records if record.exc_info]
