"""The `chickenfoot` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class


def main() -> None:
    if sys.argv[1:2] in (["replay"], ["arena"], ["read_scores"]):
        # Skips the settings, so that these, which need no database, never create a data folder.
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chickenfoot_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Chicken Foot cannot start: {error}")
