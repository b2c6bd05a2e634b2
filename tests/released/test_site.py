"""A site that the release wrote opens whole, on whichever database the tests are run."""

import json
import os
import subprocess
import sys

import pytest
from django.test import Client

from games.accounts import deletion
from games.common.refusals import Refusal
from games.management.commands.rebuild_ratings import rebuild
from games.models import Game, Player, Report, Status
from games.replays.records import records
from games.tables.chat.messages import say
from games.tables.play import breaks
from games.tables.snapshot import load_table
from tests.moderation.test_access import url
from tests.released.conftest import FIRST, RENAMED, assert_kept, kept, write_sqlite
from tests.released.write_site import shown
from tests.support.pages import Page
from tests.support.programs import ROOT
from tests.support.stored import every_row, where_stored
from tests.support.tables import PASSWORD, derived, finish_game, when_due

RELEASE = FIRST
# What an upgrade puts right. Each has a test of its own below.
CORRECTED = {
    "games_result": ("mu", "sigma", "rating", "rating_change"),
    "games_standing": ("order",),
    "games_report": ("evidence",),
    "games_letter": ("detail",),
    "games_game": ("due_at",),
    "django_content_type": ("model",),
}


def shown_today():
    return shown(records, load_table)


def table_of(released, name):
    return load_table(Game.objects.get(code=released.codes[name]).pk)


def player(name):
    return Player.objects.get(username=name)


def test_every_row_is_still_there_and_unchanged(released):
    assert_kept(released.rows, CORRECTED)


def test_every_game_has_the_same_record_scores_and_hands(released):
    assert shown_today() == {"records": released.records, "tables": released.tables}


def test_the_session_is_still_signed_in_and_every_page_opens(released, client):
    client.cookies["sessionid"] = released.session
    assert "Hello, Ada" in client.get("/").text
    pages = ["/history/", "/history.csv", "/leaderboard/", "/accounts/", "/accounts/data.json", "/players/Robin/"]
    pages += [f"/games/{code}/{page}" for code in released.records for page in ("", "replay/", "record.json")]
    assert {client.get(page, follow=True).status_code for page in pages} == {200}


def test_the_game_in_mid_round_and_the_paused_one_are_played_to_their_ends(released):
    resumed = breaks.resume(table_of(released, "paused"), player("Ada"))
    for table in (table_of(released, "playing"), resumed):
        assert finish_game(table).game.status == Status.FINISHED


def test_the_sanction_holds_and_the_report_keeps_its_evidence(released, browse):
    with pytest.raises(Refusal, match=r"muted you until 27 Dec 2026.*Be kind"):
        say(table_of(released, "playing"), player("Bo"), "Hello")
    page = Page(browse(player("Marigold")).get(url(Report.objects.get(pk=released.report))))
    assert page.text(".reported > span") == "Rude Name Birdbrain"


@pytest.mark.parametrize("name", ["Anna", "\u0410nna", "Moderator", "Işıl Çelik"])
def test_everyone_signs_in_to_their_own_account(released, name):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(player(name).pk)


def changed(released, table):
    """The ids of the rows that the upgrade corrected."""
    now = every_row()[RENAMED.get(table, table)]
    return [old["id"] for old, new in zip(released.rows[table], now, strict=True) if not old.items() <= new.items()]


def test_ties_are_rated_again_and_all_other_ratings_stay_exactly_as_they_were(released):
    tied = table_of(released, "tied").game.results.order_by("pk")
    before = {row["id"]: row["rating_change"] for row in released.rows["games_result"]}
    assert [before[result.pk] for result in tied][:3] == [40, 40, 62]
    assert [result.rating_change for result in tied] == [90, 90, 29, -38, -171]
    assert set(changed(released, "games_result")) <= {result.pk for result in tied}
    upgraded = derived()
    rebuild()
    assert derived() == upgraded


def test_old_games_say_how_often_the_clock_moved(released):
    game = table_of(released, "timed_out").game
    assert [[row.clock_moves for row in rows.order_by("pk")] for rows in (game.seats, game.results)] == [[0, 1]] * 2


def test_someone_deleted_before_or_after_the_upgrade_is_gone_from_a_report_about_another(released):
    assert len(changed(released, "games_letter")) == 1
    deletion.delete_account(player("Leaver Later"))
    assert where_stored("Leaver Later") == where_stored("Goodbye") == set()
    assert where_stored("Leaver Earlier") == {"games_report.evidence"}, "in the report about them"
    evidence = Report.objects.get(pk=released.report).evidence
    assert (evidence["players"], len(evidence["chat"])) == (["Cy", "Rude Name", "", ""], 1)


def test_someone_renamed_before_the_upgrade_is_told_their_name(released, client):
    assert "“Polite Name”" in client.post("/accounts/login/", {"login": "Rude Name", "password": PASSWORD}).text


def test_a_stranded_table_goes_on_and_a_waiting_rematch_keeps_its_seats(released):
    stranded = table_of(released, "stranded")
    assert changed(released, "games_game") == [stranded.game.pk]
    assert when_due(stranded).round.number == 2
    assert load_table(table_of(released, "offered").game.rematch_id).invited == (player("Cy"),)


def test_its_backup_is_restored(tmp_path):
    def chickenfoot(*arguments):
        environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(tmp_path / "data")}
        return subprocess.check_output([sys.executable, "manage.py", *arguments], cwd=ROOT, env=environment)

    chickenfoot("restore", write_sqlite(tmp_path / "backup.sqlite3"))
    script = "import json; from tests.released.test_site import shown_today; print(json.dumps(shown_today()))"
    assert json.loads(chickenfoot("shell", "-v0", "-c", script)).items() <= json.loads(kept("sqlite.json")).items()
