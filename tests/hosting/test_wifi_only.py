"""A site with no public address refuses whatever a tunnel brings."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

FUNNEL = {"Tailscale-Funnel-Request": "?1", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "127.0.0.1"}
RELAYED = {
    "Funnel": FUNNEL,
    "Cloudflare": {"Cf-Ray": "230b030023ae2822-SJC"},
    "any that ends TLS": {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"},
    "the standard header": {"Forwarded": "for=203.0.113.9"},
    "an address behind a forged one": {"X-Forwarded-For": "192.168.1.7, 11.0.0.1"},
    "no address": {"X-Forwarded-For": "unknown"},
}


def ask(site, path, headers, method="GET"):
    return httpx.request(method, site.url + path, headers={"Origin": site.url, **headers}, trust_env=False)


@pytest.mark.parametrize("headers", RELAYED.values(), ids=RELAYED)
def test_no_page_file_poll_or_socket_is_served_through_a_tunnel(site, headers):
    answers = [ask(site, path, headers) for path in ("/", "/healthz", "/static/common/icons/hen.svg")]
    answers.append(ask(site, "/poll/lobby/", headers, "POST"))
    assert {(each.status_code, "--public-url" in each.text, each.headers["Cache-Control"]) for each in answers} == {
        (403, True, "no-store")
    }
    with pytest.raises(InvalidStatus, match="403"):
        site.connect("/ws/lobby/", headers=headers)


@pytest.mark.parametrize(
    ("public_url", "headers", "status"),
    [
        ("", {"Host": "laptop.local:8000"}, 200),
        ("", {"X-Forwarded-For": "192.168.1.7"}, 200),
        ("http://192.168.1.5:8000", FUNNEL, 403),
        ("http://dominoes.lan", {"X-Forwarded-Proto": "http", "X-Forwarded-For": "192.168.1.7"}, 200),
        ("https://laptop.tail1234.ts.net", FUNNEL, 200),
    ],
)
def test_only_an_https_address_opens_the_site_to_a_tunnel(site, settings, public_url, headers, status):
    settings.PUBLIC_URL = public_url
    assert ask(site, "/rules/", headers).status_code == status
