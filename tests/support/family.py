"""Big tables of people with long names, at each stage of a game."""

from random import Random
from unittest import mock

from games.engine import Play, Rules, preset
from games.models import Player
from games.tables.play import rounds
from tests.support.positions import shuffled
from tests.support.tables import finish_game, finish_round, seat_players, start_game, step

NAMES = {
    "Grandma Josephine-Marie": "cat",
    "Grandpa Joseph-Maximilia": "owl",
    "Wilhelmina Featherstone": "",
    "MOMMA_WAWRZYNIAKOWSKA_MW": "fox",
    "Bo": "frog",
    "Émile de la Basse-Cour": "sheep",
    "Cousin Bartholomew III": "dog",
    "Aunt Carol": "",
}
GAMES = {2: "double_nine", 3: "classic", 5: "double_twelve", 6: "double_nine", 8: "double_twelve"}


def seeded(seed):
    random = Random(seed)
    return mock.patch.object(rounds, "shuffled", lambda highest: shuffled(Rules(highest, rounds=1), random))


def family(size):
    return [Player.objects.get_or_create(username=name, face=face)[0] for name, face in list(NAMES.items())[:size]]


def _can_play(position):
    return isinstance(position.legal[0], Play)


def my_turn(table, plays):
    """Played on until the first seat can play, with at least so many tiles on the board."""
    while len(table.position.board.plays) < plays or not (table.position.turn == 0 and _can_play(table.position)):
        table = step(table)
    return table


def stages(size, rounds_played=3):
    people, name = family(size), GAMES[size]
    short = {**preset(name, size).to_dict(), "rounds": rounds_played}
    with seeded(size):
        second_round = finish_round(start_game(*people, preset_name=name))
        while second_round.to_move is None:
            second_round = step(second_round)
        return {
            "waiting": seat_players(*people, preset_name=name),
            "dealt": my_turn(start_game(*people, preset_name=name), 0),
            "playing": my_turn(start_game(*people, preset_name=name), 8 if name == "classic" else 28),
            "between": finish_round(second_round),
            "finished": finish_game(start_game(*people, rules=short)),
        }
