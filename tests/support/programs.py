"""Other programs that tests drive. Each is a private instance on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each test worker has its own, and goes round them from a point that another run is unlikely to be at.
_PORTS_EACH = 1000
_first_port = 20_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 12 * _PORTS_EACH
_ports = (_first_port + step % _PORTS_EACH for step in count(os.getpid() * 331))


def need(title, *names, also_in=()):
    """The program's path. Without it the test is skipped, or fails under CI."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    reason = f"{title} is not installed (no {names[0]} on PATH)"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    """Below those that the system hands out, or any connection could take it before its server has started."""
    for port in islice(_ports, _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("Every one of this test worker's ports is taken")


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Daemon:
    def __init__(self, command, is_up, stop_signal=15, **options):
        self.command, self.is_up, self.stop_signal, self.options = command, is_up, stop_signal, options

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT, **self.options
        )
        wait_for(lambda: self.process.poll() is not None or self.is_up())
        assert self.process.poll() is None, f"{self.command[0]} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)


@contextmanager
def _running(daemon, url):
    daemon.url = url
    daemon.start()
    try:
        yield daemon
    finally:
        daemon.stop()


def redis():
    port = free_port()
    command = [need("Redis", "redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return _running(Daemon(command, lambda: is_listening(port)), f"redis://127.0.0.1:{port}/0")


def initdb():
    return need("PostgreSQL", "initdb", also_in=sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


@contextmanager
def postgres(*options):
    tools, port = Path(initdb()).resolve().parent, str(free_port())
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        setup = [tools / "initdb", "-D", folder, "-U", "hen", "-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync"]
        subprocess.run(setup, user=user, cwd=folder, check=True, capture_output=True)
        daemon = Daemon(
            [tools / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", "", *options],
            lambda: subprocess.run([tools / "pg_isready", "-q", "-h", "127.0.0.1", "-p", port]).returncode == 0,
            stop_signal=2,
            user=user,
            cwd=folder,
        )
        with _running(daemon, f"postgres://hen@127.0.0.1:{port}/postgres"):
            yield daemon
