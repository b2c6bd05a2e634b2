"""The rules that a form comes to, in a few sentences."""

from django.utils.translation import gettext as _

from games import _rule_book
from games.bots._length import minutes
from games.engine import Rules

_USUAL_PLAYERS = 4


def summary(rules: Rules, players: int | None, saved_name: str) -> list[str]:
    players = players or min(_USUAL_PLAYERS, rules.max_players)
    dealt = rules.for_players(players)
    main = [_rule_book.line(dealt, name) for name in ("set", "hand", "rounds")]
    rest = [f"{line}." for line in _rule_book.differences(rules) if line not in main]
    if rules.target:
        main[-1] = _("up to %(rounds)s") % {"rounds": main[-1]}
    name = [_("Your “%(name)s” rules.") % {"name": saved_name}] if saved_name else []
    return [*name, ", ".join(main) + ".", *rest, _length(minutes(dealt, players), players)]


def _length(taken: int, players: int) -> str:
    if taken < 120:
        sentence = _("With %(players)d players it takes about %(minutes)d minutes.")
        return sentence % {"players": players, "minutes": taken}
    whole, half = divmod(round(taken / 30), 2)
    sentence = _("With %(players)d players it takes about %(hours)s hours.")
    return sentence % {"players": players, "hours": f"{whole}{'½' * half}"}
