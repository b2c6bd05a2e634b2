import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import Visitors, launch


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    expect.set_options(timeout=20_000)
    # Playwright keeps an event loop on this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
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
