"""Working out what each seat got out of a club's game. Call under the results' lock, but for `leave_out`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone

from games.clubs.permissions import as_keeper
from games.clubs.services import seasons
from games.common.locks import lock_site
from games.common.refusals import Outdated
from games.live import broadcasts
from games.models import Amendment, Club, ClubGame, Game, Member, Placing, Player, Score, Seat, Status
from games.results.outcome import Finish

_BATCH = 500


class Line(NamedTuple):
    """One seat of a game, as its club is told of it."""

    finish: Finish
    scores: list[int | None]  # By opening double.
    player_id: int | None
    name: str = ""  # Where there is no player.
    member_id: int | None = None  # For real tiles. Online, it follows from the player.


def leave_out(club: Club, keeper: Player, entry_id: int, *, is_left_out: bool) -> None:
    with as_keeper(club, keeper):
        lock_site("results")
        entry = club.games.filter(pk=entry_id, ended_at__isnull=False).first()
        if entry is None or entry.ended_at is None:
            raise Outdated
        if is_left_out != bool(entry.left_out_by_id):
            kind = Amendment.Kind.LEFT_OUT if is_left_out else Amendment.Kind.PUT_BACK
            seasons.amend(club, keeper, kind, [entry.ended_at], entry.get_absolute_url())
        entry.left_out_by = keeper if is_left_out else None
        entry.save(update_fields=["left_out_by"])
        entry.placings.exclude(place=None).update(counts=entry.counts)


def count_ended_game(game: Game) -> None:
    if game.club_games.exists():
        recount_games([game])


def recount_games(games: Sequence[Game]) -> None:
    """From these objects, which may be ahead of their rows."""
    ended = {game.pk: game for game in games if game.ended_at}
    entries = list(ClubGame.objects.filter(game__in=list(ended)).select_related("club"))
    for entry in entries:
        entry.game = ended[entry.game_id or 0]
        broadcasts.page_changed(entry.club.group)
    recount(entries)


def rebuild() -> None:
    ended = list(ClubGame.objects.filter(game__ended_at__isnull=False).values_list("pk", flat=True))
    for start in range(0, len(ended), _BATCH):
        recount(list(ClubGame.objects.filter(pk__in=ended[start : start + _BATCH]).select_related("game", "club")))


def recount(entries: Sequence[ClubGame]) -> None:
    """For games that have ended. One with no finished round has nothing to show, and leaves the club."""
    if not entries:
        return
    games = [(entry, entry.game) for entry in entries if entry.game]
    game_ids = [game.pk for _entry, game in games]
    seats, points = defaultdict(list), defaultdict[int, dict[int, int]](dict)
    for seat in Seat.objects.filter(game__in=game_ids):
        seats[seat.game_id].append(seat)
    for seat_id, double, score in Score.objects.filter(seat__game__in=game_ids).values_list(
        "seat", "round__double", "points"
    ):
        points[seat_id][double] = score
    tables = []
    for entry, game in games:
        if any(seat.pk in points for seat in seats[game.pk]):
            if entry.day is None or entry.ended_at != game.ended_at:
                entry.day = timezone.localdate(game.ended_at, entry.club.zone)
            entry.ended_at, entry.ended_early, entry.flaw = game.ended_at, game.ended_early, _flaw(game)
            tables.append((entry, [_line(game, seat, points[seat.pk]) for seat in seats[game.pk]]))
        else:
            entry.delete()
    ClubGame.objects.bulk_update([entry for entry, _seats in tables], ["ended_at", "day", "ended_early", "flaw"])
    store(tables)


def store(tables: Sequence[tuple[ClubGame, Sequence[Line]]]) -> None:
    """Replace these games' placings."""
    found = Member.objects.filter(club__in={entry.club_id for entry, _lines in tables})
    members = {
        (club_id, player_id): merged_into or pk
        for pk, club_id, player_id, merged_into in found.values_list("pk", "club", "player", "merged_into")
    }
    placings = []
    for entry, lines in tables:
        for line in lines:
            placings.append(placing := _placing(entry, line, [other.finish for other in lines if other is not line]))
            placing.member_id = members.get((entry.club_id, line.player_id or 0)) if entry.game_id else line.member_id
    Placing.objects.filter(entry__in=[entry.pk for entry, _lines in tables]).delete()
    Placing.objects.bulk_create(placings, _BATCH)


def _flaw(game: Game) -> str:
    if game.is_void:
        return ClubGame.Flaw.VOID
    if game.status != Status.FINISHED:
        return ClubGame.Flaw.UNFINISHED
    return ClubGame.Flaw.HINTS if game.has_hints else ""


def _line(game: Game, seat: Seat, points: dict[int, int]) -> Line:
    scores = [points.get(double) for double in range(game.rules.set + 1)]
    finish = Finish.of(seat)._replace(total=sum(points.values()))
    return Line(finish, scores, seat.player_id, seat.recorded_bot if seat.is_bot else "")


def _placing(entry: ClubGame, line: Line, others: Sequence[Finish]) -> Placing:
    assert entry.ended_at
    finish, scores = line.finish, [score for score in line.scores if score is not None]
    is_whole = bool(scores) and finish.is_whole(ended_early=entry.ended_early)
    return Placing(
        entry=entry,
        club_id=entry.club_id,
        ended_at=entry.ended_at,
        day=entry.day,
        is_real=entry.is_real,
        player_id=line.player_id,
        name=line.name,
        mark=finish.mark,
        place=finish.place,
        total=finish.total,
        scores=line.scores,
        counts=entry.counts and finish.place is not None,
        won=int(finish.has_won),
        podium=int(finish.is_on_podium),
        share=finish.share(others),
        points=finish.total if is_whole else 0,
        rounds=len(scores) if is_whole else 0,
        worst_round=0 if finish.mark else max(scores, default=0),  # A bot may have played a marked seat's.
    )
