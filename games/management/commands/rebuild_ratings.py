from typing import Any

from django.core.management.base import BaseCommand

from games.models import Result
from games.services import results


class Command(BaseCommand):
    help = "Work out every rating, statistic and leaderboard again from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        results.rebuild()
        self.stdout.write(f"Rebuilt from {Result.objects.count():,} results.")
