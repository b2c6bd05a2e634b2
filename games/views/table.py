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
from games.queries.presence import company
from games.queries.table import Table, find_game, load_table
from games.services import actions, addresses
from games.views.visitors import refusal_as_message, signed_in


def table_or_404(code: str) -> Table:
    game_id = find_game(code)
    if game_id is None:
        raise Http404
    return load_table(game_id)


@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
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
    present = company([table.game.pk])[table.game.pk]
    if viewer.player_id:
        present.here.add(viewer.player_id)  # Their socket is about to open.
    context = {
        "game": table.game,
        "screen": Screen(table, present).render(viewer),
        "chat": render_chat(latest_messages(table.game.pk), code, viewer),
        "phrases": PHRASES,
    }
    return render(request, "table/page.html", context)
