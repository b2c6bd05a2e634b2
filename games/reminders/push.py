"""Web Push: the site's key, the services that it will post to, and one message to one browser."""

import logging
import re
from base64 import urlsafe_b64decode
from contextlib import closing
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.crypto import salted_hmac

from games.common.site import is_this_machine_only
from games.models import Subscription
from games.models.reminders import MAX_ENDPOINT_LENGTH

if TYPE_CHECKING:
    from webpush import WebPush

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0
# The browser supplies the address, so without this list a player could have the server post anywhere.
_ENDPOINT = re.compile(
    r"https://(?P<host>fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+(\.[a-z0-9-]+)*\.(push\.apple\.com|notify\.windows\.com))(:443)?(?P<path>/[!-~]*)"
)


def is_installed() -> bool:
    """It has no wheel for some computers. It is also large, so it is imported only once someone wants it."""
    return find_spec("webpush") is not None


def is_known_service(endpoint: str) -> bool:
    return len(endpoint) <= MAX_ENDPOINT_LENGTH and bool(_ENDPOINT.fullmatch(endpoint))


def are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    if not (re.fullmatch(r"[\w-]{87}=?", p256dh, re.ASCII) and re.fullmatch(r"[\w-]{22}(==)?", auth, re.ASCII)):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{p256dh}="))
    except ValueError:
        return False
    return True


def public_key() -> str:
    vapid = _sender().vapid
    return str(vapid.get_application_server_key(vapid.public_key))


def _sender() -> "WebPush":
    from webpush import WebPush

    # Apple refuses a subject that is not on the internet.
    host = "" if is_this_machine_only(settings.PUBLIC_URL) else urlsplit(settings.PUBLIC_URL).hostname
    return WebPush(*_keys(settings.SECRET_KEY), subscriber=f"chickenfoot@{host or 'example.org'}")


@cache
def _keys(secret: str) -> tuple[bytes, bytes]:
    """From the secret key, so that every worker has the same pair, and a backup carries it."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

    seed = salted_hmac("VAPID", "", secret, algorithm="sha256").digest()
    key = ec.derive_private_key(int.from_bytes(seed) >> 1, ec.SECP256R1())  # Halved, to be below the curve's order.
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private, key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def send(to: Subscription, message: dict[str, str], lasts: timedelta) -> bool:
    """Returns whether the subscription still stands. It waits on the network, and follows no redirect."""
    from webpush import WebPushSubscription

    if not (address := _ENDPOINT.fullmatch(to.endpoint)):
        return False
    browser = WebPushSubscription.model_validate(
        {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    )
    sealed = _sender().get(message, browser, ttl=max(1, int(lasts.total_seconds())))
    headers = {name: str(value) for name, value in sealed.headers.items()} | {"urgency": "high"}
    try:
        with closing(HTTPSConnection(address["host"], timeout=TIMEOUT_SECONDS)) as service:
            service.request("POST", address["path"], sealed.encrypted, headers)
            status = service.getresponse().status
    except (OSError, HTTPException) as error:
        logger.warning("A reminder did not reach %s: %r", address["host"], error)
        return True
    is_gone = status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
    if status >= HTTPStatus.MULTIPLE_CHOICES and not is_gone:
        logger.warning("%s refused a reminder, with status %d", address["host"], status)
    return not is_gone
