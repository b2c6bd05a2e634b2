"""The home page, and the ways from it to a table."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.forms.tables import NewTableForm
from games.models.codes import tidy_code
from games.models.games import BotLevel
from games.presenters import diagrams
from games.presenters._panels import home_panels
from games.presenters.lines import Lines
from games.presenters.lobby import render_lobby
from games.services import accounts, guards, lobby
from games.views._arrivals import as_player
from games.views.visitors import PlayerRequest, refusal_as_message, signed_in


def home(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if request.method == "POST":
        if player is None and "quick" not in request.POST:
            return redirect_to_login("/")
        with refusal_as_message(request), as_player(request) as starter:
            return redirect(lobby.quick_game(starter, request.POST.get("level", BotLevel.EASY)).game)
    context = {"lobby": render_lobby(player).html}
    if player is None:
        return render(request, "home/welcome.html", {**context, "diagrams": diagrams.drawn()})
    viewer = get_language() or "en", player.pk
    panels = home_panels({viewer})[0].get(viewer, Lines()).html
    mine = {"panels": panels, "levels": BotLevel.choices, "is_new": not player.results.exists()}
    return render(request, "home/home.html", {**context, **mine})


@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    form = NewTableForm(request.POST if request.method == "POST" else None, initial=request.user.table_choices)
    if form.offering(request.user).is_valid():
        with refusal_as_message(request):
            with form.saving_rules():
                table = lobby.open_table(
                    request.user,
                    form.cleaned_data["preset"],
                    house_rules=form.house_rules,
                    capacity=form.cleaned_data["capacity"],
                    is_public=form.cleaned_data["is_public"],
                    is_rated=form.cleaned_data["is_rated"],
                    clock_seconds=form.cleaned_data["clock_seconds"],
                )
            accounts.change_settings(request.user, table_choices=form.choices)
            return redirect(table.game)
    return render(request, "home/new_table.html", {"form": form})


def find_table(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:200]
    if guards.look_up_code(request, typed, request.user.pk) is None:
        reason = _("No table has the code “%(code)s”. A code is nine letters and digits.")
        messages.error(request, reason % {"code": typed.strip()[:30]})
        return redirect("home")
    return redirect("table", tidy_code(typed))
