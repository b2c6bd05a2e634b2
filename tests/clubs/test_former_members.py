"""What is left to someone who has been removed from a club, has left it or is banned."""

from datetime import date

import pytest

from games.clubs.services import members, play
from games.common.refusals import Refusal
from games.models import Club, ClubGame, Evening, Member, Pad, Restriction, Season
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.pads.services import pads
from games.tables.chat.messages import say
from games.tables.seating import joining, latecomers, lobby
from games.tables.snapshot import load_table
from tests.support.clubs import dealt, drawn, games_and_wins, member, placings, played
from tests.support.imports import confirm, fields, preview
from tests.support.polling import Closed, poll
from tests.support.tables import finish_game


def remove(club, keeper, player):
    members.remove(club, keeper, member(club, player).pk)


@pytest.mark.parametrize("how", ["removed", "left", "banned"])
def test_a_former_or_banned_keeper_changes_nothing_with_a_form_left_open(browse, club, ada, bo, cy, mod, how):
    def stored():
        return placings(), [list(kind.objects.values()) for kind in (Club, ClubGame, Evening, Member, Pad, Season)]

    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    confirm(client := browse(bo), preview(client, club, "2020-01-01\nName,6,5,Total\nAda,0,9,9\nWalt,7,4,11"))
    draft = preview(client, club, "Date,Ada,Ed / 2022-01-01,1,2")
    pad = pads.add_past_game(bo, club, date(2019, 1, 13), [("Ada", 1), ("Bo", 2)])
    evening = drawn(club, bo, [ada, cy])
    if how == "banned":
        players.sanction(Ruling(mod, "Rude"), bo, Restriction.BAN, None)
    else:
        members.leave(club, bo) if how == "left" else remove(club, ada, bo)
    before, path = stored(), club.get_absolute_url()
    for page, form in [
        (path, {"replace": ""}),
        (f"{path}settings/", {"name": "Mine", "preset": "quick"}),
        (f"{path}members/", {"remove": member(club, cy).pk}),
        (f"{path}members/", {"stand_down": member(club, ada).pk}),
        (f"{path}games/", {"leave_out": pad.entry_id}),
        (f"{path}seasons/", {"rank": "", "ranking": "wins", "min_games": 2}),
        (f"{path}import/", {"undo": club.imports.get().pk}),
        (draft.values("#preview", "action")[0], {**fields(draft), "confirm": ""}),
        (f"{path}import/", {"pasted": "2021-01-01\nName,6,5,Total\nAda,0,9,9\nDi,7,4,11", "confirm": ""}),
        (f"{path}names/", {"name": club.members.get(player=None).pk, "into": member(club, cy).pk}),
        (evening.get_absolute_url(), {"finish": "", "after_draw": 1}),
        (evening.get_absolute_url(), {"end": ""}),
        (f"/pads/past/?club={club.code}", {"day": "2019-01-14", "name0": "A", "total0": 0, "name1": "B", "total1": 1}),
        (pad.get_absolute_url(), {"delete": "", "is_sure": "on"}),
    ]:
        client.post(page, form)
        assert stored() == before, (page, form)


def test_a_banned_keeper_can_still_hand_the_club_on_and_leave(club, ada, bo, mod):
    players.sanction(Ruling(mod, "Rude"), ada, Restriction.BAN, None)
    ada.refresh_from_db()
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    members.leave(club, ada)
    assert club.members.get(is_keeper=True).player == bo


def test_a_tables_link_gives_someone_removed_no_seat_and_no_say_until_they_are_asked_back(club, ada, bo):
    game = play.play(club, ada)
    play.play(club, bo)
    remove(club, ada, bo)
    table = lobby.add_bot(load_table(game.pk), ada)
    for attempt in [
        lambda: lobby.join(table, bo),
        lambda: latecomers.ask(table, bo, table.seats[-1].pk),
        lambda: say(table, bo, "Let me in"),
    ]:
        with pytest.raises(Refusal, match="removed you"):
            attempt()
    members.invite_back(club, ada, member(club, bo).pk)
    assert "Bo" in lobby.join(table, bo).names


def test_a_rematch_that_was_already_offered_keeps_them_no_seat(club, ada, bo, cy):
    table = joining.accept_rematch(played(club, ada, bo, cy), ada)
    remove(club, ada, cy)
    assert load_table(table.game.rematch_id).invited == (bo,)
    with pytest.raises(Refusal, match="removed you"):
        joining.accept_rematch(table, cy)


def test_a_game_under_way_is_played_to_its_end(club, ada, bo):
    table = dealt(club, ada, bo)
    remove(club, ada, bo)
    finish_game(say(table, bo, "One last game"))
    assert games_and_wins(club) == {"Ada": (1, 1), "Bo": (1, 0)}


@pytest.mark.parametrize("is_polled", [False, True])
def test_a_page_that_was_already_open_reads_no_more_of_a_tables_chat(site, club, ada, bo, cy, is_polled):
    table = dealt(club, ada, cy)
    path = f"/games/{table.game.code}/"
    watcher = poll(path, bo, site) if is_polled else site.connect(f"/ws{path}", bo)
    say(table, ada, "Hello")
    watcher.until_chat("Hello")
    remove(club, ada, bo)
    say(table, ada, "Between us")
    watcher.until_chat("removed you")
    assert "Between us" not in str(watcher.received)


def test_a_polled_club_page_is_closed_as_a_socket_is(site, club, ada, bo):
    follower = poll(f"/clubs/{club.code}/", bo, site)
    follower.until(lambda page: page.text("#play") == "Play")
    members.leave(club, bo)
    play.play(club, ada)
    with pytest.raises(Closed):
        follower.until(lambda page: "Ada" in page.text())
