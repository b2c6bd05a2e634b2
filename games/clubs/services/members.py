"""Coming into a club, and going from it."""

from collections.abc import Set

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper, as_member, changing_club
from games.clubs.services import play
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.live import broadcasts
from games.models import Club, Evening, Member, News, Pad, PadSeat, Placing, Player, Seat
from games.models.names import name_key
from games.players.logins import login_changed
from games.players.notifications import tell
from games.players.permissions import Can, may, require
from games.players.words import require_distinct_in_club

MAX_MEMBERS = 100
MAX_CLUBS = 20

_Status = Member.Status


def join(club: Club, player: Player, token: str = "") -> None:
    """By the invitation's link, or without it for someone who has been invited."""
    with changing_club(club):
        status = club.members.filter(player=player).values_list("status", flat=True).first()
        if status == _Status.REMOVED:
            raise Refusal(_("An organiser has removed you from this club."))
        if status != _Status.INVITED and token != club.token:
            raise Refusal(_("This invitation has ended. Ask an organiser of the club for the new link."))
        if status != _Status.ACTIVE:
            require(player, Can.PLAY)
            enrol(club, player, _Status.ACTIVE)
            _stop_awaiting(club.members.get(player=player))


def _stop_awaiting(member: Member) -> None:
    """They have come by another link than their own. Only their own can give them a name's games."""
    for awaited in member.club.members.filter(status=_Status.NAME, pad_seats=None, other_names=None).exclude(token=""):
        if name_key(awaited.name) == name_key(member.name):
            for evening in Evening.objects.under_way().filter(here=awaited):
                evening.here.add(member)
            awaited.delete()


def withdraw_invitation(club: Club, keeper: Player, member_id: int) -> None:
    with as_keeper(club, keeper):
        awaited = club.members.filter(pk=member_id, status=_Status.NAME)
        awaited.update(token="")
        awaited.filter(pad_seats=None, other_names=None).delete()  # One that has played stays, as a name.


def decline(club: Club, player: Player) -> None:
    with changing_club(club):
        for member in club.members.filter(player=player, status=_Status.INVITED):
            _go(member, _Status.LEFT)


def accept_for(club: Club, carer: Player, member_id: int) -> None:
    """Someone who only shares a device never sees an invitation."""
    with as_member(club, carer):
        if (person := _find(club, member_id, _Status.INVITED).person).carer_id != carer.pk:
            raise Refusal(_("You do not look after that person."))
        require(person, Can.PLAY)
        enrol(club, person, _Status.ACTIVE)


def leave(club: Club, player: Player) -> None:
    """The last who could keep the club takes it with them."""
    with as_member(club, player) as member:
        if member.is_keeper and not heirs(member):
            _delete(club)
            return
        _require_another_keeper(member)
        play.leave_waiting_tables(club, player)
        _go(member, _Status.LEFT)


def remove(club: Club, keeper: Player, member_id: int) -> Member:
    with as_keeper(club, keeper) as me:
        if (member := _find(club, member_id, _Status.ACTIVE, _Status.INVITED)) == me:
            raise Refusal(_("To go yourself, leave the club."))
        play.leave_waiting_tables(club, member.person)
        _go(member, _Status.REMOVED)
        play.show_at_tables(club)
        play.put_out(club, member.person)
        return member


def invite_back(club: Club, keeper: Player, member_id: int) -> None:
    """Someone who was removed, who left, or who said no."""
    with as_keeper(club, keeper):
        person = _find(club, member_id, _Status.REMOVED, _Status.LEFT).person
        if person.blocks.filter(blocked=keeper).exists():
            raise Refusal(_("%(name)s cannot be invited."), name=person)
        enrol(club, person, _Status.INVITED)
        play.review_chats(club, person)


def set_keeper(club: Club, keeper: Player, member_id: int, *, is_keeper: bool) -> None:
    """A banned keeper can still appoint another, or a club with only one would be stuck."""
    with as_keeper(club, keeper, even_if_banned=is_keeper):
        member = _find(club, member_id, _Status.ACTIVE)
        if not is_keeper:
            _require_another_keeper(member)
        elif not member.could_keep:
            raise Refusal(_("An organiser must be an adult with a device of their own."))
        club.members.filter(pk=member.pk).update(is_keeper=is_keeper)
        login_changed(member.person.pk)  # For the club's tables.
        if is_keeper and not member.is_keeper:
            tell(member.person, News.MADE_KEEPER, detail=club.name)


# What follows runs under the lock that `changing_club` takes.


def enrol(club: Club, player: Player, status: Member.Status, **fields: bool) -> None:
    if club.members.current().exclude(player=player).count() >= MAX_MEMBERS:
        raise Refusal(_("A club can have at most %(most)d members."), most=MAX_MEMBERS)
    if player.memberships.active().filter(club__is_closed=False).exclude(club=club).count() >= MAX_CLUBS:
        raise Refusal(_("%(name)s is already in %(most)d clubs, which is the limit."), name=player, most=MAX_CLUBS)
    if player.is_guest:
        require_distinct_in_club(club, player, player.name)
    member, is_new = club.members.update_or_create(player=player, defaults={"status": status, **fields})
    if status == _Status.ACTIVE:
        closed = club.seasons.exclude(closed_at=None).values_list("closed_at", flat=True).first()
        club.members.filter(pk=member.pk, joined_at=None).update(joined_at=timezone.now(), missed_until=closed)
    if is_new:
        _claim_placings(member)
    login_changed(player.pk)  # For their home page.


def _claim_placings(member: Member) -> None:
    """Those of games that they played at the club's tables before they were in it."""
    lock_site("results")  # Or a game that is ending could miss them.
    Placing.objects.filter(club=member.club_id, player=member.player_id, is_real=False).update(member=member)


def heirs(keeper: Member, *, is_deleting: bool = False) -> list[Member]:
    """The others who could keep the club. First come those free to act, with an account, and who have signed in."""

    def is_stranded(person: Player) -> bool:
        return is_deleting and person.carer_id == keeper.player_id and not person.link_used_at

    def rank(member: Member) -> tuple[bool, ...]:
        return not may(member.person, Can.PLAY), not may(member.person, Can.KEEP_CLUB), not member.person.last_login

    others = keeper.club.members.active().exclude(pk=keeper.pk).select_related("player").order_by("joined_at")
    return sorted((each for each in others if each.could_keep and not is_stranded(each.person)), key=rank)


def kept_alone(player: Player) -> list[Member]:
    keepers = Member.objects.filter(is_keeper=True).exclude(player=player)
    return list(player.memberships.filter(is_keeper=True).exclude(club__in=keepers.values("club")).order_by("pk"))


def drop(player: Player) -> None:
    """From every club. Where they were the only keeper, the first of its `heirs` takes over."""
    for member in kept_alone(player):
        if heir := next(iter(heirs(member, is_deleting=True)), None):
            Member.objects.filter(pk=heir.pk).update(is_keeper=True)
            tell(heir.person, News.MADE_KEEPER, detail=member.club.name)
        else:
            _delete(member.club)
    for member in player.memberships.exclude(status=_Status.LEFT).select_related("club"):
        broadcasts.page_changed(member.club.group)
        _go(member, _Status.LEFT)


def hand_on(guest: Player, heir: Player, club_ids: Set[int]) -> None:
    """A guest's place in these clubs becomes the heir's, and so does a removal from one. The caller recounts."""
    for member in guest.memberships.filter(merged_into=None, club__in=club_ids).select_related("club"):
        own, is_new = heir.memberships.get_or_create(club=member.club, defaults={"status": member.status})
        if is_new:
            _claim_placings(own)
        # Keepers remove a guest who lost their device to make way for the same person on a new one.
        if own.merged_into_id == member.pk or (member.is_active and (heir.is_guest or own.status != _Status.REMOVED)):
            own.status, own.merged_into = member.status, None
        take_seniority(own, member)
        own.is_keeper |= member.is_keeper and own.could_keep
        own.save()
        _hand_on_names(member, own)
        for evening in Evening.objects.under_way().filter(here=member) if own.is_active else ():
            evening.here.add(own)
        if own.is_active:
            member.answers.exclude(night__in=own.answers.values("night")).update(member=own)
        if own.is_keeper or not member.is_keeper:  # Or the club would be left with none.
            _go(member, _Status.LEFT)
        broadcasts.page_changed(member.club.group)
    login_changed(heir.pk)


def take_seniority(member: Member, same_as: Member) -> None:
    """In memory. Someone who was in the club under two names has been in it since the first."""
    if same_as.joined_at and (member.joined_at is None or same_as.joined_at < member.joined_at):
        member.joined_at, member.missed_until = same_as.joined_at, same_as.missed_until


def _hand_on_names(member: Member, own: Member) -> None:
    """Those that a keeper linked to them. One that shared a game with the heir is someone else after all."""
    pads = PadSeat.objects.filter(member__in=[own, *own.other_names.all()]).values("pad")
    games = Seat.objects.filter(player=own.player_id).values("game")
    member.other_names.filter(Q(pad_seats__pad__in=pads) | Q(player__seats__game__in=games)).update(merged_into=None)
    member.other_names.update(merged_into=own)


def forget_empty(guest: Player, club_ids: Set[int]) -> None:
    """Under the results' lock, once their games have moved. Standings would list them as a former member."""
    guest.memberships.filter(club__in=club_ids, status=_Status.LEFT, placings=None, pad_seats=None).delete()


def _find(club: Club, member_id: int, *statuses: str) -> Member:
    member = club.members.filter(pk=member_id, status__in=statuses, player__is_deleted=False, merged_into=None).first()
    if member is None:
        raise Outdated
    return member


def _require_another_keeper(member: Member) -> None:
    if not member.club.members.filter(is_keeper=True).exclude(pk=member.pk).exists():
        raise Refusal(_("A club always needs an organiser. Make someone else one first."))


def _go(member: Member, status: Member.Status) -> None:
    """The row stays, even for someone who never accepted, since a game that is ending may point at it."""
    Evening.here.through.objects.filter(member=member).delete()
    Member.objects.filter(pk=member.pk).update(status=status, is_keeper=False, token="")
    member.answers.all().delete()
    login_changed(member.person.pk)


def _delete(club: Club) -> None:
    lock_site("results")  # Or a game that is ending could add to it.
    # With their batch gone, nothing would hide those of an import that is being saved or undone.
    Pad._base_manager.filter(batch__in=club.imports.unseen()).delete()
    club.delete()


def inviting(token: str) -> Club | None:
    """By the club's own link, or by one that was made for one person."""
    named = named_by(token)
    return named.club if named else Club.objects.filter(token=tidy_token(token), is_closed=False).first()


def named_by(token: str) -> Member | None:
    found = Member.objects.filter(token=tidy_token(token), club__is_closed=False).exclude(token="")
    return found.select_related("club", "player").first()


def tidy_token(token: str) -> str:
    """A link that was pasted into a sentence may have taken its full stop along."""
    return "".join(filter(str.isalnum, token.lower()))
