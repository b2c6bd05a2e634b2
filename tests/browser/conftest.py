import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import Visitors, launch


@pytest.fixture
def visitors(monkeypatch, transactional_db):
    """Opens browsers, and fails the test if any of them logged an error."""
    # Playwright keeps an event loop on this thread, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        visitors = Visitors(launch(playwright))
        yield visitors
        visitors.browser.close()
    assert visitors.errors == []
