"""My own games."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.forms.filters import HistoryFilters
from games.presenters.charts import chart
from games.presenters.spreadsheet import history_csv
from games.queries import history as queries
from games.queries._all_games import AllGames, real_figures
from games.views.downloads import csv_download
from games.views.visitors import PlayerRequest

PAGE_SIZE = 20


@login_required
def history(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = HistoryFilters(player, request.GET)
    problems = form.problems
    played = queries.games_played(player)
    real = real_figures(player)
    pages: Paginator[Any] = Paginator(cast(Any, AllGames(player, **form.chosen)), PAGE_SIZE)
    if not form.chosen:
        pages.count = played["all"] + real["games"]  # Already counted.
    asked_for = form.cleaned_data.get("page") or 1
    page = pages.get_page(asked_for)
    if page.number != asked_for:
        problems.append(_("There is no such page, so here is the last one."))

    figures = queries.figures(player)
    like = next((tally for tally in figures.tallies if tally.key == request.GET.get("like")), None)
    if like is None and request.GET.get("like"):
        problems.append(_("You have finished no game under those rules."))
    like = like or next(iter(figures.tallies), None)
    context = {
        "form": form,
        "problems": problems,
        "is_filtered": bool(form.chosen),
        "filter_query": urlencode({name: request.GET[name] for name in form.chosen}),
        "results": page.object_list,
        "real": real,
        "count": pages.count,
        "page": page,
        "player": player,
        "figures": figures,
        "played": played,
        "like": like,
        "rivals": queries.rivals(player),
        "score_chart": _trend(queries.totals_over_time(player, like)) if like else None,
        "rating_chart": _trend(queries.rating_over_time(player)),
    }
    return render(request, "history/history.html", context)


def _trend(series: Sequence[tuple[datetime, int]]) -> dict[str, Any] | None:
    """One game is no trend."""
    return chart(series) if len(series) > 1 else None


@login_required
def spreadsheet(request: PlayerRequest) -> HttpResponse:
    form = HistoryFilters(request.user, request.GET)
    if not form.is_valid():
        return redirect(f"{reverse('history')}?{request.GET.urlencode()}#games")  # Which says what is wrong.
    return csv_download(history_csv(request.user, **form.chosen), "chickenfoot-history.csv")
