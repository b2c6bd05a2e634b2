"""What views share: reading a request, showing a refusal, and answering with a file or a failure."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from games.common import outages
from games.common.formats import whole_number
from games.common.refusals import Refusal
from games.models import Player

View = Callable[[HttpRequest], HttpResponse]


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


def back(request: HttpRequest) -> HttpResponse:
    """To the page that a form was on."""
    page = request.headers.get("Referer", "")
    return HttpResponseRedirect(page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/")


def remember_language(response: HttpResponse, language: str) -> None:
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")


def posted(request: HttpRequest, button: str = "") -> QueryDict | None:
    """A form's data, if it was sent, and by this button if one is named."""
    return request.POST if request.method == "POST" and (not button or button in request.POST) else None


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    return [number for number in map(whole_number, request.POST.getlist(name)) if number is not None]


def posted_id(request: HttpRequest, name: str) -> int:
    """0, which is no row's, if there is none."""
    return next(iter(posted_ids(request, name)), 0)


def download(response: HttpResponse, filename: str) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename)
    return response


def json_download(content: dict[str, Any], filename: str) -> HttpResponse:
    return download(JsonResponse(content, json_dumps_params={"ensure_ascii": False}), filename)


def server_error(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    reason = outages.explain(error or sys.exception())
    return HttpResponse(render_to_string("500.html", {"reason": reason}), status=503 if reason else 500)


def service_worker(static_path: str) -> HttpResponse:
    """Not with the other files, since its address must never change, and it serves only what is beneath that."""
    return HttpResponse(Path(str(finders.find(static_path))).read_bytes(), content_type="text/javascript")
