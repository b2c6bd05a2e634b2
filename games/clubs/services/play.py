"""What "Play" does."""

from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from games.clubs.now import open_pads, pad_of
from games.clubs.permissions import as_member
from games.clubs.queries import OpenTable, clubs_of, open_tables, own_tables
from games.common.refusals import Refusal
from games.models import Closing, Club, ClubGame, Evening, Game, Pad, Player, Status
from games.players.logins import login_changed
from games.players.permissions import Can, require
from games.tables.changes import Stale, bump_chat_version, changing, tell_waiting_tables
from games.tables.permissions import require_wanted
from games.tables.play import ending
from games.tables.seating import joining, latecomers, lobby
from games.tables.snapshot import load_table


def play(club: Club, player: Player, *, wants_new: bool = False) -> Game | Evening | Pad:
    """Where they should now be. With `wants_new`, that is a table that has yet to be dealt.

    The club's lock makes two taps at once take turns, so the second finds a table.
    """
    with as_member(club, player) as member:
        tables = open_tables([club.pk])
        for table in tables:
            if table.is_waiting and not table.gathered:
                _close(table)
        mine, evening = own_tables(tables, player.pk), club.evenings.under_way().first()
        if playing := [table for table in mine if table.is_of(evening) or (table.is_in_play and not wants_new)]:
            return playing[0].listing.game
        if not wants_new and (pad := evening and pad_of(open_pads(evening).prefetch_related("seats"), player.pk)):
            return pad
        if not wants_new and mine and not mine[0].is_waiting:
            return mine[0].listing.game
        if evening and not evening.is_real:
            require(member.person, Can.PLAY)
            evening.here.add(member)
            return evening
        if evening and not wants_new and evening.is_in_full_swing:
            return evening
        if waiting := [table for table in mine if table.is_waiting]:
            return waiting[0].listing.game
        tonights = [] if wants_new else [table for table in reversed(tables) if table.is_tonights]
        for table in [*tonights, *(table for table in tables if table.gathered)]:
            if _take_seat(table, player):
                return table.listing.game
        for table in tonights:
            if not table.ever_seated(player.pk):  # Or they have walked out of it.
                return table.listing.game
        game = lobby.open_table(
            player, club.preset, house_rules=club.house_rules, is_rated=club.is_rated, clock_seconds=club.clock_seconds
        ).game
        ClubGame.objects.create(club=club, game=game)
        tell_waiting_tables(game.pk)
        return game


def instead_of_rematch(game: Game, player: Player) -> Game | Evening | Pad | None:
    """Where the rest of the club is going, if a rematch would part a member from them."""
    for club in clubs_of(player).filter(games__game=game):
        gathering = [table.listing.game.pk for table in open_tables([club.pk]) if table.gathered]
        if club.evenings.under_way().filter(is_real=False).exists() or (gathering and game.rematch_id not in gathering):
            return play(club, player, wants_new=True)
    return None


def leave_roll_call(game: Game, player: Player) -> None:
    """Someone who gets up from the club's waiting table is no longer here for its evening."""
    for evening in Evening.objects.under_way().filter(club__games__game=game, here__player=player, is_real=False):
        with as_member(evening.club, player) as member:
            evening.here.remove(member)


def follow_rules(club: Club) -> None:
    for table in open_tables([club.pk]):
        if table.is_waiting and not table.gathered:
            _close(table)
        elif table.is_waiting:
            waiting = load_table(table.listing.game.pk)
            if (taken := len(waiting.seats) + len(waiting.invited)) > club.rules.max_players:
                reason = _("%(taken)d people are waiting at the club’s table, and those rules seat %(most)d.")
                raise Refusal(reason, taken=taken, most=club.rules.max_players)
            lobby.follow_club(waiting, club)


def show_at_tables(club: Club) -> None:
    """Has its members' open tables read again what they show of it."""
    for player_id in club.members.active().filter(player__isnull=False).values_list("player", flat=True):
        login_changed(player_id)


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
