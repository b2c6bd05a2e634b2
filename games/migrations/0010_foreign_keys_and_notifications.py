from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def _to(model: str, related_name: str) -> Any:
    return models.ForeignKey(model, django.db.models.deletion.SET_NULL, null=True, related_name=related_name)


def _check_now(schema_editor: Any) -> None:
    """PostgreSQL will not alter a table that has checks waiting."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def point_at_clubs_and_pads(apps: Any, schema_editor: Any) -> None:
    """A report about one that has since been deleted keeps its name, in the evidence."""
    _check_now(schema_editor)
    database = schema_editor.connection.alias
    reports, log = (apps.get_model("games", name).objects.using(database) for name in ("Report", "LogEntry"))
    for kind in ("club", "pad"):
        existing = apps.get_model("games", kind).objects.values("pk")
        reports.filter(case_kind=kind, case_id__in=existing).update(**{kind: models.F("case_id")})
        for entry, about in apps.get_model("games", f"{kind}ruling").objects.using(database).values_list("entry", kind):
            log.filter(pk=entry).update(**{kind: about})


def take_late_leavers_out_of_averages(apps: Any, schema_editor: Any) -> None:
    """Part of a latecomer's total is not their own, whether or not they stayed to the end."""
    left = apps.get_model("games", "Placing").objects.using(schema_editor.connection.alias).filter(mark="left")
    online = left.filter(entry__game__seats__player=models.F("player"), entry__game__seats__joined_round__gt=1)
    on_pads = left.filter(
        entry__pad__seats__mark="left",
        entry__pad__seats__total=models.F("total"),
        entry__pad__seats__joined_round__gt=1,
    )
    for placings in (online, on_pads):
        placings.update(points=0, rounds=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_coming_back_and_withheld_links")]

    operations = [
        migrations.AddField("report", "club", _to("games.club", "reports")),
        migrations.AddField("report", "pad", _to("games.pad", "reports")),
        migrations.AddField("logentry", "club", _to("games.club", "log")),
        migrations.AddField("logentry", "pad", _to("games.pad", "log")),
        migrations.RunPython(point_at_clubs_and_pads),
        migrations.RunPython(take_late_leavers_out_of_averages),
        migrations.RemoveField("report", "case_kind"),
        migrations.RemoveField("report", "case_id"),
        migrations.DeleteModel("ClubRuling"),
        migrations.DeleteModel("PadRuling"),
        migrations.RenameModel("Letter", "Notification"),
        migrations.AlterField(
            "notification",
            "player",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, django.db.models.deletion.CASCADE, related_name="notifications"
            ),
        ),
    ]
