"""The form of rules: what it saves, what its presets put in it, and its summary."""

import json
from random import Random
from unittest.mock import Mock

import pytest

from games.clubs.services import clubs
from games.common.refusals import Refusal
from games.engine import Rules, deal, full_set, preset
from games.engine.rules import PRESETS
from games.models import Game
from games.rules.services import MAX_SAVED, save_rules
from games.tables.permissions import MAX_OPEN_TABLES
from games.tables.seating import lobby
from tests.support.clubs import club_of
from tests.support.pages import Page
from tests.support.tables import seat_players

NAMED = {"preset": "custom", "rounds": 2, "save_as": "Nana"}


def summary(client, **form):
    return client.get("/rules/summary.json", form).json()["sentences"]


def test_a_new_table_that_is_refused_saves_no_rules(browse, ada):
    for _ in range(MAX_OPEN_TABLES):
        lobby.open_table(ada)
    assert "which is the limit" in browse(ada).post("/games/new/", NAMED).text
    assert not ada.saved_rules.exists()


def test_a_change_of_rules_that_is_refused_replaces_none(browse, ada, bo, cy):
    save_rules(ada, "Nana", Rules(rounds=5))
    path = f"{seat_players(ada, bo, cy).game.get_absolute_url()}rules/"
    assert "3 are taken" in browse(ada).post(path, {**NAMED, "capacity": 2, "replace_saved": "on"}).text
    assert ada.saved_rules.get().rules.rounds == 5


def test_a_clubs_settings_that_are_refused_save_no_rules(browse, ada, monkeypatch):
    path = f"{club_of(ada).get_absolute_url()}settings/"
    monkeypatch.setattr(clubs, "change", Mock(side_effect=Refusal("Not now.")))
    assert "Not now." in browse(ada).post(path, {**NAMED, "name": "Ours"}).text
    assert not ada.saved_rules.exists()


def test_rules_that_cannot_be_saved_make_no_table(browse, ada):
    for number in range(MAX_SAVED):
        save_rules(ada, f"Set {number}", Rules())
    assert "sets of rules saved" in browse(ada).post("/games/new/", NAMED).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("name", PRESETS)
def test_house_rules_left_as_a_preset_filled_them_in_deal_as_it_does(browse, ada, name):
    client = browse(ada)
    answers = json.loads(Page(client.get("/games/new/")).tree.css_first("#preset-answers").text())[name]
    client.post("/games/new/", {"preset": "custom", **{field: value for field, value in answers.items() if value}})
    sizes = range(2, preset(name).max_players + 1)
    assert [Game.objects.get().rules_for(size) for size in sizes] == [preset(name, size) for size in sizes]


def test_the_summary_names_saved_rules_until_they_are_altered(browse, ada):
    saved, client = save_rules(ada, "Nana", Rules(rounds=2)), browse(ada)
    assert summary(client, preset=f"saved-{saved.pk}")[0] == "Your “Nana” rules."
    assert summary(client, preset="custom", rounds=2)[0] == "Your “Nana” rules."
    assert summary(client, preset="custom", rounds=3)[0] == "Double-six set, 5 tiles each, 3 rounds."


@pytest.mark.parametrize(
    ("opener", "who"),
    [
        ("highest_held", "Count up: the lowest unused double that anyone holds opens."),
        ("in_order", "Draw until the next double turns up."),
        ("set_aside", "The double is set out before the deal."),
    ],
)
def test_counting_up_the_summary_says_who_opens_and_promises_only_what_is_dealt(browse, ada, opener, who):
    said = summary(browse(ada), preset="custom", order="up", opener=opener)
    decks = [Random(seed).sample(full_set(6), 28) for seed in range(20)]
    firsts = {deal(Rules(order="up", opener=opener), 2, deck, []).board.opener.high for deck in decks}
    assert who in said
    assert ("Count up from the double blank." in said) == (firsts == {0})
