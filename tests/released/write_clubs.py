"""As `write_site.py`, for a release that has guests, clubs and score pads."""

import json
import runpy
import sys
from contextlib import redirect_stdout
from pathlib import Path

import django
import time_machine
from django.conf import settings
from django.core.management import call_command


def write(shown):
    from django.test import Client
    from games.clubs._services import members
    from games.clubs._services import moderation as club_rulings
    from games.pads._services import moderation as pad_rulings
    from games.pads._services import pads
    from games.queries.records import records
    from games.queries.table import load_table
    from games.services import _guests, reports
    from games.services.moderation.rulings import Ruling

    from games.models import Player
    from tests.support.clubs import club_of, played
    from tests.support.pads import fill, start
    from tests.support.tables import PASSWORD, moves, start_game

    call_command("demo", games=4)
    ruling = Ruling(Player.objects.get(username="Marigold"), "Be kind")
    ada, bo, cy = (Player.objects.create_user(name, PASSWORD) for name in ("Ada", "Bo", "Cy"))
    playing = moves(start_game(ada, _guests.make("Gus"), hands="6-6 6-1 5-4 3-3 2-0 | 6-2 6-3 4-1 5-0 1-1"), "6-2@6-6")

    club, gone = club_of(ada, bo, cy, name="Rude Club"), club_of(bo, name="Gone Club")
    played(club, ada, bo, cy)
    pad = start(ada, "Ada", "Bo", club=club, rounds=3)
    fill(pad, (0, 10))
    pads.add_latecomer(pad, ada, "Cy", 40)
    fill(pad, (5, 0, 7), first=2)
    pads.set_left(pad, ada, 2, has_left=True)
    fill(pad, (0, 3), first=3)
    hidden = start(bo, "Rude", "Ruder")

    filed = {"club": reports.report_case(club, bo, "name"), "pad": reports.report_case(hidden, ada, "name")}
    filed["gone"] = reports.report_case(gone, ada, "name")
    club_rulings.rename(ruling, club, "The Coop")
    club_rulings.rename(ruling, gone, "Going")
    pad_rulings.set_hidden(ruling, hidden, is_hidden=True)
    members.leave(gone, bo)

    browser = Client()
    browser.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    return {
        **shown(records, load_table),
        "codes": {"playing": playing.game.code, "club": club.code, "pad": pad.code, "hidden": hidden.code},
        "reports": {name: report.pk for name, report in filed.items()},
        "standings": browser.get(f"/clubs/{club.code}/standings.csv").text,
        "history": b"".join(browser.get("/history.csv")).decode(),
        "session": browser.cookies["sessionid"].value,
    }


if __name__ == "__main__":
    first = runpy.run_path(str(Path(__file__).with_name("write_site.py")))  # `tests` is the release's own.
    settings.SECRET_KEY = first["SECRET_KEY"]
    django.setup()
    with time_machine.travel(first["WRITTEN_AT"]), redirect_stdout(sys.stderr):
        written = write(first["shown"])
    print(json.dumps(written))
