"""A player's online games and those with real tiles, as one list."""

from datetime import date
from heapq import merge
from operator import attrgetter
from typing import Any

from django.db.models import Count, Q, QuerySet

from games._features import FEATURES, Feature, RealGame
from games.models import Outcome, Player, Result
from games.queries import history


def real_rows(
    player: Player,
    opponent: Player | str | None = None,
    rules: str = "",
    result: str = "",
    since: date | None = None,
    until: date | None = None,
    tiles: str = "",
) -> list[tuple[Feature, QuerySet[Any]]]:
    """Filtered as `history.results` is. They were played under none of the site's presets."""
    found = [] if rules or tiles == "online" else [(each, each.real_games(player, opponent)) for each in FEATURES]
    return [
        (feature, history.narrowed(rows, result, since, until).order_by("-ended_at", "-pk"))
        for feature, rows in found
        if rows is not None
    ]


def real_games(player: Player, **filters: Any) -> list[RealGame]:
    return [game for feature, rows in real_rows(player, **filters) for game in feature.describe_real_games(rows)]


def real_figures(player: Player) -> dict[str, int]:
    won = Count("pk", filter=Q(outcome=Outcome.WON, is_void=False))
    sums = [rows.aggregate(games=Count("pk"), wins=won) for _feature, rows in real_rows(player)]
    return {name: sum(each[name] for each in sums) for name in ("games", "wins")}


class AllGames:
    """Newest first, for a Paginator. Only the page that is asked for is read in full."""

    def __init__(self, player: Player, **filters: Any) -> None:
        self._online, self._real = history.results(player, **filters), real_rows(player, **filters)

    def count(self) -> int:
        return self._online.count() + sum(rows.count() for _feature, rows in self._real)

    def __getitem__(self, page: slice) -> list[Result | RealGame]:
        sources = [self._online, *(rows for _feature, rows in self._real)]
        if not any(rows.exists() for rows in sources[1:]):
            return list(history.with_games(self._online[page]))
        newest = [
            [(moment, source, pk) for moment, pk in rows.values_list("ended_at", "pk")[: page.stop]]
            for source, rows in enumerate(sources)
        ]
        shown = list(merge(*newest, reverse=True))[page]
        online, *real = (rows.filter(pk__in=[pk for _, at, pk in shown if at == n]) for n, rows in enumerate(sources))
        games: list[Result | RealGame] = [*history.with_games(online)]
        for (feature, _all), rows in zip(self._real, real, strict=True):
            games += feature.describe_real_games(rows)
        return sorted(games, key=attrgetter("ended_at"), reverse=True)
