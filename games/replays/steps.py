"""One step of a replay: which is asked for, and what replays/step.html shows of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import engine
from games.common.forms import Filters
from games.replays.records import Played
from games.tables.render import words
from games.tables.render.board import LIVE_FRAME, board_svg
from games.tables.snapshot import Table


class _Filters(Filters):
    round = forms.IntegerField(label=gettext_lazy("Round"), required=False, min_value=1)
    move = forms.IntegerField(label=gettext_lazy("Move"), required=False, min_value=0)


@dataclass
class Step:
    """The position after `move` moves of round `number`."""

    rounds: int
    number: int
    move: int
    played: Played
    problems: list[str]

    @property
    def position(self) -> engine.Round:
        return self.played.positions[self.move]


def asked_for(request: HttpRequest, rounds: int, play: Callable[[int], Played]) -> Step:
    """Or the nearest that there is. `play` is given a round's number."""
    wants_end = request.GET.get("move") == "end"
    form = _Filters({"round": request.GET.get("round"), "move": None if wants_end else request.GET.get("move")})
    problems = form.problems
    number, move = form.cleaned_data.get("round") or 1, form.cleaned_data.get("move") or 0
    played = play(min(number, rounds))
    last = len(played.positions) - 1
    if number > rounds or move > last:
        problems.append(_("The game has no such move, so here is the nearest."))
    return Step(rounds, min(number, rounds), last if wants_end else min(move, last), played, problems)


def link(number: int, move: int | str) -> str:
    return f"?round={number}&move={move}"


def show_step(
    request: HttpRequest,
    table: Table,
    step: Step,
    *,
    board: engine.Board | None = None,
    names: Sequence[str] = (),
    **more: Any,
) -> HttpResponse:
    """The page, or for its script the step alone. `more` overrides what it would show."""
    rounds, number, move, (positions, movers) = step.rounds, step.number, step.move, step.played
    labels = names or [seat.name for seat in table.seats]
    position, last, names = step.position, len(positions) - 1, names or table.names
    view = engine.table_view(position)
    context = {
        "game": table.game,
        "replay_of": _("Replay of %(game)s") % {"game": table.game},
        "problems": step.problems,
        "round_number": number,
        "round_links": [(other, link(other, 0)) for other in range(1, rounds + 1)],
        "move": move,
        "last_move": last,
        "here": link(number, move),
        "start": link(number, 0),
        "end": link(number, last),
        "back": link(number, move - 1) if move else link(number - 1, "end") if number > 1 else "",
        "onward": link(number, move + 1) if move < last else link(number + 1, 0) if number < rounds else "",
        "board": board_svg(board or position.board, position.rules, _("The board"), frame=LIVE_FRAME),
        "caption": words.latest(view, names, words.credited(movers[:move], view, table.seats)),
        "note": words.ending(view, names) if view.ending else words.call(view),
        "hands": [
            {"name": name, "tiles": tiles, "points": points, "is_to_move": seat == position.turn}
            for seat, (name, tiles, points) in enumerate(zip(labels, position.hands, position.points, strict=True))
        ],
        "yard": position.yard,
        "result_path": (table.deal or table.game).get_absolute_url(),
    }
    template = "replays/step.html" if request.headers.get("X-Step") else "replays/page.html"
    response = render(request, template, context | more)
    response["Vary"] = "X-Step"
    return response
