"""The recipe in docs/deploy.md, tried for real."""

import json
import logging
import os
import re
import ssl
import subprocess
import sys

import httpx
import pytest
from django.contrib.auth.hashers import make_password
from websockets.sync.client import connect

from chickenfoot_site.logs import NoSecrets
from tests.support.pages import Page
from tests.support.programs import ROOT, Daemon, free_port, is_listening, need
from tests.support.servers import ServerProcess
from tests.support.tables import PASSWORD


@pytest.fixture
def https(transactional_db, tmp_path):
    """The documented nginx block, with only its ports, names and file paths changed."""
    nginx, port, key, certificate = (
        need("nginx", "nginx", also_in=["/usr/sbin"]),
        free_port(),
        *map(tmp_path.joinpath, "kc"),
    )
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=hens -addext subjectAltName=IP:127.0.0.1 -keyout {key}"
    subprocess.run([need("OpenSSL", "openssl"), *request.split(), "-out", certificate], check=True, capture_output=True)
    url = f"https://127.0.0.1:{port}"
    with ServerProcess(tmp_path, CHICKENFOOT_PUBLIC_URL=url) as server:
        block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.S)[1]
        for documented, here in {
            r"listen 443": f"listen 127.0.0.1:{port}",
            r"listen 80": f"listen 127.0.0.1:{free_port()}",
            r"\S+fullchain.pem": str(certificate),
            r"\S+privkey.pem": str(key),
            r"127.0.0.1:8000": f"127.0.0.1:{server.port}",
        }.items():
            block = re.sub(documented, here, block)
        scratch = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        configuration = tmp_path / "nginx.conf"
        configuration.write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {scratch} {block} }}"
        )
        proxy = Daemon([nginx, "-e", tmp_path / "errors", "-c", configuration], lambda: is_listening(port))
        proxy.start()
        yield url, ssl.create_default_context(cafile=certificate)
        proxy.stop()


def test_behind_nginx_sign_in_sockets_and_client_addresses_all_work(https, table, bo):
    url, trust = https
    bo.password = make_password(PASSWORD, hasher="argon2")  # The real server knows no other.
    bo.save()

    def sign_in(address, password, **headers):
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        with httpx.Client(base_url=url, transport=transport, headers={"Origin": url, **headers}, timeout=30) as client:
            (token, *_) = Page(client.get("/accounts/login/").text).values("[name=csrfmiddlewaretoken]")
            return client.post(
                "/accounts/login/", data={"login": "Bo", "password": password, "csrfmiddlewaretoken": token}
            )

    for number in range(10):
        sign_in("127.0.0.1", "guess", **{"X-Forwarded-For": f"127.0.1.{number}"})
    assert "Too many wrong passwords" in sign_in("127.0.0.1", PASSWORD).text, "a forged address changes nothing"
    response = sign_in("127.0.0.2", PASSWORD)
    assert (response.status_code, "max-age" in response.headers["Strict-Transport-Security"]) == (302, True)
    assert all("Secure" in cookie for cookie in response.headers.get_list("Set-Cookie"))

    address = f"{url.replace('https', 'wss')}/ws/games/{table.game.code}/"
    cookie = {"Cookie": f"sessionid={response.cookies['sessionid']}"}
    with connect(address, ssl=trust, origin=url, additional_headers=cookie, proxy=None) as socket:
        socket.send(json.dumps({"action": "move", "value": "6-2@6-6", "version": table.game.version}))
        assert any(json.loads(socket.recv(20)).get("version") == table.game.version + 1 for _ in range(10))


def test_with_a_public_address_the_deployment_check_is_clean(tmp_path):
    environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(tmp_path)}
    environment["CHICKENFOOT_PUBLIC_URL"] = "https://dominoes.example.org"
    run = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy"], env=environment, capture_output=True
    )
    assert (run.stdout, run.stderr) == (b"System check identified no issues (0 silenced).\n", b"")


def test_logs_hold_no_codes_reset_keys_or_passwords():
    secrets = ("/games/ABCDEFGHJ/replay/", "/accounts/password/reset/key/1-abc/", "redis://:hunter2@127.0.0.1")
    record = logging.makeLogRecord({"msg": "%s %s %s", "args": secrets})
    NoSecrets().filter(record)
    assert record.getMessage() == "/games/***/replay/ /accounts/password/reset/key/***/ redis://***@127.0.0.1"
