from collections import defaultdict
from typing import Any

from django.db import migrations, models

STAND_IN = "(stand-in)"


def _rows(apps: Any, schema_editor: Any, *names: str) -> list[Any]:
    return [apps.get_model("games", name).objects.using(schema_editor.connection.alias) for name in names]


def unname_stand_ins(apps: Any, schema_editor: Any) -> None:
    """A seat that was kept for someone who never came was recorded under the name of the bot that minded it."""
    seats, results, placings = _rows(apps, schema_editor, "Seat", "Result", "Placing")
    names = defaultdict(set)
    for game_id, name in seats.filter(player=None, was_stood_in=True).values_list("game", "bot_name"):
        names[game_id].add(name)
    for game_id, bots in names.items():
        for result in results.filter(game=game_id):
            result.opponents = ",".join(STAND_IN if who in bots else who for who in result.opponents.split(","))
            result.save(update_fields=["opponents"])
        placings.filter(entry__game=game_id, player=None, name__in=bots).update(name=STAND_IN)
    seats.filter(kept_for_account__is_deleted=True).update(kept_for="", kept_for_account=None)


def uncredit_latecomers(apps: Any, schema_editor: Any) -> None:
    """They were credited with going out, and with feet, in rounds that were played before they came."""
    seats, results, careers, rounds, moves = _rows(apps, schema_editor, "Seat", "Result", "Career", "Round", "Move")
    for result in results.filter(joined_round__gt=1):
        index = seats.get(game=result.game_id, player=result.player_id).index
        earlier = rounds.filter(game=result.game_id, number__lt=result.joined_round)
        played = moves.filter(round__in=earlier, seat=index, text__contains="@").values_list("text", flat=True)
        feet = sum(len(set(text.partition("@")[0].split("-"))) == 1 for text in played)
        outs = earlier.filter(went_out=index).count()
        less = {"times_out": models.F("times_out") - outs, "feet": models.F("feet") - feet}
        results.filter(pk=result.pk).update(**less)
        if not (result.is_void or result.outcome in ("unfinished", "stood_in")):
            careers.filter(player=result.player_id).update(**less)


def decline_requests_for_guests_seats(apps: Any, schema_editor: Any) -> None:
    """Such a request is now a `Claim`, which only its asker's browser can make. They are told, and can ask again."""
    (requests,) = _rows(apps, schema_editor, "JoinRequest")
    requests.filter(state="open", seat__player__isnull=False).update(state="declined")


class Migration(migrations.Migration):
    dependencies = [("games", "0011_one_person_on_every_device")]

    operations = [
        migrations.RunPython(unname_stand_ins, migrations.RunPython.noop),
        migrations.RunPython(uncredit_latecomers, migrations.RunPython.noop),
        migrations.RunPython(decline_requests_for_guests_seats, migrations.RunPython.noop),
    ]
