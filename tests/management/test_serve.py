import os
import re
import socket
import subprocess
import sys

import httpx
import pytest
import uvicorn
from django.core.management import CommandError, call_command
from ifaddr import IP, Adapter

from games.management.commands import serve
from games.management.serving import lan_address
from tests.support.programs import ROOT, free_port, is_listening, wait_for


def adapters(**addresses):
    return [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]


def test_the_wifi_address_is_preferred_to_bridges_and_tunnels():
    assert (
        lan_address(adapters(lo="127.0.0.1", virbr0="192.168.122.1", tun0="10.8.0.2", wlan0="10.0.0.7")) == "10.0.0.7"
    )
    assert lan_address(adapters(eth0="172.20.0.2", wlan0="192.168.1.9")) == "192.168.1.9"
    assert lan_address(adapters(lo="127.0.0.1", eth0="169.254.3.3")) is None


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Connexion au réseau local* 2"),
    ],
)
def test_on_windows_a_virtual_adapter_is_known_by_its_description(description, name):
    virtual = Adapter("{1D3C5E2A-0000-4000-8000-000000000001}", description, [IP("192.168.56.1", 24, name)])
    real = Adapter("{1D3C5E2A-0000-4000-8000-000000000002}", "Intel(R) Wi-Fi 6 AX201", [IP("10.0.0.7", 24, "Wi-Fi")])
    assert lan_address([virtual, real]) == "10.0.0.7"


@pytest.mark.parametrize(("public_url", "outlasts_caddy"), [("https://hens.example.org", True), ("", False)])
def test_behind_a_proxy_an_idle_connection_is_kept_longer_than_the_proxy_keeps_it(
    settings, monkeypatch, public_url, outlasts_caddy
):
    settings.PUBLIC_URL, options = public_url, {}
    monkeypatch.setattr(uvicorn, "run", lambda application, **given: options.update(given))
    serve._run("127.0.0.1", 8000, 1)
    assert (options["timeout_keep_alive"] > 120) == outlasts_caddy


def test_several_workers_without_redis_are_refused():
    with pytest.raises(CommandError, match="need REDIS_URL"):
        call_command("serve", workers=2)


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="Try another"):
        call_command("serve", port=taken.getsockname()[1])


@pytest.mark.parametrize(
    ("name", "value"),
    [("CHICKENFOOT_PACE", "fast"), ("DATABASE_URL", "mysql://x"), ("CHICKENFOOT_DATA_DIR", "/dev/null/data")],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, name, value):
    environment = {"CHICKENFOOT_DATA_DIR": str(tmp_path), name: value}
    run = subprocess.run([sys.executable, ROOT / "manage.py", "serve"], env=environment, capture_output=True, text=True)
    assert (run.returncode, name in run.stderr, "Traceback" in run.stderr) == (1, True, False)


@pytest.mark.slow
def test_a_wheel_serves_the_whole_site_from_the_users_data_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    installed, home, port = tmp_path / "installed", tmp_path / "home", free_port()
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", installed, wheel]
    subprocess.run(install, check=True, capture_output=True)

    server = subprocess.Popen(
        [installed / "bin/chickenfoot", "serve", "--port", str(port)],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(installed)},
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        greeting = [server.stdout.readline() for _ in range(4)]
        wait_for(lambda: is_listening(port))
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client:
            files = [client.get(url) for url in re.findall(r'"(/static/[^"]+)"', client.get("/").text)]
            assert "Comment jouer" in client.get("/rules/", headers={"Accept-Language": "fr"}).text
            assert "DEBUG" not in client.get("/nowhere/").text
    finally:
        server.terminate()
        server.communicate()

    assert f"http://127.0.0.1:{port}/" in greeting[0]
    assert "createsuperuser" in greeting[3]
    assert {(file.status_code, "immutable" in file.headers["Cache-Control"]) for file in files} == {(200, True)}
    (key,) = home.rglob("chickenfoot/secret_key")
    assert (key.stat().st_mode & 0o077, (key.parent / "chickenfoot.sqlite3").exists()) == (0, True)
