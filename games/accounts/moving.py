"""When the site has a new address, the old one hands each browser over, signed in as it was."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from games.accounts import device_codes
from games.common.http import View
from games.common.site import is_former_address
from games.players.logins import Login, session_key


def hand_over(get_response: View) -> View:
    """Middleware. A device code does it, which `views.devices.moved` takes at the new address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_former = is_former_address(request)
        if not (is_former or (settings.SECURE_SSL_REDIRECT and not request.is_secure())):
            return get_response(request)
        # A proxy that passes on the wrong host name gets an error, and not a circle.
        if request.path in (reverse("moved"), "/healthz"):
            return get_response(request)
        carried = _carried(request)
        if not (carried or is_former):
            return get_response(request)
        # A form's own address may have no page.
        page = request.get_full_path() if request.method != "POST" else request.headers.get("Referer", "")
        query = urlencode({**carried, "next": page.removeprefix(f"{request.scheme}://{request.headers.get('Host')}")})
        return HttpResponseRedirect(f"{settings.PUBLIC_URL}{reverse('moved')}?{query}")

    return middleware


def _carried(request: HttpRequest) -> dict[str, str]:
    if not ((key := session_key(request)) and (player := Login(request).read())):
        return {}
    # Tabs that wake together share a code, so that none ends another's.
    last = device_codes.latest(player, key)
    shared = device_codes.find(last.code) if last and last.is_for_moving else None
    code = shared or device_codes.make(player, player, key, is_for_moving=True)
    return {"code": code.code, "language": request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")}
