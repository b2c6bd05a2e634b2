"""A pad's page, on which everything also works as a plain form."""

import secrets
from contextlib import nullcontext, suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common import rate_limits
from games.common.formats import whole_number
from games.common.http import refusal_as_message, service_worker, signed_in
from games.common.locks import reading
from games.common.refusals import Refusal
from games.common.site import address_for_invites, qr_code
from games.models import Pad, Player
from games.pads.forms import CorrectionsForm, EntryForm, LatecomerForm
from games.pads.permissions import role_of
from games.pads.presenters import on_screen, pad_lines, tiles
from games.pads.queries import find_pad, scores_of
from games.pads.services import corrections, entries, pads
from games.pads.services.names import known_names
from games.players.words import valid_name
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
    with nullcontext() if request.method == "POST" else reading():
        return _pad(request, pad)


def _pad(request: HttpRequest, pad: str) -> HttpResponse:
    try:
        found = pad_or_404(request, pad)
    except Http404:
        if "delete" in request.POST:  # From a second device.
            return redirect("new_pad")
        return render(request, "pads/missing.html", status=404)
    if request.method != "POST":
        return _page(request, found, _number(request.GET, "round"), _number(request.GET, "seat"))
    with refusal_as_message(request):
        if (index := _number(request.POST, "claim")) is not None:
            with as_player(request, _newcomers_name(request, found, index), is_invited=not found.ended_at) as claimant:
                pads.claim(found, claimant, index)
        elif player := signed_in(request):
            if "delete" in request.POST and "is_sure" in request.POST:
                pads.delete(found, player)
                messages.success(request, _("This score pad has been deleted."))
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
    elif "agreed" in posted:
        if not (form := LatecomerForm(posted)).is_valid():
            raise Refusal(_("A latecomer needs a name, and a score from 0 to 9999."))
        pads.add_latecomer(pad, player, **form.cleaned_data)
    elif "correct" in posted:
        _correct(pad, player, CorrectionsForm(posted))
    elif "take_all" in posted:
        entries.take_into_empty_cells(pad, player, [whole_number(each) or 0 for each in posted["take_all"].split()])
    elif choice := posted.get("take") or posted.get("keep"):
        change_id, _space, was = choice.partition(" ")
        entries.settle(pad, player, whole_number(change_id) or 0, whole_number(was), is_taken="take" in posted)


@transaction.atomic
def _correct(pad: Pad, player: Player, form: CorrectionsForm) -> None:
    if not form.is_valid():
        raise Refusal(str(form.errors["day"][0]))
    if form.names:
        corrections.rename(pad, player, form.names)
    if form.changed("day"):
        corrections.set_day(pad, player, form.cleaned_data["day"])


def _page(request: HttpRequest, pad: Pad, number: int | None, index: int | None, **keypad: Any) -> HttpResponse:
    """With a round and a seat, its keypad is open."""
    scores, player = scores_of(pad), signed_in(request)
    role, link = role_of(scores, player), address_for_invites(request) + pad.get_absolute_url()
    seat = next((seat for seat in scores.seats if seat.index == index and role.may_write(seat)), None)
    seat = seat if number is not None and seat and seat.is_in(number) else None
    context = {
        "pad": pad,
        "role": role,
        "live": pad_lines(scores, role, number),
        "link": link,
        "qr_code": qr_code(link),
        "key": secrets.token_hex(8),
        "open_seat": seat,
        "was": seat.points[number] if seat and number is not None else None,
        "number": number,
        "tiles": tiles(pad.set, pad.blanks),
        "numbers": range(pad.set + 1),
        "known": known_names(pad.club) if role.keeps_score and not role.is_visitor else {},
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
    named = QueryDict(request.POST.get("entry", "")).dict()
    form = EntryForm({**request.POST.dict(), **named})
    try:
        if not form.is_valid():
            raise Refusal(_("A score is a whole number from 0 to 9999."))
        is_saved = entries.write(found, player, entries.Entry(**form.cleaned_data))
    except Refusal as refusal:
        if wants_json:
            return JsonResponse({"refused": str(refusal)})
        typed = {"problem": refusal, "typed": form["value"].value(), "is_doubted": isinstance(refusal, entries.Doubt)}
        if form.cleaned_data.get("kind") == "score":
            typed["was"] = form.cleaned_data.get("was")
            return _page(request, found, form.cleaned_data.get("round"), form.cleaned_data.get("seat"), **typed)
        messages.error(request, str(refusal))
        return redirect(found)
    if wants_json:
        return JsonResponse({"version": found.version, "isHeld": not is_saved})
    return redirect(_next_cell(found, player, form.cleaned_data) if is_saved else found)


def _next_cell(pad: Pad, player: Player, entered: dict[str, Any]) -> str:
    """The page with its keypad at the round's next empty cell, as static/pads/pad.js does it."""
    scores, number, after = scores_of(pad), entered["round"], entered["seat"] + 1
    role, others = role_of(scores, player), [*scores.seats[after:], *scores.seats[: after - 1]]
    empty = [
        seat.index for seat in others if seat.is_in(number) and seat.points[number] is None and role.may_write(seat)
    ]
    has_next = empty and entered["kind"] == "score"
    return pad.get_absolute_url() + (f"?round={number}&seat={empty[0]}" if has_next else "")


def screen(request: HttpRequest, pad: str) -> HttpResponse:
    with reading():
        found = pad_or_404(request, pad)
        context = {
            "title": _("Score pad"),
            "live": on_screen(scores_of(found)),
            "socket": f"/ws/pads/{found.code}/screen/",
        }
        return render(request, "common/screen.html", context)


def worker(request: HttpRequest) -> HttpResponse:
    return service_worker("pads/worker.js")
