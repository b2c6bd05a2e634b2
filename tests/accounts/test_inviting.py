""" "Add someone" takes a name, and gives a link."""

import pytest

from games.clubs.services import clubs, members
from games.evenings import services as evenings
from games.models import Member, Player, Site
from tests.support.clubs import games_and_wins, member
from tests.support.devices import follow, whoami
from tests.support.pads import fill, start
from tests.support.pages import Page


@pytest.fixture
def add(browse, club, ada):
    def add(name, by=ada, **more):
        page = Page(browse(by).post(f"{club.get_absolute_url()}add/", {"name": name, **more}, follow=True))
        return next(iter(page.values("#their-link")), None) or page.text(".message")

    return add


def joined(client, link):
    """With the name as the page has it."""
    typed = Page(client.get(link)).values("#guest-name")
    return client.post(link, {"guest_name": typed, "join": ""}, follow=True)


def test_a_name_gives_a_link_that_joins_in_one_tap_even_by_invitation_only(add, browse, club):
    Site(pk=1, is_by_invitation=True).save()
    link, phone = add("Linda"), browse()
    assert add(" linda ") == link
    assert joined(phone, link).redirect_chain[-1][0] == club.get_absolute_url()
    assert [each.status for each in club.members.all() if each.name == "Linda"] == [Member.Status.ACTIVE]
    assert (whoami(phone), phone.get(link).url) == ("Linda (guest)", club.get_absolute_url())


def test_a_link_that_has_been_used_lets_nobody_else_in_and_offers_her_second_device_a_way(add, browse, club, guest):
    link = add("Linda")
    joined(browse(), link)
    assert Page(browse().get(link)).texts("[name=i_am]") == ["I am Linda"]
    assert club.token not in browse().get(link).text
    browse().post(link, {"guest_name": "Mallory", "join": ""})
    browse(guest).post(link, {"guest_name": "Gus", "join": ""})
    assert club.members.count() == 4


def test_someone_with_an_account_joins_as_themselves_and_the_keeper_can_try_the_link(add, browse, club, ada, mod):
    link = add("Maureen")
    assert browse(ada).get(link).url == club.get_absolute_url()
    assert "made for Maureen" in browse(mod).get(link).text
    joined(browse(mod), link)
    assert sorted(each.name for each in club.members.all()) == ["Ada", "Bo", "Cy", "Mo"]


@pytest.mark.parametrize("care", ["", "adult"])
def test_games_played_and_a_tick_made_under_that_name_become_theirs(add, browse, club, ada, care):
    fill(start(ada, "Ada", "Walt", club=club), [5, 0], [5, 0])
    evening = evenings.begin(club, ada, is_real=True)
    evenings.add_names(club, ada, evening.pk, ["Walt"])
    link = add("walt", care=care)
    follow(link) if care else joined(browse(), link)
    (walt,) = club.members.active().exclude(player__username__in=["Ada", "Bo", "Cy"])
    assert (games_and_wins(club)[walt.name], evening.here.contains(walt), evening.here.count()) == ((1, 1), True, 2)


@pytest.mark.parametrize(("care", "kind"), [("adult", "looked_after"), ("child", "child")])
def test_someone_who_needs_help_is_looked_after_and_in_the_club_at_once(add, club, ada, care, kind):
    link = add("Ruth", care=care)
    ruth = Player.objects.get(username="Ruth")
    assert (ruth.kind, ruth.carer, member(club, ruth).is_active, whoami(follow(link))) == (kind, ada, True, "Ruth")


def test_someone_already_looked_after_is_not_made_twice_and_only_their_carer_sees_their_link(
    add, browse, club, ada, bo, gran
):
    assert whoami(follow(add("grandma"))) == "Grandma"
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    assert "/people/link/" not in browse(bo).get(f"{club.get_absolute_url()}add/{member(club, gran).pk}/").text


@pytest.mark.parametrize(
    ("name", "why"), [("bo", "already called Bo"), ("", "at least one"), ("<b>", "letters"), ("x" * 30, "24")]
)
def test_a_name_that_will_not_do_is_explained(add, club, name, why):
    assert (why in add(name), club.members.count()) == (True, 3)


def test_a_guest_who_was_removed_comes_back_only_by_a_link_in_their_own_name(add, browse, club, ada, guest):
    members.join(club, guest, club.token)
    members.remove(club, ada, member(club, guest).pk)
    assert "has removed you" in joined(browse(guest), add("Linda")).text
    joined(browse(guest), add("Gus"))
    assert member(club, guest).is_active


def test_a_link_ends_when_it_is_taken_back_when_they_come_another_way_or_go(add, browse, club, ada, guest):
    taken_back, other_way, used, replaced = map(add, ("Linda", "Gus", "Tom", "Joe"))
    browse(ada).post(f"{club.get_absolute_url()}members/", {"withdraw": club.members.get(written_name="Linda").pk})
    members.join(club, guest, club.token)
    for link in (used, replaced):
        joined(browse(), link)
    members.leave(club, Player.objects.get(guest_name="Tom"))
    assert [browse().get(link).status_code for link in (taken_back, other_way, used, replaced)] == [404, 404, 404, 200]
    clubs.replace_link(club, ada)
    assert (browse().get(replaced).status_code, club.members.filter(player=None).count()) == (404, 0)


def test_a_used_link_signs_nobody_up_and_names_nobody_else(add, browse, club, guest):
    Site(pk=1, is_by_invitation=True).save()
    members.join(club, guest, club.token)
    joined(browse(), link := add("Linda"))
    assert not Page(browse().get("/accounts/signup/", {"next": link})).has("[name=password1]")
    assert Page(browse().get(f"{link}claim/")).texts("[name=i_am]") == ["I am Linda"]
    assert browse().post(f"{link}claim/", {"i_am": guest.pk}).status_code == 404


@pytest.mark.parametrize(("answer", "status"), [("yes", "invited"), ("no", "removed")])
def test_the_name_of_someone_who_was_removed_is_asked_about(add, club, ada, bo, answer, status):
    members.remove(club, ada, member(club, bo).pk)
    assert ("used to be in the club?" in add("bo"), member(club, bo).status) == (True, "removed")
    assert ("/join/" in add("bo", is_same=answer), member(club, bo).status) == (answer == "no", status)


def test_coming_by_the_clubs_link_keeps_a_tick_and_leaves_a_names_games_to_their_own_link(
    add, browse, club, ada, guest
):
    fill(start(ada, "Ada", "Walt", club=club), [5, 0], [5, 0])
    evening, own, _gus = evenings.begin(club, ada, is_real=True), add("Walt"), add("Gus")
    evenings.add_names(club, ada, evening.pk, ["Gus"])
    for player in (guest, walt := Player.objects.create_user("Walt")):
        members.join(club, player, club.token)
    assert {each.player for each in evening.here.all()} == {ada, guest}
    joined(browse(walt), own)
    assert member(club, walt).placings.count() == 1
