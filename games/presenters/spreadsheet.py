"""A player's history as CSV."""

import csv
import io
from collections import defaultdict

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome, Player, Seat
from games.models.games import Preset

_DOUBLES = range(13)
_FIELDS = ("game", "game__code", "ended_at", "preset", "size", "outcome", "is_void", "place", "total", "rating_change")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading -1+2 as a formula, or 007 as a number."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def history_csv(player: Player) -> str:
    opponents = _opponents(player)
    presets, outcomes = ({value: str(label) for value, label in kind.choices} for kind in (Preset, Outcome))
    void, zone = _("Voided"), timezone.get_current_timezone()

    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    writer = csv.writer(file)
    headings = [_("Code"), _("Date"), _("Rules"), _("Players"), _("Opponents"), _("Result"), _("Place"), _("Total")]
    writer.writerow([*headings, _("Rating change"), *(_("Double %(number)d") % {"number": n} for n in _DOUBLES)])
    for row in player.results.order_by("-pk").values_list(*_FIELDS, "points"):
        game, code, ended_at, preset, size, outcome, is_void, *figures, points = row
        writer.writerow(
            [
                code,
                ended_at.astimezone(zone).isoformat(" ")[:16],
                presets[preset],
                size,
                as_text(", ".join(opponents[game])),
                void if is_void else outcomes[outcome],
                *figures,
                *points,
                *[None] * (len(_DOUBLES) - len(points)),
            ]
        )
    return file.getvalue()


def _opponents(player: Player) -> dict[int, list[str]]:
    seats = Seat.objects.filter(game__in=player.results.values("game")).order_by("game", "index")
    rows = [row for row in seats.values_list("game", "player", "bot_name") if row[1] != player.pk]
    people = Player.objects.filter(pk__in={person for _game, person, _bot in rows}).only("username", "is_deleted")
    names, opponents = {person.pk: str(person) for person in people}, defaultdict(list)
    for game, person, bot in rows:
        opponents[game].append(bot or names[person])
    return opponents
