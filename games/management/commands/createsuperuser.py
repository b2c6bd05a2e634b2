from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connection

from games.models import Player


class Command(createsuperuser.Command):
    """Django's own, which may also be the first thing that is run on a new site."""

    def execute(self, *args: Any, **options: Any) -> Any:
        if Player._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        return super().execute(*args, **options)
