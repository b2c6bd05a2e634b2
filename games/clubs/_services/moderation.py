"""Rulings on clubs."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs._models import Club
from games.clubs._services import clubs
from games.models import LogEntry, Player
from games.models.moderation import Act
from games.services import notices
from games.services.changes import lock_site
from games.services.moderation import rulings
from games.services.moderation.rulings import Ruling
from games.services.refusals import Refusal


def conflict(moderator: Player, club: Club) -> str:
    if not moderator.is_superuser and club.members.in_standings().filter(player=moderator).exists():
        return _("You have been in this club, so another moderator must deal with it.")
    return rulings.conflict(moderator)


def rename(ruling: Ruling, club: Club, name: str) -> None:
    with _ruling_on(ruling, Act.RENAME_CLUB, club) as entry:
        old_name = club.name
        clubs.set_name(club, name)
        if club.name == old_name:
            raise Refusal(_("That is already its name."))
        entry.detail = f"{old_name} → {club.name}"


def set_closed(ruling: Ruling, club: Club, *, is_closed: bool) -> None:
    """Nothing is deleted, and games in progress go on."""
    with _ruling_on(ruling, Act.CLOSE_CLUB if is_closed else Act.REOPEN_CLUB, club) as entry:
        club.is_closed, entry.detail = is_closed, club.name


@contextmanager
def _ruling_on(ruling: Ruling, act: Act, club: Club) -> Iterator[LogEntry]:
    if refusal := conflict(ruling.moderator, club):
        raise Refusal(refusal)
    with transaction.atomic():
        with rulings.ruling_on(ruling, act) as entry:
            lock_site("names")
            club.refresh_from_db()
            yield entry
            club.save()
        club.rulings.create(entry=entry)
        notices.page_changed(club.group)
        for member in club.members.active().select_related("player"):
            rulings.tell(member.person, act, entry.reason, detail=entry.detail)
