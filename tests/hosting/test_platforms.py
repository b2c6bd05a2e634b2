"""The site installs with no compiler wherever the README says that it does. These ask the package index."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename
from websockets.sync.client import connect

from tests.support.commands import Installation, sign_up, submit
from tests.support.cookies import named
from tests.support.pins import START, start_with_pins
from tests.support.programs import ROOT, free_port
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.slow

PYTHONS = [(3, minor) for minor in range(11, 16)]


def linux(machine):
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 32))]


# sys_platform, platform_machine, and the wheels that it takes.
PLATFORMS = {
    "Linux": ("linux", "x86_64", linux("x86_64")),
    "64-bit Raspberry Pi": ("linux", "aarch64", linux("aarch64")),
    "32-bit Raspberry Pi": ("linux", "armv7l", linux("armv7l")),
    "32-bit Raspberry Pi under linux32": ("linux", "armv8l", linux("armv7l")),
    "Pi Zero": ("linux", "armv6l", ["linux_armv6l"]),
    "Intel Mac": ("darwin", "x86_64", list(tags.mac_platforms((11, 0), "x86_64"))),
    "Apple Mac": ("darwin", "arm64", list(tags.mac_platforms((11, 0), "arm64"))),
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": ("win32", "ARM64", ["win_arm64"]),
}


@pytest.fixture(scope="module", params=["locked", "newest"])
def packages(request):
    command = ["-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", "--universal", "--format", "pylock.toml"]
    command += ["--python-version", "3.11", *["--constraint", "requirements.lock"] * (request.param == "locked")]
    run = subprocess.run([sys.executable, *command], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    return tomllib.loads(run.stdout)["packages"]


def wanted(packages, platform, python=PYTHONS[0]):
    system, machine, _wheels = PLATFORMS[platform]
    version = ".".join(map(str, python))
    environment = {"sys_platform": system, "platform_machine": machine}
    environment |= {"python_version": version, "python_full_version": f"{version}.0"}
    return [each for each in packages if "marker" not in each or Marker(each["marker"]).evaluate(environment)]


def test_every_package_has_a_wheel_everywhere(packages):
    def offered(package):
        names = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        return {tag for name in names for tag in parse_wheel_filename(name)[3]}

    lacking = []
    for platform, (_system, _machine, wheels) in PLATFORMS.items():
        for python in PYTHONS:
            abi = "cp{}{}".format(*python)
            taken = {*tags.cpython_tags(python, [abi], wheels), *tags.compatible_tags(python, abi, wheels)}
            lacking += [
                (platform, abi, each["name"])
                for each in wanted(packages, platform, python)
                if not offered(each) & taken
            ]
    assert {(platform, name) for platform, _abi, name in lacking} == {("Pi Zero", "markupsafe")}, "see the next test"


def test_the_one_that_lacks_a_wheel_installs_with_no_compiler(tmp_path):
    (pin,) = re.findall(r"^markupsafe==\S+", (ROOT / "requirements.lock").read_text(), re.MULTILINE)
    command = [
        "-m",
        "uv",
        "pip",
        "install",
        "--quiet",
        "--no-cache",
        "--no-binary",
        "markupsafe",
        "--target",
        tmp_path,
        pin,
    ]
    subprocess.run(
        [sys.executable, *command, "--python", sys.executable], env={**os.environ, "CC": "false"}, check=True
    )
    script = "import markupsafe; print(markupsafe.escape('<'), markupsafe.__file__)"
    shown = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path, text=True)
    assert (shown.strip(), list(tmp_path.rglob("*.so"))) == (f"&lt; {tmp_path}/markupsafe/__init__.py", [])


def test_postgresql_needs_nothing_more_wherever_psycopg_has_a_binary(packages):
    has_it = [name for name in PLATFORMS if any(each["name"] == "psycopg-binary" for each in wanted(packages, name))]
    assert has_it == ["Linux", "64-bit Raspberry Pi", "Intel Mac", "Apple Mac", "Windows"]


def test_workbooks_can_be_read_wherever_the_manual_says(packages):
    without = {
        (name, python)
        for name in PLATFORMS
        for python in PYTHONS
        if not any(each["name"] == "python-calamine" for each in wanted(packages, name, python))
    }
    assert without == {("Windows on ARM", (3, 15)), *(("Pi Zero", python) for python in PYTHONS)}


def test_every_dependency_is_capped():
    requirements = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    uncapped = [each.name for each in requirements if not {part.operator for part in each.specifier} & {"<", "=="}]
    assert uncapped == ["tzdata"]


@pytest.mark.parametrize("packages", ["locked"], indirect=True)
def test_the_site_runs_on_what_a_32_bit_pi_gets(packages, tmp_path):
    uv, python = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "venv/bin/python"
    pins = [f"{each['name']}=={each['version']}" for each in wanted(packages, "32-bit Raspberry Pi")]
    subprocess.run([*uv, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, "--no-deps", *pins], check=True)
    pi = Installation(tmp_path / "data", [python, ROOT / "manage.py"])
    with pi.serving() as site:
        with site.browser() as browser:
            sign_up(browser, "Ada")
        with site.browser() as browser:
            assert "Hello, Ada" in submit(browser, "/accounts/login/", login="Ada", password=PASSWORD).text
            address = f"ws://127.0.0.1:{site.port}/ws{submit(browser, '/', quick='').url.path}"
            cookie = {"Cookie": named(browser.cookies, "session")}
            with connect(address, origin=site.url, additional_headers=cookie, proxy=None) as socket:
                assert any(json.loads(socket.recv(20))["type"] == "page" for _ in range(10))
    assert list(pi.data.glob("chickenfoot.*")) == [pi.database]
    assert "REDIS_URL needs the Python package channels-redis" in pi.run("serve", REDIS_URL="redis://127.0.0.1").stderr


def by_uv(folder, *arguments, **environment):
    """With where the package index is, and how to reach it, but none of this test run's own settings."""
    site = Installation(folder, [sys.executable, "-m", "uv", *arguments])
    site.environment = {
        **os.environ,
        "UV_PYTHON": sys.executable,
        "DATABASE_URL": "",
        **site.environment,
        **environment,
    }
    for name in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
        site.environment.pop(name, None)
    return site


def test_uvx_serves_the_site(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with (
        by_uv(tmp_path / "data", "tool", "run", "--from", ".", "chickenfoot").serving() as site,
        site.browser() as host,
    ):
        assert sign_up(host, "Ada", site.host_path).url.path == "/admin/host/"


def test_the_hosts_command_names_the_locked_versions():
    assert START.read_text() == start_with_pins(), "run `make lock`"


def test_the_readmes_command_runs_the_folders_code_with_no_internet_and_tells_of_another_site(tmp_path, monkeypatch):
    (command,) = re.findall(r"^uv (.+?) serve\b", (ROOT / "README.md").read_text(), re.MULTILINE)
    for part in ("chickenfoot_site", "games", "templates", "static"):
        shutil.copytree(ROOT / part, tmp_path / "code" / part)
    monkeypatch.chdir(tmp_path / "code")
    developers = Installation(tmp_path / "code/.data")
    developers.run("createsuperuser", "--noinput", "--username", "Ada", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    site = by_uv(tmp_path / "chickenfoot", *command.split(), CHICKENFOOT_DATA_DIR="", XDG_DATA_HOME=str(tmp_path))
    with site.serving() as running:
        assert f"Its data is in {site.data}\n" in running.greeting
        assert f"IS EMPTY, but this computer has one with players. Its data is in {developers.data}" in running.greeting

    nowhere = f"http://127.0.0.1:{free_port()}"
    site.environment |= {"UV_DEFAULT_INDEX": nowhere, "UV_INDEX_URL": nowhere}
    Path("templates/404.html").write_text("Upgraded")
    assert site.run("restore", developers.data).returncode == 0
    with site.serving() as running, running.browser() as browser:
        assert (browser.get("/no/").text, "IS EMPTY" in running.greeting) == ("Upgraded", False)
        assert "Hello, Ada" in submit(browser, "/accounts/login/", login="Ada", password=PASSWORD).text
