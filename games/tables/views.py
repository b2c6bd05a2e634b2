"""The table's page, whose buttons also work as a plain form, and the pages that make one and fill its seats."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common.formats import whole_number
from games.common.forms import refusal_as_error
from games.common.http import PlayerRequest, back, posted, refusal_as_message, signed_in
from games.common.refusals import Refusal, TooMany
from games.common.site import address_for_invites
from games.engine import Play
from games.live.html import active_language
from games.models import Deal, Player, Status
from games.models.codes import tidy_code
from games.models.tables import PHRASES
from games.players.permissions import Can, may, why_not
from games.players.services import guest_brought_by
from games.players.words import MAX_TYPED, valid_name
from games.rules.forms import NewTableForm, TableRulesForm
from games.tables import actions, permissions
from games.tables.actions import Action, from_form
from games.tables.chat.messages import let_in
from games.tables.play.hints import allow_hint, hint_for, view_for_hint
from games.tables.presence import company_at
from games.tables.render.chat import ChatPane, LiveChat
from games.tables.render.screen import Screen
from games.tables.render.viewer import Reader, Viewer, WaysIn, load_viewer, ways_in
from games.tables.render.waiting import invitation
from games.tables.seating import devices, joining, lobby, pickup
from games.tables.sitters import as_player, change_name, change_settings
from games.tables.snapshot import Table, load_table, look_up_code


def game_or_404(request: HttpRequest, code: str, *, to_relive: bool = False) -> int:
    game_id = look_up_code(request, code, request.user.pk, to_relive=to_relive)
    if game_id is None:
        raise Http404
    return game_id


def table_or_404(request: HttpRequest, code: str, *, to_relive: bool = False) -> Table:
    return load_table(game_or_404(request, code, to_relive=to_relive))


def or_to_its_deal(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Someone who was sent a link to another's try at a daily deal is led to that day's page."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, code=code, **kwargs)
        except Http404:
            deal = get_object_or_404(Deal, tries__code=tidy_code(code))
        if not deal.is_played_by(request.user.pk):
            messages.info(
                request, _("That link is to someone else’s game. Play this deal first, so that nothing is spoilt.")
            )
        return redirect(deal)

    return guarded


@or_to_its_deal
def table(request: HttpRequest, code: str) -> HttpResponse:
    table, player = table_or_404(request, code), signed_in(request)
    if "guest_name" in request.POST:
        return arrive(request, table)
    if request.method == "POST":
        action = from_form(request.POST)
        with refusal_as_message(request):
            if action.name == "hint" and player:
                _give_hint(request, table, player)
            else:
                table = actions.perform(table, player, action)
            if action.name in ("leave", "rematch"):
                return redirect(table.game.rematch if action.name == "rematch" and table.game.rematch else "home")
        return redirect(table.game)
    if code != table.game.code:
        return redirect(table.game)
    viewer = load_viewer(player, address_for_invites(request), table.game)
    present = company_at(table.game.pk)
    if viewer.player_id:
        present = present.joined_by(viewer.player_id)  # Their socket is about to open.
    screen = Screen(table, present)
    chat = None if table.deal else _chat(table, player, viewer)
    context = {
        "game": table.game,
        "daily": table.deal and table.deal.day,
        "screen": screen.render(viewer),
        "aside": screen.aside(viewer),
        "stage": screen.stage,
        "viewer": viewer,
        "chat": chat.messages if chat else "",
        "why_silent": player and why_not(player, *permissions.needed_to_chat(table.game)),
        "watchers": chat.watchers if chat else "",
        "phrases": PHRASES,
        "invitation": invitation(table),
        "site_url": viewer.site_url,
    }
    return render(request, "tables/page.html", context)


def _chat(table: Table, player: Player | None, viewer: Viewer) -> ChatPane:
    let_in(table, player)
    reader = Reader(active_language(), viewer)
    return LiveChat().render(table, table.game.chat_version, {reader})[reader]


def _give_hint(request: HttpRequest, table: Table, player: Player) -> None:
    move, reason = async_to_sync(hint_for)(table, view_for_hint(table, player))
    allow_hint(table, player)
    advice = _("Play %(tile)s on %(target)s") % move._asdict() + ". " if isinstance(move, Play) else ""
    messages.info(request, advice + reason)


@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    form = NewTableForm(posted(request), initial=request.user.table_choices)
    if form.offering(request.user).is_valid():
        with refusal_as_message(request):
            with form.saving_rules():
                kind = {name: form.cleaned_data[name] for name in ("is_public", "is_rated")}
                table = lobby.open_table(request.user, **form.terms, **kind)
            change_settings(request.user, table_choices=form.choices)
            return redirect(table.game)
    return render(request, "tables/seating/new_table.html", {"form": form})


@login_required
def table_rules(request: PlayerRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    with refusal_as_message(request):
        permissions.require_host(table, request.user)
        form = TableRulesForm(table.game, posted(request)).offering(request.user)
        if form.is_valid():
            with refusal_as_error(form, "capacity"), form.saving_rules():
                lobby.change_rules(table, request.user, **form.terms)
        if not form.is_valid():
            return render(request, "tables/seating/new_table.html", {"form": form, "game": table.game})
    return redirect(table.game)


def arrive(request: HttpRequest, table: Table) -> HttpResponse:
    """Take a free seat, or with `ask` in the form, ask for another or for the chat."""
    if (seated := signed_in(request)) and table.seat_of(seated.pk):
        if seated.is_nameless:  # They began with "Play bots now".
            with refusal_as_message(request):
                change_name(seated, request.POST.get("guest_name", ""))
        return redirect(table.game)
    action = Action("ask", request.POST["ask"], "") if "ask" in request.POST else Action("join", "", "")
    try:
        with as_player(
            request, _name(request, table, action), is_invited=permissions.link_invites(table.game)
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
        return valid_name(request.POST["guest_name"])
    seat = permissions.require_taken(table, action.number) if action.value else None
    return player.guest_name if player and player.guest_name else valid_name(seat.kept_for if seat else "")


def join_page(request: HttpRequest, table: Table, refusal: Refusal | None = None) -> HttpResponse:
    player, game = signed_in(request), table.game
    viewer = load_viewer(player, "", game)
    kept_out, is_for_chat = why_not(player, *permissions.needed_to_sit(game)), "chat" in request.GET
    context = {
        "game": game,
        "code": game.code,
        "host": table.seat_of(table.acting_host_id),
        "error": refusal,
        "why_kept_out": kept_out,
        "is_for_chat": is_for_chat,
        "ways": WaysIn() if is_for_chat else ways_in(table, viewer, frozenset()),
        "needs_name": player is None or player.is_guest,
        "name": request.POST.get("guest_name", player.guest_name if player else "")[:MAX_TYPED],
        "has_free_seat": game.status == Status.WAITING and table.free_seats > 0 and not (kept_out or is_for_chat),
        "can_ask_for_chat": permissions.link_invites(game) and bool(viewer.why_not(Can.LISTEN_IN)),
    }
    return render(request, "tables/seating/join.html", context, status=429 if isinstance(refusal, TooMany) else 200)


def join(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    if request.method == "POST":
        return arrive(request, table)
    return redirect(table.game) if table.seat_of(request.user.pk) or table.game.ended_at else join_page(request, table)


@login_required
@require_POST
def answer_invitation(request: PlayerRequest, code: str) -> HttpResponse:
    """From its notification, which may be on any page."""
    table = table_or_404(request, code)
    with refusal_as_message(request):
        if "join" in request.POST:
            return redirect(
                table.game if table.seat_of(request.user.pk) else joining.take_seat(table, request.user).game
            )
        if request.user in table.invited:
            lobby.free_seat(table, request.user, request.user.pk)
    return back(request)


def play_people(request: HttpRequest) -> HttpResponse:
    """Where a visitor who tapped it comes back to. Signing up has seated them, since a mere link must not."""
    player = signed_in(request)
    return redirect((player and pickup.own_table(player)) or "home")


@login_required
def share_device(request: PlayerRequest, code: str) -> HttpResponse:
    table, owner = table_or_404(request, code), request.user
    with refusal_as_message(request):
        permissions.require_waiting(table)
        permissions.require_seat(table, owner)
        permissions.require_sharing(table)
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
            "name": request.POST.get("name", "")[:MAX_TYPED],
            "seated": table.seats_at(owner.pk),
            "others": [each for each in others if may(each, *permissions.needed_to_sit(table.game))],
        }
        return render(request, "tables/seating/share_device.html", context)
    return redirect(table.game)


def _seat_beside(request: PlayerRequest, table: Table) -> Table:
    owner, chosen = request.user, whole_number(request.POST.get("person", ""))
    if chosen is not None:
        return devices.seat_beside(table, owner, get_object_or_404(owner.dependants, pk=chosen))
    with guest_brought_by(request, owner, valid_name(request.POST.get("name", ""))) as person:
        return devices.seat_beside(table, owner, person)


@login_required
def keep_seat(request: PlayerRequest, code: str) -> HttpResponse:
    table, typed = table_or_404(request, code), request.POST.get("name", "")[:MAX_TYPED]
    with refusal_as_message(request):
        permissions.require_may_fill(table, request.user)
        error = None
        if request.method == "POST":
            try:
                return redirect(lobby.keep_seat(table, request.user, typed).game)
            except Refusal as refusal:
                error = refusal
        return render(request, "tables/seating/keep_seat.html", {"game": table.game, "error": error, "name": typed})
    return redirect(table.game)
