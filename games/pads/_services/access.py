"""Every change to a pad is made inside one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Player
from games.pads._models import Pad
from games.pads._queries import Role, Scores, role_of, scores_of
from games.pads._services import results
from games.services import notices
from games.services.changes import lock_site
from games.services.refusals import Refusal


@contextmanager
def changing_pad(seen: Pad, player: Player) -> Iterator[tuple[Scores, Role]]:
    """Yields the pad as it now is, and saves it. It takes the clubs' lock, so that two entries at once take turns."""
    with transaction.atomic():
        lock_site("names")
        if (pad := Pad.objects.filter(pk=seen.pk, is_hidden=False).select_related("club").first()) is None:
            raise Refusal(_("This score pad has been deleted."))
        scores = scores_of(pad)
        notices.page_changed(pad.group)
        yield scores, role_of(scores, player)
        if pad.pk:
            seen.version = pad.version = pad.version + 1
            results.save(scores)


@contextmanager
def as_scorekeeper(seen: Pad, player: Player) -> Iterator[Scores]:
    with changing_pad(seen, player) as (scores, role):
        if not role.keeps_score:
            raise not_allowed(role)
        yield scores


def not_allowed(role: Role) -> Refusal:
    if role.is_shut_out:
        return Refusal(_("You can no longer change this club’s score pads."))
    return Refusal(_("Only the scorekeeper can do that."))
