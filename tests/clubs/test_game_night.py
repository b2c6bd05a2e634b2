""" "Play", and the usual day and time."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.utils import timezone

from games.clubs.services import clubs, members, play
from games.models import Block, Game, Player, Status
from games.models.nights import next_night
from games.tables.play import breaks
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, crowd, dealt, games_and_wins, member, played
from tests.support.pages import Page
from tests.support.races import race
from tests.support.tables import finish_game, fresh


def test_play_takes_every_member_to_one_table_under_the_clubs_rules_and_the_first_can_start(browse, club, ada, bo, cy):
    (path,) = {browse(player).post(club.get_absolute_url(), {"play": ""}).url for player in (bo, ada, cy, bo)}
    browse(bo).post(path, {"start": ""})
    game = Game.objects.get()
    assert (game.status, game.rules, game.is_public, game.seats.count()) == (Status.PLAYING, club.rules, False, 3)
    assert play.play(club, ada) == game


@pytest.mark.django_db(transaction=True)
def test_taps_at_once_make_one_table(club, ada, bo, cy):
    assert race(*(lambda player=player: play.play(club, player) for player in (ada, bo, cy, ada))) == []
    assert Game.objects.get().seats.count() == 3


def test_a_preset_still_deals_hands_to_suit_the_players(ada, bo):
    club = clubs.make(ada, "Nines", "double_nine")
    table = lobby.join(load_table(play.play(club, ada).pk), bo)
    assert lobby.start(table, ada).game.rules.hand == 21


def test_whoever_finds_the_table_full_or_its_host_against_them_gets_another(ada, bo):
    people = crowd(5)
    club = club_of(ada, bo, *people)
    first = play.play(club, ada)
    Block.objects.create(player=ada, blocked=bo)
    assert play.play(club, bo) != first
    assert [play.play(club, player) == first for player in people] == [True] * 4 + [False]


def test_a_latecomer_is_taken_to_the_seat_that_was_kept_for_them(club, ada, bo):
    table = lobby.start(lobby.keep_seat(load_table(play.play(club, ada).pk), ada, "Bo"), ada)
    assert play.play(club, bo) == table.game
    assert fresh(table).seats[1].player == bo


def test_last_weeks_waiting_table_is_not_gathering_and_gives_way_to_a_new_one(browse, club, ada, bo, time_machine):
    old = play.play(club, ada)
    time_machine.move_to(timezone.now() + timedelta(days=7))
    assert Page(browse(bo).get(club.get_absolute_url())).text("#play") == "Play"
    new = play.play(club, bo)
    assert (list(new.seats.values_list("player", flat=True)), club.games.get().game) == ([bo.pk], new)
    assert load_table(old.pk).game.status == Status.ABORTED


def test_a_paused_game_waits_on_the_clubs_page_for_next_week(browse, club, ada, bo, cy, time_machine):
    table = breaks.pause(dealt(club, ada, bo), ada)
    time_machine.move_to(timezone.now() + timedelta(days=7))
    assert Page(browse(cy).get(club.get_absolute_url())).values("#club-tables a", "href") == [
        table.game.get_absolute_url()
    ]
    finish_game(breaks.resume(table, bo))
    assert games_and_wins(club, "all")["Ada"] == (1, 1)


def test_a_rematch_stays_in_the_club(club, ada, bo):
    old = joining.accept_rematch(joining.accept_rematch(played(club, ada, bo), ada), bo)
    finish_game(load_table(old.game.rematch_id))
    assert [games for games, _wins in games_and_wins(club).values()] == [2, 2]


def test_the_club_page_and_a_members_home_page_show_who_is_gathering_live(site, club, ada, bo, cy, guest):
    page, home, outsider = (
        site.connect(path, who)
        for path, who in [(f"/ws/clubs/{club.code}/", cy), ("/ws/lobby/", cy), ("/ws/lobby/", guest)]
    )
    page.until(lambda page: page.text("#play") == "Play")
    play.play(club, ada)
    game = play.play(club, bo)
    page.until(lambda page: page.text("#play") == "Join Ada and Bo")
    while "Ada and Bo are waiting" not in home.next("panels")["html"]:
        pass
    lobby.start(load_table(game.pk), ada)
    page.until(lambda page: page.has("#club-tables li"))
    offered = Page(outsider.next("panels")["html"]).texts("a, button")
    assert offered == ["Play today’s deal", "Play bots now", "Play people"]


@pytest.fixture
def sundays(ada, bo):
    return club_of(ada, bo, time_zone="America/Chicago", night_day=6, night_time=time(19))


@pytest.mark.parametrize(
    ("now", "night"),
    [
        ("2027-03-07 18:00", "2027-03-08 01:00"),
        ("2027-03-08 02:30", "2027-03-08 01:00"),  # It has begun.
        ("2027-03-08 03:30", "2027-03-15 00:00"),  # The clocks go forward in between.
    ],
)
def test_the_next_game_night_keeps_the_clubs_time(sundays, time_machine, now, night):
    time_machine.move_to(datetime.fromisoformat(now).replace(tzinfo=UTC))
    assert f"{next_night(sundays).start.astimezone(UTC):%F %R}" == night


def test_a_member_sees_game_night_in_their_own_zone_and_can_add_it_to_a_calendar(browse, sundays, bo, time_machine):
    time_machine.move_to(datetime(2027, 1, 6, tzinfo=UTC))
    client = browse(bo)
    client.cookies["chickenfoot_zone"] = "Europe/Paris"
    assert "Monday 11 January at 2" in Page(client.get(sundays.get_absolute_url())).text(".night h2")
    calendar = icalendar.Calendar.from_ical(client.get(f"{sundays.get_absolute_url()}night.ics").content)
    (event,) = calendar.events
    assert (event.start, event["rrule"]["freq"]) == (
        datetime(2027, 1, 10, 19, tzinfo=ZoneInfo("America/Chicago")),
        ["WEEKLY"],
    )
    assert [zone.tz_name for zone in calendar.timezones] == ["America/Chicago"]


@pytest.mark.parametrize("typed", ["19:30", "7:30 pm", "19h30", "7:30PM"])
def test_a_time_is_read_as_people_type_it(browse, club, ada, typed):
    browse(ada).post(
        f"{club.get_absolute_url()}settings/", {"name": "A", "preset": "quick", "night_day": 0, "night_time": typed}
    )
    club.refresh_from_db()
    assert (club.night_day, club.night_time) == (0, time(19, 30))


def test_a_latecomer_and_the_last_games_players_meet_at_one_table_whoever_taps_first(browse, club, ada, bo, cy):
    table = dealt(club, ada, bo)
    waiting = play.play(club, cy, wants_new=True)
    assert play.play(club, ada) == table.game, "her own game comes first"
    path = finish_game(table).game.get_absolute_url()
    assert {browse(player).post(path, {"rematch": ""}).url for player in (ada, bo)} == {waiting.get_absolute_url()}

    table = finish_game(lobby.start(lobby.leave(load_table(waiting.pk), cy), ada))
    again = joining.accept_rematch(table, ada).game.rematch
    assert [play.play(club, player) for player in (cy, bo)] == [again, again]


def test_someone_removed_loses_their_seat_at_the_waiting_table(club, ada, bo):
    play.play(club, bo)
    game = play.play(club, ada)
    members.remove(club, ada, member(club, bo).pk)
    assert (load_table(game.pk).names, load_table(game.pk).game.host) == (["Ada"], ada)


def test_a_guest_is_not_kept_from_the_table_by_an_account_of_the_same_name(ada, guest):
    namesake = Player.objects.create_user("Gus")
    club = club_of(ada, guest, namesake)
    play.play(club, namesake)
    assert load_table(play.play(club, guest).pk).names == ["Gus", "Gus (guest)"]


def test_a_rematch_keeps_no_seat_for_someone_removed(club, ada, bo, cy):
    table = played(club, ada, bo, cy)
    members.remove(club, ada, member(club, cy).pk)
    assert load_table(joining.accept_rematch(table, ada).game.rematch_id).invited == (bo,)
