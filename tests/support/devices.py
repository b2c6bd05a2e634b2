"""The ways of adding a device, through the pages."""

from django.test import Client

from tests.support.pages import Page


def whoami(client):
    return Page(client.get("/")).text(".whoami")


def code_from(client, path="/device/"):
    return Page(client.post(path, follow=True)).text("#device-code")


def use_code(client, typed):
    """Types it into the front page's box, and taps "I am ..."."""
    if page := client.post("/games/find/", {"code": typed}).get("Location"):
        client.post(page)
    return client


def claim_page(place):
    token = getattr(place, "token", "")
    return f"/clubs/join/{token}/claim/" if token else f"{place.get_absolute_url()}claim/"


def claim(client, person, place):
    return Page(client.post(claim_page(place), {"i_am": person.pk}, follow=True))


def question(client):
    return Page(client.get("/")).text("#notification .claim p")


def answer(client, button="let_in"):
    pressed = Page(client.get("/")).tree.css_first(f"#notification [name={button}]").attributes
    return Page(client.post(pressed["formaction"], {button: pressed.get("value") or ""}, follow=True))


def let_back(client, person, place, decider):
    claim(client, person, place)
    answer(decider)
    client.post("/claim/", {"carry_on": ""})
    return client


def own_link(client):
    (link,) = Page(client.get("/accounts/")).values("#personal-link")
    return link


def follow(link, client=None):
    client = client or Client()
    client.post(link.partition("#")[0], {"secret": link})
    return client
