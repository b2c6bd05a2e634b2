"""What results add up to: statistics, leaderboards and ratings. Call under the results' lock."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, tzinfo
from itertools import groupby
from typing import Any, TypeVar, cast

from django.db.models import QuerySet

from games.common.formats import rounded
from games.common.locks import upsert
from games.models import Career, Outcome, Player, Preset, Result, Rivalry, Site, Standing, Sums, Tally
from games.models.results import periods
from games.rating import GAMES_A_DAY, Skill, rate
from games.results.outcome import Finish

S = TypeVar("S", bound=Sums)
_FIELDS = ["mu", "sigma", "rated_games", "rating", "rating_change"]


def add_game(game: Sequence[Result]) -> None:
    people, first, zone = [result.player_id for result in game], game[0], Site.current().zone
    ledger = _Ledger(
        zone,
        [
            *Career.objects.filter(player__in=people),
            *Tally.objects.filter(player__in=people, rules_key=first.rules_key, size=first.size),
            *Rivalry.objects.filter(player__in=people, other__in=people),
            *Standing.objects.filter(player__in=people, period__in=periods(first.ended_at, zone).values()),
        ],
    )
    for result in game:
        ledger.add(result, game)
    ledger.save()


def recount(players: QuerySet[Player]) -> None:
    """Throw away these players' sums, and add up their results again."""
    for model in (Career, Tally, Rivalry):
        model.objects.filter(player__in=players).delete()
    Standing.objects.filter(player__in=players).exclude(board=Standing.RATING).delete()
    ledger, people = _Ledger(Site.current().zone, []), set(players.values_list("pk", flat=True))
    results = Result.objects.filter(game__in=Result.objects.filter(player__in=players).values("game")).order_by("pk")
    for _, of_one_game in groupby(results.iterator(), key=lambda result: result.game_id):
        game = list(of_one_game)
        for result in game:
            if result.player_id in people:
                ledger.add(result, game)
    ledger.save()


def store(model: type[S], sums: Sequence[S]) -> None:
    for row in sums:
        row.pk = None  # Rows are matched on their key.
    upsert(model, sums, model.KEY)


class _Ledger:
    def __init__(self, zone: tzinfo, stored: Iterable[Sums]) -> None:
        self.zone = zone
        self.rows = {(type(row), *(getattr(row, field) for field in row.KEY)): row for row in stored}

    def save(self) -> None:
        for model in (Career, Tally, Rivalry, Standing):
            store(model, [row for row in self.rows.values() if isinstance(row, model)])

    def _count(self, model: type[S], *key: Any, won: bool) -> S:
        if (model, *key) not in self.rows:
            self.rows[model, *key] = model(**dict(zip(model.KEY, key, strict=True)))
        row = cast(S, self.rows[model, *key])
        row.games += 1
        row.wins += won
        return row

    def add(self, result: Result, game: Sequence[Result]) -> None:
        """Leaving counts as a game lost, even if nobody finished it. Points count only from games played out."""
        if result.is_void or result.outcome in (Outcome.UNFINISHED, Outcome.STOOD_IN):
            return
        me, finish = result.player_id, Finish.of(result)
        won, is_whole = finish.has_won, finish.is_whole(ended_early=result.ended_early)
        career = self._count(Career, me, won=won)
        career.times_out += result.times_out
        career.feet += result.feet
        career.streak = career.streak + 1 if won else 0
        career.best_streak = max(career.best_streak, career.streak)
        if not result.has_hints:
            self._add_standings(result, won, is_whole)
        if result.place is None:
            return
        if is_whole:
            self._add_points(result, won)
        for other in game:
            if other is not result and other.place:
                rivalry = self._count(Rivalry, me, other.player_id, won=result.place < other.place)
                rivalry.losses += result.place > other.place

    def _add_points(self, result: Result, won: bool) -> None:
        tally = self._count(Tally, result.player_id, result.rules_key, result.size, won=won)
        tally.preset = result.preset
        tally.rounds += sum(points is not None for points in result.points)
        tally.points += result.total
        if result.outcome != Outcome.LEFT and (tally.best is None or result.total < tally.best):
            tally.best = result.total

    def _add_standings(self, result: Result, won: bool, is_whole: bool) -> None:
        for kind, period in periods(result.ended_at, self.zone).items():
            board = Standing.BOTS if result.with_bots else Standing.WINS
            standing = self._count(Standing, result.player_id, period, board, won=won)
            standing.order = -standing.wins
            if result.place and result.preset == Preset.CLASSIC and is_whole and not result.with_bots:
                standing = self._count(Standing, result.player_id, period, f"{Standing.AVERAGE}{result.size}", won=won)
                standing.points += result.total
                if standing.games >= Standing.GAMES_FOR_AVERAGE[kind]:
                    # Rounded as it is shown, so that averages which look equal share a rank.
                    standing.order = rounded(standing.points / standing.games)


def rate_from(first_result: int) -> None:
    """Rate this result and all later ones afresh: the newest game alone, or all since one that was voided."""
    earlier = Result.objects.filter(pk__lt=first_result, rating__isnull=False).order_by("-pk")
    skills: dict[int, Skill] = {}
    counted: dict[tuple[frozenset[int], date], int] = {}
    changed = []
    for game in _rated_games(first_result):
        people = frozenset(result.player_id for result in game)
        day = game[0].ended_at.astimezone(UTC).date()
        for player_id in people - skills.keys():
            skills[player_id] = Skill(*earlier.filter(player=player_id).values_list(*_FIELDS[:3]).first() or ())
        if (people, day) not in counted:
            counted[people, day] = _games_among(people, day, earlier) if first_result else 0

        figures: list[tuple[float | None, ...]] = [(None,) * len(_FIELDS)] * len(game)
        if not game[0].is_void and counted[people, day] < GAMES_A_DAY:
            counted[people, day] += 1
            left = [seat for seat, result in enumerate(game) if result.outcome == Outcome.LEFT]
            before = [skills[result.player_id] for result in game]
            for seat, new in enumerate(rate(before, [result.rated_place or 0 for result in game], left)):
                if game[seat].outcome != Outcome.STOOD_IN:  # Such a seat is here only for a leaver to lose to.
                    figures[seat] = (*new, new.rating, new.rating - before[seat].rating)
                    skills[game[seat].player_id] = new
        for result, values in zip(game, figures, strict=True):
            if tuple(getattr(result, field) for field in _FIELDS) != values:
                vars(result).update(zip(_FIELDS, values, strict=True))
                changed.append(result)

    Result.objects.bulk_create(changed, 500, update_conflicts=True, unique_fields=["id"], update_fields=_FIELDS)
    _post(skills)


def _rated_games(first_result: int) -> Iterator[list[Result]]:
    results = Result.objects.filter(pk__gte=first_result, rated_place__isnull=False).order_by("pk")
    return (list(game) for _, game in groupby(results, key=lambda result: result.game_id))


def _games_among(people: frozenset[int], day: date, earlier: QuerySet[Result]) -> int:
    games = earlier.filter(player__in=people, ended_at__gte=datetime.combine(day, time(), UTC)).values("game")
    rated = Result.objects.filter(game__in=games, rated_place__isnull=False)
    rows = rated.order_by("game").values_list("game", "player")
    return sum({player for _, player in game} == people for _, game in groupby(rows, key=lambda row: row[0]))


def _post(skills: dict[int, Skill]) -> None:
    board = {"board": Standing.RATING, "period": "all"}
    Standing.objects.filter(**board, player__in=[pk for pk, skill in skills.items() if not skill.games]).delete()
    rated = [(pk, skill) for pk, skill in skills.items() if skill.games]
    store(Standing, [Standing(**board, player_id=pk, games=skill.games, order=-skill.rating) for pk, skill in rated])
