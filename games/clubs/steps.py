"""The one thing for someone to do next, in a game of theirs or in a club. The most urgent is the home page's button."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.now import ClubNow
from games.clubs.queries import own_tables
from games.common.formats import few
from games.models import Evening, Seat, Status
from games.models.tables import LIVE, PUT_BY_AFTER
from games.tables.render.listings import Listing
from games.tables.render.waiting import waiting_for_me

_DOORS_OPEN = timedelta(minutes=30)  # Before game night.
_LAST_WEEK = range(4, 14)  # Days ago.


class Urgency(IntEnum):
    TURN = auto()
    IN_GAME = auto()
    EVENING = auto()
    GATHERING = auto()
    BUSY = auto()  # Waiting at a table of their own, or keeping score.
    NIGHT = auto()
    PUT_BY = auto()
    INVITED = auto()
    ALONE = auto()  # A game against bots keeps nobody waiting.
    ANY_TIME = auto()
    MEANWHILE = auto()


class Step(NamedTuple):
    urgency: Urgency
    label: str
    detail: str
    path: str
    button: str = ""  # Its name, if the path is posted to.
    call: str = ""  # For the tab's title, if somebody is waiting.


def _others(seats: Iterable[Seat], player_id: int) -> list[str]:
    return [seat.short_name for seat in seats if seat.player_id != player_id and not seat.has_left]


def game_step(listing: Listing, player_id: int) -> Step:
    """For someone who has a seat there, or else an invitation."""
    game, seen = listing.game, listing.as_seen_by(player_id)
    people = _others((seat for seat in listing.seats if not (seat.is_bot or seat.device_id == player_id)), player_id)
    names, age = few(people or _others(listing.seats, player_id)), timezone.now() - game.touched_at
    detail, path = names and _("With %(names)s") % {"names": names}, game.get_absolute_url()
    is_fresh = age < PUT_BY_AFTER
    if seen.is_invitation:
        label = _("Join the rematch")
        return Step(Urgency.GATHERING if is_fresh else Urgency.MEANWHILE, label, detail, path, call=label * is_fresh)
    if game.status == Status.WAITING:
        return Step(Urgency.BUSY if is_fresh else Urgency.MEANWHILE, _("Back to your table"), detail, path)
    if is_fresh and game.status in LIVE and people:
        if seen.is_my_turn:
            return Step(Urgency.TURN, _("Your turn"), detail, path, call=_("Your turn"))
        return Step(Urgency.IN_GAME, _("Back to your game"), detail, path)
    if age.days in _LAST_WEEK:
        label = _("Carry on last week’s game")
    else:
        label = _("Your turn") if seen.is_my_turn else _("Carry on your game")
    return Step(Urgency.PUT_BY if people else Urgency.ALONE, label, detail, path)


def club_steps(now: ClubNow, player_id: int) -> list[Step]:
    """The first is what "Play" does, as `services.play` decides it. A second leads to the club's waiting table."""
    return list(_club_steps(now, player_id))[:2]


def _club_steps(now: ClubNow, player_id: int) -> Iterator[Step]:
    club, path = now.club, now.club.get_absolute_url()
    is_time = bool(now.night and now.night.start - _DOORS_OPEN <= timezone.now())
    mine = own_tables(now.tables, player_id)
    playing = [table for table in mine if table.is_in_play or table.is_of(now.evening)]
    if now.evening and not playing:
        yield _evening_step(now, now.evening, player_id)
        return
    waiting = [table for table in now.tables if table.gathered]
    names = _others((seat for table in waiting for seat in table.gathered), player_id)
    if mine and not mine[0].is_waiting:
        own = game_step(mine[0].listing, player_id)
        yield own._replace(
            urgency=min(own.urgency, Urgency.NIGHT) if is_time else own.urgency, path=path, button="play"
        )
        if playing:
            return
    elif any(table.is_tonights and table.keeps_seat_for(player_id) for table in now.tables):
        yield Step(
            Urgency.GATHERING, _("Take your seat"), _("They have kept it for you."), path, "play", _("Take your seat")
        )
        return
    button = "new_table" if mine and not mine[0].is_waiting else "play"
    tonights = [table for table in now.tables if table.is_tonights and not table.ever_seated(player_id)]
    if names:
        label = _("Join %(names)s") % {"names": few(names)}
        yield Step(Urgency.GATHERING, label, club.name, path, button, waiting_for_me(names))
    elif any(table.is_waiting for table in mine):
        yield Step(Urgency.BUSY, _("Back to your table"), club.name, path, button)
    elif mine or tonights:
        if not mine:
            label = _("Watch %(names)s") % {"names": few(_others(tonights[-1].listing.seats, player_id))}
            yield Step(Urgency.NIGHT, label, _("You can play in the next game."), path, "play")
        yield Step(Urgency.MEANWHILE, _("Start another table"), club.name, path, "new_table")
    elif is_time:
        yield Step(Urgency.NIGHT, _("Go to the table"), _("It is game night."), path, button)
    else:
        yield Step(Urgency.MEANWHILE if now.night else Urgency.ANY_TIME, _("Play"), club.name, path, button)


def _evening_step(now: ClubNow, evening: Evening, player_id: int) -> Step:
    name, path = now.club.name, now.club.get_absolute_url()
    for pad in now.pads:
        if pad.entry and any(seat.player_id == player_id for seat in pad.seats.all()):
            label = _("You are at table %(number)d") % {"number": pad.entry.table_number}
            return Step(Urgency.EVENING, label, name, path, "play")
    if evening.is_real:
        return Step(Urgency.EVENING, _("See tonight’s tables"), name, path, "play")
    if player_id in now.here:
        return Step(Urgency.EVENING, _("Back to game night"), name, path, "play")
    return Step(Urgency.EVENING, _("Join game night"), name, path, "play", _("Game night has begun"))
