"""What "Take a seat" does, and the rematch: the same people, bots and rules at a new table."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.live import broadcasts
from games.models import Club, ClubGame, Game, Member, Player, Seat, Status
from games.players.logins import login_changed
from games.players.permissions import Can, may
from games.tables.changes import Unchanged, changing, update_seat
from games.tables.club import entry_of
from games.tables.permissions import at_odds_with, needed_to_sit
from games.tables.presence import company_at
from games.tables.seating import latecomers, lobby, pickup
from games.tables.snapshot import Table, load_table


def take_seat(seen: Table, player: Player) -> Table:
    """As `lobby.join`, or the seat that is kept for them. The last of a rematch's players to come starts it too."""
    if seen.game.is_pickup:
        return pickup.sit(seen, player)
    if player not in seen.invited and (kept := latecomers.kept_for(seen, player)):
        return latecomers.ask(seen, player, kept.pk)
    last_game = seen.is_rematch and Game.objects.filter(rematch=seen.game, seats__player=player).first()
    with transaction.atomic():
        return start_if_full(rejoin(seen, player, [*last_game.seats.all()])) if last_game else lobby.join(seen, player)


def rejoin(seen: Table, player: Player, last_seats: Sequence[Seat]) -> Table:
    """At its rematch, in the place that they had, and with whoever shared their device."""
    joined = lobby.join(seen, player)
    table = bring_device(joined, player, last_seats)
    return lobby.seat_as_before(table, last_seats, newcomers=1 + len(table.seats) - len(joined.seats))


def bring_device(table: Table, owner: Player, last_seats: Sequence[Seat]) -> Table:
    shared = [seat.player_id for seat in last_seats if seat.player_id and seat.device_id == owner.pk]
    for person in owner.dependants.filter(pk__in=shared).order_by("pk"):
        if person in table.invited:
            with suppress(Refusal):  # A ban or a limit of theirs must not keep the others out.
                table = lobby.join(table, person, device=owner)
    return table


def start_if_full(table: Table) -> Table:
    is_full = table.game.status == Status.WAITING and len(table.seats) == table.game.capacity
    return lobby.start(table, table.game.host) if is_full and not lobby.missing_from_rated(table) else table


def accept_rematch(seen: Table, player: Player, level: str = "") -> Table:
    """Make the rematch, or join it if it has a seat for them, and start it once everyone has.

    `level` takes up the offer of stronger bots. Returns the old table, which points to the new.
    """
    # The old game's lock makes two taps at once take turns, so the second finds the first one's table.
    with changing(seen) as old:
        if old.seat_of(player.pk) is None:
            raise Refusal(_("You do not have a seat at this table."))
        if old.game.ended_at is None or old.round is None:
            raise Refusal(_("A rematch can be offered once the game is over."))
        if level not in ("", old.game.offered_level):
            raise Refusal(_("Those bots are not on offer here."))
        if entry := entry_of(old.game.pk):
            _require_club_allows(entry.club, player)
        new = offered = load_table(old.game.rematch_id) if old.game.rematch_id else None
        if new is None or new.game.status == Status.ABORTED:
            new = _like(old, player, level)
            new = _keep_in_club(entry.club, old, new) if entry else new
        elif _has_seat_for(new, player):
            new = rejoin(new, player, old.seats)
        new = start_if_full(new)
        if new is offered:
            raise Unchanged
        old.game.rematch_id, old.rematch_status = new.game.pk, new.game.status
    return old


def _has_seat_for(table: Table, player: Player) -> bool:
    if table.game.status != Status.WAITING or table.seat_of(player.pk) or player.pk in table.barred:
        return False
    return player in table.invited or table.free_seats > 0


def _like(old: Table, host: Player, level: str) -> Table:
    game = old.game
    new = lobby.open_table(
        host,
        game.preset,
        house_rules=game.house_rules,
        capacity=len(old.seats),
        is_public=game.is_public,
        is_rated=game.is_rated,
        clock_seconds=game.clock_seconds,
    )
    if level:
        lobby.remember_level(host, level)
    for seat in old.seats:
        if seat.is_bot:
            new = lobby.add_bot(new, host, level or seat.bot_level, "" if level else seat.bot_name)
            update_seat(new.seats[-1], kept_for=seat.kept_for, kept_for_account_id=seat.kept_for_account_id)
    blocked = at_odds_with(host.pk)
    stayed = [seat.player for seat in old.seats if seat.player and not seat.has_left and not seat.player.is_deleted]
    with changing(new) as new:
        new.invited = tuple(player for player in stayed if player != host and player.pk not in blocked)
        new.game.invited.add(*new.invited)
        new.barred = frozenset(game.barred.values_list("pk", flat=True)) - {host.pk}
        new.game.barred.add(*new.barred)
    for player in new.invited:
        login_changed(player.pk)  # For their home page.
    new = bring_device(new, host, old.seats)
    return lobby.seat_as_before(new, old.seats, newcomers=len(new.seats))


def _require_club_allows(club: Club, player: Player) -> None:
    if club.members.filter(player=player, status=Member.Status.REMOVED).exists():
        raise Refusal(_("An organiser has removed you from this club."))
    if club.evenings.under_way().filter(is_real=False).exists():
        raise Refusal(_("Game night is under way, and its organiser draws the next tables."))


def _keep_in_club(club: Club, old: Table, new: Table) -> Table:
    """Whoever offers it, a rematch with a member in it is the club's, and keeps no seat for anyone whom it removed."""
    if not club.members.active().filter(player__in=[seat.player_id for seat in old.people if not seat.has_left]):
        return new
    ClubGame.objects.create(club=club, game=new.game)
    new.game.invited.remove(*club.members.filter(status=Member.Status.REMOVED).values_list("player", flat=True))
    broadcasts.page_changed(club.group)
    new = _invite_watchers(club, old, new)
    if club.rules_changed_at and club.rules_changed_at > old.game.created_at:
        with suppress(Refusal):  # They are too many for the new rules.
            return lobby.follow_club(new, club, new.game.capacity)
    return new


def _invite_watchers(club: Club, old: Table, new: Table) -> Table:
    """Members who came too late for the last game, as far as there is room. Or the next would start without them."""
    watching = Player.objects.filter(pk__in=company_at(old.game.pk).here, memberships__in=club.members.active())
    late = [each for each in watching.order_by("pk") if not old.seat_of(each.pk) and each.pk not in new.barred]
    blocked = at_odds_with(new.game.host_id)
    with changing(new) as new:
        late = [each for each in late if each.pk not in blocked and may(each, Can.PLAY, *needed_to_sit(new.game))]
        late = late[: new.game.rules.max_players - new.game.capacity]
        new.game.capacity += len(late)
        new.game.invited.add(*late)
        new.invited = tuple(new.game.invited.order_by("pk"))
    for player in late:
        login_changed(player.pk)  # For their home page.
    return new
