"""Talk at the table, and who may read it. It never raises a game's version, so it never makes a move stale."""

from collections.abc import Set
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import Game, Message, Player
from games.models.tables import PHRASES, REACTIONS
from games.players.permissions import Can, may, require, why_not
from games.players.words import approved_message
from games.tables.changes import bump_chat_version
from games.tables.club import is_member
from games.tables.permissions import barred_from, needed_to_chat
from games.tables.snapshot import Table

BURST, BURST_SECONDS = 8, 20
SHOWN_MESSAGES = 100


class Audience(NamedTuple):
    """Who may read a table's chat: anyone if it is public, or else those signed in and not removed by its host."""

    is_public: bool
    barred: frozenset[int] = frozenset()
    watchers: tuple[Player, ...] = ()  # All who were ever let in without a seat. Some have since taken one.

    def includes(self, player_id: int | None) -> bool:
        return self.is_public or (player_id is not None and player_id not in self.barred)

    def has_yet_to_admit(self, table: Table, player_id: int | None) -> bool:
        """Someone who may not listen in, and has no seat, waits for the host to let them read."""
        if self.is_public or not self.includes(player_id):
            return False
        return not table.seat_of(player_id) and all(watcher.pk != player_id for watcher in self.watchers)

    def admits(self, table: Table, player: Player) -> bool:
        return self.includes(player.pk) and (may(player, Can.LISTEN_IN) or not self.has_yet_to_admit(table, player.pk))

    def watching(self, table: Table) -> tuple[tuple[int, str], ...]:
        """The id and name of each watcher who has no seat, in the active language."""
        return tuple((watcher.pk, str(watcher)) for watcher in self.watchers if not table.seat_of(watcher.pk))


def audience(game: Game) -> Audience:
    if game.is_public:
        return Audience(is_public=True)
    barred = barred_from(game)
    return Audience(False, barred, tuple(game.watchers.exclude(pk__in=barred).order_by("name_key")))


def unlisted(table: Table, listeners: Audience, readers: Set[int | None]) -> set[int | None]:
    """Those of these who could read a private chat with nobody knowing."""
    known = {*(seat.player_id for seat in table.seats), *(watcher.pk for watcher in listeners.watchers)}
    return set() if listeners.is_public else set(filter(listeners.includes, readers - known))


def let_in(table: Table, player: Player | None) -> Audience:
    """Call before showing anyone what was said, so that nobody reads a private chat unseen."""
    listeners = audience(table.game)
    if not (player and unlisted(table, listeners, {player.pk})):
        return listeners
    if not (may(player, Can.LISTEN_IN) or is_member(table.game.pk, player)):
        return listeners
    with transaction.atomic():
        bump_chat_version(table.game.pk)
        table.game.watchers.add(player)
        return audience(table.game)


def say(table: Table, author: Player, text: str, key: str = "") -> Table:
    """A line whose `key` this author has already used here is not posted again."""
    _post(table, author, key, text=approved_message(author, text))
    return table


def say_phrase(table: Table, author: Player, phrase: str, key: str = "") -> Table:
    if phrase not in PHRASES | REACTIONS:
        raise Refusal(_("There is no such phrase."))
    _post(table, author, key, phrase=phrase)
    return table


@transaction.atomic
def _post(table: Table, author: Player, key: str, **words: str) -> None:
    require(author, Can.SPEAK, *needed_to_chat(table.game))
    bump_chat_version(table.game.pk)
    if key and table.game.pk in author.messages.filter(key=key).values_list("game", flat=True):
        return
    if author.pk in barred_from(table.game):
        raise Refusal(_("The host has removed you from this table."))
    if (reason := why_not(author, Can.LISTEN_IN)) and audience(table.game).has_yet_to_admit(table, author.pk):
        raise Refusal(reason)
    if author.messages.filter(sent_at__gt=timezone.now() - timedelta(seconds=BURST_SECONDS)).count() >= BURST:
        reason = _("You can send %(burst)d messages in %(seconds)d seconds. Please wait a moment.")
        raise Refusal(reason, burst=BURST, seconds=BURST_SECONDS)
    Message.objects.create(game_id=table.game.pk, author=author, key=key, **words)
    if not table.game.is_public and table.seat_of(author.pk) is None:
        table.game.watchers.add(author)


def erase_messages(author: Player) -> None:
    for game_id in set(author.messages.values_list("game", flat=True)):
        bump_chat_version(game_id)
    author.messages.all().delete()


def latest_messages(game_id: int, *, with_hidden: bool = False) -> list[Message]:
    """Oldest first."""
    said = Message.objects.filter(game=game_id).select_related("author").order_by("-pk")
    return list((said if with_hidden else said.filter(is_hidden=False))[:SHOWN_MESSAGES])[::-1]


class Talk(NamedTuple):
    version: int
    messages: list[Message]
    audience: Audience


def reload_talk(seen: Talk, table: Table) -> Talk:
    """If nothing has happened since `seen` but that people spoke, only their new lines are read."""
    game, last = table.game, seen.messages[-1].pk if seen.messages else 0
    said = Message.objects.filter(game=game.pk, pk__gt=last, is_hidden=False).select_related("author")
    new = list(said.order_by("pk")[:SHOWN_MESSAGES]) if seen.version > 0 else []
    # Each line raises the version by one, and so does every other change.
    version = Game.objects.values_list("chat_version", flat=True).get(pk=game.pk)
    if seen.version < 0 or version != seen.version + len(new):
        # The audience last, so that nobody is shown what was said after they were put out.
        return Talk(version, latest_messages(game.pk), audience(game))
    listed = {*(seat.player_id for seat in table.seats), *(watcher.pk for watcher in seen.audience.watchers)}
    has_newcomer = any(message.author_id not in listed for message in new)
    return Talk(version, [*seen.messages, *new][-SHOWN_MESSAGES:], audience(game) if has_newcomer else seen.audience)
