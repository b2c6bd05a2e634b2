"""Who may open a club's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from games.clubs._models import Member
from games.clubs._queries.members import membership
from games.clubs._queries.periods import Period, Periods, periods
from games.views.visitors import PlayerRequest

View = Callable[..., HttpResponse]


def for_members(view: View, *, lets_invited_in: bool = False) -> View:
    """The view is given the visitor's membership in place of the club's code."""

    @login_required
    @wraps(view)
    def guarded(request: PlayerRequest, club: str, **kwargs: Any) -> HttpResponse:
        if (me := membership(club, request.user)) is None:
            raise Http404
        if me.club.is_closed:
            return render(request, "clubs/closed.html", {"club": me.club}, status=403)
        if me.is_invited and not lets_invited_in:
            return redirect(me.club)
        return view(request, me, **kwargs)

    return guarded


def for_keepers(view: View) -> View:
    @wraps(view)
    def guarded(request: PlayerRequest, me: Member, **kwargs: Any) -> HttpResponse:
        if not me.is_keeper:
            raise PermissionDenied
        return view(request, me, **kwargs)

    return for_members(guarded)


def show(request: PlayerRequest, me: Member, tab: str, **context: Any) -> HttpResponse:
    return render(request, f"clubs/{tab}.html", {"club": me.club, "me": me, "tab": tab, **context})


def chosen_period(request: PlayerRequest, me: Member) -> tuple[Period, Periods]:
    known = periods(me.club)
    if (period := known.find(request.GET.get("period", ""))) is None:
        raise Http404
    tiles = request.GET.get("tiles", "").strip().lower()
    return period._replace(tiles=tiles if tiles in ("real", "online") else ""), known


def posted_ids(request: PlayerRequest, name: str) -> list[int]:
    return [
        int(value) for value in request.POST.getlist(name) if value.isascii() and value.isdecimal() and len(value) < 18
    ]


def posted_id(request: PlayerRequest, name: str) -> int:
    """0, which is no row's, if there is none."""
    return next(iter(posted_ids(request, name)), 0)
