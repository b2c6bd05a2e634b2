import os
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copy a SQLite site to FILE, as it stood at one moment. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise CommandError(f"There is no site at {source}. Check CHICKENFOOT_DATA_DIR.")
        if file.exists():
            raise CommandError(f"{file} already exists, and a backup never overwrites. Choose another name.")
        draft = file.with_name(f"{file.name}.{os.getpid()}.part")
        try:
            draft.touch(mode=0o600)  # It holds password hashes and the decks of rounds in play.
            with closing(sqlite3.connect(source)) as site, closing(sqlite3.connect(draft)) as copy:
                site.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # So that the copy is one file.
            draft.rename(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"cannot write {file}: {error}") from None
        finally:
            draft.unlink(missing_ok=True)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
