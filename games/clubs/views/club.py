"""A club's own page; making, changing and joining one; and its members and seasons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs.forms import ClubForm, RankingForm, SeasonForm
from games.clubs.now import clubs_now
from games.clubs.panels import Leaders, club_panel
from games.clubs.permissions import View, can_bring_in, for_keepers, for_members
from games.clubs.queries import everyone, guests_in, suggestions, with_figures
from games.clubs.services import clubs, members, play, seasons
from games.common import zones
from games.common.http import PlayerRequest, posted, posted_id, refusal_as_message, signed_in
from games.common.refusals import Refusal, TooMany
from games.common.site import address_for_invites, qr_code
from games.engine import Rules
from games.engine.rules import SuitedRules
from games.models import Club, Member, Player, Status
from games.players.permissions import Can, may, why_not
from games.players.words import MAX_TYPED, valid_name
from games.tables.actions import from_form
from games.tables.sitters import as_player
from games.tables.views import table_or_404

Join = Callable[[Club, Player, str], None]
_BY_ID = {"close": seasons.close_season, "reopen": seasons.reopen_season, "delete": seasons.delete_season}


def show(request: PlayerRequest, me: Member, tab: str, **context: Any) -> HttpResponse:
    return render(request, f"clubs/{tab}.html", {"club": me.club, "me": me, "tab": tab, **context})


@login_required
def my_clubs(request: PlayerRequest) -> HttpResponse:
    """Most people have one, and are taken straight to it."""
    mine = list(Club.objects.filter(members__in=request.user.memberships.current(), is_closed=False).order_by("pk"))
    if len(mine) == 1:
        return redirect(mine[0])
    if not mine and may(request.user, Can.KEEP_CLUB):
        return redirect("new_club")
    return render(request, "clubs/mine.html", {"clubs": mine})


@login_required
def new_club(request: PlayerRequest) -> HttpResponse:
    player = request.user
    game = table_or_404(request, request.GET["table"]).game if request.GET.get("table") else None
    if game and not can_bring_in(game, player):
        messages.error(request, _("A club can be made only of a finished game that you played in."))
        return redirect(game)
    form = ClubForm(posted(request), game, zones.of(request, player)).offering(player)
    if form.is_valid():
        with refusal_as_message(request), form.saving_rules():
            club = clubs.make(player, **form.settings)
            if game:
                clubs.bring_in(club, player, game)
            return redirect(club)
    context = {
        "form": form,
        "game": game,
        "why_not": why_not(player, Can.KEEP_CLUB),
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
            if "play" in request.POST or "new_table" in request.POST:
                return redirect(play.play(club, request.user, wants_new="new_table" in request.POST))
            if "replace" in request.POST:
                clubs.replace_link(club, request.user)
                messages.success(request, _("Here is a new link. The old one has ended."))
        return redirect(club)
    leaders = Leaders(club, with_figures(club))
    now = clubs_now([club.pk])[club.pk]
    return show(
        request,
        me,
        "club",
        live=club_panel(now, request.user.pk),
        has_evening=bool(now.evening),
        leaders=leaders.panel(request.user.pk),
        trophy=leaders.trophy_card(),
        rules=club.house_rules or _as_chosen(club),
        seconds=club.clock_seconds,
        **ways_in(request, me),
    )


def ways_in(request: PlayerRequest, me: Member) -> dict[str, Any]:
    """What clubs/add.html shows."""
    if not me.is_keeper:
        return {}
    link = address_for_invites(request) + reverse("club_invitation", args=[me.club.token])
    return {"link": link, "qr_code": qr_code(link), "suggestions": suggestions(me.club, request.user)}


def _as_chosen(club: Club) -> Rules:
    is_suited = club.rules_for(2) != club.rules_for(3)
    return SuitedRules.like(club.rules) if is_suited else club.rules


@for_keepers
def settings(request: PlayerRequest, me: Member) -> HttpResponse:
    form = ClubForm(posted(request), me.club, me.club.time_zone)
    form.offering(request.user)
    if form.is_valid():
        with refusal_as_message(request):
            with form.saving_rules():
                clubs.change(me.club, request.user, **form.settings)
            messages.success(request, _("Saved."))
            return redirect(me.club)
    return show(request, me, "settings", form=form)


def answer_invitation(
    request: HttpRequest, club: Club, token: str = "", named: Member | None = None, join: Join = members.join
) -> HttpResponse:
    """With no token, it is for someone who has been invited inside the site. `named` is whom the link was made for."""
    player, error = signed_in(request), None
    needs_name = player is None or player.is_guest
    known = player.guest_name if player else ""
    typed = request.POST.get("guest_name", known or (named.name if named else ""))[:MAX_TYPED]
    if request.method == "POST":
        try:
            if player and "decline" in request.POST:
                members.decline(club, player)
                return redirect("home")
            with as_player(request, valid_name(typed) if needs_name else "", is_invited=True) as joiner:
                join(club, joiner, token)
            return redirect(club)
        except Refusal as refusal:
            error = refusal
    used_by = named.player if named else None
    context = {
        "club": club,
        "keeper": club.members.filter(is_keeper=True).order_by("pk").first(),
        "token": token,
        "named": named,
        "guests": [each for each in guests_in(club) if used_by in (None, each)] if token else (),
        "needs_name": needs_name,
        "name": typed,
        "error": error,
        "site_url": address_for_invites(request),
    }
    return render(request, "clubs/invitation.html", context, status=429 if isinstance(error, TooMany) else 200)


@for_members
def member_list(request: PlayerRequest, me: Member) -> HttpResponse:
    club, player = me.club, request.user
    if request.method == "POST":
        with refusal_as_message(request):
            if "leave" in request.POST and "is_sure" in request.POST:
                members.leave(club, player)
                messages.success(request, _("You have left %(club)s.") % {"club": club})
                return redirect("home")
            _manage(request, me)
        return redirect("club_members", club.code)
    listed = [member for member in everyone(club) if not (member.is_deleted or member.merged_into_id)]
    current = [member for member in listed if member.is_active or member.is_invited]
    return show(
        request,
        me,
        "members",
        members=current,
        awaited=[member for member in listed if member.token and not member.player],
        must_appoint=me in members.kept_alone(player),
        is_last=me.is_keeper and not members.heirs(me),
        **ways_in(request, me),
    )


def _manage(request: PlayerRequest, me: Member) -> None:
    club, keeper = me.club, request.user
    if chosen := posted_id(request, "accept_for"):
        members.accept_for(club, keeper, chosen)
    elif chosen := posted_id(request, "remove"):
        messages.success(request, _("%(name)s has been removed.") % {"name": members.remove(club, keeper, chosen)})
    elif chosen := posted_id(request, "withdraw"):
        members.withdraw_invitation(club, keeper, chosen)
    elif chosen := posted_id(request, "appoint"):
        members.set_keeper(club, keeper, chosen, is_keeper=True)
    elif chosen := posted_id(request, "stand_down"):
        members.set_keeper(club, keeper, chosen, is_keeper=False)


@for_keepers
def seasons_page(request: PlayerRequest, me: Member) -> HttpResponse:
    club, keeper = me.club, request.user
    ranking = RankingForm(posted(request, "rank"), initial=vars(club))
    opening = SeasonForm(posted(request, "open"))
    with refusal_as_message(request):
        if ranking.is_valid():
            clubs.set_ranking(club, keeper, **ranking.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club_standings", club.code)
        if opening.is_valid():
            seasons.open_season(club, keeper, **opening.cleaned_data)
            return redirect("club_standings", club.code)
        for button, service in _BY_ID.items():
            if button in request.POST and (button != "delete" or "is_sure" in request.POST):
                service(club, keeper, posted_id(request, button))
                return redirect("club_champions" if button == "close" else "club_seasons", club.code)
    return show(request, me, "seasons", ranking=ranking, opening=opening, latest=club.seasons.first())


def keeping_clubs_together(table_page: View) -> View:
    """Around a table's page. A member whose rematch would part them from their club goes where the club is going."""

    def page(request: HttpRequest, code: str) -> HttpResponse:
        action, player = from_form(request.POST).name, signed_in(request)
        if player and action in ("rematch", "leave"):
            game = table_or_404(request, code).game
            try:
                if action == "leave" and game.status == Status.WAITING:
                    play.leave_roll_call(game, player)
                elif action == "rematch" and game.ended_at and (elsewhere := play.instead_of_rematch(game, player)):
                    return redirect(elsewhere)
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return redirect(game)
        return table_page(request, code)

    return page
