"""One rule for the names of the site, clubs and saved rules."""

import pytest

from games.models import Site
from tests.support.pages import Page

FORMS = {
    "site": ("/admin/host/", "name", {"save": "", "time_zone": "UTC", "is_by_invitation": "False"}),
    "club": ("/clubs/new/", "name", {"preset": "classic"}),
    "rules": ("/games/new/", "save_as", {"preset": "custom"}),
}


def stored(player):
    names = [Site.current().name, *(each.club.name for each in player.memberships.all())]
    return [name for name in (*names, *(each.name for each in player.saved_rules.all())) if name]


@pytest.mark.parametrize("kind", FORMS)
def test_every_name_is_held_to_the_same_rule(browse, boss, kind):
    client, (path, field, rest) = browse(boss), FORMS[kind]
    for name, why in [
        ("Our \u202ecoop", "hidden character"),
        ("Our \u2067coop", "hidden character"),
        ("Our \x07coop", "hidden character"),
        ("\u200b", "at least one letter"),
        ("\ufdfa" * 3, "at most"),  # Each is 18 characters once it is written out.
    ]:
        assert why in Page(client.post(path, {**rest, field: name})).text(".errorlist"), name
    assert stored(boss) == []
    client.post(path, {**rest, field: " Nana’s   coop 🐔"})
    assert stored(boss) == ["Nana’s coop 🐔"]


def test_a_name_that_is_out_of_sight_holds_up_no_table(browse, ada):
    assert browse(ada).post("/games/new/", {"preset": "quick", "save_as": "\u202e"}).status_code == 302
