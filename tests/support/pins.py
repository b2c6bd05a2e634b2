"""The locked packages that the site needs to run. As a program, it writes them into start.py."""

import re
import subprocess
import sys

from tests.support.programs import ROOT

START = ROOT / "chickenfoot_site/start.py"


def start_with_pins():
    command = ["pip", "compile", "pyproject.toml", "--quiet", "--universal", "--python-version", "3.11"]
    command += ["--constraint", "requirements.lock", "--no-annotate", "--no-header"]
    pins = subprocess.check_output([sys.executable, "-m", "uv", *command], cwd=ROOT, text=True).splitlines()
    lines = ['requires-python = ">=3.11"', "dependencies = [", *(f'  "{pin}",' for pin in pins), "]"]
    block = "".join(f"# {line}\n" for line in ["/// script", *lines, "///"])
    return re.sub(r"# /// script\n.*?# ///\n", block, START.read_text(), flags=re.DOTALL)


if __name__ == "__main__":
    START.write_text(start_with_pins())
