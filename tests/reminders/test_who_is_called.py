"""Which reminders are sent, to whom, and how many."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs.services import nights, play
from games.evenings import services as evenings
from games.models import Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.reminders import sending
from games.tables.play import breaks
from games.tables.presence import record_presence
from tests.support.clubs import club_of, dealt, tonight
from tests.support.races import race
from tests.support.tables import BOT, on_one_device, start_game, step


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now())
    return lambda **how_long: time_machine.shift(timedelta(**how_long))


def at_table(club, player):
    game = play.play(club, player)
    record_presence(game.pk, player.pk, is_here=True)
    return game


def test_game_night_in_an_hour_goes_once_to_those_who_asked_and_did_not_say_no(
    subscribe, remind, wait, push_service, ada, bo, cy
):
    club = club_of(ada, bo, cy, **tonight(65))
    subscribe(ada), subscribe(bo)
    nights.answer(club, bo, nights.coming_up(club)[0].key, is_coming=False)
    assert remind() == []
    wait(minutes=6)
    assert (remind(), remind()) == ([("Ada", "Game night in an hour")], [])
    assert 3400 < push_service.got[0].ttl < 3600, "it is of no use once the night has begun"


def test_a_night_that_is_skipped_calls_nobody_and_one_that_is_near_is_not_an_hour_off(subscribe, remind, ada):
    club = club_of(ada, **tonight(20))
    subscribe(ada)
    nights.skip(club, ada, key := nights.coming_up(club)[0].key)
    assert remind() == []
    nights.put_back(club, ada, key)
    assert remind() == [("Ada", "Game night is soon")]


def test_those_who_stay_at_the_table_call_the_others_once_in_their_own_language(
    subscribe, remind, wait, club, ada, bo, cy
):
    subscribe(ada), subscribe(cy, HTTP_ACCEPT_LANGUAGE="fr")
    at_table(club, ada), at_table(club, bo)
    assert remind() == []
    wait(seconds=31)
    assert (remind(), remind()) == ([("Cy", "Ada et Bo vous attendent")], [])


@pytest.mark.parametrize("why", ["only a look", "blocked", "banned"])
def test_nobody_is_called_to_an_empty_table_by_someone_they_block_or_when_banned(
    subscribe, remind, wait, club, ada, bo, mod, why
):
    subscribe(bo)
    game = at_table(club, ada)
    if why == "only a look":
        record_presence(game.pk, ada.pk, is_here=False)
    elif why == "blocked":
        bo.blocks.create(blocked=ada)
    else:
        players.sanction(Ruling(mod, "Rude"), bo, Restriction.BAN, None)
    wait(minutes=1)
    assert remind() == []


def test_an_evening_online_calls_those_who_are_not_ticked(subscribe, remind, club, ada, bo):
    subscribe(ada), subscribe(bo)
    evenings.begin(club, ada, is_real=True)
    assert remind() == []
    evenings.begin(club, ada, is_real=False)
    assert remind() == [("Bo", "Game night has begun")]


def test_a_paused_game_calls_its_players_only_on_the_next_game_night(subscribe, remind, wait, ada, bo, cy):
    club = club_of(ada, bo, cy, **tonight(-5))
    table = breaks.pause(dealt(club, ada, bo), ada)
    record_presence(table.game.pk, ada.pk, is_here=True)
    subscribe(bo), subscribe(cy)
    for days, expected in ((0, []), (3, []), (4, [("Bo", "Ada is waiting")])):
        wait(days=days)
        assert [each.player_id for each in sending.find_due()] == [bo.pk] * len(expected)


@pytest.mark.parametrize(("has_tab", "seconds"), [(False, 16), (True, 91)])
def test_my_turn_calls_me_when_i_am_away_or_my_tab_is_forgotten(
    subscribe, remind, wait, push_service, table, ada, bo, has_tab, seconds
):
    subscribe(ada), subscribe(bo)
    if has_tab:
        record_presence(table.game.pk, bo.pk, is_here=True)
    wait(seconds=seconds - 10)
    assert remind() == []
    wait(seconds=10)
    assert (remind(), remind()) == ([("Bo", "Your turn")], [])
    assert push_service.got[0].message == {
        "title": "Your turn",
        "body": "The others are waiting for you at Chicken Foot.",
        "path": "/?go",
    }


def test_bots_wait_without_calling_and_a_shared_device_is_called_for_whoever_is_at_it(
    subscribe, remind, wait, ada, bo, gran
):
    subscribe(ada), subscribe(bo)
    assert start_game(bo, BOT, hands="6-1 5-4 3-3 | 6-6 6-3 4-1").to_move.player == bo
    assert on_one_device(ada, gran, hands="6-6 6-1 5-4 | 6-2 6-3 4-1").to_move.player == gran
    wait(seconds=20)
    assert remind() == [("Ada", "Your turn")]


def test_nobody_gets_more_than_a_few_in_an_evening(subscribe, remind, wait, ada, bo):
    subscribe(ada)
    table, told = start_game(ada, bo), []
    for _turn in range(60):
        table = step(table)
        wait(minutes=3)
        told += remind()
    assert len(told) == sending.MOST_AN_EVENING


def test_of_several_workers_one_sends_it(transactional_db, subscribe, ada):
    club_of(ada, **tonight())
    subscribe(ada)
    (due,), won = sending.find_due(), []
    race(*[lambda: won.append(sending.claim(due))] * 3)
    assert sorted(won) == [False, False, True]
