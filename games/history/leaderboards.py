"""The top of each leaderboard, and the reader's own row."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, prefetch_related_objects
from django.utils import timezone

from games.common.site import cached_site
from games.models import Career, Player, Preset, Restriction, Rivalry, Sanction, Standing, Tally
from games.models.players import UNLISTED
from games.models.results import periods
from games.rating import PROVISIONAL_GAMES


class Row(NamedTuple):
    rank: int | None  # None for a reader who has too few games to be ranked.
    standing: Standing
    is_me: bool

    @property
    def figure(self) -> float:
        standing = self.standing
        return standing.points / standing.games if standing.order is None else abs(standing.order)

    @property
    def has_medal(self) -> bool:
        """A high place among few players earns none without a win. A rating's row counts no wins, so `rows` asks."""
        has_won = getattr(self.standing, "has_won", self.standing.wins)
        return self.rank is not None and self.rank <= 3 and bool(has_won)

    @property
    def is_provisional(self) -> bool:
        return self.standing.board == Standing.RATING and self.standing.games < PROVISIONAL_GAMES


def unlisted_players() -> list[int]:
    hidden = Sanction.objects.in_force().filter(kind=Restriction.HIDE).values_list("player", flat=True)
    deleted = Player.objects.filter(is_deleted=True).exclude(kind__in=UNLISTED)  # `rows` leaves those kinds out.
    return list(deleted.values_list("pk", flat=True).union(hidden))


def rows(board: str, period: str, reader: Player | None, unlisted: list[int], *, family: bool, top: int) -> list[Row]:
    """`family` keeps only the reader and those they have finished a game with. Ties share a rank."""
    standings = Standing.objects.filter(board=board, period=periods(timezone.now(), cached_site().zone)[period])
    standings = standings.exclude(player__in=unlisted).exclude(player__in=Player.objects.filter(kind__in=UNLISTED))
    if board == Standing.RATING:
        standings = standings.annotate(has_won=Exists(Career.objects.filter(player=OuterRef("player"), wins__gt=0)))
    if family and reader:
        standings = standings.filter(
            Q(player=reader) | Q(player__in=Rivalry.objects.filter(player=reader).values("other"))
        )
    leaders = list(standings.filter(order__isnull=False).order_by("order", "games", "player_id")[:top])
    orders = [standing.order for standing in leaders]
    me = reader.pk if reader else None
    found = [Row(orders.index(leader.order) + 1, leader, leader.player_id == me) for leader in leaders]
    if reader and not any(row.is_me for row in found) and (mine := standings.filter(player=reader).first()):
        rank = None if mine.order is None else standings.filter(order__lt=mine.order).count() + 1
        found.append(Row(rank, mine, True))
    prefetch_related_objects([row.standing for row in found], "player")
    return found


def usual_table_size(reader: Player | None) -> int:
    """The size at which this reader plays most classic games."""
    tallies = Tally.objects.filter(player=reader, preset=Preset.CLASSIC) if reader else Tally.objects.none()
    return tallies.order_by("-games", "size").values_list("size", flat=True).first() or 3
