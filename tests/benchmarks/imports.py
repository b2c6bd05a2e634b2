"""How long it takes to read and import score sheets, and ten times as many."""

import os
import time
from datetime import date, timedelta
from random import Random

SIZES, PLAYERS = (500, 5_000), 5


def paper(games):
    random, rows = Random(games), []
    for number in range(games):
        rows += [[str(date(2000, 1, 1) + timedelta(number))], ["Name", *"0123456", "Total"]]
        for player in random.sample(range(8), PLAYERS):
            points = [random.randrange(30) for _ in range(7)]
            rows.append([f"Player {player:02}", *map(str, points), str(sum(points))])
        rows.append([])
    return rows


def timed(work, *args):
    start = time.perf_counter()
    return work(*args), time.perf_counter() - start


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.core.management import call_command

    from games.pads.services import imports
    from games.sheets import read_scores
    from tests.sheets.test_reader import as_text, workbook
    from tests.support.clubs import club_of, crowd

    call_command("migrate", verbosity=0)
    people = crowd(8)
    print(f"{'games':>6}{'read CSV s':>12}{'read .xlsx s':>14}{'save s':>8}")
    for size in SIZES:
        rows, club = paper(size), club_of(*people)
        games, as_csv = timed(read_scores, as_text(rows))
        _same, as_workbook = timed(read_scores, workbook(("Scores", rows)))
        choices = {str(member): member for member in club.members.all()}
        added, saving = timed(imports.save, club, people[0], games, choices, None)
        print(f"{added:>6}{as_csv:>12.2f}{as_workbook:>14.2f}{saving:>8.2f}")


if __name__ == "__main__":
    main()
