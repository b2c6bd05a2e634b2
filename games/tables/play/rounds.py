"""The steps of a round. Each runs inside `changing`, on the table that it yields."""

import secrets

from django.utils.translation import gettext as _

from games import engine
from games.common.refusals import Refusal
from games.engine import Fault
from games.models import Move, Round, Score, Seat, Status
from games.tables import move_sql
from games.tables.changes import update_seat
from games.tables.play import ending, pacing
from games.tables.snapshot import Table


def shuffled(highest: int) -> list[engine.Tile]:
    deck = list(engine.full_set(highest))
    secrets.SystemRandom().shuffle(deck)
    return deck


def deal_next(table: Table) -> None:
    game, number = table.game, len(table.scores) + 1
    deck = table.deal.deck(number) if table.deal else shuffled(game.rules.set)
    table.position = engine.deal(game.rules, len(table.seats), deck, list(table.scores))
    table.round = Round.objects.create(
        game=game,
        number=number,
        salt=secrets.token_hex(16),
        deck=",".join(map(str, deck)),
        double=table.position.board.opener.high,
    )
    table.movers = ()
    Seat.objects.filter(game=game).update(is_ready=False, hold="")
    for seat in table.seats:
        seat.is_ready, seat.hold = False, ""
    game.status = Status.PLAYING
    game.position_version = game.version
    pacing.begin_turn(table)


def deal_when_ready(table: Table) -> None:
    """Between rounds: deal if all are ready. Start the wait at the first "ready", or if nobody is there to say it."""
    if table.game.status != Status.BETWEEN:
        return
    if table.at_hand and all(seat.is_ready for seat in table.at_hand):
        deal_next(table)
    elif table.game.due_at is None and pacing.is_deal_coming(table):
        pacing.begin_turn(table)


def apply_move(table: Table, move: engine.Move, by: Move.By) -> None:
    """Make a move for the seat in turn. Every move, whoever chose it, comes through here."""
    if table.game.status == Status.PAUSED:
        raise Refusal(_("The game is paused."))
    seat = table.to_move
    if seat is None or table.position is None or table.round is None:
        raise Refusal(_("No round is being played just now."))
    try:
        table.position = table.position.play(move)
    except engine.IllegalMove as error:
        raise illegal_move(error.fault) from None
    game, table.movers = table.game, (*table.movers, by)
    move_sql.add_move(game, table.round.pk, seat.index, str(move), by)
    game.position_version = game.version
    pacing.begin_turn(table)
    if table.position.ending:
        _score(table, table.round, table.position)


def _score(table: Table, round_: Round, position: engine.Round) -> None:
    points = position.points
    if position.ending == engine.Ending.WENT_OUT:
        Round.objects.filter(pk=round_.pk).update(went_out=position.hands.index(()))
    Score.objects.bulk_create(Score(round=round_, seat_id=seat.pk, points=points[seat.index]) for seat in table.seats)
    for seat in table.seats:
        update_seat(seat, is_sealed=False, wants_to_finish=False)  # They agreed to the totals as they were.
    table.scores[round_.double] = points
    if table.game.rules.is_over(list(table.scores.values())):
        ending.end_game(table)
    else:
        table.game.status = Status.BETWEEN
        deal_when_ready(table)


def illegal_move(fault: Fault) -> Refusal:
    reasons = {
        Fault.UNREADABLE: _("That is not a move."),
        Fault.ROUND_OVER: _("The round is over."),
        Fault.NOT_IN_HAND: _("That tile is not in your hand."),
        Fault.FOOT_OWED: _("The double must be filled before anything else is played."),
        Fault.NOT_OPEN: _("That is not an open end."),
        Fault.NO_MATCH: _("Only equal numbers can touch."),
        Fault.MUST_PLAY: _("You have a tile that fits, so you must play."),
        Fault.MUST_DRAW: _("You must draw a tile before you pass."),
        Fault.ALREADY_DREW: _("You can draw only once a turn."),
        Fault.MUST_WAIT: _("At this table, a drawn tile waits for your next turn."),
        Fault.YARD_EMPTY: _("The yard is empty."),
    }
    return Refusal(reasons[fault])
