from typing import Any

from django.http import HttpResponse, JsonResponse
from django.utils.http import content_disposition_header


def download(response: HttpResponse, filename: str) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename)
    return response


def json_download(content: dict[str, Any], filename: str) -> HttpResponse:
    return download(JsonResponse(content, json_dumps_params={"ensure_ascii": False}), filename)


def csv_download(text: str, filename: str) -> HttpResponse:
    return download(HttpResponse(text, content_type="text/csv; charset=utf-8"), filename)
