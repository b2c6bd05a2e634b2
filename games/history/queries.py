"""One player's games and figures, online and with real tiles."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from heapq import merge
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Exists, F, Model, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from games.engine import Rules
from games.models import Career, Kind, Outcome, PadSeat, Player, Preset, Result, Rivalry, Seat, Tally
from games.models.names import name_key
from games.pads.queries import named_lines, told_apart
from games.tables.snapshot import named_seats

CHARTED_GAMES = 50
REGULAR_GAMES = 2  # Someone played this often is a regular opponent.
MAX_RIVALS = 20
MAX_TALLIES = 12
M = TypeVar("M", bound=Model)
Opponent = list[Player] | str | None  # Text is a bot's name, or one that is written on a pad.


class Wanted(NamedTuple):
    """Which games to list."""

    opponent: Opponent = None
    rules: str = ""  # A preset or a key.
    tiles: str = ""
    result: str = ""
    since: date | None = None  # Both days are included.
    until: date | None = None


EVERY_GAME = Wanted()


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


def summary(player: Player) -> dict[str, Any]:
    """What history/figures.html shows."""
    found = figures(player)
    return {"figures": found, "played": games_played(player), "like": next(iter(found.tallies), None)}


def house_rules_played(player: Player) -> list[Rules]:
    """The most played first."""
    sums = Tally.objects.filter(player=player, preset=Preset.CUSTOM).values_list("rules_key").annotate(all=Sum("games"))
    return [Rules.from_key(key) for key, _games in sums.order_by("-all", "rules_key")[:MAX_TALLIES]]


def rivals(player: Player) -> list[Rivalry]:
    regulars = Rivalry.objects.filter(player=player, games__gte=REGULAR_GAMES)
    return list(regulars.select_related("other").order_by("-games", "other")[:MAX_RIVALS])


def head_to_head(player: Player, other: Player) -> Rivalry | None:
    return Rivalry.objects.filter(player=player, other=other).first()


def opponents_called(player: Player, name: str) -> list[Player]:
    """Guests' names are not the site's, so only a game together can say who is meant, and that may be several."""
    online = Result.objects.filter(game__in=player.results.values("game")).values("player")
    real = PadSeat.objects.filter(pad__in=player.pad_seats.values("pad")).exclude(player=None).values("player")
    met = Player.objects.filter(Q(pk__in=online) | Q(pk__in=real), is_deleted=False).exclude(pk=player.pk)
    account = Player.objects.named(name).exclude(pk=player.pk)
    if found := list(account.filter(pk__in=met)):
        return found
    guests = met.filter(kind=Kind.GUEST)
    return [each for each in guests if name_key(name) in (name_key(each.name), name_key(str(each)))] or list(account)


def results(player: Player, wanted: Wanted = EVERY_GAME) -> QuerySet[Result]:
    """Newest first. An online game's date is the reader's own."""
    opponent, rules, tiles, result, since, until = wanted
    found = player.results.none() if tiles == "real" else player.results.order_by("-pk")
    if isinstance(opponent, list):
        found = found.filter(Exists(Result.objects.filter(game=OuterRef("game"), player__in=opponent)))
    elif opponent:
        its_seat = Seat.objects.filter(game=OuterRef("game"), bot_name=opponent, was_stood_in=False)
        found = found.filter(Exists(its_seat), with_bots=True)
    if rules:
        found = found.filter(Q(preset=rules) | Q(rules_key=rules))
    bounds = {"ended_at__gte": since, "ended_at__lt": until and until + timedelta(days=1)}
    return _that_ended(found, result).filter(**{test: _midnight(day) for test, day in bounds.items() if day})


def _that_ended(found: QuerySet[M], result: str) -> QuerySet[M]:
    return found.filter(outcome=result, is_void=False) if result else found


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


def pad_seats(player: Player, wanted: Wanted = EVERY_GAME) -> QuerySet[Any]:
    """Their games with real tiles, which were played under none of the site's presets."""
    opponent, rules, tiles, result, since, until = wanted
    found = player.pad_seats.filter(is_disowned=False, pad__ended_at__isnull=False, pad__is_hidden=False)
    if opponent:
        is_name = isinstance(opponent, str)
        them = Q(written_name__iexact=opponent) if is_name else Q(player__in=opponent, is_disowned=False)
        found = found.filter(Exists(PadSeat.objects.filter(them, pad=OuterRef("pad"))))
    dated = found.annotate(ended_at=F("pad__ended_at"), is_void=Q(pad__flaw="void")).order_by("-ended_at", "-pk")
    bounds = {"pad__day__gte": since, "pad__day__lte": until}
    dated = dated.filter(**{test: day for test, day in bounds.items() if day})
    return dated.none() if rules or tiles == "online" else _that_ended(dated, result)


def with_pads(found: QuerySet[Any]) -> list[PadSeat]:
    seats = list(found.select_related("pad").prefetch_related(named_lines("pad__seats")))
    for seat in seats:
        told_apart(list(seat.pad.seats.all()))
    return seats


def real_figures(player: Player) -> dict[str, int]:
    won = Count("pk", filter=Q(outcome=Outcome.WON, is_void=False))
    return pad_seats(player).aggregate(games=Count("pk"), wins=won)


class AllGames:
    """Newest first, for a Paginator. Only the page that is asked for is read in full."""

    def __init__(self, player: Player, wanted: Wanted) -> None:
        self._online, self._real = results(player, wanted), pad_seats(player, wanted)

    def count(self) -> int:
        return self._online.count() + self._real.count()

    def __getitem__(self, page: slice) -> Sequence[Result | PadSeat]:
        if not self._real.exists():
            return with_games(self._online[page])
        sources = self._online, self._real
        newest = [
            [(moment, source, pk) for moment, pk in rows.values_list("ended_at", "pk")[: page.stop]]
            for source, rows in enumerate(sources)
        ]
        shown = list(merge(*newest, reverse=True))[page]
        online, real = (rows.filter(pk__in=[pk for _, at, pk in shown if at == n]) for n, rows in enumerate(sources))
        return sorted([*with_games(online), *with_pads(real)], key=attrgetter("ended_at"), reverse=True)
