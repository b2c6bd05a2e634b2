"""Reliving a game, and taking its record away. Like the table itself, these are open to anyone with the code."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from games import engine
from games.bots.coach import Reason
from games.common.forms import Filters
from games.common.http import PlayerRequest, json_download, signed_in
from games.common.refusals import Refusal
from games.models import Game, Review, Round, Seat, Status
from games.replays import reviews
from games.replays.records import open_rounds, played_through, records
from games.tables.play.hints import explain_move
from games.tables.render import words
from games.tables.render.board import LIVE_FRAME, board_svg
from games.tables.render.result import score_sheet
from games.tables.snapshot import Table
from games.tables.views import game_or_404, table_or_404

_PAST_ANY_ROUND = 10_000


class ReplayFilters(Filters):
    round = forms.IntegerField(label=gettext_lazy("Round"), required=False, min_value=1)
    move = forms.IntegerField(label=gettext_lazy("Move"), required=False, min_value=0)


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
    template = "replays/step.html" if request.headers.get("X-Step") else "replays/page.html"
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


def replay_step(
    table: Table, rounds: Sequence[Round], number: int, move: int, slip: dict[str, Any] | None = None
) -> dict[str, Any]:
    """The position after `move` moves of round `number`. A move past the end gives the end.

    With a review's `slip`, the board also shows the better move, and the hands stay as they were before it.
    """
    round_ = rounds[number - 1]
    steps, movers = played_through(table, rounds, number)
    last = len(steps) - 1
    move = min(move, last)
    position = steps[move]
    view = engine.table_view(position)
    names = table.names

    board = position.board.lay(engine.Play.parse(slip["better"])) if slip else position.board

    latest = words.latest(view, names, words.credited(movers[:move], view, table.seats))
    note = words.ending(view, names) if view.ending else words.call(view)

    def link(number: int, move: int | str) -> str:
        return f"?round={number}&move={move}"

    return {
        "game": table.game,
        "round_number": number,
        "round_links": [(other.number, link(other.number, 0)) for other in rounds],
        "move": move,
        "last_move": last,
        "here": link(number, move) + ("&better" if slip else ""),
        "start": link(number, 0),
        "end": link(number, last),
        "back": link(number, move - 1) if move else link(number - 1, "end") if number > 1 else "",
        "onward": link(number, move + 1) if move < last else link(number + 1, 0) if number < len(rounds) else "",
        "board": board_svg(board, position.rules, _("The board"), frame=LIVE_FRAME),
        "caption": _better(slip) if slip else latest,
        "note": f"{_why(slip, names)} {_played(slip)}" if slip else note,
        "is_better": bool(slip),
        "hands": [
            {"seat": seat, "tiles": tiles, "points": points, "is_to_move": seat.index == position.turn}
            for seat, tiles, points in zip(table.seats, position.hands, position.points, strict=True)
        ],
        "yard": position.yard,
        "sheet": score_sheet(table, latest=round_.double),
        "fingerprint": round_.fingerprint,
        "salt": round_.salt,
    }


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
    return _("You played %(tile)s on %(target)s.") % engine.Play.parse(slip["played"])._asdict()
