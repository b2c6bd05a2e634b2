import sqlite3
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games.common.outages import is_disk_full
from games.hosting import backup_files, backups, copying, drafts
from games.management import restoring
from games.management.serving import tidily_if_stopped
from games.models import Player


class Command(BaseCommand):
    help = "Make this site the one in a backup or an old data folder, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or a data folder")
        parser.add_argument("--replace", action="store_true", help="if there is a site here, back it up and replace it")

    def handle(self, *args: Any, **options: Any) -> None:
        file = options["file"].expanduser()
        with tidily_if_stopped(), restoring.restoring_alone(), drafts.folder_in(settings.DATA_DIR) as folder:
            try:
                file = restoring.database_in(file) if file.is_dir() else file
                # A copy, since an older backup must be migrated, and the original should stay as it is.
                copy, is_log_whole = restoring.copy_with_log(file, folder)
                identity = self.restore(file, copy, may_replace=options["replace"] or restoring.was_cut_short())
            except backups.BackupFailed as error:
                raise CommandError(f"Nothing was restored, since this site must be backed up first: {error}.") from None
            except (OSError, DatabaseError, sqlite3.Error, copying.LaterVersion) as error:
                if is_disk_full(error):
                    raise CommandError("Nothing was restored: the disk is full. Make room, and try again.") from None
                raise CommandError(f"cannot restore {file}: {getattr(error, 'strerror', None) or error}.") from None
        self.stdout.write(f"Restored {Player.objects.count():,} players and their games.")
        if identity.left_out:
            names = " and ".join(identity.left_out)
            self.stdout.write(f"A backup leaves out {names}. If still wanted, fill in {settings.SETTINGS_FILE}")
        if identity.key is None:
            self.stderr.write(
                "This file does not hold the site's secret key. To keep everyone signed in, copy the old site's "
                f"secret_key into {settings.DATA_DIR} before you start the site."
            )
        if not is_log_whole:
            raise CommandError(f"{file}-wal is damaged part of the way through, so its later changes are lost.")

    def restore(self, file: Path, copy: Path, *, may_replace: bool) -> restoring.Identity:
        with copying.opened(copy) as source:
            if not any(app == "games" for app, _name in copying.loader_for(source).applied_migrations):
                raise CommandError(f"{file} is not a Chicken Foot backup.")
            identity = restoring.identity_of(file, copy, source)
            restoring.require_usable(identity)
            self.make_way(may_replace=may_replace)
            call_command("migrate", interactive=False, verbosity=0)
            call_command("migrate", database=source.alias, interactive=False, verbosity=0)
            # The key changes as late as it can, and changes back if the commit fails.
            settings.RESTORED_FILE.touch()
            with ExitStack() as changeover, transaction.atomic():
                sign_ins = list(Session.objects.all()) if identity.key in (None, settings.SECRET_KEY) else []
                _load(source)
                _keep_later(sign_ins)
                changeover.enter_context(restoring.changing_over(file))
                changeover.enter_context(restoring.installed(identity, copy.parent))
        return identity

    def make_way(self, *, may_replace: bool) -> None:
        advice = "To keep a copy of it and restore over it, add --replace."
        if restoring.is_own_damaged():
            if not may_replace:
                raise CommandError(f"This site's database is damaged. {advice}")
            self.stdout.write(f"The damaged database is kept in {restoring.set_own_aside()}")
        elif backups.has_players() and not restoring.was_cut_short():  # The first try has kept it, under its own key.
            if not may_replace:
                raise CommandError(f"This site already has players. {advice}")
            self.stdout.write(f"The site as it was is kept in {backups.keep(backup_files.BEFORE_RESTORE)}")


def _load(source: BaseDatabaseWrapper) -> None:
    models = apps.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {backup_files.TABLE}")  # If a backup was put in the database's place.
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        copying.copy_rows(models, source, connections[DEFAULT_DB_ALIAS])
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _keep_later(sign_ins: list[Session]) -> None:
    """A device that was added since the backup stays signed in, if its player is in there."""
    seals = {(str(player.pk), player.get_session_auth_hash()) for player in Player.objects.only("password")}

    def still_holds(session: dict[str, Any]) -> bool:
        return (session.get(auth.SESSION_KEY), session.get(auth.HASH_SESSION_KEY)) in seals

    Session.objects.bulk_create([each for each in sign_ins if still_holds(each.get_decoded())], ignore_conflicts=True)
