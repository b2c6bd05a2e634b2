"""The game record: writing one, and replaying one to check it. docs/records.md has the format."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.moves import Fault, IllegalMove, Move, parse_move
from games.engine.round import Round, deal
from games.engine.rules import BadRules, Rules
from games.engine.scoring import winners
from games.engine.tiles import Tile

FORMAT = "chickenfoot-record"
VERSION = 1


class BadRecord(ValueError):
    """A record that is not legal. `round` and `move` count from 1, and are None where they do not apply."""

    def __init__(self, why: str, round: int | None = None, move: int | None = None) -> None:  # noqa: A002
        super().__init__(why)
        self.round = round
        self.move = move


@dataclass(frozen=True)
class Replay:
    """A legal record, with each round as its last move left it."""

    rules: Rules
    players: tuple[str, ...]
    left: frozenset[int]
    rounds: tuple[Round, ...]
    fingerprints_checked: int
    ended_early: bool = False

    @property
    def doubles(self) -> list[int]:
        return [round_.board.opener.high for round_ in self.rounds]

    @property
    def scores(self) -> list[tuple[int, ...]]:
        return [round_.points for round_ in self.rounds if round_.ending]

    @property
    def totals(self) -> list[int]:
        scores = self.scores
        return [sum(points[seat] for points in scores) for seat in range(len(self.players))]

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.rules.is_over(self.scores)

    @property
    def winners(self) -> tuple[int, ...]:
        return winners(self.totals, self.left) if self.is_over else ()

    @property
    def turn(self) -> int | None:
        return self.rounds[-1].turn if self.rounds else None

    @property
    def legal(self) -> list[str]:
        return sorted(map(str, self.rounds[-1].legal)) if self.rounds else []


def fingerprint(salt: str, deck: Iterable[Tile]) -> str:
    return hashlib.sha256(f"{salt}:{','.join(map(str, deck))}".encode(errors="replace")).hexdigest()


def write_round(deck: Sequence[Tile], moves: Iterable[Move | str], salt: str = "") -> dict[str, Any]:
    proof = {"salt": salt, "fingerprint": fingerprint(salt, deck)} if salt else {}
    return {"deck": [str(tile) for tile in deck], "moves": [str(move) for move in moves], **proof}


def write_record(
    rules: Rules,
    players: Iterable[str],
    rounds: Iterable[dict[str, Any]],
    left: Iterable[int] = (),
    *,
    ended_early: bool = False,
) -> dict[str, Any]:
    """A record ready for `json.dumps`. `rounds` come from `write_round`."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.to_dict(),
        "players": list(players),
        "left": sorted(left),
        **({"ended_early": True} if ended_early else {}),
        "rounds": list(rounds),
    }


def replay(record: object) -> Replay:
    """Play a parsed record through the rules. Raises BadRecord, and nothing else, whatever it is given."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadRecord(f'a record is a JSON object whose "format" is "{FORMAT}"')
    version = record.get("version")
    if type(version) is not int:
        raise BadRecord(f'"version" must be a whole number without quotes, not {version!r:.20}')
    if version != VERSION:
        raise BadRecord(f"version {version!r:.20} cannot be read: this program reads version {VERSION}")
    players = record.get("players")
    if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
        raise BadRecord('"players" must be a list of names')
    rules = _read_rules(record.get("rules", {}), len(players))
    left = record.get("left", [])
    if not isinstance(left, list) or not all(type(seat) is int and 0 <= seat < len(players) for seat in left):
        raise BadRecord(f'"left" must be a list of seats from 0 to {len(players) - 1}')
    written_rounds = record.get("rounds")
    if not isinstance(written_rounds, list):
        raise BadRecord('"rounds" must be a list')

    rounds: list[Round] = []
    for written in written_rounds:
        rounds.append(_replay_round(written, rules, len(players), rounds))
    checked = sum(map(_has_proof, written_rounds))
    return Replay(rules, tuple(players), frozenset(left), tuple(rounds), checked, _ended_early(record, rounds))


def _ended_early(record: dict[str, Any], rounds: list[Round]) -> bool:
    written = record.get("ended_early")
    if not isinstance(written, bool | None):
        raise BadRecord(f'"ended_early" must be true or false without quotes, not {written!r:.20}')
    if written and not (rounds and rounds[-1].ending):
        raise BadRecord("a game can end early only after a finished round")
    return bool(written)


def _read_rules(written: object, players: int) -> Rules:
    if not isinstance(written, dict):
        raise BadRecord('"rules" must be an object')
    try:
        rules = Rules.from_dict(written)
        rules.check_players(players)
    except BadRules as error:
        raise BadRecord(str(error)) from None
    return rules


def _has_proof(written: dict[str, Any]) -> bool:
    return written.get("salt") is not None and written.get("fingerprint") is not None


def _replay_round(written: object, rules: Rules, players: int, earlier: list[Round]) -> Round:
    number = len(earlier) + 1
    if earlier and not earlier[-1].ending:
        raise BadRecord(f"round {number} was dealt before round {number - 1} had ended", number)
    if rules.is_reached([sum(seat) for seat in zip(*(each.points for each in earlier), strict=True)]):
        raise BadRecord(f"round {number} was dealt after a total had reached {rules.target}", number)
    if not isinstance(written, dict):
        raise BadRecord('a round must be an object with a "deck" and "moves"', number)
    tiles, moves = written.get("deck"), written.get("moves", [])
    if not isinstance(tiles, list) or not all(isinstance(tile, str) for tile in tiles):
        raise BadRecord('"deck" must be a list of tiles such as "6-3"', number)
    if not isinstance(moves, list):
        raise BadRecord('"moves" must be a list', number)
    try:
        deck = [Tile.parse(tile) for tile in tiles]
        round_ = deal(rules, players, deck, [before.board.opener.high for before in earlier])
    except ValueError as error:
        raise BadRecord(str(error), number) from None
    if _has_proof(written) and fingerprint(str(written["salt"]), deck) != str(written["fingerprint"]).strip().lower():
        raise BadRecord("the fingerprint does not match this deck and salt", number)

    for count, move in enumerate(moves, 1):
        try:
            if not isinstance(move, str):
                raise IllegalMove(Fault.UNREADABLE)
            round_ = round_.play(parse_move(move))
        except IllegalMove as error:
            raise BadRecord(f"{move!r:.30} is not legal: {error}", number, count) from None
    return round_
