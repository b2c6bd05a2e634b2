"""The proxies of docs/deploy.md, tried for real, and stand-ins for the tunnels of docs/tunnels.md."""

import json
import logging
import os
import re
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from django.contrib.auth.hashers import make_password
from websockets.sync.client import connect

from chickenfoot_site.backends import NoSecrets
from games.tables.seating import lobby
from tests.support.certificates import self_signed
from tests.support.commands import submit
from tests.support.cookies import SESSION
from tests.support.programs import ROOT, Daemon, free_port, is_listening, need
from tests.support.servers import ServerProcess
from tests.support.tables import PASSWORD

# nginx, made to send what each tunnel sends. Tailscale replaces a client's X-Forwarded-For, and Cloudflare adds to it.
TUNNELS = {
    "Tailscale Funnel": (
        "X-Forwarded-For $remote_addr; proxy_set_header X-Forwarded-Host $http_host; "
        "proxy_set_header Tailscale-Funnel-Request ?1"
    ),
    "Cloudflare Tunnel": "X-Forwarded-For $proxy_add_x_forwarded_for; proxy_set_header CF-Connecting-IP $remote_addr",
}


def documented(language, changes):
    """The manual's own block, with only its ports, names and file paths changed."""
    block = re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.S)[1]
    for pattern, here in changes.items():
        block, count = re.subn(pattern, here, block, count=1)
        assert count, pattern
    return block


def nginx(kind, folder, port, upstream, certificate, key):
    changes = {
        r"listen 443": f"listen 127.0.0.1:{port}",
        r"listen 80": f"listen 127.0.0.1:{free_port()}",
        r"\S+fullchain.pem": str(certificate),
        r"\S+privkey.pem": str(key),
        r"127.0.0.1:8000": f"127.0.0.1:{upstream}",
    }
    block = documented(
        "nginx", changes | ({r"X-Forwarded-For \$remote_addr": TUNNELS[kind]} if kind in TUNNELS else {})
    )
    scratch = "".join(f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    logs = f"error_log {folder}/proxy-errors.log; access_log {folder}/proxy-access.log;"  # As Debian's own file has.
    (file := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {logs} {block} }}"
    )
    return [need("nginx", "nginx", also_in=["/usr/sbin"]), "-e", folder / "proxy-start.log", "-c", file]


def caddy(folder, port, upstream, certificate, key):
    changes = {
        r"^\{": "{\nadmin off\nauto_https off\n",  # So that it asks nobody for a certificate.
        r"log \{": f"log {{\noutput file {folder}/proxy.log",
        r"dominoes.example.org \{": f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls {certificate} {key}",
        r"127.0.0.1:8000": f"127.0.0.1:{upstream}",
    }
    (file := folder / "Caddyfile").write_text(documented("caddyfile", changes))
    return [need("Caddy", "caddy"), "run", "--config", file]


@contextmanager
def behind(kind, folder, port, upstream):
    certificate, key = self_signed(folder)
    given = folder, port, upstream, certificate, key
    command = caddy(*given) if kind == "Caddy" else nginx(kind, *given)
    proxy = Daemon(command, lambda: is_listening(port), env={"HOME": str(folder)})
    proxy.start()
    try:
        yield ssl.create_default_context(cafile=certificate)
    finally:
        proxy.stop()


def browser_at(address, url, trust, **headers):
    transport = httpx.HTTPTransport(verify=trust, local_address=address)
    return httpx.Client(base_url=url, transport=transport, headers={"Origin": url, **headers}, timeout=30)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["nginx", "Caddy", *TUNNELS])
def test_behind_a_proxy_invitations_sockets_cookies_and_client_addresses_are_right(
    kind, transactional_db, tmp_path, table, bo
):
    def sign_in(address, password, **headers):
        with browser_at(address, url, trust, **headers) as browser:
            return submit(browser, "/accounts/login/", login="Bo", password=password)

    bo.password = make_password(PASSWORD, hasher="argon2")  # The real server does not know the tests' own.
    bo.save()
    port, waiting = free_port(), lobby.open_table(bo).game.get_absolute_url()
    url = f"https://127.0.0.1:{port}"
    with ServerProcess(tmp_path, "--public-url", url) as server, behind(kind, tmp_path, port, server.port) as trust:
        for number in range(10):
            forged = dict.fromkeys(("X-Forwarded-For", "CF-Connecting-IP"), f"127.0.1.{number}")
            sign_in("127.0.0.3", "guess", **forged)
        assert "Too many wrong passwords" in sign_in("127.0.0.3", PASSWORD).text, "a forged address changes nothing"
        response = sign_in("127.0.0.2", PASSWORD)
        assert (response.status_code, response.headers["Strict-Transport-Security"]) == (302, "max-age=2592000")
        assert all("Secure" in cookie for cookie in response.headers.get_list("Set-Cookie"))

        cookie = {"Cookie": f"{SESSION}={response.cookies[SESSION]}"}
        with browser_at("127.0.0.2", url, trust, **cookie) as host:
            assert f"{url}{waiting}" in host.get(waiting).text
        with browser_at("127.0.0.4", url, trust) as visitor:
            assert submit(visitor, f"{waiting}join/", guest_name="Gus").headers["Location"] == waiting

        address = f"{url.replace('https', 'wss')}/ws/games/{table.game.code}/"
        with connect(address, ssl=trust, origin=url, additional_headers=cookie, proxy=None) as socket:
            socket.send(json.dumps({"action": "move", "value": "6-2@6-6", "version": table.game.version}))
            assert any(json.loads(socket.recv(20)).get("version") == table.game.version + 1 for _ in range(10))


@pytest.mark.parametrize("kind", ["nginx", "Caddy", *TUNNELS])
def test_a_proxy_that_the_site_was_not_told_of_brings_nobody_in(kind, site, tmp_path):
    port = free_port()
    with (
        behind(kind, tmp_path, port, site.port) as trust,
        browser_at(None, f"https://127.0.0.1:{port}", trust) as visitor,
    ):
        answers = visitor.get("/"), visitor.post("/accounts/signup/", content=b"x" * 2_000_000)
    assert {(each.status_code, "only on its own Wi-Fi" in each.text) for each in answers} == {(403, True)}


@pytest.mark.parametrize("kind", ["nginx", "Caddy"])
def test_while_the_site_is_down_the_proxy_logs_no_table_code(kind, tmp_path):
    port = free_port()
    with (
        behind(kind, tmp_path, port, free_port()) as trust,
        browser_at(None, f"https://127.0.0.1:{port}", trust) as visitor,
    ):
        assert visitor.get("/games/ABCDEFGHJ/").status_code == 502
    logs = [file.read_text() for file in tmp_path.glob("proxy*.log")]
    assert logs
    assert "ABCDEFGHJ" not in "".join(logs)


def test_with_a_public_address_the_deployment_check_is_clean(tmp_path):
    environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(tmp_path)}
    environment["CHICKENFOOT_PUBLIC_URL"] = "https://dominoes.example.org"
    run = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy"], env=environment, capture_output=True
    )
    assert (run.stdout, run.stderr) == (b"System check identified no issues (2 silenced).\n", b"")


def test_logs_hold_no_codes_reset_keys_or_passwords():
    secrets = (
        "/games/ABCDEFGHJ/replay/",
        "/accounts/password/reset/key/1-abc/",
        "/host/0123456789/",
        "redis://:hunter2@127.0.0.1",
    )
    record = logging.makeLogRecord({"msg": "%s %s %s %s", "args": secrets})
    NoSecrets().filter(record)
    assert (
        record.getMessage() == "/games/***/replay/ /accounts/password/reset/key/***/ /host/***/ redis://***@127.0.0.1"
    )
