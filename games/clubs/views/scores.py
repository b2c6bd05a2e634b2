"""Standings, records, and the games behind them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from games.clubs import standings
from games.clubs.downloads import games_rows, standings_rows
from games.clubs.forms import GameFilters
from games.clubs.permissions import for_members
from games.clubs.presenters import own_figures, race, standings_table
from games.clubs.queries import with_figures
from games.clubs.services import placings
from games.clubs.views.club import show
from games.common.http import PlayerRequest, posted_id, refusal_as_message
from games.common.spreadsheets import spreadsheet
from games.models import ClubGame, Member

GAMES_A_PAGE = 20
CHAMPIONS_A_PAGE = 10


def _asked(
    request: PlayerRequest, me: Member
) -> tuple[standings.Period, dict[int, Member], Callable[..., HttpResponse]]:
    """The period that is asked for, those who have figures, and `show` for a page on which periods can be chosen."""
    known, tiles = standings.periods(me.club), request.GET.get("tiles", "").strip().lower()
    if (period := known.find(request.GET.get("period", ""))) is None:
        raise Http404
    period = period._replace(tiles=tiles if tiles in ("real", "online") else "")
    return period, with_figures(me.club), partial(show, request, me, period=period, periods=known)


@for_members
def standings_page(request: PlayerRequest, me: Member) -> HttpResponse:
    period, members, page = _asked(request, me)
    rows = standings.standings(members, period)
    left_out = me.club.games.filter(period.span).exclude(left_out_by=None).count()
    drawn = race(period, rows) if period.since else None
    ranks, amended = standings_table(me.club, period, rows), standings.amendments(me.club, period)
    return page("standings", ranks=ranks, race=drawn, left_out=left_out, amendments=amended)


@for_members
def records(request: PlayerRequest, me: Member) -> HttpResponse:
    period, members, page = _asked(request, me)
    best, worst = standings.best_game(members, period), standings.worst_round(members, period)
    return page("records", best=best, worst=worst, streak=standings.longest_streak(members, period))


@for_members
def champions_page(request: PlayerRequest, me: Member) -> HttpResponse:
    past, members = standings.periods(me.club).past, with_figures(me.club)
    page = Paginator(past, CHAMPIONS_A_PAGE).get_page(request.GET.get("page"))
    changes = list(me.club.amendments.all())
    champions = [(each, standings.champions(members, each), any(map(each.is_changed_by, changes))) for each in page]
    return show(request, me, "champions", page=page, champions=champions, trophy=standings.trophy(me.club, members))


@for_members
def member_page(request: PlayerRequest, me: Member, member_id: int) -> HttpResponse:
    period, members, page = _asked(request, me)
    if (member := members.get(member_id)) is None:
        raise Http404
    own = standings.standings({member_id: member}, period, with_deleted=True)
    cells = own_figures(me.club, period, own[0]) if own else []
    return page("member", member=member, cells=cells, rivals=standings.rivals(member, members, period))


@for_members
def games(request: PlayerRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        is_left_out = "leave_out" in request.POST
        entry_id = posted_id(request, "leave_out" if is_left_out else "put_back")
        with refusal_as_message(request):
            placings.leave_out(me.club, request.user, entry_id, is_left_out=is_left_out)
        return redirect(f"{request.get_full_path()}#game-{entry_id}")
    (period, members, page), form = _asked(request, me), GameFilters(request.GET)
    problems, chosen = form.problems, form.cleaned_data
    people = {name: members.get(chosen.get(name) or 0) for name in ("member", "against")}
    found = standings.games_behind(me.club, period, **people, show=chosen.get("show", ""))
    shown = Paginator(found, GAMES_A_PAGE).get_page(request.GET.get("page"))
    entries = standings.with_placings(cast(QuerySet[ClubGame], shown.object_list))
    narrowed = form.SHOWN.get(chosen.get("show", ""))
    return page("games", problems=problems, narrowed=narrowed, page=shown, entries=entries, **people)


@for_members
def download_standings(request: PlayerRequest, me: Member, extension: str) -> HttpResponse:
    period, members, _page = _asked(request, me)
    return spreadsheet(standings_rows(members, standings.standings(members, period)), "standings", extension)


@for_members
def download_games(request: PlayerRequest, me: Member, extension: str) -> HttpResponse:
    return spreadsheet(games_rows(me.club, with_figures(me.club)), "games", extension)
