"""Standings, records, and the games behind them."""

from typing import cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from games.clubs._forms import GameFilters
from games.clubs._models import ClubGame, Member
from games.clubs._presenters import spreadsheets
from games.clubs._presenters import standings as presenter
from games.clubs._queries import games as game_queries
from games.clubs._queries import records as record_queries
from games.clubs._queries import standings as queries
from games.clubs._queries.members import with_figures
from games.clubs._queries.periods import periods
from games.clubs._services import placings
from games.clubs._views.access import chosen_period, for_members, posted_id, show
from games.views.downloads import csv_download
from games.views.visitors import PlayerRequest, refusal_as_message

GAMES_A_PAGE = 20
CHAMPIONS_A_PAGE = 10


@for_members
def standings(request: PlayerRequest, me: Member) -> HttpResponse:
    period, known = chosen_period(request, me)
    rows = queries.standings(with_figures(me.club), period)
    return show(
        request,
        me,
        "standings",
        period=period,
        periods=known,
        ranks=presenter.table(me.club, period, rows),
        race=presenter.race(period, rows) if period.since else None,
        left_out=me.club.games.filter(period.span).exclude(left_out_by=None).count(),
    )


@for_members
def records(request: PlayerRequest, me: Member) -> HttpResponse:
    (period, known), members = chosen_period(request, me), with_figures(me.club)
    return show(
        request,
        me,
        "records",
        period=period,
        periods=known,
        best=record_queries.best_game(members, period),
        worst=record_queries.worst_round(members, period),
        streak=record_queries.longest_streak(members, period),
    )


@for_members
def champions(request: PlayerRequest, me: Member) -> HttpResponse:
    past, members = periods(me.club).past, with_figures(me.club)
    page = Paginator(past, CHAMPIONS_A_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        me,
        "champions",
        page=page,
        champions=[(period, queries.champions(members, period)) for period in page],
        trophy=record_queries.trophy(me.club, members),
    )


@for_members
def member(request: PlayerRequest, me: Member, member_id: int) -> HttpResponse:
    (period, known), members = chosen_period(request, me), with_figures(me.club)
    if (member := members.get(member_id)) is None:
        raise Http404
    own = presenter.table(me.club, period, queries.standings({member_id: member}, period, with_deleted=True))
    return show(
        request,
        me,
        "member",
        period=period,
        periods=known,
        member=member,
        cells=[cell for _row, _path, cells in own["rows"] for cell in cells],
        rivals=record_queries.rivals(member, members, period),
    )


@for_members
def games(request: PlayerRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        is_left_out = "leave_out" in request.POST
        entry_id = posted_id(request, "leave_out" if is_left_out else "put_back")
        with refusal_as_message(request):
            placings.leave_out(me.club, request.user, entry_id, is_left_out=is_left_out)
        return redirect(f"{request.get_full_path()}#game-{entry_id}")
    (period, known), members, form = chosen_period(request, me), with_figures(me.club), GameFilters(request.GET)
    problems, chosen = form.problems, form.cleaned_data
    member, against = (members.get(chosen.get(name) or 0) for name in ("member", "against"))
    found = game_queries.games(me.club, period, member, against, chosen.get("show", ""))
    page = Paginator(found, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        me,
        "games",
        period=period,
        periods=known,
        problems=problems,
        member=member,
        against=against,
        narrowed=form.SHOWN.get(chosen.get("show", "")),
        page=page,
        entries=game_queries.with_placings(cast(QuerySet[ClubGame], page.object_list)),
    )


@for_members
def standings_csv(request: PlayerRequest, me: Member) -> HttpResponse:
    members = with_figures(me.club)
    rows = queries.standings(members, chosen_period(request, me)[0])
    return csv_download(spreadsheets.standings_csv(members, rows), "standings.csv")


@for_members
def games_csv(request: PlayerRequest, me: Member) -> HttpResponse:
    return csv_download(spreadsheets.games_csv(me.club, with_figures(me.club)), "games.csv")
