"""Standings, records, and the games behind them."""

from typing import cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from games.clubs.forms import GameFilters
from games.clubs.permissions import for_members
from games.clubs.presenters import games_csv, race, standings_csv, standings_table
from games.clubs.queries import with_figures
from games.clubs.services import placings
from games.clubs.standings import (
    Period,
    Periods,
    best_game,
    champions,
    games_behind,
    longest_streak,
    periods,
    rivals,
    standings,
    trophy,
    with_placings,
    worst_round,
)
from games.clubs.views.club import show
from games.common.http import PlayerRequest, csv_download, posted_id, refusal_as_message
from games.models import ClubGame, Member

GAMES_A_PAGE = 20
CHAMPIONS_A_PAGE = 10


def chosen_period(request: PlayerRequest, me: Member) -> tuple[Period, Periods]:
    known = periods(me.club)
    if (period := known.find(request.GET.get("period", ""))) is None:
        raise Http404
    tiles = request.GET.get("tiles", "").strip().lower()
    return period._replace(tiles=tiles if tiles in ("real", "online") else ""), known


@for_members
def standings_page(request: PlayerRequest, me: Member) -> HttpResponse:
    period, known = chosen_period(request, me)
    rows = standings(with_figures(me.club), period)
    return show(
        request,
        me,
        "standings",
        period=period,
        periods=known,
        ranks=standings_table(me.club, period, rows),
        race=race(period, rows) if period.since else None,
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
        best=best_game(members, period),
        worst=worst_round(members, period),
        streak=longest_streak(members, period),
    )


@for_members
def champions_page(request: PlayerRequest, me: Member) -> HttpResponse:
    past, members = periods(me.club).past, with_figures(me.club)
    page = Paginator(past, CHAMPIONS_A_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        me,
        "champions",
        page=page,
        champions=[(period, champions(members, period)) for period in page],
        trophy=trophy(me.club, members),
    )


@for_members
def member_page(request: PlayerRequest, me: Member, member_id: int) -> HttpResponse:
    (period, known), members = chosen_period(request, me), with_figures(me.club)
    if (member := members.get(member_id)) is None:
        raise Http404
    own = standings_table(me.club, period, standings({member_id: member}, period, with_deleted=True))
    return show(
        request,
        me,
        "member",
        period=period,
        periods=known,
        member=member,
        cells=[cell for _row, _path, cells in own["rows"] for cell in cells],
        rivals=rivals(member, members, period),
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
    found = games_behind(me.club, period, member, against, chosen.get("show", ""))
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
        entries=with_placings(cast(QuerySet[ClubGame], page.object_list)),
    )


@for_members
def download_standings(request: PlayerRequest, me: Member) -> HttpResponse:
    members = with_figures(me.club)
    rows = standings(members, chosen_period(request, me)[0])
    return csv_download(standings_csv(members, rows), "standings.csv")


@for_members
def download_games(request: PlayerRequest, me: Member) -> HttpResponse:
    return csv_download(games_csv(me.club, with_figures(me.club)), "games.csv")
