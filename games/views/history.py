"""My own games."""

import math
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.forms.filters import HistoryFilters
from games.presenters.charts import chart
from games.presenters.spreadsheet import history_csv
from games.queries import history as queries
from games.views.downloads import download
from games.views.visitors import PlayerRequest

PAGE_SIZE = 20


@login_required
@never_cache
def history(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = HistoryFilters(player, request.GET)
    problems = form.problems
    filters: dict[str, Any] = dict(form.cleaned_data)
    page = filters.pop("page", None) or 1
    found = queries.results(player, **filters)
    count = found.count()
    pages = max(1, math.ceil(count / PAGE_SIZE))
    if page > pages:
        problems.append(_("There is no such page, so here is the last one."))
        page = pages

    figures = queries.figures(player)
    like = next((tally for tally in figures.tallies if tally.key == request.GET.get("like")), None)
    if like is None and request.GET.get("like"):
        problems.append(_("You have finished no game under those rules."))
    like = like or next(iter(figures.tallies), None)
    context = {
        "form": form,
        "problems": problems,
        "is_filtered": any(filters.values()),
        "results": queries.with_games(found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]),
        "count": count,
        "page": page,
        "pages": pages,
        "player": player,
        "figures": figures,
        "like": like,
        "rivals": queries.rivals(player),
        "score_chart": chart(queries.totals_over_time(player, like)) if like else None,
        "rating_chart": chart(queries.rating_over_time(player)),
    }
    return render(request, "history/history.html", context)


@login_required
@never_cache
def spreadsheet(request: PlayerRequest) -> HttpResponse:
    response = HttpResponse(history_csv(request.user), content_type="text/csv; charset=utf-8")
    return download(response, "chickenfoot-history.csv")
