"""The round on the real board: a table that is never saved, shown by the presenters of any other."""

from django.utils.safestring import SafeString

from games import engine
from games.lesson._script import DECK, LEARNER, RULES, TEACHER, TEACHER_NAME
from games.models import Game, Move, Player, Round, Seat, Status
from games.models.games import BotLevel, Preset
from games.models.players import Kind
from games.presenters.screen import Screen
from games.presenters.viewer import Viewer
from games.queries.presence import Company
from games.queries.table import Table


def render_lesson(position: engine.Round, player: Player | None) -> SafeString:
    learner = player or Player(pk=-1, kind=Kind.GUEST)
    viewer = Viewer(learner.pk, "", look=learner.look, hand_order=learner.hand_order)
    return Screen(_table(position, learner), Company({learner.pk})).render(viewer)


def _table(position: engine.Round, learner: Player) -> Table:
    made, double = len(position.events), position.board.opener.high
    game = Game(
        pk=-1,
        host=learner,
        preset=Preset.CLASSIC,
        rule_values=RULES.to_dict(),
        status=Status.BETWEEN if position.ending else Status.PLAYING,
        version=made,
        position_version=made,
    )
    seats = [
        Seat(pk=-1, index=LEARNER, player=learner),
        Seat(pk=-2, index=TEACHER, bot_name=TEACHER_NAME, bot_level=BotLevel.EASY),
    ]
    dealt = Round(pk=-1, number=1, deck=",".join(map(str, DECK)), double=double)
    scores = {double: position.points} if position.ending else {}
    return Table(game, seats, frozenset(), dealt, position, scores, movers=(Move.By.PLAYER,) * made)
