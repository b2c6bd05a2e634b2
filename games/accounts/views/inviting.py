"""Adding someone to a club, the link that comes of it, and opening that link."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import inviting, links
from games.clubs.permissions import for_keepers
from games.clubs.queries import suggestions
from games.clubs.services import members
from games.clubs.views.club import answer_invitation, show
from games.common.http import PlayerRequest, signed_in
from games.common.refusals import Refusal
from games.common.site import address_for_invites, qr_code
from games.models import Member
from games.models.names import name_key
from games.players.words import MAX_TYPED


@for_keepers
def add_someone(request: PlayerRequest, me: Member) -> HttpResponse:
    typed, care = request.POST.get("name", "")[:MAX_TYPED], request.POST.get("care", "")
    care = care if care in (inviting.ADULT, inviting.CHILD) else ""
    is_same = {"yes": True, "no": False}.get(request.POST.get("is_same", ""))
    context: dict[str, Any] = {"typed": typed, "care": care, "suggestions": suggestions(me.club, request.user)}
    if request.method == "POST":
        try:
            added = inviting.add_someone(me.club, request.user, typed, care, is_same=is_same)
            return redirect("their_link", me.club.code, added.pk)
        except Refusal as refusal:
            context["question" if isinstance(refusal, inviting.WhichOne) else "error"] = refusal
    return show(request, me, "their_link", **context)


@for_keepers
def their_link(request: PlayerRequest, me: Member, member_id: int) -> HttpResponse:
    club = me.club
    added = get_object_or_404(club.members.select_related("player"), pk=member_id)
    person, is_personal = added.player, False
    if added.has_gone or not (person or added.token):
        return redirect("club_members", club.code)
    if person is None:
        path = reverse("club_invitation", args=[added.token])
    elif not person.has_own_device:
        said = _("%(name)s plays on the device of %(carer)s, and needs no link.")
        messages.success(request, said % {"name": person.name, "carer": person.carer})
        return redirect("club_members", club.code)
    elif is_personal := person.carer_id == request.user.pk:
        if person.is_link_withheld:
            return redirect("person", person.pk)
        path = links.link_for(person)
    else:
        path = club.get_absolute_url()
    link = address_for_invites(request) + path
    context = {"their_link": link, "qr_code": qr_code(link), "suggestions": suggestions(club, request.user)}
    return show(request, me, "their_link", added=added, is_personal=is_personal, **context)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if (club := members.inviting(token)) is None:
        return render(request, "clubs/invitation_ended.html", status=404)
    player, named = signed_in(request), members.named_by(token)
    has_games_to_take = bool(player and named and not named.player and name_key(named.name) == name_key(player.name))
    if player and club.members.active().filter(player=player).exists() and not has_games_to_take:
        return redirect(club)
    if named:
        return answer_invitation(request, club, named.token, named, inviting.join_by_name)
    return answer_invitation(request, club, club.token)
