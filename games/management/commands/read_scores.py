import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.files import printable, read_file
from games.sheets import MAX_BYTES, AmbiguousDates, ReadGame, SheetError, read_scores


class Command(BaseCommand):
    help = "Show the games that a club's import would read from a CSV, TSV or .xlsx score sheet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--dates", choices=["dmy", "mdy"], default="", help="whether the day or the month is first")
        parser.add_argument("--running", action="store_true", help="read rounds that have no total as running totals")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            content = read_file(options["file"], MAX_BYTES)
            games = read_scores(content, options["dates"], are_running=options["running"])
        except (SheetError, CommandError) as error:
            reason = f"{error} Use --dates dmy or --dates mdy." if isinstance(error, AmbiguousDates) else str(error)
            if not options["json"]:
                raise CommandError(reason) from None
            self.stdout.write(json.dumps({"error": reason}))
            sys.exit(1)
        if options["json"]:
            self.stdout.write(json.dumps({"games": list(map(_as_json, games))}))
            return
        for game in games:
            totals = ", ".join(f"{line.name} {line.total}" for line in game.lines)
            self.stdout.write(printable(f"{game.date.date() if game.date else 'No date'}: {totals}"))


def _as_json(game: ReadGame) -> dict[str, Any]:
    return {
        "date": game.date and game.date.date().isoformat(),
        "totals": {line.name: line.total for line in game.lines},
    }
