"""Making a claim, waiting for its answer, and giving one."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.accounts import claims
from games.accounts.views.signing_in import CLAIM, sign_in_as
from games.clubs.permissions import for_members
from games.clubs.services import members
from games.common import rate_limits
from games.common.formats import listed
from games.common.http import PlayerRequest, back, posted_id, refusal_as_message, signed_in
from games.models import Claim, Member
from games.models.claims import Place
from games.pads.views.pad import pad_or_404
from games.players.logins import LET_IN_BY
from games.tables.views import table_or_404


def at_table(request: HttpRequest, code: str) -> HttpResponse:
    game = table_or_404(request, code).game
    return _ask(request, game, game.get_absolute_url())


def on_pad(request: HttpRequest, pad: str) -> HttpResponse:
    found = pad_or_404(request, pad)
    return _ask(request, found, found.get_absolute_url())


def by_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if (club := members.inviting(token)) is None:
        raise Http404
    named = members.named_by(token)
    return _ask(request, club, request.path.removesuffix("claim/"), only=named.player_id if named else None)


@for_members
def in_club(request: PlayerRequest, me: Member) -> HttpResponse:
    return _ask(request, me.club, me.club.get_absolute_url())


def _ask(request: HttpRequest, place: Place, came_from: str, only: int | None = None) -> HttpResponse:
    """`only` is the one person whom the link that they came by can be for."""
    asker = signed_in(request)
    if only and posted_id(request, "i_am") not in (0, only):
        raise Http404
    if request.method == "POST" and (person_id := posted_id(request, "i_am")) != request.user.pk:
        with refusal_as_message(request):
            rate_limits.count_claim(request)
            with transaction.atomic():
                claims.withdraw(request.session.get(CLAIM, 0))
                request.session[CLAIM] = claims.ask(place, person_id, asker).pk
            return redirect("claim")
    guests = [each for each in claims.claimable(place) if each != asker and only in (None, each.pk)]
    return render(request, "accounts/claims/ask.html", {"guests": guests, "came_from": came_from})


def waiting(request: HttpRequest) -> HttpResponse:
    """Its script asks for it again every few seconds, which is when others are asked if the host has gone."""
    claim_id, asker = request.session.get(CLAIM, 0), signed_in(request)
    claim = claims.current(claim_id)
    if claim and "carry_on" in request.POST:
        with refusal_as_message(request), transaction.atomic():
            response = sign_in_as(request, claims.take(claim.pk, asker), claim.place.get_absolute_url())
            request.session.pop(CLAIM, None)
            request.session[LET_IN_BY] = claim.pk
            return response
        return render(request, "accounts/claims/waiting.html", {"claim": claim})
    if claim is None or "withdraw" in request.POST:
        claims.withdraw(request.session.pop(CLAIM, 0))
    if claim is None and not claim_id:
        return redirect("home")
    if "withdraw" in request.POST:
        return redirect(claim.place if claim and not claim.club else "home")
    questions = claims.call_deciders(claim, asker) if claim and claim.state == Claim.State.OPEN else []
    context = {
        "claim": claim,
        "asked": listed([each.player.name for each in questions]) if questions else "",
        "outcomes": sorted({each.detail for each in questions}),
        "goes_by_itself": claim and claim.is_whole and (asker is None or asker.is_guest),
    }
    return render(request, "accounts/claims/waiting.html", context)


@login_required
@require_POST
def answer(request: PlayerRequest, claim_id: int) -> HttpResponse:
    with refusal_as_message(request):
        claims.answer(claim_id, request.user, grants=request.POST.get("let_in"))
    return back(request)
