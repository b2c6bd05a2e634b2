"""A pad's page, on which everything also works as a plain form; and starting one."""

import secrets
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.clubs.queries import clubs_of
from games.common import rate_limits
from games.common.formats import whole_number
from games.common.http import PlayerRequest, posted, refusal_as_message, signed_in
from games.common.refusals import Refusal
from games.common.site import address_for_invites, qr_code
from games.engine import Rules
from games.models import Club, Pad, Player, Site
from games.pads.forms import EntryForm, LatecomerForm, NewPadForm, PastGameForm
from games.pads.permissions import role_of
from games.pads.presenters import blank_sheet, pad_lines, tiles
from games.pads.queries import find_pad, named_lines, scores_of
from games.pads.services import pads
from games.pads.services.names import known_names
from games.players.words import valid_name
from games.rules.book import BOOK
from games.tables.sitters import as_player


def pad_or_404(request: HttpRequest, code: str) -> Pad:
    pad = find_pad(code)
    rate_limits.require_guess(request, is_right=pad is not None)
    if pad is None:
        raise Http404
    return pad


def _number(values: QueryDict, name: str) -> int | None:
    return whole_number(values.get(name, ""))


def pad(request: HttpRequest, pad: str) -> HttpResponse:
    found = pad_or_404(request, pad)
    if request.method != "POST":
        return _page(request, found, _number(request.GET, "round"), _number(request.GET, "seat"))
    with refusal_as_message(request):
        if (index := _number(request.POST, "claim")) is not None:
            with as_player(request, _newcomers_name(request, found, index), is_invited=not found.ended_at) as claimant:
                pads.claim(found, claimant, index)
        elif player := signed_in(request):
            if "delete" in request.POST and "is_sure" in request.POST:
                pads.delete(found, player)
                return redirect("new_pad")
            _manage(request, found, player)
    return redirect(found)


def _newcomers_name(request: HttpRequest, pad: Pad, index: int) -> str:
    """A visitor goes by the name on their line, if it will do for a player's. "Mom & Dad" will not."""
    if not signed_in(request):
        with suppress(Refusal):
            return valid_name(pads.seat_at(scores_of(pad), index).written_name)
    return ""


def _manage(request: HttpRequest, pad: Pad, player: Player) -> None:
    posted = request.POST
    if "finish" in posted:
        pads.finish(pad, player)
    elif "carry_on" in posted:
        pads.carry_on(pad, player)
    elif "let_others" in posted:
        pads.let_others(pad, player, are_let=posted["let_others"] == "on")
    elif (index := _number(posted, "disown")) is not None:
        pads.disown(pad, player, index)
    elif (index := _number(posted, "left")) is not None:
        pads.set_left(pad, player, index, has_left=True)
    elif (index := _number(posted, "back")) is not None:
        pads.set_left(pad, player, index, has_left=False)
    elif "latecomer" in posted:
        if not (form := LatecomerForm(posted)).is_valid():
            raise Refusal(_("A latecomer needs a name, and a score from 0 to 9999."))
        pads.add_latecomer(pad, player, **form.cleaned_data)


def _page(request: HttpRequest, pad: Pad, number: int | None, index: int | None, **keypad: Any) -> HttpResponse:
    """With a round and a seat, its keypad is open."""
    scores, player = scores_of(pad), signed_in(request)
    role, link = role_of(scores, player), address_for_invites(request) + pad.get_absolute_url()
    seat = next((seat for seat in scores.seats if seat.index == index and role.may_write(seat)), None)
    context = {
        "pad": pad,
        "role": role,
        "live": pad_lines(scores, role, number),
        "link": link,
        "qr_code": qr_code(link),
        "key": secrets.token_hex(8),
        "open_seat": seat if number is not None and seat and seat.is_in(number) else None,
        "number": number,
        "tiles": tiles(pad.set, pad.blanks),
        "numbers": range(pad.set + 1),
        "latecomer": LatecomerForm(initial={"agreed": max(scores.settled_totals)}),
        "known": known_names(pad.club) if role.keeps_score else (),
        **keypad,
    }
    return render(request, "pads/pad.html", context)


@require_POST
def entry(request: HttpRequest, pad: str) -> HttpResponse:
    """A script asks for JSON, and sends an entry again until it has some."""
    player, wants_json = signed_in(request), not request.accepts("text/html")
    if player is None:
        raise PermissionDenied  # A phone keeps its entries, in case they sign in again.
    try:
        found = pad_or_404(request, pad)
    except Http404:
        if wants_json:
            return JsonResponse({"refused": _("This score pad has been deleted.")})
        raise
    # A button of the plain form has its whole entry in its value.
    named = dict(zip(("kind", "round", "seat", "value"), request.POST.get("entry", "").split(), strict=False))
    form = EntryForm({**request.POST.dict(), **named})
    try:
        if not form.is_valid():
            raise Refusal(_("A score is a whole number from 0 to 9999."))
        pads.write_entry(found, player, pads.Entry(**form.cleaned_data))
    except Refusal as refusal:
        if wants_json:
            return JsonResponse({"refused": str(refusal)})
        typed = {"problem": refusal, "typed": form["value"].value(), "is_doubted": isinstance(refusal, pads.Doubt)}
        if form.cleaned_data.get("kind") == "score":
            return _page(request, found, form.cleaned_data.get("round"), form.cleaned_data.get("seat"), **typed)
        messages.error(request, str(refusal))
    return JsonResponse({"version": found.version}) if wants_json else redirect(found)


def _clubs(request: HttpRequest, player: Player | None, last: Pad | None) -> tuple[Club | None, list[Club]]:
    """The one that is asked for, or else that of their last pad, or their first. Also all of theirs."""
    mine = list(clubs_of(player).order_by("pk")) if player else []
    if "club" not in request.GET:
        return (last.club if last.club in mine else None) if last else next(iter(mine), None), mine
    chosen = next((club for club in mine if club.code == request.GET["club"]), None)
    if request.GET["club"] and chosen is None:
        raise Http404
    return chosen, mine


def _as_last_time(last: Pad | None, club: Club | None) -> dict[str, Any]:
    if last is None:
        return _rule_values(club.rules) if club else {}
    seats = [seat for seat in scores_of(last).seats if not (seat.player and seat.player.is_deleted)]
    return {
        "members": [seat.member.merged_into_id or seat.member.pk for seat in seats if seat.member],
        "names": "\n".join(seat.name for seat in seats if not seat.member),
        **_rule_values(last),
    }


def _rule_values(like: Pad | Rules) -> dict[str, Any]:
    rounds = None if like.rounds == like.set + 1 else like.rounds
    same = {name: getattr(like, name) for name in ("set", "blanks", "order")}
    return {**same, "rounds": rounds, "target": like.target or None}


def new_pad(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if player is None and Site.current().is_by_invitation:
        return render(request, "accounts/signup_closed.html", status=403 if request.method == "POST" else 200)
    kept = player.pads.filter(batch=None, rounds__gt=0).order_by("-pk") if player else Pad.objects.none()
    club, clubs = _clubs(request, player, kept.first())
    initial = _as_last_time(kept.filter(club=club).first(), club)
    form = NewPadForm(known_names(club), posted(request), initial=initial)
    if form.is_valid():
        if "blank" in request.POST:
            sheet = blank_sheet(form.rules["highest"], [str(who) for who in form.line_up])
            rules = [BOOK[name].line(value) for name, value in form.rules.items() if name in BOOK and value]
            return render(request, "pads/blank.html", {"sheet": sheet, "rules": rules})
        with refusal_as_message(request), as_player(request) as scorekeeper:
            return redirect(pads.start(scorekeeper, club, form.line_up, **form.rules))
    unfinished = kept.filter(ended_at=None, is_hidden=False).prefetch_related(named_lines())
    return render(request, "pads/new.html", {"form": form, "club": club, "clubs": clubs, "unfinished": unfinished})


@login_required
def past_game(request: PlayerRequest) -> HttpResponse:
    club, clubs = _clubs(request, request.user, None)
    form = PastGameForm(posted(request), initial={"name0": request.user.name})
    if form.is_valid():
        with refusal_as_message(request):
            return redirect(pads.add_past_game(request.user, club, form.cleaned_data["day"], form.totals))
    return render(request, "pads/past.html", {"form": form, "club": club, "clubs": clubs, "known": known_names(club)})
