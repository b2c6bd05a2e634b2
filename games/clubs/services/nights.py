"""Saying who is coming to game night, and moving or skipping one."""

from datetime import date, datetime, time
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper, as_member
from games.clubs.services import play
from games.common.refusals import Refusal
from games.models import Club, Night, Player
from games.models.nights import FURTHEST_MOVE, weeks_ahead

WEEKS_AHEAD = 6


def coming_up(club: Club) -> list[Night]:
    return list(islice(weeks_ahead(club), WEEKS_AHEAD))


def answer(club: Club, player: Player, key: str, *, is_coming: bool) -> None:
    with as_member(club, player) as member:
        if (night := _find(club, key)).is_skipped:
            raise Refusal(_("That game night has been called off."))
        night.save()
        night.answers.update_or_create(member=member, defaults={"is_coming": is_coming})
        if night.is_near:
            play.show_at_tables(club)


def move(club: Club, keeper: Player, key: str, day: date, at: time) -> None:
    """In the club's zone. Answers were for the old day, so they go with it."""
    with as_keeper(club, keeper):
        night, start = _find(club, key), datetime.combine(day, at, club.zone)
        if start <= timezone.now():
            raise Refusal(_("That time has already passed."))
        if abs(day - night.day) > FURTHEST_MOVE:
            reason = _("A game night can move by %(days)d days at most. Skip it instead.")
            raise Refusal(reason, days=FURTHEST_MOVE.days)
        starts = [start if each.day == night.day else each.start for each in coming_up(club)]
        if starts != sorted(set(starts)):
            raise Refusal(_("That would put it on the other side of another game night. Move that one first."))
        _set(night, None if start == night.usual_start else start, is_skipped=False)


def skip(club: Club, keeper: Player, key: str) -> None:
    with as_keeper(club, keeper):
        night = _find(club, key)
        _set(night, night.moved_to, is_skipped=True)


def put_back(club: Club, keeper: Player, key: str) -> None:
    with as_keeper(club, keeper):
        night = _find(club, key)
        _set(night, night.moved_to, is_skipped=False)


def follow_settings(club: Club, before: Club) -> None:
    """Before `club` is saved."""
    if club.night_day != before.night_day:
        club.nights.recent().delete()
    if any(getattr(club, name) != getattr(before, name) for name in ("name", "night_day", "night_time", "time_zone")):
        club.night_changes += 1


def _find(club: Club, key: str) -> Night:
    for night in coming_up(club):
        if night.key == key:
            return night
    raise Refusal(_("That game night has moved, or is over. Here is how things stand now."))


def _set(night: Night, moved_to: datetime | None, *, is_skipped: bool) -> None:
    club, day = night.club, night.start.date()
    night.moved_to, night.is_skipped = moved_to, is_skipped
    night.save()
    if night.start.date() != day:
        night.answers.all().delete()
    club.night_changes += 1
    club.save(update_fields=["night_changes"])
    play.show_at_tables(club)
