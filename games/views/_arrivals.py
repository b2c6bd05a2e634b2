"""Coming to a table from its link, with a name alone if need be."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Player, Status
from games.presenters._ways_in import WaysIn, ways_in, why_kept_out
from games.presenters.viewer import load_viewer
from games.queries.table import Table, load_table
from games.services import _admission, _guests, actions, permissions
from games.services.actions import Action
from games.services.guards import TooMany
from games.services.refusals import Refusal
from games.views.visitors import refusal_as_message, signed_in


@contextmanager
def as_player(request: HttpRequest, name: str = "", *, is_invited: bool = False) -> Iterator[Player]:
    """Whoever is signed in, or else a new guest. Nothing is kept, not even a guest's new name, if the body fails."""
    if player := signed_in(request):
        with transaction.atomic():
            if player.is_guest and name and name != player.guest_name:
                player = Player.objects.get(pk=player.pk)  # The request's own keeps its old name.
                _guests.change_own_name(player, name)
            yield player
    else:
        if not is_invited:
            _admission.require_open_site()
        with _guests.arriving(request, name) as guest:
            yield guest
        auth.login(request, guest)


def arrive(request: HttpRequest, table: Table) -> HttpResponse:
    """Take a free seat, or with `ask` in the form, ask for another or for the chat."""
    if (seated := signed_in(request)) and table.seat_of(seated.pk):
        if seated.is_guest and not seated.guest_name:  # They began with "Play bots now".
            with refusal_as_message(request):
                _guests.change_own_name(seated, _guests.valid_name(request.POST.get("guest_name", "")))
        return redirect(table.game)
    action = Action("ask", request.POST["ask"], "") if "ask" in request.POST else Action("join", "", "")
    try:
        with as_player(
            request, _name(request, table, action), is_invited=_admission.link_invites(table.game)
        ) as player:
            actions.perform(table, player, action)
    except Refusal as refusal:
        return join_page(request, load_table(table.game.pk), refusal)
    return redirect(table.game)


def _name(request: HttpRequest, table: Table, action: Action) -> str:
    """What they typed, or the name on the seat that they say is theirs."""
    player = signed_in(request)
    if player and not player.is_guest:
        return ""
    if "guest_name" in request.POST:
        return _guests.valid_name(request.POST["guest_name"])
    seat = permissions.require_taken(table, action.number) if action.value else None
    claimed = seat.short_name if seat and (seat.kept_for or seat.player_id) else ""
    return player.guest_name if player and player.guest_name else _guests.valid_name(claimed)


def join_page(request: HttpRequest, table: Table, refusal: Refusal | None = None) -> HttpResponse:
    player, game = signed_in(request), table.game
    viewer = load_viewer(player, "")
    kept_out, is_for_chat = why_kept_out(table, viewer), "chat" in request.GET
    context = {
        "game": game,
        "code": game.code,
        "host": table.seat_of(table.acting_host_id),
        "error": refusal,
        "why_kept_out": kept_out,
        "is_for_chat": is_for_chat,
        "ways": WaysIn() if is_for_chat else ways_in(table, viewer, frozenset()),
        "needs_name": player is None or player.is_guest,
        "name": request.POST.get("guest_name", player.guest_name if player else "")[: _guests.MAX_TYPED],
        "has_free_seat": game.status == Status.WAITING and table.free_seats > 0 and not (kept_out or is_for_chat),
        "can_ask_for_chat": not (game.is_public or game.ended_at) and (player is None or player.is_guest),
    }
    return render(request, "table/join.html", context, status=429 if isinstance(refusal, TooMany) else 200)
