import asyncio
import threading
from unittest import mock

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import Visitors, launch


def _servers_loop():
    """Playwright keeps a loop on the tests' own thread, where Django would otherwise refuse every query."""
    if threading.current_thread() is threading.main_thread():
        raise RuntimeError
    return asyncio.get_running_loop()


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    expect.set_options(timeout=20_000)
    with mock.patch("django.utils.asyncio.get_running_loop", _servers_loop), sync_playwright() as playwright:
        yield launch(playwright)
        connections.close_all()


@pytest.fixture
def visitors(chromium, transactional_db):
    """Opens browsers, and fails the test if any of them logged an error."""
    visitors = Visitors(chromium)
    yield visitors
    for context in chromium.contexts:
        context.close()
    assert visitors.errors == []


@pytest.fixture
def still(settings):
    """Bots wait, so that the page holds still. Ask for it after `site`."""
    settings.PACE = 100
