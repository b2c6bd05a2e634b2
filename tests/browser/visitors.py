"""People at browsers. They reach the server as tablet.test, where, as on a home network, HTTP is not secure."""

from django.test import Client
from playwright.sync_api import expect

from tests.support.cookies import SESSION
from tests.support.programs import need
from tests.support.tables import PASSWORD

PHONE, SIDEWAYS, TABLET, DESKTOP = (360, 740), (844, 390), (820, 1180), (1440, 900)
WIDE_TABLET = (1080, 810)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=need("Chromium", "chromium", "chromium-browser", "google-chrome"),
        args=[
            "--host-resolver-rules=MAP tablet.test 127.0.0.1, MAP moved.test 127.0.0.1, "
            "MAP * ~NOTFOUND, EXCLUDE localhost",
            "--no-proxy-server",
            "--disable-quic",
        ],
    )


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.errors = []

    def open(self, server, path="/", player=None, size=DESKTOP, host="tablet.test", **options):
        address = f"http://{host}:{server.port}"
        context = self.browser.new_context(
            base_url=address, viewport={"width": size[0], "height": size[1]}, has_touch=size != DESKTOP, **options
        )
        if player:
            client = Client()
            client.force_login(player)
            context.add_cookies([{"name": SESSION, "value": client.cookies[SESSION].value, "url": address}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(path)
        return page

    def _note(self, message):
        # Chromium itself reports each try at reconnecting, in the tests that cut the link.
        is_reconnecting = message.text.startswith("WebSocket connection to") or (
            "net::ERR_" in message.text and "/poll/" in message.location["url"]
        )
        if message.type == "error" and not is_reconnecting:
            self.errors.append(message.text)


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def status(page):
    return page.locator("[data-status]").get_attribute("data-status")


def expect_status(page, value):
    expect(page.locator("[data-status]")).to_have_attribute("data-status", value)


def offered(page):
    """The version on show, and the moves and "ready" that it offers."""
    return page.evaluate(
        """() => [document.querySelector("[data-version]").dataset.version,
                  [...document.querySelectorAll("button[name=move], button[name=ready]")].map((b) => b.value)]"""
    )


def lay(page, move):
    """Tap a tile, then its place on the board."""
    tile, target = move.split("@")
    page.locator(f"[data-pick='{tile}']").click()
    place = page.locator(f".lit[data-place='{target}']").first
    place.element_handle().wait_for_element_state("stable")
    place.click(force=True)  # A neighbour's margin for unsteady fingers may lie over it.
