"""Gives each evening a code, and each of its tables the number that its page showed."""

from collections import Counter
from typing import Any

from django.db import migrations

from games.models.codes import new_code


def name_evenings(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    evenings, entries = (apps.get_model("games", name).objects.using(database) for name in ("Evening", "ClubGame"))
    for pk in list(evenings.values_list("pk", flat=True)):
        evenings.filter(pk=pk).update(code=new_code())
    tables: Counter[tuple[int, int]] = Counter()
    for pk, evening_id, draw in list(entries.exclude(evening=None).order_by("pk").values_list("pk", "evening", "draw")):
        tables[evening_id, draw] += 1
        entries.filter(pk=pk).update(table_number=tables[evening_id, draw])


class Migration(migrations.Migration):
    dependencies = [("games", "0015_game_night")]
    operations = [migrations.RunPython(name_evenings, migrations.RunPython.noop)]
