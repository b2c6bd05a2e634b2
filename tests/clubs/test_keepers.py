"""A club always has a keeper who can act."""

from games.accounts import deletion, people
from games.clubs.services import members
from games.models import Club, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from tests.support.clubs import club_of, member
from tests.support.pages import Page


def test_the_heir_is_someone_who_has_signed_in_and_both_are_told(browse, ada, bo, guest):
    club = club_of(ada, people.add(bo, "Grandma", is_child=False), make_guest("Hal", carer=bo), guest)
    heir = browse(guest)
    assert "Gus becomes the organiser" in Page(browse(ada).get("/accounts/delete/")).text("#clubs")
    deletion.delete_account(ada)
    page = Page(heir.get(club.get_absolute_url()))
    assert ("You are now an organiser of The Coop" in page.text("#notification"), page.has("#invite-link")) == (
        True,
        True,
    )
    assert heir.get(f"{club.get_absolute_url()}settings/").status_code == 200


def test_the_keeper_of_a_club_of_guests_can_pass_it_on_and_leave(browse, ada, guest, kid):
    club, keeper = club_of(ada, guest, kid), browse(ada)
    url = f"{club.get_absolute_url()}members/"
    assert Page(keeper.get(url)).values("[name=appoint]") == [str(member(club, guest).pk)]
    for fields in ({"appoint": member(club, kid).pk}, {"appoint": member(club, guest).pk}, {"leave": "", "is_sure": 1}):
        keeper.post(url, fields)
    assert [each.player for each in club.members.filter(is_keeper=True)] == [guest]


def test_a_club_that_nobody_else_could_keep_goes_with_its_keeper_who_is_told_first(browse, ada, kid):
    club = club_of(ada, kid)
    assert "deleted for good" in browse(ada).get(f"{club.get_absolute_url()}members/").text
    members.leave(club, ada)
    assert not Club.objects.exists()


def test_someone_who_said_no_can_be_invited_again_unless_they_block_the_keeper(browse, ada, bo):
    club, keeper = club_of(ada), browse(ada)
    members.enrol(club, bo, "invited")
    for is_blocked in (False, True):
        members.decline(club, bo)
        if is_blocked:
            bo.blocks.create(blocked=ada)
        keeper.post(f"{club.get_absolute_url()}add/", {"name": "bo", "is_same": "yes"})
        assert member(club, bo).is_invited != is_blocked


def test_nobody_inherits_who_is_suspended_before_one_who_is_not_or_who_will_have_no_way_in(ada, bo, guest, gran, mod):
    club, _stranded = club_of(ada, bo, guest), club_of(ada, gran, name="The Roost")
    players.sanction(Ruling(mod, "Rude"), bo, Restriction.SUSPEND, None)
    deletion.delete_account(ada)
    assert (Club.objects.get(), club.members.get(is_keeper=True).player) == (club, guest)
