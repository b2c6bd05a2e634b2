"""A database with many finished games. Their scores are made up, since playing 100,000 would take hours."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.engine import places, preset
from games.management.commands.rebuild_ratings import rebuild
from games.models import Game, Player, Result, Seat


@transaction.atomic
def fill(games):
    """One player for each 20 games, and one regular who is in every 20th. Returns the regular and a frequent rival."""
    random, now = Random(1), timezone.now()
    names = [f"player {number}" for number in range(games // 20)]
    players = Player.objects.bulk_create(Player(username=name, name_key=name) for name in names)
    for start in range(0, games, 2000):
        rows = {Game: [], Seat: [], Result: []}
        for number in range(start, min(start + 2000, games)):
            size = random.randint(2, 4)
            first = random.randrange(1, len(players) - 8)
            people = random.sample(players[first : first + 8], size)
            if number % 20 == 19:
                people = [players[0], *random.sample(players[1:30], size - 1)]
            _add_game(rows, people, now - timedelta(days=365) * (1 - number / games), random)
        for model, objects in rows.items():
            model.objects.bulk_create(objects)
    rebuild()
    return players[0], players[1]


def _add_game(rows, people, ended_at, random):
    name = random.choice(["classic"] * 4 + ["quick"])
    rules, with_bot = preset(name), random.random() < 0.2
    sitters = people + [None] * with_bot
    shared = {"preset": name, "is_public": random.random() < 0.5, "ended_at": ended_at}
    game = Game(host=people[0], capacity=5, rule_values=rules.to_dict(), status="finished", **shared)
    game.is_rated = not with_bot and random.random() < 0.6
    rows[Game].append(game)
    points = [[None] * (7 - rules.rounds) + [random.randrange(30) for _ in range(rules.rounds)] for _ in sitters]
    totals = [sum(filter(None, row)) for row in points]
    for index, (player, place) in enumerate(zip(sitters, places(totals), strict=True)):
        mine = {"game": game, "player": player, "total": totals[index], "place": place}
        rows[Seat].append(Seat(index=index, bot_name="" if player else "Nugget", **mine))
        if player:
            rows[Result].append(
                Result(
                    outcome="won" if place == 1 else "lost",
                    points=points[index],
                    code=game.code,
                    opponents=",".join(str(other.pk) if other else "Nugget" for other in sitters if other != player),
                    times_out=1,
                    feet=3,
                    rules_key=rules.key,
                    size=len(sitters),
                    with_bots=with_bot,
                    rated_place=place if game.is_rated else None,
                    **mine,
                    **shared,
                )
            )
