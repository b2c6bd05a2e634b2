"""Putting a sanction into force on a player, whether a moderator made it or it has followed them."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.common.locks import lock_player
from games.common.refusals import Refusal
from games.models import Player, Restriction, Sanction, Sign
from games.players import traces
from games.players.notifications import tell_with_carer


def copy_restrictions(player: Player) -> None:
    lock_player(player)
    in_force = Sanction.objects.in_force().filter(player=player)
    player.restrictions = {
        sanction.kind: [sanction.until and sanction.until.isoformat(), sanction.reason, sanction.carried_by]
        for sanction in sorted(in_force, key=lambda sanction: (sanction.until is None, sanction.until or 0))
    }  # Of two of a kind, the one that lasts longer comes later and wins.
    player.save(update_fields=["restrictions"])


def impose(sanction: Sanction) -> None:
    """Saves it. Call inside a transaction."""
    sanction.save()
    copy_restrictions(sanction.player)
    tell_with_carer(sanction.player, sanction.kind, sanction.reason, sanction.carried_by, sanction.until)


def carry(sanctions: Iterable[Sanction], player: Player, sign: Sign) -> None:
    """Only to someone who came after the ruling: anyone who was here before it is another person.

    A copy that a moderator has lifted is not made again.
    """
    for each in sorted(sanctions, key=lambda each: each.pk):  # An origin comes before its copies.
        # Locked, so that it is either lifted first, or lifted with this copy.
        origin = Sanction.objects.in_force().select_for_update(no_key=True).filter(pk=each.origin_id).first()
        is_new = origin and origin.made_at < player.date_joined
        if origin and is_new and not origin.copies.filter(player=player).exists():
            terms = {"kind": origin.kind, "reason": origin.reason, "until": origin.until}
            impose(Sanction(player=player, carried_from=origin, passed_on_by=each, carried_by=sign, **terms))


def receive(request: HttpRequest, newcomer: Player) -> None:
    """In the transaction that makes a guest or an account."""
    carry(traces.by_browser(request), newcomer, Sign.BROWSER)
    traces.note_likeness(request, newcomer)
    if not newcomer.is_nameless:
        require_first_new_name(newcomer)


def require_first_new_name(newcomer: Player) -> None:
    """A newcomer needs a name, and may be innocent. But one name after another would be a way to speak while muted."""
    by_browser = Sanction.objects.in_force().filter(kind=Restriction.MUTE, carried_by=Sign.BROWSER)
    earlier = by_browser.filter(carried_from__in=by_browser.filter(player=newcomer).values("carried_from"))
    if any(not each.player.is_nameless for each in earlier.exclude(player=newcomer).select_related("player")):
        raise Refusal(_("Someone who is muted has already taken a new name in this browser. Ask the site’s host."))
