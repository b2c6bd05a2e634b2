from random import Random

from django.utils import timezone, translation

from games.models import Game, Status
from games.tables.play import breaks
from games.tables.presence import Company
from games.tables.render.screen import Screen
from games.tables.render.viewer import load_viewer
from games.tables.seating import joining
from tests.support.tables import BOT, start_game, step


def test_reusing_the_last_screen_never_changes_what_anyone_sees(ada, bo, time_machine):
    bo.hand_order, chance = "points", Random(1)
    viewers = [
        (load_viewer(player, "", Game(pk=0)), language) for player, language in ((ada, "en"), (bo, "fr"), (None, "en"))
    ]
    tables = [start_game(ada, bo, BOT, preset_name="quick")]
    while (table := tables[-1]).game.status != Status.FINISHED:
        if chance.random() < 0.05:
            tables += [paused := breaks.pause(table, ada), breaks.resume(paused, bo)]
        tables.append(step(tables[-1]))
    tables.append(joining.accept_rematch(tables[-1], ada))

    time_machine.move_to(timezone.now(), tick=False)  # Or a countdown could tick between two renderings.
    screen = None
    for table in tables:
        company = Company({player.pk for player in (ada, bo) if chance.random() < 0.8})
        screen, afresh = Screen(table, company, screen), Screen(table, company)
        for viewer, language in chance.sample(viewers, 2):
            with translation.override(language):
                assert (screen.parts(viewer), screen.aside(viewer)) == (afresh.parts(viewer), afresh.aside(viewer))
