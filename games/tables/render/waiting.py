"""A table before its first deal."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.formats import few, listed, seconds_until
from games.common.site import qr_code
from games.engine.rules import MIN_PLAYERS, PRESETS
from games.live.html import render
from games.models import BotLevel, Player, Preset, Seat, Status
from games.models.players import FACES
from games.players.permissions import Can
from games.tables.permissions import are_rules_fixed, needed_to_sit, why_no_sharing
from games.tables.render.viewer import Viewer, ways_in
from games.tables.snapshot import Table


class _Chair(NamedTuple):
    place: str  # The classes that put it at the table.
    seat: Seat | None = None
    is_here: bool | None = None
    kept_for: Player | None = None
    device: Seat | None = None  # That of whoever seated them at theirs.


def waiting_room(table: Table, viewer: Viewer, here: frozenset[int], *, is_host_away: bool = False) -> SafeString:
    game, taken = table.game, len(table.seats)
    invite_url = viewer.site_url + game.get_absolute_url()
    rules = game.rules_for(max(taken, MIN_PLAYERS))
    me, club = table.seat_of(viewer.player_id), viewer.club
    is_host = not game.is_pickup and viewer.is_in_charge(game.host_id)
    expected = _expected(table, viewer)
    room = game.capacity - taken
    context = {
        "game": game,
        "viewer": viewer,
        "me": me,
        "club": club,
        "is_open_table": game.status == Status.WAITING and not (game.is_pickup or (club and club.is_member)),
        "people_here": len(here),
        "is_alone": len(here | {me.index} if me else here) < MIN_PLAYERS,
        "starts_in": seconds_until(game.due_at),
        "may_fill": is_host or viewer.player_id == game.host_id or bool(me and club and club.is_member),
        "expected": expected and _still_to_come(expected),
        "is_asked": bool(me and me.wants_to_start and expected and room),
        "other_tables": [(each, listed(each.names)) for each in club.other_tables] if club and me else [],
        "could_share_out": bool(club and is_host and any(not each.is_dealt for each in club.other_tables)),
        "seats_to_keep": len(expected[:room]),
        "to_keep": "" if game.is_rated else listed(expected[:room]),
        "call": me and waiting_for_me([seat.short_name for seat in table.people if seat.index in here and seat != me]),
        "chairs": _chairs(table, here),
        "are_rules_fixed": are_rules_fixed(table),
        "faces": FACES,
        "presets": [(name, Preset(name).label) for name in PRESETS],
        "free_seats": table.free_seats,
        "invited": table.invited,
        "missing": listed([str(player) for player in table.invited]),
        "is_invited": any(player.pk == viewer.player_id for player in table.invited),
        "is_host_away": is_host_away,
        "can_start": (len(here) if game.is_rated and is_host_away else taken) >= MIN_PLAYERS,
        "host": None if game.is_pickup else table.seat_of(game.host_id),
        "is_host": is_host,
        "is_barred": viewer.player_id in table.barred,
        "why_kept_out": viewer.why_not(*needed_to_sit(game)),
        "ways": ways_in(table, viewer, here),
        "code": game.code,
        "can_share": not (viewer.why_not(Can.WRITE) or why_no_sharing(table)),
        "invite_url": invite_url,
        "qr_code": qr_code(invite_url),
        "levels": BotLevel.choices,
        "rules": rules,
        "hand_may_shrink": game.rules_for(game.capacity).hand < rules.hand,
        "seconds": game.clock_seconds,
    }
    return render("tables/seating/waiting.html", **context)


def _expected(table: Table, viewer: Viewer) -> list[str]:
    """As `lobby.still_expected` has them, for a member."""
    if not (viewer.club and viewer.club.is_member):
        return []
    people = dict([*((each.pk, each.name) for each in table.invited), *viewer.club.coming])
    return [name for pk, name in people.items() if not table.has_place_for(pk, name)]


def _still_to_come(names: Sequence[str]) -> str:
    return ngettext("%(names)s is still expected.", "%(names)s are still expected.", len(names)) % {
        "names": listed(names)
    }


def waiting_for_me(names: Sequence[str]) -> str:
    sentence = ngettext("%(names)s is waiting", "%(names)s are waiting", len(names))
    return sentence % {"names": few(names)} if names else ""


def _chairs(table: Table, here: frozenset[int]) -> list[_Chair]:
    """Clockwise, in the order of play: along one side of the table, and back along the other."""
    capacity = table.game.capacity
    side = (capacity + 1) // 2
    places = [f"near at{n + 1}" if n < side else f"far at{2 * side - n}" for n in range(capacity)]
    free = iter(places)
    chairs = [
        _Chair(next(free), seat, None if seat.is_bot else seat.index in here, device=table.seat_of(seat.device_id))
        for seat in table.seats
    ]
    chairs += [_Chair(next(free), kept_for=player) for player in table.invited]
    return chairs + [_Chair(place) for place in free]


def invitation(table: Table) -> str:
    """The title of a link's preview. The page itself names the host to anyone who opens it."""
    host = table.seat_of(table.game.host_id)
    if host is None or table.game.is_pickup or table.game.status != Status.WAITING:
        return _("A game of Chicken Foot")
    return _("%(name)s invites you to Chicken Foot") % {"name": host.name}
