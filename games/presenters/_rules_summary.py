"""The rules that a form comes to, in a few sentences."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games import _rule_book
from games.bots._length import minutes
from games.engine import Rules

_USUAL_PLAYERS = 4


def summary(rules: Rules, players: int | None, as_dealt: Callable[[int], Rules]) -> list[str]:
    players = players or min(_USUAL_PLAYERS, rules.max_players)
    dealt = as_dealt(players)
    main = [_rule_book.line(dealt, name) for name in ("set", "hand", "rounds")]
    rest = [line for line in _rule_book.differences(rules) if line not in main]
    length = _("With %(players)d players it takes about %(minutes)d minutes.")
    return [
        ", ".join(main) + ".",
        *(f"{line}." for line in rest),
        length % {"players": players, "minutes": minutes(dealt, players)},
    ]
