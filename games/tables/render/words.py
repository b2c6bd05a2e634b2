"""What is happening at the table, in sentences. Everything here is plain text, for templates to escape."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import DRAW, PASS, Ending, Event, Play, TableView
from games.models import Move, Seat

LOG_LINES = 8
_FILLERS: dict[str, str] = {
    Move.By.TIMEOUT: Move.By.TIMEOUT,
    Move.By.STAND_IN: Move.By.STAND_IN,
    Move.By.IMPOSED: Move.By.STAND_IN,
}


def opening(table: TableView, names: Sequence[str]) -> str:
    seat, wanted, draws = table.opening
    values = {"name": names[seat], "tile": table.board.opener, "wanted": f"{wanted}-{wanted}", "draws": draws}
    if table.rules.opener == "set_aside":
        sentence = _("%(tile)s was set out, and %(name)s goes first.")
    elif draws:
        sentence = ngettext(
            "Nobody held a double that could open. %(name)s found %(tile)s after %(draws)d draw.",
            "Nobody held a double that could open. %(name)s found %(tile)s after %(draws)d draws.",
            draws,
        )
    elif table.board.opener.high != wanted:
        sentence = _("Nobody held %(wanted)s, so %(name)s opened with %(tile)s.")
    elif table.rules.order == "up":
        sentence = _("%(name)s opened with %(tile)s, the lowest unused double.")
    else:
        sentence = _("%(name)s opened with %(tile)s, the highest unused double.")
    return sentence % values


def credited(movers: Sequence[str], table: TableView, seats: Sequence[Seat]) -> Sequence[str]:
    """What a bot played in a seat that a latecomer has since taken was not the latecomer's move."""
    taken = {seat.index for seat in seats if seat.joined_round}
    if not taken:
        return movers
    moves = zip(movers, table.events, strict=False)
    return [Move.By.STAND_IN if by == Move.By.BOT and event.seat in taken else by for by, event in moves]


def credited_turns(table: TableView, movers: Sequence[str]) -> list[tuple[Event, int, str]]:
    """Newest first, each with how many draws came before it, and who filled in. `movers` is `Table.movers`."""
    turns: list[tuple[Event, int, str]] = []
    for at in range(len(table.events) - 1, -1, -1):
        event, filler = table.events[at], _FILLERS.get(movers[at], "") if movers else ""
        if turns and event == (turns[-1][0].seat, DRAW) and filler == turns[-1][2]:
            turns[-1] = turns[-1][0], turns[-1][1] + 1, filler
        elif len(turns) == LOG_LINES:
            break
        else:
            turns.append((event, 0, filler))
    return turns


def latest(table: TableView, names: Sequence[str], movers: Sequence[str] = ()) -> str:
    """What happened last."""
    for event, drew, filler in credited_turns(table, movers):
        return credited_turn(event, drew, names[event.seat], filler)
    return opening(table, names)


def credited_turn(event: Event, drew: int, name: str, filler: str) -> str:
    if filler == Move.By.TIMEOUT:
        return _("%(name)s ran out of time.") % {"name": name} + " " + turn(event, drew, _("The clock"))
    return turn(event, drew, _("The computer for %(name)s") % {"name": name} if filler else name)


def filled_in(stand_in_moves: int, clock_moves: int) -> str:
    """How many of one seat's moves were not its player's own, if any."""
    stand_in = ngettext("%(count)d move by the computer", "%(count)d moves by the computer", stand_in_moves)
    clock = ngettext("%(count)d move by the clock", "%(count)d moves by the clock", clock_moves)
    counts = ((stand_in, stand_in_moves), (clock, clock_moves))
    return ", ".join(phrase % {"count": count} for phrase, count in counts if count)


def turn(event: Event, drew: int, name: str) -> str:
    """`drew` is how many draws came before it."""
    move = event.move
    if (draws := drew + (move == DRAW)) > 1:
        many = _("%(name)s drew %(count)d tiles.") % {"name": name, "count": draws}
        return many if move == DRAW else f"{many} {turn(event, 0, name)}"
    if isinstance(move, Play):
        if move.tile.is_double and drew:
            sentence = _("%(name)s drew, and laid %(tile)s. Chickie %(number)d!")
        elif move.tile.is_double:
            sentence = _("%(name)s laid %(tile)s. Chickie %(number)d!")
        elif drew:
            sentence = _("%(name)s drew, and played %(tile)s on %(target)s.")
        else:
            sentence = _("%(name)s played %(tile)s on %(target)s.")
        return sentence % {"name": name, "tile": move.tile, "target": move.target, "number": move.tile.high}
    if move == PASS:
        return (_("%(name)s drew, and passed.") if drew else _("%(name)s passed.")) % {"name": name}
    return _("%(name)s drew a tile.") % {"name": name}


def you_played(play: Play) -> str:
    return _("You played %(tile)s on %(target)s.") % play._asdict()


def filled_in_round(table: TableView, movers: Sequence[str], seat: int) -> str:
    mine = [_FILLERS.get(by) for event, by in zip(table.events, movers, strict=False) if event.seat == seat]
    return filled_in(mine.count(Move.By.STAND_IN), mine.count(Move.By.TIMEOUT))


def call(table: TableView) -> str:
    """What the board demands just now, if anything."""
    board = table.board
    if table.is_running_off:
        if len(board.wanted) > 1:
            return _("Every tile that could fit is already on the table, so the yard is being drawn out.")
        sentence = _("Every %(number)d is already on the table. Nothing can fit, so the yard is being drawn out.")
        return sentence % {"number": min(board.wanted)}
    if not board.owed:
        return ""
    if board.foot == board.opener:
        sentence = ngettext(
            "%(owed)d more tile must go on %(tile)s", "%(owed)d more tiles must go on %(tile)s", board.owed
        )
        return sentence % {"owed": board.owed, "tile": board.opener}
    toes = {
        1: _("Chickie %(number)d! One toe to go"),
        2: _("Chickie %(number)d! Two toes to go"),
        3: _("Chickie %(number)d! Three toes to go"),
    }
    return toes[board.owed] % {"number": board.foot.high}


def ending(table: TableView, names: Sequence[str]) -> str:
    board = table.board
    if table.ending == Ending.WENT_OUT:
        return _("%(name)s went out.") % {"name": names[table.hand_sizes.index(0)]}
    if board.owed:
        return _("Blocked: the foot on %(tile)s could not be finished.") % {"tile": board.foot}
    return _("Blocked: no tile was left that fits an open end.")
