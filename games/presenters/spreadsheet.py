"""A player's history as CSV."""

import csv
import io
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome, Player
from games.models.games import Preset
from games.queries.history import results

_DOUBLES = range(13)
_FIELDS = ("opponents", "code", "ended_at", "preset", "size", "outcome", "is_void", "place", "total", "rating_change")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading -1+2 as a formula, or 007 as a number."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def history_csv(player: Player, **filters: Any) -> str:
    """The filters are those of `queries.history.results`."""
    rows = list(results(player, **filters).values_list(*_FIELDS, "points", "stand_in_moves", "clock_moves"))
    people = {who for row in rows for who in row[0].split(",") if who.isdigit()}
    names = {
        str(person.pk): str(person) for person in Player.objects.filter(pk__in=people).only("username", "is_deleted")
    }
    presets, outcomes = ({value: str(label) for value, label in kind.choices} for kind in (Preset, Outcome))
    void, zone = _("Voided"), timezone.get_current_timezone()

    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    writer = csv.writer(file)
    headings = [_("Code"), _("Date"), _("Rules"), _("Players"), _("Opponents"), _("Result"), _("Place"), _("Total")]
    doubles = [_("Double %(number)d") % {"number": number} for number in _DOUBLES]
    writer.writerow([*headings, _("Rating change"), *doubles, _("Moves by a stand-in"), _("Moves by the clock")])
    for opponents, code, ended_at, preset, size, outcome, is_void, *figures, points, by_stand_in, by_clock in rows:
        writer.writerow(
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
                by_stand_in,
                by_clock,
            ]
        )
    return file.getvalue()
