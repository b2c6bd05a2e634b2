""" "Add someone": a keeper gives a name, and whoever that turns out to be is put in the club or sent a link to it."""

from collections.abc import Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from games.accounts import people
from games.clubs.permissions import as_keeper, changing_club
from games.clubs.queries import companions, former_accounts
from games.clubs.services import members
from games.common.refusals import Refusal
from games.models import Club, Member, Player
from games.models.clubs import new_token
from games.models.names import look_alike, name_key
from games.pads.services import names
from games.players.permissions import Can, require
from games.players.words import approved_name

T = TypeVar("T", Member, Player)
ADULT, CHILD = "adult", "child"
_Status = Member.Status


class WhichOne(Refusal):
    """The name is one that the club has known. The same again with `is_same` would be taken."""


def add_someone(club: Club, keeper: Player, typed: str, care: str = "", *, is_same: bool | None = None) -> Member:
    """With `care`, they become someone whom the keeper looks after. Otherwise they are a name until they come."""
    with as_keeper(club, keeper):
        name = approved_name(keeper, typed)
        if mine := _called(name, keeper.dependants.all()):
            if care and mine.is_guest:
                mine = people.add(keeper, name, is_child=care == CHILD, guest=mine)
            return _enrol(club, mine)
        for member in club.members.current().select_related("player"):
            if look_alike(name, member.name):
                reason = _("Someone in %(club)s is already called %(name)s. Try adding an initial.")
                raise Refusal(reason, club=club, name=member.name)
        if not care and is_same is not False and (asked := _ask_inside_site(club, keeper, name, is_same)):
            return asked
        roll = names.Roll(club, keeper)
        known = roll.find_as_typed(name)
        written = roll.real(known) if known and not roll.real(known).player_id else None
        if care:
            member = _enrol(club, people.add(keeper, name, is_child=care == CHILD))
            if written:
                names.link(club, keeper, written, member)
            return member
        member = written or roll.add(name)
        member.token = member.token or new_token()
        member.save(update_fields=["token"])
        return member


def _ask_inside_site(club: Club, keeper: Player, name: str, is_same: bool | None) -> Member | None:
    if former := _called(name, former_accounts(club)):
        if not is_same:
            raise WhichOne(_("Is this the %(name)s who used to be in the club?"), name=former.name)
        members.invite_back(club, keeper, former.pk)
        return former
    brought = _called(name, companions(club))
    return _enrol(club, brought, _Status.INVITED) if brought else None


def _called(name: str, among: Iterable[T]) -> T | None:
    return next((each for each in among if name_key(each.name) == name_key(name)), None)


def _enrol(club: Club, person: Player, status: Member.Status = _Status.ACTIVE) -> Member:
    members.enrol(club, person, status)
    return club.members.get(player=person)


def join_by_name(club: Club, player: Player, token: str) -> None:
    """The name's games become theirs. The link then leads only to the ways of signing another device in."""
    with changing_club(club):
        if (named := members.named_by(token)) is None or named.player_id not in (None, player.pk):
            raise Refusal(_("This invitation has ended. Ask an organiser of the club for the new link."))
        if named.player_id:
            return
        was_removed = club.members.filter(player=player, status=_Status.REMOVED).exists()
        if was_removed and name_key(named.name) != name_key(player.name):
            raise Refusal(_("An organiser has removed you from this club."))
        require(player, Can.PLAY)
        member, keeper = _enrol(club, player), club.members.filter(is_keeper=True).order_by("pk")[0]
        names.link(club, keeper.person, named, member)
        club.members.filter(pk=member.pk).update(token=named.token)
