"""Rulings on games and their chat, through the same services as play."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.models import Game, Letter, LogEntry, Message, Player, Seat, Status
from games.models.games import Closing
from games.models.moderation import Act
from games.queries.presence import company_at
from games.queries.table import Table, load_table
from games.services import absence, chat, pausing, permissions, results
from games.services.changes import changing
from games.services.moderation.rulings import Ruling, conflict_over_result, ruling_on, tell
from games.services.refusals import Refusal


@contextmanager
def _ruling_at(ruling: Ruling, act: Act, game: Game, player: Player | None = None) -> Iterator[tuple[Table, LogEntry]]:
    if act in (Act.ABORT, Act.VOID, Act.RESTORE) and (refusal := conflict_over_result(ruling.moderator, game)):
        raise Refusal(refusal)
    with ruling_on(ruling, act, player, game) as entry, changing(load_table(game.pk)) as table:
        yield table, entry


def _tell_table(table: Table, entry: LogEntry) -> None:
    """By letter, so that those who are not at the table just now read the reason too."""
    is_about_result = entry.act in (Act.VOID, Act.RESTORE)
    for seat in table.seats:
        if seat.player and (is_about_result or not seat.has_left):
            tell(seat.player, entry.act, entry.reason, detail=entry.detail or str(table.game))


def pause(ruling: Ruling, game: Game) -> None:
    """Players cannot undo this pause. It also takes over one of their own."""
    with _ruling_at(ruling, Act.PAUSE, game) as (table, entry):
        if table.game.paused_by_id:
            table.game.paused_by = None
        else:
            pausing.stop_play(table, by=None)
        _tell_table(table, entry)


def resume(ruling: Ruling, game: Game) -> None:
    with _ruling_at(ruling, Act.RESUME, game) as (table, entry):
        pausing.restart_play(table)
        _tell_table(table, entry)


def post_notice(ruling: Ruling, game: Game, text: str) -> None:
    with ruling_on(ruling, Act.NOTICE, game=game) as entry:
        entry.detail = chat.tidy_text(text)
        chat.changed(game.pk)
        Message.objects.create(game=game, text=entry.detail)
        _tell_table(load_table(game.pk), entry)


def set_stand_in(ruling: Ruling, game: Game, player: Player, *, is_replaced: bool) -> None:
    act = Act.STAND_IN if is_replaced else Act.GIVE_BACK
    with _ruling_at(ruling, act, game, player) as (table, entry):
        permissions.require_in_progress(table)
        seat = table.seat_of(player.pk)
        if seat is None or seat.has_left:
            raise Refusal(_("That player is no longer at this table."))
        # Given back as if handed over, since they may not be at the screen: one tap of theirs does the rest.
        absence.set_stand_in(table, seat, Seat.StandIn.MODERATOR if is_replaced else Seat.StandIn.HANDED_OVER)
        for sharer in table.seats_at(player.pk) if is_replaced else ():
            if not sharer.stand_in:  # Their device can no longer act.
                absence.set_stand_in(table, sharer, Seat.StandIn.HANDED_OVER)
        tell(player, act, entry.reason, detail=str(game))


def abort(ruling: Ruling, game: Game) -> None:
    with _ruling_at(ruling, Act.ABORT, game) as (table, entry):
        if table.game.ended_at:
            raise Refusal(_("This game is already over."))
        table.game.ruling = entry.reason
        results.end_game(table, Closing.MODERATOR)
        _tell_table(table, entry)
        # The table itself shows the reason to those who have it open.
        Letter.objects.filter(player__in=company_at(game.pk).here, act=Act.ABORT, detail=str(game)).update(is_read=True)


def can_void(game: Game) -> bool:
    return game.status == Status.FINISHED or (game.closing != Closing.MODERATOR and game.results.exists())


def set_void(ruling: Ruling, game: Game, *, is_void: bool) -> None:
    act = Act.VOID if is_void else Act.RESTORE
    with _ruling_at(ruling, act, game) as (table, entry):
        if not can_void(table.game) or table.game.is_void == is_void:
            raise Refusal(_("This game has no result to void.") if is_void else _("This result has not been voided."))
        table.game.is_void, table.game.ruling = is_void, entry.reason if is_void else ""
        results.set_void(table.game)
        _tell_table(table, entry)


def set_hidden(ruling: Ruling, message: Message, *, is_hidden: bool) -> None:
    act = Act.HIDE_MESSAGE if is_hidden else Act.SHOW_MESSAGE
    with ruling_on(ruling, act, message.author, message.game) as entry:
        entry.detail = str(message)
        chat.changed(message.game_id)
        Message.objects.filter(pk=message.pk).update(is_hidden=is_hidden)
        if message.author:
            tell(message.author, act, entry.reason, detail=entry.detail)
