"""Game records. A round in play is left out whole."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import engine
from games.engine.record import write_record, write_round
from games.models import Game, Move, Round, Score, Status
from games.tables.snapshot import Table, named_seats


def open_rounds(games: QuerySet[Game]) -> QuerySet[Round]:
    """The rounds whose decks are no longer secret: those scored, and any that the game's closing cut short."""
    is_scored = Exists(Score.objects.filter(round=OuterRef("pk")))
    return Round.objects.filter(is_scored | Q(game__status=Status.ABORTED), game__in=games)


def records(games: QuerySet[Game]) -> dict[str, dict[str, Any]]:
    """By code, for each of these games that has begun."""
    # Rounds before moves: one that ends between the two reads is then left out, not written without its moves.
    rounds = list(open_rounds(games))
    moves = defaultdict(list)
    for round_id, text in Move.objects.filter(round__in=open_rounds(games)).values_list("round", "text").iterator():
        moves[round_id].append(text)
    written = defaultdict(list)
    for round_ in rounds:
        written[round_.game_id].append(write_round(round_.tiles, moves[round_.pk], round_.salt))

    begun = games.filter(Exists(Round.objects.filter(game=OuterRef("pk"))))
    return {
        game.code: write_record(
            game.rules,
            [seat.name for seat in game.seats.all()],
            written[game.pk],
            # A record has one way to say that a seat cannot win.
            [seat.index for seat in game.seats.all() if seat.has_left or seat.was_stood_in],
            ended_early=game.ended_early,
        )
        for game in begun.prefetch_related(named_seats()).iterator(500)
    }


class Played(NamedTuple):
    """One round, from its deal."""

    positions: list[engine.Round]
    movers: list[str]  # The `Move.By` of each move.


def played_through(table: Table, rounds: Sequence[Round], number: int) -> Played:
    """`rounds` are the game's, from the first."""
    round_ = rounds[number - 1]
    used = [earlier.double for earlier in rounds[: number - 1]]
    dealt = engine.deal(table.game.rules, len(table.seats), round_.tiles, used)
    made = list(round_.moves.values_list("text", "by"))
    moves = (engine.parse_move(text) for text, _ in made)
    return Played(list(accumulate(moves, engine.Round.play, initial=dealt)), [by for _, by in made])
