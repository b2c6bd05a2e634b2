"""A backup before any migration, whichever command makes it."""

from typing import Any

from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS

from games.hosting._services import backups


def back_up_first(using: str, plan: list[tuple[Any, bool]], **kwargs: Any) -> None:
    if plan and using == DEFAULT_DB_ALIAS and backups.has_tables():
        migration, is_backwards = plan[0]
        try:
            backups.keep(f"before-{'undoing_' * is_backwards}{migration.app_label}_{migration.name[:4]}")
        except backups.BackupFailed as error:
            raise CommandError(f"The site was not upgraded, since it must be backed up first: {error}.") from None
