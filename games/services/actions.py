"""Each button on the table page, by name. The socket and the plain form both come through here."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Player
from games.models.games import BotLevel
from games.queries.table import Table
from games.services import (
    _arranging,
    _countdown,
    _devices,
    _finishing,
    _joining,
    _latecomers,
    _watchers,
    absence,
    accounts,
    chat,
    coaching,
    lobby,
    pausing,
    play,
    rematch,
)
from games.services.refusals import Refusal


class Action(NamedTuple):
    name: str
    value: str
    version: str
    key: str = ""  # Lets a line of chat be sent again without being posted again.

    @property
    def number(self) -> int:
        return _whole_number(self.value, "value")


def _whole_number(text: str, field: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise Refusal(_("That message was not understood: its %(field)s must be a whole number.") % {"field": field})
    return int(text)


ACTIONS: dict[str, Callable[[Table, Player, Action], Table]] = {
    "join": lambda table, player, action: _joining.take_seat(table, player),
    "leave": lambda table, player, action: lobby.leave(table, player, only_if_waiting=action.value == "waiting"),
    "add_bot": lambda table, player, action: lobby.add_bot(table, player, action.value or BotLevel.EASY),
    "remove": lambda table, player, action: lobby.remove(table, player, action.number),
    "free_seat": lambda table, player, action: lobby.free_seat(table, player, action.number),
    "ask": lambda table, player, action: _latecomers.ask(table, player, action.number if action.value else None),
    "withdraw": lambda table, player, action: _latecomers.withdraw(table, player),
    "let_in": lambda table, player, action: _latecomers.let_in(table, player, action.number),
    "decline": lambda table, player, action: _latecomers.decline(table, player, action.number),
    "unseat": lambda table, player, action: _devices.unseat(table, player, action.number),
    "uncover": lambda table, player, action: _devices.uncover(table, player, action.number),
    "take_back_for": lambda table, player, action: _devices.take_back(table, player, action.number),
    "finish": lambda table, player, action: _finishing.agree(table, player, action.number),
    "play_on": lambda table, player, action: _finishing.play_on(table, player),
    "put_out": lambda table, player, action: _watchers.put_out(table, player, action.number),
    "preset": lambda table, player, action: _arranging.choose_preset(table, player, action.value),
    "move_up": lambda table, player, action: _arranging.move_up(table, player, action.number),
    "shuffle": lambda table, player, action: _arranging.shuffle(table, player),
    "start": lambda table, player, action: lobby.start(table, player),
    "ready": lambda table, player, action: play.ready(table, player, action.number),
    "hold": lambda table, player, action: _countdown.hold(table, player, action.number),
    "count_down": lambda table, player, action: _countdown.restart(table, player, action.number),
    "hand_over": lambda table, player, action: absence.hand_over(table, player, action.number),
    "take_back": lambda table, player, action: absence.take_back(table, player),
    "pause": lambda table, player, action: pausing.pause(table, player),
    "resume": lambda table, player, action: pausing.resume(table, player),
    "rematch": lambda table, player, action: rematch.accept(table, player),
    "hint": lambda table, player, action: coaching.allow_hint(table, player),
    "setting": lambda table, player, action: accounts.change_setting(table, player, action.value),
    "phrase": lambda table, player, action: chat.say_phrase(table, player, action.value, action.key),
    "message": lambda table, player, action: chat.say(table, player, action.value, action.key),
    "move": lambda table, player, action: play.make_move(
        table, _devices.mover(table, player), action.value, _whole_number(action.version, "version")
    ),
}


def perform(table: Table, player: Player | None, action: Action) -> Table:
    """The table after the action. Raises Refusal."""
    if action.name not in ACTIONS:
        raise Refusal(_("That message was not understood: it names no known action."))
    if player is None:
        raise Refusal(_("Please sign in first."))
    return ACTIONS[action.name](table, player, action)
