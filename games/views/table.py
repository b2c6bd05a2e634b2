"""The table page. Its buttons also work as a plain form, where there is no socket."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.forms.actions import from_form
from games.presenters.screen import Screen, Viewer
from games.queries.table import Table, find_game, load_table
from games.services import actions, addresses
from games.services.refusals import Refusal
from games.views.visitors import signed_in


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
        try:
            actions.perform(table, signed_in(request), action)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(table.game)
        return redirect("home" if action.name == "leave" else table.game)
    if code != table.game.code:
        return redirect(table.game)
    viewer = Viewer(request.user.pk, addresses.for_invites(request))
    return render(request, "table/page.html", {"game": table.game, "screen": Screen(table).render(viewer)})
