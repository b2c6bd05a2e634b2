"""The host's form for changing a waiting table's rules, and the summary under any such form."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from games.forms.tables import HOUSE_RULES, NewTableForm, TableRulesForm
from games.models import Player
from games.presenters._rules_summary import summary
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
        form = TableRulesForm(table.game, request.POST if request.method == "POST" else None).offering(request.user)
        if not (form.is_valid() and _save(form, table, request.user)):
            return render(request, "home/new_table.html", {"form": form, "game": table.game})
    return redirect(table.game)


@login_required
def rules_summary(request: PlayerRequest) -> HttpResponse:
    """For any form of rules, as it is being filled in."""
    form = NewTableForm(request.GET).offering(request.user)
    form.full_clean()
    problems = [error for name in ("preset", "capacity", *HOUSE_RULES) for error in form.errors.get(name, ())]
    if problems:
        return JsonResponse({"problems": problems})
    return JsonResponse({"sentences": summary(form.chosen_rules, form.cleaned_data["capacity"], form.saved_name)})


def _save(form: TableRulesForm, table: Table, host: Player) -> bool:
    chosen = form.cleaned_data
    try:
        with form.saving_rules():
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
