import sqlite3
import tempfile
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from games.management._site_files import copy_with_log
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
                copy, is_log_whole = copy_with_log(Path(options["file"]), Path(folder))
                open_backup(str(copy))
                copy_everything()
            except (OSError, DatabaseError, sqlite3.Error) as error:
                raise CommandError(f"cannot restore {options['file']}: {error}") from None
            finally:
                if SOURCE in connections:
                    connections[SOURCE].close()
        self.stdout.write(f"Restored {Player.objects.count():,} players and their games.")
        if _has_another_key():
            self.stderr.write(f"To keep everyone signed in, copy the old site's secret_key into {settings.DATA_DIR}")
        if not is_log_whole:
            raise CommandError(
                f"{options['file']}-wal is damaged part of the way through, so its later changes are lost."
            )


def _has_another_key() -> bool:
    try:
        for session in Session.objects.order_by("-expire_date")[:1]:
            signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return True
    return False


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
