from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.common import rate_limits
from games.common.refusals import Refusal
from games.hosting import housekeeping
from games.management.commands.rebuild_ratings import rebuild
from games.models import Player, Report, Restriction, Status
from games.moderation.services import players, reports
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from games.tables.chat.messages import say, say_phrase
from games.tables.play import breaks
from games.tables.seating import lobby
from tests.moderation.test_access import url as admin_url
from tests.support.cookies import SESSION
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import (
    BOT,
    PASSWORD,
    act,
    derived,
    fresh,
    moves,
    seat_players,
    start_game,
    won_by,
)


def at(table):
    return table.game.get_absolute_url()


def names(table):
    return [seat.name for seat in fresh(table).seats]


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})


def sign_in(client, name, **more):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD, **more})


def test_a_name_alone_seats_a_visitor_who_stays_signed_in_for_a_year(client, ada):
    table = seat_players(ada)
    assert Page(client.get(at(table))).values("main input:not([type=hidden])", "name") == ["guest_name"]
    assert client.post(at(table), {"guest_name": "  Aunt   Sue "}).url == at(table)
    assert names(table) == ["Ada", "Aunt Sue (guest)"]
    assert client.cookies[SESSION]["max-age"] == 365 * 24 * 3600
    assert "You are in" in client.get(at(table)).text


def test_play_bots_now_deals_a_visitor_in(client, db):
    assert "with no account" in client.get("/").text
    page = Page(client.post("/", {"quick": ""}, follow=True))
    assert (page.status, page.has(".hand"), page.texts(".seat .name")[0]) == ("playing", True, "Visitor (guest)")


def test_no_get_makes_a_guest(client, ada):
    url = at(seat_players(ada, BOT))
    for path in ("/?quick=", f"{url}?guest_name=Sue&join=", f"{url}join/?guest_name=Sue&ask=", "/learn/"):
        assert client.get(path).status_code == 200
    assert (Player.objects.get(), SESSION in client.cookies) == (ada, False)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("ADA", "already called Ada"),
        ("\u0410da", "already called Ada"),
        ("gus", "already called Gus"),
        ("", "at least one letter"),
        ("Moderator", "site itself"),
        ("Nugget", "bots"),
        ("Sue (guest)", "letters, digits"),
        ("x" * 25, "at most 24"),
    ],
)
def test_a_bad_name_is_explained_kept_in_its_box_and_makes_nobody(client, ada, guest, typed, why):
    page = Page(client.post(at(seat_players(ada, guest)), {"guest_name": typed}))
    assert (why in page.text("#error"), page.values("[name=guest_name]")) == (True, [typed])
    assert Player.objects.count() == 2


def test_a_name_is_a_guests_only_at_their_table_and_never_passes_for_an_accounts(browse, ada, bo, cy):
    tables = [seat_players(host) for host in (ada, bo)]
    for table in tables:
        browse().post(at(table), {"guest_name": "Grandma"})
    assert sign_up(browse(), "Grandma").status_code == 302
    browse().post(at(tables[0]), {"guest_name": "Cy"})
    table = lobby.start(lobby.join(fresh(tables[0]), cy), ada)
    say(table, table.seats[2].player, "It is me")
    page = Page(browse(ada).get(at(table)))
    assert page.texts(".seat .name") == ["Ada", "Grandma (guest)", "Cy (guest)", "Cy"]
    assert page.texts(".sheet tbody th") == ["Ada", "Grandma", "Cy (guest)", "Cy"]
    assert (page.text(".said"), page.has(".said a")) == ("Cy (guest) It is me", False)
    assert "Grandma (guest)" in browse(ada).get("/").text
    assert browse().get(table.seats[1].player.get_absolute_url()).status_code == 404


def test_a_guest_whose_name_is_taken_at_a_second_table_gives_another(browse, ada, bo, guest):
    first, second, client = seat_players(ada, guest), seat_players(bo, make_guest("Gus")), browse(guest)
    assert "already called Gus" in client.post(f"{at(second)}join/", {"join": ""}).text
    assert "already called Ada" in client.post(f"{at(second)}join/", {"guest_name": "Ada"}).text
    client.post(f"{at(second)}join/", {"guest_name": "Gus B"})
    assert names(first)[-1] == names(second)[-1] == "Gus B (guest)"


@pytest.mark.parametrize(("enter", "name"), [(sign_up, "Dee"), (sign_in, "Bo")])
@pytest.mark.parametrize("is_public", [False, True])
def test_signing_up_or_in_from_an_invitation_seats_me(client, ada, bo, enter, name, is_public):
    table = seat_players(ada, is_public=is_public)
    link = next(href for href in Page(client.get(at(table))).values("#waiting a", "href") if "/login/" in href)
    (carried,) = Page(client.get(link)).values("input[name=next]")
    assert enter(client, name, next=carried).url == at(table)
    assert names(table) == ["Ada", name]


def test_signing_in_to_watch_a_game_complains_of_nothing(client, table, cy):
    assert not Page(sign_in(client, "Cy", next=at(table)) and client.get(at(table))).has(".message.error")


def test_signing_up_in_mid_game_keeps_everything(browse, ada, guest):
    done = won_by(guest, ada)
    table = start_game(ada, guest, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    client = browse(guest)
    assert Page(client.get(at(done))).has("#keep a")
    assert Page(client.get("/accounts/signup/")).values("[name=username]") == ["Gus"]
    assert "already has that name" in sign_up(client, "Ada").text
    assert sign_up(client, "Gustav", next=at(table), email="g@example.org").url == at(table)
    assert Page(client.get(at(table))).moves == ["6-2@6-6", "6-3@6-6"]
    assert (Player.objects.count(), names(table)) == (2, ["Ada", "Gustav"])
    assert Page(client.get("/history/")).text("#games h2") == "1 game"
    assert sign_in(browse(), "gustav").status_code == 302
    assert "Gustav" in browse().get("/leaderboard/").text


def test_signing_in_offers_the_guests_games_but_not_those_that_the_account_played_in(browse, ada, bo, guest):
    theirs, shared = won_by(guest, bo), won_by(guest, ada)
    paused = breaks.pause(say(start_game(guest, bo), guest, "Hello"), guest)
    client = browse(guest)
    assert sign_in(client, "Ada", next="/history/").url == "/accounts/bring/"
    offer = Page(client.get("/accounts/bring/"))
    assert (offer.texts("#theirs li"), offer.text("#shared")[:7]) == (["2 games"], "1 other")
    assert client.post("/accounts/bring/", {"bring": ""}).url == "/history/"
    assert [names(table) for table in (theirs, paused, shared)] == [["Ada", "Bo"]] * 2 + [["Gus (guest)", "Ada"]]
    assert (fresh(paused).game.host, breaks.resume(fresh(paused), bo).game.status) == (ada, Status.PLAYING)
    assert "Ada" in browse(bo).get("/history.csv").text
    assert [message.text for message in ada.messages.all()] == ["Hello"]
    merged = derived()
    rebuild()
    assert derived() == merged


def test_a_guest_with_nothing_left_is_erased_by_the_move_and_a_no_moves_nothing(browse, ada, bo, guest):
    other = make_guest("Flo")
    for each, answer in ((guest, "bring"), (other, "leave")):
        won_by(each, bo)
        waiting, client = seat_players(bo, each), browse(each)
        sign_in(client, "Ada", next=at(waiting))
        client.post("/accounts/bring/", {answer: ""})
        assert names(waiting) == ["Bo", "Ada"]
    assert (ada.results.count(), other.results.count()) == (1, 1)
    assert {column.partition(".")[0] for column in where_stored("Gus")} == {"games_formername"}
    assert ada.former_names.get().name == "Gus"
    assert browse(bo).post("/accounts/bring/", {"bring": ""}).url == "/"


@pytest.mark.parametrize("terms", [{"is_public": True}, {"is_rated": True}])
def test_guests_stay_out_of_public_and_rated_tables(browse, ada, guest, terms):
    table = seat_players(ada, **terms)
    assert not Page(browse().get(at(table))).has("[name=guest_name]")
    assert "players with an account" in browse().post(at(table), {"guest_name": "Sue"}).text
    for attempt in (lambda: lobby.join(table, guest), lambda: lobby.open_table(guest, **terms)):
        with pytest.raises(Refusal, match="players with an account"):
            attempt()
    assert Player.objects.count() == 2


def test_guests_are_on_no_leaderboard_and_silent_at_public_tables(browse, ada, bo, guest):
    won_by(guest, ada)
    board = Page(browse(guest).get("/leaderboard/")).text("main")
    assert ("Ada" in board, "Gus" in board) == (True, False)
    with pytest.raises(Refusal, match="players with an account"):
        say_phrase(start_game(ada, bo, is_public=True), guest, "hello")


def test_history_is_filtered_by_a_guests_name(browse, ada, bo, guest):
    won_by(ada, guest), won_by(ada, bo)
    for typed in ("gus", "Gus (guest)"):
        assert Page(browse(ada).get("/history/", {"opponent": typed})).texts(".game strong") == ["Gus (guest)"]
    assert "No other player" in browse(bo).get("/history/?opponent=Gus").text


def test_a_watching_guest_reads_and_writes_once_the_host_lets_them(site, table, ada, bo, guest):
    say(table, bo, "Family news")
    watcher, host = site.sit(table, guest), site.sit(table, ada)
    watcher.until_chat("once the host lets them")
    watcher.send("message", "Hello")
    assert "once the host lets them" in watcher.refusal()
    assert watcher.client.get(f"{at(table)}report/{bo.messages.get().pk}/").status_code == 404
    watcher.send("ask")
    assert "Gus (guest) is watching" in host.until(lambda page: page.has("#question")).text("#question")
    assert "Family news" not in "".join(watcher.received) + watcher.client.get(at(table)).text
    host.send("let_in", *host.page.values("[name=let_in]"))
    watcher.until_chat("Family news")
    watcher.send("message", "Thank you")
    host.until_chat("Thank you")
    host.until_watchers("Gus (guest)")


def test_moderators_find_rename_and_ban_a_guest_but_give_them_no_password(browse, ada, guest, mod):
    table = start_game(ada, guest)
    assert Page(browse(mod).get("/admin/games/player/?q=gus")).texts(".field-name") == ["Gus"]
    assert "reset_link" not in browse(mod).get(admin_url(guest)).text
    with pytest.raises(Refusal, match="no account of their own"):
        players.reset_link(Ruling(mod, "Asked"), guest)
    players.rename(Ruling(mod, "Rude"), guest, "Polite")
    players.sanction(Ruling(mod, "Rude"), guest, Restriction.BAN, None)
    assert (names(table)[1], fresh(table).seats[1].is_automatic) == ("Polite (guest)", True)
    assert Player.objects.why_taken("Gus") == Player.objects.why_taken("Polite") == ""
    client = browse(guest)
    sign_up(client, "Clean Slate")
    assert "banned" in client.post("/", {"quick": ""}, follow=True).text


def test_an_address_has_room_for_a_household_of_guests_and_no_more(browse, ada):
    table = seat_players(ada)
    for _ in range(rate_limits.GUESTS_AN_HOUR):
        browse().post(at(table), {"guest_name": "Ada"})  # Refused, so it counts for nothing.
        assert browse().post("/", {"quick": ""}).status_code == 302
    refused = browse().post(at(table), {"guest_name": "Sue"})
    assert (refused.status_code, "30 guests" in refused.text) == (429, True)
    assert "30 guests" in browse().post("/", {"quick": ""}).text
    assert (Player.objects.count(), names(table)) == (1 + rate_limits.GUESTS_AN_HOUR, ["Ada"])
    assert browse().post(at(table), {"guest_name": "Sue"}, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_a_guest_downloads_their_data_and_deletes_themselves_with_no_password(browse, ada):
    guest = make_guest("Wilhelmina")
    table, client = won_by(guest, ada), browse(guest)
    act(start_game(ada, BOT), guest, "ask")
    assert client.get("/accounts/data.json").json()["account"]["username"] == "Wilhelmina"
    assert client.post("/accounts/delete/", {"is_sure": "on"}).url == "/"
    assert (names(table), where_stored("Wilhelmina"), where_stored("wilhelmina")) == (
        ["Former player", "Ada"],
        set(),
        set(),
    )


def test_guests_who_never_played_are_tidied_away(ada):
    idle, reported, dealt_in, played, waiting = (make_guest(name) for name in ("Idle", "Rude", "Dealt", "Keen", "Late"))
    reports.report(ada, Report.Reason.NAME, subject=reported)
    lobby.quick_game(dealt_in)
    lobby.leave(moves(start_game(ada, played, hands="6-6 6-1 5-4 | 6-2 6-3 4-1"), "6-2@6-6"), played)
    seat_players(ada, waiting)

    def left_after(days):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            housekeeping.tidy()
        return {each.guest_name for each in Player.objects.filter(kind="guest", is_deleted=False)}

    assert len(left_after(6)) == 5
    assert left_after(8) == {"Dealt", "Keen", "Late"}
    assert not Player.objects.filter(pk=idle.pk).exists()
    assert left_after(31) == {"Keen", "Late"}, "Ada and Late are still at their table"
    assert Report.objects.get().evidence["name"] == "Rude (guest)"


def test_a_guest_who_only_comes_to_watch_is_kept_for_as_long_as_they_come(browse, guest):
    client, start = browse(guest), timezone.now()
    for days in (6, 14, 200):
        with time_machine.travel(start + timedelta(days=days)):
            housekeeping.tidy()
            assert Page(client.get("/")).text(".whoami") == "Gus (guest)"
    with time_machine.travel(start + timedelta(days=570)):
        housekeeping.tidy()
    assert not Player.objects.filter(pk=guest.pk).exists()


def test_signing_out_asks_a_guest_first(browse, guest):
    client = browse(guest)
    page = Page(client.get("/accounts/"))
    assert not page.has("button[formaction$='/logout/']")
    assert Page(client.get(*page.values("a[href$='/logout/']", "href"))).has("main a[href$='#my-link']")
    assert Page(client.get("/")).text(".whoami") == "Gus (guest)"


def test_a_guest_sheds_no_ruling_by_another_name_or_account(browse, ada, bo, guest, mod):
    won_by(guest, bo)
    players.rename(Ruling(mod, "Rude"), guest, "Polite")
    assert "moderator chose" in browse(guest).post(at(seat_players(bo)), {"guest_name": "Gus"}).text
    players.sanction(Ruling(mod, "Rude"), guest, Restriction.MUTE, None)
    assert sign_in(browse(guest), "Ada").url == "/"


def test_a_nameless_guest_who_makes_a_table_is_asked_for_a_name(client, db):
    client.post("/", {"quick": ""})
    url = client.post("/games/new/", {"preset": "classic"}).url
    assert Page(client.get(url)).has("[name=guest_name]")
    assert Page(client.post(url, {"guest_name": "Sue"}, follow=True)).text("h1") == "Sue (guest)’s table"


def test_signing_in_to_chat_takes_no_seat(client, ada, bo):
    table = seat_players(ada, is_public=True)
    (link,) = Page(client.get(at(table))).values("#chat a", "href")
    sign_in(client, "Bo", next=Page(client.get(link)).values("input[name=next]")[0])
    assert names(table) == ["Ada"]


def test_a_guest_who_shared_a_name_with_an_account_is_at_the_rematch_too(ada):
    twin = make_guest("Ada")
    old = act(act(won_by(twin, ada), ada, "rematch"), twin, "rematch")
    assert old.rematch_status == Status.PLAYING
