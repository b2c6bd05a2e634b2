"""A pad's page. Everything on it also works as a plain form."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Player
from games.pads import _presenters
from games.pads._forms import EntryForm, LatecomerForm
from games.pads._models import Pad
from games.pads._queries import find_pad, role_of, scores_of
from games.pads._services import entries, pads
from games.pads._views.starting import known_names
from games.presenters.waiting import qr_code
from games.services import _guests, addresses, guards
from games.services.refusals import Refusal
from games.services.reports import report_case
from games.views._arrivals import as_player
from games.views.reports import report_form
from games.views.visitors import PlayerRequest, refusal_as_message, signed_in


def _pad_or_404(request: HttpRequest, code: str) -> Pad:
    pad = find_pad(code)
    if not guards.count_guess(request, is_right=pad is not None):
        raise guards.TooMany(_("Too many wrong table codes. Please wait a minute."))
    if pad is None:
        raise Http404
    return pad


def _number(values: Any, name: str) -> int | None:
    text = values.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 4 else None


def pad(request: HttpRequest, pad: str) -> HttpResponse:
    found = _pad_or_404(request, pad)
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
            return _guests.valid_name(pads.seat_at(scores_of(pad), index).written_name)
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
    role, link = role_of(scores, player), addresses.for_invites(request) + pad.get_absolute_url()
    seat = next((seat for seat in scores.seats if seat.index == index and role.may_write(seat)), None)
    context = {
        "pad": pad,
        "role": role,
        "live": _presenters.pad_lines(scores, role, number).html,
        "link": link,
        "qr_code": qr_code(link),
        "key": secrets.token_hex(8),
        "open_seat": seat if number is not None and seat and seat.is_in(number) else None,
        "number": number,
        "tiles": _presenters.tiles(pad.set, pad.blanks),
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
        found = _pad_or_404(request, pad)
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
        entries.write(found, player, entries.Entry(**form.cleaned_data))
    except Refusal as refusal:
        if wants_json:
            return JsonResponse({"refused": str(refusal)})
        typed = {"problem": refusal, "typed": form["value"].value(), "is_doubted": isinstance(refusal, entries.Doubt)}
        if form.cleaned_data.get("kind") == "score":
            return _page(request, found, form.cleaned_data.get("round"), form.cleaned_data.get("seat"), **typed)
        messages.error(request, str(refusal))
    return JsonResponse({"version": found.version}) if wants_json else redirect(found)


@login_required
def report(request: PlayerRequest, pad: str) -> HttpResponse:
    found = _pad_or_404(request, pad)
    return report_form(request, found, partial(report_case, found))
