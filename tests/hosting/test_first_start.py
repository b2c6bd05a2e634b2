"""From an empty folder to a host, and from a stopped site to a restored one."""

import io
import shutil
import signal
import socket
import sqlite3
import stat
from contextlib import closing

import httpx
import pytest
import segno

from tests.released.conftest import write_sqlite
from tests.support.commands import Installation, sign_up, submit
from tests.support.pages import Page
from tests.support.programs import redis, wait_for
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.slow


@pytest.fixture
def new(tmp_path):
    return Installation(tmp_path / "data")


def restored(tmp_path, file):
    return Installation(tmp_path / f"from-{file.stem}").run("restore", file)


def test_the_printed_link_makes_a_host_whose_download_restores(new, tmp_path):
    new.data.mkdir(mode=0o755)
    with new.serving() as site, site.browser() as browser:
        assert sign_up(browser, "Ada", site.host_path).url.path == "/admin/host/"
        (file := tmp_path / "download").write_bytes(
            submit(browser, "/admin/host/", backup="", password=PASSWORD).content
        )
        private = [*new.data.glob("chickenfoot.sqlite3*")]
        assert [stat.S_IMODE(each.stat().st_mode) for each in private] == [0o600] * 3
    (daily,) = new.data.glob("backups/*")
    assert stat.S_IMODE(daily.stat().st_mode) == 0o600
    for run in (restored(tmp_path, file), restored(tmp_path, daily)):
        assert (run.stdout, run.stderr) == ("Restored 1 players and their games.\n", "")
    daily.unlink()
    with new.serving() as again, again.browser() as stranger:
        wait_for(lambda: list(new.data.glob("backups/*-daily.sqlite3")))
        assert ("/host/" in again.greeting, stranger.get(site.host_path).status_code) == (False, 404)


def test_createsuperuser_works_on_a_new_folder_and_other_commands_say_what_to_do(new):
    early = new.run("rebuild_ratings")
    assert (early.returncode, "run `serve`" in early.stderr, "Traceback" in early.stderr) == (1, True, False)
    run = new.run("createsuperuser", "--noinput", "--username", "Ada", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert (run.stdout, run.stderr) == ("Superuser created successfully.\n", "")


def test_the_qr_code_is_of_the_plain_address_and_the_flag_sets_it(new):
    segno.make("https://hens.example.org/", micro=False).terminal(drawn := io.StringIO(), border=2, compact=True)
    with new.serving("--public-url", "https://Hens.example.org/") as site, site.browser() as browser:
        assert drawn.getvalue() in site.greeting
        assert f"https://hens.example.org{site.host_path}" in site.greeting
        sent_on = browser.get("/rules/", follow_redirects=False).headers
        assert (sent_on["Location"], "no-store" in sent_on["Cache-Control"]) == (
            "https://hens.example.org/rules/",
            True,
        )


def test_two_colons_listen_on_both_kinds_of_address(new):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        assert "Cannot listen on ::" in new.run("serve", "--host", "::").stderr
        return
    with new.serving("--host", "::") as site:
        for host in ("127.0.0.1", "::1"):
            with socket.create_connection((host, site.port), timeout=20) as link:
                link.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
                assert link.recv(12) == b"HTTP/1.1 200"


def three_sign_ups_and_a_game(site):
    for name in ("Ada", "Bo", "Cy"):
        with site.browser() as browser:
            sign_up(browser, name)
            assert "/games/" in submit(browser, "/", quick="").url.path


@pytest.mark.parametrize(("stop", "workers"), [("SIGTERM", 1), ("SIGINT", 1), ("SIGHUP", 1), ("SIGTERM", 2)])
def test_a_stopped_site_is_one_whole_file(new, tmp_path, stop, workers):
    with redis() as broadcasts:
        new.environment["REDIS_URL"] = broadcasts.url if workers > 1 else ""
        with new.serving("--workers", str(workers), stop=signal.Signals[stop]) as site:
            three_sign_ups_and_a_game(site)
    assert list(new.data.glob("chickenfoot.*")) == [new.database]
    assert restored(tmp_path, new.database).stdout == "Restored 3 players and their games.\n"


def test_the_log_of_a_killed_site_is_restored_with_it_and_is_never_dropped_in_silence(new, tmp_path):
    with new.serving(stop=signal.SIGKILL) as site:
        three_sign_ups_and_a_game(site)
    files = {file: file.read_bytes() for file in new.data.glob("chickenfoot.*")}
    assert restored(tmp_path, new.database).stdout == "Restored 3 players and their games.\n"
    assert {file: file.read_bytes() for file in new.data.glob("chickenfoot.*")} == files

    alone = shutil.copy(new.database, tmp_path / "alone.sqlite3")
    assert "they are in alone.sqlite3-wal" in restored(tmp_path, alone).stderr
    (tmp_path / "alone.sqlite3-wal").write_text("Buy eggs. " * 1000)
    assert "alone.sqlite3-wal is damaged" in restored(tmp_path, alone).stderr

    log = bytearray(files[new.data / "chickenfoot.sqlite3-wal"])
    log[-50_000] ^= 1
    (tmp_path / "alone.sqlite3-wal").write_bytes(log)
    run = restored(tmp_path, alone)
    assert (run.returncode, "Restored" in run.stdout, "later changes are lost" in run.stderr) == (1, True, True)


def test_an_upgrade_is_backed_up_first_or_not_made(new, tmp_path):
    def version(file):
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT max(name) FROM django_migrations WHERE app = 'games'").fetchone()[0][:4]

    new.data.mkdir()
    write_sqlite(new.database)
    (in_the_way := new.data / "backups").touch()
    run = new.run("serve")
    assert (run.returncode, "must be backed up first" in run.stderr, version(new.database)) == (1, True, "0002")

    in_the_way.unlink()
    with new.serving():
        (before,) = new.data.glob("backups/*-before-*")
    assert version(before) == "0002" < version(new.database)
    assert restored(tmp_path, before).returncode == 0


def test_two_sites_on_one_computer_share_no_cookie_and_a_restore_signs_nobody_out(new, tmp_path):
    def hello(site, browser):
        return Page(browser.get(site.url).text).text("h1")

    with httpx.Client(trust_env=False, follow_redirects=True) as later:
        with new.serving() as site, site.browser() as first, Installation(tmp_path / "other").serving() as other:
            sign_up(first, "Ada")
            sign_up(first, "Bo", f"{other.url}/accounts/signup/")
            assert (hello(site, first), hello(other, first)) == ("Hello, Ada", "Hello, Bo")
            new.run("backup", tmp_path / "backup")
            submit(later, f"{site.url}/accounts/login/", login="Ada", password=PASSWORD)
            edition = Page(later.get(site.url).text).values("html", "data-edition")
        assert new.run("restore", "--replace", tmp_path / "backup").returncode == 0
        with new.serving() as site:
            assert hello(site, later) == "Hello, Ada"
            assert Page(later.get(site.url).text).values("html", "data-edition") != edition
