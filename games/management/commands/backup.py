import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.hosting import backups
from games.management.restoring import require_whole
from games.management.serving import tidily_if_stopped


class Command(BaseCommand):
    help = "Write the whole site to FILE, as it stood at one moment. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or a folder for one that is named by the time")

    def handle(self, *args: Any, **options: Any) -> None:
        file = Path(options["file"]).expanduser()
        # Such as a stick that is not plugged in.
        if str(options["file"]).endswith(("/", os.sep)) and not file.is_dir():
            raise CommandError(f"No backup was made: there is no folder {file}.")
        require_whole()
        if not backups.has_tables():
            where = connection.settings_dict["NAME"] or settings.DATA_DIR
            raise CommandError(f"There is no site at {where}. Check CHICKENFOOT_DATA_DIR and DATABASE_URL.")
        try:
            if file.is_dir():
                file /= backups.own_name()
            if file.exists():
                raise FileExistsError(file)
            with tidily_if_stopped():
                backups.write(file)
        except FileExistsError:
            raise CommandError(
                f"{file} already exists, and a backup never overwrites. Choose another name, or name only the folder."
            ) from None
        except OSError as error:
            raise CommandError(f"No backup was made: cannot write {file}: {error.strerror}.") from None
        except backups.BackupFailed as error:
            raise CommandError(f"No backup was made: {error}.") from None
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
