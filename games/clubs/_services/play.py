"""What "Play" does."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs._models import Club, ClubGame, Evening
from games.clubs._queries.tables import GONE_AFTER, OpenTable, open_tables
from games.clubs._services.access import as_member
from games.models import Game, Player, Status
from games.models.games import LIVE, Closing
from games.queries.table import load_table
from games.services import _joining, _latecomers, lobby, notices, permissions, results
from games.services.changes import changing
from games.services.refusals import Refusal, Stale


def play(club: Club, player: Player) -> Game | Evening:
    """Where they should now be. The club's lock makes two taps at once take turns, so the second finds a table."""
    with as_member(club, player) as member:
        tables = open_tables([club.pk])
        for table in tables:
            if table.is_waiting and not table.gathered:
                _close(table)
        mine = [table for table in tables if _has_seat(table, player)]
        if evening := club.evenings.under_way().first():
            drawn = [table.listing.game for table in mine if table.entry.evening_id == evening.pk]
            if not drawn:
                evening.here.add(member)  # So that the keeper finds them ticked for the next draw.
            return drawn[0] if drawn else evening
        gathering = [table for table in tables if table.gathered]
        for table in sorted(gathering, key=lambda table: table not in mine):
            if table in mine or _take_seat(table, player):
                return table.listing.game
        lately = timezone.now() - GONE_AFTER
        for table in reversed(tables):
            game = table.listing.game
            if game.status in LIVE and game.touched_at > lately and (table in mine or _take_seat(table, player)):
                return game
        game = lobby.open_table(
            player, club.preset, house_rules=club.house_rules, is_rated=club.is_rated, clock_seconds=club.clock_seconds
        ).game
        ClubGame.objects.create(club=club, game=game)
        return game


def keep_in_club(old: Game, new: Game, host: Player) -> None:
    """A rematch that a member offers is the club's too."""
    entries = old.club_games.filter(club__members__in=host.memberships.active(), club__is_closed=False)
    for entry in entries.select_related("club", "evening"):
        if entry.evening and entry.evening.is_under_way:
            raise Refusal(
                _("The keeper draws the tables for the next game. Stay here, and you will be taken to yours.")
            )
        ClubGame.objects.create(club=entry.club, game=new)
        notices.page_changed(entry.club.group)


def _has_seat(table: OpenTable, player: Player) -> bool:
    return any(seat.player_id == player.pk and not seat.has_left for seat in table.listing.seats)


def _take_seat(open_table: OpenTable, player: Player) -> bool:
    """False if it has no seat for them. A reason that would hold at any table is raised."""
    table = load_table(open_table.entry.game_id)
    has_room = table.game.status == Status.WAITING and (table.free_seats > 0 or player in table.invited)
    try:
        permissions.require_wanted(table, player)
    except Refusal:
        return False
    if table.seat_of(player.pk) or not (has_room or _latecomers.kept_for(table, player)):
        return False
    _joining.take_seat(table, player)
    return True


def _close(deserted: OpenTable) -> None:
    """It has last week's people in its seats, and perhaps last week's rules."""
    seen = load_table(deserted.entry.game_id)
    if seen.game.version == deserted.listing.game.version:
        with suppress(Stale), changing(seen, only_as_seen=True) as table:
            results.end_game(table, Closing.EVERYONE_LEFT)
