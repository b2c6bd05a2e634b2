"""Released names that the site no longer needs still do what a caller asked of them."""

import pytest

from games.consumers import lulls
from games.layout import lay_out, lay_out_in_steps
from games.presenters.board import LiveBoard
from tests.support.loops import run
from tests.support.tables import moves


def test_a_board_is_still_laid_out_through_the_steps(table):
    def steps():
        laid_out.append((yield from lay_out_in_steps(position.board, position.rules, None)))
        yield from LiveBoard().get_ready(position.board, position.rules)

    async def old_caller():
        lulls.note_busy()
        await lulls.lull()
        await lulls.in_slices(steps())

    position, laid_out = moves(table, "6-2@6-6").position, []
    with pytest.deprecated_call():
        run(old_caller())
    assert laid_out == [lay_out(position.board, position.rules)]
