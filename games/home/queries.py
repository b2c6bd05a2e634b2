"""What the home page lists, read once for all who have it open."""

from collections import defaultdict
from collections.abc import Set
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Block, Game, Presence, Seat, Status
from games.models.tables import LIVE, OPEN
from games.tables.presence import is_here
from games.tables.render.listings import Card, Listing, card_of, listings

MAX_LISTED = 20
MAX_OWN_LISTED = 100  # The latest played. Games that are put by have no limit of their own.
GRACE = timedelta(seconds=30)
_READ = 2 * MAX_LISTED  # So that a list is still full without the tables that are not for one viewer.


def _attended(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that a player has open, with a little grace for a reload or a hiccup in the Wi-Fi."""
    lately = timezone.now() - GRACE
    sitters = Presence.objects.filter(game=OuterRef("pk"), game__seats__player=F("player"))
    return games.filter(Exists(sitters.filter(is_here() | Q(gone_at__gt=lately))) | Q(touched_at__gt=lately))


class PublicTable(NamedTuple):
    card: Card
    hidden_from: frozenset[int | None]


def public_tables() -> dict[str, list[PublicTable]]:
    """Those `to_join`, which have a free seat, and those `to_watch`. The newest come first."""
    public = _attended(Game.objects.filter(is_public=True)).order_by("-pk")
    waiting = public.filter(status=Status.WAITING, rematch_of=None).alias(taken=Count("seats"))
    to_join = listings(waiting.filter(taken__lt=F("capacity"))[:_READ])
    barred = Game.barred.through.objects.filter(game__in=[each.game for each in to_join]).values_list("game", "player")
    seated = {seat.player_id for each in to_join for seat in each.seats}
    blocks = list(Block.objects.filter(Q(player__in=seated) | Q(blocked__in=seated)).values_list("player", "blocked"))

    def unwelcome(listing: Listing) -> list[int]:
        game, either_way = listing.game, [*blocks, *(pair[::-1] for pair in blocks)]
        deciders = {seat.player_id for seat in listing.seats} if game.is_pickup else {game.host_id}
        shunned = [pk for by, pk in (either_way if game.is_pickup else blocks) if by in deciders]
        return [*(pk for at, pk in barred if at == game.pk), *shunned]

    def hidden(listing: Listing, *others: int) -> PublicTable:
        seated = (seat.player_id for seat in listing.seats if seat.player_id)
        return PublicTable(card_of(listing), frozenset([*seated, *others]))

    return {
        "to_join": [hidden(each, *unwelcome(each)) for each in to_join],
        "to_watch": list(map(hidden, listings(public.filter(status__in=LIVE)[:_READ]))),
    }


def open_games(player_ids: Set[int]) -> dict[int, set[tuple[int, int]]]:
    """The id and version of each game that these players have a seat in, or an invitation to. Not daily deals."""
    seats = Seat.objects.filter(player__in=player_ids, has_left=False, game__status__in=OPEN, game__deal=None)
    invitations = Game.invited.through.objects.filter(player__in=player_ids, game__status=Status.WAITING)
    found: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for places in (invitations, seats.order_by("-game__touched_at")):
        for player_id, game_id, version in places.values_list("player", "game", "game__version"):
            if len(found[player_id]) < MAX_OWN_LISTED:
                found[player_id].add((game_id, version))
    return found
