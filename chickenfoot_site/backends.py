"""What the settings plug into Django and Channels, where their own parts do not suit this site."""

import logging
import os
import re
import ssl
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer
from django.contrib.auth.hashers import Argon2PasswordHasher, ScryptPasswordHasher
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.core.mail.backends.smtp import EmailBackend
from redis import RedisError
from servestatic.storage import CompressedManifestStaticFilesStorage

_SWEEP_SECONDS = 10
# What lets its holder in: a table's, pad's, evening's or device's code, a club's invitation or calendar, the set-up
# link, a link that hands someone over or was mailed, the password in a URL.
_SECRET = re.compile(
    r"(?:(?<=/games/)|(?<=/pads/)|(?<=/host/)|(?<=/device/))[^/\s]{9,}"
    r"|(?:(?<=/clubs/join/)|(?<=/reset/key/)|(?<=/people/care/)|(?<=/accounts/address/))[^/\s]+"
    r"|(?:(?<=/clubs/calendar/)|(?<=/reminders/mail/))[^/\s]+|(?<=/evenings/)[^/\s]{9,}(?:/keep/[^/\s]+)?"
    r"|(?<=://)[^/@\s]*:[^/@\s]+(?=@)"
)
logger = logging.getLogger(__name__)

RETRY_SECONDS = 5.0


def _give_way_to_games() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not just this thread.
        os.nice(10)


_thread = ThreadPoolExecutor(1, "passwords", _give_way_to_games)


class OneAtATime(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()


class ScryptOneAtATime(ScryptPasswordHasher):
    """It verifies by encoding."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        return _thread.submit(super().encode, *args, **kwargs).result()


class EitherTLS(EmailBackend):
    """For smtps:// on an unusual port. It means TLS from the first byte, but people also use it for STARTTLS."""

    def open(self) -> bool | None:
        try:
            return super().open()
        except ssl.SSLError as error:
            if error.reason != "WRONG_VERSION_NUMBER":  # Which is how a greeting in plain text is reported.
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()


class InMemoryLayer(InMemoryChannelLayer):
    """Channels sweeps every channel on each message, which would make a move cost more as tables are added."""

    _swept_at = 0.0

    def __init__(self) -> None:
        super().__init__(group_expiry=365 * 24 * 3600)  # A tablet may stay on one page for days.

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Without a task for each listener: putting a broadcast in a queue never waits."""
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # `serve` collects the files. Under another server with nothing collected, the plain ones still work.
        return super().stored_name(name) if self.hashed_files else name


class NoSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET.sub("***", record.getMessage()), None
        return True


class _Stores:
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        self.redis = RedisCache(server, params)
        self.memory = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self.retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                self.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis did not answer, so this worker counts limits by itself for now: %r", error)
        return getattr(self.memory, method)(*args, **kwargs)


# Django makes a backend for each request, and each would open a connection of its own.
_stores: dict[str, _Stores] = {}


def _passed_on(method: str) -> Any:
    return lambda self, *args, **kwargs: self.stores.call(method, *args, **kwargs)


class RedisOrMemory(BaseCache):
    """While Redis is down each worker counts by itself, so that people can sign in and guesses are still limited."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.stores = _stores.get(server) or _stores.setdefault(server, _Stores(server, params))

    add, get, set, touch, incr, delete, clear = map(
        _passed_on, ["add", "get", "set", "touch", "incr", "delete", "clear"]
    )
