"""SQLite's log, and a disk with no room left."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from django.db import connection

from games.hosting import backups
from games.models import Message, Move, Worker
from tests.support.commands import Installation
from tests.support.cookies import CSRF, SESSION
from tests.support.pads import start
from tests.support.programs import free_port, wait_for
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL looks after its own files")


def log():
    return Path(f"{connection.settings_dict['NAME']}-wal")


def test_every_commit_waits_for_the_disk(db):
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (2,), "FULL"


def test_no_connection_checkpoints_by_itself(db):
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_the_server_empties_a_long_log_while_nobody_can_write(site, table, ada, settings, monkeypatch):
    def watched(*args, **kwargs):
        opened = connect(*args, **kwargs)
        opened.set_trace_callback(lambda sql: "wal_checkpoint" in sql and could_write.append(can_write()))
        return opened

    def can_write():
        with closing(connect(connection.settings_dict["NAME"], timeout=0)) as other, suppress(sqlite3.OperationalError):
            return bool(other.execute("BEGIN IMMEDIATE"))
        return False

    def is_short_after_a_write():
        Message.objects.create(game=table.game, text="Cluck")
        return log().stat().st_size <= settings.SQLITE_LOG_BYTES

    could_write, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", watched)
    Message.objects.bulk_create(Message(game=table.game, text="x" * 100_000) for _ in range(200))
    assert log().stat().st_size > settings.SQLITE_LOG_BYTES
    wait_for(is_short_after_a_write)
    assert set(could_write) == {False}


@contextmanager
def full_disk(server, at=32_768):
    """No file of the server's can pass this size."""
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (at, unlimited[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_full_disk_is_named_everywhere_and_play_goes_on_once_there_is_room(served, table, ada, bo):
    socket = served.sit(table, bo)
    with httpx.Client(base_url=served.url, trust_env=False, timeout=30) as browser:
        form = {"username": "Di", "password1": PASSWORD, "password2": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.get("/accounts/login/").cookies[CSRF]
        with full_disk(served):
            health = browser.get("/healthz")
            assert (health.status_code, health.json()["database"]) == (503, "disk full")
            page = browser.post("/accounts/signup/", data=form)
            assert (page.status_code, "disk is full" in page.text) == (503, True)
            assert browser.get("/leaderboard/").is_success
            socket.send("move", "6-2@6-6")
            assert "disk is full" in socket.refusal()
            assert "disk is full" in served.sit(table, ada).next("trouble")["reason"]
        assert browser.get("/healthz").is_success
    assert not Move.objects.exists()
    socket.send("move", "6-2@6-6")
    assert socket.at_version(table.game.version + 1).board == ["6-6", "6-2"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_healthz_says_so_when_its_own_small_write_fits_and_a_score_did_not(served, browse, ada):
    pad, session = start(ada, "Ada", "Bo"), browse(ada).cookies[SESSION].value
    with httpx.Client(base_url=served.url, trust_env=False, timeout=30, cookies={SESSION: session}) as browser:
        score = {"key": "k", "kind": "score", "round": 1, "seat": 0, "value": 5}
        score["csrfmiddlewaretoken"] = browser.get(pad.get_absolute_url()).cookies[CSRF]
        assert connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
        assert browser.get("/healthz").is_success
        with full_disk(served, at=log().stat().st_size + 6000):  # Room for one page.
            assert "disk is full" in browser.post(f"{pad.get_absolute_url()}entry/", data=score).text
            assert [browser.get("/healthz").json()["database"] for _ in range(2)] == ["disk full"] * 2
        assert browser.get("/healthz").is_success
    assert Worker.objects.count() == 1


def test_healthz_says_so_before_any_write_has_failed(client, transactional_db, monkeypatch):
    full = shutil.disk_usage("/")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    assert client.get("/healthz").json()["database"] == "disk full"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "restore", "demo"])
def test_a_command_gives_the_cause_alone(transactional_db, tmp_path, ada, command):
    backups.write(file := tmp_path / "backup.sqlite3")
    new = Installation(tmp_path / "data")
    arguments = {"serve": ["--port", str(free_port())], "restore": [file]}.get(command, [])
    room = file.stat().st_size  # For a copy of the backup, and not for the log of a new site.
    run = subprocess.run(
        [*new.command, command, *arguments],
        env=new.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    (said,) = run.stderr.splitlines()
    assert (run.returncode, "disk is full" in said, "DATABASE_URL" in said) == (1, True, False)
