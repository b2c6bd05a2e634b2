"""Every page and every action of the panel, as a visitor, a player, a moderator and a superuser."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.common.refusals import Refusal
from games.models import Act, LogEntry, Message, Player, Restriction, Round
from games.moderation.admin import site
from games.moderation.services import games, players, reports
from games.moderation.services.rulings import Ruling
from games.tables.chat.messages import say
from tests.support.clubs import club_of
from tests.support.pads import start
from tests.support.pages import Page
from tests.support.positions import stacked_deck
from tests.support.tables import start_game, won_by

ROLES = ["visitor", "ada", "mod", "boss"]
LISTS = [f"/admin/games/{model._meta.model_name}/" for model in site.site._registry]
# The page, the remedy, and what the log then says.
ACTIONS = [
    *(("player", kind, kind) for kind in Restriction.values),
    *(("player", name, name) for name in ("rename", "reset_link", "appoint")),
    ("player", "lift-{sanction}", "lift"),
    ("staff", "stand_down", "stand_down"),
    *(("game", name, name) for name in ("notice", "pause", "abort")),
    ("game", "stand_in-0", "stand_in"),
    ("held_game", "resume", "resume"),
    ("held_game", "give_back-0", "give_back"),
    ("won_game", "void", "void"),
    ("void_game", "restore", "restore"),
    ("message", "hide_message", "hide_message"),
    ("hidden_message", "show_message", "show_message"),
    *(("club", name, name) for name in ("rename_club", "close_club")),
    ("renamed", "undo_rename", "undo_rename"),
    ("renamed_club", "undo_rename_club", "undo_rename_club"),
    ("closed_club", "reopen_club", "reopen_club"),
    ("pad", "hide_pad", "hide_pad"),
    ("hidden_pad", "show_pad", "show_pad"),
    ("report", "close", "close_report"),
    ("closed_report", "reopen", "reopen_report"),
]


def url(thing):
    return f"/admin/games/{thing._meta.model_name}/{thing.pk}/change/"


@pytest.fixture
def things(table, ada, bo, cy, boss):
    """One of everything, in each state that offers a different remedy."""
    ruling = Ruling(boss, "Set-up")
    said = [say(table, bo, text) and Message.objects.last() for text in ("Boo", "Hiss")]
    things = {
        "player": bo,
        "staff": cy,
        "game": table.game,
        "held_game": start_game(ada, bo).game,
        "won_game": won_by(ada, bo).game,
        "void_game": won_by(ada, bo).game,
        "message": said[0],
        "hidden_message": said[1],
        "report": reports.report(ada, "abuse", table=table, message=said[0]),
        "closed_report": reports.report(ada, "name", subject=bo),
        "club": club_of(ada),
        "closed_club": club_of(ada, is_closed=True),
        "renamed": Player.objects.create_user("Rude"),
        "renamed_club": club_of(ada, name="Rude"),
        "pad": start(ada, "Ann", "Di"),
        "hidden_pad": start(ada, "Ann", "Di"),
        "sanction": players.sanction(ruling, bo, Restriction.WARN, timedelta(days=1)),
        "entry": LogEntry.objects.first(),
    }
    players.set_moderator(ruling, cy, is_moderator=True)
    players.rename(ruling, things["renamed"], "Polite")
    games.rename_club(ruling, things["renamed_club"], "Polite")
    games.pause(ruling, things["held_game"])
    games.set_stand_in(ruling, things["held_game"], ada, is_replaced=True)
    games.set_void(ruling, things["void_game"], is_void=True)
    games.set_hidden(ruling, said[1], is_hidden=True)
    games.set_pad_hidden(ruling, things["hidden_pad"], is_hidden=True)
    reports.close(ruling, things["closed_report"])
    return things


@pytest.fixture(params=ROLES)
def role(request, browse):
    client = browse(None if request.param == "visitor" else request.getfixturevalue(request.param))
    client.role = request.param
    return client


def test_the_table_of_actions_is_complete():
    on_the_hosts_page = {Act.BECOME_HOST, Act.CHANGE_SITE, Act.DOWNLOAD_BACKUP}  # tests/hosting has these.
    assert {act for _, _, act in ACTIONS} | on_the_hosts_page == set(Act.values)


def test_only_staff_see_any_page(things, role):
    for page in ["/admin/", "/admin/games/", *LISTS, *map(url, things.values())]:
        response = role.get(page, follow=True)
        expected = {"visitor": (200, "/accounts/login/"), "ada": (403, "/admin/login/")}.get(role.role, (200, page))
        assert (response.status_code, response.request["PATH_INFO"]) == expected


@pytest.mark.parametrize(("page", "remedy", "act"), ACTIONS, ids=[act for _, _, act in ACTIONS])
def test_each_action_needs_the_right_and_a_reason_and_is_logged(things, role, page, remedy, act):
    form = {"remedy": remedy.format(sanction=things["sanction"].pk), "text": "Bea", "hours": 24}
    new_entries = LogEntry.objects.filter(pk__gt=LogEntry.objects.last().pk)
    role.post(url(things[page]), {**form, "reason": "  "})
    assert not new_entries.exists()

    role.post(url(things[page]), {**form, "reason": "Because"})
    is_allowed = role.role == "boss" or (role.role == "mod" and act not in ("appoint", "stand_down"))
    who = {"mod": "Mo", "boss": "Boss"}.get(role.role)
    assert list(new_entries.values_list("moderator__username", "act", "reason")) == [(who, act, "Because")] * is_allowed


def test_nobody_can_add_edit_or_delete_anything(things, browse, boss):
    client = browse(boss)
    for page in [*(f"{page}add/" for page in LISTS), *(url(t).replace("change", "delete") for t in things.values())]:
        assert client.post(page, {"post": "yes"}).status_code == 403
    assert client.post(url(things["entry"]), {"reason": "Rewritten"}).status_code == 403
    for model in ("move", "score", "round", "seat"):
        assert client.get(f"/admin/games/{model}/").status_code == 404
    with pytest.raises(TypeError):
        things["entry"].save()


def test_a_moderator_cannot_touch_staff_or_raise_their_own_rights(things, browse, mod, boss):
    logged = LogEntry.objects.count()
    for person in (things["staff"], boss, mod):
        for remedy in ("mute", "reset_link", "appoint"):
            response = browse(mod).post(url(person), {"remedy": remedy, "reason": "Coup", "is_superuser": "on"})
            assert "only a superuser" in response.text
        with pytest.raises(Refusal):
            players.reset_link(Ruling(mod, "Coup"), person)
    assert (LogEntry.objects.count(), Player.objects.get(pk=mod.pk).is_superuser) == (logged, False)


def test_only_a_superuser_rules_on_their_own_game_and_the_log_says_so(browse, mod, boss):
    game = start_game(mod, boss).game
    assert "You played in this game" in browse(mod).post(url(game), {"remedy": "abort", "reason": "Losing"}).text
    with pytest.raises(Refusal, match="You played"):
        games.abort(Ruling(mod, "Losing"), game)
    browse(boss).post(url(game), {"remedy": "abort", "reason": "Dinner"})
    assert "ruled on their own game" in Page(browse(boss).get("/admin/games/logentry/")).text("#result_list tbody")


def test_no_page_depends_on_the_hands_deck_or_salt_of_a_round_in_play(things, browse, boss, time_machine):
    time_machine.move_to(things["entry"].made_at, tick=False)
    client = browse(boss)

    def everything():
        return [
            Page(client.get(page)).tree.css_first("#content")
            for page in ["/admin/", *LISTS, *map(url, things.values())]
        ]

    def without_tokens(nodes):
        for node in nodes:
            for token in node.css("[name=csrfmiddlewaretoken]"):
                token.decompose()
        return [node.html for node in nodes]

    before = without_tokens(everything())
    other_deck = stacked_deck("6-6 5-5 4-4 2-2 0-0 | 6-0 6-1 6-4 6-5 1-0")
    Round.objects.filter(game=things["game"]).update(deck=",".join(map(str, other_deck)), salt="another")
    assert without_tokens(everything()) == before


@pytest.mark.parametrize(
    "query", ["game/?rounds__deck__startswith=6", "player/?password__startswith=a", "game/?code__gt=A"]
)
def test_a_filter_cannot_be_used_to_spell_out_a_secret(browse, boss, query):
    assert browse(boss).get(f"/admin/games/{query}").status_code == 400


def test_lists_make_as_many_queries_however_long_they_are(things, browse, mod, ada, bo, cy):
    client = browse(mod)

    def counts():
        for page in ["/admin/", *LISTS]:
            with CaptureQueriesContext(connection) as queries:
                client.get(page)
            yield len(queries)

    before = list(counts())
    for number in range(3):
        other = Player.objects.create_user(f"Other {number}")
        table = say(start_game(other, cy), other, "Boo")
        reports.report(bo, "spam", table=table, message=Message.objects.last())
        players.sanction(Ruling(mod, "Noise"), other, Restriction.MUTE, None)
    assert list(counts()) == before
    assert max(before) <= 14
