"""My own games, the public side of a player, and the leaderboards."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.common.charts import chart
from games.common.http import PlayerRequest, refusal_as_message, signed_in
from games.common.spreadsheets import spreadsheet
from games.history import leaderboards, queries
from games.history.forms import HistoryFilters, LeaderboardFilters
from games.history.spreadsheet import history_rows
from games.models import Block, Player, Standing
from games.players.services import set_block
from games.rating import GAMES_A_DAY, PROVISIONAL_GAMES
from games.tables.seating import invitations, pickup

PAGE_SIZE = 20
RECENT_GAMES = 10
TOP_OF_EACH, TOP_OF_ONE = 10, 100


@login_required
def history(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = HistoryFilters(player, request.GET)
    problems = form.problems
    summary, real = queries.summary(player), queries.real_figures(player)
    pages: Paginator[Any] = Paginator(cast(Any, queries.AllGames(player, form.wanted)), PAGE_SIZE)
    if not form.chosen:
        pages.count = summary["played"]["all"] + real["games"]  # Already counted.
    asked_for = form.cleaned_data.get("page") or 1
    page = pages.get_page(asked_for)
    if page.number != asked_for:
        problems.append(_("There is no such page, so here is the last one."))

    like = next((tally for tally in summary["figures"].tallies if tally.key == request.GET.get("like")), None)
    if like is None and request.GET.get("like"):
        problems.append(_("You have finished no game under those rules."))
    like = like or summary["like"]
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
        **summary,
        "like": like,
        "rivals": queries.rivals(player),
        "score_chart": chart(queries.totals_over_time(player, like)) if like else None,
        "rating_chart": chart(queries.rating_over_time(player)),
    }
    return render(request, "history/history.html", context)


@login_required
def download(request: PlayerRequest, extension: str) -> HttpResponse:
    form = HistoryFilters(request.user, request.GET)
    if not form.is_valid():
        return redirect(f"{reverse('history')}?{request.GET.urlencode()}#games")  # Which says what is wrong.
    return spreadsheet(history_rows(request.user, form.wanted), "chickenfoot-history", extension)


def player(request: HttpRequest, name: str) -> HttpResponse:
    reader = signed_in(request)
    is_blocked = Exists(Block.objects.filter(player=reader, blocked=OuterRef("pk")))
    player = Player.objects.with_page(name).annotate(is_blocked=is_blocked).first()
    if player is None:
        raise Http404
    if request.method == "POST":
        if reader is None:
            return redirect_to_login(request.path)
        with refusal_as_message(request):
            if "invite" in request.POST:
                return redirect(invitations.invite(reader, player))
            set_block(reader, player, is_blocked="block" in request.POST)
            if "block" in request.POST:
                invitations.call_off(reader, player)
                pickup.part(reader, player)
        return redirect(player)
    context = {
        "player": player,
        **queries.summary(player),
        "is_blocked": player.is_blocked,
        "rivalry": queries.head_to_head(reader, player) if reader else None,
        "results": queries.with_games(queries.results(player).filter(is_public=True)[:RECENT_GAMES]),
    }
    return render(request, "history/player.html", context)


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
