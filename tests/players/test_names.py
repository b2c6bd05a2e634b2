"""A name is one person, and its owner can get in."""

import re

import pytest
from django.test import Client

from games.accounts.adapter import Adapter
from games.common.refusals import Refusal
from games.models import Player, Restriction
from games.models.codes import new_code, tidy_code
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from tests.accounts.test_accounts import sign_up, signs_in
from tests.support.pages import Page
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"


def refusal(name):
    return Page(sign_up(Client(), name)).text(".errorlist")


def complaint(name, password=PASSWORD):
    return Page(Client().post("/accounts/login/", {"login": name, "password": password})).text(".errorlist")


@pytest.mark.parametrize(
    ("first", "twin"),
    [
        ("Anna", "Anna\ufe0f"),
        ("Anna", "An\U000e0100na"),
        ("Anna", "\u0410nna"),
        ("Anna", "\u0430nna"),
        ("Hanna", "\u041d\u0391NNA"),
        ("Bill", "BiII"),
        ("Bo", "B0"),
        ("Émile", "\u0415\u0301mile"),
        (PERSIAN, PERSIAN.replace("\u200c", "")),
        (PERSIAN, PERSIAN.replace("\u06cc", "\u0649")),
    ],
)
def test_a_look_alike_is_refused(first, twin):
    assert refusal(first) == ""
    assert "looks just like it" in refusal(twin)


@pytest.mark.parametrize(
    "name",
    [
        "Moderator",
        "MODÉRATION",
        "M\u043ederator",
        "Former player",
        "former_player",
        "Ancien joueur",
        "The clock",
        "Moderators",
        "Moderator 1",
        "Moderateur",
        "The computer for Anna",
    ],
)
def test_nobody_passes_for_the_site(name):
    assert "The site itself uses that name" in refusal(name)


def test_real_names_in_any_script_are_welcome_side_by_side():
    names = [
        PERSIAN,
        "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
        "प्रिया",
        "李小龙",
        "ジョン・スミス",
        "Gal·la",
        "김민준",
        "สมชาย",
        "Nguyễn Thị",
    ]
    names += [
        "\u05d2\u05f3\u05d5\u05df",
        "\u0410\u043d\u043d\u0430",
        "Anna",
        "Ian",
        "Lan",
        "Émile",
        "Emile",
        "Ali",
        "All",
    ]
    assert {name: refusal(name) for name in names} == dict.fromkeys(names, "")
    assert [Player.objects.named(name).get().username for name in names] == names


def test_look_alikes_that_arrive_together_are_caught_too(ada, monkeypatch):
    monkeypatch.setattr(Adapter, "clean_username", lambda self, name, shallow=False: name)
    assert "already has that name" in refusal("\u0410da")
    assert Player.objects.count() == 1


@pytest.mark.parametrize("typed", ["IŞIL ÇELİK", "ışıl çelik", "IŞIL ÇELIK", "işil çelik"])
def test_turkish_capitals_sign_in(typed):
    sign_up(Client(), "Işıl Çelik")
    assert signs_in(typed)


def test_a_long_name_is_refused_and_never_cut(client):
    assert not Page(client.get("/accounts/signup/")).has("[maxlength]")
    assert "at most 24 characters long, and that one has 27" in refusal("Wilhelmina Featherstonehaug")


def test_a_name_that_was_once_cut_signs_in_as_its_owner_types_it():
    Player.objects.create_user("Wilhelmina Featherstoneh", PASSWORD)
    assert signs_in("Wilhelmina Featherstonehaug")


def test_an_address_typed_as_the_name_gets_a_hint_unless_it_is_the_name():
    Player.objects.create_user("bo@example.org", PASSWORD)
    assert "looks like an e-mail address" in complaint("ada@example.org")
    assert "do not match" in complaint("bo@example.org", "guess")


def test_the_old_name_and_the_right_password_tell_the_new_name(browse, bo, mod):
    for name in ("Bea", "Bee"):
        players.rename(Ruling(mod, "Rude"), bo, name)
    players.sanction(Ruling(mod, "Rude"), bo, Restriction.SUSPEND, None)
    assert "has been changed to “Bee”" in complaint("BO")
    assert "do not match" in complaint("Bo", "guess")
    assert Page(browse(mod).get("/admin/games/player/?q=bo")).texts("#result_list tbody th") == ["Bee"]


def test_a_name_taken_away_stays_away_except_from_its_owner(ada, bo, mod):
    ruling = Ruling(mod, "Rude")
    with pytest.raises(Refusal, match="already their name"):
        players.rename(ruling, bo, " Bo ")
    players.rename(ruling, bo, "Bea")
    assert ("withdrawn" in refusal("bo"), "withdrawn" in refusal("B\u043e")) == (True, True)
    with pytest.raises(Refusal, match="withdrawn"):
        players.rename(ruling, ada, "Bo")
    players.rename(ruling, bo, "Bo")
    assert signs_in("Bo")


def test_a_reset_names_its_account_and_lifts_the_lock_out_on_every_device(bo, mod):
    for _ in range(10):
        signs_in("Bo", "guess")
    assert "Too many wrong passwords" in complaint("Bo")
    link, phone = players.reset_link(Ruling(mod, "Phoned"), bo), Client(REMOTE_ADDR="127.0.0.2")
    form = phone.get(link).url
    assert "This is the account of Bo" in Page(phone.get(form)).text("main")
    phone.post(form, {"password1": "new straw", "password2": "new straw"})
    assert signs_in("Bo", "new straw")
    assert Page(Client().get(link)).text("h1") == "This link no longer works"


def test_a_new_code_spells_no_word_and_an_old_one_still_reads():
    codes = " ".join(new_code() for _ in range(20_000))
    assert not re.search("[AEIOUY]|[34][A-Z]|FCK|KKK|WTF|XXX", codes)
    assert tidy_code("a3y-ee4-sax") == "A3YEE4SAX"
