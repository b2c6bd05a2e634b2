"""The home page."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import device_codes
from games.common.http import refusal_as_message, signed_in
from games.home import code_box
from games.home.presenters import render_home
from games.lesson import diagrams
from games.models import BotLevel
from games.players.permissions import Can, may
from games.players.services import require_open_site
from games.tables.seating import lobby, pickup
from games.tables.sitters import as_player


def home(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if "people" in request.POST:
        with refusal_as_message(request):
            require_open_site()
            if player is None or player.is_guest:
                messages.info(request, _("Games with other people are rated, so first choose a name and a password."))
                return redirect_to_login(reverse("play_people"), "account_signup")
            return redirect(pickup.find_seat(player))
        return redirect("home")
    if request.method == "POST":
        if player is None and not {"quick", "level"} & request.POST.keys():
            return redirect_to_login("/")
        with refusal_as_message(request), as_player(request) as starter:
            return redirect(lobby.quick_game(starter, request.POST.get("level", "")).game)
    lists, panels = render_home(player)
    if player is None:
        if "go" in request.GET:
            said = _("This browser does not know you. Sign in, or ask your club’s organiser for a new link.")
            messages.info(request, said)
            return redirect_to_login(request.get_full_path())
        return render(
            request, "home/welcome.html", {"lobby": lists, "diagrams": diagrams.drawn(), "levels": BotLevel.choices}
        )
    context = {"lobby": lists, "panels": panels, "levels": BotLevel.choices, "is_new": player.is_new}
    could_start_club = may(player, Can.PLAY, Can.KEEP_CLUB) and not player.memberships.current().exists()
    return render(request, "home/home.html", {**context, "could_start_club": could_start_club})


def find(request: HttpRequest) -> HttpResponse:
    """The box posts, so that a pasted personal link is in no address. A link to here can have `?code=`."""
    typed = request.POST.get("code", request.GET.get("code", "")).strip()[: code_box.MAX_TYPED]
    if found := code_box.destination(request, typed) if typed else "/":
        return HttpResponseRedirect(found)
    return render(request, "home/no_such_code.html", {"typed": typed, "minutes": device_codes.MINUTES})
