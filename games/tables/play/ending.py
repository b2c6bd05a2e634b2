"""The end of a game."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils import timezone

from games.common.locks import lock_site
from games.engine import Play, parse_move
from games.models import Closing, Game, Move, Origin, Player, Result, Seat, Status
from games.players.notifications import withdraw_invitations
from games.results import sums
from games.results.outcome import Finish, placed, rated_places
from games.tables.play import levels
from games.tables.snapshot import Table

logger = logging.getLogger(__name__)

# The only calls from a table up to the features that are built on it. `apps.py` lists them.
# Each runs in the ending's transaction, before the game's own row is saved.
ON_GAME_END: list[Callable[[Game], None]] = []

_SETTLED = ("total", "place", "has_left", "stand_in_moves", "clock_moves", "was_stood_in")


def end_game(table: Table, closing: Closing | None = None) -> None:
    """Every game ends through here, inside `changing`: finished, or closed for the reason given."""
    game = table.game
    is_counted = table.round and not table.deal  # A daily deal is in no history and no rating.
    if is_counted:
        lock_site("results")  # Before the clock is read, so that results are numbered in the order of their times.
    game.status, game.closing = (Status.ABORTED, closing) if closing else (Status.FINISHED, "")
    game.due_at, game.paused_by, game.ended_at = None, None, timezone.now()
    logger.info("Game %s ended: %s", game.pk, closing or "finished")
    if is_counted:
        _record(table, closing)
        game.offered_level = levels.next_level(table)
    elif table.round:
        _settle(table, closing)
    if game.origin == Origin.INVITATION:
        withdraw_invitations(game)
    # A call to the table ends after the commit, since a change of settings locks a player first.
    transaction.on_commit(lambda: Player.objects.filter(called_to=game.code).update(called_to=""), robust=True)
    for tell in ON_GAME_END:
        tell(game)


def _record(table: Table, closing: Closing | None) -> None:
    game = table.game
    moves = Move.objects.filter(game=game).values_list("seat", "by", "text", "round__number")
    is_rated = game.is_rated and closing != Closing.MODERATOR
    made = Counter((seat, by) for seat, by, *_rest in moves)
    if is_rated:
        _mark_absentees(table, made)
    _mark_stand_ins(table, made, is_judged=is_rated or not closing)
    finishes = _settle(table, closing)

    theirs = [(seat, parse_move(text)) for seat, _, text, number in moves if table.seats[seat].was_there_for(number)]
    feet = Counter(seat for seat, move in theirs if isinstance(move, Play) and move.tile.is_double)
    rated = rated_places(finishes, is_finished=not closing) if is_rated else [None] * len(finishes)
    results = Result.objects.bulk_create(_results(table, feet, rated))
    sums.add_game(results)
    if is_rated:
        sums.rate_from(results[0].pk)
    if guests := [seat.player.pk for seat in table.seats if seat.player and seat.player.is_guest]:
        Player.objects.filter(pk__in=guests, link_offered_in="").update(link_offered_in=game.code)


def _settle(table: Table, closing: Closing | None) -> list[Finish]:
    finishes = [Finish.of(seat)._replace(total=table.totals[seat.index]) for seat in table.seats]
    if not closing:
        for seat, finish in zip(table.seats, placed(finishes), strict=True):
            seat.total, seat.place = finish.total, finish.place
    for seat in table.seats:
        seat.save(update_fields=_SETTLED)
    return finishes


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


def _mark_stand_ins(table: Table, made: Counter[tuple[int, str]], *, is_judged: bool) -> None:
    """Where nobody takes a place anyway, the game is simply unfinished for everyone."""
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
        seat.was_stood_in = is_judged and is_most and seat.stand_in_moves > 0 and not seat.has_left


def _results(table: Table, feet: Counter[int], rated: Sequence[int | None]) -> list[Result]:
    game, rules = table.game, table.game.rules
    outs = game.rounds.values_list("went_out", "number")
    times_out = Counter(seat for seat, number in outs if seat is not None and table.seats[seat].was_there_for(number))
    return [
        Result(
            player_id=seat.player_id,
            game=game,
            outcome=Finish.of(seat).outcome,
            place=seat.place,
            total=table.totals[seat.index],
            points=[table.scores[n][seat.index] if n in table.scores else None for n in range(rules.set + 1)],
            times_out=times_out[seat.index],
            feet=feet[seat.index],
            stand_in_moves=seat.stand_in_moves,
            clock_moves=seat.clock_moves,
            joined_round=seat.joined_round,
            code=game.code,
            opponents=",".join(str(other.player_id or other.recorded_bot) for other in table.seats if other != seat),
            ended_at=game.ended_at or timezone.now(),
            preset=game.preset,
            rules_key=rules.key,
            size=len(table.seats),
            with_bots=len(table.people) < len(table.seats),
            is_public=game.is_public,
            has_hints=game.has_hints,
            ended_early=game.ended_early,
            rated_place=rated[seat.index],
        )
        for seat in table.seats
        if seat.player_id
    ]
