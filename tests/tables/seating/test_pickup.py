""" "Play people"."""

import json
import subprocess
import sys
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.common.outages import this_worker
from games.common.refusals import Refusal
from games.hosting.services import change_site
from games.models import Game, Player, Presence, Restriction, Seat, Status
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import set_block
from games.tables.presence import record_presence
from games.tables.seating import pickup
from games.tables.snapshot import load_table
from tests.support.clubs import crowd
from tests.support.daily import begun
from tests.support.pages import Page
from tests.support.programs import ROOT, initdb, need
from tests.support.races import race
from tests.support.tables import PASSWORD, act, finish_game, finish_round, fresh

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _long_awake(_fresh_worker):
    this_worker.awake_since -= HOUR


def come(*people):
    """Each taps the button, and their page opens."""
    for player in people:
        game = pickup.find_seat(player)
        record_presence(game.pk, player.pk, is_here=True)
    return load_table(game.pk)


def close_tab(table, player):
    record_presence(table.game.pk, player.pk, is_here=False)


def wait(table, seconds):
    gone = timedelta(seconds=seconds)
    Seat.objects.update(taken_at=F("taken_at") - gone)
    Presence.objects.update(gone_at=F("gone_at") - gone)
    Game.objects.update(due_at=F("due_at") - gone)
    return pickup.do_due(fresh(table))


def seated(table):
    return [seat.player for seat in fresh(table).seats]


def test_one_tap_makes_a_public_rated_classic_table_with_a_clock_and_the_next_joins_it(browse, ada, bo):
    paths = {browse(player).post("/", {"people": ""}).url for player in (ada, bo, ada)}
    game = Game.objects.get()
    assert paths == {game.get_absolute_url()}
    assert (game.is_public, game.is_rated, game.preset, game.clock_seconds) == (True, True, "classic", 45)
    assert [seat.player for seat in game.seats.all()] == [ada, bo]


def test_someone_alone_is_told_so_and_nothing_counts_down(browse, ada):
    page = Page(browse(ada).get(come(ada).game.get_absolute_url()))
    assert page.text("#count").startswith("You are the only one here")
    assert page.values("#pickup button", "name") == ["daily", "take_bots", "leave"]
    assert not page.has("#starts")


def test_it_starts_45_seconds_after_the_second_comes_whoever_comes_later(browse, ada, bo, cy):
    table = wait(come(ada, bo), 30)
    page = Page(browse(cy).get(come(cy).game.get_absolute_url()))
    assert page.text("#count") == "3 of 5 players are here."
    assert int(page.text("#starts .clock")) in range(10, 16)
    assert not page.has("[name=start], #meanwhile")
    assert fresh(table).game.status == Status.WAITING
    table = wait(table, 15)
    assert table.game.status == Status.PLAYING
    finish_game(table)
    assert all(player.results.get().rating for player in (ada, bo, cy))


def test_a_full_table_starts_at_once_and_a_second_tap_takes_no_second_seat(db):
    *five, sixth = crowd(6)
    table = come(*five)
    assert table.game.status == Status.PLAYING
    assert pickup.find_seat(five[-1]) == table.game
    assert seated(come(sixth)) == [sixth]


@pytest.mark.parametrize(
    ("action", "value"), [("start", ""), ("add_bot", ""), ("shuffle", ""), ("preset", "quick"), ("remove", "0")]
)
def test_nobody_is_its_host(ada, bo, action, value):
    with pytest.raises(Refusal, match="no host"):
        act(come(ada, bo), ada, action, value)


def test_a_closed_tab_is_not_counted_and_not_dealt_in(browse, ada, bo, cy):
    table = wait(come(ada, bo, cy), 43)
    close_tab(table, ada)
    assert Page(browse(bo).get(table.game.get_absolute_url())).text("#count") == "2 of 5 players are here."
    table = wait(table, 2)
    assert (table.game.status, seated(table)) == (Status.PLAYING, [bo, cy])


def test_a_closed_tab_does_not_fill_the_table(db):
    people = crowd(5)
    close_tab(come(*people[:4]), people[0])
    table = come(people[4])
    assert table.game.status == Status.WAITING
    assert seated(wait(table, 15)) == people[1:]


def test_a_hiccup_at_the_deal_costs_no_seat_where_the_game_would_wait_anyway(ada, bo):
    table = wait(come(ada, bo), 44)
    close_tab(table, ada)
    table = wait(table, 1)
    assert (table.game.status, seated(table)) == (Status.WAITING, [ada, bo])
    record_presence(table.game.pk, ada.pk, is_here=True)
    assert wait(table, 15).game.status == Status.PLAYING


def test_someone_left_alone_by_a_closed_tab_waits_for_the_next_person(ada, bo, cy):
    close_tab(table := come(ada, bo), ada)
    table = wait(table, 45)
    assert (table.game.status, table.game.due_at, seated(table)) == (Status.WAITING, None, [bo])
    assert come(cy).game == table.game


def test_someone_who_went_long_ago_is_no_company(browse, ada, bo):
    close_tab(old := come(ada), ada)
    wait(old, 600)
    assert seated(come(bo)) == [bo]
    assert Page(browse(ada).get(old.game.get_absolute_url())).has("[name=people]")


def test_leaving_stops_the_countdown(ada, bo):
    table = act(come(ada, bo), ada, "leave")
    assert (table.game.status, table.game.due_at) == (Status.WAITING, None)


def test_a_restart_gives_everyone_time_to_connect(ada, bo):
    table = come(ada, bo)
    Presence.objects.all().delete()
    this_worker.awake_since = timezone.now()
    assert seated(wait(table, 50)) == [ada, bo]


@pytest.mark.parametrize("is_mine", [True, False])
def test_people_who_have_blocked_each_other_are_not_seated_together(browse, ada, bo, cy, is_mine):
    set_block(*((cy, bo) if is_mine else (bo, cy)), is_blocked=True)
    table = come(ada, bo)
    assert not Page(browse(cy).get("/")).has("#open-tables")
    with pytest.raises(Refusal, match="cannot join"):
        act(table, cy, "join")
    assert seated(come(cy)) == [cy]


def test_a_block_while_they_wait_parts_them_too(ada, bo, cy):
    table = come(ada, bo, cy)
    set_block(bo, ada, is_blocked=True)
    assert seated(wait(table, 45)) == [ada, cy]


def test_bots_make_it_a_game_alone_unless_someone_has_just_come(ada, bo, cy):
    game = act(come(ada), ada, "take_bots").game
    assert (game.status, game.is_public, game.is_rated, game.clock_seconds) == (Status.PLAYING, False, False, 0)
    with pytest.raises(Refusal, match="just come"):
        act(come(bo, cy), bo, "take_bots")


def test_someone_at_the_daily_deal_keeps_their_seat_and_is_called(site, deal, ada, bo):
    this_worker.awake_since -= HOUR
    table = load_table(pickup.find_seat(ada).pk)
    meanwhile = site.sit(begun(ada, deal), ada)
    wait(table, 600)
    assert pickup.find_seat(bo) == table.game
    assert meanwhile.next("go")["path"] == table.game.get_absolute_url()
    sockets = [site.sit(table, player) for player in (ada, bo)]
    wait(table, 44)
    Game.objects.filter(pk=table.game.pk).update(version=F("version") + 1)
    for socket in sockets:
        socket.until(lambda page: page.status == "playing")
    assert meanwhile.next("go")["path"] == ""


def test_one_who_is_called_and_does_not_come_is_not_dealt_in(deal, ada, bo):
    close_tab(table := come(ada), ada)
    record_presence(begun(ada, deal).game.pk, ada.pk, is_here=True)
    wait(table, 600)
    assert seated(wait(come(bo), 45)) == [bo]


@pytest.mark.parametrize("who", [None, "guest"])
def test_a_visitor_or_a_guest_signs_up_and_lands_at_the_table(browse, ada, who, request):
    table, client = come(ada), browse(who and request.getfixturevalue(who))
    assert Page(client.get("/")).has("button[name=people]")
    form = Page(client.post("/", {"people": ""}, follow=True))
    filled = {"username": "New", "password1": PASSWORD, "password2": PASSWORD, "next": form.values("[name=next]")[0]}
    landed = client.post("/accounts/signup/", filled, follow=True)
    assert landed.request["PATH_INFO"] == table.game.get_absolute_url()
    assert seated(table) == [ada, Player.objects.get(username="New")]


def test_a_mere_link_seats_nobody(browse, ada):
    assert browse(ada).get("/games/people/").url == "/"
    assert not Game.objects.exists()


def test_a_child_and_a_banned_player_are_told_why_not(browse, kid, bo, mod):
    players.sanction(Ruling(mod, "No"), bo, Restriction.BAN, None)
    assert not Page(browse(kid).get("/")).has("[name=people]")
    for player, why in ((kid, "private tables only"), (bo, "banned you")):
        assert why in Page(browse(player).post("/", {"people": ""}, follow=True)).text(".message.error")
    assert not Game.objects.exists()


def test_a_site_by_invitation_neither_shows_it_nor_does_it(transactional_db, browse, ada, boss):
    change_site(boss, is_by_invitation=True)
    for client in (browse(), browse(ada)):
        page = Page(client.post("/", {"people": ""}, follow=True))
        assert "by invitation" in page.text(".message.error")
        assert not page.has("[name=people]")
    assert not Game.objects.exists()


def test_taps_at_once_fill_whole_tables_and_seat_each_once(transactional_db):
    people = crowd(6)
    race(*(partial(pickup.find_seat, player) for player in [*people, *people[:2]]))
    assert Counter(Seat.objects.values_list("player", flat=True)) == {player.pk: 1 for player in people}
    assert [game.seats.count() for game in Game.objects.order_by("pk")] == [5, 1]


@pytest.mark.slow
def test_fifty_people_in_ten_seconds_on_two_workers_are_each_seated_once():
    initdb(), need("Redis", "redis-server")
    rush = subprocess.run([sys.executable, "-m", "tests.benchmarks.pickup"], cwd=ROOT, capture_output=True, text=True)
    assert rush.returncode == 0, rush.stderr
    assert json.loads(rush.stdout)["people_by_seats_held"] == {"1": 50}


@pytest.mark.parametrize("how", ["leaves", "is banned", "is deleted", "closes the tab"])
def test_two_who_are_left_alone_at_two_tables_are_brought_together(transactional_db, ada, bo, cy, mod, how):
    set_block(ada, bo, is_blocked=True)
    first, second = come(ada), come(bo)
    assert seated(come(cy)) == [ada, cy]
    if how == "leaves":
        act(fresh(first), ada, "leave")
    elif how == "is banned":
        players.sanction(Ruling(mod, "Stalling"), ada, Restriction.BAN, None)
    elif how == "is deleted":
        delete_account(ada)
    else:
        close_tab(first, ada)
        wait(first, 45)
    assert (seated(first), seated(second)) == ([cy, bo], [])
    assert Player.objects.get(pk=bo.pk).called_to == first.game.code
    record_presence(first.game.pk, bo.pk, is_here=True)
    assert wait(first, 45).game.status == Status.PLAYING
    assert not Player.objects.exclude(called_to="").exists()


def test_a_second_tap_as_the_deal_comes_takes_no_second_seat(ada, bo, monkeypatch):
    table, look_up = come(ada, bo), pickup.own_table

    def just_before_the_deal(player):
        found = look_up(player)
        wait(table, 45)
        return found

    monkeypatch.setattr(pickup, "own_table", just_before_the_deal)
    assert pickup.find_seat(ada).status == Status.PLAYING
    assert Game.objects.count() == 1


def test_a_call_ends_when_the_other_person_goes(transactional_db, deal, ada, bo):
    close_tab(come(ada), ada)
    record_presence(begun(ada, deal).game.pk, ada.pk, is_here=True)
    table = come(bo)
    assert Player.objects.get(pk=ada.pk).called_to == table.game.code
    act(table, bo, "leave")
    assert Player.objects.get(pk=ada.pk).called_to == ""


@pytest.mark.parametrize("blocker", ["Ada", "Bo"])
def test_a_block_while_they_wait_moves_the_later_and_hides_each_table(transactional_db, browse, ada, bo, blocker):
    table = come(ada, bo)
    client, blocked = (browse(ada), "Bo") if blocker == "Ada" else (browse(bo), "Ada")
    client.post(f"/players/{blocked}/", {"block": ""})
    moved = pickup.own_table(bo)
    assert (seated(table), fresh(table).game.due_at) == ([ada], None)
    assert Player.objects.get(pk=bo.pk).called_to == moved.code != table.game.code
    assert not Page(client.get("/")).has("#open-tables")


def test_someone_who_has_stepped_out_is_shown_so(browse, ada, bo):
    close_tab(table := come(ada, bo), ada)
    page = Page(browse(bo).get(table.game.get_absolute_url()))
    assert page.texts(".stepped-out") == ["Not here just now"]


def test_the_last_person_is_told_that_leaving_is_free_and_a_reporter_of_the_clock(browse, ada, bo):
    table, client = wait(come(ada, bo), 45), browse(ada)
    path = table.game.get_absolute_url()
    assert Page(client.get(path + "report/")).has("#on-the-clock")
    table = finish_round(table)
    assert not Page(client.get(path)).has("#deserted")
    act(table, bo, "leave")
    assert Page(client.get(path)).has("#deserted")


def test_a_hiccup_at_the_daily_deal_costs_neither_the_seat_nor_the_call(transactional_db, deal, ada, bo):
    close_tab(table := come(ada), ada)
    record_presence((meanwhile := begun(ada, deal)).game.pk, ada.pk, is_here=True)
    wait(table, 600)
    close_tab(meanwhile, ada)
    assert seated(come(bo)) == [ada, bo]
    assert Player.objects.get(pk=ada.pk).called_to == table.game.code


def test_someone_between_two_pages_is_called(transactional_db, ada, bo):
    close_tab(table := come(ada), ada)
    come(bo)
    assert dict(Player.objects.values_list("username", "called_to")) == {"Ada": table.game.code, "Bo": ""}


@pytest.mark.parametrize("when", ["someone comes", "the deal comes", "the other takes bots"])
def test_whoever_loses_a_seat_by_being_away_is_told_until_they_find_another(browse, ada, bo, when):
    def told(player):
        return Page(browse(player).get("/")).text("#notification")

    close_tab(table := come(ada) if when == "someone comes" else come(ada, bo), ada)
    if when == "the other takes bots":
        act(fresh(table), bo, "take_bots")
    else:
        wait(table, 45)
        come(bo)
    assert "your seat was freed" in told(ada)
    assert told(bo) == ""
    if when == "the deal comes":
        act(fresh(table), ada, "join")
    else:
        come(ada)
    assert told(ada) == ""


def test_a_game_that_everyone_else_has_left_does_not_keep_me_from_people(ada, bo, cy):
    act(wait(come(ada, bo), 45), bo, "leave")
    come(cy)
    assert seated(come(ada)) == seated(come(ada)) == [cy, ada]


def test_a_silent_opponent_can_be_reached_from_the_table(browse, ada, bo, cy):
    page = Page(browse(ada).get(wait(come(ada, bo, cy), 45).game.get_absolute_url() + "report/"))
    assert page.values("#one-player a", "href") == ["/players/Bo/", "/players/Cy/"]
