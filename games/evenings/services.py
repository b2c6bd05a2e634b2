"""Running an evening: beginning it, ticking who is here, drawing the tables, and ending it."""

from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from contextlib import suppress
from random import Random

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.now import open_pads
from games.clubs.permissions import as_keeper, as_member
from games.clubs.queries import open_tables
from games.clubs.services import play
from games.common.formats import listed
from games.common.refusals import Outdated, Refusal
from games.engine.rules import MIN_PLAYERS
from games.evenings.draw import draw, table_sizes
from games.evenings.queries import busy_playing, largest_table, roll_call
from games.models import Closing, Club, ClubGame, Evening, Game, Member, Pad, PadSeat, Player, Seat
from games.pads.permissions import require_a_say
from games.pads.queries import scores_of
from games.pads.services import names, pads, results
from games.players.logins import login_changed
from games.players.permissions import Can, require
from games.tables.changes import changing
from games.tables.permissions import require_room_for_another
from games.tables.play import absence, breaks, ending
from games.tables.seating import lobby
from games.tables.snapshot import load_table

MAX_DRAWS = 12
MAX_HERE = 100


def begin(club: Club, keeper: Player, *, is_real: bool) -> Evening:
    """One that is under way is the answer to a second tap. Until its first draw, it can change its kind."""
    with as_keeper(club, keeper) as me:
        evening = club.evenings.under_way().first()
        if evening and (evening.draws or evening.is_real == is_real):
            return evening
        last = club.evenings.filter(is_real=is_real, draws__gt=0).order_by("pk").last()
        size = min(last.table_size if last else club.rules.max_players, largest_table(club, is_real=is_real))
        evening = evening or Evening(club=club)
        evening.is_real, evening.table_size = is_real, size
        evening.save()
        waiting = [seat.player_id for table in open_tables([club.pk]) for seat in table.gathered if not is_real]
        if last is None or me.placings.filter(entry__evening=last).exists():  # Some organisers never play.
            evening.here.add(me)
        evening.here.add(*(each for each in roll_call(evening) if each.player_id in waiting))
        play.show_at_tables(club)
        return evening


def tick(
    club: Club, keeper: Player, evening_id: int, *, came: Collection[int] = (), went: Collection[int] = ()
) -> None:
    with as_keeper(club, keeper):
        evening = _under_way(club, evening_id)
        for member in roll_call(evening):
            if member.pk in came or member.pk in went:
                _set_here(evening, keeper, member, is_here=member.pk in came)


def add_names(
    club: Club, keeper: Player, evening_id: int, typed: Sequence[str]
) -> tuple[list[Member], list[tuple[str, Refusal]]]:
    """With real tiles, someone who has no device is only a name. Returns those ticked, and those that would not do."""
    if len(typed) > MAX_HERE:
        raise Refusal(_("An evening can have at most %(most)d people."), most=MAX_HERE)
    with as_keeper(club, keeper):
        if not (evening := _under_way(club, evening_id)).is_real:
            raise Outdated
        roll, added, refused = names.Roll(club, keeper), [], []
        for name in typed:
            try:
                if (member := roll.real(roll.find_as_typed(name) or roll.add(name))) in added:
                    raise Refusal(_("That name is there twice. If they are two people, add an initial to the second."))
                _set_here(evening, keeper, member, is_here=True)
                added.append(member)
            except Refusal as refusal:
                refused.append((name, refusal))
        return added, refused


def say_if_here(club: Club, player: Player, evening_id: int, *, is_here: bool) -> None:
    with as_member(club, player) as member:
        if is_here:
            require(player, Can.PLAY)
        _set_here(_under_way(club, evening_id), player, member, is_here=is_here)


def _set_here(evening: Evening, by: Player, member: Member, *, is_here: bool) -> None:
    if is_here == evening.here.contains(member):
        return
    if is_here and evening.here.count() >= MAX_HERE:
        raise Refusal(_("An evening can have at most %(most)d people."), most=MAX_HERE)
    (evening.here.add if is_here else evening.here.remove)(member)
    for game_id in _in_play(evening).filter(seats__player=member.player_id or 0):
        _mind_seat(game_id, member.person, is_here=is_here)
    for seat in PadSeat.objects.filter(pad__in=open_pads(evening), member__in=[member, *member.other_names.all()]):
        with suppress(Refusal):  # Its scorekeeper settles a table of two, or someone who missed a round.
            pads.set_left(seat.pad, by, seat.index, has_left=not is_here)


def _mind_seat(game_id: int, player: Player, *, is_here: bool) -> None:
    """The computer plays on for someone who has gone, and their table stops calling them."""
    with changing(load_table(game_id)) as table:
        seat = table.seat_of(player.pk)
        if seat and not table.game.ended_at and seat.stand_in in ("", Seat.StandIn.HANDED_OVER):
            absence.set_stand_in(table, seat, "" if is_here else Seat.StandIn.HANDED_OVER)
    if not is_here:
        absence.end_call(table.game, [player.pk])


def draw_tables(
    club: Club, keeper: Player, evening_id: int, here: Set[int], table_size: int, after_draw: int
) -> list[Member]:
    """Begin the next game at every table. `here` is whom the keeper saw ticked. Returns those who could not play."""
    with as_keeper(club, keeper):
        evening = _under_way(club, evening_id)
        if after_draw != evening.draws:
            raise Outdated
        if _in_play(evening).exists() or open_pads(evening).exists():
            raise Refusal(_("Some tables are still playing. Wait for them, or finish them where they stand."))
        if evening.draws >= MAX_DRAWS:
            raise Refusal(_("An evening can have at most %(most)d games."), most=MAX_DRAWS)
        ticked = set(evening.here.values_list("pk", flat=True))
        people = [member for member in roll_call(evening) if member.pk in ticked]
        if here != {member.pk for member in people}:
            raise Refusal(_("Someone has just come or gone. Check who is ticked, and draw again."))
        if not evening.is_real:
            _require_nobody_in_play(club, people)
        for member in () if evening.is_real else people:  # First, since a game's lock comes before a player's.
            play.leave_waiting_tables(club, member.person)
        able = {member.pk: member for member in people if evening.is_real or _can_sit(member)}
        table_size = min(table_size, MAX_HERE)
        _require_tables(evening, len(able), table_size)
        evening.draws, evening.drawn_at, evening.table_size = evening.draws + 1, timezone.now(), table_size
        evening.save()
        for number, table in enumerate(draw(list(able), table_size, _earlier_tables(evening), Random()), 1):
            entry = ClubGame(club=club, evening=evening, draw=evening.draws, table_number=number)
            if evening.is_real:
                pads.start_for(entry, keeper, [able[pk] for pk in table])
            else:
                _deal(entry, [able[pk].player_id or 0 for pk in table])
        return [member for member in people if member.pk not in able]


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
        for pad in open_pads(evening):
            _finish_pad(pad, keeper)
        if evening.draws and not evening.games.filter(draw=evening.draws).exists():  # So it was never played.
            club.evenings.filter(pk=evening.pk).update(draws=evening.draws - 1)


def _finish_pad(pad: Pad, keeper: Player) -> None:
    """One with no full round leaves the evening. If anything is written on it, it stays as an unfinished pad."""
    if scores_of(pad).full_rounds:
        pads.finish(pad, keeper)
        return
    with pads.as_scorekeeper(pad, keeper) as scores:
        if scores.pad.changes.exists():
            assert scores.pad.entry
            scores.pad.entry.evening = scores.pad.entry.draw = scores.pad.entry.table_number = None
        else:
            results.delete(Pad.objects.filter(pk=pad.pk))
            scores.pad.pk = None


def end_evening(club: Club, keeper: Player, evening_id: int) -> None:
    """Any table that is still playing plays on, and counts. An evening with no games leaves no trace."""
    with as_keeper(club, keeper):
        club.evenings.filter(pk=evening_id, draws=0).delete()
        club.evenings.filter(pk=evening_id).update(is_ended=True)
        play.show_at_tables(club)
        names.forget_unused(club)


def keep_score(evening: Evening, player: Player, code: str) -> Pad:
    """For a member, or someone who has the scorers' link. They take the pad from whoever had it."""
    require(player, Can.PLAY)
    pad = open_pads(evening).filter(code=code).first() if code.isalnum() else None
    if pad is None:
        raise Refusal(_("That table’s game is over."))
    with pads.changing_pad(pad, player) as (scores, role):
        require_a_say(role)
        scores.pad.scorekeeper = player
    return pad


def _under_way(club: Club, evening_id: int) -> Evening:
    if (evening := club.evenings.under_way().filter(pk=evening_id).first()) is None:
        raise Refusal(_("This evening is over."))
    return evening


def _in_play(evening: Evening) -> QuerySet[Game, int]:
    return Game.objects.filter(club_games__evening=evening, ended_at=None).order_by("pk").values_list("pk", flat=True)


def _require_nobody_in_play(club: Club, people: Sequence[Member]) -> None:
    """A page is never called away from a game that is being played, so they would be at two tables."""
    busy = busy_playing(club)
    if playing := [str(member) for member in people if member.player_id in busy]:
        reason = _(
            "Another game is still being played, by %(names)s. Wait for it, ask them to pause it, or untick them."
        )
        raise Refusal(reason, names=listed(playing))


def _can_sit(member: Member) -> bool:
    try:
        require_room_for_another(Player.objects.get(pk=member.person.pk))
    except Refusal:
        return False
    return True


def _require_tables(evening: Evening, people: int, table_size: int) -> None:
    if people < MIN_PLAYERS:
        raise Refusal(_("Tick at least two people who can play."))
    most = largest_table(evening.club, is_real=evening.is_real)
    if (largest := table_sizes(people, table_size)[0]) > most:
        raise Refusal(
            _("That makes a table of %(size)d, and the club’s rules seat at most %(most)d."), size=largest, most=most
        )


def _earlier_tables(evening: Evening) -> list[list[int]]:
    tables = defaultdict(list)
    played = evening.club.placings.filter(entry__evening=evening, member__isnull=False)
    for entry_id, member_id in played.values_list("entry", "member"):
        tables[entry_id].append(member_id)
    return list(tables.values())


def _deal(entry: ClubGame, player_ids: list[int]) -> None:
    """Never rated, so that guests can play and a table can be finished early."""
    club, found = entry.club, Player.objects.in_bulk(player_ids)
    players = [found[pk] for pk in player_ids]
    game = lobby.deal_in(players, club.preset, house_rules=club.house_rules, clock_seconds=club.clock_seconds).game
    entry.game = game
    entry.save()
    Player.objects.filter(pk__in=player_ids).update(called_to=game.code)
    for player_id in player_ids:
        login_changed(player_id)
