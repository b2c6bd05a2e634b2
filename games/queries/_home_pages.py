"""What `lobby.py` reads for one player, read once for many."""

from collections import defaultdict
from collections.abc import Set
from typing import NamedTuple

from games.models import Block, Game, Seat, Status
from games.models.games import OPEN
from games.queries.lobby import MAX_LISTED, Listing, games_to_watch, open_tables

_READ = 2 * MAX_LISTED  # So that a list is still full without the tables that are not for one viewer.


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
