from typing import Any

from django.http import HttpResponse, JsonResponse


def download(response: HttpResponse, filename: str) -> HttpResponse:
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def json_download(content: dict[str, Any], filename: str) -> HttpResponse:
    return download(JsonResponse(content, json_dumps_params={"ensure_ascii": False}), filename)
