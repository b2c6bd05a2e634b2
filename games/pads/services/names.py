"""Who the names on a pad are. A result reaches an account only through a club, or by that person's own word."""

from collections.abc import Sequence, Set

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.clubs.queries import everyone, labels
from games.clubs.services import members, placings, seasons
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.live import broadcasts
from games.models import Batch, Club, Evening, Member, Pad, PadChange, PadSeat, Player
from games.models.names import name_key
from games.models.pads import MAX_SEATS
from games.pads.queries import pads_of
from games.pads.services import results
from games.players.words import approved_title
from games.sheets.words import spelling, unaccented

MAX_NAMES = 300  # In a club, of those who are only a name.


class Roll:
    """The names that a club knows, or with no club, the scorekeeper's own. It reads them once."""

    def __init__(self, club: Club | None, scorekeeper: Player, batch: Batch | None = None) -> None:
        """Any name that it adds is unseen for as long as `batch` is."""
        self._club, self._scorekeeper, self._batch = club, scorekeeper, batch
        known = [member for member in everyone(club) if member.joined_at and not member.is_deleted] if club else []
        self.by_id = {member.pk: member for member in known}
        # Those who have gone share no club with the scorekeeper, so their names are only names.
        named = [member for member in known if not self.real(member).has_gone and member.name]
        named = [member for member in named if not member.merged_into_id or member.merged_into_id in self.by_id]
        # Later ones win: so a member comes before a mere name, and an account before a guest.
        ordered = sorted(named, key=lambda each: (each.is_active, bool(each.player and not each.player.is_guest)))
        self._by_name = {spelling(text): member for member in ordered for text in (member.name, str(member))}
        told_apart = labels(filter(can_be_merged_into, known))
        self._by_name |= {spelling(label): self.by_id[pk] for pk, label in told_apart.items() if label}

    def find(self, name: str) -> Member | None:
        return self._by_name.get(spelling(name))

    def find_as_typed(self, name: str) -> Member | None:
        """Either spelling may lack its accents, unless that makes it two people's name."""
        if exact := self.find(name):
            return exact
        typed, bare = spelling(name), unaccented(spelling(name))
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
        if spelling(who) == spelling(self._scorekeeper.name):
            return PadSeat(player=self._scorekeeper)
        return PadSeat(written_name=self.approved(who))

    def add(self, name: str, merged_into: Member | None = None) -> Member:
        assert self._club
        if sum(member.player_id is None for member in self.by_id.values()) >= MAX_NAMES:
            raise Refusal(_("A club can have at most %(most)d names that are not members."), most=MAX_NAMES)
        member = Member.objects.create(
            club=self._club,
            status=Member.Status.NAME,
            written_name=self.approved(name),
            joined_at=None if self._batch else timezone.now(),
            batch=self._batch,
            merged_into=merged_into,
        )
        self.by_id[member.pk] = self._by_name[spelling(name)] = member
        return member

    def approved(self, name: str) -> str:
        return approved_title(self._scorekeeper, name)

    def require_line_up(self, seats: Sequence[PadSeat]) -> None:
        if not 2 <= len(seats) <= MAX_SEATS:
            reason = _("A game has 2 to %(most)d players, and that is %(players)d.")
            raise Refusal(reason, most=MAX_SEATS, players=len(seats))
        seen: set[object] = set()
        for seat in seats:
            member = self.by_id.get(seat.member_id or 0)
            keys = {self.real(member) if member else spelling(seat.name), seat.player} - {None}
            if keys & seen and (member or not self._club):
                raise Refusal(
                    _("%(name)s is in that game twice. If they are two people, add an initial to each."), name=seat.name
                )
            seen |= keys


def can_be_merged(member: Member) -> bool:
    """A mere name, or a guest who lost their cookie and was removed to make way for themselves."""
    is_lost = member.status == Member.Status.REMOVED and member.person.is_guest and not member.is_deleted
    return bool(member.joined_at) and (member.player is None or is_lost)


def can_be_merged_into(member: Member) -> bool:
    return not member.merged_into_id and (member.is_active or member.player is None)


def merge(club: Club, keeper: Player, name_id: int, into_id: int) -> None:
    with as_keeper(club, keeper), seasons.relinking(club, keeper):
        found = club.members.in_standings().select_related("player").in_bulk([name_id, into_id])
        if len(found) < 2 or not (can_be_merged(name := found[name_id]) and can_be_merged_into(into := found[into_id])):
            raise Outdated
        _link(club, name, into)


def link(club: Club, keeper: Player, name: Member, into: Member) -> None:
    """Under the club's lock, for a name whose person has come by this keeper's link."""
    with seasons.relinking(club, keeper):
        _link(club, name, into)
    forget_unused(club)


def _link(club: Club, name: Member, into: Member) -> None:
    theirs = PadSeat.objects.filter(member__in=[into, *into.other_names.all()]).values("pad")
    spellings = [name, *name.other_names.all()]
    seats = PadSeat.objects.filter(member__in=spellings)
    shared = name.placings.filter(entry__in=into.placings.values("entry"))
    if shared.exists() or seats.filter(pad__in=theirs).exists():
        reason = _("%(name)s and %(other)s played in the same game, so they are two people.")
        raise Refusal(reason, name=name, other=into)
    club.members.filter(pk__in=[each.pk for each in spellings]).update(merged_into=into, token="")
    for evening in Evening.objects.under_way().filter(here=name):
        evening.here.remove(name)
        evening.here.add(into)
    if into.player and name.player:
        members.take_seniority(into, name)
        into.save(update_fields=["joined_at", "missed_until"])
    if into.player:
        already_on = into.player.pad_seats.exclude(pk__in=seats).values("pad")
        seats.filter(is_disowned=False).exclude(pad__in=already_on).update(player=into.player, is_claimed=False)
    recount(club, spellings)


def part(club: Club, keeper: Player, name_id: int) -> None:
    with as_keeper(club, keeper), seasons.relinking(club, keeper):
        for name in club.members.filter(pk=name_id).exclude(merged_into=None).select_related("merged_into"):
            assert name.merged_into
            linked = name.pad_seats.filter(player=name.merged_into.player_id, is_claimed=False)
            # If they disowned a game, they only said what the keeper now does: that the name is not theirs.
            linked.update(player=name.player_id, is_disowned=False, is_withdrawn=False)
            club.members.filter(pk=name.pk).update(merged_into=None)
            recount(club, [name])


def recount(club: Club, changed: list[Member]) -> None:
    """Their games in the club, after a change to who they are."""
    lock_site("results")
    results.recount(Pad.objects.filter(seats__member__in=changed))
    online = club.games.filter(game__seats__player__memberships__in=changed, ended_at__isnull=False)
    placings.recount(list(online.distinct().select_related("game")))


def forget_unused(club: Club) -> None:
    for _pass in range(2):  # A name's other spellings go first.
        _mere_names(club).filter(pad_seats=None, other_names=None).delete()


def _mere_names(club: Club) -> QuerySet[Member]:
    """Not those who have been sent a link, or are ticked for tonight."""
    ticked = Evening.here.through.objects.filter(evening__in=club.evenings.under_way()).values("member")
    return club.members.filter(status=Member.Status.NAME, batch=None, token="").exclude(pk__in=ticked)


def hide_unused(club: Club, batch_id: int) -> None:
    """Those that only an import which is being undone has. They go when it does."""
    for _pass in range(2):
        written = _mere_names(club)
        is_on_a_pad = Exists(PadSeat.objects.filter(member=OuterRef("pk")))
        has_spellings = Exists(Member.objects.filter(merged_into=OuterRef("pk"), batch=None))
        written.exclude(is_on_a_pad | has_spellings).update(batch=batch_id, joined_at=None, merged_into=None)


def known_names(club: Club | None) -> dict[Member, str]:
    """With what tells each from any other of the same name."""
    known = list(filter(can_be_merged_into, everyone(club))) if club else []
    told_apart = labels(known)
    return {member: told_apart[member.pk] for member in known}


def forget(player: Player) -> None:
    """Their line stays, nameless, in any pad that someone else has. The rest of their pads go."""
    shared = Q(club__isnull=False) | Q(seats__player__in=Player.objects.filter(is_deleted=False).exclude(pk=player.pk))
    results.delete(player.pads.exclude(pk__in=player.pads.filter(shared).values("pk")))
    spellings = Member.objects.filter(merged_into__player=player)
    seats = PadSeat.objects.filter(Q(player=player) | Q(member__in=spellings))
    theirs = Pad.objects.filter(pk__in=list(seats.values_list("pad", flat=True)))
    renamed = PadChange.objects.filter(kind=PadChange.Kind.NAME)
    own = seats.filter(is_claimed=False, pad__in=renamed.values("pad")).values_list("pad", "index")
    for pad_id, index in {*own, *renamed.filter(old_player=player).values_list("pad", "seat")}:
        renamed.filter(pad=pad_id, seat=index).update(old_text="")
    for club_id, written in spellings.values_list("club", "written_name"):
        texts = renamed.filter(pad__club=club_id).values_list("pk", "old_text")
        renamed.filter(pk__in=[pk for pk, text in texts if name_key(text) == name_key(written)]).update(old_text="")
    _forget_mends(player, spellings)
    # A line that they only claimed has the scorekeeper's word for someone, which is not theirs to erase.
    player.pad_seats.filter(is_claimed=True).update(player=None, is_claimed=False)
    seats.update(written_name="")
    spellings.update(written_name="")
    results.recount(theirs)
    for pad in theirs.filter(ended_at=None):
        broadcasts.page_changed(pad.group)


def _forget_mends(player: Player, spellings: QuerySet[Member]) -> None:
    """A keeper may have typed their name into a sheet's cell, which its club's imports remember."""
    former = player.former_names.values_list("name", flat=True)
    called = {name_key(each) for each in (player.name, *former, *spellings.values_list("written_name", flat=True))}

    def names_them(key: str, said: str) -> bool:
        return key.startswith("cell:") and any(name and name in name_key(said) for name in called)

    for batch in Batch.objects.filter(club__members__player=player):
        batch.advice = {key: said for key, said in batch.advice.items() if not names_them(key, said)}
        batch.save(update_fields=["advice"])


def hand_on(guest: Player, heir: Player, pad_ids: Set[int]) -> None:
    """After their clubs have been. A line on a pad that the heir is also on stays the guest's."""
    moved = Pad.objects.filter(pk__in=list(pads_of(guest).filter(pk__in=pad_ids).values_list("pk", flat=True)))
    moved.filter(scorekeeper=guest).update(scorekeeper=heir)
    for whose in ("by", "settled_by", "old_player"):
        PadChange.objects.filter(pad__in=moved, **{whose: guest}).update(**{whose: heir})
    seats = guest.pad_seats.filter(pad__in=moved).exclude(pad__in=heir.pad_seats.values("pad"))
    for member in heir.memberships.all():
        seats.filter(member__player=guest, member__club=member.club_id).update(member=member)
    seats.update(player=heir)
    results.recount(moved)
    for pad in moved.filter(ended_at=None):
        broadcasts.page_changed(pad.group)
