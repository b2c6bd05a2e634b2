"""Reliving a game, and taking its record away. Like the table itself, these are open to anyone with the code."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms.filters import ReplayFilters
from games.models import Game
from games.models.codes import tidy_code
from games.presenters.replay import replay_step
from games.queries.records import open_rounds, records
from games.views.downloads import json_download
from games.views.table import table_or_404

_PAST_ANY_ROUND = 10_000


def record(request: HttpRequest, code: str) -> HttpResponse:
    code = tidy_code(code)
    found = records(Game.objects.filter(code=code))
    if not found:
        raise Http404
    return json_download(found[code], f"chickenfoot-{code}.json")


def replay(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    rounds = list(open_rounds(Game.objects.filter(pk=table.game.pk)))
    if not rounds:
        messages.info(request, _("There is nothing to replay until a round has ended."))
        return redirect(table.game)
    wants_end = request.GET.get("move") == "end"
    form = ReplayFilters({"round": request.GET.get("round"), "move": None if wants_end else request.GET.get("move")})
    problems = form.problems
    number, move = form.cleaned_data.get("round") or 1, form.cleaned_data.get("move") or 0
    step = replay_step(table, rounds, min(number, len(rounds)), _PAST_ANY_ROUND if wants_end else move)
    if number > len(rounds) or move > step["move"]:
        problems.append(_("The game has no such move, so here is the nearest."))
    template = "replay/step.html" if request.headers.get("X-Step") else "replay/page.html"
    response = render(request, template, {**step, "problems": problems})
    response["Vary"] = "X-Step"
    return response
