"""What "Play" does."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from games.clubs.permissions import as_member
from games.clubs.queries import GONE_AFTER, OpenTable, clubs_of, open_tables
from games.common.refusals import Refusal
from games.models import Closing, Club, ClubGame, Evening, Game, Player, Status
from games.models.tables import LIVE
from games.tables.changes import Stale, bump_chat_version, changing
from games.tables.permissions import require_wanted
from games.tables.play import ending
from games.tables.seating import joining, latecomers, lobby
from games.tables.snapshot import load_table


def play(club: Club, player: Player) -> Game | Evening:
    """Where they should now be. The club's lock makes two taps at once take turns, so the second finds a table."""
    with as_member(club, player) as member:
        tables, lately = open_tables([club.pk]), timezone.now() - GONE_AFTER
        for table in tables:
            if table.is_waiting and not table.gathered:
                _close(table)
        mine = [table for table in tables if _has_seat(table, player)]
        if evening := club.evenings.under_way().first():
            drawn = [table.listing.game for table in mine if table.entry.evening_id == evening.pk]
            if not drawn:
                evening.here.add(member)  # So that the keeper finds them ticked for the next draw.
            return drawn[0] if drawn else evening
        live = [each for each in tables if each.listing.game.status in LIVE and each.listing.game.touched_at > lately]
        wanted = [*reversed(live), *(table for table in tables if table.gathered)]
        for table in sorted(wanted, key=lambda table: table not in mine):
            if table in mine or _take_seat(table, player):
                return table.listing.game
        game = lobby.open_table(
            player, club.preset, house_rules=club.house_rules, is_rated=club.is_rated, clock_seconds=club.clock_seconds
        ).game
        ClubGame.objects.create(club=club, game=game)
        return game


def instead_of_rematch(game: Game, player: Player) -> Game | Evening | None:
    """Where the rest of the club is going, if a rematch would part a member from them."""
    for club in clubs_of(player).filter(games__game=game):
        gathering = [table.listing.game.pk for table in open_tables([club.pk]) if table.gathered]
        if club.evenings.under_way().exists() or (gathering and game.rematch_id not in gathering):
            return play(club, player)
    return None


def leave_waiting_tables(club: Club, player: Player) -> None:
    waiting = Game.objects.open_for(player).filter(club_games__club=club, status=Status.WAITING)
    for game_id in waiting.values_list("pk", flat=True):
        with suppress(Refusal):  # It has just started.
            lobby.leave(load_table(game_id), player, only_if_waiting=True)


def put_out(club: Club, player: Player) -> None:
    """No seat is kept for them any more, and a page that they have open stops reading the chat."""
    for game_id in Game.objects.filter(club_games__club=club, invited=player).values_list("pk", flat=True):
        lobby.free_seat(load_table(game_id), player, player.pk)
    review_chats(club, player)


def review_chats(club: Club, player: Player) -> None:
    """Open pages ask afresh who may read those that this player could have open."""
    theirs = Game.objects.filter(Q(ended_at=None) | Q(watchers=player), club_games__club=club)
    for game_id in theirs.order_by("pk").values_list("pk", flat=True).distinct():
        bump_chat_version(game_id)


def _has_seat(table: OpenTable, player: Player) -> bool:
    return any(seat.player_id == player.pk and not seat.has_left for seat in table.listing.seats)


def _take_seat(open_table: OpenTable, player: Player) -> bool:
    """False if it has no seat for them. A reason that would hold at any table is raised."""
    table = load_table(open_table.listing.game.pk)
    game = table.game
    try:
        require_wanted(table, player)
    except Refusal:
        return False
    if table.seat_of(player.pk):
        return False
    if player in table.invited or latecomers.kept_for(table, player):
        joining.take_seat(table, player)
        return True
    if game.status != Status.WAITING:
        return False
    if table.is_rematch and not table.free_seats and game.capacity < game.rules.max_players:
        with changing(table) as table:  # It was made for the last game's players.
            table.game.capacity += 1
    if table.free_seats > 0:
        lobby.join(table, player, may_share_name=True)
        return True
    return False


def _close(deserted: OpenTable) -> None:
    """It has last week's people in its seats, and perhaps last week's rules."""
    seen = load_table(deserted.listing.game.pk)
    if seen.game.version == deserted.listing.game.version:
        with suppress(Stale), changing(seen, only_as_seen=True) as table:
            ending.end_game(table, Closing.EVERYONE_LEFT)
