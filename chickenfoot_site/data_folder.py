"""The folder that holds a site's database, secret key, settings and backups."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from games.common.outages import is_disk_full

AS_A_HOST = "CHICKENFOOT_STARTED_AS_A_HOST"  # Set by start.py, for itself and its workers.
_PRIVATE = 0o600
_FIRST_SETTINGS = """\
# Chicken Foot's settings. To use one, take away its "# ", fill it in, save, and start the site again.

# The address that a tunnel or a proxy gives the site, beginning with https://
# CHICKENFOOT_PUBLIC_URL=

# A mail account, for sending password resets, such as smtp+tls://hens@example.org:password@mail.example.org:587
# EMAIL_URL=
"""


def open_data_folder(checkout: Path | None) -> Path:
    folder = Path(_named() or _usual(checkout)[0]).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / "secret_key").exists():
            _write_once(folder / "settings.txt", _FIRST_SETTINGS)
            _write_once(folder / "secret_key", secrets.token_urlsafe(50))
    except OSError as error:
        if is_disk_full(error):
            raise ImproperlyConfigured(f"the disk that holds {folder} is full. Make room, and try again.") from None
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). Name another in CHICKENFOOT_DATA_DIR."
        ) from None
    _shut_others_out(folder / "secret_key", folder / "settings.txt")
    return folder.resolve()  # Only now: a Python from the Windows Store has made it somewhere else.


def other_site(checkout: Path | None) -> Path | None:
    """The folder that another way of starting would use, if there is a site in it and none was named."""
    if _named():
        return None
    other = _usual(checkout)[1].resolve()
    address = f"{(other / 'chickenfoot.sqlite3').as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        return other if database.execute("SELECT 1 FROM games_player").fetchone() else None
    return None


def _named() -> str:
    return os.environ.get("CHICKENFOOT_DATA_DIR", "").strip()


def _usual(checkout: Path | None) -> tuple[Path, Path]:
    """This command's folder, and the other. A host's is outside the code's folder, which an upgrade may replace."""
    hosts, developers = user_data_path("chickenfoot", appauthor=False), (checkout or Path.cwd()) / ".data"
    return (developers, hosts) if checkout and AS_A_HOST not in os.environ else (hosts, developers)


def keep_private(database: Path) -> None:
    """Whatever its folder allows. SQLite would make it readable by all, and gives its log the same mode."""
    with suppress(OSError):  # It exists, or else opening it will say what is wrong.
        database.touch(_PRIVATE, exist_ok=False)
    _shut_others_out(database, Path(f"{database}-wal"), Path(f"{database}-shm"))


def _shut_others_out(*files: Path) -> None:
    for file in files:
        with suppress(OSError):  # It is not there, or belongs to someone else.
            file.chmod(_PRIVATE)


def _write_once(file: Path, text: str) -> None:
    # Linked into place whole, so that two processes starting together agree on one key.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(_PRIVATE)
        with draft.open("w") as out:
            out.write(text)
            out.flush()
            os.fsync(out.fileno())
        with suppress(FileExistsError):
            os.link(draft, file)
