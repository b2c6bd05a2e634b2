import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.files import printable, read_file
from games.sheets import MAX_BYTES, Question, ReadGame, Remark, SheetError, read_scores
from games.sheets.advice import NO, YES

_QUESTIONS_SHOWN = 5
_FLAGS = {"dates": "Use --dates dmy or --dates mdy.", "running": "Use --running or --points."}


class Command(BaseCommand):
    help = "Show the games that a club's import would read from a CSV, TSV, .xlsx, .xls or .ods score sheet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--dates", choices=["dmy", "mdy"], help="whether the day or the month is first")
        rounds = parser.add_mutually_exclusive_group()
        rounds.add_argument("--running", action="store_true", help="read rounds that have no total as running totals")
        rounds.add_argument("--points", action="store_true", help="read them as points, even if they never fall")

    def handle(self, *args: Any, **options: Any) -> None:
        advice = {"dates": options["dates"], "running": YES if options["running"] else NO if options["points"] else ""}
        try:
            report = read_scores(
                read_file(options["file"], MAX_BYTES), {key: said for key, said in advice.items() if said}
            )
            if report.questions:
                said = [*map(_asked, report.questions), *([] if report.games else map(_passed, report.passed_over))]
                raise CommandError("\n".join(said[:_QUESTIONS_SHOWN]))
        except (SheetError, CommandError) as error:
            if not options["json"]:
                raise CommandError(str(error)) from None
            self.stdout.write(json.dumps({"error": str(error)}))
            sys.exit(1)
        if options["json"]:
            passed_over = list(map(str, report.passed_over))
            self.stdout.write(json.dumps({"games": list(map(_as_json, report.games)), "passed_over": passed_over}))
            return
        for game in report.games:
            totals = ", ".join(f"{line.name} {line.total}" for line in game.lines)
            self.stdout.write(printable(f"{game.date.date() if game.date else 'No date'}: {totals}"))
        for remark in report.passed_over:
            self.stderr.write(printable(_passed(remark)), style_func=str)


def _passed(remark: Remark) -> str:
    return f"Passed over. {remark}"


def _asked(question: Question) -> str:
    flags = {_FLAGS[choice.key] for choice in question.choices if choice.key in _FLAGS}
    return " ".join([str(question), *flags])


def _as_json(game: ReadGame) -> dict[str, Any]:
    return {
        "date": game.date and game.date.date().isoformat(),
        "totals": {line.name: line.total for line in game.lines},
    }
