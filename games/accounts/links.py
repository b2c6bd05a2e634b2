"""Personal links: how someone with no password signs a device in."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.common.formats import whole_number
from games.common.refusals import Outdated
from games.models import Claim, Player
from games.players.logins import login_changed
from games.players.permissions import Can, may


def has_link(person: Player) -> bool:
    return person.has_own_device and not (person.is_deleted or person.same_as_id or may(person, Can.USE_PASSWORD))


def keeps_own_link(person: Player) -> bool:
    """Anyone else's is on their carer's page."""
    return has_link(person) and not person.carer_id


def link_for(person: Player) -> str:
    """It is derived from their password field, so changing that ends the link and every sign-in.

    The secret is the link's fragment. No browser sends that, so it reaches no log, proxy, referrer or link preview.
    """
    return f"{reverse('personal_link', args=[_handle(person)])}#{_digest(person, 'secret')[:32]}"


def owner_of_link(handle: str) -> Player | None:
    """The handle shows a name, and signs nobody in."""
    person = Player.objects.filter(pk=whole_number(handle.partition("-")[0]) or 0).first()
    return person if person and has_link(person) and constant_time_compare(handle, _handle(person)) else None


def is_secret(person: Player, given: str) -> bool:
    """`given` may be the whole link, as someone pasted it."""
    return constant_time_compare(given.rpartition("#")[2].strip().lower(), link_for(person).rpartition("#")[2])


def note_use(person: Player) -> None:
    if has_link(person):
        Player.objects.filter(pk=person.pk, password=person.password).update(link_used_at=timezone.now())


@transaction.atomic
def replace_own(person: Player) -> None:
    """Signs out every device. The caller signs this one in again."""
    unchanged, password = Player.objects.filter(pk=person.pk, password=person.password), make_password(None)
    if not (keeps_own_link(person) and unchanged.update(password=password, link_used_at=None)):
        raise Outdated
    person.password = password
    person.claims.exclude(state=Claim.State.USED).delete()
    login_changed(person.pk)


def _handle(person: Player) -> str:
    return f"{person.pk}-{_digest(person, 'handle')[:12]}"


def _digest(person: Player, part: str) -> str:
    # An adult whose carer has gone has a link that the carer never saw.
    alone = "" if person.carer_id or person.is_guest else ":alone"
    return salted_hmac(f"personal link {part}", f"{person.pk}:{person.password}{alone}", algorithm="sha256").hexdigest()
