"""The home page."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.common.http import refusal_as_message, signed_in
from games.home.presenters import render_home
from games.lesson import diagrams
from games.models import BotLevel
from games.tables.seating import lobby
from games.tables.sitters import as_player


def home(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if request.method == "POST":
        if player is None and "quick" not in request.POST:
            return redirect_to_login("/")
        with refusal_as_message(request), as_player(request) as starter:
            return redirect(lobby.quick_game(starter, request.POST.get("level", BotLevel.EASY)).game)
    lists, panels = render_home(player)
    if player is None:
        return render(request, "home/welcome.html", {"lobby": lists, "diagrams": diagrams.drawn()})
    context = {"lobby": lists, "panels": panels, "levels": BotLevel.choices, "is_new": not player.results.exists()}
    return render(request, "home/home.html", context)
