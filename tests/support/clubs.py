"""Clubs set up and played in through the services."""

from datetime import timedelta

from django.utils import timezone

from games.clubs.queries import with_figures
from games.clubs.services import clubs, members, play
from games.clubs.standings import periods, standings
from games.engine import Rules
from games.evenings import services as evenings
from games.models import Placing, Player
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.tables import finish_game, stacking

SHORT = Rules(hand=3, rounds=1)


def club_of(keeper, *others, name="The Coop", rules=SHORT, **settings):
    club = clubs.make(keeper, name, "custom", house_rules=rules, **{"min_games": 1, **settings})
    for player in others:
        members.join(club, player, club.token)
    return club


def crowd(size):
    return [Player.objects.create_user(f"Player {number:02}") for number in range(size)]


def member(club, player):
    return club.members.get(player=player)


def dealt(club, winner, *losers):
    """A game of one short round that will place them in the order given."""
    (game,) = {play.play(club, player) for player in (winner, *losers)}
    hands = ["6-6 6-1 6-2", "1-0 2-0 3-0", "4-1 4-2 4-3", "5-2 5-3 5-4"][: 1 + len(losers)]
    with stacking(" | ".join(hands), "0-0 1-1 2-2 2-1 3-1 3-2"):
        return lobby.start(load_table(game.pk), winner)


def played(club, winner, *losers):
    return finish_game(dealt(club, winner, *losers))


def rows(club, period=""):
    club.refresh_from_db()
    return standings(with_figures(club), periods(club).find(period))


def games_and_wins(club, period=""):
    return {row.member.name: (row.games, row.wins) for row in rows(club, period)}


def placings():
    return sorted(str({**row, "id": None}) for row in Placing.objects.values())


def ids(club, people):
    return {member(club, player).pk for player in people}


def drawn(club, keeper, people, size=4, *, is_real=False):
    """The evening, with its next game begun for exactly these people."""
    evening, here = evenings.begin(club, keeper, is_real=is_real), ids(club, people)
    evenings.tick(club, keeper, evening.pk, came=here, went=set(club.members.values_list("pk", flat=True)) - here)
    evenings.draw_tables(club, keeper, evening.pk, here, size, evening.draws)
    evening.refresh_from_db()
    return evening


def tonight(minutes=20):
    """A club's settings, for a game night that is so far off."""
    start = (timezone.now() + timedelta(minutes=minutes)).replace(second=0, microsecond=0)
    return {"night_day": start.weekday(), "night_time": start.time()}
