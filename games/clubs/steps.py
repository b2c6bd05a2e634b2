"""The one thing for someone to do next, in a game of theirs or in a club. The most urgent is the home page's button."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.now import ClubNow, pad_of
from games.clubs.queries import own_tables
from games.common.formats import few
from games.models import Origin, Seat, Status
from games.models.nights import DOORS_OPEN
from games.models.tables import LIVE, PUT_BY_AFTER
from games.tables.render.listings import Listing
from games.tables.render.waiting import waiting_for_me

_LAST_WEEK = range(4, 14)  # Days ago.


class Urgency(IntEnum):
    TURN = auto()
    IN_GAME = auto()
    EVENING = auto()
    GATHERING = auto()
    BUSY = auto()  # Waiting at a table of their own, or keeping score.
    NIGHT = auto()
    DAILY = auto()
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
        label = _("See the invitation") if game.origin == Origin.INVITATION else _("Join the rematch")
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
    """The first is what "Play" does, as `services.play` decides it. Any second is what it does with `wants_new`."""
    own = _carrying_on(now, player_id)
    if own and own.urgency <= Urgency.IN_GAME:
        return [own]
    new = _joining(now, player_id)
    if own is None and (watched := _watching(now, player_id)) and new.urgency > Urgency.BUSY:
        own = watched
    if own is None:
        return [new]
    if new.urgency > Urgency.BUSY:
        new = Step(Urgency.MEANWHILE, _("Start another table"), new.detail, new.path)
    return [own, new._replace(button="new_table")]


def _is_time(now: ClubNow) -> bool:
    return bool(now.night and now.night.start - DOORS_OPEN <= timezone.now())


def _carrying_on(now: ClubNow, player_id: int) -> Step | None:
    """With a game that has begun, and has a place for them."""
    name, path, evening = now.club.name, now.club.get_absolute_url(), now.evening
    mine = sorted(own_tables(now.tables, player_id), key=lambda table: not table.is_of(evening))
    pad = pad_of(now.pads, player_id)
    if pad and pad.entry and not (mine and mine[0].is_in_play):
        return Step(
            Urgency.EVENING, _("You are at table %(number)d") % {"number": pad.entry.table_number}, name, path, "play"
        )
    if mine and not mine[0].is_waiting:
        own = game_step(mine[0].listing, player_id)._replace(path=path, button="play")
        most = Urgency.IN_GAME if mine[0].is_of(evening) else Urgency.NIGHT if _is_time(now) else own.urgency
        return own._replace(urgency=min(own.urgency, most))
    if evening and evening.is_real and evening.is_in_full_swing:
        return Step(Urgency.EVENING, _("See tonight’s tables"), name, path, "play")
    is_kept = any(table.is_tonights and table.keeps_seat_for(player_id) for table in now.tables)
    if is_kept and not (mine or (evening and not evening.is_real)):
        return Step(
            Urgency.GATHERING, _("Take your seat"), _("They have kept it for you."), path, "play", _("Take your seat")
        )
    return None


def _joining(now: ClubNow, player_id: int) -> Step:
    """A game that has yet to begin."""
    name, path = now.club.name, now.club.get_absolute_url()
    if now.evening and not now.evening.is_real:
        if player_id in now.here:
            return Step(Urgency.EVENING, _("Back to game night"), name, path, "play")
        return Step(Urgency.EVENING, _("Join game night"), name, path, "play", _("Game night has begun"))
    gathering = [table for table in now.tables if table.gathered]
    with_room = [table for table in gathering if not table.is_full_for(player_id)]
    if table := next((table for table in with_room if table.seats(player_id)), next(iter(with_room), None)):
        if names := _others(table.gathered, player_id):
            label = _("Join %(names)s") % {"names": few(names)}
            return Step(Urgency.GATHERING, label, name, path, "play", waiting_for_me(names))
        return Step(Urgency.BUSY, _("Back to your table"), name, path, "play")
    if gathering:
        call = waiting_for_me(_others(gathering[0].gathered, player_id))
        return Step(Urgency.GATHERING, _("Start another table"), _("The club’s table is full."), path, "play", call)
    if _is_time(now) and not now.evening:
        return Step(Urgency.NIGHT, _("Go to the table"), name, path, "play")
    return Step(Urgency.MEANWHILE if now.night else Urgency.ANY_TIME, _("Play"), name, path, "play")


def _watching(now: ClubNow, player_id: int) -> Step | None:
    for table in reversed(now.tables):
        if table.is_tonights and not table.ever_seated(player_id):
            label = _("Watch %(names)s") % {"names": few(_others(table.listing.seats, player_id))}
            has_room = len(table.listing.seats) < table.listing.game.rules.max_players
            detail = _("You can play in the next game.") if has_room else _("Their table is full.")
            return Step(Urgency.NIGHT, label, detail, now.club.get_absolute_url(), "play")
    return None
