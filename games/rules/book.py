"""Each house rule in a family's words, once: for the form, its summary, a table's list of rules, and the rules page."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games import engine
from games.bots.arena import minutes
from games.engine.rules import Rules, SuitedRules

SUITED = _("Hand size to suit the players")
_CLASSIC = Rules()
_USUAL_PLAYERS = 4


class Wording(NamedTuple):
    question: Any
    answers: Mapping[Any, Any] | Callable[[int], str]  # Each is also its line in a list of rules.
    about: Any  # For the rules page.
    hint: Any = ""
    is_rare: bool = False  # Folded away in the form.
    is_wordy: bool = True  # A phone's drop-down would cut off the words that tell its answers apart.

    def line(self, value: Any) -> str:
        return str(self.answers(value) if callable(self.answers) else self.answers[value])


BOOK = {
    "set": Wording(
        _("Which set do you play with?"),
        {6: _("Double-six set"), 9: _("Double-nine set"), 12: _("Double-twelve set"), 15: _("Double-fifteen set")},
        _("They have 28, 55, 91 or 136 tiles. The bigger three seat eight. Past twelve, a half shows its figure."),
        is_wordy=False,
    ),
    "hand": Wording(
        _("How many tiles does each take?"),
        lambda hand: gettext("%(hand)d tiles each") % {"hand": hand},
        _("From 3 to 21. Or the hand can suit the players, so that about three quarters of the set is dealt."),
    ),
    "draw": Wording(
        _("What if you cannot play?"),
        {
            "one": _("Draw one, and play it if it fits"),
            "may_keep": _("Draw one, and play it or keep it"),
            "wait": _("Draw one, and wait a turn"),
            "until_fits": _("Draw until one fits"),
        },
        _(
            "Anyone who begins a turn with a tile that fits must play. Where a drawn tile may be kept, you always "
            "pass for yourself, so that nobody can tell whether it fitted."
        ),
    ),
    "blanks": Wording(
        _("What do blanks cost?"),
        {
            "pips": _("Blanks cost nothing"),
            "double_50": _("The double blank costs 50"),
            "double_100": _("The double blank costs 100"),
            "each_25": _("Every blank half costs 25"),
        },
        _("A blank has no pips, so many families make it dear to be caught with."),
        is_wordy=False,
    ),
    "rounds": Wording(
        _("How many rounds?"),
        lambda rounds: ngettext("%(rounds)d round", "%(rounds)d rounds", rounds) % {"rounds": rounds},
        _("One for each double, or as few as you like."),
        hint=_("Leave empty for one round for each double."),
        is_rare=True,
    ),
    "target": Wording(
        _("Stop when someone reaches a total?"),
        lambda target: gettext("The game ends once someone has %(target)d points") % {"target": target},
        _("From 25 to 1,000. The game ends after the round in which anyone gets there. The lowest total still wins."),
        hint=_("Leave empty to play every round."),
        is_rare=True,
    ),
    "opener": Wording(
        _("How does a round begin?"),
        {
            "highest_held": _("The next double that anyone holds opens"),
            "in_order": _("Draw until the next double turns up"),
            "set_aside": _("The double is set out before the deal"),
        },
        _("Each double opens one round. If it is set out, the players take it in turns to go first."),
        is_rare=True,
    ),
    "order": Wording(
        _("Which double comes first?"),
        {"down": _("Count down from the highest double"), "up": _("Count up from the double blank")},
        _("Counting up, the lowest unused double is the one that is wanted next."),
        is_rare=True,
    ),
    "opening_sides": Wording(
        _("How many tiles go on that double?"),
        {4: _("The opening double takes 4 tiles"), 6: _("The opening double takes 6 tiles")},
        _("One on each of its four sides, or a foot on each long side."),
        is_rare=True,
    ),
    "blocked": Wording(
        _("What if no tile anywhere fits?"),
        {"draw_out": _("A blocked round draws out the yard"), "stop": _("A blocked round stops at once")},
        _("Stopping at once is gentler, since nobody is left with the yard."),
        is_rare=True,
    ),
}


def line(rules: Rules, name: str) -> str:
    if name == "hand" and isinstance(rules, SuitedRules):
        return str(SUITED)
    if name == "order" and (rules.order, rules.opener) == ("up", "highest_held"):
        # Not "from the double blank", which is often in the yard.
        return gettext("Count up: the lowest unused double that anyone holds opens")
    return BOOK[name].line(getattr(rules, name))


def lines(rules: Rules) -> list[str]:
    """Of the later rules, only those that are not classic."""
    written = rules.to_dict()
    return [line(rules, name) for name in BOOK if name in written]


def differences(rules: Rules) -> list[str]:
    """From the classic game. A round for each double is none."""
    usual = {"rounds": rules.set + 1, **({"hand": None} if isinstance(rules, SuitedRules) else {})}
    return [line(rules, name) for name in BOOK if getattr(rules, name) != usual.get(name, getattr(_CLASSIC, name))]


def in_brief(rules: Rules) -> str:
    return " · ".join(differences(rules)) or gettext("Classic")


def summary(rules: engine.Rules, players: int | None, saved_name: str) -> list[str]:
    players = players or min(_USUAL_PLAYERS, rules.max_players)
    dealt = rules.for_players(players)
    main = [line(dealt, name) for name in ("set", "hand", "rounds")]
    rest = [f"{line}." for line in differences(rules) if line not in main]
    if rules.target:
        main[-1] = gettext("up to %(rounds)s") % {"rounds": main[-1]}
    name = [gettext("Your “%(name)s” rules.") % {"name": saved_name}] if saved_name else []
    return [*name, ", ".join(main) + ".", *rest, _length(minutes(dealt, players), players)]


def _length(taken: int, players: int) -> str:
    if taken < 120:
        sentence = gettext("With %(players)d players it takes about %(minutes)d minutes.")
        return sentence % {"players": players, "minutes": taken}
    whole, half = divmod(round(taken / 30), 2)
    sentence = gettext("With %(players)d players it takes about %(hours)s hours.")
    return sentence % {"players": players, "hours": f"{whole}{'½' * half}"}
