"""The site's own row, for pages. Whatever decides or stores something reads `Site.current()` instead."""

from typing import cast

from django.core.cache import cache

from games.models import Site

_KEY = "site"
_SECONDS = 60  # How far a worker can lag while Redis is down.


def cached_site() -> Site:
    return cast(Site, cache.get_or_set(_KEY, Site.current, _SECONDS))


def forget_site() -> None:
    cache.delete(_KEY)
