"""A fresh start sheds no sanction, nobody else is caught by it, and lifting it undoes all of it."""

from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from games.accounts import links, merging, people
from games.common.refusals import Refusal
from games.hosting.housekeeping import tidy
from games.models import Kind, Likeness, Player, Restriction, Sanction, Trace
from games.moderation.services import players
from games.players.permissions import Can, may, why_not
from games.players.services import make_guest
from games.tables import sitters
from tests.moderation.test_access import url
from tests.support.mail import give_address, link_in
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, fresh, seat_players, start_game, won_by

DAY = timedelta(days=1)
BAN, MUTE, SUSPEND = Restriction.BAN, Restriction.MUTE, Restriction.SUSPEND
TAKES = {BAN: Can.PLAY, MUTE: Can.SPEAK, SUSPEND: Can.SIGN_IN}


def sign_up(client, name, email=""):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email})
    return Player.objects.named(name).first()


def delete(client):
    assert client.post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"}).status_code == 302


def now(player):
    return Player.objects.get(pk=player.pk)


@pytest.mark.parametrize("kind", [BAN, MUTE])
@pytest.mark.parametrize("name", ["Bo", "Somebody Else"])
def test_deleting_and_signing_up_again_keeps_it_for_the_time_that_was_left(browse, bo, ruling, kind, name):
    client, made = browse(bo), players.sanction(ruling, bo, kind, DAY)
    delete(client)
    again = sign_up(client, name)
    assert again != bo
    assert again.restriction(kind) == (made.until, ruling.reason, "browser")
    assert "carried over from an earlier player with the same browser" in Page(client.get("/")).text("#notification")


@pytest.mark.parametrize("kind", TAKES)
def test_signing_out_and_up_keeps_it(browse, bo, ruling, kind):
    client = browse(bo)
    players.sanction(ruling, bo, kind, None)
    client.post("/accounts/logout/")
    assert not may(sign_up(client, "New"), TAKES[kind])


def test_a_banned_browser_gets_no_game_as_a_guest_and_a_muted_one_no_voice(browse, ada, bo, cy, ruling):
    banned, muted = browse(bo), browse(cy)
    for client, player, kind in ((banned, bo, BAN), (muted, cy, MUTE)):
        players.sanction(ruling, player, kind, DAY)
        client.post("/accounts/logout/")
    assert "this browser is banned" in Page(banned.post("/", {"quick": ""}, follow=True)).text(".message.error")
    assert not Player.objects.filter(kind=Kind.GUEST).exists()
    path = seat_players(ada).game.get_absolute_url()
    muted.post(path, {"guest_name": "Si"})
    assert "muted you" in Page(muted.post(path, {"message": "Boo"}, follow=True)).text(".message.error")


@pytest.mark.parametrize("kind", [Restriction.WARN, Restriction.HIDE])
def test_a_lesser_sanction_follows_nobody(browse, bo, ruling, kind):
    client = browse(bo)
    players.sanction(ruling, bo, kind, DAY)
    delete(client)
    assert not Trace.objects.exists()
    assert sign_up(client, "Bo").restrictions == {}


def test_someone_who_was_here_before_can_use_that_browser_and_that_address(browse, ada, bo, ruling, settings):
    settings.EMAIL_URL = "smtp://mail"
    give_address(bo, "house@example.org")
    client = browse(bo)
    players.sanction(ruling, now(bo), BAN, DAY)
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    give_address(ada, "house@example.org")
    assert now(ada).email == "house@example.org"
    assert client.post("/", {"quick": ""}).url.startswith("/games/")


def test_a_housemate_is_only_pointed_out_to_moderators(browse, bo, mod, ruling):
    players.sanction(ruling, bo, BAN, DAY)
    browse(bo).get("/")
    sister, stranger = sign_up(Client(), "Sis"), sign_up(Client(REMOTE_ADDR="127.0.0.9"), "Far")
    assert sister.restrictions == stranger.restrictions == {}
    panel = browse(mod)
    for player in (sister, bo):
        assert Page(panel.get(url(player))).texts("#likenesses a") == ["Sis", "Banned from play: Bo"]
    assert not Page(panel.get(url(stranger))).has("#likenesses")
    assert Page(panel.get("/admin/games/player/?show=alike")).texts(".field-name") == ["Sis"]


@pytest.mark.parametrize("address", ["bo@example.org", "BO+new@example.org"])
def test_a_confirmed_address_carries_it_and_a_typed_one_does_not(browse, bo, ruling, settings, address):
    settings.EMAIL_URL = "smtp://mail"
    give_address(bo, "bo@example.org")
    players.sanction(ruling, now(bo), BAN, DAY)
    delete(browse(now(bo)))
    client = Client()
    again = sign_up(client, "New", address)
    assert may(again, Can.PLAY)
    table = seat_players(again)
    client.post(link_in(mail.outbox[-1]))
    assert not may(now(again), Can.PLAY)
    assert fresh(table).seats == []


@pytest.mark.parametrize("name", ["Bo", "BO", "Bо"])  # noqa: RUF001 (The last has a Cyrillic letter.)
def test_the_name_is_held_from_anyone_else_while_it_lasts(browse, ada, bo, guest, ruling, name):
    made = players.sanction(ruling, bo, MUTE, DAY)
    delete(browse(bo))
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    for client in (Client(), browse(guest)):
        assert "has been withdrawn" in Page(client.post("/accounts/signup/", form)).text(".errorlist")
    with pytest.raises(Refusal, match="withdrawn"):
        sitters.change_name(ada, name)
    with pytest.raises(Refusal, match="withdrawn"):
        people.add(ada, name, is_child=False)
    Sanction.objects.filter(pk=made.pk).update(until=timezone.now())
    assert sign_up(Client(), name).restrictions == {}


@pytest.mark.parametrize("name", ["Tom", "Tommy"])
def test_a_carer_who_removes_and_adds_is_warned_and_sheds_nothing(browse, ada, gran, kid, ruling, name):
    players.sanction(ruling, kid, BAN, DAY)
    client = browse(ada)
    assert Page(client.get(f"/people/{kid.pk}/")).has("#follows")
    client.post(f"/people/{kid.pk}/", {"remove": "", "is_sure": "on"})
    client.post("/people/", {"name": name, "is_child": "on"})
    assert not may(Player.objects.get(username=name), Can.PLAY)
    assert may(now(gran), Can.PLAY)
    assert may(now(ada), Can.PLAY)
    assert Page(client.get("/")).text("#notification").startswith(f"About {name}: Banned from play until")


def test_nor_does_one_who_adds_first(ada, kid, ruling):
    players.sanction(ruling, kid, MUTE, DAY)
    again = people.add(ada, "Tommy", is_child=True)
    assert may(again, Can.SPEAK)
    people.remove(ada, now(kid))
    assert not may(now(again), Can.SPEAK)


def test_a_guest_of_a_shared_device_is_followed_by_its_owner(browse, ada, ruling):
    client, path = browse(ada), seat_players(ada).game.get_absolute_url() + "share/"
    client.post(path, {"name": "Al"})
    players.sanction(ruling, cousin := ada.dependants.get(), BAN, DAY)
    people.remove(ada, now(cousin))
    assert "banned" in Page(client.post(path, {"name": "Al"})).text(".message.error")


def test_lifting_it_from_a_deleted_account_frees_every_copy_and_forgets_all(browse, bo, mod, ruling):
    give_address(bo, "bo@example.org")
    client, made = browse(now(bo)), players.sanction(ruling, now(bo), BAN, None)
    delete(client)
    second = sign_up(client, "Second")
    delete(client)
    third, _housemate = sign_up(client, "Third"), sign_up(Client(), "Sis")
    assert set(Trace.objects.values_list("sign", flat=True)) == {"address", "name", "network"}
    assert not where_stored("bo@example.org")
    assert not where_stored("127.0.0.1")
    browse(mod).post(url(bo), {"remedy": f"lift-{made.pk}", "reason": "Sorry"})
    assert now(second).restrictions == now(third).restrictions == {}
    assert not Trace.objects.exists()
    assert not Likeness.objects.exists()
    assert "Sanction lifted" in Page(client.get("/")).text("#notification")
    client.post("/accounts/logout/")
    assert sign_up(client, "Bo").restrictions == {}


def test_a_copy_can_be_lifted_alone_and_stays_lifted(browse, bo, ruling):
    give_address(bo, "house@example.org")
    client = browse(now(bo))
    players.sanction(ruling, now(bo), BAN, DAY)
    client.post("/accounts/logout/")
    sister = sign_up(client, "Sis")
    players.lift(ruling, sister.sanctions.get())
    give_address(now(sister), "house@example.org")
    assert may(now(sister), Can.PLAY)
    assert not may(now(bo), Can.PLAY)


def test_nothing_is_kept_of_anyone_else_or_for_longer_than_it_lasts(browse, ada, bo, ruling):
    assert not [name for name in browse(ada).get("/").cookies if "sanctions" in name]
    players.sanction(ruling, bo, MUTE, timedelta(hours=1))
    client = browse(bo)
    (cookie,) = [each for name, each in client.get("/").cookies.items() if name.endswith("sanctions")]
    assert 3500 < cookie["max-age"] <= 3601
    assert client.get("/accounts/data.json").json()["sanctions"][0]["remembered_by"] == ["network"]
    delete(client)
    sign_up(Client(), "Sis")
    Sanction.objects.update(until=timezone.now())
    tidy()
    assert not Trace.objects.exists()
    assert not Likeness.objects.exists()
    assert sign_up(client, "Bo").restrictions == {}


def test_after_a_restore_a_cookie_does_not_mean_anothers_sanction(browse, bo, ruling):
    client = browse(bo)
    players.sanction(ruling, bo, BAN, DAY)
    client.post("/accounts/logout/")
    Sanction.objects.update(made_at=timezone.now() - DAY)
    assert sign_up(client, "New").restrictions == {}


@pytest.mark.parametrize("who", ["guest", "gran", "kid"])
def test_someone_with_no_password_is_back_as_they_were_once_a_suspension_is_lifted(browse, bo, ruling, who, request):
    person = request.getfixturevalue(who)
    client, table, link = browse(person), start_game(person, bo), links.link_for(person)
    made, path = players.sanction(ruling, person, SUSPEND, DAY), table.game.get_absolute_url()
    for response in (client.get(path), client.post(path, {"message": "Boo"}), client.get("/accounts/data.json")):
        assert response.status_code == 403
        assert ruling.reason in Page(response).text("#suspended")
    assert client.get("/about/").status_code == 200
    players.lift(ruling, made)
    client.post(path, {"take_back": ""})
    assert Page(client.get(path)).values("#table", "data-seat") == ["0"]
    assert not fresh(table).seats[0].is_automatic
    assert links.link_for(now(person)) == link


@pytest.mark.parametrize("kind", Restriction)
@pytest.mark.parametrize("who", ["bo", "guest", "gran", "kid"])
def test_every_sanction_on_every_kind_of_player_is_told_and_undone(browse, ada, ruling, who, kind, request):
    person = request.getfixturevalue(who)
    before = Player.objects.filter(pk=person.pk).values().get()
    made = players.sanction(ruling, person, kind, DAY)
    assert person.notifications.filter(act=kind, is_read=False).exists()
    told = Page(browse(ada).get("/rules/")).text("#notification")
    assert told.startswith(f"About {person.name}: {kind.label}") if person.carer else told == ""
    players.lift(ruling, made)
    assert Player.objects.filter(pk=person.pk).values().get() == before
    for reader in filter(None, (person, person.carer)):
        assert [each.act for each in reader.notifications.filter(is_read=False)] == ["lift"]


@pytest.mark.parametrize("who", ["bo", "guest", "kid"])
def test_a_rename_is_undone_exactly(ruling, who, request):
    person = request.getfixturevalue(who)
    name = person.name
    for imposed in ("First", "Second"):
        players.rename(ruling, person, imposed)
    players.undo_rename(ruling, person)
    assert now(person).name == "First"
    players.undo_rename(ruling, person)
    assert (now(person).name, list(person.former_names.all())) == (name, [])
    sitters.change_name(person, "My Own", by=person.carer)
    assert now(person).name == "My Own"


def test_a_renamed_guest_signs_up_under_the_new_name_and_is_found_by_the_old(browse, guest, mod, ruling):
    client = browse(guest)
    players.rename(ruling, guest, "Polite")
    for name in ("Gus", "Polite as a pig"):
        assert sign_up(client, name) is None
    assert sign_up(client, "Polite B") == guest
    assert Page(browse(mod).get("/admin/games/player/?q=gus")).texts(".field-name") == ["Polite B"]


@pytest.mark.parametrize("heir_is_guest", [False, True])
def test_undoing_a_guests_rename_never_renames_the_person_they_were_joined_to(ada, bo, guest, ruling, heir_is_guest):
    heir = make_guest("Ada") if heir_is_guest else ada
    won_by(guest, bo)
    players.rename(ruling, guest, "Polite")
    merging.join(now(guest), heir)
    players.undo_rename(ruling, now(heir))
    assert now(heir).name == "Ada"
    sitters.change_name(now(heir), "My Own")


def test_a_carer_who_goes_passes_nothing_to_those_who_stay_and_sheds_nothing(browse, ada, kid, ruling):
    give_address(ada, "ada@example.org")
    players.sanction(ruling, kid, BAN, None)
    grandpa = people.add(ada, "Grandpa", is_child=False)
    delete(browse(now(ada)))
    assert now(grandpa).restrictions == {}
    again, stranger = sign_up(Client(), "Ada"), sign_up(Client(), "Far")
    give_address(again, "ada@example.org")
    assert may(now(again), Can.PLAY)
    assert not may(people.add(now(again), "Tommy", is_child=True), Can.PLAY)
    assert may(people.add(stranger, "Kit", is_child=True), Can.PLAY)


def test_an_address_is_followed_while_it_is_held_and_once_it_is_given_up(bo, ruling):
    give_address(bo, "old@example.org")
    players.sanction(ruling, now(bo), BAN, DAY)
    assert not Trace.objects.exists()
    give_address(now(bo), "new@example.org")
    for name in ("old", "new"):
        give_address(again := sign_up(Client(), name), f"{name}@example.org")
        assert not may(now(again), Can.PLAY)


def test_lifting_a_copy_lifts_what_spread_from_it_and_no_other(browse, bo, ruling):
    tablet = browse(bo)
    players.sanction(ruling, bo, BAN, None)
    tablet.post("/accounts/logout/")
    sister = sign_up(tablet, "Sis")
    (phone := browse(sister)).post("/accounts/logout/")
    tablet.post("/accounts/logout/")
    pal, again = sign_up(phone, "Pal"), sign_up(tablet, "Bo Again")
    assert not may(pal, Can.PLAY)
    players.lift(ruling, sister.sanctions.get())
    assert [may(now(each), Can.PLAY) for each in (sister, pal, bo, again)] == [True, True, False, False]


def test_someone_who_is_turned_away_learns_that_the_ruling_was_anothers(browse, ada, bo, ruling):
    client = browse(bo)
    players.sanction(ruling, bo, BAN, None)
    client.post("/accounts/logout/")
    refused = client.post(seat_players(ada).game.get_absolute_url(), {"guest_name": "Granny"}, follow=True)
    assert "If that was not you, use another browser" in Page(refused).text(".message.error")
    assert ruling.reason not in refused.text
    assert "an earlier player with the same browser" in why_not(sign_up(client, "Granny"), Can.PLAY)


def test_a_muted_browser_cannot_speak_in_one_new_name_after_another(browse, ada, bo, ruling):
    client, table = browse(bo), seat_players(ada)
    players.sanction(ruling, bo, MUTE, None)
    for name in ("Si", "Ada cheats"):
        client.post("/accounts/logout/")
        response = client.post(table.game.get_absolute_url(), {"guest_name": name}, follow=True)
    assert "already taken a new name" in Page(response).text(".message.error")
    assert [seat.player.name for seat in fresh(table).seats] == ["Ada", "Si"]
    assert sign_up(client, "Ada cheats") is None
    assert client.post("/", {"quick": ""}).url.startswith("/games/")
    assert sign_up(client, "Ada cheats") is None


def test_the_cookie_goes_at_the_first_visit_after_a_lift(browse, bo, ruling):
    client, made = browse(bo), players.sanction(ruling, bo, MUTE, None)
    (name,) = [name for name in client.get("/").cookies if name.endswith("sanctions")]
    players.lift(ruling, made)
    assert client.get("/").cookies[name]["max-age"] == 0


def test_a_suspended_childs_tablet_still_opens_grandmas_link(browse, gran, kid, ruling):
    client = browse(kid)
    players.sanction(ruling, kid, SUSPEND, None)
    path, _hash, secret = links.link_for(gran).partition("#")
    assert client.get(path).status_code == 200
    assert gran.name in Page(client.post(path, {"secret": secret}, follow=True)).text("header")


def test_news_of_a_lifting_goes_when_the_sanction_is_made_again(bo, ruling):
    for kind in (MUTE, BAN):
        players.lift(ruling, players.sanction(ruling, bo, kind, DAY))
    players.sanction(ruling, bo, BAN, None)
    assert list(bo.notifications.filter(is_read=False).values_list("act", "detail")) == [("lift", MUTE), (BAN, "")]


def test_a_ban_that_follows_someone_to_play_people_is_told_once(browse, bo, ruling):
    client = browse(bo)
    players.sanction(ruling, bo, BAN, DAY)
    delete(client)
    filled = {"username": "New", "password1": PASSWORD, "password2": PASSWORD, "next": "/games/people/"}
    page = Page(client.post("/accounts/signup/", filled, follow=True))
    assert page.has("#notification .about-ban")
    assert not page.has(".message.error")
