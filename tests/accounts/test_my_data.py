from django.test import Client

from games.engine.record import replay
from games.management.commands.rebuild_ratings import rebuild
from games.models import Message, Player, Status
from games.tables.chat.messages import say
from tests.support.pages import Page
from tests.support.tables import PASSWORD, derived, fresh, seat_players, won_by


def test_the_download_has_all_of_mine_and_no_secrets(browse, table, ada, bo):
    done = won_by(ada, bo)
    say(done, ada, "Mine"), say(done, bo, "Not mine")
    response = browse(ada).get("/accounts/data.json")
    data = response.json()
    assert (data["account"]["username"], len(data["tables"]), len(data["results"])) == ("Ada", 2, 1)
    assert [message["text"] for message in data["messages"]] == ["Mine"]
    assert replay(data["records"][done.game.code]).totals == done.totals
    assert data["records"][table.game.code]["rounds"] == []
    assert ada.password not in response.text


def test_deleting_takes_the_password(browse, ada):
    assert "not your password" in browse(ada).post("/accounts/delete/", {"password": "guess", "is_sure": "on"}).text
    assert Player.objects.get().is_active


def test_deleting_anonymises_me_and_leaves_other_histories_whole(browse, table, ada, bo):
    Player.objects.filter(pk=ada.pk).update(email="ada@example.org")
    done, waiting = won_by(ada, bo, is_rated=True, is_public=True), seat_players(ada, bo)
    say(done, ada, "I am Ada")
    other_device, before = browse(ada), derived()
    browse(ada).post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"})

    assert Player.objects.values_list("username", "name_key", "email").get(pk=ada.pk) == (*[f"#{ada.pk}"] * 2, "")
    assert (other_device.get("/history/").status_code, Client().get("/players/ada/").status_code) == (302, 404)
    assert not Message.objects.exists()
    assert (fresh(waiting).game.host, fresh(table).left, fresh(table).game.status) == (bo, {0}, Status.PLAYING)
    url = done.game.get_absolute_url()
    for page in ("/history/", "/history.csv", url, f"{url}record.json", f"{url}replay/"):
        text = browse(bo).get(page).text
        assert ("Former player" in text, ">Ada<" in text or '"Ada"' in text) == (True, False)
    assert Page(browse().get("/leaderboard/")).texts("#wins tbody tr") == ["1 Bo 1 0"]
    rebuild()
    assert derived() == before
