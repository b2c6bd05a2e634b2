"""What outsiders and moderators see of a club."""

import logging

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chickenfoot_site.backends import NoSecrets
from games.clubs.services import members, play
from games.common.refusals import Refusal
from games.models import Player, Report
from games.moderation.services import games
from games.moderation.services.reports import report_club_or_pad
from games.moderation.services.rulings import Ruling
from tests.moderation.test_access import url
from tests.support.clubs import club_of, member, played
from tests.support.pages import Page


def test_a_games_own_pages_work_for_an_outsider_and_never_name_the_club(browse, club, ada, bo, guest):
    game, waiting = played(club, ada, bo).game.get_absolute_url(), play.play(club, ada).get_absolute_url()
    for path in (game, f"{game}replay/", f"{game}record.json", waiting, "/players/Ada/", "/leaderboard/", "/"):
        for viewer in (None, guest):
            answer = browse(viewer).get(path)
            assert answer.status_code == 200
            assert [secret for secret in (club.name, club.code, club.token) if secret in answer.text] == []


def test_a_club_that_is_not_mine_answers_as_one_that_does_not_exist(browse, club, guest):
    real, unreal = (browse(guest).get(f"/clubs/{code}/") for code in (club.code, "BBBBBBBBB"))
    assert (real.status_code, Page(real).text()) == (404, Page(unreal).text())


def test_an_outsiders_socket_is_refused_and_a_removed_members_is_closed(site, club, ada, bo, guest):
    for outsider in (None, guest):
        with pytest.raises(InvalidStatus):
            site.connect(f"/ws/clubs/{club.code}/", outsider)
    socket = site.connect(f"/ws/clubs/{club.code}/", bo)
    socket.until(lambda page: page.text("#play") == "Play")
    members.remove(club, ada, member(club, bo).pk)
    play.play(club, ada)
    with pytest.raises(ConnectionClosed):
        socket.until(lambda page: "Ada" in page.text())


def test_an_invitation_stays_out_of_the_log(club):
    record = logging.makeLogRecord({"msg": f"Not Found: /clubs/join/{club.token}/"})
    NoSecrets().filter(record)
    assert record.msg == "Not Found: /clubs/join/***/"


def test_a_members_report_leads_a_moderator_to_the_club(browse, club, bo, mod):
    other = club_of(bo, name="Another")
    for reported in (club, club, other):
        answer = browse(bo).post(f"{reported.get_absolute_url()}report/", {"reason": "name"}, follow=True)
    assert (Report.objects.count(), "Thank you" in answer.text) == (2, True)
    page = Page(browse(mod).get(url(Report.objects.first())))
    assert page.values("#reported-page", "href") == [url(club)]
    browse(mod).post(url(Report.objects.first()), {"remedy": "close", "reason": "It is fine"})
    assert "your report about The Coop" in Page(browse(bo).get("/")).text("#notification")
    assert Page(browse(mod).get("/admin/games/logentry/")).texts(".field-details") == ["The Coop"]


@pytest.mark.parametrize("typed", ["COOP", "cy"])
def test_a_moderator_finds_a_club_by_its_name_or_a_members(browse, club, ada, mod, typed):
    club_of(ada, name="Another")
    assert Page(browse(mod).get(f"/admin/games/club/?q={typed}")).texts("#result_list tbody th") == ["The Coop"]


def test_a_moderator_in_the_club_neither_rules_on_it_nor_sees_who_reported_it(browse, club, bo, mod):
    members.join(club, mod, club.token)
    report_club_or_pad(club, bo, "name")
    assert browse(mod).get(url(Report.objects.get())).status_code == 404
    with pytest.raises(Refusal, match="another moderator"):
        games.set_club_closed(Ruling(mod, "Because"), club, is_closed=True)


def test_a_keeper_cannot_undo_a_moderators_new_name(browse, club, ada, mod):
    games.rename_club(Ruling(mod, "Rude"), club, "Club 1")
    answer = browse(ada).post(f"{club.get_absolute_url()}settings/", {"name": "The Coop", "preset": "quick"})
    assert "A moderator chose" in answer.text
    assert "The Coop → Club 1" in Page(answer).text("#notification")


def test_a_closed_club_does_nothing_until_it_is_reopened(browse, club, ada, bo, mod):
    played(club, ada, bo)
    games.set_club_closed(Ruling(mod, "Spam"), club, is_closed=True)
    assert browse(ada).post(club.get_absolute_url(), {"play": ""}).status_code == 403
    assert browse(Player.objects.create_user("Di")).get(f"/clubs/join/{club.token}/").status_code == 404
    with pytest.raises(Refusal, match="closed"):
        play.play(club, ada)
    games.set_club_closed(Ruling(mod, "A mistake"), club, is_closed=False)
    assert "Ada" in Page(browse(ada).get(club.get_absolute_url())).text("#trophy")
