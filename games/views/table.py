"""The table page. Its buttons also work as a plain form, where there is no socket."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.forms.actions import from_form
from games.models.chat import PHRASES
from games.presenters.chat import render_chat
from games.presenters.screen import Screen
from games.presenters.viewer import load_viewer
from games.queries.chat import latest_messages
from games.queries.presence import company_at
from games.queries.table import Table, load_table
from games.services import actions, addresses, guards
from games.views.visitors import refusal_as_message, signed_in


def game_or_404(request: HttpRequest, code: str) -> int:
    game_id = guards.look_up_code(request, code, request.user.pk)
    if game_id is None:
        raise Http404
    return game_id


def table_or_404(request: HttpRequest, code: str) -> Table:
    return load_table(game_or_404(request, code))


@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    if request.method == "POST":
        action = from_form(request.POST)
        with refusal_as_message(request):
            table = actions.perform(table, signed_in(request), action)
            if action.name in ("leave", "rematch"):
                return redirect(table.game.rematch if action.name == "rematch" and table.game.rematch else "home")
        return redirect(table.game)
    if code != table.game.code:
        return redirect(table.game)
    viewer = load_viewer(signed_in(request), addresses.for_invites(request))
    present = company_at(table.game.pk)
    if viewer.player_id:
        present = present.joined_by(viewer.player_id)  # Their socket is about to open.
    screen = Screen(table, present)
    context = {
        "game": table.game,
        "screen": screen.render(viewer),
        "aside": screen.aside(viewer).html,
        "chat": render_chat(latest_messages(table.game.pk), code, viewer),
        "phrases": PHRASES,
    }
    return render(request, "table/page.html", context)
