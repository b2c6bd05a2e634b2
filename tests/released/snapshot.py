"""`python -m tests.released.snapshot COMMIT SCRIPT` runs a release's own code, and keeps what it stored."""

import gzip
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.programs import initdb, postgres

HERE = Path(__file__).parent


def snapshot(commit, script, checkout):
    def run(database=""):
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(checkout),
            "DJANGO_SETTINGS_MODULE": "chickenfoot_site.settings",
            "CHICKENFOOT_DATA_DIR": str(checkout / "data"),
            "DATABASE_URL": database,
        }
        return subprocess.check_output([sys.executable, "-P", HERE / script], cwd=checkout, env=environment)

    def keep(name, content):
        (HERE / commit / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    subprocess.run(["tar", "-xC", checkout], input=subprocess.check_output(["git", "archive", commit]), check=True)
    (HERE / commit).mkdir(exist_ok=True)

    keep("sqlite.json", run())
    with closing(sqlite3.connect(checkout / "data/chickenfoot.sqlite3")) as site:
        keep("sqlite.sql", "\n".join(site.iterdump()).encode())
    with postgres() as server:
        keep("postgresql.json", run(server.url))
        keep(
            "postgresql.sql", subprocess.check_output([Path(initdb()).resolve().with_name("pg_dump"), "-O", server.url])
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        snapshot(*sys.argv[1:], Path(folder))
