import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.record import replay
from games.models import Club, Game, Player, Status
from games.replays.records import records
from tests.support.clubs import games_and_wins
from tests.support.pages import Page


def test_it_plays_real_games_and_prints_a_sign_in_that_works(browse, transactional_db, client):
    output = StringIO()
    call_command("demo", games=4, stdout=output)
    name, password = re.search(r"Sign in as (.+) with the password (\S+)", output.getvalue()).groups()
    assert client.post("/accounts/login/", {"login": name, "password": password}).status_code == 302
    name, password = re.search(r"/admin/, sign in as (.+) with the password (\S+)", output.getvalue()).groups()
    client.logout()
    client.post("/accounts/login/", {"login": name, "password": password})
    assert "birdbrain" in client.get("/admin/games/report/?show=open").text

    club = Club.objects.get()
    assert [bool(season.closed_at) for season in club.seasons.all()] == [False, True]
    assert games_and_wins(club)["Theo"][0] == 2, "one on a shared tablet, and one at an evening with real tiles"

    daily = Page(browse(club.members.get(is_keeper=True).player).get("/daily/"))
    assert (daily.text("#streak"), daily.has(".have-played"), daily.text("#play")) == (
        "3 days in a row",
        True,
        "Play today’s deal",
    )

    assert "keeping score" not in browse(club.members.get(is_keeper=True).player).get("/").text

    finished = Game.objects.filter(status=Status.FINISHED, deal=None)
    assert len(finished) == 4
    family = finished.get(ended_early=True).seats.all()
    assert [seat.player.kind for seat in family] == ["account", "looked_after", "child", "guest"]
    for game in finished:
        assert replay(records(finished)[game.code]).totals == [seat.total for seat in game.seats.all()]


def test_it_refuses_a_site_with_real_players(transactional_db, ada):
    with pytest.raises(CommandError, match="real players"):
        call_command("demo", games=1)
    assert Player.objects.get() == ada
