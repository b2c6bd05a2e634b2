"""The table page. Its buttons also work as a plain form, where there is no socket."""

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games._features import FEATURES
from games.engine import Play
from games.forms.actions import from_form
from games.models import Player
from games.models.chat import PHRASES
from games.presenters._hints import hint_for
from games.presenters.chat import render_chat, render_watchers
from games.presenters.screen import Screen
from games.presenters.viewer import load_viewer
from games.presenters.waiting import invitation
from games.queries.chat import latest_messages
from games.queries.presence import company_at
from games.queries.table import Table, load_table
from games.services import _watchers, actions, addresses, coaching, guards, permissions
from games.views._arrivals import arrive
from games.views.visitors import refusal_as_message, signed_in


def game_or_404(request: HttpRequest, code: str) -> int:
    game_id = guards.look_up_code(request, code, request.user.pk)
    if game_id is None:
        raise Http404
    return game_id


def table_or_404(request: HttpRequest, code: str) -> Table:
    return load_table(game_or_404(request, code))


def table(request: HttpRequest, code: str) -> HttpResponse:
    table, player = table_or_404(request, code), signed_in(request)
    if "guest_name" in request.POST:
        return arrive(request, table)
    if request.method == "POST":
        action = from_form(request.POST)
        with refusal_as_message(request):
            if action.name == "rematch" and player and (elsewhere := _instead_of_rematch(table, player)):
                return redirect(elsewhere)
            if action.name == "hint" and player:
                _give_hint(request, table, player)
            else:
                table = actions.perform(table, player, action)
            if action.name in ("leave", "rematch"):
                return redirect(table.game.rematch if action.name == "rematch" and table.game.rematch else "home")
        return redirect(table.game)
    if code != table.game.code:
        return redirect(table.game)
    viewer = load_viewer(player, addresses.for_invites(request))
    audience = _watchers.let_in(table, player)
    present = company_at(table.game.pk)
    if viewer.player_id:
        present = present.joined_by(viewer.player_id)  # Their socket is about to open.
    screen = Screen(table, present)
    must_ask = audience.must_ask(table, viewer.player_id, is_guest=viewer.is_guest)
    is_closed = must_ask or not audience.includes(viewer.player_id)
    context = {
        "game": table.game,
        "screen": screen.render(viewer),
        "aside": screen.aside(viewer).html,
        "stage": screen.stage,
        "viewer": viewer,
        "chat": render_chat(latest_messages(table.game.pk), code, viewer, is_closed=is_closed, must_ask=must_ask),
        "why_silent": player and permissions.why_kept_out(player.kind, is_public=table.game.is_public, is_rated=False),
        "watchers": render_watchers(table, audience, viewer),
        "phrases": PHRASES,
        "invitation": invitation(table),
        "site_url": viewer.site_url,
    }
    return render(request, "table/page.html", context)


def _instead_of_rematch(table: Table, player: Player) -> str:
    pages = (feature.instead_of_rematch(table.game, player) for feature in FEATURES)
    return next(filter(None, pages), "") if table.game.ended_at else ""


def _give_hint(request: HttpRequest, table: Table, player: Player) -> None:
    move, reason = async_to_sync(hint_for)(table, coaching.view_for_hint(table, player))
    coaching.allow_hint(table, player)
    advice = _("Play %(tile)s on %(target)s") % move._asdict() + ". " if isinstance(move, Play) else ""
    messages.info(request, advice + reason)
