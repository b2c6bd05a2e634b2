"""Why an action was not taken, in words for the player who tried it."""

from django.utils.translation import gettext as _

from games.engine import Fault


class Refusal(Exception):
    """Nothing was changed. `str()` gives the reason, in the language that was active."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The table had already moved on. Here it is as it stands."))


def illegal(fault: Fault) -> Refusal:
    reasons = {
        Fault.UNREADABLE: _("That is not a move."),
        Fault.ROUND_OVER: _("The round is over."),
        Fault.NOT_IN_HAND: _("That tile is not in your hand."),
        Fault.FOOT_OWED: _("The double must be filled before anything else is played."),
        Fault.NOT_OPEN: _("That is not an open end."),
        Fault.NO_MATCH: _("Only equal numbers can touch."),
        Fault.MUST_PLAY: _("You have a tile that fits, so you must play."),
        Fault.MUST_DRAW: _("You must draw a tile before you pass."),
        Fault.ALREADY_DREW: _("You can draw only once a turn."),
        Fault.MUST_WAIT: _("At this table, a drawn tile waits for your next turn."),
        Fault.YARD_EMPTY: _("The yard is empty."),
    }
    return Refusal(reasons[fault])
