"""Run in a checkout of a release, this makes a site with its code, and prints who can get in and how.

    python -P write_backup.py FILE

`9216394/backup.sqlite3.gz` is FILE, and `9216394/backup.json` what was printed.
"""

import json
import sys
from contextlib import redirect_stdout

import django
from django.conf import settings
from django.core.management import call_command


def write(file):
    from django.test import Client
    from games.people import _links, _services
    from games.services import _guests

    from games.models import Player
    from tests.support.tables import PASSWORD, moves, start_game

    call_command("demo", games=3)
    ada, gus = Player.objects.create_user("Ada", PASSWORD), _guests.make("Gus")
    moves(start_game(ada, gus, hands="6-6 6-1 5-4 3-3 2-0 | 6-2 6-3 4-1 5-0 1-1"), "6-2@6-6")
    link, sessions = _links.path_for(_services.add(ada, "Great Aunt", is_child=False)), {}
    for player in (ada, gus):
        (browser := Client()).force_login(player)
        sessions[player.name] = browser.cookies["sessionid"].value
    call_command("backup", file)
    return {"key": settings.SECRET_KEY, "link": link, "sessions": sessions}


if __name__ == "__main__":
    settings.SECRET_KEY = "only for the released site in the tests"
    settings.SESSION_COOKIE_AGE *= 100  # So that they outlast the test.
    django.setup()
    with redirect_stdout(sys.stderr):
        written = write(sys.argv[1])
    print(json.dumps(written))
