from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from games.clubs.services import placings
from games.common.locks import lock_site
from games.models import Pad, Player, Result
from games.pads.services import results
from games.results import sums


class Command(BaseCommand):
    help = "Work out every rating, statistic and leaderboard again from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild()
        self.stdout.write(f"Rebuilt from {Result.objects.count():,} results.")


@transaction.atomic
def rebuild() -> None:
    """Every rating, sum and placing again, from the results and the pads alone."""
    lock_site("results")
    sums.recount(Player.objects.all())
    sums.rate_from(0)
    placings.rebuild()
    results.recount(Pad.objects.all())
