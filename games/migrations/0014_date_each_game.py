from collections import defaultdict
from math import inf
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models
from django.db.models import Avg, Count, Sum

_BATCH = 500


def _fill_in(rows: Any, zone: str) -> None:
    by_day = defaultdict(list)
    for pk, ended_at, name in rows.exclude(ended_at=None).values_list("pk", "ended_at", zone):
        by_day[ended_at.astimezone(ZoneInfo(name)).date()].append(pk)
    for day, ids in by_day.items():
        for start in range(0, len(ids), _BATCH):
            rows.filter(pk__in=ids[start : start + _BATCH]).update(day=day)


def date_each_game(apps: Any, schema_editor: Any) -> None:
    """With the day that its own page, or else its club's list, has shown."""
    pads, entries, placings, seats = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Pad", "ClubGame", "Placing", "PadSeat")
    )
    _fill_in(pads, "time_zone")
    entries.update(day=models.Subquery(pads.filter(entry=models.OuterRef("pk")).values("day")))
    _fill_in(entries.filter(day=None), "club__time_zone")
    placings.update(day=models.Subquery(entries.filter(pk=models.OuterRef("entry")).values("day")))
    seats.filter(is_disowned=True).update(is_withdrawn=True)


def _figure(ranking: str, line: list[Any]) -> float | None:
    """Lowest first, and rounded as it then was."""
    _member, games, wins, _podiums, share, points, rounds = line
    if ranking == "points":
        return round(points / rounds, 1) if rounds else None
    figure = {"wins": wins, "win_rate": round(100 * wins / games, 1)}.get(ranking, share and round(100 * share, 1))
    return None if figure is None else -figure


def keep_closed_tables(apps: Any, schema_editor: Any) -> None:
    """From here on halves round up and fewer seats have an average, and neither may crown someone else."""
    seasons, placings = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias) for name in ("Season", "Placing")
    )
    counted = placings.filter(counts=True, member__joined_at__isnull=False, member__merged_into=None)
    sums = {"all_games": Count("*"), "wins": Sum("won"), "podiums": Sum("podium"), "mean_share": Avg("share")}
    for season in seasons.exclude(closed_at=None):
        its = counted.filter(club=season.club_id, ended_at__gte=season.opened_at, ended_at__lt=season.closed_at)
        found = its.values_list("member").annotate(**sums, all_points=Sum("points"), all_rounds=Sum("rounds"))
        lines = [(_figure(season.ranking, list(line)), list(line)) for line in found]
        ranked = [figure for figure, line in lines if figure is not None and line[1] >= season.min_games]
        rows = []
        for figure, line in lines:
            rank = None if figure is None or line[1] < season.min_games else 1 + sum(each < figure for each in ranked)
            rows.append(((rank or inf, inf if figure is None else figure, -line[1], line[0]), [*line, rank]))
        seasons.filter(pk=season.pk).update(kept_table=[row for _order, row in sorted(rows)])


class Migration(migrations.Migration):
    dependencies = [("games", "0013_days_drafts_and_amendments")]
    operations = [
        migrations.RunPython(date_each_game, migrations.RunPython.noop),
        migrations.RunPython(keep_closed_tables, migrations.RunPython.noop),
    ]
