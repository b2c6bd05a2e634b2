"""What the home page lists."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Block, Game, Player, Presence, Seat, Status
from games.models.games import LIVE
from games.queries.presence import is_here
from games.queries.table import named_seats

MAX_LISTED = 20
GRACE = timedelta(seconds=30)


class Listing(NamedTuple):
    game: Game
    seats: list[Seat]
    is_my_turn: bool = False
    is_invitation: bool = False


def my_games(player: Player) -> list[Listing]:
    """Games not yet over, those that wait for this player first."""
    invitations = _with_seats(player.invitations.filter(status=Status.WAITING).order_by("-pk"))
    listings = [Listing(game, list(game.seats.all()), is_invitation=True) for game in invitations]
    for game in _with_seats(Game.objects.open_for(player).order_by("-pk")):
        seats = list(game.seats.all())
        mine = next((seat for seat in seats if seat.player_id == player.pk), None)
        if mine:
            waits = game.turn == mine.index or (game.status == Status.BETWEEN and not mine.is_ready)
            listings.append(Listing(game, seats, waits and mine.stand_in != Seat.StandIn.MODERATOR))
    return sorted(listings, key=lambda listing: not (listing.is_my_turn or listing.is_invitation))


def open_tables(player: Player | None) -> list[Listing]:
    """Public tables with a seat that this player could take, newest first."""
    games = _attended(Game.objects.filter(status=Status.WAITING, is_public=True, rematch_of=None))
    if player:
        blockers = Block.objects.filter(blocked=player).values("player")
        games = games.exclude(seats__player=player).exclude(barred=player).exclude(host__in=blockers)
    return _listed(games.alias(taken=Count("seats")).filter(taken__lt=F("capacity")))


def games_to_watch(player: Player | None) -> list[Listing]:
    games = _attended(Game.objects.filter(status__in=LIVE, is_public=True))
    return _listed(games.exclude(seats__player=player) if player else games)


def _attended(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that a player has open, with a little grace for a reload or a hiccup in the Wi-Fi."""
    lately = timezone.now() - GRACE
    sitters = Presence.objects.filter(game=OuterRef("pk"), game__seats__player=F("player"))
    return games.filter(Exists(sitters.filter(is_here() | Q(gone_at__gt=lately))) | Q(touched_at__gt=lately))


def _listed(games: QuerySet[Game]) -> list[Listing]:
    return [Listing(game, list(game.seats.all())) for game in _with_seats(games.order_by("-pk"))[:MAX_LISTED]]


def _with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(named_seats())
