"""Changes that players make to their own accounts."""

from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games._features import FEATURES
from games.models import Block, Game, Player, Presence, Seat
from games.models.games import OPEN
from games.models.players import UNLISTED
from games.queries.table import Table, load_table
from games.services import chat, lobby, notices, pacing, reports
from games.services.changes import changing, lock_site
from games.services.refusals import Refusal


def confirm_name(player: Player) -> None:
    """In the transaction that saves a new name, since no constraint stops two look-alikes arriving together."""
    lock_site("names")
    if reason := Player.objects.why_taken(player.username, player):
        raise Refusal(reason)


@transaction.atomic
def change_email(player: Player, email: str) -> None:
    player.email = email.lower()
    player.save(update_fields=["email"])
    # allauth would go on sending reset links to the address given at sign-up.
    EmailAddress.objects.filter(user=player).delete()


@transaction.atomic
def change_settings(player: Player, **values: Any) -> None:
    Player.objects.filter(pk=player.pk).update(**values)
    if any(values.get(name, getattr(player, name)) != getattr(player, name) for name in ("auto_draw", "auto_play")):
        for game_id in Game.objects.open_for(player).values_list("pk", flat=True):
            with changing(load_table(game_id), is_activity=False) as table:
                if table.to_move and table.to_move.player_id == player.pk:
                    pacing.schedule(table)
    # A shared device takes a dependant's look from the snapshot.
    if player.carer_id or values.get("face", player.face) != player.face:
        show_new_name(player)
    notices.login_changed(player.pk)


def change_setting(table: Table, player: Player, written: str) -> Table:
    """One setting, from the table's menu: `numerals=on`, or `tile_size=large`."""
    name, _equals, value = written.partition("=")
    if name in Player.SWITCHES and value in ("on", "off"):
        chosen: dict[str, Any] = {name: value == "on"}
    elif value in dict(Player.CHOICES.get(name, ())):
        chosen = {name: value}
    else:
        raise Refusal(_("There is no such setting."))
    if not Player.objects.filter(pk=player.pk, **chosen).exists():
        change_settings(player, **chosen)
    return table


def delete_account(player: Player) -> None:
    """Remove all that says who this was. The seats and scores stay, so that other people's history is whole."""
    end_sessions(erase(player))


def end_sessions(player_ids: list[int]) -> None:
    """Each holds the name that it was signed in with. Reading them all is too slow to do under a lock."""
    erased = set(map(str, player_ids))
    theirs = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) in erased]
    Session.objects.filter(pk__in=theirs).delete()


@transaction.atomic
def erase(player: Player) -> list[int]:
    """As `delete_account`, less the sessions. Returns the ids of all who went: a child or guest goes with its carer."""
    lock_for_change(player)
    for game_id in Game.objects.open_for(player).values_list("pk", flat=True):
        lobby.leave(load_table(game_id), player)
    for game_id in player.invitations.values_list("pk", flat=True):
        lobby.free_seat(load_table(game_id), player, player.pk)
    dependants = [pk for each in player.dependants.filter(kind__in=UNLISTED) for pk in erase(each)]
    player.dependants.update(carer=None)
    for feature in FEATURES:
        feature.player_erased(player)
    for feature in FEATURES:
        feature.player_gone(player)
    player.username = f"#{player.pk}"  # No name may hold a #, so this is free, and nobody can take it.
    player.email = player.time_zone = player.face = player.guest_name = ""
    player.table_choices = {}
    player.is_deleted, player.is_active, player.is_staff, player.is_superuser = True, False, False, False
    player.last_login = player.came_back_on = player.link_used_at = player.carer = None
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Presence.objects.filter(player=player).delete()
    player.letters.all().delete()
    player.reviews.all().delete()
    player.saved_rules.all().delete()
    player.former_names.all().delete()
    reports.forget(player)
    show_new_name(player)
    chat.erase_messages(player)
    player.watched.clear()
    player.join_requests.all().delete()
    notices.login_changed(player.pk)
    return [player.pk, *dependants]


def lock_for_change(player: Player) -> None:
    """Before a change to who someone is. A game that is ending takes the results' lock and its players' rows after
    its own, so their games come first here too."""
    lock_site("names")  # Also since two deletions may both rewrite one report.
    games = _showing(player) | Game.objects.filter(pk__in=Seat.objects.filter(player__carer=player).values("game"))
    list(games.order_by("pk").select_for_update(no_key=True).values_list("pk"))


def _showing(player: Player) -> QuerySet[Game]:
    """The games whose pages may have this player's name on them."""
    theirs = Q(pk__in=player.seats.values("game")) | Q(pk__in=player.messages.values("game"))
    theirs |= Q(pk__in=player.watched.all()) | Q(pk__in=player.invitations.all())
    return Game.objects.filter(theirs | Q(pk__in=player.join_requests.values("game")))


def show_new_name(player: Player) -> None:
    """Snapshots hold names and faces, so every table that is likely to be open needs a new version."""
    lately = Q(status__in=OPEN) | Q(touched_at__gt=timezone.now() - timedelta(days=1))
    for game_id in _showing(player).filter(lately).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False):
            chat.changed(game_id)


def mark_read(player: Player, letter_id: int) -> None:
    player.letters.filter(pk=letter_id).update(is_read=True)
    notices.login_changed(player.pk)
