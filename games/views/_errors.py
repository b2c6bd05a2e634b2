"""The page for a request that failed. It is rendered without the request, since that would need the database."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.services import _outages


def server_error(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    reason = _outages.explain(error or sys.exception())
    return HttpResponse(render_to_string("500.html", {"reason": reason}), status=503 if reason else 500)
