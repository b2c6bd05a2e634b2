"""The game nights to come and the evenings gone by, and the calendar's file."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import calendars
from games.clubs.forms import MoveForm
from games.clubs.panels import when
from games.clubs.permissions import for_members
from games.clubs.queries import with_figures
from games.clubs.services import nights
from games.clubs.standings import board
from games.clubs.views.club import show
from games.common.http import PlayerRequest, back, download, refusal_as_message
from games.common.refusals import Refusal
from games.common.site import address_for_invites
from games.models import Club, Member

EVENINGS_A_PAGE = 10


@for_members
def nights_page(request: PlayerRequest, me: Member) -> HttpResponse:
    club = me.club
    if request.method == "POST":
        with refusal_as_message(request):
            _change(request, club)
        return back(request) if request.POST.keys() & {"coming", "not_coming"} else redirect(request.path)
    ahead = [
        (
            night,
            when(night.start),
            MoveForm(
                initial={"day": night.start.date().isoformat(), "at": night.start.time()}, auto_id=f"%s-{night.key}"
            ),
        )
        for night in nights.coming_up(club)
    ]
    past = club.evenings.filter(draws__gt=0).order_by("-pk")
    page, members = Paginator(past, EVENINGS_A_PAGE).get_page(request.GET.get("page")), with_figures(club)
    feed = address_for_invites(request) + calendars.feed_path(me)
    return show(
        request,
        me,
        "nights",
        ahead=ahead,
        is_other_zone=timezone.localtime().utcoffset() != timezone.localtime(timezone=club.zone).utcoffset(),
        page=page,
        past=[(each, [row.member for row in board(each, members) if row.rank == 1]) for each in page],
        link=feed,
        webcal=urlsplit(feed)._replace(scheme="webcal").geturl(),
    )


def _change(request: PlayerRequest, club: Club) -> None:
    posted, player = request.POST, request.user
    if key := posted.get("coming") or posted.get("not_coming"):
        nights.answer(club, player, key, is_coming="coming" in posted)
    elif key := posted.get("skip"):
        nights.skip(club, player, key)
    elif key := posted.get("put_back"):
        nights.put_back(club, player, key)
    elif key := posted.get("move"):
        if not (form := MoveForm(posted)).is_valid():
            raise Refusal(str(next(iter(form.errors.values()))[0]))
        nights.move(club, player, key, **form.cleaned_data)
        messages.success(request, _("Saved."))


@for_members
def calendar(request: PlayerRequest, me: Member) -> HttpResponse:
    if not nights.coming_up(me.club):
        raise Http404
    return download(_calendar(request, me.club), "game-night.ics")


def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    if (member := calendars.feed_owner(key)) is None:
        raise Http404
    return _calendar(request, member.club)


def _calendar(request: HttpRequest, club: Club) -> HttpResponse:
    content = calendars.calendar(club, address_for_invites(request) + club.get_absolute_url())
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
