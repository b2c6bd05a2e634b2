import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from games.hosting._services import backups
from tests.support.pages import Page

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has pg_dump")

MONDAY = datetime(2031, 1, 6, 12, tzinfo=UTC)
MINE = ["test-2031-01-01-before-reunion.sqlite3", "test-2031-26-01.sqlite3"]


@pytest.fixture(autouse=True)
def _own_folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_there_is_one_a_day_and_it_holds_the_site(ada, bo):
    backups.make_daily()
    bo.delete()
    backups.make_daily()
    (backup,) = backups.kept()
    with closing(sqlite3.connect(backup.file)) as copy:
        assert copy.execute("SELECT username FROM games_player ORDER BY id").fetchall() == [("Ada",), ("Bo",)]


def test_old_ones_thin_to_one_a_week_and_none_outlasts_what_the_delete_page_says(
    time_machine, browse, ada, monkeypatch
):
    assert "90 days old" in Page(browse(ada).get("/accounts/delete/")).text("#kept")
    monkeypatch.setattr(backups, "write", lambda file: file.touch())
    for day in range(120):
        time_machine.move_to(MONDAY + timedelta(days=day))
        if day in (10, 45):
            backups.before_migration("games_0009")
            for name in MINE:
                (backups.folder() / name).touch()
        backups.make_daily()
    days = [((backup.day - MONDAY.date()).days, backup.is_daily) for backup in backups.kept()]
    assert days == sorted([*((day, True) for day in {*range(35, 120, 7), *range(113, 120)}), (45, False)])
    assert all((backups.folder() / name).exists() for name in MINE)


def test_after_months_switched_off_the_latest_are_still_kept(time_machine, monkeypatch, ada):
    for day in range(4):
        time_machine.move_to(MONDAY + timedelta(days=day))
        backups.make_daily()
    (drafts := backups.folder() / ".draft-killed").mkdir()
    os.utime(drafts, (0, 0))
    time_machine.move_to(MONDAY + timedelta(days=200))
    with monkeypatch.context() as patch:
        nearly_full = shutil.disk_usage("/")._replace(free=1_000_000)
        patch.setattr(shutil, "disk_usage", lambda path: nearly_full)
        with pytest.raises(backups.BackupFailed, match="too full"):
            backups.make_daily()
    assert len(backups.kept()) == 4
    backups.make_daily()
    assert sorted(file.stem for file in backups.folder().iterdir()) == [
        f"test-2031-{day}" for day in ("01-08", "01-09", "07-25")
    ]


def test_a_site_that_has_lost_its_players_makes_none_and_so_deletes_none():
    backups.make_daily(again=True)
    assert backups.kept() == []


def test_every_connection_asks_a_mac_for_a_real_flush():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
