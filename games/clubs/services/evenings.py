"""An evening with more people than one table, and the draw for who sits with whom."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.clubs.queries import can_be_drawn
from games.clubs.services import play
from games.common.refusals import Outdated, Refusal
from games.engine.rules import MIN_PLAYERS
from games.models import Closing, Club, ClubGame, Evening, Game, Member, Player, Seat
from games.players.logins import login_changed
from games.tables.changes import changing
from games.tables.permissions import require_room_for_another
from games.tables.play import absence, breaks, ending
from games.tables.seating import lobby
from games.tables.snapshot import load_table

MAX_DRAWS = 12
_SWAPS = 5_000  # The club is locked meanwhile.


def draw_tables(
    club: Club, keeper: Player, member_ids: Collection[int], table_size: int, after_draw: int
) -> tuple[Evening, list[Member]]:
    """Deal the next game at every table, beginning an evening if `after_draw` is 0. Also returns who could not play."""
    with as_keeper(club, keeper):
        evening = club.evenings.under_way().first()
        if after_draw != (evening.draws if evening else 0):
            raise Outdated
        evening = evening or club.evenings.create(table_size=table_size)
        if _in_play(evening).exists():
            raise Refusal(_("Some tables are still playing. Wait for them, or finish them where they stand."))
        if evening.draws >= MAX_DRAWS:
            raise Refusal(_("An evening can have at most %(most)d games."), most=MAX_DRAWS)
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
            raise Outdated
        # All their locks first, since the first to end takes the results' lock, which the others may be waiting for.
        for game_id in list(_in_play(evening).select_for_update(no_key=True, of=["self"])):
            with changing(load_table(game_id)) as table:
                if table.game.ended_at or (table.game.paused_at and not table.game.paused_by_id):
                    continue  # A moderator's pause is not the keeper's to end.
                if table.scores:
                    breaks.finish_here(table)
                else:
                    ending.end_game(table, Closing.OUT_OF_TIME)


def end_evening(club: Club, keeper: Player, evening_id: int) -> None:
    """Any table that is still playing plays on, and counts."""
    with as_keeper(club, keeper):
        club.evenings.filter(pk=evening_id).update(is_ended=True)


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
        require_room_for_another(player)
    except Refusal:
        return False
    return True


def _require_tables(club: Club, people: int, table_size: int) -> None:
    if people < MIN_PLAYERS:
        raise Refusal(_("Tick at least two people who can play."))
    if (largest := table_sizes(people, table_size)[0]) > club.rules.max_players:
        reason = _("That makes a table of %(size)d, and the club’s rules seat at most %(most)d.")
        raise Refusal(reason, size=largest, most=club.rules.max_players)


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
        login_changed(player.pk)


def table_sizes(people: int, most: int) -> list[int]:
    """As even as can be, and never a table of one, even if that takes a seat more than `most`."""
    tables = min(ceil(people / most), people // 2)
    return [people // tables + (number < people % tables) for number in range(tables)]


def draw(people: Sequence[int], most: int, earlier: Iterable[Sequence[int]], random: Random) -> list[list[int]]:
    """Tables with as few repeat opponents as a bounded search finds. `earlier` is every table so far."""
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for table in earlier:
        for one_person, another in permutations(table, 2):
            met[one_person][another] += 1
    shuffled = iter(random.sample(people, len(people)))
    tables = [[next(shuffled) for _seat in range(size)] for size in table_sizes(len(people), most)]

    def cost(person: int, table: Sequence[int]) -> int:
        """Squared, so that a third meeting is worse than two second ones."""
        return sum(met[person].get(other, 0) ** 2 for other in table)

    best = [list(table) for table in tables]
    now = lowest = sum(cost(person, table) for table in tables for person in table) // 2
    for _swap in range(_SWAPS if len(tables) > 1 else 0):
        if not lowest:
            break
        one, other = random.sample(tables, 2)
        here, there = random.randrange(len(one)), random.randrange(len(other))
        before = cost(one[here], one) + cost(other[there], other)
        one[here], other[there] = other[there], one[here]
        rise = cost(one[here], one) + cost(other[there], other) - before
        if rise <= 0 or random.random() < 0.02**rise:  # Now and then a worse one, to get out of a dead end.
            now += rise
        else:
            one[here], other[there] = other[there], one[here]
        if now < lowest:
            best, lowest = [list(table) for table in tables], now
    return best
