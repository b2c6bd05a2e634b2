"""Joining a guest to the person whom they turn out to be, in whole or in part."""

from collections.abc import Set
from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.accounts import deletion
from games.accounts.parts import Part, everything_of, lies_within
from games.clubs.services import members, placings, seasons
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.models import (
    Amendment,
    Block,
    Club,
    Game,
    JoinRequest,
    Kind,
    Mailbox,
    News,
    Player,
    Report,
    Restriction,
    Result,
    Sanction,
    Seat,
    Status,
)
from games.models.tables import OPEN
from games.pads.services import names
from games.players.logins import login_changed
from games.results import sums
from games.tables.changes import bump_chat_version, changing, update_seat
from games.tables.play import absence
from games.tables.seating import latecomers, lobby
from games.tables.sitters import lock_for_change, show_new_name
from games.tables.snapshot import Table, load_table


def is_under_sanction(guest: Player) -> bool:
    return Sanction.objects.in_force().filter(player=guest).exclude(kind=Restriction.WARN).exists()


def movable(guest: Player, heir: Player) -> Part:
    """Nobody can have two seats in one game, or come back this way to a table that they were removed from."""
    if is_under_sanction(guest):  # It would not follow them.
        return Part()
    theirs = everything_of(guest)
    shared = Game.objects.filter(seats__player=guest).filter(seats__player=heir)
    barring = Game.objects.filter(barred=heir, status__in=OPEN)
    return theirs._replace(
        games=theirs.games - {*shared.values_list("pk", flat=True), *barring.values_list("pk", flat=True)}
    )


def older_last(guest: Player, signed_in: Player) -> tuple[Player, Player]:
    """Who is joined to whom. Of two guests the older goes on, since the newer may be a part that a host gave away."""
    if signed_in.is_guest and guest.pk < signed_in.pk and not is_under_sanction(signed_in):
        return signed_in, guest
    return guest, signed_in


@transaction.atomic
def join(guest: Player, heir: Player) -> None:
    """All that the guest has becomes the heir's. The guest's link ends, and their devices are signed out."""
    lock_for_change(guest)
    both = Player.objects.filter(Q(pk=guest.pk, kind=Kind.GUEST) | Q(pk=heir.pk), is_deleted=False, same_as=None)
    if both.count() < 2 or is_under_sanction(guest):
        raise Outdated
    if heir.is_nameless and guest.guest_name:
        heir.guest_name = guest.guest_name
        heir.save(update_fields=["guest_name"])
        show_new_name(heir)
    guest.dependants.update(carer=heir)
    guest.other_halves.update(same_as=heir)
    heir.notifications.filter(act=News.LET_IN, detail="part").delete()  # It asks for what has now been done.
    guest.saved_rules.update(player=heir)
    guest.former_names.update(player=heir)
    guest.subscriptions.update(player=heir)  # Each lasts if its browser goes on as the heir.
    if not Mailbox.objects.filter(player=heir).exists():
        Mailbox.objects.filter(player=guest).update(player=heir)
    guest.reports_made.update(reporter=heir)
    guest.blocks.exclude(blocked=heir).exclude(blocked__in=heir.blocks.values("blocked")).update(player=heir)
    if guest.guest_name not in ("", heir.name):
        heir.former_names.create(name=guest.guest_name, was_a_guests=True, given_up_at=timezone.now())
    guest.same_as, guest.link_used_at = heir, None
    guest.set_unusable_password()
    guest.save(update_fields=["same_as", "link_used_at", "password"])
    part = movable(guest, heir)
    leave_behind(guest, besides=part.games)
    move(guest, heir, part)
    members.drop(guest)  # From any that the heir could not keep.


@transaction.atomic
def move(guest: Player, heir: Player, part: Part) -> None:
    """A guest who is left with nothing is erased."""
    lock_for_change(guest)
    with seasons.keeping_tables(list(Club.objects.filter(members__player__in=[guest, heir]).distinct()), heir):
        _move(guest, heir, part)
    Amendment.objects.filter(by=guest, club__in=part.clubs).update(by=heir)
    if not (any(everything_of(guest)) or guest.dependants.exists()):
        deletion.erase(guest)
    login_changed(guest.pk)
    login_changed(heir.pk)


def _move(guest: Player, heir: Player, part: Part) -> None:
    game_ids = sorted(part.games & movable(guest, heir).games)
    within = [each.pk for each in guest.dependants.all() if lies_within(each, part)]
    guest.dependants.filter(pk__in=within).update(carer=heir)
    _carry_rulings(guest, heir, game_ids)
    for game_id in game_ids:
        with changing(load_table(game_id), is_activity=False) as table:
            _move_at_table(table, guest, heir)
    members.hand_on(guest, heir, part.clubs)
    names.hand_on(guest, heir, part.pads)
    lock_site("results")
    _move_results(game_ids, guest, heir)
    for own in heir.memberships.filter(club__in=guest.memberships.filter(club__in=part.clubs).values("club")):
        names.recount(own.club, [own, *own.other_names.all(), *guest.memberships.filter(club=own.club)])
    members.forget_empty(guest, part.clubs)


@transaction.atomic
def leave_behind(guest: Player, besides: Set[int] = frozenset()) -> None:
    """No table should wait for a guest whose browser is now someone else's, and no host let them in."""
    lock_for_change(guest)
    for game_id in guest.join_requests.filter(state=JoinRequest.State.OPEN).values_list("game", flat=True):
        with suppress(Refusal):
            latecomers.withdraw(load_table(game_id), guest)
    waiting = Game.objects.open_for(guest).filter(status=Status.WAITING).exclude(pk__in=besides)
    for game_id in waiting.values_list("pk", flat=True):
        lobby.leave(load_table(game_id), guest)


def _carry_rulings(guest: Player, heir: Player, game_ids: list[int]) -> None:
    """Blocks, a name that a moderator took away, and whose words a report holds."""
    for blocker_id in Block.objects.filter(blocked=guest).exclude(player=heir).values_list("player", flat=True):
        Block.objects.get_or_create(player_id=blocker_id, blocked=heir)
    for withdrawn in guest.former_names.filter(given_up_at=None):
        heir.former_names.create(name=withdrawn.name, was_a_guests=True)
    for report in Report.objects.filter(game__in=game_ids, evidence__has_key="player_ids"):
        ids = report.evidence["player_ids"]
        ids[:] = [heir.pk if each == guest.pk else each for each in ids]
        for line in report.evidence["chat"]:
            if line.get("player") == guest.pk:
                line["player"] = heir.pk
        report.save(update_fields=["evidence"])


def _move_at_table(table: Table, guest: Player, heir: Player) -> None:
    game = table.game
    for seat in table.seats_at(guest.pk):
        if seat.device_id and Player.objects.filter(pk=seat.player_id or 0, carer=heir).exists():
            update_seat(seat, device_id=heir.pk)
        elif seat.device_id:  # Its player and its device are parted.
            update_seat(seat, device_id=None)
            if seat.player_id != guest.pk and not (game.ended_at or seat.stand_in):
                update_seat(seat, stand_in=Seat.StandIn.HANDED_OVER)
                if table.round:
                    absence.set_stand_in(table, seat, seat.stand_in)
    game.seats.filter(player=guest).update(player=heir)
    game.messages.filter(author=guest).update(author=heir)
    guest.reviews.filter(game=game).update(player=heir)
    game.join_requests.filter(player=heir).delete()
    for people in (game.watchers, game.invited):
        if people.contains(guest):
            people.remove(guest)
            people.add(heir)
    if game.seats.filter(player=heir).exists():
        game.invited.remove(heir)
    if guest.called_to == game.code:
        Player.objects.filter(pk=heir.pk).update(called_to=game.code)
    if game.host_id == guest.pk:
        game.host = heir
    if game.paused_by_id == guest.pk:
        game.paused_by = heir
    bump_chat_version(game.pk)


def _move_results(game_ids: list[int], guest: Player, heir: Player) -> None:
    moved = list(Result.objects.filter(game__in=game_ids))
    for result in moved:
        result.player_id = heir.pk if result.player_id == guest.pk else result.player_id
        opponents = result.opponents.split(",")
        result.opponents = ",".join(str(heir.pk) if each == str(guest.pk) else each for each in opponents)
    Result.objects.bulk_update(moved, ["player", "opponents"], 500)
    sums.recount(Player.objects.filter(pk__in={guest.pk, *(result.player_id for result in moved)}))
    placings.recount_games(list(Game.objects.filter(pk__in=game_ids)))
