"""The settings as given, checked. A refusal names the setting and never repeats it, since it may hold a password."""

import importlib
import ipaddress
import math
import os
import re
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit
from urllib.request import url2pathname

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

IN_THE_FILE = (
    "CHICKENFOOT_PACE",
    "CHICKENFOOT_PUBLIC_URL",
    "DATABASE_URL",
    "EMAIL_FROM",
    "EMAIL_URL",
    "FORWARDED_ALLOW_IPS",
    "REDIS_URL",
)
_LOG_IN = re.compile(r"(?P<start>[^/]+//[^:/?#]*:)(?P<password>.*)(?P<rest>@[^@]*)")
# What that takes for a password, when the last @ is really in a query: a port or a host, a path, and the query's start.
_AT_IN_A_QUERY = re.compile(r"(\d+|[^/?#]*@[^/?#@]*)(/[^?#]*)?\?\w+=[^#]*")
CURLY_QUOTES = "\u201c\u201d\u2018\u2019"  # As TextEdit types them.
_WEB_PORTS = {"http": 80, "https": 443}
_TLS_PORT, _STARTTLS_PORT, _SMTP_PORT = 465, 587, 25


def read_file(file: Path) -> None:
    """Into the environment, beneath what is there. No shell reads it, so a $ is only a $."""
    try:
        with file.open(encoding="utf-8-sig") as text:
            lines = [line for line in parse_stream(text) if line.key or line.error]
    except FileNotFoundError:
        lines = []
    except OSError as error:
        raise ImproperlyConfigured(f"{file} cannot be read ({error.strerror}).") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{file} must be saved as plain UTF-8 text.") from None
    if (misnamed := Path(f"{file}.txt")).exists():  # Windows hides the ending that Notepad adds.
        raise ImproperlyConfigured(f"{misnamed} would not be read. Move its lines to {file.name}, and delete it.")
    for line in reversed(lines):  # So that the last of two counts.
        name, typed = (line.key or "").upper(), line.original.string
        if name not in IN_THE_FILE or line.value is None:
            number = line.original.line + typed.count("\n", 0, len(typed) - len(typed.lstrip()))
            raise ImproperlyConfigured(
                f"line {number} of {file} must be NAME=value, with one of these names: {', '.join(IN_THE_FILE)}."
                + " The data folder can be named only in the environment." * (name == "CHICKENFOOT_DATA_DIR")
            )
        os.environ[name] = os.environ.get(name, "").strip() or line.value.strip(CURLY_QUOTES)


def setting(name: str, *schemes: str) -> str:
    value: str = environ.Env().str(name, default="").strip()
    if not (value and schemes):
        return value
    scheme, slashes, rest = value.partition("://")
    if scheme.lower() not in schemes or not slashes:
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    url = f"{scheme.lower()}://{rest}"
    # People paste a password as it is, and its # or / would end the address there.
    if (found := _LOG_IN.fullmatch(url)) and not _AT_IN_A_QUERY.fullmatch(found["password"]):
        return found["start"] + quote(found["password"], safe="%") + found["rest"]
    return url


def pace(text: str) -> float:
    try:
        number = float(text.replace(",", ".") or 1)
    except ValueError:
        number = math.nan
    if not 0 <= number <= 100:
        raise ImproperlyConfigured(f"CHICKENFOOT_PACE must be a number from 0 to 100, such as 0.5, not {text!r}")
    return number


def public_url(url: str) -> str:
    """Spelt as a browser spells an origin."""
    if not url:
        return ""
    name, example = "CHICKENFOOT_PUBLIC_URL (or --public-url)", "https://dominoes.example.org"
    parts = _split(name, url, example)
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(f"{name} must have no path or user name: the site needs all of one like {example}")
    host = (parts.hostname or "").encode("idna").decode()
    port = "" if parts.port in (None, _WEB_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def database(url: str) -> dict[str, Any]:
    return _sqlite(url) if url.startswith("sqlite") else _postgres(url)


def _sqlite(url: str) -> dict[str, Any]:
    if url == "sqlite://:memory:":
        return dict(environ.Env.db_url_config(url))
    host, _, path = url.removeprefix("sqlite://").partition("/")
    if host not in ("", "localhost") or not path.partition("?")[0] or "#" in path:
        raise ImproperlyConfigured(
            "DATABASE_URL must name its file after three slashes, such as sqlite:///site.db, or sqlite:////srv/site.db "
            "for a full path. Write a # as %23."
        )
    found = dict(environ.Env.db_url_config(f"sqlite:///{path}"))
    if found["NAME"] != ":memory:":
        file = Path(found["NAME"]).expanduser().resolve()
        if file.is_dir() or not file.parent.is_dir():
            raise ImproperlyConfigured(f"DATABASE_URL must name a file in a folder that exists, which {file} is not.")
        found["NAME"] = str(file)
    return found


def _postgres(url: str) -> dict[str, Any]:
    try:
        found = dict(environ.Env.db_url_config(url))
    except ValueError:
        found = {}
    if not (found.get("NAME") or found.get("OPTIONS", {}).get("service")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@127.0.0.1:5432/chickenfoot")
    _require("DATABASE_URL", "psycopg", "PostgreSQL's own client library, libpq")
    return found


def redis_url(url: str) -> str:
    if url:
        if not url.startswith("unix"):
            _split("REDIS_URL", url, "redis://127.0.0.1:6379/0", needs_host=False)
        _require("REDIS_URL", "channels_redis", "the Python package channels-redis")
        from redis import ConnectionPool  # Here, since it is slow to load.

        try:
            ConnectionPool.from_url(url).make_connection()  # Which does not connect yet.
        except (TypeError, ValueError):
            raise ImproperlyConfigured("REDIS_URL has an option after its ? that Redis does not take.") from None
    return url


def check_proxies(text: str) -> None:
    """uvicorn reads it. Believing no proxy, the site would send every HTTPS request round in a circle."""
    for entry in text.split(","):
        with suppress(ValueError):
            if entry.strip() in ("", "*") or entry.strip().startswith("/") or ipaddress.ip_network(entry.strip()):
                return
    raise ImproperlyConfigured("FORWARDED_ALLOW_IPS must be IP addresses or networks, with commas between them.")


def mail(url: str) -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    is_smtp = url.startswith("smtp")
    parts = _split("EMAIL_URL", url, "smtp+tls://user:password@mail.example.org:587", needs_host=is_smtp)
    found = dict(environ.Env.email_url_config(url))
    if is_smtp:
        return found | _smtp_security(parts, found)
    return found | {"EMAIL_FILE_PATH": _mail_folder(parts)} if parts.scheme == "filemail" else found


def _smtp_security(parts: SplitResult, given: dict[str, Any]) -> dict[str, Any]:
    says_tls_at_once = bool(parts.scheme == "smtps" or given.get("EMAIL_USE_SSL"))
    port = parts.port or (
        _TLS_PORT if says_tls_at_once else _STARTTLS_PORT if given.get("EMAIL_USE_TLS") else _SMTP_PORT
    )
    # On these three ports the port decides, since the other way of starting TLS could only fail.
    is_at_once = port == _TLS_PORT or (says_tls_at_once and port not in (_STARTTLS_PORT, _SMTP_PORT))
    # Each mail holds a reset link, so only a relay on this computer that takes no password is spared TLS.
    needs_tls = bool(parts.password) or not _is_this_computer(parts.hostname or "")
    is_secure = says_tls_at_once or bool(given.get("EMAIL_USE_TLS", needs_tls))
    found: dict[str, Any] = {
        "EMAIL_PORT": port,
        "EMAIL_USE_SSL": is_at_once,
        "EMAIL_USE_TLS": is_secure and not is_at_once,
    }
    if parts.scheme == "smtps" and is_at_once and port != _TLS_PORT:
        found["EMAIL_BACKEND"] = "chickenfoot_site.backends.EitherTLS"
    return found


def _is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _mail_folder(parts: SplitResult) -> str:
    """django-environ drops the slash that begins the path."""
    if parts.netloc not in ("", "localhost") or not parts.path.strip("/") or parts.fragment:
        raise ImproperlyConfigured(
            "EMAIL_URL must give its folder's full path, such as filemail:///srv/mail. Write a # as %23."
        )
    return url2pathname("/" + parts.path.lstrip("/"))


def sender(address: str, mail_user: str) -> str:
    is_one_word = len(address.split()) == 1  # A relay on the same machine adds its own domain.
    if address and not is_one_word and ("@" not in parseaddr(address)[1] or "\n" in address):
        raise ImproperlyConfigured("EMAIL_FROM must be an address, such as hens@example.org")
    return address or (mail_user if "@" in mail_user else "chickenfoot@localhost")


def _split(name: str, url: str, example: str, *, needs_host: bool = True) -> SplitResult:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        is_sound = parts.port != 0 and re.fullmatch(r"[\w.:%-]*", host) and (host or not needs_host)
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ImproperlyConfigured(f"{name} has a mistake in its host or port. It must look like {example}")
    return parts


def _require(name: str, module: str, what: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise ImproperlyConfigured(f"{name} needs {what}, which this computer lacks. Install it first.") from None
