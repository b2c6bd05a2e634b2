from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.engine import IllegalMove
from games.lesson import _script
from games.lesson._screen import render_lesson
from games.models.bot_names import shown_name
from games.models.codes import LENGTH, tidy_code
from games.views.visitors import signed_in


def lesson(request: HttpRequest) -> HttpResponse:
    """`played` has the moves so far, and `move` the next. `table` is the one that the learner is waiting at."""
    moves = [*request.GET.get("played", "").split(), *request.GET.get("move", "").split()]
    try:
        position = _script.after(moves)
    except IllegalMove:
        return redirect("lesson")
    code = tidy_code(request.GET.get("table", ""))
    code = code if len(code) == LENGTH else ""
    context = {
        "screen": render_lesson(position, signed_in(request)),
        "advice": _script.advice(position),
        "steps": _script.STEPS,
        "played": " ".join(moves),
        "teachers_move": _script.teachers_move(position),
        "teacher": shown_name(_script.TEACHER_NAME),
        "is_over": bool(position.ending),
        "points": position.points[_script.TEACHER],
        "code": code,
        "way_out": reverse("table", args=[code]) if code else reverse("home"),
    }
    response = render(request, "lesson/step.html" if request.headers.get("X-Step") else "lesson/page.html", context)
    response["Vary"] = "X-Step"
    return response
