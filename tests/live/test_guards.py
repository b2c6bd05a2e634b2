import json
from contextlib import suppress
from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from chickenfoot_site.settings import PASSWORD_HASHERS
from games.common import rate_limits
from games.engine.record import BadRecord, Replay
from games.live.html import patch
from games.models import Move, Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.replays.record_file import replay_file
from games.tables.actions import ACTIONS
from tests.management.test_replay import RECORD
from tests.support.programs import wait_for
from tests.support.servers import Reader
from tests.support.tables import PASSWORD, start_game

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.slow
def test_no_message_causes_a_traceback(site, table, ada, monkeypatch, caplog):
    monkeypatch.setattr(rate_limits, "MESSAGES_AT_ONCE", 10**6)
    socket = site.sit(table, ada)
    values = anything | st.sampled_from(["6-2@6-6", "draw", "0", "9" * 18, "numerals=on", "hello", "\ud800"])
    fields = {"action": st.sampled_from(sorted(ACTIONS.keys() - {"leave"})), "value": values, "version": values}

    @settings(max_examples=250)
    @given(st.binary(max_size=30) | st.text(max_size=30) | (anything | st.fixed_dictionaries(fields)).map(json.dumps))
    def survives(message):
        socket.websocket.send(message)
        socket.websocket.send('{"action": "start"}')
        while socket.next("refused")["action"] != "start":
            pass

    survives()
    assert not [record for record in caplog.records if record.exc_info]
    assert not Move.objects.exists()


@settings(max_examples=400)
@given(st.data())
def test_no_record_causes_a_traceback(data):
    record = json.loads(json.dumps(RECORD))
    round_ = record["rounds"][0]
    part, keys = data.draw(
        st.sampled_from(
            [
                (record, [*record, "left"]),
                (record["rules"], ["set", "hand", "rounds", "opener", "blanks"]),
                (round_, ["deck", "moves", "salt", "fingerprint"]),
                *((inner, [0, -1]) for inner in (record["rounds"], round_["deck"], round_["moves"])),
            ]
        )
    )
    part[data.draw(st.sampled_from(keys))] = data.draw(anything)
    for content in (json.dumps(record).encode(), data.draw(st.binary(max_size=40))):
        assert all(isinstance(outcome, Replay | BadRecord) for outcome in replay_file(content))


@given(st.lists(st.text('ab"\n', max_size=12), max_size=5))
def test_patches_rebuild_every_page_exactly(pages):
    reader = Reader()
    for old, new in zip(["", *pages], pages, strict=False):
        steps = patch(old, new)
        assert reader.read(f'{{"type": "page", "parts": [{steps}]}}')["html"] == new


def test_a_flood_is_refused_then_cut_off_and_other_tables_do_not_broadcast(site, table, ada, bo, cy):
    flooder, player = site.sit(start_game(cy, ada), cy), site.sit(table, bo)
    with suppress(ConnectionClosed):  # The cut may come before the flood is over.
        for _ in range(300):
            flooder.websocket.send("cluck")
    player.send("move", "6-2@6-6")
    assert player.at_version(table.game.version + 1).board == ["6-6", "6-2"]
    with pytest.raises(ConnectionClosed, match="4429"):
        flooder.next("done")
    assert "5 a second is the limit" in flooder.received[-1]


@pytest.mark.parametrize(("who", "limit"), [("ada", "SOCKETS_AN_ACCOUNT"), (None, "SOCKETS_AN_ADDRESS")])
def test_sockets_are_limited_and_a_closed_one_frees_its_place(request, site, table, bo, monkeypatch, who, limit):
    player, path = who and request.getfixturevalue(who), f"/ws/games/{table.game.code}/"
    monkeypatch.setattr(rate_limits, limit, 2)
    first, _second = site.sit(table, player), site.sit(table, player)
    assert "2 pages open, which is the limit" in site.connect(path, player).refusal()
    site.sit(table, bo)
    first.websocket.close()
    assert wait_for(lambda: site.connect(path, player).receive()["type"] == "page")


def test_guessing_at_codes_is_limited_except_for_those_who_sit_there(browse, table, ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    url = table.game.get_absolute_url()
    guesses = [f"/games/GUESS{n}/{page}" for n in range(10) for page in ("", "record.json", "replay/")]
    assert {browse().get(guess).status_code for guess in guesses} == {404}
    assert browse().get(url).status_code == browse().get("/games/find/?code=x").status_code == 429
    assert browse(ada).get(url).status_code == Client().get(url, REMOTE_ADDR="127.0.0.2").status_code == 200
    time_machine.shift(60)
    assert browse().get(url).status_code == 200


def test_sign_ups_are_limited(client, db):
    codes = [client.post("/accounts/signup/", {}).status_code for _ in range(61)]
    assert codes == [200] * 60 + [429]


def test_an_oversized_request_is_refused_before_it_is_read(site):
    response = httpx.post(f"{site.url}/accounts/login/", content=b"x" * 70_000, trust_env=False)
    assert (response.status_code, "64 KiB" in response.text) == (413, True)


def test_a_password_change_closes_the_accounts_sockets(site, browse, table, bo):
    socket = site.sit(table, bo)
    browse(bo).post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "new straw", "password2": "new straw"}
    )
    with pytest.raises(ConnectionClosed, match="4401"):
        socket.refusal()


def test_passwords_are_hashed_with_argon2(settings, ada):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    ada.set_password(PASSWORD)
    assert ada.password.startswith("argon2$argon2id$")


def test_a_refused_move_gives_a_bans_end_in_the_players_own_time(site, table, bo, mod):
    players.sanction(Ruling(mod, "Rude"), bo, Restriction.BAN, timedelta(days=1))
    Player.objects.filter(pk=bo.pk).update(time_zone="Asia/Tokyo")
    socket = site.sit(table, bo)
    socket.send("move", "6-2@6-6")
    assert "JST" in socket.refusal()
