"""A guided round: a deal on which every way of playing meets each idea in turn, and what to say about it."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import engine
from games.bots import LEVELS, heaviest_tile
from games.models.names import shown_name

LEARNER, TEACHER = 0, 1
TEACHER_NAME = LEVELS["easy"].names[0]
RULES = engine.Rules(rounds=1)
_HANDS, _YARD = "6-5 6-4 5-1 1-1 0-0  6-6 6-3 6-2 4-3 5-5", "2-1 1-0 4-1"
_TOP = [engine.Tile.parse(tile) for tile in f"{_HANDS} {_YARD}".split()]
DECK = [*_TOP, *(tile for tile in engine.full_set(RULES.set) if tile not in _TOP)]
STEPS = 5


class Advice(NamedTuple):
    step: int
    title: str
    idea: str
    prompt: str = ""  # What to do now, on the learner's turn.


def after(moves: Sequence[str]) -> engine.Round:
    """Raises IllegalMove, also if the teacher is made to play otherwise than it would."""
    return reduce(_play, moves, engine.deal(RULES, 2, DECK))


def teachers_move(position: engine.Round) -> engine.Move | None:
    return heaviest_tile(engine.seat_view(position, TEACHER)) if position.turn == TEACHER else None


def _play(position: engine.Round, written: str) -> engine.Round:
    move = engine.parse_move(written)
    if teachers_move(position) not in (None, move):
        raise engine.IllegalMove(engine.Fault.UNREADABLE)
    return position.play(move)


def advice(position: engine.Round) -> Advice:
    """The latest that has come up. It holds still through the teacher's turns, so that there is time to read it."""
    name = {"name": shown_name(TEACHER_NAME)}
    opener = _("%(name)s had the highest double, so it opens. Its four sides must be filled first.") % name
    foot = _("A double lies crosswise, and you call “Chickie!” Nobody plays elsewhere until it has three toes.")
    draw = _("When nothing fits, draw one tile from the yard. Play it if it fits, and otherwise pass.")
    match = _("Now a tile can go on any open end, as long as equal numbers touch.")
    count = _("Going out ends the round. Everyone counts the pips that they still hold, and the lowest total wins.")
    by_moves_made = {
        0: Advice(1, _("The opener"), opener, _("Tap a tile with a 6, and then a yellow place on the board.")),
        2: Advice(1, _("The opener"), opener, _("Play your other 6: tap a yellow place.")),
        4: Advice(2, _("A match"), match, _("Your 5-1 fits the open 5. Tap the yellow place.")),
        6: Advice(3, _("A chicken foot"), foot, _("Lay your 1-1 on the open 1.")),
        9: Advice(4, _("A draw"), draw, _("The foot needs a 1, and you have none. Tap “Draw a tile”.")),
        10: Advice(4, _("A draw"), draw, _("It fits! Lay it as a toe.")),
        13: Advice(5, _("The count"), count, _("The foot is finished. Play your last tile.")),
    }
    found = by_moves_made[max(made for made in by_moves_made if made <= len(position.events))]
    return found if position.turn == LEARNER else found._replace(prompt="")
