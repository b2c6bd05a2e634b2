import os
import subprocess
import sys

import pytest
from django.db import connection

from tests.support.programs import ROOT, postgres
from tests.support.servers import database_url
from tests.support.tables import BOT, finish_game, start_game

EVERYTHING = """
import json
from django.apps import apps
from games.engine.record import replay
from games.queries.records import records
from games.queries.table import load_table
from games.services.lobby import quick_game
for model in apps.get_app_config("games").get_models():
    print(json.dumps(list(model.objects.order_by("pk").values()), sort_keys=True, default=str))
print([replay(record).totals for _, record in sorted(records(Game.objects.all()).items())])
print([load_table(game.pk).position for game in Game.objects.order_by("pk")])
print(Player.objects.get(username="Mo").is_moderator)
print(quick_game(Player.objects.order_by("pk").first()).game.pk)
"""


@pytest.fixture
def chickenfoot(tmp_path):
    def run(*arguments, database=""):
        environment = {
            "PATH": os.environ["PATH"],
            "CHICKENFOOT_DATA_DIR": str(tmp_path / "data"),
            "DATABASE_URL": database,
        }
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *arguments], env=environment, capture_output=True, text=True
        )

    return run


@pytest.mark.slow
def test_a_backup_made_during_play_restores_whole_on_sqlite_and_on_postgresql(
    site, chickenfoot, tmp_path, ada, bo, mod
):
    file = tmp_path / "backup.sqlite3"
    if connection.vendor != "sqlite":
        assert "pg_dump" in chickenfoot("backup", file, database=database_url()).stderr
        return
    finish_game(start_game(ada, bo, is_rated=True))
    ada.auto_draw = ada.auto_play = True
    ada.save()
    site.sit(start_game(ada, BOT, BOT), ada)
    assert chickenfoot("backup", file, database=database_url()).returncode == 0
    assert "never overwrites" in chickenfoot("backup", file, database=database_url()).stderr

    with postgres() as server:
        contents = []
        for database in ("", server.url):
            assert chickenfoot("restore", file, database=database).stdout == "Restored 3 players and their games.\n"
            contents.append(chickenfoot("shell", "-v0", "-c", EVERYTHING, database=database).stdout)
    assert "already has players" in chickenfoot("restore", file).stderr
    assert contents == [chickenfoot("shell", "-v0", "-c", EVERYTHING, database=f"sqlite:///{file}").stdout] * 2
    assert '"Ada"' in contents[0]


def test_a_file_that_is_no_backup_is_refused_by_name(chickenfoot, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy eggs. " * 100)
    run = chickenfoot("restore", tmp_path / "notes.txt")
    assert (run.returncode, "notes.txt" in run.stderr, "Traceback" in run.stderr) == (1, True, False)
