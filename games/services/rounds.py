"""The steps of a round. Each runs inside `changing`, on the table that it yields."""

import secrets

from django.utils.translation import gettext as _

from games import engine
from games.models import Move, Player, Round, Score, Seat, Status
from games.queries.table import Table
from games.services import pacing, results
from games.services.refusals import Refusal, illegal


def require_seat(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player.pk)
    if seat is None:
        raise Refusal(_("You do not have a seat at this table."))
    return seat


def shuffled(highest: int) -> list[engine.Tile]:
    deck = list(engine.full_set(highest))
    secrets.SystemRandom().shuffle(deck)
    return deck


def deal_next(table: Table) -> None:
    game = table.game
    deck = shuffled(game.rules.set)
    table.position = engine.deal(game.rules, len(table.seats), deck, list(table.scores))
    table.round = Round.objects.create(
        game=game, number=len(table.scores) + 1, deck=",".join(map(str, deck)), double=table.position.board.opener.high
    )
    game.seats.update(is_ready=False)
    for seat in table.seats:
        seat.is_ready = False
    game.status = Status.PLAYING
    game.due_at = pacing.next_move_due(table)


def apply_move(table: Table, move: engine.Move, by: Move.By) -> None:
    """Make a move for the seat in turn. Every move, whoever chose it, comes through here."""
    seat = table.to_move
    if seat is None or table.position is None or table.round is None:
        raise Refusal(_("No round is being played just now."))
    try:
        table.position = table.position.play(move)
    except engine.IllegalMove as error:
        raise illegal(error.fault) from None
    game = table.game
    Move.objects.create(game=game, version=game.version, round=table.round, seat=seat.index, text=str(move), by=by)
    game.due_at = pacing.next_move_due(table)
    if table.position.ending:
        _score(table, table.round, table.position.points)


def _score(table: Table, round_: Round, points: tuple[int, ...]) -> None:
    Score.objects.bulk_create(Score(round=round_, seat=seat, points=points[seat.index]) for seat in table.seats)
    table.scores[round_.double] = points
    if len(table.scores) == table.game.rules.rounds:
        results.end_game(table, Status.FINISHED)
    else:
        table.game.status = Status.BETWEEN
