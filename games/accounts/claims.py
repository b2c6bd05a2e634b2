"""With no device left, a guest says who they are, and someone who knows them says that it is so."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import merging, parts
from games.clubs.queries import guests_in
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.models import Claim, Club, Game, Member, News, Notification, Pad, Placing, Player, Seat, Status
from games.models.claims import Place
from games.pads.permissions import role_of
from games.pads.queries import guests_on, scores_of
from games.players.logins import login_changed
from games.players.permissions import Can, may, may_be_in_other_hands, require
from games.players.services import make_guest
from games.tables.play import absence
from games.tables.presence import company_at
from games.tables.sitters import lock_for_change
from games.tables.snapshot import load_table

LAPSES_AFTER = timedelta(days=1)
MAX_OPEN = 8  # At one table, club or pad.
_State = Claim.State


class Reach(NamedTuple):
    """How much of someone one person's word can give back."""

    scope: str  # "club", "table" or "pad".
    part: parts.Part
    is_whole: bool = False

    @property
    def kind(self) -> str:
        return "whole" if self.is_whole else self.scope


def claimable(place: Place) -> list[Player]:
    if isinstance(place, Club):
        return [] if place.is_closed else guests_in(place)
    if isinstance(place, Pad):
        return [] if place.is_hidden else guests_on(scores_of(place))
    people = [*(seat.player for seat in place.seats.select_related("player")), *place.invited.all()]
    return [each for each in people if each and each.can_be_claimed]


def deciders(place: Place, person: Player) -> list[Player]:
    """Those who can answer just now."""
    clubs = _clubs(place, person)
    found = [each for club in clubs for each in _speaking_for(club, person)]
    # Another's word would take a finished game out of the club's standings.
    if isinstance(place, Game) and not (clubs and place.ended_at):
        table = load_table(place.pk)
        seated = [pk for pk in table.hosts_in_line if pk != person.pk]
        is_host_here = company_at(place.pk).has(next(iter(seated), None))
        found += Player.objects.filter(pk__in=seated[:1] if is_host_here else seated).order_by("pk")
    elif isinstance(place, Pad) and place.scorekeeper and not role_of(scores_of(place), place.scorekeeper).is_visitor:
        found.append(place.scorekeeper)
    return [each for each in dict.fromkeys(found) if each != person and not each.is_deleted and may(each, Can.PLAY)]


def reach(claim: Claim, decider: Player) -> Reach:
    """A keeper's word covers the club, wherever in it the claim was made."""
    place, person = claim.place, claim.person
    kept = (each for each in _clubs(place, person) if decider in _speaking_for(each, person))
    if club := next(kept, None):
        found = Reach("club", parts.of_club(club))
    elif isinstance(place, Game):
        found = Reach("table", parts.of_table(place, decider, person))
    else:
        found = Reach("pad", parts.Part(pads=frozenset([claim.pad_id or 0])))
    return found._replace(is_whole=person.has_own_device and parts.lies_within(person, found.part))


@transaction.atomic
def ask(place: Place, person_id: int, asker: Player | None) -> Claim:
    lock_site("names")
    if (person := next((each for each in claimable(place) if each.pk == person_id), None)) is None:
        raise Outdated
    if asker:
        require(asker, Can.PLAY)
        _require_no_other_seat(place, asker)
    able = deciders(place, person)
    if not set(able) - {asker}:
        reason = _(
            "Nobody else here can say that you are %(name)s. Open your personal link, get a code from a device that "
            "knows you, or ask at a table or in a club where you have played with other people."
        )
        raise Refusal(reason, name=person.name)
    waiting = Claim.objects.filter(state=_State.OPEN, made_at__gt=timezone.now() - LAPSES_AFTER)
    if (waiting & place.claims.all()).count() >= MAX_OPEN:
        raise Refusal(_("Too many people are waiting for this host. Please try again later."))
    taken = set(waiting.filter(person=person).values_list("number", flat=True))
    claim = place.claims.create(person=person, number=secrets.choice(list(set(range(100, 1000)) - taken)))
    if all(not reach(claim, each).is_whole for each in able):
        _require_free_to_move(claim)
    call_deciders(claim, asker)
    return claim


def current(claim_id: int) -> Claim | None:
    """One whose answer has lost its force is open again."""
    found = Claim.objects.filter(pk=claim_id, made_at__gt=timezone.now() - LAPSES_AFTER).exclude(state=_State.USED)
    claim = found.select_related("person").first()
    if claim and claim.state == _State.GRANTED and not _still_holds(claim):
        found.filter(state=_State.GRANTED).update(state=_State.OPEN)
        claim.state = _State.OPEN
    return claim if claim and claim.person in claimable(claim.place) else None


def call_deciders(claim: Claim, asker: Player | None) -> list[Notification]:
    """Puts the question before each, with what their yes would do. Call it again as people come and go."""
    wanted = {each: reach(claim, each).kind for each in deciders(claim.place, claim.person) if each != asker}
    if wanted != {each.player: each.detail for each in _questions(claim)}:
        with transaction.atomic():
            lock_site("names")
            _stop_asking(claim)
            is_open = Claim.objects.filter(pk=claim.pk, state=_State.OPEN).exists()
            for decider, kind in wanted.items() if is_open else ():
                claim.notifications.create(player=decider, act=News.CLAIM, detail=kind)
                login_changed(decider.pk)
    return _questions(claim)


def answer(claim_id: int, decider: Player, *, grants: str | None) -> None:
    """`grants` is the `Reach.kind` that they were shown, or None for no."""
    with transaction.atomic():
        lock_site("names")
        claim = current(claim_id)
        is_asked = claim and claim.notifications.filter(player=decider, act=News.CLAIM).exists()
        if claim and is_asked and decider in deciders(claim.place, claim.person):
            now = reach(claim, decider)
            if grants in (None, now.kind):
                claim.state = _State.GRANTED if grants else _State.DECLINED
                claim.answered_by, claim.scope, claim.is_whole = decider, now.scope, now.is_whole
                claim.save()
                # A no is for those that were on the screen, of which this is the latest.
                rivals = claim.with_rivals() if grants else claim.with_rivals().filter(pk__lt=claim.pk)
                for each in [claim, *rivals]:
                    _stop_asking(each)
                rivals.update(state=_State.DECLINED)
                return
            claim.notifications.filter(player=decider).update(detail=now.kind)
        else:
            decider.notifications.filter(claim__in=Claim.objects.filter(pk=claim_id), act=News.CLAIM).delete()
        login_changed(decider.pk)
    raise Outdated  # Only now, so that what they are shown is put right.


@transaction.atomic
def withdraw(claim_id: int) -> None:
    lock_site("names")
    for claim in Claim.objects.filter(pk=claim_id).exclude(state=_State.USED):
        _stop_asking(claim)
        claim.delete()


@transaction.atomic
def take(claim_id: int, asker: Player | None) -> Player:
    """Whom the browser is to be from now on. Someone with an account stays that, and is given the games."""
    lock_site("names")
    claim = current(claim_id)
    if not (claim and claim.state == _State.GRANTED and (decider := claim.answered_by)):
        raise Outdated
    person, granted = claim.person, reach(claim, decider)
    lock_for_change(person)
    is_whole, account = claim.is_whole and granted.is_whole, asker if asker and not asker.is_guest else None
    require(person, Can.SIGN_IN)
    if account or not is_whole:
        _require_free_to_move(claim)
    if account:
        _require_no_other_seat(claim.place, account)
    _seal_if_in_doubt(person, decider)
    Claim.objects.filter(pk=claim.pk).update(state=_State.USED)
    claim.notifications.create(player=person, act=News.LET_IN, detail="whole" if is_whole else "part")
    login_changed(person.pk)
    if is_whole and not account:
        return person
    heir = account or make_guest(person.guest_name, is_sample=person.is_sample, **person.preferences)
    if is_whole:
        merging.join(person, heir)
    else:
        merging.move(person, heir, granted.part)
    return heir


def forget_lapsed() -> None:
    lapsed = Claim.objects.filter(made_at__lt=timezone.now() - LAPSES_AFTER).exclude(state=_State.USED)
    for claim_id in lapsed.values_list("pk", flat=True):
        withdraw(claim_id)


def _clubs(place: Place, person: Player) -> list[Club]:
    """Those of theirs that the place belongs to."""
    theirs = Club.objects.filter(members__player=person, members__status=Member.Status.ACTIVE, is_closed=False)
    if isinstance(place, Game):
        return list(theirs.filter(games__game=place).order_by("pk"))
    return list(theirs.filter(pk=place.pk if isinstance(place, Club) else place.club_id or 0))


def _speaking_for(club: Club, person: Player) -> list[Player]:
    """Its keepers. For the only keeper, the adults who have played there: anyone invited can merely join."""
    others = club.members.active().exclude(player=person).select_related("player").order_by("pk")
    found = others.filter(is_keeper=True) or others.filter(Exists(Placing.objects.filter(member=OuterRef("pk"))))
    return [each.person for each in found if each.could_keep]


def _still_holds(claim: Claim) -> bool:
    decider = claim.answered_by
    return bool(decider and not decider.is_deleted and reach(claim, decider).scope == claim.scope)


def _require_no_other_seat(place: Place, asker: Player) -> None:
    if isinstance(place, Game) and not asker.is_guest and place.seats.filter(player=asker).exists():
        raise Refusal(_("You already have a seat at this table."))


def _questions(claim: Claim) -> list[Notification]:
    return list(claim.notifications.filter(act=News.CLAIM).select_related("player"))


def _stop_asking(claim: Claim) -> None:
    for question in _questions(claim):
        login_changed(question.player_id)
        question.delete()


def _require_free_to_move(claim: Claim) -> None:
    """A sanction is on the guest, and would not follow their games."""
    is_replaced = claim.person.seats.filter(stand_in=Seat.StandIn.MODERATOR, game__ended_at=None).exists()
    if is_replaced or merging.is_under_sanction(claim.person):
        raise Refusal(
            _("A moderator has restricted %(name)s, whose games cannot change hands."), name=claim.person.name
        )


def _seal_if_in_doubt(person: Player, decider: Player) -> None:
    """Or a moderator who had reset the host's password could let themselves in to a guest's hand."""
    dealt = Game.objects.open_for(person).exclude(status=Status.WAITING)
    if any(may_be_in_other_hands(decider, since=game.created_at) for game in dealt):
        absence.seal_hands(person)
