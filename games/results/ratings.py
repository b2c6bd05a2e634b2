"""Ratings, worked out in the order in which games ended. Call under `lock_results`."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from itertools import groupby

from django.db.models import QuerySet

from games.models import Outcome, Result, Standing
from games.rating import GAMES_A_DAY, Skill, rate
from games.results.sums import store

_FIELDS = ["mu", "sigma", "rated_games", "rating", "rating_change"]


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
