"""The choices that a moderator is offered about a player, a game or a message, as things stand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.common.formats import how_long
from games.models import Act, Club, Message, Pad, Player, Restriction, Sanction, Seat, Status
from games.models.tables import LIVE
from games.moderation.permissions import conflict, conflict_over_result
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from games.players.permissions import Can, may
from games.players.words import has_imposed_name
from games.tables.snapshot import Table


class Remedy(NamedTuple):
    key: str
    label: str
    run: Callable[[Ruling, dict[str, Any]], object]  # Given the ruling and the form's values.
    asks: str = ""  # The one field that it needs besides a reason.


def remedy_for(
    key: str, label: str, service: Callable[..., object], *args: Any, asks: str = "", **kwargs: Any
) -> Remedy:
    def run(ruling: Ruling, values: dict[str, Any]) -> object:
        return service(ruling, *args, *([values[asks]] if asks else []), **kwargs)

    return Remedy(key, label, run, asks)


def _sanction_labels() -> dict[Restriction, str]:
    return {
        Restriction.WARN: _("Warn %(name)s"),
        Restriction.MUTE: _("Mute %(name)s"),
        Restriction.BAN: _("Ban %(name)s from play"),
        Restriction.HIDE: _("Hide %(name)s from leaderboards"),
        Restriction.SUSPEND: _("Suspend %(name)s’s account"),
    }


def for_player(player: Player) -> Iterator[Remedy]:
    if player.is_deleted:
        return
    for kind, label in _sanction_labels().items():
        yield remedy_for(kind, label % {"name": player}, players.sanction, player, kind, asks="length")
    yield remedy_for("rename", _("Rename %(name)s") % {"name": player}, players.rename, player, asks="text")
    if has_imposed_name(player):
        yield remedy_for("undo_rename", _("Give back the name that they had"), players.undo_rename, player)


def for_account(moderator: Player, player: Player) -> Iterator[Remedy]:
    """A deleted player's sanction can be lifted too, since it would follow them."""
    for sanction in Sanction.objects.in_force().filter(player=player).select_related("player"):
        values = {"sanction": sanction.get_kind_display(), "how_long": how_long(sanction.until)}
        label = _("Lift “%(sanction)s” (%(how_long)s)") % values
        yield remedy_for(f"lift-{sanction.pk}", label, players.lift, sanction)
    if player.is_deleted or not may(player, Can.USE_PASSWORD):
        return
    label = _("Make a one-time password-reset link")
    if not players.needs_reset_link(player):
        label = _("Make a one-time password-reset link, if e-mail does not reach them")
    yield remedy_for("reset_link", label, players.reset_link, player)
    if moderator.is_superuser and not player.is_superuser:
        is_one = player.is_moderator
        key, label = ("stand_down", _("Remove from the moderators")) if is_one else ("appoint", _("Make a moderator"))
        yield remedy_for(key, label, players.set_moderator, player, is_moderator=not is_one)


def for_game(moderator: Player, table: Table) -> Iterator[Remedy]:
    game = table.game
    yield remedy_for("notice", _("Post a notice to the table"), games.post_notice, game, asks="text")
    if game.status in LIVE or game.paused_by_id:
        yield remedy_for("pause", _("Pause the game"), games.pause, game)
    if game.status == Status.PAUSED:
        yield remedy_for("resume", _("Resume the game"), games.resume, game)
    for seat in table.people if table.round and not (game.ended_at or table.deal) else ():
        if not seat.has_left and not conflict(moderator, seat.player):
            is_out = seat.stand_in == Seat.StandIn.MODERATOR
            label = _("Give %(name)s their seat back") if is_out else _("Replace %(name)s with a stand-in")
            key, label = f"{'give_back' if is_out else 'stand_in'}-{seat.index}", label % {"name": seat.name}
            yield remedy_for(key, label, games.set_stand_in, game, seat.player, is_replaced=not is_out)
    if conflict_over_result(moderator, game):
        return
    if not game.ended_at:
        yield remedy_for("abort", _("Abort the game (this cannot be undone)"), games.abort, game)
    elif game.is_void:
        yield remedy_for("restore", _("Restore the result"), games.set_void, game, is_void=False)
    elif games.can_void(game):
        yield remedy_for("void", _("Void the result"), games.set_void, game, is_void=True)


def for_message(message: Message) -> Iterator[Remedy]:
    if message.is_hidden:
        yield remedy_for("show_message", _("Show the message again"), games.set_hidden, message, is_hidden=False)
    else:
        yield remedy_for("hide_message", _("Hide the message"), games.set_hidden, message, is_hidden=True)


def for_chat(moderator: Player, said: Sequence[Message], besides: Player | None) -> Iterator[Remedy]:
    """For a report that names no one message: hiding any of these, or muting whoever said it, `besides` its subject."""
    authors = {message.author for message in said if message.author}
    in_reach = {author for author in authors if not conflict(moderator, author)}
    for message in said:
        if message.author in in_reach and not message.is_hidden:
            label = _("Hide “%(text)s”") % {"text": Truncator(str(message)).chars(40)}
            yield remedy_for(f"hide_message-{message.pk}", label, games.set_hidden, message, is_hidden=True)
    for author in sorted(in_reach - {besides, moderator}, key=str):
        yield from _for_one_of_several(author, Restriction.MUTE)


def for_seats(moderator: Player, table: Table, besides: Player | None) -> Iterator[Remedy]:
    """For a report about a game, whose fault may be nothing that anyone said."""
    for player in [seat.player for seat in table.seats if seat.player and not seat.player.is_deleted]:
        if player != besides and not conflict(moderator, player):
            yield from _for_one_of_several(player, Restriction.WARN)


def _for_one_of_several(player: Player, *kinds: Restriction) -> Iterator[Remedy]:
    for kind in kinds:
        label = _sanction_labels()[kind] % {"name": player}
        yield remedy_for(f"{kind}-{player.pk}", label, players.sanction, player, kind, asks="length")


def for_authors(moderator: Player, authors: Iterable[Player | None]) -> Iterator[Remedy]:
    """For a report about a club or a pad: whoever could have typed what is in it."""
    for author in authors:
        if author and author != moderator and not (author.is_deleted or conflict(moderator, author)):
            yield from _for_one_of_several(author, Restriction.WARN, Restriction.MUTE, Restriction.BAN)


def for_club(club: Club) -> Iterator[Remedy]:
    yield remedy_for("rename_club", _("Rename the club"), games.rename_club, club, asks="text")
    if club.log.all().standing(Act.RENAME_CLUB, Act.UNDO_RENAME_CLUB):
        yield remedy_for("undo_rename_club", _("Give back the name that it had"), games.undo_rename_club, club)
    key, label = ("reopen_club", _("Reopen the club")) if club.is_closed else ("close_club", _("Close the club"))
    yield remedy_for(key, label, games.set_club_closed, club, is_closed=not club.is_closed)


def for_pad(pad: Pad) -> Iterator[Remedy]:
    key, label = ("show_pad", _("Show the pad again")) if pad.is_hidden else ("hide_pad", _("Hide the pad"))
    yield remedy_for(key, label, games.set_pad_hidden, pad, is_hidden=not pad.is_hidden)
