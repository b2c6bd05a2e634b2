"""Runs pytest against a private PostgreSQL."""

import os
import subprocess
import sys

from tests.support.programs import postgres

if __name__ == "__main__":
    with postgres("-c", "fsync=off") as database:
        environment = {**os.environ, "TEST_DATABASE_URL": database.url}
        sys.exit(subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment).returncode)
