"""Changing one's own name."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Player, Restriction
from games.models.players import FORMER_NAME_HELD_FOR
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.seating import lobby
from games.tables.sitters import MAX_RENAMES, RENAME_DAYS
from tests.support.clubs import club_of
from tests.support.devices import whoami
from tests.support.pages import Page
from tests.support.tables import PASSWORD, fresh, seat_players


def rename(client, name):
    """Why not, if it is refused."""
    return Page(client.post("/accounts/", {"rename": "", "name": name})).text("#name .errorlist")


@pytest.mark.parametrize("kind", ["bo", "guest", "gran"])
def test_a_new_name_shows_everywhere_and_moderators_find_the_old_ones(request, browse, cy, mod, time_machine, kind):
    player = request.getfixturevalue(kind)
    table, client, first = seat_players(cy, player), browse(player), player.name
    assert [rename(client, f"Zelda {number}") for number in range(MAX_RENAMES)] == [""] * MAX_RENAMES
    assert (rename(client, "Zelda 2"), "3 times in 30 days" in rename(client, "Zelda")) == ("", True)
    time_machine.move_to(timezone.now() + timedelta(days=RENAME_DAYS, minutes=1))
    assert (rename(client, " Zelda  B "), fresh(table).seats[1].short_name) == ("", "Zelda B")
    assert Page(browse(mod).get("/admin/games/player/", {"q": first})).texts("#result_list tbody th") == ["Zelda B"]


def test_the_rules_for_names_hold(browse, ada, bo, guest):
    club_of(ada, guest)
    for player, name, why in (
        (bo, "ADA", "already has that name"),
        (bo, "Nugget", "our bots"),
        (bo, "A stand-in", "site itself"),
        (bo, "<b>", "letters, digits"),
        (guest, "Ada", "already called Ada"),
    ):
        assert why in rename(browse(player), name)


def test_an_accounts_old_name_is_held_for_a_while_and_a_guests_is_not(browse, ada, bo, guest, time_machine):
    rename(browse(ada), "Zelda"), rename(browse(guest), "Flo")
    assert "changed to “Zelda”" in browse().post("/accounts/login/", {"login": "Ada", "password": PASSWORD}).text
    assert (rename(browse(bo), "Gus"), "withdrawn" in rename(browse(bo), "Ada")) == ("", True)
    time_machine.move_to(timezone.now() + FORMER_NAME_HELD_FOR + timedelta(minutes=1))
    assert rename(browse(bo), "Ada") == ""


def test_nobody_undoes_a_moderators_name_or_speaks_through_one_while_muted(browse, ada, bo, mod):
    players.rename(Ruling(mod, "Rude"), ada, "Zelda")
    players.sanction(Ruling(mod, "Rude"), bo, Restriction.MUTE, None)
    assert ("moderator chose" in rename(browse(ada), "Ada"), "muted" in rename(browse(bo), "Boo")) == (True, True)


def test_a_childs_name_is_changed_by_their_carer(browse, ada, kid):
    rename(browse(kid), "Poo")
    assert whoami(browse(kid)) == "Tom"
    browse(ada).post(f"/people/{kid.pk}/", {"save": "", "name": "Tommy", "is_child": "on", "tile_size": "large"})
    assert Player.objects.get(pk=kid.pk).name == "Tommy"


def test_a_seat_that_is_kept_follows_the_name(browse, ada, bo):
    table = lobby.start(lobby.keep_seat(seat_players(ada), ada, "Bo"), ada)
    rename(client := browse(bo), "Zelda")
    client.post(table.game.get_absolute_url(), {"join": ""})
    assert fresh(table).seats[1].player == bo
