"""Rulings on games and their chat, on clubs and on score pads, through the same services as play."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs.services import clubs, placings, seasons
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal, refuse_if
from games.live import broadcasts
from games.models import (
    Act,
    Amendment,
    Closing,
    Club,
    ClubGame,
    Game,
    LogEntry,
    Message,
    Notification,
    Pad,
    Player,
    Seat,
    Status,
)
from games.moderation.permissions import conflict_over_club, conflict_over_pad, conflict_over_result
from games.moderation.queries import answerable_for
from games.moderation.services.rulings import Ruling, ruling_on
from games.pads.queries import scores_of
from games.pads.services import results
from games.players.logins import login_changed
from games.players.notifications import tell, tell_with_carer
from games.players.words import valid_message
from games.results import sums
from games.tables.changes import bump_chat_version, changing
from games.tables.permissions import require_in_progress
from games.tables.play import absence, breaks, ending
from games.tables.presence import company_at
from games.tables.snapshot import Table, load_table


@contextmanager
def _ruling_at(ruling: Ruling, act: Act, game: Game, player: Player | None = None) -> Iterator[tuple[Table, LogEntry]]:
    if act in (Act.ABORT, Act.VOID, Act.RESTORE) and (refusal := conflict_over_result(ruling.moderator, game)):
        raise Refusal(refusal)
    with ruling_on(ruling, act, player, game) as entry, changing(load_table(game.pk)) as table:
        yield table, entry


def _tell_table(table: Table, entry: LogEntry) -> None:
    """By notification, so that those who are not at the table just now read the reason too."""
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
            breaks.stop_play(table, by=None)
        _tell_table(table, entry)


def resume(ruling: Ruling, game: Game) -> None:
    with _ruling_at(ruling, Act.RESUME, game) as (table, entry):
        breaks.restart_play(table)
        _tell_table(table, entry)


def post_notice(ruling: Ruling, game: Game, text: str) -> None:
    with ruling_on(ruling, Act.NOTICE, game=game) as entry:
        entry.detail = valid_message(text)
        bump_chat_version(game.pk)
        Message.objects.create(game=game, text=entry.detail)
        _tell_table(load_table(game.pk), entry)


def set_stand_in(ruling: Ruling, game: Game, player: Player, *, is_replaced: bool) -> None:
    act = Act.STAND_IN if is_replaced else Act.GIVE_BACK
    with _ruling_at(ruling, act, game, player) as (table, entry):
        require_in_progress(table)
        seat = table.seat_of(player.pk)
        if seat is None or seat.has_left:
            raise Refusal(_("That player is no longer at this table."))
        # Given back as if handed over, since they may not be at the screen: one tap of theirs does the rest.
        absence.set_stand_in(table, seat, Seat.StandIn.MODERATOR if is_replaced else Seat.StandIn.HANDED_OVER)
        for sharer in table.seats_at(player.pk) if is_replaced else ():
            if not sharer.stand_in:  # Their device can no longer act.
                absence.set_stand_in(table, sharer, Seat.StandIn.HANDED_OVER)
        tell_with_carer(player, act, entry.reason, detail=str(game))


def abort(ruling: Ruling, game: Game) -> None:
    with _ruling_at(ruling, Act.ABORT, game) as (table, entry):
        if table.game.ended_at:
            raise Refusal(_("This game is already over."))
        table.game.ruling = entry.reason
        ending.end_game(table, Closing.MODERATOR)
        _tell_table(table, entry)
        # The table itself shows the reason to those who have it open.
        Notification.objects.filter(player__in=company_at(game.pk).here, act=Act.ABORT, detail=str(game)).update(
            is_read=True
        )


def can_void(game: Game) -> bool:
    return game.status == Status.FINISHED or (game.closing != Closing.MODERATOR and game.results.exists())


def set_void(ruling: Ruling, game: Game, *, is_void: bool) -> None:
    act = Act.VOID if is_void else Act.RESTORE
    with _ruling_at(ruling, act, game) as (table, entry):
        if not can_void(table.game) or table.game.is_void == is_void:
            raise Refusal(_("This game has no result to void.") if is_void else _("This result has not been voided."))
        table.game.is_void, table.game.ruling = is_void, entry.reason if is_void else ""
        _recount(table.game)
        _tell_table(table, entry)


def _recount(game: Game) -> None:
    """Bring every figure into line with `game.is_void`. Later ratings rest on this game, too."""
    lock_site("results")
    game.results.update(is_void=game.is_void)
    sums.recount(Player.objects.filter(results__game=game))
    if first_rated := game.results.filter(rated_place__isnull=False).order_by("pk").first():
        sums.rate_from(first_rated.pk)
    placings.recount_games([game])
    for entry in game.club_games.select_related("club"):
        _show_in_its_season(entry, is_void=game.is_void)


def _show_in_its_season(entry: ClubGame, *, is_void: bool) -> None:
    kind = Amendment.Kind.VOIDED if is_void else Amendment.Kind.RESTORED
    path = "" if is_void and entry.is_real else entry.get_absolute_url()  # A hidden pad has no page.
    seasons.amend(entry.club, None, kind, [entry.ended_at] if entry.ended_at else [], path)


def set_hidden(ruling: Ruling, message: Message, *, is_hidden: bool) -> None:
    act = Act.HIDE_MESSAGE if is_hidden else Act.SHOW_MESSAGE
    with ruling_on(ruling, act, message.author, message.game) as entry:
        entry.detail = str(message)
        bump_chat_version(message.game_id)
        Message.objects.filter(pk=message.pk).update(is_hidden=is_hidden)
        if message.author:
            tell_with_carer(message.author, act, entry.reason, detail=entry.detail)
        elif is_hidden:
            _withdraw_notice(message)


def _withdraw_notice(notice: Message) -> None:
    sent = Notification.objects.filter(act=Act.NOTICE, detail=notice.text, player__seats__game=notice.game_id)
    for reader_id in sent.values_list("player", flat=True):
        login_changed(reader_id)
    sent.delete()


def rename_club(ruling: Ruling, club: Club, name: str) -> None:
    with _ruling_on_club(ruling, Act.RENAME_CLUB, club) as entry:
        old_name = club.name
        clubs.set_name(club, name)
        if club.name == old_name:
            raise Refusal(_("That is already its name."))
        entry.detail = f"{old_name} → {club.name}"


def undo_rename_club(ruling: Ruling, club: Club) -> None:
    with _ruling_on_club(ruling, Act.UNDO_RENAME_CLUB, club) as entry:
        if not (renaming := club.log.all().standing(Act.RENAME_CLUB, Act.UNDO_RENAME_CLUB)):
            raise Outdated
        imposed = club.name
        clubs.set_name(club, renaming.detail.removesuffix(f" → {imposed}"))
        entry.detail = f"{imposed} → {club.name}"


def set_club_closed(ruling: Ruling, club: Club, *, is_closed: bool) -> None:
    """Nothing is deleted, and games in progress go on."""
    with _ruling_on_club(ruling, Act.CLOSE_CLUB if is_closed else Act.REOPEN_CLUB, club) as entry:
        club.is_closed, entry.detail = is_closed, club.name


@contextmanager
def _ruling_on_club(ruling: Ruling, act: Act, club: Club) -> Iterator[LogEntry]:
    refuse_if(conflict_over_club(ruling.moderator, club))
    with transaction.atomic():
        with ruling_on(ruling, act) as entry:
            lock_site("names")
            club.refresh_from_db()
            entry.club = club
            yield entry
            club.save()
        broadcasts.page_changed(club.group)
        for member in club.members.active().select_related("player"):
            tell(member.person, act, entry.reason, detail=entry.detail)


@transaction.atomic
def set_pad_hidden(ruling: Ruling, pad: Pad, *, is_hidden: bool) -> None:
    """A hidden pad has no page, is in nobody's history, and is voided in its club."""
    refuse_if(conflict_over_pad(ruling.moderator, pad))
    act = Act.HIDE_PAD if is_hidden else Act.SHOW_PAD
    with ruling_on(ruling, act, pad.scorekeeper) as entry:
        lock_site("names")
        pad.refresh_from_db()
        pad.is_hidden, entry.pad, entry.detail = is_hidden, pad, str(pad)
        results.save(scores_of(pad))
        if pad.entry:
            _show_in_its_season(pad.entry, is_void=is_hidden)
    broadcasts.page_changed(pad.group)
    seated = [seat.player for seat in pad.seats.select_related("player")]
    for player in dict.fromkeys(filter(None, [*answerable_for(pad), *seated])):
        tell(player, act, entry.reason, detail=entry.detail)
