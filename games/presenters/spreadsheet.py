"""A player's history as CSV."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from operator import itemgetter
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games._rule_book import differences
from games.engine import Rules
from games.models import Outcome, Player
from games.models.bot_names import shown_name
from games.models.games import Preset
from games.queries._all_games import real_games
from games.queries.history import results

_DOUBLES = range(13)
_FIELDS = ("opponents", "code", "ended_at", "preset", "size", "outcome", "is_void", "place", "total", "rating_change")
_NOTES = ("stand_in_moves", "clock_moves", "joined_round", "ended_early", "rules_key")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading -1+2 as a formula, or 007 as a number."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def as_csv(rows: Sequence[Sequence[Any]]) -> str:
    """Each row is made as long as the first."""
    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    csv.writer(file).writerows([*row, *[None] * (len(rows[0]) - len(row))] for row in rows)
    return file.getvalue()


def history_csv(player: Player, **filters: Any) -> str:
    """The filters are those of `queries.history.results`."""
    rows = list(results(player, **filters).values_list(*_FIELDS, "points", *_NOTES))
    people = {who for row in rows for who in row[0].split(",") if who.isdigit()}
    named = Player.objects.filter(pk__in=people).only("username", "is_deleted", "kind", "guest_name")
    names = {str(person.pk): str(person) for person in named}
    presets, outcomes = ({value: str(label) for value, label in kind.choices} for kind in (Preset, Outcome))
    void, yes, real, zone = _("Voided"), _("Yes"), _("Real tiles"), timezone.get_current_timezone()

    def line(game: list[Any], points: list[int | None], notes: list[Any]) -> tuple[datetime, list[Any]]:
        """Columns that came later are at the end, so that no older one has moved."""
        code, ended_at, *rest = game
        usual = [*points, *[None] * len(_DOUBLES)][: len(_DOUBLES)]
        cells = [code, ended_at.astimezone(zone).isoformat(" ")[:16], *rest, *usual, *notes, *points[len(_DOUBLES) :]]
        return ended_at, cells

    lines, described = [], cache(lambda key: " · ".join(differences(Rules.from_key(key))))
    for row in rows:
        opponents, code, ended_at, preset, size, outcome, is_void, *figures, points = row[: -len(_NOTES)]
        *counts, ended_early, key = row[-len(_NOTES) :]
        others = as_text(", ".join([names.get(who) or shown_name(who) for who in opponents.split(",")]))
        game = [code, ended_at, presets[preset], size, others, void if is_void else outcomes[outcome], *figures]
        lines.append(line(game, points, [*counts, yes if ended_early else None, None, described(key)]))
    for each in real_games(player, **filters):
        outcome = void if each.is_void else outcomes[each.outcome]
        game = [each.code, each.ended_at, real, each.size, as_text(", ".join(each.opponents)), outcome]
        notes = [0, 0, each.joined_round, yes if each.ended_early else None, yes, None]
        lines.append(line([*game, each.place, each.total, None], each.points, notes))
    in_order = [cells for _ended_at, cells in sorted(lines, key=itemgetter(0), reverse=True)]
    return as_csv([_headings(max(map(len, in_order), default=0)), *in_order])


def _headings(width: int) -> list[str]:
    def doubles(numbers: range) -> list[str]:
        return [_("Double %(number)d") % {"number": number} for number in numbers]

    game = [_("Code"), _("Date"), _("Rules"), _("Players"), _("Opponents"), _("Result"), _("Place"), _("Total")]
    notes = [_("Moves by a stand-in"), _("Moves by the clock"), _("Joined in round"), _("Finished early")]
    usual = [*game, _("Rating change"), *doubles(_DOUBLES), *notes, _("Real tiles"), _("House rules")]
    return usual + doubles(range(len(_DOUBLES), len(_DOUBLES) + width - len(usual)))
