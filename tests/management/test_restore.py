"""A restore that is refused, fails or is killed loses nothing, and neither does one that replaces a site."""

import shutil
import signal
import sys

import pytest

from tests.support.backups import names_in, query
from tests.support.commands import Installation
from tests.support.programs import free_port

pytestmark = pytest.mark.slow

# The command, with something done to it just after a function of its own has returned.
SABOTAGED = """
import os, signal, sys, django
from importlib import import_module
os.environ["DJANGO_SETTINGS_MODULE"] = "chickenfoot_site.settings"
django.setup()
module = import_module("games.hosting.{module}")
real = getattr(module, "{function}")
def sabotaged(*args):
    real(*args)
    {then}
setattr(module, "{function}", sabotaged)
from chickenfoot_site.cli import main
main()
"""
KEY_CHANGED = "drafts.sync_folder"


def sabotaged(site, after, then):
    module, function = after.split(".")
    if isinstance(then, signal.Signals):
        then = f"os.kill(os.getpid(), {then.value})"
    if after == KEY_CHANGED:
        then = f"if args[0].name != 'backups': {then}"
    script = SABOTAGED.format(module=module, function=function, then=then)
    return Installation(site.data, [sys.executable, "-c", script], **site.environment)


def site_of(folder, name):
    site = Installation(folder)
    site.run("createsuperuser", "--noinput", "--username", name)
    return site


@pytest.fixture(scope="module")
def _made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    site_of(folder / "ada", "Ada").run("backup", folder / "ada.sqlite3")
    site_of(folder / "bo", "Bo")
    return folder


@pytest.fixture
def adas(_made, tmp_path):
    """A backup of Ada's site."""
    return shutil.copy(_made / "ada.sqlite3", tmp_path)


@pytest.fixture
def bos(_made, tmp_path):
    """Another site, with another key."""
    (tmp_path / "tmp").mkdir()
    return Installation(shutil.copytree(_made / "bo", tmp_path / "bo"), TMPDIR=str(tmp_path / "tmp"))


def held(file):
    return names_in(file), query(file, "SELECT value FROM chickenfoot_backup WHERE name = 'SECRET_KEY'")[0][0]


def state(site):
    return names_in(site.database), (site.data / "secret_key").read_text()


def drafts_in(folder):
    return [*folder.rglob(".*draft*"), *folder.glob("tmp/*")]


def test_a_site_is_replaced_only_if_asked_and_can_be_had_back(bos, adas):
    before = state(bos)
    run = bos.run("restore", adas)
    assert (run.returncode, "already has players" in run.stderr, state(bos)) == (1, True, before)
    run = bos.run("restore", "--replace", adas)
    (kept,) = bos.data.glob("backups/*")
    assert (state(bos), held(kept), str(kept) in run.stdout) == (held(adas), before, True)
    assert [file.read_text() for file in bos.data.glob("secret_key.before-*")] == [before[1]]
    bos.run("restore", "--replace", kept)
    assert state(bos) == before


def test_a_damaged_site_is_set_aside_with_its_key(bos, adas):
    _names, key = state(bos)
    bos.database.write_text("Scrambled eggs. " * 1000)
    assert "is damaged" in bos.run("restore", adas).stderr
    assert (bos.run("restore", "--replace", adas).returncode, state(bos)) == (0, held(adas))
    (aside,) = bos.data.glob("damaged-*")
    assert [(aside / name).read_text()[:99] for name in ("secret_key", bos.database.name)] == [
        key,
        ("Scrambled eggs. " * 9)[:99],
    ]


def test_a_running_site_is_not_restored_over(tmp_path, adas):
    with (new := Installation(tmp_path / "new")).serving():
        assert "The site is running" in new.run("restore", adas).stderr
    assert (new.run("restore", adas).returncode, state(new)) == (0, held(adas))


def test_a_failure_after_the_key_has_changed_puts_everything_back(bos, adas):
    query(adas, "INSERT INTO chickenfoot_backup VALUES ('CHICKENFOOT_PACE', '2')")
    before, settings = state(bos), (bos.data / "settings.txt").read_text()
    run = sabotaged(bos, KEY_CHANGED, "raise OSError(28, 'No room')").run("restore", "--replace", adas)
    assert run.stderr == "CommandError: Nothing was restored: the disk is full. Make room, and try again.\n"
    assert (state(bos), (bos.data / "settings.txt").read_text()) == (before, settings)
    assert bos.run("backup", bos.data).returncode == 0


def test_killed_between_the_key_and_the_commit_it_is_not_served_until_it_is_run_again(bos, adas, tmp_path):
    before = state(bos)
    assert sabotaged(bos, KEY_CHANGED, signal.SIGKILL).run("restore", "--replace", adas).returncode == -9
    for command in (("serve", "--port", str(free_port())), ("backup", tmp_path)):
        assert f'run: chickenfoot restore "{adas}"' in bos.run(*command).stderr
    assert (bos.run("restore", adas).returncode, state(bos), drafts_in(tmp_path)) == (0, held(adas), [])
    assert [held(file) for file in bos.data.glob("backups/*")] == [before]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize(("command", "after"), [("backup", "copying.snapshot"), ("restore", "copying.copy_rows")])
def test_a_command_that_is_stopped_changes_nothing_and_its_draft_is_cleared(bos, adas, tmp_path, command, after, stop):
    before, file = state(bos), tmp_path / "asked.sqlite3"
    run = sabotaged(bos, after, stop).run(command, *([file] if command == "backup" else ["--replace", adas]))
    assert (state(bos), file.exists(), list(tmp_path.glob("tmp/*"))) == (before, False, [])
    if stop == signal.SIGKILL:
        assert {each.stat().st_mode & 0o777 for each in drafts_in(tmp_path) if each.is_dir()} == {0o700}
        with bos.serving():
            pass
    else:
        assert run.stderr == "CommandError: Stopped before the end.\n"
    assert drafts_in(tmp_path) == []


def test_a_key_from_a_settings_module_is_backed_up_and_never_overrules_a_backups_in_silence(bos, adas, tmp_path):
    (tmp_path / "mine.py").write_text("from chickenfoot_site.settings import *\nSECRET_KEY = 'my very own'\n")
    before, mine = state(bos), {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "mine"}
    bos.run("backup", file := tmp_path / "bo.sqlite3", **mine)
    assert held(file) == (["Bo"], "my very own")
    run = bos.run("restore", "--replace", adas, **mine)
    assert (run.returncode, "Take that line out" in run.stderr, state(bos)) == (1, True, before)
    assert bos.run("restore", "--replace", file, **mine).returncode == 0


def test_a_backup_copied_over_the_database_is_not_served_under_the_wrong_key(bos, adas):
    shutil.copy(adas, bos.database)
    assert f'restore --replace "{bos.database}"' in bos.run("serve", "--port", str(free_port())).stderr
    assert (bos.run("restore", "--replace", bos.database).returncode, state(bos)) == (0, held(adas))


def test_a_file_that_cannot_be_restored_is_refused_by_name_before_anything_changes(bos, adas, tmp_path):
    before = state(bos)
    (tmp_path / "notes.txt").write_text("Buy eggs. " * 100)
    query(tmp_path / "other.db", "CREATE TABLE eggs (id)")
    query(adas, "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2031-01-01')")
    causes = {
        "notes.txt": "not a database",
        "other.db": "not a Chicken Foot backup",
        "ada.sqlite3": "later version",
        "nowhere": "No such file",
        "tmp": "Name the backup's own file",
    }
    for name, cause in causes.items():
        (said,) = bos.run("restore", "--replace", tmp_path / name).stderr.splitlines()
        assert (name in said, cause in said) == (True, True), said
    assert (state(bos), list(bos.data.glob("backups/*"))) == (before, [])
