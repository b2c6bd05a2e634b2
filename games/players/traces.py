"""What is remembered of someone under a ban, a mute or a suspension, so that a fresh start does not shed it.

Nothing is kept of anyone else, and nothing outlasts its sanction. A browser's trace is a cookie, not a row.
"""

import re
from collections.abc import Iterable

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.common.rate_limits import network_of
from games.common.refusals import Refusal
from games.models import Likeness, Player, Restriction, Sanction, Sign, Trace
from games.models.names import shapes

FOLLOWING = (Restriction.MUTE, Restriction.BAN, Restriction.SUSPEND)
MAX_NETWORKS = 10  # For each sanction.
_MAX_IN_COOKIE = 20
_COOKIE = f"{settings.COOKIE_PREFIX}sanctions"


def following() -> QuerySet[Sanction]:
    return Sanction.objects.in_force().filter(kind__in=FOLLOWING)


def is_followed(player: Player) -> bool:
    return any(map(player.restriction, FOLLOWING))


def _digest(sign: Sign, value: str) -> str:
    return salted_hmac(f"trace {sign}", value, algorithm="sha256").hexdigest()


def _leave(sanctions: Iterable[Sanction], sign: Sign, *values: str) -> None:
    rows = [Trace(sanction=each, sign=sign, digest=_digest(sign, value)) for each in sanctions for value in values]
    Trace.objects.bulk_create(rows, ignore_conflicts=True)


def _known_by(sign: Sign, *values: str) -> QuerySet[Sanction]:
    found = Trace.objects.filter(digest__in=[_digest(sign, value) for value in values])
    return following().filter(pk__in=found.values("sanction"))


def _inbox(address: str) -> str:
    """Most mail services deliver jo+anything@ to jo@."""
    return re.sub(r"\+[^@]*@", "@", address.lower())


def _spellings(name: str) -> list[str]:
    return [f"{kind} {shape}" for kind, shape in shapes(name).items()]


def note_address(player: Player) -> None:
    """Before it is given up."""
    if player.email:
        _leave(following().filter(player=player), Sign.ADDRESS, _inbox(player.email))


def note_deletion(player: Player, carer: Player | None) -> None:
    theirs = list(following().filter(player=player))
    note_address(player)
    if not player.is_guest:  # A guest's name was never theirs alone.
        _leave(theirs, Sign.NAME, *_spellings(player.username))
    if carer:
        _leave(theirs, Sign.CARER, str(carer.pk), *([_inbox(carer.email)] if carer.email else []))


def note_visit(request: HttpRequest, response: HttpResponse, player: Player) -> None:
    """Marks the browser of a player who `is_followed`, and notes their network."""
    theirs, network = list(following().filter(player=player)), network_of(request)
    for sanction in theirs:
        seen = list(sanction.traces.filter(sign=Sign.NETWORK).values_list("digest", flat=True))
        if _digest(Sign.NETWORK, network) not in seen and len(seen) < MAX_NETWORKS:
            _leave([sanction], Sign.NETWORK, network)
    if marks := list(dict.fromkeys([*theirs, *by_browser(request)]))[:_MAX_IN_COOKIE]:
        left = [(each.until - timezone.now()).total_seconds() for each in marks if each.until]
        age = int(max(left)) + 1 if len(left) == len(marks) else settings.SESSION_COOKIE_AGE
        value, is_secure = "-".join(map(_mark, marks)), settings.SESSION_COOKIE_SECURE
        response.set_signed_cookie(_COOKIE, value, max_age=age, httponly=True, samesite="Lax", secure=is_secure)


def unmark_if_over(request: HttpRequest, response: HttpResponse) -> None:
    if _COOKIE in request.COOKIES and not by_browser(request):
        response.delete_cookie(_COOKIE, samesite="Lax")


def _mark(sanction: Sanction) -> str:
    """With its time, since after a restore the same id may be another's."""
    return f"{sanction.pk}.{int(sanction.made_at.timestamp())}"


def by_browser(request: HttpRequest) -> list[Sanction]:
    marks = (request.get_signed_cookie(_COOKIE, "") or "").split("-")
    named = following().filter(pk__in=[mark.partition(".")[0] for mark in marks if mark])
    return [each for each in named if _mark(each) in marks]


def by_address(address: str) -> QuerySet[Sanction]:
    held = following().exclude(player__email="").values_list("pk", "player__email")
    still_theirs = [pk for pk, theirs in held if _inbox(theirs) == _inbox(address)]
    return _known_by(Sign.ADDRESS, _inbox(address)) | following().filter(pk__in=still_theirs)


def by_carer(carer: Player) -> QuerySet[Sanction]:
    """The carer too may have started again, with the same address."""
    again = _known_by(Sign.CARER, _inbox(carer.email)).filter(made_at__lt=carer.date_joined)
    return _known_by(Sign.CARER, str(carer.pk)) | again


def note_likeness(request: HttpRequest, newcomer: Player) -> None:
    """For moderators to judge. It takes nothing away from anyone."""
    own = {each.origin_id for each in newcomer.sanctions.all()}
    alike = [each for each in _known_by(Sign.NETWORK, network_of(request)) if each.origin_id not in own]
    Likeness.objects.bulk_create([Likeness(sanction=each, player=newcomer) for each in alike], ignore_conflicts=True)


def require_name_not_held(player: Player, name: str) -> None:
    """A deleted account's name is only for whoever has its sanction. A stranger may choose it in all innocence."""
    own = {each.origin_id for each in player.sanctions.all()}
    if any(each.origin_id not in own for each in _known_by(Sign.NAME, *_spellings(name))):
        raise Refusal(_("That name has been withdrawn. Please choose another."))


def forget_lapsed() -> None:
    for model in (Trace, Likeness):
        model.objects.exclude(sanction__in=following()).delete()
