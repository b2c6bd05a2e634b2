"""Talk at the table. It never raises a game's version, so it never makes a move stale."""

import unicodedata
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Message, Player
from games.models.chat import MAX_MESSAGE_LENGTH, PHRASES
from games.models.players import Restriction
from games.queries.chat import audience, barred_from
from games.queries.table import Table
from games.services import notices
from games.services._blocking import set_block as set_block
from games.services.permissions import require_free_to, require_welcome
from games.services.refusals import Refusal

BURST, BURST_SECONDS = 8, 20
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # These could reverse the lines around them.


def say(table: Table, author: Player, text: str, key: str = "") -> Table:
    """A line whose `key` this author has already used here is not posted again."""
    if author.is_child:
        raise Refusal(_("Tap one of the phrases to chat."))
    _post(table, author, key, text=tidy_text(text))
    return table


def say_phrase(table: Table, author: Player, phrase: str, key: str = "") -> Table:
    if phrase not in PHRASES:
        raise Refusal(_("There is no such phrase."))
    _post(table, author, key, phrase=phrase)
    return table


def tidy_text(text: str) -> str:
    """One line of printable text, within the limit. Raises Refusal."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in _TEXT_DIRECTION else letter for letter in text
    )
    text = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not text:
        raise Refusal(_("Type something first."))
    if len(text) > MAX_MESSAGE_LENGTH:
        reason = _("A message can be at most %(most)d characters long, and yours is %(length)d.")
        raise Refusal(reason % {"most": MAX_MESSAGE_LENGTH, "length": len(text)})
    return text


@transaction.atomic
def _post(table: Table, author: Player, key: str, **words: str) -> None:
    require_free_to(author, Restriction.MUTE)
    require_welcome(author, is_public=table.game.is_public)
    changed(table.game.pk)
    if key and table.game.pk in author.messages.filter(key=key).values_list("game", flat=True):
        return
    if author.pk in barred_from(table.game):
        raise Refusal(_("The host has removed you from this table."))
    if author.is_guest and audience(table.game).must_ask(table, author.pk, is_guest=True):
        raise Refusal(_("A guest who is watching joins the chat once the host lets them."))
    if author.messages.filter(sent_at__gt=timezone.now() - timedelta(seconds=BURST_SECONDS)).count() >= BURST:
        reason = _("You can send %(burst)d messages in %(seconds)d seconds. Please wait a moment.")
        raise Refusal(reason % {"burst": BURST, "seconds": BURST_SECONDS})
    Message.objects.create(game_id=table.game.pk, author=author, key=key, **words)
    if not table.game.is_public and table.seat_of(author.pk) is None:
        table.game.watchers.add(author)


def changed(game_id: int) -> None:
    """Call inside the transaction that changes a table's chat."""
    game = Game.objects.filter(pk=game_id)
    game.update(chat_version=F("chat_version") + 1)
    notices.chat_changed(game_id, game.values_list("chat_version", flat=True).get())


def erase_messages(author: Player) -> None:
    for game_id in set(author.messages.values_list("game", flat=True)):
        changed(game_id)
    author.messages.all().delete()
