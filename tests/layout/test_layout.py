"""The board's geometry, checked with an independent library."""

import cmath
import math
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Polygon, STRtree

from games.engine import Rules, Tile, deal, preset
from games.engine.rules import hand_to_suit
from games.layout import Layout, Slab, arrange, lay_out
from games.layout.shapes import opening
from games.tables.render.board import board_svg
from tests.engine.test_round import CHICKIE_FOUR, HANDS
from tests.support.positions import dealt, playout, shuffled

PRESETS = ["classic", "double_nine", "double_twelve"]


def layouts(name, seed, sides=None):
    random = Random(seed)
    players = random.randint(2, 5)
    rules = Rules(15, hand_to_suit(15, players), 16) if name == "double_fifteen" else preset(name, players)
    rules = rules.from_dict({**rules.to_dict(), "opening_sides": sides or rules.opening_sides})
    boards = dict.fromkeys(round_.board for round_ in playout(deal(rules, players, shuffled(rules, random)), random))
    return [lay_out(board, rules) for board in boards]


def outline(slab, start=-1, end=1):
    corners = (
        slab.centre + slab.along * complex(x, y) for x, y in ((start, 0.5), (end, 0.5), (end, -0.5), (start, -0.5))
    )
    return Polygon([(corner.real, corner.imag) for corner in corners])


def overlaps(layout):
    shapes = [outline(slab).buffer(-1e-4) for slab in [*(piece.slab for piece in layout.pieces), *layout.owed_toes]]
    return [(one, other) for one, other in STRtree(shapes).query(shapes, "intersects").T if one != other]


def half_with(piece, number):
    if piece.tile.is_double:
        return outline(piece.slab)
    return outline(piece.slab, -1, 0) if number == piece.near else outline(piece.slab, 0, 1)


@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=40)
@given(seed=st.integers(0, 2**32), sides=st.sampled_from([4, 6]))
def test_no_two_tiles_ever_overlap(name, seed, sides):
    assert not any(map(overlaps, layouts(name, seed, sides)))


@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), sides=st.sampled_from([4, 6]))
def test_nor_do_they_with_a_double_fifteen_set(seed, sides):
    assert not any(map(overlaps, layouts("double_fifteen", seed, sides)[::-4]))


@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_matching_numbers_touch_and_the_bounds_hold_every_tile(name, seed):
    layout = layouts(name, seed)[-1]
    pieces = {piece.tile: piece for piece in layout.pieces}
    top_left, bottom_right = layout.bounds
    frame = LineString([(top_left.real, top_left.imag), (bottom_right.real, bottom_right.imag)]).envelope.buffer(1e-6)
    for piece in layout.pieces[1:]:
        assert piece.near in piece.tile
        assert piece.near in piece.target
        gap = half_with(piece, piece.near).distance(half_with(pieces[piece.target], piece.near))
        assert gap < 1e-6 or piece.connector
        assert frame.contains(outline(piece.slab))


def lines_from_the_opener(layout):
    """For each tile but a foot's toes, which have no choice: its arm's first tile, the bends on the way to it in
    degrees, and whether a foot lies on that way. Read from the tiles' places alone."""
    opener, *rest = layout.pieces
    known = {}
    for piece in rest:
        if piece.target == opener.tile:
            known[piece.tile] = piece, piece.slab.along, [], False
            continue
        arm, heading_before, bends, is_forked = known[piece.target]
        heading = piece.slab.along * (-1j if piece.tile.is_double else 1)
        bends = [*bends, round(math.degrees(cmath.phase(heading / heading_before)), 1)]
        known[piece.tile] = arm, heading, bends, is_forked or piece.target.is_double
        if not piece.target.is_double:
            yield arm, bends, is_forked


def wheeling(layout):
    """Each thing about this board that is a step towards a swastika."""
    lines, faults = list(lines_from_the_opener(layout)), set()
    if any(abs(bends[-1]) > 45 and not is_forked for _arm, bends, is_forked in lines):
        faults.add("a right angle in a bare arm")
    for way in (1, -1):
        bare = {arm for arm, bends, is_forked in lines if way * sum(bends) > 0 and not is_forked}
        hooked = bare | {arm for arm, bends, _ in lines if way * sum(bends) > 45 or way * bends[-1] > 45}
        if len(hooked) > 2:
            faults.add("three arms hooked one way")
        if any(abs(one.slab.along + other.slab.along) < 0.1 for one in bare for other in bare):
            faults.add("opposite arms hooked one way")
    return faults


@pytest.mark.parametrize("way", [1j, -1j])
def test_the_check_itself_finds_a_swastika(way):
    opener = opening(Tile(6, 6), 4)
    pieces = [opener]
    for number, side in enumerate(opener.toes):
        hook = Slab(side.centre + side.along * (0.5 + 1.5 * way), side.along * way)
        pieces.append(opener._replace(tile=Tile(6, number), target=opener.tile, slab=side, toes=()))
        pieces.append(opener._replace(tile=Tile(5, number), target=Tile(6, number), slab=hook, toes=()))
    assert len(wheeling(Layout(tuple(pieces)))) == 3


@pytest.mark.parametrize("sides", [4, 6])
@pytest.mark.parametrize(
    ("name", "rounds"), [("classic", 300), ("double_nine", 80), ("double_twelve", 20), ("double_fifteen", 4)]
)
def test_at_no_move_do_the_arms_wheel_round_the_opener(name, rounds, sides):
    for seed in range(rounds):
        assert not set().union(*map(wheeling, layouts(name, seed, sides))), seed


def test_a_double_lies_crosswise_with_three_evenly_fanned_toes():
    round_ = dealt(HANDS, moves=f"{CHICKIE_FOUR} 4-2@4-4 4-1@4-4 4-3@4-4")
    pieces = {str(piece.tile): piece for piece in lay_out(round_.board, round_.rules).pieces}

    def angle(tile):
        return round(math.degrees(cmath.phase(pieces[tile].slab.along / pieces["6-4"].slab.along)))

    assert abs(angle("4-4")) == 90
    assert sorted(map(angle, ["4-2", "4-1", "4-3"])) == [-45, 0, 45]


def test_a_band_is_drawn_between_tiles_that_meet_at_a_corner_alone():
    random, rules, bands = Random(3), preset("double_nine"), 0
    for _ in range(5):
        *_, end = playout(deal(rules, 4, shuffled(rules, random)), random)
        pieces = {piece.tile: piece for piece in lay_out(end.board, rules).pieces}
        plain = [each for each in pieces.values() if not (each.tile.is_double or each.target.is_double)]
        shared = [outline(each.slab).buffer(1e-3) & outline(pieces[each.target].slab) for each in plain]
        at_corners = sum(0 < part.length < 0.1 for part in shared)
        assert board_svg(end.board, rules, "").count('class="hinge"') == at_corners
        bands += at_corners
    assert bands


def test_connectors_and_moved_tiles_are_rare():
    rounds = [layouts("classic", seed) for seed in range(150)]
    steps = [(one, other) for round_ in rounds for one, other in pairwise(round_)]
    assert sum(any(piece.connector for piece in round_[-1].pieces) for round_ in rounds) <= 1
    assert sum(one.pieces != other.pieces[:-1] for one, other in steps) < len(steps) / 100


@pytest.mark.parametrize("name", PRESETS)
def test_building_on_any_earlier_layout_gives_the_same_result(name):
    random, rules = Random(1), preset(name)
    boards = [each.board for _ in range(3) for each in playout(deal(rules, 3, shuffled(rules, random)), random)]
    for board, other in [*pairwise(boards[::-1]), *(random.sample(boards, 2) for _ in range(200))]:
        assert lay_out(board, rules, lay_out(other, rules)) == lay_out(board, rules)


def test_even_with_no_search_at_all_every_tile_finds_a_place(monkeypatch):
    monkeypatch.setattr(arrange, "_TRIES", 1)
    arrange._lay_out.cache_clear()
    ends = [layouts("double_twelve", seed)[-1] for seed in range(6)]
    arrange._lay_out.cache_clear()
    assert any(piece.connector for layout in ends for piece in layout.pieces)
    assert not any(map(overlaps, ends))
    assert not any(map(wheeling, ends))


@pytest.mark.parametrize("name", PRESETS)
def test_building_on_an_earlier_layout_gives_the_same_result(name):
    random, rules = Random(2), preset(name)
    boards = [each.board for _ in range(4) for each in playout(deal(rules, 3, shuffled(rules, random)), random)]
    for before, board in pairwise(boards):
        assert lay_out(board, rules, lay_out(before, rules)) == lay_out(board, rules)
