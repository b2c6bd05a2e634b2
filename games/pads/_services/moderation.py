"""Rulings on pads, whose names anyone with the link can read."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Player
from games.models.moderation import Act
from games.pads._models import Pad
from games.pads._queries import scores_of
from games.pads._services import results
from games.services import notices
from games.services.changes import lock_site
from games.services.moderation import rulings
from games.services.moderation.rulings import Ruling
from games.services.refusals import Refusal


def conflict(moderator: Player, pad: Pad) -> str:
    if not moderator.is_superuser and (pad.scorekeeper == moderator or pad.seats.filter(player=moderator).exists()):
        return _("You played in this game, so another moderator must deal with it.")
    return rulings.conflict(moderator, pad.scorekeeper)


@transaction.atomic
def set_hidden(ruling: Ruling, pad: Pad, *, is_hidden: bool) -> None:
    """A hidden pad has no page, is in nobody's history, and is voided in its club."""
    if refusal := conflict(ruling.moderator, pad):
        raise Refusal(refusal)
    act = Act.HIDE_PAD if is_hidden else Act.SHOW_PAD
    with rulings.ruling_on(ruling, act, pad.scorekeeper) as entry:
        lock_site("names")
        pad.refresh_from_db()
        pad.is_hidden, entry.detail = is_hidden, str(pad)
        results.save(scores_of(pad))
    pad.rulings.create(entry=entry)
    notices.page_changed(pad.group)
    if pad.scorekeeper:
        rulings.tell(pad.scorekeeper, act, entry.reason, detail=entry.detail)
