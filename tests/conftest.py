import gc

import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from games.accounts import people
from games.common.outages import this_worker
from games.common.site import _KEY
from games.live import tasks
from games.models import Player, Site
from games.players.services import make_guest
from tests.support import push
from tests.support.certificates import self_signed
from tests.support.clubs import club_of
from tests.support.daily import deal_on
from tests.support.servers import ServerProcess, ServerThread
from tests.support.tables import PASSWORD, start_game

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")
gc.set_threshold(50_000)  # After `servers` has loaded the site, which collects far more often.

# These are about the network, threads, who may open a page, or how it looks.
SAME_ON_ANY_DATABASE = (
    "browser/",
    "hosting/test_deploy.py",
    "hosting/test_wifi_only.py",
    "lesson/",
    "live/test_moves_first.py",
    "live/test_polling.py",
    "management/test_slow_clients.py",
    "moderation/test_access.py::test_each_action_needs",
    "pads/test_large_files.py",
    "site/test_french.py",
    "tables/render/",
    "tables/test_hidden_tiles.py",
    "tables/test_page.py",
)


@pytest.hookimpl(tryfirst=True)  # Before `-m` picks among them.
def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "served"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        uses_database = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
        if uses_database and not item.nodeid.removeprefix("tests/").startswith(SAME_ON_ANY_DATABASE):
            item.add_marker(pytest.mark.database)


@pytest.fixture(autouse=True)
def _fresh_worker():
    this_worker.awake_since, this_worker.has_run_out_of_room = timezone.now(), False
    cache.clear()


@pytest.fixture
def site_row_cached(db):
    """As on a running site, where it is read once a minute and not once a page."""
    cache.set(_KEY, Site.current(), None)


@pytest.fixture
def ada(db):
    return Player.objects.create_user("Ada", PASSWORD)


@pytest.fixture
def bo(db):
    return Player.objects.create_user("Bo", PASSWORD)


@pytest.fixture
def cy(db):
    return Player.objects.create_user("Cy", PASSWORD)


@pytest.fixture
def guest(db):
    return make_guest("Gus")


@pytest.fixture
def gran(ada):
    """Looked after by Ada, as `kid` is."""
    return people.add(ada, "Grandma", is_child=False)


@pytest.fixture
def kid(ada):
    return people.add(ada, "Tom", is_child=True)


@pytest.fixture
def table(ada, bo):
    """Ada has opened with 6-6. Bo is to move, and can play 6-2 or 6-3."""
    return start_game(ada, bo, hands="6-6 6-1 5-4 3-3 2-0 | 6-2 6-3 4-1 5-0 1-1")


@pytest.fixture
def club(ada, bo, cy):
    """Kept by Ada, with Bo and Cy in it."""
    return club_of(ada, bo, cy)


@pytest.fixture
def deal(db):
    """Today's, and always with the same tiles."""
    return deal_on()


@pytest.fixture
def browse(db):
    """A test client that is signed in as the player, or not at all."""

    def browse(player=None):
        client = Client()
        if player:
            client.force_login(player)
        return client

    return browse


@pytest.fixture
def site(transactional_db, settings):
    """The real server on a thread of this process, so that a test can patch it and set its clock."""
    settings.PACE = 0
    with ServerThread() as server:
        yield server


@pytest.fixture
def quick_beats(monkeypatch):
    """Ask for this before `site`."""
    monkeypatch.setattr(tasks, "HEARTBEAT_SECONDS", 0.05)


@pytest.fixture
def served(transactional_db, tmp_path):
    """`chickenfoot serve` in a process of its own, on the test database."""
    with ServerProcess(tmp_path) as server:
        yield server


@pytest.fixture
def mod(db):
    player = Player.objects.create_user("Mo", PASSWORD, is_staff=True)
    player.groups.add(Group.objects.get(name="Moderators"))
    return player


@pytest.fixture
def boss(db):
    return Player.objects.create_superuser("Boss", PASSWORD)


@pytest.fixture(scope="session")
def _push_certificate(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("push"), f"DNS:{push.HOST}")


@pytest.fixture
def push_service(_push_certificate, monkeypatch):
    with push.PushService(*_push_certificate) as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(_push_certificate[0]))
        monkeypatch.setattr("socket.getaddrinfo", service.resolver())
        yield service
        service.answering.set()
        service.shutdown()
