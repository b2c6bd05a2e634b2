"""One file is the whole site."""

import shutil
import stat

import pytest

from tests.released.conftest import write_postgresql, write_sqlite
from tests.support.backups import greeting_by_link, greeting_for, installation, names_in, query
from tests.support.commands import Installation, sign_up, submit
from tests.support.cookies import named
from tests.support.pages import Page
from tests.support.programs import postgres
from tests.support.servers import database_url
from tests.support.tables import BOT, PASSWORD, finish_game, start_game

pytestmark = pytest.mark.slow

EVERYTHING = """
import json
from django.apps import apps
from games.engine.record import replay
from games.replays.records import records
from games.tables.snapshot import load_table
from games.tables.seating.lobby import quick_game
for model in apps.get_app_config("games").get_models():
    print(json.dumps(list(model.objects.order_by("pk").values()), sort_keys=True, default=str))
print([replay(record).totals for _, record in sorted(records(Game.objects.all()).items())])
print([load_table(game.pk).position for game in Game.objects.order_by("pk")])
print(Player.objects.get(username="Mo").is_moderator)
print(quick_game(Player.objects.order_by("pk").first()).game.pk)
"""
GRANDMA_AND_A_GAME = """
from games.accounts import links, people
from tests.support.tables import start_game
ada, gus = Player.objects.order_by("pk")
table = start_game(ada, gus, hands="6-6 6-1 5-4 3-3 2-0 | 6-2 6-3 4-1 5-0 1-1")
print(links.link_for(people.add(ada, "Grandma", is_child=False)), table.game.get_absolute_url())
"""
SETTINGS = """
CHICKENFOOT_PACE=0.5
EMAIL_FROM="O'Hen <hens@example.org>"
EMAIL_URL=smtp://hens:Secret#1@127.0.0.1:1
FORWARDED_ALLOW_IPS=127.0.0.9
"""
SHOW_SETTINGS = "from django.conf import settings as s; print(s.PACE, s.DEFAULT_FROM_EMAIL, repr(s.EMAIL_URL))"


def test_a_backup_made_during_play_restores_whole_on_sqlite_and_on_postgresql(site, tmp_path, ada, bo, mod):
    file, here = tmp_path / "backup.sqlite3", Installation(tmp_path / "data")
    finish_game(start_game(ada, bo, is_rated=True))
    ada.auto_draw = ada.auto_play = True
    ada.save()
    site.sit(start_game(ada, BOT, BOT), ada)
    assert here.run("backup", file, DATABASE_URL=database_url()).returncode == 0

    with postgres() as server:
        contents = []
        for database in ("", server.url):
            assert here.run("restore", file, DATABASE_URL=database).stdout == "Restored 3 players and their games.\n"
            contents.append(here.run("shell", "-v0", "-c", EVERYTHING, DATABASE_URL=database).stdout)
    assert contents == [here.run("shell", "-v0", "-c", EVERYTHING, DATABASE_URL=f"sqlite:///{file}").stdout] * 2
    assert '"Ada"' in contents[0]


@pytest.mark.parametrize(
    ("source", "target", "which"),
    [("SQLite", "SQLite", "asked"), ("SQLite", "PostgreSQL", "download"), ("PostgreSQL", "SQLite", "own")],
)
def test_restored_into_a_new_folder_everyone_is_who_they_were(tmp_path, source, target, which):
    files = {name: tmp_path / f"{name}.sqlite3" for name in ("asked", "download", "own")}
    with installation(tmp_path / "old", source) as old:
        old.data.mkdir()
        (old.data / "settings.txt").write_text(SETTINGS)
        with old.serving() as site, site.browser() as ada, site.browser() as gus:
            sign_up(ada, "Ada", site.host_path)
            submit(ada, "/admin/host/", save="", name="The Coop", time_zone="UTC", is_by_invitation="False")
            submit(gus, "/", quick="")
            daily = submit(gus, "/daily/", daily="").url.path
            guest = Page(gus.get("/").text).text("h1")
            assert guest.startswith("Hello, ")
            link, table = old.run("shell", "-v0", "-c", GRANDMA_AND_A_GAME).stdout.split()
            sessions = [named(browser.cookies, "session") for browser in (ada, gus)]
            files["download"].write_bytes(submit(ada, "/admin/host/", backup="", password=PASSWORD).content)
            old.run("backup", files["asked"])
        shutil.move(max(old.data.glob("backups/*")), files["own"])
    key = (old.data / "secret_key").read_bytes()
    shutil.rmtree(old.data)
    for file in files.values():
        held = file.read_bytes()
        assert (key in held, b"Secret#1" in held, b"Secret%231" in held, b"127.0.0." in held) == (True, *[False] * 3)
    assert {stat.S_IMODE(files[name].stat().st_mode) for name in ("asked", "own")} == {0o600}

    with installation(tmp_path / "new", target) as new:
        run = new.run("restore", files[which])
        assert (run.returncode, run.stderr, "leaves out EMAIL_URL" in run.stdout) == (0, "", True)
        assert new.run("shell", "-v0", "-c", SHOW_SETTINGS).stdout == "0.5 O'Hen <hens@example.org> ''\n"
        with new.serving() as site, site.browser() as gus, site.browser() as stranger:
            assert [greeting_for(site, session) for session in sessions] == ["Hello, Ada", guest]
            assert greeting_by_link(site, link) == "Hello, Grandma"
            with site.browser() as resuming:
                resuming.cookies.set(*sessions[1].split("="))
                resumed = submit(resuming, "/daily/", daily="")
                assert (resumed.url.path, Page(resumed.text).status) == (daily, "playing")
            home = Page(submit(stranger, "/accounts/login/", login="Ada", password=PASSWORD).text)
            assert (home.text("h1"), home.text(".brand")) == ("Hello, Ada", "The Coop")
            gus.cookies.set(*sessions[1].split("="))
            assert Page(gus.get(table).text).moves == ["6-2@6-6", "6-3@6-6"]


def test_nothing_is_overwritten_and_a_folder_gets_a_name_of_its_own(transactional_db, tmp_path, ada):
    here, stick = Installation(tmp_path / "data", DATABASE_URL=database_url()), tmp_path / "stick"
    stick.mkdir()
    (mine := stick / "mine").write_text("Buy eggs.")
    run = here.run("backup", mine)
    assert (run.returncode, "never overwrites" in run.stderr, mine.read_text()) == (1, True, "Buy eggs.")
    run = here.run("backup", f"{stick}/unplugged/")
    assert (run.returncode, "there is no folder" in run.stderr) == (1, True)
    assert here.run("backup", stick).returncode == 0
    (made,) = set(stick.iterdir()) - {mine}
    assert (made.name.startswith("chickenfoot-backup-"), names_in(made)) == (True, ["Ada"])


def test_on_postgresql_an_upgrade_is_backed_up_first_with_the_tables_that_it_had(tmp_path):
    with installation(tmp_path / "old", "PostgreSQL") as old:
        write_postgresql(old.environment["DATABASE_URL"])
        assert old.run("migrate").returncode == 0
    (before,) = old.data.glob("backups/*-before-games_0003.sqlite3")
    assert query(before, "SELECT name FROM sqlite_master WHERE name = 'games_club'") == []
    new = Installation(tmp_path / "new")
    assert new.run("restore", before).returncode == 0
    assert names_in(new.database) == names_in(write_sqlite(tmp_path / "released.sqlite3"))
