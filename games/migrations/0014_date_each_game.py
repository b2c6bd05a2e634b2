from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models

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


class Migration(migrations.Migration):
    dependencies = [("games", "0013_days_drafts_and_amendments")]
    operations = [migrations.RunPython(date_each_game, migrations.RunPython.noop)]
