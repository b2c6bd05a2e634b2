"""The public side of a player."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Block, Player
from games.queries import history
from games.services import _blocking
from games.views.visitors import refusal_as_message, signed_in

RECENT_GAMES = 10


def player(request: HttpRequest, name: str) -> HttpResponse:
    reader = signed_in(request)
    is_blocked = Exists(Block.objects.filter(player=reader, blocked=OuterRef("pk")))
    player = Player.objects.with_page(name).annotate(is_blocked=is_blocked).first()
    if player is None:
        raise Http404
    if request.method == "POST":
        if reader is None:
            return redirect_to_login(request.path)
        with refusal_as_message(request):
            _blocking.set_block(reader, player, is_blocked="block" in request.POST)
        return redirect(player)
    figures = history.figures(player)
    context = {
        "player": player,
        "figures": figures,
        "played": history.games_played(player),
        "like": next(iter(figures.tallies), None),
        "is_blocked": player.is_blocked,
        "rivalry": history.head_to_head(reader, player) if reader else None,
        "results": history.with_games(history.results(player).filter(is_public=True)[:RECENT_GAMES]),
    }
    return render(request, "history/player.html", context)
