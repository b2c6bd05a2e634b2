"""A club's own page, and making and changing one."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs._forms import ClubForm
from games.clubs._models import Club, Member
from games.clubs._presenters import live, night, standings
from games.clubs._queries import records
from games.clubs._queries.members import with_figures
from games.clubs._queries.periods import periods
from games.clubs._queries.standings import standings as ranked
from games.clubs._queries.tables import open_tables
from games.clubs._services import clubs, play
from games.clubs._views.access import for_keepers, for_members, show
from games.clubs._views.joining import answer_invitation
from games.engine import Rules
from games.engine.rules import SuitedRules
from games.forms import zones
from games.presenters.waiting import qr_code
from games.services import addresses
from games.services.reports import report_case
from games.views.downloads import download
from games.views.reports import report_form
from games.views.table import table_or_404
from games.views.visitors import PlayerRequest, refusal_as_message

LEADERS = 8


@login_required
def new_club(request: PlayerRequest) -> HttpResponse:
    player = request.user
    game = table_or_404(request, request.GET["table"]).game if request.GET.get("table") else None
    if game and not clubs.can_bring_in(game, player):
        messages.error(request, _("A club can be made only of a finished game that you played in."))
        return redirect(game)
    form = ClubForm(request.POST if request.method == "POST" else None, game, zones.of(request, player)).offering(
        player
    )
    if form.is_valid():
        with refusal_as_message(request), form.saving_rules():
            club = clubs.make(player, **form.settings)
            if game:
                clubs.bring_in(club, player, game)
            return redirect(club)
    context = {
        "form": form,
        "game": game,
        "why_not": clubs.why_no_club(player),
        "already_in": game and Club.objects.filter(games__game=game, members__in=player.memberships.active()).first(),
    }
    return render(request, "clubs/new.html", context)


@partial(for_members, lets_invited_in=True)
def club(request: PlayerRequest, me: Member) -> HttpResponse:
    club = me.club
    if me.is_invited:
        return answer_invitation(request, club)
    if request.method == "POST":
        with refusal_as_message(request):
            if "play" in request.POST:
                return redirect(play.play(club, request.user))
            if "replace" in request.POST:
                clubs.replace_link(club, request.user)
                messages.success(request, _("Here is a new link. The old one has ended."))
        return redirect(club)
    members, period = with_figures(club), periods(club).current
    link = addresses.for_invites(request) + reverse("club_invitation", args=[club.token]) if me.is_keeper else ""
    return show(
        request,
        me,
        "club",
        live=live.tables_now(club, open_tables([club.pk])).html,
        night=night.next_night(club),
        period=period,
        ranks=standings.table(club, period, ranked(members, period)[:LEADERS], is_brief=True),
        trophy=records.trophy(club, members),
        rules=club.house_rules or _as_chosen(club),
        seconds=club.clock_seconds,
        link=link,
        qr_code=link and qr_code(link),
    )


def _as_chosen(club: Club) -> Rules:
    is_suited = club.rules_for(2) != club.rules_for(3)
    return SuitedRules.like(club.rules) if is_suited else club.rules


@for_keepers
def settings(request: PlayerRequest, me: Member) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None, me.club, me.club.time_zone)
    form.offering(request.user)
    if form.is_valid():
        with refusal_as_message(request):
            with form.saving_rules():
                clubs.change(me.club, request.user, **form.settings)
            messages.success(request, _("Saved."))
            return redirect(me.club)
    return show(request, me, "settings", form=form)


@for_members
def calendar(request: PlayerRequest, me: Member) -> HttpResponse:
    if (first := night.next_night(me.club)) is None:
        raise Http404
    content = night.calendar(me.club, first, addresses.for_invites(request) + me.club.get_absolute_url())
    return download(HttpResponse(content, content_type="text/calendar; charset=utf-8"), "game-night.ics")


@partial(for_members, lets_invited_in=True)
def report(request: PlayerRequest, me: Member) -> HttpResponse:
    return report_form(request, me.club, partial(report_case, me.club), subject=me.club)
