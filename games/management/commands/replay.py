import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.record import BadRecord, Replay
from games.management.files import printable, read_file
from games.replays.record_file import MAX_FILE_BYTES, replay_file


class Command(BaseCommand):
    help = "Check game records against the rules, and print their scores."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record, or JSON Lines with a record a line; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")

    def handle(self, *args: Any, **options: Any) -> None:
        all_legal = True
        for number, outcome in enumerate(replay_file(read_file(options["file"], MAX_FILE_BYTES)), 1):
            all_legal &= isinstance(outcome, Replay)
            if options["json"]:
                self.stdout.write(json.dumps(as_json(outcome)))
            else:
                text = score_sheet(outcome) if isinstance(outcome, Replay) else complaint(outcome)
                self.stdout.write(printable(f"Record {number}: {text}\n\n"))
        if not all_legal:
            sys.exit(1)


def as_json(outcome: Replay | BadRecord) -> dict[str, Any]:
    if isinstance(outcome, BadRecord):
        return {"error": str(outcome), "round": outcome.round, "move": outcome.move}
    return {key: getattr(outcome, key) for key in ("doubles", "scores", "totals", "winners", "turn", "legal")}


def complaint(error: BadRecord) -> str:
    where = "".join(f", {name} {count}" for name, count in (("round", error.round), ("move", error.move)) if count)
    return f"not legal{where}: {error}"


def score_sheet(game: Replay) -> str:
    # A name must not be able to steer the terminal.
    names = ["".join(letter if letter.isprintable() else "?" for letter in name[:40]) for name in game.players]
    labels = [f"{name} (left)" if seat in game.left else name for seat, name in enumerate(names)]
    by_double = dict(zip(game.doubles, game.scores, strict=False))
    columns = range(game.rules.set + 1)
    width = max(map(len, labels))
    lines = [
        f"double-{game.rules.set}, {len(game.scores)} of {game.rules.rounds} rounds played",
        " " * width + "".join(f"{double:>5}" for double in columns) + "  Total",
    ]
    for seat, label in enumerate(labels):
        cells = "".join(f"{by_double[double][seat] if double in by_double else '.':>5}" for double in columns)
        lines.append(f"{label:<{width}}{cells}{game.totals[seat]:>7}")
    if game.ended_early:
        lines.append("The players agreed to finish here.")
    if game.rules.is_reached(game.totals):
        lines.append(f"A total has reached {game.rules.target}, which ends the game.")
    if game.is_over:
        lines.append(f"Won by {' and '.join(names[seat] for seat in game.winners) or 'nobody'}.")
    elif game.turn is not None:
        lines.append(f"{names[game.turn]} is to move: {', '.join(game.legal)}")
    if game.fingerprints_checked:
        lines.append(f"The deck matches its fingerprint in {game.fingerprints_checked} of {len(game.rounds)} rounds.")
    return "\n".join(lines)
