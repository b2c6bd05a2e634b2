"""Who the names on a pad are. A result reaches an account only through a club, or by that person's own word."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games._sheets.words import unaccented
from games.clubs._models import Club, Member
from games.clubs._models.clubs import MAX_TITLE_LENGTH
from games.clubs._queries.members import everyone
from games.models import Player
from games.models.players import Restriction, name_key
from games.pads._models import MAX_SEATS, PadSeat
from games.services import permissions
from games.services.refusals import Refusal
from games.services.titles import valid_title

MAX_NAMES = 300  # In a club, of those who are only a name.


class Roll:
    """The names that a club knows, or with no club, the scorekeeper's own. It reads them once."""

    def __init__(self, club: Club | None, scorekeeper: Player) -> None:
        self._club, self._scorekeeper = club, scorekeeper
        members = [member for member in everyone(club) if member.joined_at and not member.is_deleted] if club else []
        self.by_id = {member.pk: member for member in members}
        # Those who have gone share no club with the scorekeeper, so their names are only names.
        named = [member for member in members if not self.real(member).has_gone and member.name]
        named = [member for member in named if not member.merged_into_id or member.merged_into_id in self.by_id]
        # Later ones win: so a member comes before a mere name, and an account before a guest.
        ordered = sorted(named, key=lambda each: (each.is_active, bool(each.player and not each.player.is_guest)))
        self._by_name = {name_key(text): member for member in ordered for text in (member.name, str(member))}

    def find(self, name: str) -> Member | None:
        return self._by_name.get(name_key(name))

    def find_as_typed(self, name: str) -> Member | None:
        """Either spelling may lack its accents, unless that makes it two people's name."""
        if exact := self.find(name):
            return exact
        typed, bare = name_key(name), unaccented(name_key(name))
        alike = [member for key, member in self._by_name.items() if key == bare or unaccented(key) == typed]
        return alike[0] if len(set(map(self.real, alike))) == 1 else None

    def real(self, member: Member) -> Member:
        return self.by_id.get(member.merged_into_id or 0, member)

    def seat(self, who: Member | str) -> PadSeat:
        """Unsaved. A name that is new to a club is added to it."""
        if isinstance(who, Member):
            real = self.real(who)
            return PadSeat(member=who, player=real.player if real.is_active else None, written_name=who.written_name)
        if member := self.find_as_typed(who):
            return self.seat(member)
        if self._club:
            return self.seat(self.add(who))
        if name_key(who) == name_key(self._scorekeeper.name):
            return PadSeat(player=self._scorekeeper)
        return PadSeat(written_name=self.typed(who))

    def add(self, name: str, merged_into: Member | None = None) -> Member:
        assert self._club
        if sum(member.player_id is None for member in self.by_id.values()) >= MAX_NAMES:
            raise Refusal(_("A club can have at most %(most)d names that are not members.") % {"most": MAX_NAMES})
        member = Member.objects.create(
            club=self._club,
            status=Member.Status.NAME,
            written_name=self.typed(name),
            joined_at=timezone.now(),
            merged_into=merged_into,
        )
        self.by_id[member.pk] = self._by_name[name_key(name)] = member
        return member

    def require_line_up(self, seats: Sequence[PadSeat]) -> None:
        if not 2 <= len(seats) <= MAX_SEATS:
            raise Refusal(
                _("A game has 2 to %(most)d players, and that is %(players)d.")
                % {"most": MAX_SEATS, "players": len(seats)}
            )
        seen: set[object] = set()
        for seat in seats:
            member = self.by_id.get(seat.member_id or 0)
            keys = {self.real(member) if member else name_key(seat.name), seat.player} - {None}
            if keys & seen and (member or not self._club):
                raise Refusal(_("%(name)s is in that game twice.") % {"name": seat.name})
            seen |= keys

    def typed(self, name: str) -> str:
        permissions.require_may_type(self._scorekeeper)
        permissions.require_free_to(self._scorekeeper, Restriction.MUTE)
        return valid_title(name, MAX_TITLE_LENGTH)
