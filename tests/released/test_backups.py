"""A release's backup holds no secret key. It still restores whole, and takes the key that lies near it."""

import gzip
import json
from pathlib import Path

import pytest

from tests.released.conftest import RENAMED, kept, write_sqlite
from tests.released.write_site import SECRET_KEY
from tests.support.backups import greeting_by_link, greeting_for, installation, query
from tests.support.commands import Installation

RELEASE = Path(__file__).parent / "9216394"
PEOPLE = json.loads((RELEASE / "backup.json").read_text())

pytestmark = pytest.mark.slow


@pytest.fixture
def old(tmp_path):
    """A data folder of the release."""
    (folder := tmp_path / "old/backups").mkdir(parents=True)
    file = folder / "chickenfoot-2026-12-30.sqlite3"
    file.write_bytes(gzip.decompress((RELEASE / "backup.sqlite3.gz").read_bytes()))
    (folder.parent / "secret_key").write_text(PEOPLE["key"])
    return file


def rows(file, table, columns):
    """PostgreSQL writes JSON in an order of its own."""
    found = query(file, f"SELECT {', '.join(f'[{name}]' for name in columns)} FROM {table} ORDER BY 1")
    return [[json.loads(each) if str(each).startswith(("{", "[")) else each for each in row] for row in found]


@pytest.mark.parametrize("kind", ["SQLite", "PostgreSQL"])
def test_every_row_and_everyone_comes_back(old, tmp_path, kind):
    with installation(tmp_path / "new", kind) as new:
        assert new.run("restore", old).stderr == ""
        new.run("backup", again := tmp_path / "again.sqlite3")
        with new.serving() as site:
            greetings = [greeting_for(site, f"sessionid={session}") for session in PEOPLE["sessions"].values()]
            greetings.append(greeting_by_link(site, PEOPLE["link"]))
    assert greetings == ["Hello, Ada", "Hello, Gus", "Hello, Great Aunt"]
    tables = query(old, "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'games_%'")
    assert len(tables) > 30
    for (table,) in tables:
        columns = [name for (name,) in query(old, f"SELECT name FROM pragma_table_info('{table}')")]
        columns = [name for name in columns if name not in ("case_kind", "case_id")]
        if table.endswith("ruling"):  # These, and the two columns above, have moved: `test_clubs.py` follows them.
            assert rows(old, table, columns) == []
        else:
            assert (table, rows(again, RENAMED.get(table, table), columns)) == (table, rows(old, table, columns))


def test_the_first_releases_takes_the_key_beside_it(tmp_path):
    (tmp_path / "secret_key").write_text(f"{SECRET_KEY}\n")
    file, new = write_sqlite(tmp_path / "backup.sqlite3"), Installation(tmp_path / "new")
    query(file, "UPDATE django_session SET expire_date = '2200-01-01 00:00:00'")
    assert new.run("restore", file).stderr == ""
    with new.serving() as site:
        assert greeting_for(site, "sessionid=" + json.loads(kept("sqlite.json"))["session"]) == "Hello, Ada"


def test_an_old_data_folder_restores_with_its_key_and_settings(old, tmp_path):
    folder, new = old.parents[1], Installation(tmp_path / "new")
    old.rename(folder / "chickenfoot.sqlite3")
    (folder / "settings.txt").write_text("chickenfoot_pace = “2”\nREDIS_URL=redis://127.0.0.1:1\n")
    assert new.run("restore", folder).stderr == ""
    script = "from django.conf import settings as s; print(s.SECRET_KEY, s.PACE, repr(s.REDIS_URL))"
    assert new.run("shell", "-v0", "-c", script).stdout == f"{PEOPLE['key']} 2.0 ''\n"


def test_another_sites_key_beside_it_is_not_taken_and_the_host_is_told(old, tmp_path):
    (old.parents[1] / "secret_key").write_text("another site's")
    run = (new := Installation(tmp_path / "new")).run("restore", old)
    assert (run.returncode, "copy the old site's secret_key" in run.stderr) == (0, True)
    assert (new.data / "secret_key").read_text() != "another site's"
