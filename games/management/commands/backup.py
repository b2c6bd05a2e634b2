from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.hosting._services import backups


class Command(BaseCommand):
    help = "Copy a SQLite site to FILE, as it stood at one moment. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        file, source = options["file"], backups.database()
        if not backups.are_possible():
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if not (source.exists() and source.stat().st_size):
            raise CommandError(f"There is no site at {source}. Check CHICKENFOOT_DATA_DIR.")
        if file.exists():
            raise CommandError(f"{file} already exists, and a backup never overwrites. Choose another name.")
        try:
            backups.write(file)
        except backups.BackupFailed as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
