import pytest

from games.accounts import deletion, links, people
from games.common.refusals import Refusal
from games.models import Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from games.tables.chat.messages import say, say_phrase
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, act, fresh, on_one_device, seat_players, start_game, won_by

NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}


def page_of(person):
    return f"/people/{person.pk}/"


def follow(client, link):
    """As the page's script does."""
    path, _, secret = link.removeprefix("http://testserver").partition("#")
    return client.post(path, {"secret": secret})


def link_of(browse, person):
    return Page(browse(person.carer).get(page_of(person))).values("#personal-link")[0]


def who(client):
    return Page(client.get("/rules/")).text(".whoami")


def test_a_link_signs_them_in_on_any_device_by_a_post_alone(browse, ada):
    page = Page(browse(ada).post("/people/", {"name": "Grandma"}, follow=True))
    (link,) = page.values("#personal-link")
    assert (page.has("svg.qr"), page.text("#link-use")) == (True, "The link has not been used yet.")
    tablet, phone, gran = browse(), browse(), ada.dependants.get()
    assert (Page(tablet.get(link.partition("#")[0])).text("main button"), who(tablet)) == ("I am Grandma", "")
    assert [follow(client, link).url for client in (tablet, phone)] == ["/", "/"]
    assert (who(tablet), who(phone), gran.has_usable_password()) == ("Grandma", "Grandma", False)
    assert "last used on" in browse(ada).get(page_of(gran)).text


def test_the_part_that_servers_see_signs_nobody_in_and_the_secret_is_stored_nowhere(browse, gran, kid):
    path, _, secret = links.link_for(gran).partition("#")
    client = browse()
    assert secret not in client.get(path).text
    for wrong in ("", secret[:-1], "é", links.link_for(kid)):
        assert "missing or wrong" in client.post(path, {"secret": wrong}).text
    assert who(client) == ""
    assert {client.get(f"/people/link/{each}/").status_code for each in (gran.pk, f"{gran.pk}-0", "9" * 30, "²")} == {
        404
    }
    assert client.post(path, {"secret": f" http://x{path}#{secret.upper()} "}).url == "/"
    assert where_stored(secret) == set()


def test_replacing_it_ends_the_old_one_and_signs_every_device_out(site, browse, ada, gran):
    old, tablet = link_of(browse, gran), browse()
    follow(tablet, old)
    socket = site.sit(start_game(ada, gran), gran)
    browse(ada).post(page_of(gran), {"replace": ""})
    with pytest.raises(Exception, match="4401"):
        socket.next("never")
    assert (who(tablet), follow(tablet, old).status_code) == ("", 404)
    assert "not been used" in browse(ada).get(page_of(gran)).text
    assert follow(tablet, link_of(browse, gran)).url == "/"


def test_i_set_their_numerals_and_tile_size(browse, ada, gran):
    browse(ada).post(page_of(gran), {"save": "", "numerals": "on", "tile_size": "large"})
    page = Page(browse(gran).get(start_game(ada, gran).game.get_absolute_url()))
    assert page.values("#table", "class") == ["tiles-large numerals"]


def test_nobody_has_powers_over_anyone_elses_account(browse, ada, bo, gran, guest, mod):
    for meddler, victim in ((bo, gran), (mod, gran), (ada, bo), (ada, ada), (ada, guest), (gran, ada)):
        client = browse(meddler)
        answers = [client.post(page_of(victim), {name: "", "is_sure": "on"}) for name in ("replace", "remove", "save")]
        answers += [client.get(page_of(victim)), client.get(f"{page_of(victim)}data.json")]
        assert {answer.status_code for answer in answers} == {404}
    assert "already has that name" in browse(ada).post("/people/", {"name": "bo"}).text
    assert follow(browse(), links.link_for(bo)).status_code == 404


def test_only_an_account_in_good_standing_adds_people_and_only_so_many(ada, bo, gran, guest, mod, monkeypatch):
    players.sanction(Ruling(mod, "Rude"), bo, Restriction.BAN, None)
    monkeypatch.setattr(people, "MAX_PEOPLE", 1)
    for carer, why in ((guest, "account of your own"), (gran, "account of your own"), (bo, "banned"), (ada, "at most")):
        with pytest.raises(Refusal, match=why):
            people.add(carer, "Flo", is_child=False)


def test_setting_a_password_ends_the_link_the_other_devices_and_the_carers_powers(browse, ada, gran):
    table = act(on_one_device(ada, gran, hands="6-6 6-1 5-4 | 6-2 6-3 4-1"), ada, "uncover", 1)
    link, tablet, borrowed = link_of(browse, gran), browse(gran), browse(gran)
    assert Page(browse(ada).get(table.game.get_absolute_url())).mentions("6-2")
    assert tablet.post("/accounts/password/set/", NEW_PASSWORD).url == "/accounts/"
    assert (who(tablet), who(borrowed), follow(browse(), link).status_code) == ("Grandma", "", 404)
    assert browse(ada).get(page_of(gran)).status_code == 404
    assert not Page(browse(ada).get(table.game.get_absolute_url())).mentions("6-2")
    with pytest.raises(Refusal, match="not played on this device"):
        act(table, ada, "move", "6-2@6-6")  # From a snapshot that knows nothing of it yet.
    with pytest.raises(Refusal, match="do not look after"):
        people.replace_link(ada, gran)
    assert browse().post("/accounts/login/", {"login": "Grandma", "password": PASSWORD}).status_code == 302


def test_a_child_takes_over_only_when_the_carer_agrees(browse, ada, kid):
    client = browse(kid)
    assert "Ada must agree" in client.post("/accounts/password/set/", NEW_PASSWORD).text
    client.post("/accounts/password/change/", NEW_PASSWORD)
    client.post("/accounts/delete/", {"is_sure": "on"})
    kid.refresh_from_db()
    assert (kid.has_usable_password(), kid.is_deleted) == (False, False)
    browse(ada).post(page_of(kid), {"save": "", "tile_size": "medium", "is_child": "on", "may_take_over": "on"})
    client.post("/accounts/password/set/", NEW_PASSWORD)
    assert (Player.objects.get(pk=kid.pk).kind, browse().get("/players/Tom/").status_code) == ("account", 200)


def test_a_child_has_no_page_no_public_table_and_only_phrases(browse, ada, bo, gran, kid):
    won_by(kid, gran, ada)
    assert [browse(bo).get(f"/players/{name}").status_code for name in ("Tom/", "Tom/report/", "Grandma/")] == [
        404,
        404,
        200,
    ]
    assert ("Tom" in browse().get("/leaderboard/").text, "Grandma" in browse().get("/leaderboard/").text) == (
        False,
        True,
    )
    public = seat_players(bo, gran, is_public=True)
    assert public.game.code not in browse(kid).get("/").text
    for attempt in (lobby.join, lambda table, child: say_phrase(table, child, "hello")):
        with pytest.raises(Refusal, match="private tables only"):
            attempt(public, kid)
    with pytest.raises(Refusal, match="at a public table"):
        people.change(ada, gran, is_child=True, may_take_over=False)

    table = say_phrase(start_game(ada, kid), kid, "hello")
    with pytest.raises(Refusal, match="one of the phrases"):
        say(table, kid, "My school is")
    page = Page(browse(kid).get(table.game.get_absolute_url()))
    assert (page.has("[name=message]"), page.has("[name=phrase]")) == (False, True)
    assert not Page(browse(ada).get(table.game.get_absolute_url())).has(".said a")


def test_a_guest_at_my_device_has_a_history_and_can_be_given_a_link(browse, ada):
    guest = make_guest("Bo B", carer=ada)
    won_by(guest, ada)
    page = Page(browse(ada).get(page_of(guest)))
    assert (page.has("#personal-link"), page.texts(".game strong")) == (False, ["Ada"])
    browse(ada).post(page_of(guest), {"save": "", "name": "Bobby"})
    phone = browse()
    follow(phone, link_of(browse, guest))
    assert (who(phone), Page(phone.get("/history/")).text("#games h2")) == ("Bobby", "1 game")


def test_a_guest_who_follows_their_link_is_offered_their_games(browse, ada, gran, guest):
    won_by(guest, ada)
    assert follow(browse(guest), link_of(browse, gran)).url == "/accounts/bring/"


def test_i_download_their_data_and_delete_them(browse, ada, gran):
    table, client = won_by(gran, ada), browse(ada)
    follow(browse(), link_of(browse, gran))
    assert client.get(f"{page_of(gran)}data.json").json()["looked_after_by"] == "Ada"
    assert client.get("/accounts/data.json").json()["people_looked_after"] == ["Grandma"]
    client.post(page_of(gran), {"remove": ""})
    assert fresh(table).seats[0].name == "Grandma", "not without the tick"
    client.post(page_of(gran), {"remove": "", "is_sure": "on"})
    assert (fresh(table).seats[0].name, where_stored("Grandma")) == ("Former player", set())


def test_when_i_go_a_child_goes_too_and_an_adult_stays_signed_in(browse, ada, gran, kid):
    link, tablet = link_of(browse, gran), browse(gran)
    assert "Tom is deleted too" in browse(ada).get("/accounts/delete/").text
    deletion.delete_account(ada)
    assert (where_stored("Tom"), who(tablet), follow(browse(), link).status_code) == (set(), "Grandma", 404)
    assert tablet.post("/accounts/password/set/", NEW_PASSWORD).url == "/accounts/"
