"""Changes to a player that their tables must show: their settings, their name, a ban, and a guest's arrival."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.contrib import auth
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.http import signed_in
from games.common.locks import lock_site
from games.common.refusals import Refusal, refuse_if
from games.live import broadcasts
from games.models import Act, Club, Game, Kind, Pad, Player, Sanction, Seat, Sign, Status
from games.models.tables import OPEN
from games.players import sanctions, traces
from games.players.logins import login_changed
from games.players.permissions import Can, may, require
from games.players.services import arriving_guest, require_open_site
from games.players.words import approved_account_name, approved_name, has_imposed_name, require_distinct_in_club
from games.tables.changes import bump_chat_version, changing
from games.tables.permissions import require_distinct
from games.tables.play import absence, pacing
from games.tables.seating import pickup
from games.tables.snapshot import Table, load_table

MAX_RENAMES, RENAME_DAYS = 3, 30
_PACING = ("auto_draw", "auto_play", "quick_pace")  # The settings that a snapshot acts on.


def lock_for_change(player: Player) -> None:
    """Before a change to who someone is. A game that is ending takes the results' lock and its players' rows after
    its own, so their games come first here too."""
    lock_site("names")  # Also since two deletions may both rewrite one report.
    games = _showing(player) | Game.objects.filter(pk__in=Seat.objects.filter(player__carer=player).values("game"))
    list(games.order_by("pk").select_for_update(no_key=True).values_list("pk"))


def _showing(player: Player) -> QuerySet[Game]:
    """The games whose pages may have this player's name on them."""
    theirs = Q(pk__in=player.seats.values("game")) | Q(pk__in=player.messages.values("game"))
    theirs |= Q(pk__in=player.watched.all()) | Q(pk__in=player.invitations.all())
    theirs |= Q(pk__in=Seat.objects.filter(kept_for_account=player).values("game"))
    return Game.objects.filter(theirs | Q(pk__in=player.join_requests.values("game")))


def show_new_name(player: Player) -> None:
    """Snapshots hold names and faces, so every table that is likely to be open needs a new version."""
    lately = Q(status__in=OPEN) | Q(touched_at__gt=timezone.now() - timedelta(days=1))
    for game_id in _showing(player).filter(lately).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False):
            bump_chat_version(game_id)
    for club in Club.objects.filter(members__player=player):
        broadcasts.page_changed(club.group)
    for pad in Pad.objects.filter(seats__player=player, ended_at=None):
        broadcasts.page_changed(pad.group)


@transaction.atomic
def change_settings(player: Player, **values: Any) -> None:
    Player.objects.filter(pk=player.pk).update(**values)
    if any(values.get(name, getattr(player, name)) != getattr(player, name) for name in _PACING):
        for game_id in Game.objects.open_for(player).values_list("pk", flat=True):
            with changing(load_table(game_id), is_activity=False) as table:
                if table.to_move:
                    pacing.schedule(table)
    # A shared device takes a dependant's look from the snapshot.
    if player.carer_id or values.get("face", player.face) != player.face:
        show_new_name(player)
    login_changed(player.pk)


def change_setting(table: Table, player: Player, written: str) -> Table:
    """One setting, from the table's menu: `numerals=on`, or `tile_size=large`."""
    name, _equals, value = written.partition("=")
    if name in Player.SWITCHES and value in ("on", "off"):
        chosen: dict[str, Any] = {name: value == "on"}
    elif value in dict(Player.CHOICES.get(name, ())):
        chosen = {name: value}
    else:
        raise Refusal(_("There is no such setting."))
    if not Player.objects.filter(pk=player.pk, **chosen).exists():
        change_settings(player, **chosen)
    return table


@transaction.atomic
def change_name(player: Player, name: str, *, by: Player | None = None) -> None:
    """By their own wish, or by their carer's."""
    name = approved_name(by or player, name)
    require(player, Can.SPEAK)
    lock_for_change(player)
    player.refresh_from_db()  # Another device may have just changed it.
    if name == (player.guest_name or player.username):
        return
    if has_imposed_name(player):
        raise Refusal(_("A moderator chose this name, so it cannot be changed."))
    now = timezone.now()
    if player.former_names.filter(given_up_at__gt=now - timedelta(days=RENAME_DAYS)).count() >= MAX_RENAMES:
        reason = _("A name can be changed %(most)d times in %(days)d days. For now it must stay %(name)s.")
        raise Refusal(reason, most=MAX_RENAMES, days=RENAME_DAYS, name=player.name)
    rename(player, name, given_up_at=now)


@transaction.atomic
def rename(player: Player, name: str, *, given_up_at: datetime | None = None) -> None:
    """`name` must be valid. A moderator gives no `given_up_at`, and the old name is then withdrawn for good."""
    lock_for_change(player)
    _note_former_name(player, given_up_at)
    _set_name(player, name)


@transaction.atomic
def give_name_back(player: Player) -> None:
    """The one that a moderator took away last, as if they had not. A guest may have had none.

    A guest who has since signed up, or been joined to someone, keeps today's name and is only free to change it.
    """
    lock_for_change(player)
    withdrawn = player.former_names.filter(given_up_at=None).order_by("pk").last()
    if withdrawn:
        withdrawn.delete()
    was_a_guest = withdrawn is None or withdrawn.was_a_guests
    if was_a_guest == player.is_guest and player.log.all().standing(Act.RENAME, Act.UNDO_RENAME):
        _set_name(player, withdrawn.name if withdrawn else "")


def _set_name(player: Player, name: str) -> None:
    if player.is_guest:
        _require_distinct_among_friends(player, name)
    else:
        refuse_if(Player.objects.why_taken(name, player))
        traces.require_name_not_held(player, name)
    field = "guest_name" if player.is_guest else "username"
    setattr(player, field, name)
    player.save(update_fields=[field])
    Seat.objects.filter(kept_for_account=player).update(kept_for=name)
    show_new_name(player)
    login_changed(player.pk)


def _require_distinct_among_friends(guest: Player, name: str) -> None:
    for game_id in Game.objects.open_for(guest).values_list("pk", flat=True):
        table = load_table(game_id)
        require_distinct(table, name, besides=table.seat_of(guest.pk))
    for member in guest.memberships.current().filter(club__is_closed=False).select_related("club"):
        require_distinct_in_club(member.club, guest, name)


def _note_former_name(player: Player, given_up_at: datetime | None) -> None:
    if not player.is_nameless:
        player.former_names.create(name=player.name, given_up_at=given_up_at, was_a_guests=player.is_guest)


@transaction.atomic
def give_account(guest: Player, name: str, kind: Kind = Kind.ACCOUNT) -> None:
    """The same row, so every seat, score and sanction stays. Raises Refusal."""
    lock_for_change(guest)
    name = approved_account_name(guest, name)
    refuse_if(Player.objects.why_taken(name))
    traces.require_name_not_held(guest, name)
    if guest.is_nameless:
        sanctions.require_first_new_name(guest)
    if not Player.objects.filter(pk=guest.pk, kind=Kind.GUEST, is_deleted=False).update(kind=kind):
        raise Refusal(_("That guest already has an account."))
    if name != guest.guest_name:
        _note_former_name(guest, timezone.now())
    guest.username, guest.guest_name, guest.kind = name, "", kind
    guest.save(update_fields=["username", "guest_name"])
    show_new_name(guest)
    login_changed(guest.pk)


def carry_sanctions(found: Iterable[Sanction], player: Player, sign: Sign) -> None:
    """As `sanctions.carry`, for someone who may already have seats."""
    if found := list(found):
        lock_for_change(player)
        sanctions.carry(found, player, sign)
        if not may(player, Can.PLAY):
            unseat(player)


def unseat(player: Player) -> None:
    """For a ban. A stand-in minds their games and does not forfeit them, so that lifting a mistaken one undoes it.

    A daily deal keeps nobody waiting, and so just waits.
    """
    for game_id, status in Game.objects.open_for(player).filter(deal=None).values_list("pk", "status"):
        if status == Status.WAITING:
            pickup.leave(load_table(game_id), player)
            continue
        with changing(load_table(game_id)) as table:
            for seat in table.seats_at(player.pk):
                if seat.stand_in != Seat.StandIn.MODERATOR:
                    absence.set_stand_in(table, seat, Seat.StandIn.HANDED_OVER)


@contextmanager
def as_player(request: HttpRequest, name: str = "", *, is_invited: bool = False) -> Iterator[Player]:
    """Whoever is signed in, or else a new guest. Nothing is kept, not even a guest's new name, if the body fails."""
    if player := signed_in(request):
        with transaction.atomic():
            if player.is_guest and name and name != player.guest_name:
                player = Player.objects.get(pk=player.pk)  # The request's own keeps its old name.
                change_name(player, name)
            yield player
    else:
        if not is_invited:
            require_open_site()
        with arriving_guest(request, name) as guest:
            yield guest
        auth.login(request, guest)
