"""The record that every ruling leaves, in the transaction that carries it out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.refusals import Refusal, refuse_if
from games.models import Act, Game, LogEntry, Player, Report
from games.models.moderation import MAX_REASON_LENGTH
from games.moderation.permissions import conflict, is_own_game, reports_kept_from


class Ruling(NamedTuple):
    moderator: Player
    reason: str
    report: Report | None = None  # The complaint that led to it.


@contextmanager
def ruling_on(ruling: Ruling, act: Act, player: Player | None = None, game: Game | None = None) -> Iterator[LogEntry]:
    """Yields the log entry, which is saved with whatever the body does, or not at all."""
    game = game or (ruling.report.game if ruling.report else None)
    refuse_if(conflict(ruling.moderator, player, game))
    if not ruling.reason.strip() or len(ruling.reason) > MAX_REASON_LENGTH:
        raise Refusal(_("Give a reason, of up to %(most)d characters."), most=MAX_REASON_LENGTH)
    entry = LogEntry(
        moderator=ruling.moderator,
        act=act,
        player=player,
        game=game,
        report=ruling.report,
        reason=ruling.reason.strip(),
        is_own_game=is_own_game(ruling.moderator, player, game),
    )
    with transaction.atomic():
        yield entry
        # Last, and without saying why, or a moderator could learn who had reported them at no cost.
        if player and reports_kept_from(ruling.moderator).filter(reporter=player, closed_at=None).exists():
            raise Refusal(_("Another moderator must deal with this player."))
        entry.save()
