"""What makes restored players who they were: the secret key. The site's own settings travel with it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management.base import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from dotenv import dotenv_values

from games.hosting._services import backup_file, drafts, retention

_SESSIONS_TRIED = 20


class Identity(NamedTuple):
    key: str | None  # None if it is lost.
    portable: dict[str, str]
    left_out: list[str]


def of(original: Path, copy: Path, database: BaseDatabaseWrapper) -> Identity:
    if extras := backup_file.extras_in(copy):
        return _with_settings(extras[backup_file.KEY], extras)
    # A site's own file, or an earlier version's backup. Both may still lie in their data folder.
    beside = original.resolve().parent
    folders = [beside, beside.parent] if beside.name == retention.folder().name else [beside]
    theirs = _keys_in([folder / settings.SECRET_KEY_FILE.name for folder in folders])
    replaced = _keys_in(sorted(settings.DATA_DIR.glob(_replaced_name("*"))))
    key = _signer(database, [*theirs.values(), settings.SECRET_KEY, *replaced.values()])
    home = next((file.parent for file, its_key in theirs.items() if its_key == key), None)
    return _with_settings(key, _settings_in(home) if home else {})


def require_usable(identity: Identity) -> None:
    """Under another key the restored site would sign everyone out, and a guest cannot sign in again."""
    if identity.key not in (None, settings.SECRET_KEY) and _key_in_file() != settings.SECRET_KEY:
        raise CommandError(
            f"Nothing was restored: {settings.SETTINGS_MODULE}, which DJANGO_SETTINGS_MODULE names, sets a SECRET_KEY "
            "that is not the backup's. Take that line out, then restore again."
        )


def refuse_a_backup_put_in_place() -> None:
    """For `serve`, when a host has copied one over the database. Under its own key it is simply the site."""
    if backup_file.TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT value FROM {backup_file.TABLE} WHERE name = %s", [backup_file.KEY])
            if cursor.fetchone() != (settings.SECRET_KEY,):
                file = connection.settings_dict["NAME"]
                raise CommandError(
                    f"{file} is a backup, which would sign everyone out if it were served as it is. "
                    f'Run: chickenfoot restore --replace "{file}"'
                )


@contextmanager
def installed(identity: Identity, folder: Path) -> Iterator[None]:
    """Undone if the block fails. `folder` is for drafts, on the data folder's disk."""
    changes = {}
    if identity.key and identity.key != _key_in_file():
        changes[settings.DATA_DIR / _replaced_name(retention.stamp(timezone.now()))] = _key_in_file().encode()
        changes[settings.SECRET_KEY_FILE] = identity.key.encode()
    if lines := _new_lines(identity.portable):
        before = settings.SETTINGS_FILE.read_bytes() if settings.SETTINGS_FILE.exists() else b""
        changes[settings.SETTINGS_FILE] = before + f"\n# From the restored backup\n{lines}".encode()
    # Both versions are written first, so that neither changing nor undoing needs room on the disk.
    steps = [(file, folder / f"new-{file.name}", folder / f"old-{file.name}") for file in changes]
    for (file, new, old), contents in zip(steps, changes.values(), strict=True):
        new.touch(mode=0o600)
        new.write_bytes(contents)
        drafts.sync(new)
        if file.exists():
            shutil.copy(file, old)
    try:
        for file, new, _old in steps:
            new.replace(file)
        drafts.sync_folder(settings.DATA_DIR)
        yield
    except BaseException:
        for file, new, old in reversed(steps):
            if new.exists():
                continue
            if old.exists():
                old.replace(file)
            else:
                file.unlink()
        raise


def _with_settings(key: str | None, found: dict[str, str]) -> Identity:
    """What this computer has set already stays."""
    unset = {name: value for name, value in found.items() if not backup_file.is_set(name)}
    portable = {name: value for name, value in unset.items() if name in backup_file.PORTABLE}
    return Identity(key, portable, [name for name in backup_file.LEFT_OUT if name in unset])


def _new_lines(values: dict[str, str]) -> str:
    quoted = {name: value.replace("\\", "\\\\").replace("'", "\\'") for name, value in values.items()}
    return "".join(f"{name}='{value}'\n" for name, value in quoted.items())


def _signer(database: BaseDatabaseWrapper, keys: list[str]) -> str | None:
    """The one that signed the latest sign-ins. With none to go by, the first."""
    latest = Session.objects.using(database.alias).order_by("-expire_date")[:_SESSIONS_TRIED]
    for session in latest:
        for key in keys:
            with suppress(signing.BadSignature):
                signing.loads(session.session_data, key, SessionStore().key_salt, fallback_keys=[])
                return key
    return None if latest else keys[0]


def _keys_in(files: list[Path]) -> dict[Path, str]:
    found = {}
    for file in files:
        with suppress(OSError, UnicodeError):
            if key := file.read_text("utf-8-sig").strip():
                found[file] = key
    return found


def _settings_in(folder: Path) -> dict[str, str]:
    try:
        written = dotenv_values(folder / settings.SETTINGS_FILE.name, interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeError):
        return {}
    return {name.upper(): value.strip(settings.SETTINGS_FILE_QUOTES) for name, value in written.items() if value}


def _key_in_file() -> str:
    return str(settings.SECRET_KEY_FILE.read_text().strip())


def _replaced_name(stamp: str) -> str:
    return f"{settings.SECRET_KEY_FILE.name}.before-{stamp}"
