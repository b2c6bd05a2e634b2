"""The pages beside a table that fill its seats: for a latecomer, for a shared device, and for someone expected."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.queries.table import Table
from games.services import _devices, _guests, lobby, permissions
from games.services.refusals import Refusal
from games.views._arrivals import arrive, join_page
from games.views.table import table_or_404
from games.views.visitors import PlayerRequest, refusal_as_message


def join(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    if request.method == "POST":
        return arrive(request, table)
    return redirect(table.game) if table.seat_of(request.user.pk) or table.game.ended_at else join_page(request, table)


@login_required
def share_device(request: PlayerRequest, code: str) -> HttpResponse:
    table, owner = table_or_404(request, code), request.user
    with refusal_as_message(request):
        permissions.require_waiting(table)
        permissions.require_seat(table, owner)
        _devices.require_sharing(table)
        error = None
        if request.method == "POST":
            try:
                table = _seat_beside(request, table)
            except Refusal as refusal:
                error = refusal
            else:
                return redirect("share_device", table.game.code) if table.free_seats else redirect(table.game)
        others = [each for each in owner.dependants.order_by("pk") if not table.seat_of(each.pk)]
        context = {
            "game": table.game,
            "error": error,
            "name": request.POST.get("name", "")[: _guests.MAX_TYPED],
            "seated": table.seats_at(owner.pk),
            "others": [each for each in others if not (table.game.is_public and each.is_private_only)],
        }
        return render(request, "table/share_device.html", context)
    return redirect(table.game)


def _seat_beside(request: PlayerRequest, table: Table) -> Table:
    owner, chosen = request.user, request.POST.get("person", "")
    if chosen.isascii() and chosen.isdecimal():
        return _devices.seat_beside(table, owner, get_object_or_404(owner.dependants, pk=chosen[:18]))
    with _guests.brought_by(request, owner, _guests.valid_name(request.POST.get("name", ""))) as person:
        return _devices.seat_beside(table, owner, person)


@login_required
def keep_seat(request: PlayerRequest, code: str) -> HttpResponse:
    table, typed = table_or_404(request, code), request.POST.get("name", "")[: _guests.MAX_TYPED]
    with refusal_as_message(request):
        permissions.require_host(table, request.user)
        error = None
        if request.method == "POST":
            try:
                return redirect(lobby.keep_seat(table, request.user, _guests.valid_name(typed)).game)
            except Refusal as refusal:
                error = refusal
        return render(request, "table/keep_seat.html", {"game": table.game, "error": error, "name": typed})
    return redirect(table.game)
