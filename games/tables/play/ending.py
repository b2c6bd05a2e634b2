"""The end of a game."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence

from django.utils import timezone

from games.common.locks import lock_results
from games.engine import Play, parse_move
from games.engine.scoring import final_places
from games.models import Closing, Game, Move, Outcome, Result, Seat, Status
from games.models.results import rules_key
from games.results import ratings, sums
from games.tables.snapshot import Table

logger = logging.getLogger(__name__)

# The only calls from a table up to the features that are built on it. `apps.py` lists them.
# Each runs in the ending's transaction, before the game's own row is saved.
ON_GAME_END: list[Callable[[Game], None]] = []

_SETTLED = ("total", "place", "has_left", "stand_in_moves", "clock_moves", "was_stood_in")


def end_game(table: Table, closing: Closing | None = None) -> None:
    """Every game ends through here, inside `changing`: finished, or closed for the reason given."""
    game = table.game
    if table.round:
        lock_results()  # Before the clock is read, so that results are numbered in the order of their times.
    game.status, game.closing = (Status.ABORTED, closing) if closing else (Status.FINISHED, "")
    game.due_at, game.paused_by, game.ended_at = None, None, timezone.now()
    logger.info("Game %s ended: %s", game.pk, closing or "finished")
    if table.round:
        _record(table, closing)
    for tell in ON_GAME_END:
        tell(game)


def _record(table: Table, closing: Closing | None) -> None:
    game = table.game
    moves = Move.objects.filter(game=game).values_list("seat", "by", "text")
    is_rated = game.is_rated and closing != Closing.MODERATOR
    made = Counter((seat, by) for seat, by, _ in moves)
    if is_rated:
        _mark_absentees(table, made)
    _mark_stand_ins(table, made)
    if not closing:
        for seat, total, place in zip(table.seats, table.totals, _places(table, table.totals), strict=True):
            seat.total, seat.place = total, place
    for seat in table.seats:
        seat.save(update_fields=_SETTLED)

    feet = Counter(
        seat for seat, _, text in moves if isinstance(move := parse_move(text), Play) and move.tile.is_double
    )
    results = Result.objects.bulk_create(_results(table, feet, _rated_places(table) if is_rated else None))
    sums.add_game(results)
    if is_rated:
        ratings.rate_from(results[0].pk)


def _mark_absentees(table: Table, made: Counter[tuple[int, str]]) -> None:
    """In a rated game, missing most of it is leaving it."""

    def is_absent(seat: Seat) -> bool:
        missed = made[seat.index, Move.By.TIMEOUT] + made[seat.index, Move.By.STAND_IN]
        # What a ruling kept them from playing, they did not miss.
        others = made[seat.index, Move.By.PLAYER] + made[seat.index, Move.By.IMPOSED]
        return missed > others

    absent = list(filter(is_absent, table.people))
    # If everyone is gone, those who walked out must still rank below those who only drifted off after them.
    if not table.left or any(seat not in absent and not seat.has_left for seat in table.people):
        for seat in absent:
            seat.has_left = True


def _mark_stand_ins(table: Table, made: Counter[tuple[int, str]]) -> None:
    for seat in table.seats:
        if seat.is_bot:
            seat.was_stood_in = bool(seat.kept_for)
            continue
        # A bot's moves in a person's seat are from before a latecomer took it.
        seat.stand_in_moves = sum(made[seat.index, by] for by in (Move.By.STAND_IN, Move.By.IMPOSED, Move.By.BOT))
        seat.clock_moves = made[seat.index, Move.By.TIMEOUT]
        # The server's forced moves are the player's own, since a stand-in's count has its forced moves too.
        own = made[seat.index, Move.By.PLAYER] + made[seat.index, Move.By.SERVER]
        is_most = seat.stand_in_moves + seat.clock_moves > own
        seat.was_stood_in = is_most and seat.stand_in_moves > 0 and not seat.has_left


def _places(table: Table, totals: Sequence[int]) -> list[int | None]:
    return final_places(totals, table.left, {seat.index for seat in table.seats if seat.was_stood_in})


def _rated_places(table: Table) -> Sequence[int | None] | None:
    """Walking away never protects a rating: even if nobody finishes, those who left rank below those who had not."""
    is_finished = table.game.status == Status.FINISHED
    if not is_finished and not 0 < len(table.left) < len(table.seats):
        return None
    ranked = _places(table, table.totals if is_finished else [0] * len(table.seats))
    if table.left and all(seat.has_left or seat.was_stood_in for seat in table.seats):
        return [place or 1 for place in ranked]  # The leavers must still have someone to lose to.
    return ranked if sum(place is not None for place in ranked) > 1 else None


def _results(table: Table, feet: Counter[int], rated_places: Sequence[int | None] | None) -> list[Result]:
    game, rules = table.game, table.game.rules
    times_out = Counter(game.rounds.values_list("went_out", flat=True))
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
            stand_in_moves=seat.stand_in_moves,
            clock_moves=seat.clock_moves,
            joined_round=seat.joined_round,
            code=game.code,
            opponents=",".join(str(other.player_id or other.bot_name) for other in table.seats if other != seat),
            ended_at=game.ended_at or timezone.now(),
            preset=game.preset,
            rules_key=rules_key(rules),
            size=len(table.seats),
            with_bots=len(table.people) < len(table.seats),
            is_public=game.is_public,
            has_hints=game.has_hints,
            ended_early=game.ended_early,
            rated_place=rated_places[seat.index] if rated_places else None,
        )
        for seat in table.seats
        if seat.player_id
    ]


def _outcome(seat: Seat) -> Outcome:
    if seat.has_left:
        return Outcome.LEFT
    if seat.was_stood_in:
        return Outcome.STOOD_IN
    if seat.place is None:
        return Outcome.UNFINISHED
    return Outcome.WON if seat.place == 1 else Outcome.LOST
