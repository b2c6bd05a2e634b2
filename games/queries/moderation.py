"""The lists that moderators watch."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games._features import FEATURES
from games.models import FormerName, Game, Player, Presence, Report, Seat, Status
from games.models.games import LIVE
from games.queries.presence import is_here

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


def reports_kept_from(moderator: Player) -> QuerySet[Report]:
    """Those about a moderator, or about a game of theirs. A superuser has nobody above them, and so sees all."""
    if moderator.is_superuser:
        return Report.objects.none()
    about_mine = Q(game__in=moderator.seats.values("game"))
    for feature in FEATURES:
        if (cases := feature.own_cases(moderator)) is not None:
            about_mine |= Q(case_kind=cases.model._meta.model_name, case_id__in=cases.values("pk"))
    return Report.objects.filter(Q(subject=moderator) | about_mine).exclude(reporter=moderator)


def reports_for(moderator: Player) -> QuerySet[Report]:
    return Report.objects.exclude(pk__in=reports_kept_from(moderator))


def ever_called(part_of_key: str) -> QuerySet[Player]:
    former = FormerName.objects.filter(name_key__contains=part_of_key).values("player")
    return Player.objects.filter(Q(name_key__contains=part_of_key) | Q(pk__in=former))


def games_today(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(touched_at__gte=_midnight())


def players_today(players: QuerySet[Player]) -> QuerySet[Player]:
    seated = Seat.objects.filter(game__in=games_today(Game.objects.all())).values("player")
    return players.filter(Q(pk__in=seated) | Q(date_joined__gte=_midnight()))


def _midnight() -> datetime:
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
