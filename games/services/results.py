"""The end of a game."""

import logging
from collections import Counter
from collections.abc import Sequence

from django.db import connection, transaction
from django.utils import timezone

from games.engine import Play, parse_move, places
from games.models import Game, Move, Outcome, Player, Result, Round, Seat, Status, rows
from games.models.games import Closing
from games.models.results import rules_key
from games.queries.table import Table
from games.services import ratings, sums

logger = logging.getLogger(__name__)

_RESULTS_LOCK = 0xC41C


def lock_results() -> None:
    """Until the transaction ends, nobody else adds to or rebuilds ratings and sums. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_RESULTS_LOCK])


def end_game(table: Table, closing: Closing | None = None) -> None:
    """Every game ends through here, inside `changing`: played out, or closed early for the reason given."""
    game = table.game
    if table.round:
        lock_results()  # Before the clock is read, so that results are numbered in the order of their times.
    game.status, game.closing = (Status.ABORTED, closing) if closing else (Status.FINISHED, "")
    game.due_at, game.paused_by, game.ended_at = None, None, timezone.now()
    logger.info("Game %s ended: %s", game.pk, closing or "played out")
    if table.round is None:
        return
    moves = rows.values(Move, "seat", "by", "text", game_id=game.pk)
    is_rated = game.is_rated and closing != Closing.MODERATOR
    if is_rated:
        _mark_absentees(table, Counter((seat, by) for seat, by, _ in moves))
    if not closing:
        for seat, total, place in zip(table.seats, table.totals, places(table.totals, table.left), strict=True):
            seat.total, seat.place = total, place
    for seat in table.seats:
        rows.update(Seat, {"id": seat.pk}, total=seat.total, place=seat.place, has_left=seat.has_left)

    feet = Counter(
        seat for seat, _, text in moves if isinstance(move := parse_move(text), Play) and move.tile.is_double
    )
    results = Result.objects.bulk_create(_results(table, feet, _rated_places(table) if is_rated else None))
    sums.add_game(results)
    if is_rated:
        ratings.rate_from(results[0].pk)


def set_void(game: Game) -> None:
    """Bring every figure into line with `game.is_void`, inside `changing`. Later ratings rest on this game, too."""
    lock_results()
    game.results.update(is_void=game.is_void)
    sums.recount(Player.objects.filter(results__game=game))
    if first_rated := game.results.filter(rated_place__isnull=False).order_by("pk").first():
        ratings.rate_from(first_rated.pk)


@transaction.atomic
def rebuild() -> None:
    """Work out every rating and sum again, from the results alone."""
    lock_results()
    sums.recount(Player.objects.all())
    ratings.rate_from(0)


def _mark_absentees(table: Table, made: Counter[tuple[int, str]]) -> None:
    """In a rated game, missing most of it is leaving it. So is being gone when it is closed unfinished."""
    absent = [
        seat
        for seat in table.people
        if made[seat.index, Move.By.TIMEOUT] + made[seat.index, Move.By.STAND_IN] > made[seat.index, Move.By.PLAYER]
        or (table.game.closing and seat.timeouts >= Seat.TIMEOUTS_FOR_STAND_IN)
    ]
    # If everyone is gone, those who walked out must still rank below those who only drifted off after them.
    if not table.left or any(seat not in absent and not seat.has_left for seat in table.people):
        for seat in absent:
            seat.has_left = True


def _rated_places(table: Table) -> Sequence[int] | None:
    """Walking away never protects a rating: even if nobody finishes, those who left rank below those who had not."""
    if table.game.status == Status.FINISHED:
        return places(table.totals, table.left)
    return places([0] * len(table.seats), table.left) if 0 < len(table.left) < len(table.seats) else None


def _results(table: Table, feet: Counter[int], rated_places: Sequence[int] | None) -> list[Result]:
    game, rules = table.game, table.game.rules
    times_out = Counter(seat for (seat,) in rows.values(Round, "went_out", game_id=game.pk))
    return [
        Result(
            player_id=seat.player_id,
            game=game,
            outcome=_outcome(seat),
            place=seat.place,
            total=table.totals[seat.index],
            points=[table.scores[n][seat.index] if n in table.scores else None for n in range(rules.set + 1)],
            times_out=times_out[seat.index],
            feet=feet[seat.index],
            code=game.code,
            opponents=",".join(str(other.player_id or other.bot_name) for other in table.seats if other != seat),
            ended_at=game.ended_at or timezone.now(),
            preset=game.preset,
            rules_key=rules_key(rules),
            size=len(table.seats),
            with_bots=len(table.people) < len(table.seats),
            is_public=game.is_public,
            has_hints=game.has_hints,
            rated_place=rated_places[seat.index] if rated_places else None,
        )
        for seat in table.seats
        if seat.player_id
    ]


def _outcome(seat: Seat) -> Outcome:
    if seat.has_left:
        return Outcome.LEFT
    if seat.place is None:
        return Outcome.UNFINISHED
    return Outcome.WON if seat.place == 1 else Outcome.LOST
