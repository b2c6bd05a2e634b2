"""Fills in the new columns from what was already stored, and corrects what was wrong.

`restore` runs this on a second connection, so every query names its database.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import Count, Q
from django.utils import timezone

from games.bots import BOT_NAMES
from games.models.names import name_key, shapes
from games.rating import Skill, rate

Rows = Callable[[str], Any]  # From a model's name to all of its rows.


def shape_names(rows: Rows) -> None:
    players = list(rows("Player").only("username"))
    for player in players:
        vars(player).update(shapes(player.username))
    rows("Player").bulk_update(players, ["shape", "shape_in_capitals"], 500)
    for entry in rows("LogEntry").filter(act="rename", player__is_deleted=False).order_by("pk"):
        name = entry.detail.partition(" → ")[0]
        rows("FormerName").create(player_id=entry.player_id, name=name, name_key=name_key(name), **shapes(name))


def count_moves_made_for_people(rows: Rows) -> None:
    moves = rows("Move").filter(game__ended_at__isnull=False, by__in=["timeout", "stand_in", "imposed"])
    counts = {
        "clock_moves": Count("pk", filter=Q(by="timeout")),
        "stand_in_moves": Count("pk", filter=~Q(by="timeout")),
    }
    for found in list(moves.order_by().values("game", "seat").annotate(**counts)):
        seat = rows("Seat").filter(game=found.pop("game"), index=found.pop("seat"))
        seat.update(**found)
        rows("Result").filter(**seat.values("game", "player").get()).update(**found)


def rate_again(rows: Rows) -> None:
    """Ties were rated wrongly, and every later rating rests on them. Which games count has not changed."""
    skills: dict[int, Skill] = {}
    rated = list(rows("Result").filter(rating__isnull=False).order_by("pk"))
    for _game, results in groupby(rated, key=lambda result: result.game_id):
        game = list(results)
        before = [skills.get(result.player_id, Skill()) for result in game]
        left = [seat for seat, result in enumerate(game) if result.outcome == "left"]
        for result, old, new in zip(game, before, rate(before, [each.rated_place for each in game], left), strict=True):
            result.mu, result.sigma, result.rating, result.rating_change = *new[:2], new.rating, new.rating - old.rating
            skills[result.player_id] = new
    figures = ["mu", "sigma", "rating", "rating_change"]
    rows("Result").bulk_create(rated, 500, update_conflicts=True, unique_fields=["id"], update_fields=figures)
    for player_id, skill in skills.items():
        rows("Standing").filter(board="rating", player=player_id).update(order=-skill.rating)


def trace_evidence(rows: Rows) -> None:
    """Evidence held names alone. One that belongs to nobody is that of a deleted account, and should have gone."""
    for report in rows("Report").select_related("subject"):
        evidence = report.evidence
        lines = evidence.get("chat", [])
        names = {*evidence.get("players", ()), *(line["name"] for line in lines)} - {"", *BOT_NAMES}
        owners = {name: _owner(rows, report, name) for name in names}
        gone = {name for name, owner in owners.items() if owner is None}
        if "players" in evidence:
            evidence["player_ids"] = [owners.get(name) for name in evidence["players"]]
            evidence["players"] = ["" if name in gone else name for name in evidence["players"]]
            evidence["chat"] = [line for line in lines if line["name"] not in gone]
        for line in lines:
            line["player"] = owners.get(line["name"])
            said = rows("Message").filter(game=report.game_id, author=line["player"], text=line["text"])
            line["id"] = report.message_id if line["is_reported"] else said.values_list("pk", flat=True).first()
        rows("Report").filter(pk=report.pk).update(evidence=evidence)
        if report.subject and report.subject.is_deleted:
            thanks = rows("Letter").filter(player=report.reporter_id, act="close_report", detail=evidence["name"])
            thanks.update(detail="")
    rows("Report").filter(reporter__is_deleted=True).update(note="")


def _owner(rows: Rows, report: Any, name: str) -> int | None:
    """Who had this name when the report was made."""
    if report.subject_id and name == report.evidence["name"]:
        return int(report.subject_id)
    renamed = rows("LogEntry").filter(act="rename", detail__startswith=f"{name} → ", made_at__gte=report.made_at)
    for entry in renamed.select_related("player").order_by("pk")[:1]:
        return None if entry.player.is_deleted else int(entry.player_id)
    namesake = rows("Player").filter(username=name, date_joined__lte=report.made_at).first()
    return int(namesake.pk) if namesake else None


def end_lifted_sanctions_in_letters(rows: Rows) -> None:
    for lifted in rows("Sanction").filter(lifted_at__isnull=False):
        told = rows("Letter").filter(player=lifted.player_id, act=lifted.kind, reason=lifted.reason, until=lifted.until)
        told.filter(made_at__lte=lifted.lifted_at).update(until=lifted.lifted_at)


def free_stranded_tables(rows: Rows) -> None:
    for game in rows("Game").filter(status="waiting", rematch_of__isnull=False):
        stayed = rows("Seat").filter(game__rematch=game, has_left=False, player__is_deleted=False)
        missing = stayed.exclude(player__seats__game=game).exclude(player__in=game.barred.all())
        game.invited.set(missing.values_list("player", flat=True)[: game.capacity - game.seats.count()])
    present = rows("Seat").filter(player__isnull=False, has_left=False, stand_in="", timeouts=0)
    waiting_for_nobody = rows("Game").filter(status="between", due_at=None).exclude(pk__in=present.values("game"))
    waiting_for_nobody.update(due_at=timezone.now())


def forwards(apps: Any, schema_editor: Any) -> None:
    for step in (
        shape_names,
        count_moves_made_for_people,
        rate_again,
        trace_evidence,
        end_lifted_sanctions_in_letters,
        free_stranded_tables,
    ):
        step(lambda model: apps.get_model("games", model).objects.using(schema_editor.connection.alias))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_names_watchers_and_stand_ins")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
