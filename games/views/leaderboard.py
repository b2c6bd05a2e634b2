from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.forms.filters import LeaderboardFilters
from games.models import Standing
from games.queries import leaderboards
from games.rating import GAMES_A_DAY, PROVISIONAL_GAMES
from games.views.visitors import signed_in

TOP_OF_EACH, TOP_OF_ONE = 10, 100


def leaderboard(request: HttpRequest) -> HttpResponse:
    reader = signed_in(request)
    form = LeaderboardFilters(request.GET)
    problems = form.problems
    only, period = form.cleaned_data.get("board"), form.cleaned_data.get("period") or "all"
    family = form.cleaned_data.get("among") == "family"
    if family and not reader:
        problems.append(_("Sign in to see the people you have played."))
    size = form.cleaned_data.get("size") or leaderboards.usual_table_size(reader)
    unlisted, top = leaderboards.unlisted_players(), TOP_OF_ONE if only else TOP_OF_EACH
    stored_as = {
        Standing.RATING: (Standing.RATING, "all"),  # A rating is where a player stands now, so it has no period.
        Standing.WINS: (Standing.WINS, period),
        Standing.AVERAGE: (f"{Standing.AVERAGE}{size}", period),
        Standing.BOTS: (Standing.BOTS, period),
    }
    boards = {
        name: leaderboards.rows(*where, reader, unlisted, family=family, top=top)
        for name, where in stored_as.items()
        if only in (name, "", None)
    }
    context = {
        "form": form,
        "problems": problems,
        # Empty boards last, so that a first game against bots is not buried under three of them.
        "boards": sorted(boards.items(), key=lambda board: not board[1]),
        "only": only,
        "top": top,
        "period": period,
        "among": "family" if family and reader else "everyone",
        "size": size,
        "sizes": range(2, 6),
        "minimum": Standing.GAMES_FOR_AVERAGE[period],
        "provisional": PROVISIONAL_GAMES,
        "daily": GAMES_A_DAY,
    }
    return render(request, "history/leaderboard.html", context)
