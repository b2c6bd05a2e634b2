"""Joining two halves of one person."""

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import links
from games.clubs.services import members
from games.management.commands.rebuild_ratings import rebuild
from games.models import Block, Member, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.pads.services import names
from games.players.services import make_guest
from games.tables.chat.messages import say
from tests.support.clubs import club_of, games_and_wins, member, played
from tests.support.devices import code_from, follow, let_back, own_link, use_code, whoami
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, derived, fresh, seat_players, start_game, won_by


def bring(client):
    client.post("/accounts/bring/", {"bring": ""})
    return client


def joined(browse, newer, older):
    return bring(use_code(browse(newer), code_from(browse(older))))


@pytest.mark.parametrize("typed_on", ["older", "newer"])
def test_two_halves_end_in_one_history_on_every_device(browse, ada, bo, guest, typed_on):
    newer, club, other = make_guest("Gussie"), club_of(ada, guest), club_of(bo, name="The Roost")
    Member.objects.create(club=other, player=newer, status="active", joined_at=timezone.now())
    played(club, guest, ada)
    played(other, bo, newer)
    fill(start(newer, "Gussie", "Walt", rounds=1), [0, 9])
    table = say(start_game(ada, newer), newer, "Quill")
    tablet, phone = browse(guest), browse(newer)
    laptop = follow(own_link(tablet))
    typing, showing = (tablet, phone) if typed_on == "older" else (phone, tablet)
    use_code(typing, code_from(showing))
    assert "You will be Gus." in typing.get("/accounts/bring/").text
    typing.post("/accounts/bring/", {"bring": ""})
    for client in (tablet, phone, laptop):
        assert (whoami(client), Page(client.get("/history/")).text("#games h2")) == ("Gus (guest)", "3 games")
    assert (games_and_wins(club)["Gus"], games_and_wins(other)) == ((1, 1), {"Bo": (1, 1), "Gus": (1, 0)})
    assert (fresh(table).seats[1].player, guest.messages.count()) == (guest, 1)
    joined = derived()
    rebuild()
    assert derived() == joined
    tablet.post("/accounts/delete/", {"is_sure": "on"})
    assert where_stored("Gus") | where_stored("Quill") == set()


def test_a_device_that_the_newer_half_had_elsewhere_gains_nothing(browse, ada, guest):
    newer = make_guest("Gus")
    won_by(guest, ada), won_by(newer, ada)
    unknown, phone = browse(newer), browse(newer)
    use_code(phone, code_from(browse(guest))).post("/accounts/bring/", {"bring": ""})
    assert (whoami(phone), whoami(unknown)) == ("Gus (guest)", "")


def test_a_half_that_could_not_move_is_downloaded_and_deleted_with_them(browse, ada, guest):
    say(won_by(guest, ada), guest, "Quill")
    won_by(guest, make_guest("Flo"))
    client = browse(guest)
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    client.post("/accounts/bring/", {"bring": ""})
    assert "Quill" in client.get("/accounts/data.json").text
    client.post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"})
    assert where_stored("Gus") | where_stored("Quill") == set()


def test_someone_else_signing_in_on_one_device_costs_a_guest_nothing(browse, ada, bo, guest):
    club, table, tablet = club_of(bo, guest), seat_players(bo, guest), browse(guest)
    phone = use_code(Client(), code_from(tablet))
    tablet.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert Page(tablet.get("/accounts/bring/")).texts("#theirs li") == ["1 game", "The Coop"]
    tablet.post("/accounts/bring/", {"leave": ""})
    assert (phone.get(club.get_absolute_url()).status_code, fresh(table).seats[1].player) == (200, guest)


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_guest_whom_a_keeper_removed_to_make_way_for_themselves_is_in_the_club(browse, ada, guest, is_linked):
    club, newer = club_of(ada, guest), make_guest("Gussie")
    members.join(club, newer, club.token)
    played(club, guest, ada), played(club, newer, ada)
    members.remove(club, ada, member(club, guest).pk)
    if is_linked:
        names.merge(club, ada, member(club, guest).pk, member(club, newer).pk)
    phone = joined(browse, newer, guest)
    assert (phone.get(club.get_absolute_url()).status_code, games_and_wins(club)) == (
        200,
        {"Gus": (2, 2), "Ada": (2, 0)},
    )
    phone.post("/accounts/delete/", {"is_sure": "on"})
    assert where_stored("Gus") == set()


def test_the_names_that_a_keeper_linked_and_a_block_follow(browse, ada, guest):
    club, newer = club_of(ada, guest), make_guest("Gussie")
    members.join(club, newer, club.token)
    fill(start(ada, member(club, ada), "Gramps", club=club, rounds=1), [9, 0])
    names.merge(club, ada, club.members.get(written_name="Gramps").pk, member(club, newer).pk)
    Block.objects.create(player=ada, blocked=newer)
    joined(browse, newer, guest)
    assert (games_and_wins(club)["Gus"], ada.blocks.get().blocked) == ((1, 1), guest)


@pytest.mark.parametrize("then", ["account", "guest"])
def test_replacing_a_link_ends_the_question_in_a_browser_that_had_it(browse, ada, bo, guest, then):
    club_of(ada, guest)
    other, mine = follow(links.link_for(guest)), browse(guest)
    use_code(other, code_from(browse(bo if then == "account" else make_guest("Flo"))))
    mine.post("/accounts/", {"replace": ""})
    assert (whoami(bring(other)) in ("Bo", "Flo (guest)"), whoami(mine)) == (True, "Gus (guest)")


def test_a_half_that_sat_at_the_same_table_is_signed_out_and_deleted_with_them(browse, ada, guest):
    newer = make_guest("Flossie")
    table, tablet, link = say(start_game(ada, guest, newer), newer, "Quill"), browse(newer), links.link_for(newer)
    phone = bring(let_back(browse(newer), guest, table.game, browse(ada)))
    assert [whoami(each) for each in (phone, tablet, follow(link))] == ["Gus (guest)", "", ""]
    phone.post("/accounts/delete/", {"is_sure": "on"})
    assert where_stored("Flossie") | where_stored("Quill") == set()


def test_a_guest_under_sanction_brings_nothing_and_a_child_is_made_no_keeper(browse, ada, bo, guest, kid, mod):
    banned = make_guest("Flo")
    club = club_of(bo, guest, banned)
    players.sanction(Ruling(mod, "Rude"), banned, Restriction.BAN, None)
    members.set_keeper(club, bo, member(club, guest).pk, is_keeper=True)
    joined(browse, banned, ada), joined(browse, guest, kid)
    assert {(each.name, each.is_keeper) for each in club.members.active()} == {("Bo", 1), ("Flo", 0), ("Tom", 0)}
