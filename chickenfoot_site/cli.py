"""The `chickenfoot` command."""

import gc
import os
import sys
from argparse import ArgumentParser

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError

from games.common.outages import is_disk_full


def main() -> None:
    gc.set_threshold(50_000)  # Loading and migrating make little garbage. The server sets its own, in asgi.py.
    if sys.argv[1:2] in (["replay"], ["arena"], ["read_scores"]):
        # Skips the settings, so that these, which need no database, never create a data folder.
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        return
    if sys.argv[1:2] == ["serve"]:
        _take_public_url()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chickenfoot_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Chicken Foot cannot start: {error}")
    except (DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        if is_disk_full(error):
            sys.exit("The disk is full. Make room, and try again.")
        if isinstance(error, OSError):
            raise
        sys.exit(
            f"The database cannot be used: {error}\nIf the site is new or has just been upgraded, run `serve` or "
            "`migrate` first. Otherwise check CHICKENFOOT_DATA_DIR and DATABASE_URL."
        )


def _take_public_url() -> None:
    """The settings are worked out from it, and they are loaded before a command reads its flags."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--public-url")
    if url := parser.parse_known_args()[0].public_url:
        os.environ["CHICKENFOOT_PUBLIC_URL"] = url
