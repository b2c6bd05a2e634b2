"""Reliving a game, and taking its record away. Anyone with its code may, unless it is a daily deal."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games import engine
from games.bots.coach import Reason
from games.common.http import PlayerRequest, json_download, signed_in
from games.common.refusals import Refusal
from games.models import Game, Review, Round, Seat
from games.replays import reviews
from games.replays.records import open_rounds, played_through, records
from games.replays.steps import Step, asked_for, link, show_step
from games.tables.play.hints import explain_move
from games.tables.render import words
from games.tables.render.result import score_sheet
from games.tables.snapshot import Table
from games.tables.views import game_or_404, or_to_its_deal, table_or_404


def record(request: HttpRequest, code: str) -> HttpResponse:
    for found, written in records(Game.objects.filter(pk=game_or_404(request, code, to_relive=True))).items():
        return json_download(written, f"chickenfoot-{found}.json")
    raise Http404


@or_to_its_deal
def replay(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(request, code, to_relive=True)
    rounds = list(open_rounds(Game.objects.filter(pk=table.game.pk)))
    if not rounds:
        messages.info(request, _("There is nothing to replay until a round has ended."))
        return redirect(table.game)
    step, player = asked_for(request, len(rounds), partial(played_through, table, rounds)), signed_in(request)
    can_review = reviews.can_review(table, request.user.pk)
    review = player.reviews.filter(game=table.game).first() if player and can_review else None
    shown = {**of_round(table, rounds[step.number - 1]), **_review_context(review), "can_review": can_review}
    for slip in review.slips if review and "better" in request.GET else []:
        if (slip["round"], slip["move"]) == (step.number, step.move):
            shown |= _with_better_move(table, step, slip)
    return show_step(request, table, step, **shown)


def of_round(table: Table, round_: Round) -> dict[str, Any]:
    return {"sheet": score_sheet(table, latest=round_.double), "fingerprint": round_.fingerprint, "salt": round_.salt}


def _with_better_move(table: Table, step: Step, slip: dict[str, Any]) -> dict[str, Any]:
    """The board shows it, and the hands stay as they were before it."""
    return {
        "board": step.position.board.lay(engine.Play.parse(slip["better"])),
        "here": link(step.number, step.move) + "&better",
        "caption": _better(slip),
        "note": f"{_why(slip, table.names)} {_played(slip)}",
        "is_better": True,
    }


@login_required
@require_POST
def review(request: PlayerRequest, code: str) -> HttpResponse:
    """Takes the review a step further. The page asks again until it is done."""
    table = table_or_404(request, code)
    try:
        context = _review_context(reviews.review_step(table, request.user))
    except Refusal as refusal:
        context = {"refusal": str(refusal)}
    if request.headers.get("X-Step"):
        return render(request, "replays/review.html", {**context, "game": table.game})
    if "refusal" in context:
        messages.error(request, context["refusal"])
    return redirect(reverse("replay", args=[table.game.code]) + ("" if "refusal" in context else "#review"))


def _review_context(review: Review | None) -> dict[str, Any]:
    return {"review": review, "slips": slips(review) if review else []}


def slips(review: Review) -> list[dict[str, Any]]:
    names = [seat.name for seat in Seat.objects.filter(game=review.game_id).select_related("player")]
    return [
        {**slip, "better": _better(slip), "played": _played(slip), "why": _why(slip, names)}
        for slip in review.costliest
    ]


def _why(slip: dict[str, Any], names: Sequence[str]) -> str:
    """An older review has no reason stored, and every better move did best in the samples."""
    return explain_move(Reason(*slip.get("why", ["sampled"])), names)


def _better(slip: dict[str, Any]) -> str:
    points = round(slip["points"])
    sentence = ngettext(
        "%(tile)s on %(target)s was better, by about %(points)d point.",
        "%(tile)s on %(target)s was better, by about %(points)d points.",
        points,
    )
    return sentence % {**engine.Play.parse(slip["better"])._asdict(), "points": points}


def _played(slip: dict[str, Any]) -> str:
    return words.you_played(engine.Play.parse(slip["played"]))
