"""Who may rule on what, and the record that every ruling leaves."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Letter, LogEntry, Player, Report, Status
from games.models.games import ABANDONED_AFTER, OPEN
from games.models.moderation import MAX_REASON_LENGTH, Act
from games.queries.moderation import reports_kept_from
from games.services import notices
from games.services.refusals import Refusal


class Ruling(NamedTuple):
    moderator: Player
    reason: str
    report: Report | None = None  # The complaint that led to it.


def conflict(moderator: Player, player: Player | None = None, game: Game | None = None) -> str:
    """Why this moderator may not rule here, or nothing if they may."""
    if not moderator.is_moderator:
        return _("Only a moderator can do that.")
    if moderator.is_superuser:
        return ""
    if player and _is_staff(player):
        return _("This is about a member of staff, so only a superuser can deal with it.")
    mine = Game.objects.filter(seats__player=moderator)
    if game and mine.filter(pk=game.pk).exists():
        if not game.rounds.exists():
            return _("You have a seat at this table, so another moderator must deal with it.")
        return _("You played in this game, so another moderator must deal with it.")
    if player and (shared := _shared_table(moderator, player)):
        sentence = (
            _("%(name)s is waiting at a table with you, so another moderator must deal with them.")
            if shared.status == Status.WAITING
            else _("You played in this game with %(name)s, and it is not over: %(game)s. Ask another moderator.")
        )
        return sentence % {"name": player, "game": shared}
    return ""


def conflict_over_result(moderator: Player, game: Game) -> str:
    """Aborting, voiding or restoring a game is a ruling on everyone who played it."""
    staff = filter(_is_staff, Player.objects.filter(seats__game=game))
    return conflict(moderator, game=game) or conflict(moderator, next(staff, None))


@contextmanager
def ruling_on(ruling: Ruling, act: Act, player: Player | None = None, game: Game | None = None) -> Iterator[LogEntry]:
    """Yields the log entry, which is saved with whatever the body does, or not at all."""
    game = game or (ruling.report.game if ruling.report else None)
    if refusal := conflict(ruling.moderator, player, game):
        raise Refusal(refusal)
    if not ruling.reason.strip() or len(ruling.reason) > MAX_REASON_LENGTH:
        raise Refusal(_("Give a reason, of up to %(most)d characters.") % {"most": MAX_REASON_LENGTH})
    entry = LogEntry(
        moderator=ruling.moderator,
        act=act,
        player=player,
        game=game,
        report=ruling.report,
        reason=ruling.reason.strip(),
        is_own_game=_is_own_game(ruling.moderator, player, game),
    )
    with transaction.atomic():
        yield entry
        # Last, and without saying why, or a moderator could learn who had reported them at no cost.
        if player and reports_kept_from(ruling.moderator).filter(reporter=player, closed_at=None).exists():
            raise Refusal(_("Another moderator must deal with this player."))
        entry.save()


def tell(player: Player, act: str, reason: str = "", detail: str = "", until: datetime | None = None) -> None:
    if not player.is_deleted:
        Letter.objects.create(player=player, act=act, reason=reason, detail=detail, until=until)
        notices.login_changed(player.pk)


def _is_staff(player: Player) -> bool:
    return player.is_staff or player.is_moderator


def _is_own_game(moderator: Player, player: Player | None, game: Game | None) -> bool:
    """A ruling on a current opponent is a ruling on that game."""
    return bool(
        (game and game.seats.filter(player=moderator).exists()) or (player and _shared_table(moderator, player))
    )


def _shared_table(moderator: Player, player: Player) -> Game | None:
    """A game between people can stay open for years, and one that is long forgotten gives nobody a stake."""
    lately = timezone.now() - ABANDONED_AFTER
    mine = Game.objects.filter(seats__player=moderator, status__in=OPEN, touched_at__gt=lately)
    return mine.filter(Q(seats__player=player) | Q(seats__kept_for_account=player)).first()
