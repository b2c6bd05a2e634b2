"""Who should be called just now. It is read from the games as they stand, so no move ever waits for it."""

from collections import defaultdict
from collections.abc import Iterator, Set
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from games.clubs.now import ClubNow, clubs_now
from games.models import Block, Game, Member, Presence, Reminder, Seat, Status
from games.models.nights import DOORS_OPEN
from games.models.tables import PUT_BY_AFTER
from games.tables.presence import company, is_here

GATHERED_FOR = timedelta(seconds=30)  # Or a look at the table would call the whole family.
AWAY_FOR = timedelta(seconds=15)
IDLE_FOR = timedelta(seconds=90)  # With the table open. A forgotten tab is not a player.
_STILL_NEWS = timedelta(minutes=15)
_About = Reminder.About


class Due(NamedTuple):
    player_id: int
    about: Reminder.About
    key: str  # Nobody is told twice of the same.
    until: datetime
    club: str = ""
    names: tuple[str, ...] = ()


def due_for(player_ids: Set[int]) -> list[Due]:
    """The most urgent come first."""
    members = defaultdict(set)
    for club_id, player_id in Member.objects.active().filter(player__in=player_ids).values_list("club", "player"):
        members[club_id].add(player_id)
    clubs = clubs_now(list(members))
    return [
        *_turns(player_ids),
        *(each for pk, now in clubs.items() for each in _gatherings(now, members[pk])),
        *(each for pk, now in clubs.items() for each in _nights(now, members[pk])),
    ]


def _turns(player_ids: Set[int]) -> Iterator[Due]:
    now = timezone.now()
    waiting = Game.objects.filter(status=Status.PLAYING, turn_began_at__range=(now - _STILL_NEWS, now - AWAY_FOR))
    to_move = Seat.objects.filter(game__in=waiting.between_people(), index=F("game__turn")).select_related("game")
    seats = [seat for seat in to_move if (seat.device_id or seat.player_id) in player_ids and not seat.is_automatic]
    present = company([seat.game_id for seat in seats])
    for seat in seats:
        game, at_table, player_id = seat.game, present[seat.game_id], seat.device_id or seat.player_id or 0
        if at_table.attends(seat):
            is_away = game.turn_began_at < now - IDLE_FOR
        else:
            is_away = (at_table.unattended_since(seat) or game.turn_began_at) < now - AWAY_FOR
        if is_away:
            yield Due(player_id, _About.TURN, f"{game.pk}.{game.position_version}", now + _STILL_NEWS)


def _gatherings(now: ClubNow, members: Set[int]) -> Iterator[Due]:
    moment, evening, night = timezone.now(), now.evening, now.night
    wanted = {pk for pk in members if not (night and night.is_near and now.answer_of(pk) is False)}
    if evening and not evening.is_real:
        if not evening.draws and evening.began_at > moment - _STILL_NEWS:
            for player_id in wanted - now.here:
                yield Due(player_id, _About.GATHERING, f"evening {evening.pk}", moment + _STILL_NEWS, now.club.name)
        return
    tables = [table for table in now.tables if table.is_waiting or table.listing.game.status == Status.PAUSED]
    present = company([table.listing.game.pk for table in tables])
    for table in tables:
        game = table.listing.game
        there = [seat for seat in table.listing.seats if not seat.is_bot and present[game.pk].attends(seat)]
        if table.is_waiting:
            is_gathering = game.created_at < moment - GATHERED_FOR and game.touched_at > moment - PUT_BY_AFTER
        else:  # A tab may have been left open on a paused game, so it calls only on a later game night.
            is_gathering = bool(night and night.start - _STILL_NEWS < moment and game.touched_at < night.gathers_from)
        if there and is_gathering:
            called = {pk for pk in wanted if table.is_waiting or table.seats(pk)} - _not_to_call(wanted, there)
            names, key = tuple(seat.short_name for seat in there), f"table {game.pk}.{game.position_version}"
            yield from (Due(pk, _About.GATHERING, key, moment + _STILL_NEWS, now.club.name, names) for pk in called)


def _not_to_call(player_ids: Set[int], there: list[Seat]) -> set[int | None]:
    """Those who are there, are playing at another table, or have blocked someone who is waiting."""
    waiting = {seat.player_id for seat in there}
    lately = timezone.now() - _STILL_NEWS
    playing = Presence.objects.filter(is_here(), player__in=player_ids, game__touched_at__gt=lately)
    blocking = Block.objects.filter(player__in=player_ids, blocked__in=waiting)
    return {*waiting, *playing.values_list("player", flat=True), *blocking.values_list("player", flat=True)}


def _nights(now: ClubNow, members: Set[int]) -> Iterator[Due]:
    if (night := now.night) and timedelta() < night.start - timezone.now() <= DOORS_OPEN:
        for player_id in members:
            is_there = player_id in now.here or any(each.is_in_play and each.seats(player_id) for each in now.tables)
            if now.answer_of(player_id) is not False and not is_there:
                yield Due(player_id, _About.NIGHT, f"{now.club.pk}.{night.key}", night.start, now.club.name)
