"""Positions written as text, and games played at random."""

from hypothesis import strategies as st

from games.engine import Rules, Tile, deal, full_set, parse_move
from games.engine.rules import CHOICES


def tiles(text):
    return [Tile.parse(tile) for tile in text.split()]


def stacked_deck(hands, yard="", highest=6):
    """The hands (seats parted by |), then the front of the yard, then the rest of the set from 0-0 up."""
    top = tiles(f"{hands.replace('|', ' ')} {yard}")
    return top + [tile for tile in full_set(highest) if tile not in top]


def dealt(hands, yard="", moves="", used=(), **house_rules):
    seats = hands.split("|")
    rules = Rules.from_dict({"hand": len(seats[0].split()), **house_rules})
    return after(deal(rules, len(seats), stacked_deck(hands, yard, rules.set), used), moves)


def after(round_, moves):
    for move in moves.split():
        round_ = round_.play(parse_move(move))
    return round_


def legal(round_):
    return sorted(map(str, round_.legal))


def shuffled(rules, random):
    return random.sample(full_set(rules.set), len(full_set(rules.set)))


def playout(round_, random):
    """Every position from this one to the end of the round."""
    positions = [round_]
    while positions[-1].turn is not None:
        assert len(positions) < 2000, "the round does not end"
        positions.append(positions[-1].play(random.choice(positions[-1].legal)))
    return positions


@st.composite
def rules_and_players(draw):
    values = {name: draw(st.sampled_from(choices)) for name, choices in CHOICES.items()}
    values["target"] = draw(st.sampled_from([0, 0, 25, 150]))
    values["hand"] = draw(st.integers(3, 13 if values["set"] == 6 else 21))
    values["rounds"] = draw(st.integers(1, values["set"] + 1))
    rules = Rules(**values)
    return rules, draw(st.integers(2, rules.max_players))
