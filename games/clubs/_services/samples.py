"""A sample club, for `chickenfoot demo`."""

from datetime import time, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs._models import Club, ClubGame, Member
from games.clubs._services import clubs, members
from games.models import Game, Player, Status
from games.models.games import Preset


@transaction.atomic
def sample_club(players: list[Player]) -> None:
    """Of all the sample players, with their private games in two seasons. Follow it with `results.rebuild`."""
    keeper, now = players[0], timezone.now()
    club = Club.objects.first() or _make(keeper, [*players[1:], *keeper.dependants.all()])
    games = Game.objects.filter(status=Status.FINISHED, is_public=False, club_games=None)
    ClubGame.objects.bulk_create(ClubGame(club=club, game=game) for game in games)
    if not club.seasons.exists():
        turned = now - timedelta(days=30)
        club.seasons.create(name="The Egg Cup", opened_at=now - timedelta(days=61), closed_at=turned)
        club.seasons.create(name="The Golden Feather", opened_at=turned)


def _make(keeper: Player, others: list[Player]) -> Club:
    club = clubs.make(keeper, "The Sunday Coop", Preset.CLASSIC, face="owl", night_day=6, night_time=time(16))
    for player in others:
        members.enrol(club, player, Member.Status.ACTIVE)
    return club
