"""Reading an action from a socket message or from the table page's form."""

import json
import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.services.actions import ACTIONS, Action
from games.services.refusals import Refusal

MAX_MESSAGE_CHARACTERS = 4000


def from_message(text: str | None) -> Action:
    """Reads `{"action": "move", "value": "6-3@6-6", "version": 12}`. Raises Refusal."""
    if text and len(text) > MAX_MESSAGE_CHARACTERS:
        raise Refusal(_("A message can be at most %(most)d characters long.") % {"most": MAX_MESSAGE_CHARACTERS})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or any(isinstance(value, dict | list) for value in message.values()):
        raise Refusal(_("That message was not understood: it must be a JSON object with nothing nested in it."))
    action = Action(*(str(message.get(field, "")) for field in ("action", "value", "version", "key")))
    if not re.fullmatch("[0-9A-Za-z]{0,32}", action.key):
        raise Refusal(_("That message was not understood: its key can have up to 32 letters and digits."))
    return action


def from_form(data: QueryDict) -> Action:
    name = next((name for name in ACTIONS if name in data), "")
    return Action(name, data.get(name, ""), data.get("version", ""))
