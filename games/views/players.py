"""The public side of a player."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.models import Player
from games.queries import history
from games.services import chat
from games.views.visitors import refusal_as_message, signed_in

RECENT_GAMES = 10


def player(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name), is_deleted=False)
    reader = signed_in(request)
    if request.method == "POST":
        if reader is None:
            return redirect_to_login(request.path)
        with refusal_as_message(request):
            chat.set_block(reader, player, is_blocked="block" in request.POST)
        return redirect(player)
    figures = history.figures(player)
    context = {
        "player": player,
        "figures": figures,
        "like": next(iter(figures.tallies), None),
        "is_blocked": reader and reader.blocks.filter(blocked=player).exists(),
        "rivalry": history.head_to_head(reader, player) if reader else None,
        "results": history.with_games(history.results(player).filter(is_public=True)[:RECENT_GAMES]),
    }
    return render(request, "history/player.html", context)
