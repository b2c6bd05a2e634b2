"""One player's games and figures."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple, TypeVar

from django.db.models import Count, Exists, Model, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from games.engine import Rules
from games.models import Career, Outcome, Player, Result, Rivalry, Seat, Tally
from games.models.games import Preset
from games.models.players import Kind
from games.queries.table import named_seats

CHARTED_GAMES = 50
REGULAR_GAMES = 2  # Someone played this often is a regular opponent.
MAX_RIVALS = 20
MAX_TALLIES = 12

M = TypeVar("M", bound=Model)


class Figures(NamedTuple):
    career: Career
    tallies: list[Tally]  # The most played first.
    rated: Result | None  # The latest game that moved the rating.


def games_played(player: Player) -> dict[str, int]:
    """All the games in their list, and those among them that were neither won nor lost."""
    return player.results.aggregate(
        all=Count("pk"),
        unfinished=Count("pk", filter=Q(outcome=Outcome.UNFINISHED, is_void=False)),
        stood_in=Count("pk", filter=Q(outcome=Outcome.STOOD_IN, is_void=False)),
        voided=Count("pk", filter=Q(is_void=True)),
    )


def figures(player: Player) -> Figures:
    return Figures(
        Career.objects.filter(player=player).first() or Career(),
        list(Tally.objects.filter(player=player).order_by("-games", "rules_key", "size")[:MAX_TALLIES]),
        _rated(player).first(),
    )


def house_rules_played(player: Player) -> list[Rules]:
    """The most played first."""
    sums = Tally.objects.filter(player=player, preset=Preset.CUSTOM).values_list("rules_key").annotate(all=Sum("games"))
    return [Rules.from_key(key) for key, _games in sums.order_by("-all", "rules_key")[:MAX_TALLIES]]


def rivals(player: Player) -> list[Rivalry]:
    regulars = Rivalry.objects.filter(player=player, games__gte=REGULAR_GAMES)
    return list(regulars.select_related("other").order_by("-games", "other")[:MAX_RIVALS])


def head_to_head(player: Player, other: Player) -> Rivalry | None:
    return Rivalry.objects.filter(player=player, other=other).first()


def guest_opponents(player: Player) -> QuerySet[Player]:
    """The latest first. Their names are not the site's, so only a game together can say who is meant."""
    together = Result.objects.filter(game__in=player.results.values("game")).values("player")
    guests = Player.objects.filter(kind=Kind.GUEST, is_deleted=False, pk__in=together)
    return guests.exclude(pk=player.pk).order_by("-pk")


def results(
    player: Player,
    opponent: Player | str | None = None,
    rules: str = "",
    result: str = "",
    since: date | None = None,
    until: date | None = None,
    tiles: str = "",
) -> QuerySet[Result]:
    """Newest first. An opponent given as text is a bot's name, and `rules` is a preset or a key.

    Dates are the reader's own, and both are included.
    """
    found = player.results.none() if tiles == "real" else player.results.order_by("-pk")
    if isinstance(opponent, Player):
        found = found.filter(Exists(Result.objects.filter(game=OuterRef("game"), player=opponent)))
    elif opponent:
        found = found.filter(Exists(Seat.objects.filter(game=OuterRef("game"), bot_name=opponent)), with_bots=True)
    if rules:
        found = found.filter(Q(preset=rules) | Q(rules_key=rules))
    return narrowed(found, result, since, until)


def narrowed(found: QuerySet[M], result: str, since: date | None, until: date | None) -> QuerySet[M]:
    if result:
        found = found.filter(outcome=result, is_void=False)
    if since:
        found = found.filter(ended_at__gte=_midnight(since))
    if until:
        found = found.filter(ended_at__lt=_midnight(until + timedelta(days=1)))
    return found


def with_games(found: QuerySet[Result]) -> list[Result]:
    """Fetched after slicing, so that skipping to a late page never joins the rows that it skips."""
    return list(found.prefetch_related("game", named_seats("game__seats")))


def totals_over_time(player: Player, like: Tally) -> list[tuple[datetime, int]]:
    found = player.results.filter(rules_key=like.rules_key, size=like.size, is_void=False, place__isnull=False)
    found = found.filter(ended_early=False).exclude(joined_round__gt=1)
    return list(found.order_by("-pk").values_list("ended_at", "total")[:CHARTED_GAMES])[::-1]


def rating_over_time(player: Player) -> list[tuple[datetime, int]]:
    latest = _rated(player).values_list("ended_at", "rating")[:CHARTED_GAMES]
    return [(moment, rating or 0) for moment, rating in latest][::-1]


def _rated(player: Player) -> QuerySet[Result]:
    return player.results.filter(rating__isnull=False).order_by("-pk")


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
