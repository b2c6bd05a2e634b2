"""Run in a checkout of a release, this fills an empty site and prints what that release shows of it."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import django
import time_machine
from django.conf import settings
from django.core.management import call_command

SECRET_KEY = "only for the released site in the tests"
WRITTEN_AT = datetime(2026, 12, 20, 12, tzinfo=UTC)
TIED = "4-2 4-1 6-5 5-4 1-0 | 6-3 0-0 4-3 3-0 6-1 | 3-2 5-3 6-6 6-0 2-1 | 5-1 6-2 6-4 1-1 2-2 | 3-3 5-0 4-0 3-1 5-5"


def shown(records, load_table):
    """What no upgrade may change. It is given these two by the release, and by today's code."""
    from games.models import Game

    tables = {game.code: load_table(game.pk) for game in Game.objects.all()}
    return {
        "records": records(Game.objects.all()),
        "tables": {
            code: [table.game.status, table.totals, table.position and str(table.position.hands)]
            for code, table in tables.items()
        },
    }


def write():
    from django.test import Client
    from games.queries.records import records
    from games.queries.table import load_table
    from games.services import accounts, chat, lobby, pausing, rematch, reports, results, samples
    from games.services.moderation import players
    from games.services.moderation import reports as queue
    from games.services.moderation.rulings import Ruling

    from games.models import Player
    from games.models.players import Restriction
    from tests.support.tables import PASSWORD, finish_game, fresh, moves, start_game, when_due, won_by

    call_command("migrate", verbosity=0)
    sampled, random = samples.sample_players(), Random(1)
    for days in range(6, 0, -1):
        samples.play_sample_game(sampled, WRITTEN_AT - timedelta(days=days), random)
    results.rebuild()
    ruling = Ruling(samples.sample_moderator(), "Be kind")
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Anna", "\u0410nna", "Moderator", "Işıl Çelik", "Rude Name"]
    names += ["Leaver Later", "Leaver Earlier"]
    ada, bo, cy, di, ed, *_, renamed, later, earlier = (Player.objects.create_user(name, PASSWORD) for name in names)

    hands = "6-6 6-1 6-3 5-1 3-1 | 6-2 6-5 2-0 5-0 4-0"
    tied = finish_game(start_game(ada, bo, cy, di, ed, hands=TIED, yard="4-4 5-2", rules={"rounds": 1}, is_rated=True))
    timed_out = finish_game(when_due(start_game(di, ed, hands=hands, clock_seconds=30, rules={"rounds": 1})))
    playing = moves(start_game(ada, bo, hands=hands), "6-2@6-6")
    paused = pausing.pause(start_game(ada, cy, hands=hands, clock_seconds=30), cy)
    stranded = lobby.leave(start_game(di, ed, hands=hands, clock_seconds=30), di)
    while stranded.game.due_at:
        stranded = when_due(stranded)
    offered = rematch.accept(won_by(bo, cy), bo)

    rowdy = start_game(cy, renamed, later, earlier)
    for author, text in ((later, "Goodbye soon"), (earlier, "Goodbye now"), (renamed, "Birdbrain")):
        chat.say(rowdy, author, text)
    report = reports.report(cy, "abuse", "Again", table=fresh(rowdy), message=renamed.messages.get())
    players.sanction(ruling._replace(report=report), bo, Restriction.MUTE, timedelta(days=7))
    players.rename(ruling, renamed, "Polite Name")
    queue.close(ruling, reports.report(cy, "name", subject=earlier))
    accounts.delete_account(earlier)

    browser = Client()
    browser.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    games = {"tied": tied, "timed_out": timed_out, "playing": playing, "paused": paused, "stranded": stranded}
    codes = {name: table.game.code for name, table in {**games, "offered": offered}.items()}
    return {
        **shown(records, load_table),
        "codes": codes,
        "report": report.pk,
        "session": browser.cookies["sessionid"].value,
    }


if __name__ == "__main__":
    settings.SECRET_KEY = SECRET_KEY
    django.setup()
    with time_machine.travel(WRITTEN_AT):
        print(json.dumps(write()))
