"""Who is coming, a night that is moved or skipped, and the calendar."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from dateutil import tz

from games.clubs import calendars
from games.clubs.services import clubs, members, nights
from games.models import Answer
from games.models.nights import next_night
from tests.support.clubs import SHORT, club_of, member
from tests.support.pages import Page

CHICAGO = ZoneInfo("America/Chicago")


@pytest.fixture
def club(ada, bo, cy, time_machine):
    """On a Wednesday. It meets on Sunday 10 January."""
    time_machine.move_to(datetime(2027, 1, 6, 18, tzinfo=UTC))
    return club_of(ada, bo, cy, time_zone="America/Chicago", night_day=6, night_time=time(19))


@pytest.fixture
def tap(browse, club):
    def tap(player, button, week=0, **fields):
        club.refresh_from_db()
        posted = {button: nights.coming_up(club)[week].key, **fields}
        return Page(browse(player).post(f"{club.get_absolute_url()}evenings/", posted, follow=True))

    return tap


def feed(browse, club, player):
    return icalendar.Calendar.from_ical(browse().get(calendars.feed_path(member(club, player))).content)


def test_coming_takes_one_tap_can_be_changed_and_is_seen_by_everyone(browse, tap, club, ada, bo, cy):
    for player, button in ((ada, "coming"), (bo, "coming"), (cy, "coming"), (bo, "not_coming")):
        tap(player, button)
    for path in ("/", club.get_absolute_url()):
        page = Page(browse(bo).get(path))
        assert (page.text(".coming"), page.text(".not-coming")) == ("Coming: Ada and Cy", "Cannot come: Bo")
        assert page.texts(".night [aria-pressed=true]") == ["No"]
    members.leave(club, cy)
    assert Page(browse(bo).get("/")).text(".coming") == "Coming: Ada"
    assert browse(bo).get("/accounts/data.json").json()["clubs"][0]["game_nights"] == [
        {"night__day": "2027-01-10", "is_coming": False}
    ]


def test_answers_are_live_and_begin_afresh_each_week(site, browse, tap, club, ada, bo, time_machine):
    home = site.connect("/ws/lobby/", ada)
    home.next("panels")
    tap(bo, "coming")
    while "Coming: Bo" not in home.next("panels")["html"]:
        pass
    time_machine.shift(timedelta(days=6))
    assert not Page(browse(ada).get("/")).has(".coming")


def test_a_keeper_skips_one_night_and_can_put_it_back(browse, tap, club, ada, bo):
    assert "Only an organiser" in tap(bo, "skip").text()
    tap(ada, "skip")
    assert (next_night(club).day.day, "There is none on" in Page(browse(bo).get("/")).text(".night")) == (17, True)
    assert "called off" in tap(bo, "coming").text()
    tap(ada, "put_back")
    assert next_night(club).day.day == 10


@pytest.mark.parametrize(("day", "answers"), [("2027-01-10", 1), ("2027-01-12", 0), ("2027-01-08", 0)])
def test_a_keeper_moves_one_night_and_answers_hold_only_for_the_same_day(browse, tap, club, ada, bo, day, answers):
    stale = next_night(club).key
    tap(bo, "coming")
    tap(ada, "move", day=day, at="4:30 pm")
    first, second, *_later = nights.coming_up(club)
    assert (f"{first.start:%F %R}", f"{second.start:%F %R}") == (f"{day} 16:30", "2027-01-17 19:00")
    assert "has moved" in browse(ada).post(f"{club.get_absolute_url()}evenings/", {"coming": stale}, follow=True).text
    assert Answer.objects.count() == answers


@pytest.mark.parametrize(
    ("day", "at", "why"),
    [
        ("2027-01-05", "19:00", "already passed"),
        ("2027-01-17", "19:00", "6 days"),
        ("", "19:00", "as well as"),
        ("11/1", "7", "year-month-day"),
    ],
)
def test_a_move_that_makes_no_sense_is_explained(tap, club, ada, day, at, why):
    assert why in tap(ada, "move", day=day, at=at).text(".message.error")
    assert not club.nights.exists()


def test_two_nights_cannot_change_places(tap, ada):
    tap(ada, "move", day="2027-01-15", at="19:00")
    assert "other side" in tap(ada, "move", week=1, day="2027-01-14", at="19:00").text(".message.error")


def test_the_calendar_has_an_alarm_and_follows_every_change(browse, tap, club, ada, bo):
    (before,) = feed(browse, club, bo).events
    assert [alarm.TRIGGER for alarm in before.walk("VALARM")] == [-calendars.ALARM]
    tap(ada, "move", day="2027-01-11", at="18:00")
    tap(ada, "skip", week=1)
    weekly, moved = feed(browse, club, bo).events
    assert (weekly.uid, moved.uid, before.sequence, weekly.sequence) == (before.uid, before.uid, 0, 2)
    assert (moved["recurrence-id"].dt, moved.start) == (weekly.start, datetime(2027, 1, 11, 18, tzinfo=CHICAGO))
    assert weekly.exdates == [datetime(2027, 1, 17, 19, tzinfo=CHICAGO)]
    clubs.change(club, ada, club.name, "custom", house_rules=SHORT, night_day=4)
    (friday,) = feed(browse, club, bo).events
    assert (friday.start.day, friday.sequence, friday.exdates) == (8, 3, [])


def test_a_members_calendar_address_ends_with_their_membership(browse, club, bo):
    path = calendars.feed_path(member(club, bo))
    assert browse().get(path.replace("-", "-0")).status_code == 404
    members.leave(club, bo)
    assert browse().get(path).status_code == 404


@pytest.mark.parametrize(
    ("zone", "rules"),
    [
        ("America/Chicago", 2),
        ("Europe/Paris", 2),
        ("Australia/Sydney", 2),
        ("Asia/Tokyo", 0),
        ("Asia/Jerusalem", 0),
        ("UTC", 0),
    ],
)
def test_the_zone_is_given_by_yearly_rules_where_it_has_them_and_agrees_with_the_real_one(club, tmp_path, zone, rules):
    club.time_zone = zone
    (given,) = icalendar.Calendar.from_ical(calendars.calendar(club, "https://hens.example/")).timezones
    assert sum("rrule" in each for each in given.subcomponents) == rules
    (tmp_path / "zone.ics").write_bytes(
        b"\r\n".join(line for line in given.to_ical().splitlines() if not line.startswith(b"COMMENT"))
    )
    read = tz.tzical(str(tmp_path / "zone.ics")).get()
    evenings = [datetime(2027, 1, 10, 19, tzinfo=ZoneInfo(zone)) + timedelta(weeks=week) for week in range(160)]
    assert [each.replace(tzinfo=read).utcoffset() for each in evenings] == [each.utcoffset() for each in evenings]
