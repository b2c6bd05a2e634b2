"""Reliving a game, and taking its record away. Like the table itself, these are open to anyone with the code."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms.filters import ReplayFilters
from games.models import Game, Review, Status
from games.presenters.replay import replay_step, slips
from games.queries.records import open_rounds, records
from games.services import coaching
from games.services.refusals import Refusal
from games.views.downloads import json_download
from games.views.table import game_or_404, table_or_404
from games.views.visitors import PlayerRequest, signed_in

_PAST_ANY_ROUND = 10_000


def record(request: HttpRequest, code: str) -> HttpResponse:
    for found, written in records(Game.objects.filter(pk=game_or_404(request, code))).items():
        return json_download(written, f"chickenfoot-{found}.json")
    raise Http404


def replay(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    rounds = list(open_rounds(Game.objects.filter(pk=table.game.pk)))
    if not rounds:
        messages.info(request, _("There is nothing to replay until a round has ended."))
        return redirect(table.game)
    wants_end = request.GET.get("move") == "end"
    form = ReplayFilters({"round": request.GET.get("round"), "move": None if wants_end else request.GET.get("move")})
    problems = form.problems
    number, move = form.cleaned_data.get("round") or 1, form.cleaned_data.get("move") or 0
    player = signed_in(request)
    can_review = table.game.status == Status.FINISHED and table.seat_of(request.user.pk) is not None
    review = player.reviews.filter(game=table.game).first() if player and can_review else None
    found = review.slips if review and "better" in request.GET else []
    slip = next((slip for slip in found if (slip["round"], slip["move"]) == (number, move)), None)
    step = replay_step(table, rounds, min(number, len(rounds)), _PAST_ANY_ROUND if wants_end else move, slip)
    if number > len(rounds) or move > step["move"]:
        problems.append(_("The game has no such move, so here is the nearest."))
    template = "replay/step.html" if request.headers.get("X-Step") else "replay/page.html"
    response = render(
        request, template, {**step, **_review_context(review), "can_review": can_review, "problems": problems}
    )
    response["Vary"] = "X-Step"
    return response


@login_required
@require_POST
def review(request: PlayerRequest, code: str) -> HttpResponse:
    """Takes the review a step further. The page asks again until it is done."""
    table = table_or_404(request, code)
    try:
        context = _review_context(coaching.review_step(table, request.user))
    except Refusal as refusal:
        context = {"refusal": str(refusal)}
    if request.headers.get("X-Step"):
        return render(request, "replay/review.html", {**context, "game": table.game})
    if "refusal" in context:
        messages.error(request, context["refusal"])
    return redirect(reverse("replay", args=[table.game.code]) + ("" if "refusal" in context else "#review"))


def _review_context(review: Review | None) -> dict[str, Any]:
    return {"review": review, "slips": slips(review) if review else []}
