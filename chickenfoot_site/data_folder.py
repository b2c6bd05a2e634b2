"""The folder that holds a site's database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_data_folder(checkout: Path | None) -> Path:
    default = checkout / ".data" if checkout else user_data_path("chickenfoot", appauthor=False)
    folder = Path(os.environ.get("CHICKENFOOT_DATA_DIR", "").strip() or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / "secret_key").exists():
            _write_secret_key(folder)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). Name another in CHICKENFOOT_DATA_DIR."
        ) from None
    return folder


def _write_secret_key(folder: Path) -> None:
    # Linked into place whole, so that two processes starting together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, folder / "secret_key")
