import json
import multiprocessing
import os
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import LEVELS
from games.bots.arena import confidence_interval, play_bout
from games.engine import PRESETS, BadRules, Rules, preset
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS


class Command(BaseCommand):
    help = "Play bots against each other, with seats rotated, and print win rates and thinking times."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bots", default="hard,easy", help=f"a level for each seat, from {', '.join(LEVELS)}")
        parser.add_argument("--games", type=int, default=100)
        parser.add_argument("--seed", default="1", help="the same seed gives the same games")
        parser.add_argument("--records", type=Path, help="write the games to this file, as JSON Lines")
        parser.add_argument("--rules", choices=PRESETS, default="classic")
        parser.add_argument("--house-rules", default="", help="changes to those rules, such as draw=wait,target=100")
        parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="processes to play in")

    def handle(self, *args: Any, **options: Any) -> None:
        levels, games = options["bots"].lower().replace(",", " ").split(), options["games"]
        if unknown := [level for level in levels if level not in LEVELS]:
            raise CommandError(f"There is no bot called {unknown[0]!r}. Choose from {', '.join(LEVELS)}.")
        if games < 1 or options["jobs"] < 1:
            raise CommandError("--games and --jobs must be 1 or more.")
        rules = _changed(
            preset(options["rules"], max(MIN_PLAYERS, min(len(levels), MAX_PLAYERS))), options["house_rules"]
        )
        try:
            rules.check_players(len(levels))
        except BadRules as error:
            raise CommandError(f"--bots: {error}.") from None

        wins = [0.0] * len(levels)
        thinking: list[list[float]] = [[] for _ in levels]
        with ExitStack() as stack:
            try:
                records = options["records"] and stack.enter_context(options["records"].open("w", encoding="utf-8"))
            except OSError as error:
                raise CommandError(f"cannot write {options['records']}: {error.strerror}") from None
            pool = stack.enter_context(multiprocessing.get_context("spawn").Pool(min(options["jobs"], games)))
            bouts = pool.imap(partial(play_bout, levels, rules, str(options["seed"])), range(games))
            for bout in tqdm(bouts, total=games, desc="Playing", unit="game"):
                for entrant in range(len(levels)):
                    wins[entrant] += bout.shares[entrant]
                    thinking[entrant] += bout.thinking[entrant]
                if records:
                    records.write(json.dumps(bout.record) + "\n")

        self.stdout.write(f"{'bot':<8}{'wins':>7}  {'95% interval':<16}{'ms a choice: median':>21}{'p99':>8}")
        for level, won, seconds in zip(levels, wins, thinking, strict=True):
            low, high = confidence_interval(won, games)
            ordered = sorted(seconds) or [0.0]
            median, p99 = (1000 * ordered[int(share * len(ordered))] for share in (0.5, 0.99))
            self.stdout.write(
                f"{level:<8}{won / games:>7.1%}  {f'{low:.1%} to {high:.1%}':<16}{median:>21.2f}{p99:>8.2f}"
            )


def _changed(rules: Rules, written: str) -> Rules:
    pairs = (change.partition("=") for change in written.replace(",", " ").split())
    changes = {name.lower(): int(value) if value.isdecimal() else value for name, _equals, value in pairs}
    kept = {name: value for name, value in rules.to_dict().items() if name != "rounds" or "set" not in changes}
    try:
        return Rules.from_dict(kept | changes)
    except BadRules as error:
        raise CommandError(f"--house-rules: {error}.") from None
