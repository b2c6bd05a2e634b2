"""A player's history as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome, Player
from games.models.games import Preset
from games.queries.history import results

_DOUBLES = range(13)
_FIELDS = ("opponents", "code", "ended_at", "preset", "size", "outcome", "is_void", "place", "total", "rating_change")
_NOTES = ("stand_in_moves", "clock_moves", "joined_round", "ended_early")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading -1+2 as a formula, or 007 as a number."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def as_csv(rows: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    csv.writer(file).writerows(rows)
    return file.getvalue()


def history_csv(player: Player, **filters: Any) -> str:
    """The filters are those of `queries.history.results`."""
    rows = list(results(player, **filters).values_list(*_FIELDS, "points", *_NOTES))
    people = {who for row in rows for who in row[0].split(",") if who.isdigit()}
    named = Player.objects.filter(pk__in=people).only("username", "is_deleted", "kind", "guest_name")
    names = {str(person.pk): str(person) for person in named}
    presets, outcomes = ({value: str(label) for value, label in kind.choices} for kind in (Preset, Outcome))
    void, yes, zone = _("Voided"), _("Yes"), timezone.get_current_timezone()

    headings = [_("Code"), _("Date"), _("Rules"), _("Players"), _("Opponents"), _("Result"), _("Place"), _("Total")]
    doubles = [_("Double %(number)d") % {"number": number} for number in _DOUBLES]
    notes = [_("Moves by a stand-in"), _("Moves by the clock"), _("Joined in round"), _("Finished early")]
    lines: list[list[Any]] = [[*headings, _("Rating change"), *doubles, *notes]]
    for row in rows:
        opponents, code, ended_at, preset, size, outcome, is_void, *figures, points = row[: -len(_NOTES)]
        *counts, ended_early = row[-len(_NOTES) :]
        lines.append(
            [
                code,
                ended_at.astimezone(zone).isoformat(" ")[:16],
                presets[preset],
                size,
                as_text(", ".join([names.get(who, who) for who in opponents.split(",")])),
                void if is_void else outcomes[outcome],
                *figures,
                *points,
                *[None] * (len(_DOUBLES) - len(points)),
                *counts,
                yes if ended_early else None,
            ]
        )
    return as_csv(lines)
