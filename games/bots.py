"""Computer players. A bot is given its seat's view and nothing else."""

from games.engine import Move, Play, SeatView, tile_points

# Hens, one for each seat that a bot can take. No person may sign up under these names.
BOT_NAMES = ("Henrietta", "Nugget", "Pecky", "Drumstick", "Clucky", "Omelette", "Feathers")


def heaviest_tile(view: SeatView) -> Move:
    """Lay the tile that would cost most if left in hand, or else draw or pass."""
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:
        return view.legal[0]
    return max(plays, key=lambda play: (tile_points(play.tile, view.table.rules), play))
