import os
import subprocess
import sys

from tests.support.programs import ROOT, postgres


def test_the_races_come_out_the_same_on_postgresql():
    with postgres() as database:
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/services/test_races.py"],
            cwd=ROOT,
            env={**os.environ, "TEST_DATABASE_URL": database.url},
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout
