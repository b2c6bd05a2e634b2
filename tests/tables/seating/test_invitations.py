"""Inviting one person to a game."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from games.accounts import deletion
from games.common.refusals import Refusal
from games.models import Game, Notification, Status
from games.players.services import set_block
from games.tables.seating import invitations
from games.tables.snapshot import load_table
from tests.support.clubs import crowd
from tests.support.pages import Page
from tests.support.tables import act, won_by


def told(client):
    return Page(client.get("/rules/")).text("#notification")


def test_from_their_page_to_a_game(browse, ada, bo):
    mine, theirs = browse(ada), browse(bo)
    assert Page(mine.get("/players/Bo/")).has("[name=invite]")
    paths = {mine.post("/players/Bo/", {"invite": ""}).url for _tap in range(2)}
    game = Game.objects.get()
    assert paths == {game.get_absolute_url()}
    assert not game.is_public
    page = Page(theirs.get("/"))
    assert (page.text("#notification p"), page.text("#next")) == ("Ada invites you to a game.", "See the invitation")
    answer = page.values("#notification [name=join]", "formaction")[0]
    assert {theirs.post(answer, {"join": ""}).url for _tap in range(2)} == paths
    assert told(theirs) == ""
    assert act(load_table(game.pk), ada, "start").game.status == Status.PLAYING


def test_after_a_public_game_several_can_be_asked_to_one_table(browse, ada, bo, cy):
    client = browse(ada)
    page = Page(client.get(won_by(ada, bo, cy, is_public=True).game.get_absolute_url()))
    assert page.texts("#invite-one button") == ["Bo", "Cy"]
    assert len({client.post(path, {"invite": ""}).url for path in page.values("#invite-one button", "formaction")}) == 1
    assert load_table(Game.objects.last().pk).invited == (bo, cy)


def test_they_can_refuse_and_are_then_left_alone_for_an_hour(browse, ada, bo):
    game = invitations.invite(ada, bo)
    browse(bo).post(f"{game.get_absolute_url()}answer/", {"decline": ""})
    assert (told(browse(bo)), told(browse(ada))) == ("", "Bo cannot play this time. OK")
    with pytest.raises(Refusal, match="just said no"):
        invitations.invite(ada, bo)
    Notification.objects.update(made_at=F("made_at") - timedelta(minutes=61))
    assert invitations.invite(ada, bo) == game


def test_a_block_either_way_stops_one_and_ends_one_that_is_open(browse, ada, bo):
    game = invitations.invite(ada, bo)
    browse(bo).post("/players/Ada/", {"block": ""})
    assert (told(browse(bo)), load_table(game.pk).invited) == ("", ())
    for pair in ((ada, bo), (bo, ada)):
        with pytest.raises(Refusal, match="cannot invite"):
            invitations.invite(*pair)


def test_two_who_are_at_odds_are_not_asked_to_one_table(ada, bo, cy):
    set_block(bo, cy, is_blocked=True)
    assert invitations.invite(ada, bo) != invitations.invite(ada, cy)


def test_two_who_ask_each_other_sit_together(ada, bo):
    assert invitations.invite(ada, bo) == invitations.invite(bo, ada)
    assert Game.objects.get().seats.count() == 2


@pytest.mark.parametrize("ending", ["leaves", "is deleted", "forgets it"])
def test_it_goes_when_the_inviter_does(browse, ada, bo, ending):
    game = invitations.invite(ada, bo)
    if ending == "leaves":
        act(load_table(game.pk), ada, "leave")
    elif ending == "is deleted":
        deletion.delete_account(ada)
    else:
        Notification.objects.update(made_at=F("made_at") - timedelta(minutes=61))
    assert told(browse(bo)) == ""


def test_nobody_can_pester(ada, bo):
    for _time in range(3):
        act(load_table(invitations.invite(ada, bo).pk), ada, "leave")
    with pytest.raises(Refusal, match="as many invitations"):
        invitations.invite(ada, bo)
    *seven, last = crowd(8)
    for person in seven:
        invitations.invite(ada, person)
    with pytest.raises(Refusal, match="as many invitations"):
        invitations.invite(ada, last)


def test_strangers_do_not_reach_someone_who_is_looked_after_and_guests_ask_nobody(ada, bo, gran, kid, guest):
    for inviter, person in ((bo, gran), (ada, kid), (guest, bo), (kid, bo)):
        with pytest.raises(Refusal, match="invite"):
            invitations.invite(inviter, person)
    won_by(gran, bo)
    assert invitations.invite(bo, gran).invited.get() == gran


@pytest.mark.parametrize("is_rematch", [False, True])
def test_a_table_that_closed_unanswered_does_not_stop_a_deletion(ada, bo, is_rematch):
    game_id = act(won_by(ada, bo), ada, "rematch").game.rematch_id if is_rematch else invitations.invite(ada, bo).pk
    act(load_table(game_id), ada, "leave")
    deletion.delete_account(bo)
    assert bo.is_deleted
    assert not bo.invitations.exists()


def test_asking_again_once_the_note_has_lapsed_sends_another_and_both_are_in_the_download(browse, ada, bo):
    game, client = invitations.invite(ada, bo), browse(bo)
    Notification.objects.update(made_at=F("made_at") - timedelta(minutes=65))
    assert told(client) == ""
    assert invitations.invite(ada, bo) == game
    assert "Ada invites you" in told(client)
    assert [each["by"] for each in client.get("/accounts/data.json").json()["invitations"]] == ["Ada", "Ada"]


def test_a_no_is_forgotten_once_they_ask_me_instead(browse, ada, bo):
    browse(bo).post(reverse("answer_invitation", args=[invitations.invite(ada, bo).code]), {"decline": ""})
    mine = browse(ada)
    assert "cannot play" in told(mine)
    mine.post(reverse("answer_invitation", args=[invitations.invite(bo, ada).code]), {"join": ""})
    assert told(mine) == ""
