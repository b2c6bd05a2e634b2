import logging
from argparse import ArgumentParser
from datetime import timedelta
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from tqdm import tqdm

from games.common.refusals import Refusal
from games.management import samples
from games.management.commands.rebuild_ratings import rebuild

SPAN = timedelta(days=60)
MAX_GAMES = 100_000


class Command(BaseCommand):
    help = "Fill an empty site with sample players and games, and print a sign-in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=80, help="how many to play (default 80)")

    def handle(self, *args: Any, **options: Any) -> None:
        games = options["games"]
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}.")
        call_command("migrate", interactive=False, verbosity=0)
        try:
            players = samples.sample_players()
        except Refusal as refusal:
            raise CommandError(f"{refusal} Point CHICKENFOOT_DATA_DIR at an empty folder.") from None

        logging.getLogger("games").setLevel(logging.WARNING)  # A line for each game would break up the progress bar.
        now, random = timezone.now(), Random()
        for to_go in tqdm(range(games - 1, -1, -1), desc="Playing", unit="game"):
            if to_go or players[0].dependants.exists():
                samples.play_sample_game(players, now - SPAN * to_go / games, random)
            else:
                samples.sample_family(players, random)
        samples.sample_club(players)
        samples.sample_pads(players, random)
        samples.sample_daily_deals(players, random)
        rebuild()
        samples.file_sample_reports(players)
        moderator = samples.sample_moderator()
        self.stdout.write(f"Sign in as {players[0]} with the password {samples.new_password(players[0])}")
        self.stdout.write(f"For /admin/, sign in as {moderator} with the password {samples.new_password(moderator)}")
