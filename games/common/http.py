"""What views share: reading a request, showing a refusal, and answering with a file or a failure."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from games.common import outages
from games.common.refusals import Refusal
from games.models import Player


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


def signed_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def posted_ids(request: PlayerRequest, name: str) -> list[int]:
    return [
        int(value) for value in request.POST.getlist(name) if value.isascii() and value.isdecimal() and len(value) < 18
    ]


def posted_id(request: PlayerRequest, name: str) -> int:
    """0, which is no row's, if there is none."""
    return next(iter(posted_ids(request, name)), 0)


def download(response: HttpResponse, filename: str) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename)
    return response


def json_download(content: dict[str, Any], filename: str) -> HttpResponse:
    return download(JsonResponse(content, json_dumps_params={"ensure_ascii": False}), filename)


def csv_download(text: str, filename: str) -> HttpResponse:
    return download(HttpResponse(text, content_type="text/csv; charset=utf-8"), filename)


def server_error(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    reason = outages.explain(error or sys.exception())
    return HttpResponse(render_to_string("500.html", {"reason": reason}), status=503 if reason else 500)
