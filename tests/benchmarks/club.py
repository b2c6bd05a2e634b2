"""How long a big club's pages take. Its scores are made up, since playing 5,000 games would take long."""

import os
import statistics
import time
from datetime import timedelta
from random import Random

MEMBERS, GAMES, YEARS = 50, 5_000, 10
REQUESTS, LIMIT_MS = 21, 100


def fill():
    """Tables of four to six, over ten years with two seasons each, and an evening for everyone under way."""
    from django.utils import timezone

    from games.clubs.services import placings
    from games.engine import Rules, places
    from games.evenings import services as evenings
    from games.models import ClubGame, Game
    from games.results.outcome import Finish
    from tests.support.clubs import club_of, crowd

    random, people, span = Random(1), crowd(MEMBERS), timedelta(days=365 * YEARS)
    club, began = club_of(*people, rules=Rules(), min_games=3), timezone.now() - span
    for number in range(2 * YEARS):
        opened_at, closed_at = (began + span * each / (2 * YEARS) for each in (number, number + 1))
        club.seasons.create(name=f"Season {number}", opened_at=opened_at, closed_at=closed_at)
    club.seasons.filter(name=f"Season {2 * YEARS - 1}").update(closed_at=None)
    like = {
        "host": people[0],
        "capacity": 6,
        "preset": "classic",
        "rule_values": club.rule_values,
        "status": "finished",
    }
    games = Game.objects.bulk_create(Game(ended_at=began + span * n / GAMES, **like) for n in range(GAMES))
    tables = []
    entries = (ClubGame(club=club, game=game, ended_at=game.ended_at, day=game.ended_at.date()) for game in games)
    for entry in ClubGame.objects.bulk_create(entries):
        scores = {
            player: [random.randrange(30) for _ in range(7)] for player in random.sample(people, random.randint(4, 6))
        }
        ranked = zip(scores.items(), places(list(map(sum, scores.values()))), strict=True)
        tables.append((entry, [placings.Line(Finish(sum(own), at), own, who.pk) for (who, own), at in ranked]))
    placings.store(tables)
    evening, here = evenings.begin(club, people[0], is_real=False), set(club.members.values_list("pk", flat=True))
    evenings.tick(club, people[0], evening.pk, came=here)
    evenings.draw_tables(club, people[0], evening.pk, here, 4, 0)
    return club, people[0], evening


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.test import Client

    call_command("migrate", verbosity=0)
    with transaction.atomic():
        club, keeper, evening = fill()
    client, me = Client(), keeper.memberships.get().pk
    client.force_login(keeper)
    pages = ["", "standings/", "standings/?period=all", "records/?period=all", "champions/", "games/?period=all"]
    pages += [f"games/?period=all&member={me}&show=wins", "games/?period=all&page=240", "members/"]
    pages += [
        f"members/{me}/?period=all",
        "settings/",
        f"evenings/{evening.pk}/",
        "standings.csv?period=all",
        "games.csv",
        "games.xlsx",
    ]

    def timed(path):
        connection.close()  # As the server does after each request.
        start = time.perf_counter()
        assert client.get(path).status_code == 200
        return 1000 * (time.perf_counter() - start)

    print(f"A club of {MEMBERS} members and {GAMES:,} games: median ms")
    for name, path in {"home": "/", **{page or "club": club.get_absolute_url() + page for page in pages}}.items():
        median = statistics.median(timed(path) for _ in range(REQUESTS))
        print(f"{name:<44}{median:>7.1f}{'  over the target' if median > LIMIT_MS and '.' not in name else ''}")


if __name__ == "__main__":
    main()
