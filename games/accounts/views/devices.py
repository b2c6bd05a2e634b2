"""Adding a device: by a personal link, by a code from another device, or from the site's old address."""

from math import ceil

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from games.accounts import device_codes, links
from games.accounts.views.signing_in import sign_in_as
from games.common import rate_limits
from games.common.http import PlayerRequest, refusal_as_message, remember_language, signed_in
from games.common.site import address_for_invites, qr_code
from games.models.codes import spaced_code
from games.players.permissions import Can, require


def use_link(request: HttpRequest, handle: str) -> HttpResponse:
    person, is_posted = links.owner_of_link(handle), request.method == "POST"
    if person is None:
        return render(request, "accounts/people/link_ended.html", status=404)
    is_right = is_posted and links.is_secret(person, request.POST.get("secret", ""))
    if is_right:
        with refusal_as_message(request):
            return sign_in_as(request, person, reverse("home"))
    context = {"person": person, "needs_secret": True, "is_cut_short": is_posted and not is_right}
    return render(request, "accounts/devices/welcome.html", context)


@login_required
def show_code(request: PlayerRequest, person_id: int | None = None) -> HttpResponse:
    """Their own, or a carer's for someone whom they look after."""
    person = request.user if person_id is None else get_object_or_404(request.user.dependants, pk=person_id)
    key = request.session.session_key or ""
    if request.method == "POST":
        with refusal_as_message(request):
            device_codes.make(person, request.user, key)
        return redirect(request.path)
    last, site_url = device_codes.latest(person, key), address_for_invites(request)
    last = None if last and last.is_for_moving else last
    context = {"person": person, "site_url": site_url, "is_used": bool(last and last.person)}
    if code := last and device_codes.find(last.code):
        context |= {
            "code": spaced_code(code.code),
            "qr_code": qr_code(site_url + reverse("use_device_code", args=[code.code])),
            "minutes": ceil((code.ends_at - timezone.now()).total_seconds() / 60),
        }
    return render(request, "accounts/devices/code.html", context)


def use_code(request: HttpRequest, typed: str) -> HttpResponse:
    """Only the tap uses it up, and not a camera's or a messenger's preview."""
    code = device_codes.find(typed)
    rate_limits.require_guess(request, is_right=code is not None)
    if code and (person := code.person):
        if request.method != "POST":
            return render(request, "accounts/devices/welcome.html", {"person": person})
        with refusal_as_message(request):
            require(person, Can.SIGN_IN)
            if device_codes.spend(code):
                return sign_in_as(request, person, _destination(request), code.session_key)
    return render(request, "accounts/devices/code_ended.html", status=404)


def moved(request: HttpRequest) -> HttpResponse:
    """Where the old address sends a browser. Both then have one session, so a sign-out at either holds for both."""
    typed, destination = request.GET.get("code", ""), _destination(request)
    response, code = HttpResponseRedirect(destination), device_codes.find(typed)
    if not (typed and rate_limits.count_guess(request, is_right=code is not None) and code):
        return response
    here = signed_in(request)
    if not code.is_for_moving or (here and here.pk != code.person_id):
        return redirect(f"{reverse('use_device_code', args=[code.code])}?{urlencode({'next': destination})}")
    if device_codes.spend(code) and not here:
        request.session = SessionStore(code.session_key)
        request.session.modified = bool(request.session.keys())  # Which has its cookie set.
        if (language := request.GET.get("language", "")) in dict(settings.LANGUAGES):
            remember_language(response, language)
    return response


def _destination(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else reverse("home")
