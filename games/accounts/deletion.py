"""Deleting an account from every feature, and guests who have stopped coming."""

from contextlib import suppress
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.accounts import parts
from games.clubs.services import members
from games.models import (
    Act,
    Block,
    Game,
    Kind,
    Member,
    Move,
    Notification,
    Pad,
    PadChange,
    PadSeat,
    Player,
    Presence,
    Report,
    Restriction,
    Seat,
    Sign,
    Status,
)
from games.models.names import name_key
from games.models.players import UNLISTED, Preferences
from games.models.tables import OPEN
from games.pads.services import names
from games.players import traces
from games.players.logins import login_changed
from games.reminders import services as reminders
from games.tables.changes import changing, update_seat
from games.tables.chat.messages import erase_messages
from games.tables.permissions import require_taken
from games.tables.seating import lobby, pickup
from games.tables.sitters import carry_sanctions, lock_for_change, show_new_name
from games.tables.snapshot import load_table

IDLE_GUEST_AFTER = timedelta(days=7)
RETURNING_GUEST_AFTER = timedelta(days=365)
_AGAINST = (*Restriction.values, Act.RENAME, Act.HIDE_MESSAGE, Act.STAND_IN, Act.HIDE_PAD)


def delete_account(player: Player) -> None:
    """Remove all that says who this was. The seats and scores stay, so that other people's history is whole."""
    end_sessions(erase(player))


def end_sessions(player_ids: list[int]) -> None:
    """Each holds the name that it was signed in with. Reading them all is too slow to do under a lock."""
    erased = set(map(str, player_ids))
    theirs = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) in erased]
    Session.objects.filter(pk__in=theirs).delete()


@transaction.atomic
def erase(player: Player) -> list[int]:
    """As `delete_account`, less the sessions. Returns the ids of all who went: a child or guest goes with its carer."""
    lock_for_change(player)
    _leave_traces(player)
    for game_id in Game.objects.open_for(player).values_list("pk", flat=True):
        pickup.leave(load_table(game_id), player)
    for game_id in player.invitations.filter(status=Status.WAITING).values_list("pk", flat=True):
        lobby.free_seat(load_table(game_id), player, player.pk)
    player.invitations.clear()
    _forget_kept_seats(player)
    Player.objects.filter(pk=player.pk).update(is_deleted=True)  # Already, since a half may lead back here.
    dependants = [pk for each in _going_with(player) for pk in erase(each)]
    names.forget(player)
    members.drop(player)
    reminders.forget(player)
    player.dependants.update(carer=None)
    if player.log.filter(act__in=_AGAINST).exists():
        player.log.update(deleted_name=player.name)
    player.username = f"#{player.pk}"  # No name may hold a #, so this is free, and nobody can take it.
    player.email = player.unconfirmed_email = player.time_zone = player.guest_name = ""
    vars(player).update({field.name: field.get_default() for field in Preferences._meta.fields})
    player.is_deleted, player.is_active, player.is_staff, player.is_superuser = True, False, False, False
    player.last_login = player.came_back_on = player.link_used_at = player.carer = player.same_as = None
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Presence.objects.filter(player=player).delete()
    for decider_id in Notification.objects.filter(claim__person=player).values_list("player", flat=True):
        login_changed(decider_id)
    player.claims.all().delete()
    for reader_id in Notification.objects.filter(person=player).values_list("player", flat=True):
        login_changed(reader_id)
    Notification.objects.filter(Q(player=player) | Q(person=player)).delete()
    player.likenesses.all().delete()
    player.reviews.all().delete()
    player.saved_rules.all().delete()
    player.drafts.all().delete()
    player.former_names.all().delete()
    _forget_in_reports(player)
    show_new_name(player)
    erase_messages(player)
    player.watched.clear()
    player.join_requests.all().delete()
    login_changed(player.pk)
    return [player.pk, *dependants]


def _leave_traces(player: Player) -> None:
    """Their carer may have added them again first, under another name, unless it is the carer who is going."""
    traces.note_deletion(player, player.carer)
    others = Player.objects.filter(carer=player.carer_id or 0, carer__is_deleted=False, is_deleted=False)
    for other in others.exclude(pk=player.pk):
        carry_sanctions(traces.following().filter(player=player), other, Sign.CARER)


def _going_with(player: Player) -> list[Player]:
    """Their children, the guests of their device, and the guests who were really they themselves."""
    linked = Member.objects.filter(merged_into__player=player, player__kind=Kind.GUEST, player__is_deleted=False)
    # A keeper's word that two names are one reaches no further than the club.
    lost = [each.person for each in linked if parts.lies_within(each.person, parts.of_club(each.club))]
    halves = player.other_halves.filter(kind=Kind.GUEST, is_deleted=False)
    going = dict.fromkeys([*player.dependants.filter(kind__in=UNLISTED), *halves, *lost])
    return [each for each in going if each.pk != player.same_as_id]


def _forget_kept_seats(player: Player) -> None:
    """A seat is kept by name. One that found no account means them only if they have met the table's host."""
    called = {name_key(player.name), *player.former_names.values_list("name_key", flat=True)}
    theirs = parts.everything_of(player)
    met = Q(game__host__in=Seat.objects.filter(game__in=theirs.games).values("player"))
    met |= Q(game__host__in=Member.objects.filter(club__in=theirs.clubs).values("player"))
    met |= Q(game__host__in=PadSeat.objects.filter(pad__in=theirs.pads).values("player"))
    met |= Q(game__in=player.join_requests.values("game"))
    seats = Seat.objects.exclude(kept_for="")
    by_name = [seat.pk for seat in seats.filter(kept_for_account=None) if name_key(seat.kept_for) in called]
    kept = list(seats.filter(Q(kept_for_account=player) | Q(met, pk__in=by_name)).order_by("game"))
    for seat in kept:
        with changing(load_table(seat.game_id), is_activity=False) as table:
            update_seat(require_taken(table, seat.pk), kept_for="", kept_for_account_id=None)
    # A report lists such a seat as "The computer for" them, and with no player.
    games, endings = {*theirs.games, *(seat.game_id for seat in kept)}, tuple(f" {name}" for name in called)
    for report in Report.objects.filter(game__in=games, evidence__has_key="player_ids"):
        sitters = zip(report.evidence["players"], report.evidence["player_ids"], strict=True)
        report.evidence["players"] = [
            "" if not pk and name_key(name).endswith(endings) else name for name, pk in sitters
        ]
        report.save(update_fields=["evidence"])


def _forget_in_reports(player: Player) -> None:
    """Take a deleted player's name and words out of every report, except the evidence in those about them."""
    player.reports_made.update(note="")
    for about_me in player.reports.all():
        thanks = Notification.objects.filter(player=about_me.reporter_id, act=Act.CLOSE_REPORT)
        thanks.filter(detail=about_me.evidence["name"]).update(detail="")
    for pk, evidence in Report.objects.exclude(subject=player).values_list("pk", "evidence"):
        kept = dict(evidence)
        if "chat" in kept:
            kept["chat"] = [line for line in kept["chat"] if line.get("player") != player.pk]
        if "player_ids" in kept:
            seats = zip(kept["players"], kept["player_ids"], strict=True)
            kept["players"] = ["" if player_id == player.pk else name for name, player_id in seats]
        if kept != evidence:
            Report.objects.filter(pk=pk).update(evidence=kept)


def forget_idle_guests(most: int) -> int:
    """Those who never made a move, once no table is waiting for one and they have stopped coming."""
    moved = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("index"), by=Move.By.PLAYER)
    # Someone who has the server draw and play for them may finish a short game with no move of their own.
    kept = Q(game__status__in=(*OPEN, Status.FINISHED)) | Exists(moved)
    guests = Player.objects.filter(kind=Kind.GUEST, is_deleted=False, date_joined__lt=timezone.now() - IDLE_GUEST_AFTER)
    guests = guests.filter(~Exists(Seat.objects.filter(kept, player=OuterRef("pk"))), dependants=None)
    guests = guests.filter(other_halves=None).exclude(came_back_on__gt=timezone.now() - RETURNING_GUEST_AFTER)
    guests = guests.exclude(pk__in=traces.following().values("player"))
    guests = guests.exclude(pk__in=Member.objects.active().values("player"))
    used = Pad.objects.filter(Q(pk__in=PadChange.objects.values("pad")) | Q(ended_at__isnull=False))
    guests = guests.exclude(pk__in=used.exclude(scorekeeper=None).values("scorekeeper"))
    guests = guests.exclude(pk__in=PadSeat.objects.filter(pad__in=used).exclude(player=None).values("player"))
    batch = list(guests.filter(~Exists(Presence.objects.filter(player=OuterRef("pk"))))[:most])
    for guest in batch:
        erase(guest)
        with suppress(IntegrityError), transaction.atomic():  # A game or a report may still need the row.
            guest.delete()
    return len(batch)
