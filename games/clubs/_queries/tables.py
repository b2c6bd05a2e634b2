"""A club's tables that are not yet over."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.clubs._models import ClubGame
from games.models import Game, Seat, Status
from games.models.games import LIVE, PUT_BY_AFTER
from games.queries.lobby import Listing, listings
from games.queries.presence import company

# Long enough to go and ring the others, and short enough that last week's table is not still gathering.
GONE_AFTER = timedelta(minutes=30)


class OpenTable(NamedTuple):
    entry: ClubGame
    listing: Listing
    gathered: list[Seat]  # The people who are waiting at it.

    @property
    def is_waiting(self) -> bool:
        return self.listing.game.status == Status.WAITING

    @property
    def is_in_play(self) -> bool:
        game = self.listing.game
        return game.status in LIVE and game.touched_at > timezone.now() - PUT_BY_AFTER


def open_tables(club_ids: Collection[int]) -> list[OpenTable]:
    """Oldest first."""
    entries = list(ClubGame.objects.filter(club__in=club_ids, ended_at=None, is_real=False).order_by("pk"))
    found = {each.game.pk: each for each in listings(Game.objects.filter(pk__in=[each.game_id for each in entries]))}
    present = company([pk for pk, listing in found.items() if listing.game.status == Status.WAITING])
    lately = timezone.now() - GONE_AFTER

    def is_waiting(game: Game, seat: Seat) -> bool:
        if seat.is_bot or game.pk not in present:
            return False
        return present[game.pk].attends(seat) or (present[game.pk].unattended_since(seat) or game.touched_at) > lately

    return [
        OpenTable(entry, listing, [seat for seat in listing.seats if is_waiting(listing.game, seat)])
        for entry in entries
        if not (listing := found[entry.game_id or 0]).game.ended_at
    ]
