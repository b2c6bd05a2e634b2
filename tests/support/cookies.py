"""The names of the site's cookies, which follow from its key."""

from django.conf import settings

SESSION, CSRF, LANGUAGE = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME


def named(cookies, ending):
    """The whole of one, as a header has it, for a site with another key."""
    (name,) = [name for name in cookies if name.endswith(ending)]
    return f"{name}={cookies[name]}"
