"""The lists that moderators watch."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Club, FormerName, Game, Likeness, LogEntry, Pad, Player, Presence, Seat, Status
from games.models.names import name_key
from games.models.tables import LIVE
from games.players.traces import following
from games.tables.presence import is_here

STUCK_AFTER = timedelta(minutes=15)
FORGOTTEN_AFTER = timedelta(days=7)  # Nobody is waiting any more, though the game keeps.


def live(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(status__in=LIVE, touched_at__gt=timezone.now() - STUCK_AFTER)


def stuck(games: QuerySet[Game]) -> QuerySet[Game]:
    """Nothing has happened for a while, and someone may be waiting. A lone player's game with bots can just sit."""
    is_open = Presence.objects.filter(is_here(), game=OuterRef("pk"))
    has_guest = Seat.objects.filter(game=OuterRef("pk"), player__isnull=False).exclude(player=OuterRef("host"))
    quiet = games.filter(status__in=LIVE, touched_at__lte=timezone.now() - STUCK_AFTER)
    return quiet.filter(Exists(is_open) | (Q(touched_at__gt=timezone.now() - FORGOTTEN_AFTER) & Exists(has_guest)))


def held(games: QuerySet[Game]) -> QuerySet[Game]:
    """Paused by a moderator, so that nobody else can resume them."""
    return games.filter(status=Status.PAUSED, paused_by=None)


def ever_called(part_of_key: str) -> QuerySet[Player]:
    former = FormerName.objects.filter(name_key__contains=part_of_key).values("player")
    deleted = LogEntry.objects.exclude(deleted_name="").values_list("player", "deleted_name").distinct()
    gone = [pk for pk, name in deleted if part_of_key in name_key(name)]
    return Player.objects.filter(Q(name_key__contains=part_of_key) | Q(pk__in=former) | Q(pk__in=gone))


def answerable_for(pad: Pad) -> list[Player]:
    """An evening's pad has no scorekeeper."""
    return [pad.scorekeeper] if pad.scorekeeper else list(keepers_of(pad.club)) if pad.club else []


def keepers_of(club: Club) -> QuerySet[Player]:
    return Player.objects.filter(memberships__in=club.members.active().filter(is_keeper=True)).order_by("pk")


def likenesses() -> QuerySet[Likeness]:
    found = Likeness.objects.filter(sanction__in=following())
    return found.select_related("player", "sanction__player").order_by("-pk")


def games_today(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(touched_at__gte=_midnight())


def players_today(players: QuerySet[Player]) -> QuerySet[Player]:
    seated = Seat.objects.filter(game__in=games_today(Game.objects.all())).values("player")
    return players.filter(Q(pk__in=seated) | Q(date_joined__gte=_midnight()))


def _midnight() -> datetime:
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
