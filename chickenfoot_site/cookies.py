"""The site's cookies, where Django's own handling of them would lose someone."""

from django.conf import global_settings, settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.common.http import View
from games.players.logins import Login, session_key


class Sessions(SessionMiddleware):
    """Only a sign-out ends the cookie. One that is unknown here may be in a backup that is yet to be restored."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class _MessageCookie(CookieStorage):
    cookie_name = f"{settings.COOKIE_PREFIX}messages"


class Messages(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)


def adopt_earlier(get_response: View) -> View:
    """Browsers that signed in to 0.2 hold its cookies under Django's usual names.

    Those may as well be another program's, so they count only if they sign someone in here, and are never changed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        cookies = request.COOKIES
        if settings.SESSION_COOKIE_NAME in cookies or not session_key(request) or not Login(request).read():
            return get_response(request)
        ages = {}
        for kind in ("SESSION", "CSRF", "LANGUAGE"):
            earlier, name = (getattr(each, f"{kind}_COOKIE_NAME") for each in (global_settings, settings))
            if earlier in cookies and name not in cookies:
                cookies[name], ages[name] = cookies[earlier], getattr(settings, f"{kind}_COOKIE_AGE")
        response = get_response(request)
        for name in ages.keys() - response.cookies.keys():
            flags = {"secure": request.is_secure(), "httponly": name == settings.SESSION_COOKIE_NAME}
            response.set_cookie(name, cookies[name], ages[name], samesite="Lax", **flags)
        return response

    return middleware
