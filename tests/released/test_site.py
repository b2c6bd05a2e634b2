"""A site that the release wrote opens whole, on whichever database the tests are run."""

import json
import os
import subprocess
import sys

import pytest
from django.test import Client

from games.models import Game, Player, Report, Status
from games.queries.table import load_table
from games.services import chat, pausing
from games.services.refusals import Refusal
from tests.admin.test_access import url
from tests.released.conftest import every_row, kept, write_sqlite
from tests.released.write_site import shown
from tests.support.pages import Page
from tests.support.programs import ROOT
from tests.support.tables import PASSWORD, finish_game

# What an upgrade puts right. Each has a test of its own below.
CORRECTED = {}


def table_of(released, name):
    return load_table(Game.objects.get(code=released.codes[name]).pk)


def player(name):
    return Player.objects.get(username=name)


def test_every_row_is_still_there_and_unchanged(released):
    now = every_row()
    for table, rows in released.rows.items():
        columns = [column for column in (rows[0] if rows else ()) if column not in CORRECTED.get(table, ())]
        before, after = ([[row[column] for column in columns] for row in each] for each in (rows, now[table]))
        assert (table, after[: len(before)]) == (table, before)


def test_every_game_has_the_same_record_scores_and_hands(released):
    assert shown() == {"records": released.records, "tables": released.tables}


def test_the_session_is_still_signed_in_and_every_page_opens(released, client):
    client.cookies["sessionid"] = released.session
    assert "Hello, Ada" in client.get("/").text
    pages = ["/history/", "/history.csv", "/leaderboard/", "/accounts/", "/accounts/data.json", "/players/Robin/"]
    pages += [f"/games/{code}/{page}" for code in released.records for page in ("", "replay/", "record.json")]
    assert {client.get(page, follow=True).status_code for page in pages} == {200}


def test_the_game_in_mid_round_and_the_paused_one_are_played_to_their_ends(released):
    resumed = pausing.resume(table_of(released, "paused"), player("Ada"))
    for table in (table_of(released, "playing"), resumed):
        assert finish_game(table).game.status == Status.FINISHED


def test_the_sanction_holds_and_the_report_keeps_its_evidence(released, browse):
    with pytest.raises(Refusal, match=r"muted you until 27 Dec 2026.*Be kind"):
        chat.say(table_of(released, "playing"), player("Bo"), "Hello")
    page = Page(browse(player("Marigold")).get(url(Report.objects.get(pk=released.report))))
    assert page.text(".reported > span") == "Rude Name Birdbrain"


@pytest.mark.parametrize("name", ["Anna", "\u0410nna", "Moderator", "Işıl Çelik"])
def test_everyone_signs_in_to_their_own_account(released, name):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(player(name).pk)


def test_its_backup_is_restored(tmp_path):
    def chickenfoot(*arguments):
        environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(tmp_path / "data")}
        return subprocess.check_output([sys.executable, "manage.py", *arguments], cwd=ROOT, env=environment)

    chickenfoot("restore", write_sqlite(tmp_path / "backup.sqlite3"))
    script = "import json; from tests.released.write_site import shown; print(json.dumps(shown()))"
    assert json.loads(chickenfoot("shell", "-v0", "-c", script)).items() <= json.loads(kept("sqlite.json")).items()
