"""What becomes of pads when a player goes, or a guest signs in."""

from django.db.models import Q

from games.clubs._models import Member
from games.models import Player
from games.pads._models import Pad, PadChange, PadSeat
from games.pads._services import results
from games.services import notices


def forget(player: Player) -> None:
    """Their line stays, nameless, in any pad that someone else has. The rest of their pads go."""
    shared = Q(club__isnull=False) | Q(seats__player__in=Player.objects.filter(is_deleted=False).exclude(pk=player.pk))
    results.delete(player.pads.exclude(pk__in=player.pads.filter(shared).values("pk")))
    spellings = Member.objects.filter(merged_into__player=player)
    seats = PadSeat.objects.filter(Q(player=player) | Q(member__in=spellings))
    theirs = Pad.objects.filter(pk__in=list(seats.values_list("pad", flat=True)))
    # A line that they only claimed has the scorekeeper's word for someone, which is not theirs to erase.
    player.pad_seats.filter(is_claimed=True).update(player=None, is_claimed=False)
    seats.update(written_name="")
    spellings.update(written_name="")
    results.recount(theirs)
    for pad in theirs.filter(ended_at=None):
        notices.page_changed(pad.group)


def hand_on(guest: Player, account: Player) -> None:
    """After their clubs have been. A pad that the account is also on stays the guest's."""
    guest.pads.update(scorekeeper=account)
    PadChange.objects.filter(by=guest).update(by=account)
    seats = guest.pad_seats.exclude(pad__in=account.pad_seats.values("pad"))
    moved = Pad.objects.filter(pk__in=list(guest.pad_seats.values_list("pad", flat=True)))
    for member in account.memberships.all():
        seats.filter(member__player=guest, member__club=member.club_id).update(member=member)
    seats.update(player=account)
    results.recount(moved)
