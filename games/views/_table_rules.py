"""The host's form for changing a waiting table's rules."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.forms.tables import TableRulesForm
from games.models import Player
from games.queries.table import Table
from games.services import _arranging, permissions
from games.services.refusals import Refusal
from games.views.table import table_or_404
from games.views.visitors import PlayerRequest, refusal_as_message


@login_required
def table_rules(request: PlayerRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    with refusal_as_message(request):
        permissions.require_host(table, request.user)
        form = TableRulesForm(table.game, request.POST if request.method == "POST" else None)
        if not (form.is_valid() and _save(form, table, request.user)):
            return render(request, "home/new_table.html", {"form": form, "game": table.game})
    return redirect(table.game)


def _save(form: TableRulesForm, table: Table, host: Player) -> bool:
    chosen = form.cleaned_data
    try:
        _arranging.change_rules(
            table,
            host,
            chosen["preset"],
            house_rules=form.house_rules,
            capacity=chosen["capacity"],
            clock_seconds=chosen["clock_seconds"],
        )
    except Refusal as refusal:
        form.add_error("capacity", str(refusal))
    return not form.errors
