"""Personal links. Each is derived from its owner's password field, so changing that ends the link and every sign-in.

The secret is the link's fragment. No browser sends that, so it reaches no log, proxy, referrer or link preview.
"""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Player
from games.models.players import Kind

LOOKED_AFTER = (Kind.LOOKED_AFTER, Kind.CHILD)


def path_for(person: Player) -> str:
    return f"{reverse('personal_link', args=[_handle(person)])}#{_digest(person, 'secret')[:32]}"


def owner_of(handle: str) -> Player | None:
    """The handle shows a name, and signs nobody in."""
    number = handle.partition("-")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    person = Player.objects.filter(pk=number, kind__in=LOOKED_AFTER, carer__isnull=False).first()
    return person if person and constant_time_compare(handle, _handle(person)) else None


def is_secret(person: Player, given: str) -> bool:
    """`given` may be the whole link, as someone pasted it."""
    return constant_time_compare(given.rpartition("#")[2].strip().lower(), path_for(person).rpartition("#")[2])


def _handle(person: Player) -> str:
    return f"{person.pk}-{_digest(person, 'handle')[:12]}"


def _digest(person: Player, part: str) -> str:
    return salted_hmac(f"personal link {part}", f"{person.pk}:{person.password}", algorithm="sha256").hexdigest()
