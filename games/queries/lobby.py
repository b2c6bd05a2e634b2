"""What the home page lists."""

from typing import NamedTuple

from django.db.models import Count, F, Prefetch, QuerySet

from games.models import Game, Player, Seat, Status
from games.models.games import OPEN

MAX_LISTED = 30


class Listing(NamedTuple):
    game: Game
    seats: list[Seat]
    is_my_turn: bool = False


def my_games(player: Player) -> list[Listing]:
    """Games not yet over, those that wait for this player first."""
    listings = []
    for game in _with_seats(Game.objects.filter(status__in=OPEN, seats__player=player).order_by("-pk")):
        seats = list(game.seats.all())
        mine = next((seat for seat in seats if seat.player_id == player.pk), None)
        if mine:
            waits = game.turn == mine.index or (game.status == Status.BETWEEN and not mine.is_ready)
            listings.append(Listing(game, seats, waits))
    return sorted(listings, key=lambda listing: not listing.is_my_turn)


def open_tables(player: Player) -> list[Listing]:
    """Public tables with a seat that this player could take, newest first."""
    games = (
        Game.objects.filter(status=Status.WAITING, is_public=True)
        .exclude(seats__player=player)
        .exclude(barred=player)
        .alias(taken=Count("seats"))
        .filter(taken__lt=F("capacity"))
        .order_by("-pk")
    )
    return [Listing(game, list(game.seats.all())) for game in _with_seats(games)[:MAX_LISTED]]


def _with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))
