"""The `chickenfoot` command in a process of its own, with a data folder of its own, as a host runs it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.support.pages import Page
from tests.support.programs import ROOT, free_port, is_listening, wait_for
from tests.support.tables import PASSWORD


class Installation:
    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **environment):
        self.data, self.command = folder, command
        self.database = folder / "chickenfoot.sqlite3"
        self.environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(folder), **environment}

    def run(self, *arguments, **environment):
        command, environment = [*self.command, *arguments], self.environment | environment
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    @contextmanager
    def serving(self, *arguments, stop=signal.SIGTERM):
        port, log = free_port(), self.data.with_suffix(".log")
        with log.open("w") as out:
            command = [*self.command, "serve", "--port", str(port), *arguments]
            process = subprocess.Popen(command, env=self.environment, stdout=out, stderr=out, umask=0o022)
        try:
            wait_for(lambda: process.poll() is not None or ("Ctrl+C" in log.read_text() and is_listening(port)), 120)
            assert process.poll() is None, log.read_text()
            yield Running(port, log.read_text())
        finally:
            process.send_signal(stop)
            process.wait(60)
        assert "Traceback" not in log.read_text(), log.read_text()


class Running:
    def __init__(self, port, greeting):
        self.port, self.greeting, self.url = port, greeting, f"http://127.0.0.1:{port}"

    @property
    def host_path(self):
        return re.search(r"/host/\w+/", self.greeting)[0]

    def browser(self):
        return httpx.Client(base_url=self.url, trust_env=False, follow_redirects=True, timeout=60)


def submit(browser, path, **fields):
    (token, *_) = Page(browser.get(path).text).values("[name=csrfmiddlewaretoken]")
    return browser.post(path, data={**fields, "csrfmiddlewaretoken": token})


def sign_up(browser, name, path="/accounts/signup/"):
    return submit(browser, path, username=name, password1=PASSWORD, password2=PASSWORD)
