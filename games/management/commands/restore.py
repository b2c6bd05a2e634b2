import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from games.models import Player

SOURCE = "backup"
BATCH = 2000


class Command(BaseCommand):
    help = "Load a backup into an empty site, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        if Player.objects.exists():
            raise CommandError("This site already has players. Restore into an empty data folder or database.")
        with tempfile.TemporaryDirectory() as folder:
            try:
                # A copy, since an older backup must be migrated, and the original should stay as it is.
                open_backup(_whole_copy(Path(options["file"]), folder))
                copy_everything()
            except (OSError, DatabaseError, sqlite3.Error) as error:
                raise CommandError(f"cannot restore {options['file']}: {error}") from None
            finally:
                if SOURCE in connections:
                    connections[SOURCE].close()
        self.stdout.write(f"Restored {Player.objects.count():,} players and their games.")


def _whole_copy(file: Path, folder: str) -> str:
    """A site that was killed has its latest changes in a log beside its file."""
    copy, log = shutil.copyfile(file, Path(folder, "site")), Path(f"{file.resolve()}-wal")
    if has_log := log.exists() and log.stat().st_size > 0:
        shutil.copyfile(log, f"{copy}-wal")
    with closing(sqlite3.connect(copy)) as database:
        _busy, pages_in_log, _moved = database.execute("PRAGMA wal_checkpoint").fetchone()
        is_sound = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        is_live_file = database.execute("PRAGMA journal_mode").fetchone() == ("wal",)  # No backup is.
        has_players = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_player'").fetchone() and (
            database.execute("SELECT 1 FROM games_player").fetchone()
        )
    if has_log and (pages_in_log < 1 or not is_sound):
        raise CommandError(f"{log} is damaged, or is another site's log. To restore without it, move it away.")
    if not is_sound:
        raise CommandError(f"{file} is damaged. Try an earlier backup.")
    if is_live_file and not has_players:
        raise CommandError(
            f"{file} holds no players. If the site had some, they are in {log.name}: put that beside it."
        )
    return str(copy)


def open_backup(path: str) -> None:
    sqlite = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[SOURCE] = connections.configure_settings(sqlite)["default"]
    loader = MigrationLoader(connections[SOURCE])
    applied = {key for key in loader.applied_migrations if key[0] == "games"}
    if not applied:
        raise CommandError("That file is not a Chicken Foot backup.")
    if applied - loader.disk_migrations.keys():
        raise CommandError("That backup is from a later version of Chicken Foot. Upgrade first.")
    call_command("migrate", database=SOURCE, interactive=False, verbosity=0)


@transaction.atomic
def copy_everything() -> None:
    """Ids and all. Foreign keys are checked at the commit, so the order of tables is no matter."""
    models = apps.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(SOURCE).iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using("default").bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
