"""Bots' names are stored in English, and shown in the reader's language."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from games.bots import BOT_NAMES
from games.home.presenters import HomePage, LiveLobby
from games.models import Placing, Player
from games.models.names import shown_name
from games.models.players import MAX_NAME_LENGTH, validate_name
from tests.support.pages import Page
from tests.support.tables import BOT, act, fresh, seat_players, won_by

FRENCH = {"Accept-Language": "fr"}


def test_every_bot_has_a_french_name_of_its_own_that_nobody_can_take():
    with translation.override("fr"):
        french = [shown_name(name) for name in BOT_NAMES]
    assert (len(set(french)), set(french) & set(BOT_NAMES)) == (len(BOT_NAMES), {"Omelette"})
    assert max(map(len, french)) <= MAX_NAME_LENGTH
    for name in french:
        with translation.override("en"), pytest.raises(ValidationError, match="One of our bots"):
            validate_name(name)


def test_a_bot_added_in_french_is_stored_as_ever_and_each_reads_their_own(browse, ada):
    with translation.override("fr"):
        table = act(seat_players(ada), ada, "add_bot")
    assert fresh(table).seats[1].bot_name == "Nugget"
    pages = [Page(browse(ada).get(table.game.get_absolute_url(), headers=headers)) for headers in (FRENCH, {})]
    assert [page.texts(".chair strong")[1] for page in pages] == ["Croquette", "Nugget"]


def test_no_french_page_has_the_english_name(browse, ada):
    url = won_by(ada, BOT).game.get_absolute_url()
    for path in (url, f"{url}replay/", "/history/", "/history.csv", "/learn/"):
        text = browse(ada).get(path, headers=FRENCH).text
        assert ("Croquette" in text, "Nugget" in text) == (True, False), path


def test_one_rendering_of_the_home_page_names_a_bot_in_each_readers_language(ada):
    seat_players(ada, BOT, is_public=True)
    readers = [HomePage(language, reader) for reader in (ada.pk, None) for language in ("fr", "en")]
    pages = LiveLobby().render(set(readers), rereads_all=True)
    named = [("Croquette" in pages[each].lists, "Nugget" in pages[each].lists) for each in readers]
    assert named == [(True, False), (False, True)] * 2


def test_a_club_translates_a_bot_but_not_a_name_on_a_score_sheet():
    with translation.override("fr"):
        assert [str(Placing(name="Nugget", is_real=is_real)) for is_real in (False, True)] == ["Croquette", "Nugget"]


def test_history_finds_a_bot_by_either_name_unless_a_person_had_it_first(browse, ada):
    def found(name):
        return Page(browse(ada).get("/history/", {"opponent": name})).values("a.game", "href")

    with_the_bot = won_by(ada, BOT).game.get_absolute_url()
    assert found("croquette") == found("Nugget") == [with_the_bot]
    with_the_person = won_by(ada, Player.objects.create(username="Croquette")).game.get_absolute_url()
    assert (found("Croquette"), found("Nugget")) == ([with_the_person], [with_the_bot])
