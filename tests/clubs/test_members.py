"""Making a club, coming into it and going from it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import deletion, merging
from games.accounts.download import everything_about
from games.clubs.services import clubs, members, play
from games.common.refusals import Refusal
from games.hosting import housekeeping
from games.models import Block, Club, Player
from games.players.services import make_guest
from games.tables.seating import lobby
from games.tables.sitters import change_name
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, crowd, games_and_wins, member, played
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, finish_game, won_by


def link(club):
    return f"/clubs/join/{club.token}/"


def names(club, **filters):
    return sorted(each.player.name for each in club.members.active().filter(**filters))


def test_a_name_and_a_preset_make_a_club_whose_link_lets_in_an_account_and_a_guest(browse, ada, bo):
    made = browse(ada).post("/clubs/new/", {"name": "  The   Coop ", "preset": "double_nine"}, follow=True)
    club = Club.objects.get()
    assert (made.request["PATH_INFO"], club.name, club.rules.set) == (f"/clubs/{club.code}/", "The Coop", 9)
    (invitation,) = Page(made).values("#invite-link")
    visitor = browse()
    assert Page(visitor.get(invitation)).has("button[name=join]")
    assert (Player.objects.count(), names(club)) == (2, ["Ada"]), "opening the link makes nothing"
    assert visitor.post(invitation, {"join": "", "guest_name": "Grandma"}).url == club.get_absolute_url()
    browse(bo).post(invitation.upper().replace("HTTP://TESTSERVER/CLUBS/JOIN", "/clubs/join"), {"join": ""})
    assert names(club) == ["Ada", "Bo", "Grandma"]
    assert not Page(visitor.get(club.get_absolute_url())).has("#invite-link")


@pytest.mark.parametrize(
    ("name", "reason"), [("", "required"), ("!!!", "one letter"), ("x" * 41, "at most 40"), ("Coop\u202e", "hidden")]
)
def test_a_bad_name_is_explained_and_the_rest_of_the_form_is_kept(browse, ada, name, reason):
    page = Page(browse(ada).post("/clubs/new/", {"name": name, "preset": "quick"}))
    assert reason in page.text(".errorlist")
    assert (page.values("[name=preset][checked]"), Club.objects.count()) == (["quick"], 0)


def test_only_an_account_of_ones_own_makes_a_club(browse, guest, gran):
    for person in (guest, gran):
        assert (
            "need an account of your own" in browse(person).post("/clubs/new/", {"name": "A", "preset": "quick"}).text
        )
    assert not Club.objects.exists()


def test_a_replaced_link_lets_nobody_in(browse, club, ada, guest):
    old = link(club)
    browse(ada).post(club.get_absolute_url(), {"replace": ""})
    assert browse(guest).post(old, {"join": "", "guest_name": "Gus"}).status_code == 404
    with pytest.raises(Refusal, match="has ended"):
        members.join(club, guest, old.split("/")[3])


@pytest.mark.parametrize("name", ["Bo", "BO", "gus"])
def test_a_guest_needs_a_name_that_nobody_in_the_club_has(browse, club, guest, name):
    members.join(club, guest, club.token)
    before = Player.objects.count()
    assert "is already called" in browse().post(link(club), {"join": "", "guest_name": name}).text
    assert Player.objects.count() == before
    other = make_guest("Other")
    members.join(club, other, club.token)
    with pytest.raises(Refusal, match="is already called"):
        change_name(other, name)


@pytest.mark.parametrize("button", ["remove", "appoint", "stand_down"])
def test_a_member_cannot_do_a_keepers_work(browse, club, bo, cy, button):
    answer = browse(bo).post(f"{club.get_absolute_url()}members/", {button: member(club, cy).pk}, follow=True)
    assert "Only an organiser" in answer.text
    assert (names(club), names(club, is_keeper=True)) == (["Ada", "Bo", "Cy"], ["Ada"])


def test_someone_removed_stays_out_until_invited_back(browse, club, ada, bo):
    members.remove(club, ada, member(club, bo).pk)
    assert browse(bo).get(club.get_absolute_url()).status_code == 404
    assert "has removed you" in browse(bo).post(link(club), {"join": ""}).text
    members.invite_back(club, ada, member(club, bo).pk)
    assert "Bo" not in names(club)
    browse(bo).post(club.get_absolute_url(), {"join": ""})
    assert "Bo" in names(club)


def test_the_only_keeper_can_go_only_after_appointing_another(club, ada, bo):
    with pytest.raises(Refusal, match="always needs an organiser"):
        members.leave(club, ada)
    with pytest.raises(Refusal, match="always needs an organiser"):
        members.set_keeper(club, ada, member(club, ada).pk, is_keeper=False)
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    members.leave(club, ada)
    assert (names(club), names(club, is_keeper=True)) == (["Bo", "Cy"], ["Bo"])


def test_when_the_only_keeper_is_deleted_an_account_holder_takes_over_before_a_guest(ada, bo, guest):
    club = club_of(ada, guest, bo)
    deletion.delete_account(ada)
    assert names(club, is_keeper=True) == ["Bo"]
    deletion.delete_account(bo)
    assert names(club, is_keeper=True) == ["Gus"]
    deletion.delete_account(guest)
    assert not Club.objects.exists()


def test_the_last_member_to_leave_deletes_the_club_and_not_its_games(browse, ada, bo):
    club = club_of(ada, bo, name="Henhouse")
    played(club, ada, bo)
    members.leave(club, bo)
    browse(ada).post(f"{club.get_absolute_url()}members/", {"leave": "", "is_sure": "on"})
    assert (where_stored("Henhouse"), ada.results.count()) == (set(), 1)


def test_a_club_made_of_a_table_has_its_game_and_rules_and_only_invites_its_players(browse, ada, bo, cy, gran):
    table = won_by(bo, ada, cy, gran)
    Block.objects.create(player=cy, blocked=ada)
    (path,) = Page(browse(ada).get(table.game.get_absolute_url())).values("#make-club", "href")
    assert Page(browse(ada).get(path)).values("[name=hand]") == ["3"]
    browse(ada).post(path, {"name": "The Coop", "preset": "custom", "hand": 3, "rounds": 1})
    club = Club.objects.get()
    assert games_and_wins(club) == {"Ada": (1, 0), "Grandma": (1, 0)}
    assert browse(cy).get(club.get_absolute_url()).status_code == 404

    assert Page(browse(bo).get("/")).text("#next") == "See the invitation"
    assert browse(bo).get(f"{club.get_absolute_url()}standings.csv").url == club.get_absolute_url()
    assert club.token not in browse(bo).get(club.get_absolute_url()).text
    browse(bo).post(club.get_absolute_url(), {"join": ""})
    assert games_and_wins(club)["Bo"] == (1, 1)


def test_an_invitation_can_be_declined(browse, ada, bo):
    club = club_of(ada)
    clubs.bring_in(club, ada, won_by(ada, bo).game)
    browse(bo).post(club.get_absolute_url(), {"decline": ""})
    assert (bo.memberships.current().count(), Page(browse(bo).get("/")).text("#next")) == (0, "Play today’s deal")


def test_nobody_makes_a_club_of_a_game_that_they_did_not_play(browse, ada, bo, cy):
    browse(cy).post(f"/clubs/new/?table={won_by(ada, bo).game.code}", {"name": "Mine", "preset": "quick"})
    assert not Club.objects.exists()


def test_the_limits_on_members_and_clubs_are_named(club, ada, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 3)
    monkeypatch.setattr(members, "MAX_CLUBS", 1)
    with pytest.raises(Refusal, match="at most 3 members"):
        members.join(club, crowd(1)[0], club.token)
    with pytest.raises(Refusal, match="already in 1 clubs"):
        club_of(ada)
    assert Club.objects.count() == 1


def test_a_guest_who_signs_in_brings_their_club_and_its_games(browse, ada, bo, guest):
    club = club_of(ada, guest)
    played(club, guest, ada)
    client = browse(guest)
    client.post("/accounts/login/", {"login": "Bo", "password": PASSWORD})
    client.post("/accounts/bring/", {"bring": ""})
    assert (names(club), games_and_wins(club)) == (["Ada", "Bo"], {"Bo": (1, 1), "Ada": (1, 0)})


def test_a_guest_who_waits_a_fortnight_for_their_first_game_night_is_not_tidied_away(ada, guest):
    club = club_of(ada, guest)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=14))
    housekeeping.tidy()
    assert names(club) == ["Ada", "Gus"]


def test_the_data_download_lists_my_clubs(club, bo):
    (mine,) = everything_about(bo)["clubs"]
    assert (mine["name"], mine["status"], mine["is_keeper"]) == ("The Coop", "active", False)


def test_a_removal_follows_a_guest_into_their_account(ada, bo, guest):
    club = club_of(ada, guest)
    played(club, guest, ada)
    members.remove(club, ada, member(club, guest).pk)
    merging.join(guest, bo)
    assert games_and_wins(club)["Bo"] == (1, 1)
    with pytest.raises(Refusal, match="has removed you"):
        members.join(club, bo, club.token)


def test_someone_on_a_members_device_is_invited_by_a_keeper_and_that_member_accepts(browse, club, ada, bo, cy):
    timmy, path = make_guest("Timmy", carer=bo), f"{club.get_absolute_url()}members/"
    finish_game(lobby.start(lobby.join(load_table(play.play(club, bo).pk), timmy, device=bo), bo))
    assert Page(browse(ada).get(path)).values("#suggestions option") == ["Timmy"]
    assert browse(cy).post(f"{club.get_absolute_url()}add/", {"name": "Timmy"}).status_code == 403

    assert "needs no link" in browse(ada).post(f"{club.get_absolute_url()}add/", {"name": "Timmy"}, follow=True).text
    [invitation] = Page(browse(bo).get(path)).values("[name=accept_for]")
    browse(ada).post(path, {"accept_for": invitation})
    assert "Timmy" not in games_and_wins(club)
    browse(bo).post(path, {"accept_for": invitation})
    assert games_and_wins(club)["Timmy"][0] == 1
