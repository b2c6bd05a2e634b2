from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.common.refusals import Refusal
from games.models import Outcome, Restriction, Status
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from games.tables.changes import Stale
from games.tables.play import absence
from games.tables.seating import devices, joining, lobby
from games.tables.snapshot import load_table
from tests.support.pages import Page
from tests.support.tables import act, finish_game, finish_round, fresh, moves, on_one_device, seat_players

HANDS = "6-6 6-1 5-4 | 2-1 3-1 4-1 | 6-2 6-3 5-0"


@pytest.fixture
def shared(ada, gran, bo):
    """Ada and Grandma share a device. Grandma is to move, and will draw 6-4."""
    return on_one_device(ada, gran, others=[bo], hands=HANDS, yard="6-4", rules={"rounds": 2})


@pytest.fixture
def tray(browse, ada):
    def tray(table, player=ada):
        page = Page(browse(player).get(table.game.get_absolute_url()))
        return page.values("[data-pick]", "data-pick") or page.text("#curtain p")

    return tray


def test_a_hand_shows_from_its_owners_tap_to_the_end_of_their_turn(shared, tray, ada, bo):
    assert tray(shared) == "Pass this device to Grandma"
    with pytest.raises(Refusal, match="Show your tiles first"):
        act(shared, ada, "move", "draw")
    with pytest.raises(Stale):
        act(shared, ada, "uncover", 0)
    table = act(act(shared, ada, "uncover", 1), ada, "move", "draw")
    assert tray(table) == ["2-1", "3-1", "4-1", "6-4"]
    table = act(table, ada, "move", "6-4@6-6")
    assert tray(table) == "Pass this device to Ada"
    table = moves(act(table, ada, "uncover", 0), "6-2@6-6")
    assert tray(table) == ["6-1", "5-4"], "she looked while Bo was thinking"
    assert tray(act(table, ada, "move", "6-1@6-6")) == "Pass this device to Grandma"


def test_a_pause_draws_the_curtain(shared, tray, ada, bo):
    table = act(act(act(shared, ada, "uncover", 1), bo, "pause"), bo, "resume")
    assert tray(table) == "Pass this device to Grandma"


def test_no_other_device_can_uncover_or_move_them(shared, ada, bo, gran):
    for player, index in ((bo, 1), (gran, 0), (ada, 2), (ada, 9)):
        with pytest.raises(Refusal, match="not played on this device"):
            act(shared, player, "uncover", index)


def test_the_hand_is_shown_in_its_owners_numerals(browse, shared, ada, gran):
    browse(ada).post(f"/people/{gran.pk}/", {"save": "", "numerals": "on", "tile_size": "large"})
    url = act(fresh(shared), ada, "uncover", 1).game.get_absolute_url()
    assert Page(browse(ada).get(url)).values("#table", "class") == ["tiles-large numerals"]


def test_one_tap_readies_the_device_each_has_a_result_and_the_rematch_seats_them_again(shared, ada, bo, gran):
    table = act(finish_round(shared), ada, "ready", 1)
    assert [seat.is_ready for seat in table.seats] == [True, True, False]
    table = finish_game(table)
    assert [result.total for each in (ada, gran, bo) for result in each.results.all()] == table.totals
    again = load_table(joining.accept_rematch(joining.accept_rematch(table, bo), ada).game.rematch_id)
    assert again.game.status == Status.PLAYING
    assert [(seat.name, seat.device_id) for seat in again.seats] == [("Ada", None), ("Grandma", ada.pk), ("Bo", None)]


def test_a_name_is_the_same_person_next_week_and_a_whole_family_fits(browse, ada, kid):
    client, family = browse(ada), ["Sue", "Joe", "Flo", "Max", "Zed", "Kit"]
    tables = [seat_players(ada, preset_name="double_nine") for _week in range(2)]
    for table, spell in zip(tables, (str, str.upper), strict=True):
        for form in [{"person": kid.pk}, *({"name": spell(name)} for name in family)]:
            client.post(f"{table.game.get_absolute_url()}share/", form)
    first, second = ([seat.player for seat in fresh(table).seats] for table in tables)
    assert (len(first), first) == (8, second)


def test_only_my_own_people_at_an_unrated_table_where_i_sit(browse, ada, bo, gran, kid):
    cases = [
        (seat_players(ada, is_rated=True), ada, gran, "device of their own"),
        (seat_players(ada, is_public=True), ada, kid, "private tables only"),
        (seat_players(bo), bo, gran, "do not look after"),
        (seat_players(bo), ada, gran, "do not have a seat"),
        (seat_players(ada, gran), ada, gran, "already has a seat"),
    ]
    for table, owner, person, why in cases:
        with pytest.raises(Refusal, match=why):
            devices.seat_beside(table, owner, person)
        assert not any(seat.device_id for seat in fresh(table).seats)


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_they_go_with_the_device_before_the_deal(ada, bo, gran, kid, how):
    table = seat_players(*((ada, bo) if how == "leave" else (bo, ada)))
    table = devices.seat_beside(devices.seat_beside(table, ada, gran), ada, kid)
    table = act(table, ada, "unseat", table.seats[-1].pk)
    table = act(table, ada, "leave") if how == "leave" else act(table, bo, "remove", table.seats[1].pk)
    assert ([seat.name for seat in fresh(table).seats], fresh(table).game.host) == (["Bo"], bo)


def test_they_leave_a_game_together_and_a_family_alone_is_not_blamed(shared, ada, gran):
    table = lobby.leave(shared, ada)
    assert (table.left, table.game.due_at is not None) == ({0, 1}, True)
    alone = lobby.leave(on_one_device(ada, gran), ada)
    assert {result.outcome for result in alone.game.results.all()} == {Outcome.UNFINISHED}


def test_someone_who_goes_to_bed_gets_a_stand_in_until_they_are_back(shared, tray, ada):
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        table = act(shared, ada, "hand_over", 1)
    assert tray(table) == "Pass this device to Ada"
    table = act(finish_round(table), ada, "ready", 1)
    assert table.seats[1].stand_in
    assert not act(table, ada, "take_back_for", 1).seats[1].stand_in


def test_a_ban_or_a_reset_link_on_the_owner_reaches_every_seat_at_the_device(shared, tray, ada, gran, mod):
    absence.seal_hands(ada)
    assert tray(shared) == "The computer is playing for everyone at this device."
    table = on_one_device(ada, gran, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    players.sanction(Ruling(mod, "Rude"), ada, Restriction.BAN, None)
    assert fresh(table).at_hand == []
    with pytest.raises(Refusal, match="banned"):
        act(fresh(table), ada, "take_back_for", 1)


def test_a_ban_on_someone_at_my_device_holds_there(shared, ada, gran, mod):
    players.sanction(Ruling(mod, "Rude"), gran, Restriction.BAN, None)
    for action in ("uncover", "take_back_for"):
        with pytest.raises(Refusal, match="banned"):
            act(fresh(shared), ada, action, 1)


def test_the_curtain_stays_down_when_someone_moves_to_a_device_of_their_own(ada, gran, kid, tray):
    table = on_one_device(ada, gran, kid, hands="6-6 6-1 5-4 5-5 | 6-4 3-1 4-1 4-4 | 6-2 6-3 5-0 0-0")
    for move in ("6-4@6-6", "6-2@6-6", "6-1@6-6", "draw", "pass"):
        table = act(act(table, ada, "uncover", table.to_move.index), ada, "move", move)
    assert tray(lobby.leave(table, kid)) == "Pass this device to Ada"


def test_a_seat_on_someone_elses_device_seats_nobody_and_a_child_types_no_name(browse, ada, gran, kid):
    table = devices.seat_beside(seat_players(ada, kid), ada, gran)
    for player, why in ((gran, "someone else’s device"), (kid, "Ask a grown-up")):
        assert why in browse(player).post(f"{table.game.get_absolute_url()}share/", {"name": "Pop"}).text
    assert len(fresh(table).seats) == 3


def test_a_moderator_who_replaces_the_owner_leaves_nobody_awaited_at_that_device(ada, gran, mod):
    table = finish_round(on_one_device(ada, gran))
    games.set_stand_in(Ruling(mod, "Gone"), table.game, ada, is_replaced=True)
    assert fresh(table).game.due_at is not None
