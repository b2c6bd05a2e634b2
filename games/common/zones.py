"""Time zones."""

import zoneinfo
from functools import cache
from typing import Any
from urllib.parse import unquote

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class Select(forms.Select):
    """Django's own renders two templates for each option, and there are some 500 zones."""

    template_name = "common/zone_select.html"


@cache
def _known() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones())


def of(request: HttpRequest, player: object) -> str:
    """The zone that the player chose, or else the one that their browser reported."""
    zone = getattr(player, "time_zone", "") or unquote(request.COOKIES.get("chickenfoot_zone", ""))
    return zone if zone in _known() else "UTC"


def choices() -> list[tuple[str, Any]]:
    places = sorted(zone for zone in _known() if zone == "UTC" or ("/" in zone and not zone.startswith("Etc/")))
    return [("", _("The same as this device")), *((zone, zone.replace("_", " ")) for zone in places)]
