import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.hosting import backup_files, backups, drafts
from games.hosting.services import new_setup_link
from games.models import Player, Worker
from tests.support.backups import names_in, query
from tests.support.pages import Page

MONDAY = datetime(2031, 1, 6, 9, tzinfo=UTC)
PREFIX = "test" if connection.vendor == "sqlite" else "chickenfoot"


@pytest.fixture(autouse=True)
def _own_folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup_files.folder().mkdir()


def start_and_stop():
    new_setup_link()
    Worker.objects.update_or_create(id="healthz", defaults={"seen_at": timezone.now()})
    with backups.made_daily():
        pass


def held():
    return [names_in(backup.file) for backup in backup_files.kept()]


def thinned(made):
    """What is left of backups made at these times, each followed by a thinning."""
    left = []
    for moment, occasion in made:
        left.append(backup_files.Backup(moment, occasion, backup_files.file_for(moment, occasion)))
        gone = backup_files.surplus(left, moment)
        left = [backup for backup in left if backup not in gone]
    return [backup.made_at for backup in left]


def days(*numbers, occasion=backup_files.DAILY):
    return [(MONDAY + timedelta(days=number), occasion) for number in numbers]


def test_there_is_one_a_day_and_it_holds_the_site(ada, bo, time_machine):
    time_machine.move_to(MONDAY)
    backups.make_daily()
    bo.delete()
    backups.make_daily()
    assert held() == [["Ada", "Bo"]]
    for day in (1, 2):
        time_machine.move_to(MONDAY + timedelta(days=day))
        backups.make_daily()
    assert held() == [["Ada", "Bo"], ["Ada"], ["Ada"]]


def test_a_mistake_and_a_restart_leave_the_earlier_copies_and_restarts_alone_add_none(ada, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    start_and_stop()
    bo = Player.objects.create(username="Bo")
    start_and_stop()
    before = {backup.file: backup.file.read_bytes() for backup in backup_files.kept()}
    bo.delete()
    for _ in range(backup_files.LATEST_KEPT + 1):
        start_and_stop()
    assert held() == [["Ada"], ["Ada", "Bo"], ["Ada"]]
    assert {file: file.read_bytes() for file in before} == before


def test_old_ones_thin_to_one_a_week_and_none_outlasts_what_the_delete_page_says(browse, ada):
    assert "90 days old" in Page(browse(ada).get("/accounts/delete/")).text("#kept")
    left = thinned(sorted(days(*range(120)) + days(10, 45, occasion="before-games_0009")))
    assert [(moment - MONDAY).days for moment in left] == sorted({*range(35, 120, 7), 45, *range(113, 120)})


@pytest.mark.parametrize("occasion", [backup_files.STOPPING, "before-games_0009"])
def test_a_day_of_crashes_each_with_a_change_pushes_out_no_older_one_and_leaves_few(occasion):
    earlier, began = days(*range(30)), MONDAY + timedelta(days=30, hours=-9)
    left = thinned(earlier + [(began + timedelta(minutes=minute), occasion) for minute in range(24 * 60)])
    assert [moment for moment in left if moment < began] == [moment for moment, _ in days(0, 7, 14, 21, *range(24, 30))]
    assert (began in left, len(left) <= 10 + 24 + backup_files.LATEST_KEPT) == (True, True)


def test_after_months_switched_off_restarts_do_not_push_out_the_last_days():
    back = MONDAY + timedelta(days=200)
    left = thinned(days(0, 1, 2, 3) + [(back + timedelta(seconds=each), backup_files.STOPPING) for each in range(50)])
    assert [moment for moment in left if moment < back] == [moment for moment, _ in days(2, 3)]


def test_earlier_versions_names_are_thinned_and_the_hosts_own_files_never(ada, time_machine):
    time_machine.move_to(MONDAY)
    old = [f"2030-01-0{day}" for day in (1, 2, 3)] + ["2030-01-01-before-games_0003"]
    mine = ["2030-01-01-before-reunion", "2030-26-01", "2030-01-01 copy", "backup-2030-01-01-120000"]
    for name in old + mine:
        query(backup_files.folder() / f"{PREFIX}-{name}.sqlite3", "CREATE TABLE games_player (id)")
    backups.write(backup_files.folder() / f"{PREFIX}-2029-12-25.sqlite3")
    (backup_files.folder() / ".draft-of-my-speech").mkdir()
    os.utime(backup_files.folder() / ".draft-of-my-speech", (0, 0))
    backups.make_daily()
    assert {file.stem.removeprefix(f"{PREFIX}-") for file in backup_files.folder().iterdir()} == {
        *mine,
        *("2029-12-25", ".draft-of-my-speech", "2030-01-02", "2030-01-03", "2031-01-06-090000-daily"),
    }


def test_with_no_room_none_is_made_and_none_deleted(ada, time_machine, monkeypatch):
    for day in range(4):
        time_machine.move_to(MONDAY + timedelta(days=day))
        backups.make_daily()
    time_machine.move_to(MONDAY + timedelta(days=200))
    nearly_full = shutil.disk_usage("/")._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(backups.BackupFailed, match="too full"):
        backups.make_daily()
    assert len(backup_files.kept()) == 4


def test_a_site_that_has_lost_its_players_makes_none_and_so_deletes_none():
    start_and_stop()
    assert backup_files.kept() == []


def test_a_draft_is_cleared_unless_it_is_being_written():
    (earlier := backup_files.folder() / ".draft-k1ll3d_x").mkdir()
    os.utime(earlier, (0, 0))
    with drafts.folder_in(backup_files.folder()) as folder:
        (folder / "backup").touch()
        drafts.clear()
        assert (list(backup_files.folder().iterdir()), (folder / "backup").exists()) == ([folder], True)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_not_replaced_on_any_kind_of_disk(ada, tmp_path, monkeypatch, has_links):
    def no_links(*args):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", no_links)
    backups.write(file := tmp_path / "backup")
    Player.objects.create(username="Bo")
    with pytest.raises(FileExistsError):
        backups.write(file)
    assert names_in(file) == ["Ada"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's file keeps what was deleted")
def test_what_was_deleted_is_not_in_a_backup(ada):
    connection.cursor().execute("PRAGMA secure_delete=OFF")  # As most builds have it.
    Player.objects.create(username="Bo", email="gone@example.org").delete()
    assert b"gone@example.org" not in backups.contents()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="a setting of SQLite's")
def test_every_connection_asks_a_mac_for_a_real_flush():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
