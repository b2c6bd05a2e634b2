"""What the home page lists: for one player, or read once for many."""

from collections import defaultdict
from collections.abc import Set
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Block, Game, Player, Presence, Seat, Status
from games.models.tables import LIVE, OPEN
from games.tables.presence import is_here
from games.tables.render.listings import Listing, listings

MAX_LISTED = 20
MAX_OWN_LISTED = 100  # The latest played. Games that are put by have no limit of their own.
GRACE = timedelta(seconds=30)
_READ = 2 * MAX_LISTED  # So that a list is still full without the tables that are not for one viewer.


def my_games(player: Player) -> list[Listing]:
    """Games not yet over, those that wait for this player first."""
    invitations = listings(player.invitations.filter(status=Status.WAITING))
    seated = listings(Game.objects.open_for(player).order_by("-touched_at")[:MAX_OWN_LISTED])
    mine = [listing.as_seen_by(player.pk) for listing in invitations + seated]
    return sorted(mine, key=lambda listing: listing.order)


def open_tables(player: Player | None, most: int = MAX_LISTED) -> list[Listing]:
    """Public tables with a seat that this player could take, newest first."""
    games = _attended(Game.objects.filter(status=Status.WAITING, is_public=True, rematch_of=None))
    if player:
        blockers = Block.objects.filter(blocked=player).values("player")
        games = games.exclude(seats__player=player).exclude(barred=player).exclude(host__in=blockers)
    return listings(games.alias(taken=Count("seats")).filter(taken__lt=F("capacity")).order_by("-pk")[:most])


def games_to_watch(player: Player | None, most: int = MAX_LISTED) -> list[Listing]:
    games = _attended(Game.objects.filter(status__in=LIVE, is_public=True))
    return listings((games.exclude(seats__player=player) if player else games).order_by("-pk")[:most])


def _attended(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that a player has open, with a little grace for a reload or a hiccup in the Wi-Fi."""
    lately = timezone.now() - GRACE
    sitters = Presence.objects.filter(game=OuterRef("pk"), game__seats__player=F("player"))
    return games.filter(Exists(sitters.filter(is_here() | Q(gone_at__gt=lately))) | Q(touched_at__gt=lately))


class PublicTable(NamedTuple):
    listing: Listing
    hidden_from: frozenset[int | None]


def public_tables() -> tuple[list[PublicTable], list[PublicTable]]:
    """Those with a free seat, and those to watch."""
    to_join, to_watch = open_tables(None, _READ), games_to_watch(None, _READ)
    barred = Game.barred.through.objects.filter(game__in=[each.game for each in to_join]).values_list("game", "player")
    blocks = Block.objects.filter(player__in=[each.game.host_id for each in to_join]).values_list("player", "blocked")

    def unwelcome(game: Game) -> list[int]:
        return [*(pk for at, pk in barred if at == game.pk), *(pk for host, pk in blocks if host == game.host_id)]

    def seated(listing: Listing) -> list[int]:
        return [seat.player_id for seat in listing.seats if seat.player_id]

    return (
        [PublicTable(each, frozenset(seated(each) + unwelcome(each.game))) for each in to_join],
        [PublicTable(each, frozenset(seated(each))) for each in to_watch],
    )


def open_games(player_ids: Set[int]) -> dict[int, set[tuple[int, int]]]:
    """The id and version of each game that these players have a seat in, or an invitation to."""
    seats = Seat.objects.filter(player__in=player_ids, has_left=False, game__status__in=OPEN)
    invitations = Game.invited.through.objects.filter(player__in=player_ids, game__status=Status.WAITING)
    found = defaultdict(set)
    for places in (seats, invitations):
        for player_id, game_id, version in places.values_list("player", "game", "game__version"):
            found[player_id].add((game_id, version))
    return found
