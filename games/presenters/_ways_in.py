"""How someone with no seat could get one at a table."""

from typing import NamedTuple

from games.models.players import Kind
from games.presenters.viewer import Viewer
from games.queries.table import Table
from games.services import _latecomers, permissions

_FEW = 3


class WaysIn(NamedTuple):
    claims: tuple[tuple[int, str], ...] = ()  # The id and name of each seat that is kept, or is a guest's.
    likely: tuple[tuple[int, str], ...] = ()  # Those that the table itself offers, while they are few.
    bots: tuple[tuple[int, str], ...] = ()


def why_kept_out(table: Table, viewer: Viewer) -> str:
    return permissions.why_kept_out(viewer.kind, is_public=table.game.is_public, is_rated=table.game.is_rated)


def ways_in(table: Table, viewer: Viewer, here: frozenset[int]) -> WaysIn:
    is_asking = any(request.player_id == viewer.player_id for request in table.requests)
    if is_asking or viewer.is_banned or table.seat_of(viewer.player_id) or why_kept_out(table, viewer):
        return WaysIn()
    seats = [seat for seat in table.seats if _latecomers.can_be_asked_for(table, seat)]
    claims = [seat for seat in seats if seat.kept_for or (seat.player_id and viewer.kind == Kind.GUEST)]
    # Someone who has lost their cookie has no name, and their seat is unattended.
    lost = [] if viewer.has_name else [seat for seat in claims if seat.index not in here and not seat.device_id]
    likely = [seat for seat in claims if seat.kept_for or seat in lost]
    bots = [seat for seat in seats if seat.is_bot and not seat.kept_for]
    groups = claims, likely if len(likely) <= _FEW else [], bots
    return WaysIn(*(tuple((seat.pk, seat.short_name) for seat in group) for group in groups))
