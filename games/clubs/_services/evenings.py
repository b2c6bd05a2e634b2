"""An evening with more people than one table."""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs._draw import draw, table_sizes
from games.clubs._models import Club, ClubGame, Evening, Member
from games.clubs._queries.members import can_be_drawn
from games.clubs._services import play
from games.clubs._services.access import as_keeper
from games.engine.rules import MIN_PLAYERS
from games.models import Game, Player, Seat
from games.models.games import Closing
from games.queries.table import load_table
from games.services import _finishing, absence, lobby, notices, results
from games.services.changes import changing
from games.services.refusals import Refusal

MAX_DRAWS = 12


def draw_tables(
    club: Club, keeper: Player, member_ids: Collection[int], table_size: int, after_draw: int
) -> tuple[Evening, list[Member]]:
    """Deal the next game at every table, beginning an evening if `after_draw` is 0. Also returns who could not play."""
    with as_keeper(club, keeper):
        evening = club.evenings.under_way().first()
        if after_draw != (evening.draws if evening else 0):
            raise Refusal(_("That cannot be done now. Things may have changed since you looked."))
        evening = evening or club.evenings.create(table_size=table_size)
        if _in_play(evening).exists():
            raise Refusal(_("Some tables are still playing. Wait for them, or finish them where they stand."))
        if evening.draws >= MAX_DRAWS:
            raise Refusal(_("An evening can have at most %(most)d games.") % {"most": MAX_DRAWS})
        here = _tick(evening, member_ids)
        able = {player.pk: player for player in Player.objects.filter(memberships__in=here) if _can_sit(player)}
        _require_tables(club, len(able), table_size)
        evening.draws, evening.drawn_at, evening.table_size = evening.draws + 1, timezone.now(), table_size
        evening.save()
        for player in able.values():
            play.leave_waiting_tables(club, player)
        for table in draw(list(able), table_size, _earlier_tables(evening), Random()):
            _deal(evening, [able[pk] for pk in table])
        return evening, [member for member in here if member.player_id not in able]


def set_here(club: Club, keeper: Player, evening_id: int, member_ids: Collection[int]) -> None:
    """A stand-in plays on for anyone who has gone."""
    with as_keeper(club, keeper):
        evening = _under_way(club, evening_id)
        here = {member.player_id for member in _tick(evening, member_ids)}
        for game_id in _in_play(evening):
            with changing(load_table(game_id)) as table:
                for seat in table.at_hand:
                    if seat.player_id not in here:
                        absence.set_stand_in(table, seat, Seat.StandIn.HANDED_OVER)


def finish_tables(club: Club, keeper: Player, evening_id: int, after_draw: int) -> None:
    """Each counts its finished rounds, as if its players had agreed to finish there."""
    with as_keeper(club, keeper):
        if (evening := _under_way(club, evening_id)).draws != after_draw:
            raise Refusal(_("That cannot be done now. Things may have changed since you looked."))
        # All their locks first, since the first to end takes the results' lock, which the others may be waiting for.
        for game_id in list(_in_play(evening).select_for_update(no_key=True, of=["self"])):
            with changing(load_table(game_id)) as table:
                if table.game.ended_at or (table.game.paused_at and not table.game.paused_by_id):
                    continue  # A moderator's pause is not the keeper's to end.
                if table.scores:
                    _finishing.finish(table)
                else:
                    results.end_game(table, Closing.OUT_OF_TIME)


def end_evening(club: Club, keeper: Player, evening_id: int) -> None:
    """Any table that is still playing plays on, and counts."""
    with as_keeper(club, keeper):
        club.evenings.filter(pk=evening_id).update(is_ended=True)


def end_call(game: Game) -> None:
    """After the commit, since a change of settings locks a player before their game."""
    transaction.on_commit(lambda: Player.objects.filter(called_to=game.code).update(called_to=""), robust=True)


def _under_way(club: Club, evening_id: int) -> Evening:
    if (evening := club.evenings.under_way().filter(pk=evening_id).first()) is None:
        raise Refusal(_("This evening is over."))
    return evening


def _in_play(evening: Evening) -> QuerySet[Game, int]:
    return Game.objects.filter(club_games__evening=evening, ended_at=None).order_by("pk").values_list("pk", flat=True)


def _tick(evening: Evening, member_ids: Collection[int]) -> list[Member]:
    here = [member for member in can_be_drawn(evening.club) if member.pk in member_ids]
    evening.here.set(here)
    return here


def _can_sit(player: Player) -> bool:
    try:
        lobby.require_room_for_another(player)
    except Refusal:
        return False
    return True


def _require_tables(club: Club, people: int, table_size: int) -> None:
    if people < MIN_PLAYERS:
        raise Refusal(_("Tick at least two people who can play."))
    if (largest := table_sizes(people, table_size)[0]) > club.rules.max_players:
        reason = _("That makes a table of %(size)d, and the club’s rules seat at most %(most)d.")
        raise Refusal(reason % {"size": largest, "most": club.rules.max_players})


def _earlier_tables(evening: Evening) -> list[list[int]]:
    tables = defaultdict(list)
    for game_id, player_id in Seat.objects.filter(game__club_games__evening=evening).values_list("game", "player"):
        tables[game_id].append(player_id)
    return list(tables.values())


def _deal(evening: Evening, players: list[Player]) -> None:
    """Never rated, so that guests can play and a table can be finished early."""
    club = evening.club
    game = lobby.deal_in(players, club.preset, house_rules=club.house_rules, clock_seconds=club.clock_seconds).game
    ClubGame.objects.create(club=club, game=game, evening=evening, draw=evening.draws)
    Player.objects.filter(pk__in=[player.pk for player in players]).update(called_to=game.code)
    for player in players:
        notices.login_changed(player.pk)
