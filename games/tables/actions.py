"""Each button on the table page, by name. The socket and the plain form both come through here."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.common.formats import whole_number
from games.common.refusals import Refusal, refuse_if
from games.models import BotLevel, Player
from games.tables.chat.messages import say, say_phrase
from games.tables.permissions import why_not_in_deal
from games.tables.play import absence, breaks, turns
from games.tables.play.hints import allow_hint
from games.tables.seating import devices, joining, latecomers, lobby, pickup
from games.tables.sitters import change_setting
from games.tables.snapshot import Table

MAX_MESSAGE_CHARACTERS = 4000


class Action(NamedTuple):
    name: str
    value: str
    version: str
    key: str = ""  # Lets a line of chat be sent again without being posted again.

    @property
    def number(self) -> int:
        return _whole_number(self.value, "value")


def _whole_number(text: str, field: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refusal(_("That message was not understood: its %(field)s must be a whole number."), field=field)
    return number


ACTIONS: dict[str, Callable[[Table, Player, Action], Table]] = {
    "join": lambda table, player, action: joining.take_seat(table, player),
    "leave": lambda table, player, action: pickup.leave(table, player, only_if_waiting=action.value == "waiting"),
    "add_bot": lambda table, player, action: lobby.add_bot(table, player, action.value or BotLevel.EASY),
    "take_bots": lambda table, player, action: pickup.take_bots(table, player),
    "remove": lambda table, player, action: lobby.remove(table, player, action.number),
    "free_seat": lambda table, player, action: lobby.free_seat(table, player, action.number),
    "ask": lambda table, player, action: latecomers.ask(table, player, action.number if action.value else None),
    "withdraw": lambda table, player, action: latecomers.withdraw(table, player),
    "let_in": lambda table, player, action: latecomers.let_in(table, player, action.number),
    "decline": lambda table, player, action: latecomers.decline(table, player, action.number),
    "unseat": lambda table, player, action: devices.unseat(table, player, action.number),
    "uncover": lambda table, player, action: devices.uncover(table, player, action.number),
    "take_back_for": lambda table, player, action: devices.take_back(table, player, action.number),
    "finish": lambda table, player, action: breaks.agree_to_finish(table, player, action.number),
    "play_on": lambda table, player, action: breaks.play_on(table, player),
    "put_out": lambda table, player, action: lobby.put_out(table, player, action.number),
    "preset": lambda table, player, action: lobby.choose_preset(table, player, action.value),
    "move_up": lambda table, player, action: lobby.move_up(table, player, action.number),
    "shuffle": lambda table, player, action: lobby.shuffle(table, player),
    "start": lambda table, player, action: lobby.start(table, player, action.value),
    "ready": lambda table, player, action: turns.ready(table, player, action.number),
    "hold": lambda table, player, action: breaks.hold(table, player, action.number),
    "count_down": lambda table, player, action: breaks.restart_countdown(table, player, action.number),
    "hand_over": lambda table, player, action: absence.hand_over(table, player, action.number),
    "take_back": lambda table, player, action: absence.take_back(table, player),
    "pause": lambda table, player, action: breaks.pause(table, player),
    "resume": lambda table, player, action: breaks.resume(table, player),
    "rematch": lambda table, player, action: joining.accept_rematch(table, player, action.value),
    "hint": lambda table, player, action: allow_hint(table, player),
    "setting": lambda table, player, action: change_setting(table, player, action.value),
    "phrase": lambda table, player, action: say_phrase(table, player, action.value, action.key),
    "message": lambda table, player, action: say(table, player, action.value, action.key),
    "move": lambda table, player, action: turns.make_move(
        table, devices.mover(table, player), action.value, _whole_number(action.version, "version")
    ),
}


# Any other would let a bot or a second person have a hand in the score, or end the try that counts.
_AT_A_DAILY_DEAL = ("move", "ready", "setting")


def perform(table: Table, player: Player | None, action: Action) -> Table:
    """The table after the action. Raises Refusal."""
    if action.name not in ACTIONS:
        raise Refusal(_("That message was not understood: it names no known action."))
    if player is None:
        raise Refusal(_("Please sign in first."))
    if table.deal and action.name == "leave":  # It waits for them.
        return table
    if action.name not in _AT_A_DAILY_DEAL:
        refuse_if(why_not_in_deal(table))
    return ACTIONS[action.name](table, player, action)


def from_message(text: str | None) -> Action:
    """Reads `{"action": "move", "value": "6-3@6-6", "version": 12}`. Raises Refusal."""
    if text and len(text) > MAX_MESSAGE_CHARACTERS:
        raise Refusal(_("A message can be at most %(most)d characters long."), most=MAX_MESSAGE_CHARACTERS)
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
