"""Saying that a name on old score sheets is a member, or another spelling of a name."""

from django.utils.translation import gettext as _

from games.clubs._models import Club, Member
from games.clubs._services import placings
from games.clubs._services.access import as_keeper
from games.models import Player
from games.pads._models import Pad, PadSeat
from games.pads._services import results
from games.services.refusals import Refusal
from games.services.results import lock_results


def can_be_merged(member: Member) -> bool:
    """A mere name, or a guest who lost their cookie and was removed to make way for themselves."""
    is_lost = member.status == Member.Status.REMOVED and member.person.is_guest and not member.is_deleted
    return bool(member.joined_at) and (member.player is None or is_lost)


def can_be_merged_into(member: Member) -> bool:
    return not member.merged_into_id and (member.is_active or member.player is None)


def merge(club: Club, keeper: Player, name_id: int, into_id: int) -> None:
    with as_keeper(club, keeper):
        found = club.members.in_standings().select_related("player").in_bulk([name_id, into_id])
        if len(found) < 2 or not (can_be_merged(name := found[name_id]) and can_be_merged_into(into := found[into_id])):
            raise Refusal(_("That cannot be done now. Things may have changed since you looked."))
        theirs = PadSeat.objects.filter(member__in=[into, *into.other_names.all()]).values("pad")
        spellings = [name, *name.other_names.all()]
        seats = PadSeat.objects.filter(member__in=spellings)
        if (
            name.placings.filter(entry__in=into.placings.values("entry")).exists()
            or seats.filter(pad__in=theirs).exists()
        ):
            reason = _("%(name)s and %(other)s played in the same game, so they are two people.")
            raise Refusal(reason % {"name": name, "other": into})
        club.members.filter(pk__in=[each.pk for each in spellings]).update(merged_into=into)
        if into.player:
            free = seats.filter(is_disowned=False).exclude(
                pad__in=into.player.pad_seats.exclude(pk__in=seats).values("pad")
            )
            free.update(player=into.player, is_claimed=False)
        _recount(club, spellings)


def part(club: Club, keeper: Player, name_id: int) -> None:
    with as_keeper(club, keeper):
        for name in club.members.filter(pk=name_id).exclude(merged_into=None).select_related("merged_into"):
            assert name.merged_into
            linked = name.pad_seats.filter(player=name.merged_into.player_id, is_claimed=False, is_disowned=False)
            linked.update(player=name.player_id)
            club.members.filter(pk=name.pk).update(merged_into=None)
            _recount(club, [name])


def _recount(club: Club, members: list[Member]) -> None:
    lock_results()
    results.recount(Pad.objects.filter(seats__member__in=members))
    online = club.games.filter(game__seats__player__memberships__in=members, ended_at__isnull=False)
    placings.recount(list(online.distinct().select_related("game")))
