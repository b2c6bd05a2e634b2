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
MAX_OWN_LISTED = 100  # The latest played. Games that are put by have no limit of their own.
GRACE = timedelta(seconds=30)


class Listing(NamedTuple):
    game: Game
    seats: list[Seat]
    is_my_turn: bool = False
    is_invitation: bool = False

    def as_seen_by(self, player_id: int) -> "Listing":
        """For someone who has a seat there, or else an invitation."""
        game, mine = self.game, next((seat for seat in self.seats if seat.player_id == player_id), None)
        if mine is None:
            return self._replace(is_invitation=True)
        on_my_device = [seat.index for seat in self.seats if player_id in (seat.player_id, seat.device_id)]
        waits = game.turn in on_my_device or (game.status == Status.BETWEEN and not mine.is_ready)
        return self._replace(is_my_turn=waits and mine.stand_in != Seat.StandIn.MODERATOR)

    @property
    def order(self) -> tuple[bool, bool, int]:
        """Invitations, then games that wait for this player, and otherwise the newest first."""
        return not self.is_invitation, not self.is_my_turn, -self.game.pk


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


def listings(games: QuerySet[Game]) -> list[Listing]:
    return [Listing(game, list(game.seats.all())) for game in games.prefetch_related(named_seats())]
