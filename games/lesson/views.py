"""The rules page, and the guided round. That is shown on a table which is never saved, so it stores nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString

from games import engine
from games.common.http import signed_in
from games.engine import IllegalMove
from games.engine.rules import CHOICES
from games.lesson import diagrams, script
from games.lesson.script import DECK, LEARNER, RULES, TEACHER, TEACHER_NAME
from games.models import BotLevel, Game, Kind, Move, Player, Preset, Round, Seat, Status
from games.models.codes import LENGTH, tidy_code
from games.models.names import shown_name
from games.rules.book import BOOK
from games.tables.presence import Company
from games.tables.render.screen import Screen
from games.tables.render.viewer import Viewer
from games.tables.snapshot import Table


def rules(request: HttpRequest) -> HttpResponse:
    pictures = diagrams.of_house_rules()
    house_rules = [
        (wording, list(map(wording.line, CHOICES.get(name, ()))), pictures.get(name)) for name, wording in BOOK.items()
    ]
    return render(request, "lesson/rules.html", {"diagrams": diagrams.drawn(), "house_rules": house_rules})


def lesson(request: HttpRequest) -> HttpResponse:
    """`played` has the moves so far, and `move` the next. `table` is the one that the learner is waiting at."""
    moves = [*request.GET.get("played", "").split(), *request.GET.get("move", "").split()]
    try:
        position = script.after(moves)
    except IllegalMove:
        return redirect("lesson")
    code = tidy_code(request.GET.get("table", ""))
    code = code if len(code) == LENGTH else ""
    context = {
        "screen": render_lesson(position, signed_in(request)),
        "advice": script.advice(position),
        "steps": script.STEPS,
        "played": " ".join(moves),
        "teachers_move": script.teachers_move(position),
        "teacher": shown_name(script.TEACHER_NAME),
        "is_over": bool(position.ending),
        "points": position.points[script.TEACHER],
        "code": code,
        "way_out": reverse("table", args=[code]) if code else reverse("home"),
    }
    response = render(request, "lesson/step.html" if request.headers.get("X-Step") else "lesson/page.html", context)
    response["Vary"] = "X-Step"
    return response


def render_lesson(position: engine.Round, player: Player | None) -> SafeString:
    learner = player or Player(pk=-1, kind=Kind.GUEST)
    viewer = Viewer(learner.pk, "", look=learner.look, hand_order=learner.hand_order)
    return Screen(_table(position, learner), Company({learner.pk})).render(viewer)


def _table(position: engine.Round, learner: Player) -> Table:
    made, double = len(position.events), position.board.opener.high
    game = Game(
        pk=-1,
        host=learner,
        preset=Preset.CLASSIC,
        rule_values=RULES.to_dict(),
        status=Status.BETWEEN if position.ending else Status.PLAYING,
        version=made,
        position_version=made,
    )
    seats = [
        Seat(pk=-1, index=LEARNER, player=learner),
        Seat(pk=-2, index=TEACHER, bot_name=TEACHER_NAME, bot_level=BotLevel.EASY),
    ]
    dealt = Round(pk=-1, number=1, deck=",".join(map(str, DECK)), double=double)
    scores = {double: position.points} if position.ending else {}
    return Table(game, seats, frozenset(), dealt, position, scores, movers=(Move.By.PLAYER,) * made)
