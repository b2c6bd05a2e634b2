"""Every route, as a visitor, a player, an outsider and a moderator. tests/admin walks the panel's own."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from games.models import Letter
from games.services import chat
from tests.support.tables import won_by

LOGIN = "login"  # Sent to sign in.
OPEN = (200, 200, 200, 200)
SIGNED_IN = (LOGIN, 200, 200, 200)
POST_ONLY = (LOGIN, 405, 405, 405)
ROUTES = {
    "": OPEN,
    "rules/": OPEN,
    "games/new/": SIGNED_IN,
    "games/find/": (302,) * 4,
    "games/<str:code>/": OPEN,
    "games/<str:code>/rules/": (LOGIN, 302, 302, 302),  # Back to a game that is over, with the reason.
    "games/<str:code>/record.json": OPEN,
    "games/<str:code>/replay/": OPEN,
    "games/<str:code>/review/": POST_ONLY,
    "games/<str:code>/report/": SIGNED_IN,
    "games/<str:code>/report/<int:message_id>/": SIGNED_IN,
    "players/<str:name>/": OPEN,
    "players/<str:name>/report/": SIGNED_IN,
    "letters/<int:letter_id>/": POST_ONLY,
    "history/": SIGNED_IN,
    "history.csv": SIGNED_IN,
    "leaderboard/": OPEN,
    "accounts/": SIGNED_IN,
    "accounts/data.json": SIGNED_IN,
    "accounts/delete/": SIGNED_IN,
    "accounts/email/": (302,) * 4,
    "accounts/signup/": (200, 302, 302, 302),
    "accounts/password/reset/": OPEN,
    "language/": (302,) * 4,
    "healthz": OPEN,
}
ROLES = [None, "ada", "cy", "mod"]


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def test_no_route_is_left_out():
    assert {str(route.pattern) for route in get_resolver().url_patterns if not isinstance(route, URLResolver)} == set(
        ROUTES
    )


@pytest.mark.parametrize("role", ROLES)
def test_each_route_answers_as_it_should_and_gives_no_private_code_away(request, browse, ada, bo, role):
    table = chat.say(won_by(ada, bo), bo, "Hello")
    letter = Letter.objects.create(player=bo, act="warn")
    values = {"code": table.game.code, "name": "ada", "message_id": bo.messages.get().pk, "letter_id": letter.pk}
    player = role and request.getfixturevalue(role)
    for route in routes(get_resolver().url_patterns):
        if route.startswith("admin/") and route != "admin/":
            continue
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), re.sub(r"\(\?P.*?\)", "1", route))
        response = browse(player).get(path.replace("^", "").replace("$", ""))
        answer = LOGIN if response.get("Location", "").startswith("/accounts/login/?next") else response.status_code
        if route in ROUTES:
            assert (route, answer) == (route, ROUTES[route][ROLES.index(role)])
        assert response.status_code < 500
        if role != "ada" and "<str:code>" not in route:
            assert table.game.code not in response.text
        assert browse(player).post(path).status_code < 500

    letter.refresh_from_db()
    assert not letter.is_read, "only its owner can mark a letter as read"
