"""Where a player lost points in a game, worked out a few choices at a time."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import coach, pool
from games.bots.simple import options
from games.common.locks import lock_player
from games.common.refusals import Refusal, refuse_if
from games.engine import Play, SeatView, seat_view
from games.models import Move, Player, Review, Seat, Status
from games.replays.records import played_through
from games.tables.permissions import why_not_in_deal
from games.tables.snapshot import Table

REVIEWS_AN_HOUR = 10
STEP_SECONDS = 0.4


class _Choice(NamedTuple):
    round: int
    moves_before: int
    view: SeatView
    played: Play


def can_review(table: Table, player_id: int | None) -> bool:
    """Not a daily deal, whose own page has the exact answer, which a review would seem to contradict."""
    return table.game.status == Status.FINISHED and not table.deal and table.seat_of(player_id) is not None


def review_step(table: Table, player: Player) -> Review:
    """Start this player's review if need be, and take it a little further. Call it until `is_done`."""
    seat = table.seat_of(player.pk)
    refuse_if(why_not_in_deal(table))
    if seat is None or not can_review(table, player.pk):
        raise Refusal(_("You can review a game that you played, once it has finished."))
    review = player.reviews.filter(game=table.game).first()
    if review and review.is_done:
        return review
    choices = _choices(table, seat)
    review = review or _begin(table, player, len(choices))

    judged, slips, until = review.judged, list(review.slips), time.monotonic() + STEP_SECONDS
    with suppress(pool.Busy):
        while judged < len(choices) and time.monotonic() < until:
            number, before, view, played = choices[judged]
            if slip := pool.ask_when_idle(coach.judge, view, played, f"{number}:{before}"):
                words = {"played": str(played), "better": str(slip.better)}
                why = list(coach.why_better(view, slip.better, played))
                slips.append({"round": number, "move": before, "points": slip.points, "why": why, **words})
            judged += 1
    # If another tab got further meanwhile, its work stands.
    Review.objects.filter(pk=review.pk, judged__lt=judged).update(judged=judged, slips=slips)
    review.refresh_from_db()
    return review


@transaction.atomic
def _begin(table: Table, player: Player, choices: int) -> Review:
    lock_player(player)
    if player.reviews.filter(asked_at__gt=timezone.now() - timedelta(hours=1)).count() >= REVIEWS_AN_HOUR:
        raise Refusal(_("You can ask for %(most)d reviews an hour. Please try again later."), most=REVIEWS_AN_HOUR)
    return Review.objects.get_or_create(game=table.game, player=player, defaults={"choices": choices})[0]


def _choices(table: Table, seat: Seat) -> list[_Choice]:
    """The real choices that the player made in person, each with only what they could see at the time."""
    found, dealt = [], list(table.game.rounds.all())
    for round_ in dealt:
        earlier = dict(list(table.scores.items())[: round_.number - 1])
        steps, movers = played_through(table, dealt, round_.number)
        for count, by in enumerate(movers):
            mover, played = steps[count + 1].events[-1]
            if mover == seat.index and by == Move.By.PLAYER and isinstance(played, Play):
                view = seat_view(steps[count], seat.index, earlier)
                if len(options(view)) > 1:
                    found.append(_Choice(round_.number, count, view, played))
    return found
