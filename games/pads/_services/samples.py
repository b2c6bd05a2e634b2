"""Sample pads, for `chickenfoot demo`."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.models import Player
from games.pads._services import entries, pads


def sample_pads(players: list[Player], random: Random) -> None:
    """In the sample club: a past game with someone who is only a name, and a pad that is half filled in."""
    keeper, names = players[0], [player.name for player in players[:3]]
    club = keeper.memberships.get().club
    totals = [(name, random.randint(40, 130)) for name in (*names, "Great-uncle Olaf")]
    pads.add_past_game(keeper, club, timezone.localdate() - timedelta(days=400), totals)
    if not keeper.pads.filter(ended_at=None).exists():
        pad = pads.start(keeper, club, names, 6, 7)
        for number in (1, 2, 3):
            for seat in range(len(names)):
                kind = "out" if seat == number - 1 else "score"
                entries.write(pad, keeper, entries.Entry(f"{number}-{seat}", kind, number, seat, random.randint(2, 25)))
