"""Invitations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.clubs._models import Club
from games.clubs._services import members
from games.services import _guests, addresses
from games.services.guards import TooMany
from games.services.refusals import Refusal
from games.views._arrivals import as_player
from games.views.visitors import signed_in


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if (club := members.inviting(token)) is None:
        return render(request, "clubs/invitation_ended.html", status=404)
    if (player := signed_in(request)) and club.members.active().filter(player=player).exists():
        return redirect(club)
    return answer_invitation(request, club, club.token)


def answer_invitation(request: HttpRequest, club: Club, token: str = "") -> HttpResponse:
    """With no token, it is for someone who has been invited by name."""
    player, error = signed_in(request), None
    needs_name = player is None or player.is_guest
    typed = request.POST.get("guest_name", player.guest_name if player else "")[: _guests.MAX_TYPED]
    if request.method == "POST":
        try:
            if player and "decline" in request.POST:
                members.decline(club, player)
                return redirect("home")
            with as_player(request, _guests.valid_name(typed) if needs_name else "", is_invited=True) as joiner:
                members.join(club, joiner, token)
            return redirect(club)
        except Refusal as refusal:
            error = refusal
    context = {
        "club": club,
        "keeper": club.members.filter(is_keeper=True).order_by("pk").first(),
        "is_by_name": not token,
        "needs_name": needs_name,
        "name": typed,
        "error": error,
        "site_url": addresses.for_invites(request),
    }
    return render(request, "clubs/invitation.html", context, status=429 if isinstance(error, TooMany) else 200)
