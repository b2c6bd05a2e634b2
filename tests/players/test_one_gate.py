"""Every text that is stored is either put before others through `words.py`, or is known not to be."""

import pytest
from django.apps import apps
from django.db import models

from games.models import Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from tests.support.clubs import club_of
from tests.support.pads import start
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, seat_players

WORDS = "Zounds"
HOUSE_RULES = {"preset": "custom", "set": 6, "hand": 5, "rounds": 2}


def at_table(player, page="", **form):
    return seat_players(player).game.get_absolute_url() + page, form


def in_club(player, page, **form):
    return club_of(player).get_absolute_url() + page, form


def on_pad(player, **form):
    return start(player, "Ann", "Di").get_absolute_url(), form


# For each field, the forms through which someone can fill it: who they are, and what they send where.
GATED = {
    "Message.text": [("account", lambda me: at_table(me, message=WORDS))],
    "Player.username": [
        ("account", lambda me: ("/accounts/", {"rename": "", "name": WORDS})),
        ("account", lambda me: ("/people/", {"name": WORDS})),
        ("account", lambda me: in_club(me, "add/", name=WORDS, care="adult")),
        ("guest", lambda me: ("/accounts/signup/", {"username": WORDS, "password1": PASSWORD, "password2": PASSWORD})),
    ],
    "Player.guest_name": [
        ("account", lambda me: at_table(me, "share/", name=WORDS)),
        ("guest", lambda me: ("/accounts/", {"rename": "", "name": WORDS})),
        ("guest", lambda me: at_table(Player.objects.create_user("Host"), guest_name=WORDS)),
    ],
    "Seat.kept_for": [("account", lambda me: at_table(me, "keep/", name=WORDS))],
    "SavedRules.name": [("account", lambda me: ("/games/new/", {**HOUSE_RULES, "save_as": WORDS}))],
    "Club.name": [
        ("account", lambda me: ("/clubs/new/", {"name": WORDS, "preset": "classic"})),
        ("account", lambda me: in_club(me, "settings/", name=WORDS, preset="classic")),
    ],
    "Club.call_url": [
        (
            "account",
            lambda me: in_club(me, "settings/", name="The Coop", preset="classic", call_url=f"https://a.org/{WORDS}"),
        )
    ],
    "Season.name": [("account", lambda me: in_club(me, "seasons/", open="", name=WORDS))],
    "Member.written_name": [("account", lambda me: in_club(me, "add/", name=WORDS))],
    "PadSeat.written_name": [
        ("account", lambda me: ("/pads/new/", {"names": f"Ann, {WORDS}"})),
        ("account", lambda me: on_pad(me, name=WORDS, agreed=0, number=1)),
        ("account", lambda me: on_pad(me, correct="", name0=WORDS)),
    ],
}
NOT_GATED = {
    "a copy of something that passed the gate": """
        FormerName.name Placing.name PadChange.old_text Report.evidence LogEntry.deleted_name Notification.detail""",
    "from a moderator or the host": """
        Game.ruling Sanction.reason LogEntry.detail LogEntry.reason Notification.reason Player.restrictions
        Site.name Site.banner Site.contact Site.about Site.conduct Site.privacy""",
    "for moderators alone": "Report.note",
    "seen by its author alone": """
        Player.email Player.unconfirmed_email Player.table_choices Draft.name Draft.content Draft.answers Draft.problem
        Mailbox.address Subscription.endpoint Subscription.p256dh Subscription.auth Message.key PadChange.key""",
    "picked from a list": """
        Player.time_zone Club.time_zone Site.time_zone Pad.time_zone Pad.blanks Pad.order Message.phrase Move.text
        Mailbox.language Mailbox.time_zone Subscription.language Subscription.time_zone
        SavedRules.rule_values Game.rule_values Club.rule_values""",
    "made by the site": """
        Player.password Player.shape Player.shape_in_capitals Player.name_key Player.link_offered_in Player.called_to
        FormerName.shape FormerName.shape_in_capitals FormerName.name_key Batch.advice Deal.rule_values Deal.bots
        Deal.decks Deal.trees Game.code Seat.bot_name Seat.uncovered_for Round.deck Round.salt Worker.id Club.code
        Club.token Club.name_key Member.token Season.kept_table Amendment.path Evening.code ClubGame.path
        Placing.scores Site.host_link_digest Result.points Result.code Result.opponents Result.rules_key
        Tally.rules_key Standing.board Standing.period Pad.code Pad.fingerprint Pad.doubles Pad.went_out
        PadSeat.points Claim.scope Subscription.session_key Mailbox.token Mailbox.site_url Reminder.key Review.slips
        Trace.digest""",
}


def test_every_field_that_can_hold_words_is_accounted_for():
    """If this fails for a new field, fill it through `games/players/words.py`, and add its form to GATED."""
    kinds = (models.CharField, models.TextField, models.JSONField, models.BinaryField)
    fields = [field for model in apps.get_app_config("games").get_models() for field in model._meta.fields]
    free = [f"{each.model.__name__}.{each.name}" for each in fields if isinstance(each, kinds) and not each.choices]
    assert sorted(free) == sorted([*GATED, *" ".join(NOT_GATED.values()).split()])


@pytest.mark.parametrize(
    ("field", "kind", "form"),
    [pytest.param(field, *way, id=f"{field}-{n}") for field, ways in GATED.items() for n, way in enumerate(ways)],
)
def test_a_form_that_fills_it_is_refused_to_a_muted_player_who_is_told_why(browse, ada, mod, field, kind, form):
    me, ruling = ada if kind == "account" else make_guest("Gus"), Ruling(mod, "Hush")
    (path, data), client = form(me), browse(me)
    muted = players.sanction(ruling, me, Restriction.MUTE, None)
    me.notifications.all().delete()
    page = client.post(path, data, follow=True).content.decode()
    assert not where_stored(WORDS)
    assert "muted you" in page or "moderator’s ruling" in page
    players.lift(ruling, muted)
    client.post(path, data)
    assert f"games_{field.lower()}" in where_stored(WORDS)
