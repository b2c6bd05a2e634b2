"""What views share: reading a request and its filters, showing a refusal, and answering with a file or a failure."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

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


class Choice(forms.ChoiceField):
    """An optional choice that forgives letter case and spaces in a typed address."""

    def __init__(self, label: Any, choices: Any) -> None:
        super().__init__(label=label, choices=choices, required=False)

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


def day_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],  # What a date picker sends. 01/02/2026 could mean either of two days.
        error_messages={"invalid": _("Write a date as year-month-day, such as 2026-12-25.")},
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


class Filters(forms.Form):
    @property
    def problems(self) -> list[str]:
        return [f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors]
