"""House rules, as data. Each is declared here, once, and worded once in `games/rules/book.py`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from games.engine.tiles import full_set

HAND_SIZES = range(3, 22)
MIN_PLAYERS = 2
MAX_PLAYERS = 8
# The rules that every record and key lists. Any later one is written only where it is not classic.
_ALWAYS_WRITTEN = 7
_DEALT_TO_SUIT = 42 / 55  # Of the set: the share that gives the published hands of double-nine.


class BadRules(ValueError):
    """Rules that no game can be played by."""


def _one_of(classic: Any, *others: Any) -> Any:
    return field(default=classic, metadata={"choices": (classic, *others)})


def _within(classic: int, span: range) -> Any:
    return field(default=classic, metadata={"span": span})


@dataclass(frozen=True, slots=True)
class Rules:
    """A full set of house rules. The defaults are the classic game. A new rule goes last."""

    set: int = _one_of(6, 9, 12, 15)
    hand: int = _within(5, HAND_SIZES)
    rounds: int = _within(7, range(1, 17))
    opening_sides: int = _one_of(4, 6)
    opener: str = _one_of("highest_held", "in_order", "set_aside")
    blanks: str = _one_of("pips", "double_50", "double_100", "each_25")
    blocked: str = _one_of("draw_out", "stop")
    order: str = _one_of("down", "up")
    draw: str = _one_of("one", "may_keep", "wait", "until_fits")
    target: int = _within(0, range(25, 1001))

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise BadRules(f"the rule {name!r} must be one of {', '.join(map(str, allowed))}, not {value!r:.40}")
        for name, span in {**SPANS, "rounds": range(1, self.set + 2)}.items():
            value, is_optional = getattr(self, name), not _CLASSIC[name]
            if type(value) is not int or not (value in span or (is_optional and value == 0)):
                numbers = f"{'0, or ' * is_optional}a number from {span[0]} to {span[-1]}"
                raise BadRules(f"the rule {name!r} must be {numbers}, not {value!r:.40}")

    @staticmethod
    def from_dict(values: Mapping[str, Any]) -> "Rules":
        """A missing rule takes its classic value; an unknown one raises BadRules."""
        for name in values:
            if name not in _CLASSIC:
                raise BadRules(f"there is no rule called {name!r:.40}")
        tidy: dict[str, Any] = {
            name: value.strip().lower() if isinstance(value, str) else value for name, value in values.items()
        }
        if isinstance(tidy.get("set"), int):
            tidy.setdefault("rounds", tidy["set"] + 1)
        return Rules(**tidy)

    def to_dict(self) -> dict[str, Any]:
        """A game that uses no later rule gives what it always gave, which every release can read."""
        return {
            name: value
            for place, (name, classic) in enumerate(_CLASSIC.items())
            if (value := getattr(self, name)) != classic or place < _ALWAYS_WRITTEN
        }

    @property
    def key(self) -> str:
        """The values in order, as far as the last that `to_dict` lists."""
        last = NAMES.index(list(self.to_dict())[-1])
        return "-".join(str(getattr(self, name)) for name in NAMES[: last + 1])

    @staticmethod
    def from_key(key: str) -> "Rules":
        values: list[Any] = [int(value) if value.isdigit() else value for value in key.split("-")]
        return Rules(*values)

    @property
    def tiles_to_deal(self) -> int:
        """The most that all hands together can take, with one left for the yard."""
        return len(full_set(self.set)) - 1 - (self.opener == "set_aside")

    @property
    def max_players(self) -> int:
        """As many as the set allows and can be dealt. May be below two."""
        return min(_seats(self.set), self.tiles_to_deal // self.hand)

    def check_players(self, players: int) -> None:
        if players < MIN_PLAYERS:
            raise BadRules(f"a game needs at least {MIN_PLAYERS} players, not {players}")
        if players > self.max_players:
            raise BadRules(
                f"{players} players are too many: with hands of {self.hand} and a tile left for the yard, "
                f"a double-{self.set} set seats {self.max_players}"
            )

    def for_players(self, players: int) -> "Rules":
        """As they are dealt at a table of this size."""
        return self

    @property
    def doubles(self) -> range:
        """In the order in which they are wanted."""
        return range(self.set + 1) if self.order == "up" else range(self.set, -1, -1)

    def is_over(self, scores: Sequence[Sequence[int]]) -> bool:
        """After rounds with these points by seat."""
        return len(scores) >= self.rounds or self.is_reached([sum(seat) for seat in zip(*scores, strict=True)])

    def is_reached(self, totals: Sequence[int]) -> bool:
        return 0 < self.target <= max(totals, default=0)

    # All that the rest of the site needs to know of `draw`.

    @property
    def draws_again(self) -> bool:
        return self.draw == "until_fits"

    @property
    def may_play_drawn(self) -> bool:
        return self.draw != "wait"

    @property
    def may_keep_drawn(self) -> bool:
        """Whether a player can pass while the tile that they drew fits. Their pass then says nothing of that tile."""
        return self.draw in ("may_keep", "wait")


NAMES = tuple(each.name for each in fields(Rules))
CHOICES: dict[str, tuple[int | str, ...]] = {
    each.name: each.metadata["choices"] for each in fields(Rules) if "choices" in each.metadata
}
SPANS: dict[str, range] = {each.name: each.metadata["span"] for each in fields(Rules) if "span" in each.metadata}
_CLASSIC = {each.name: each.default for each in fields(Rules)}


class SuitedRules(Rules):
    """Rules whose hand is settled at the deal, to suit the players. Until then it is that of a full table."""

    __slots__ = ()

    @classmethod
    def like(cls, rules: Rules) -> "SuitedRules":
        return cls(**{**rules.to_dict(), "hand": hand_to_suit(rules.set, _seats(rules.set))})

    def for_players(self, players: int) -> Rules:
        return Rules(**{**self.to_dict(), "hand": hand_to_suit(self.set, players)})


def hand_to_suit(highest: int, players: int) -> int:
    """About three quarters of the set between them, within the limits on a hand."""
    even_share = int(len(full_set(highest)) * _DEALT_TO_SUIT / players + 0.501)
    return min(max(even_share, HAND_SIZES[0]), HAND_SIZES[-1])


def _seats(highest: int) -> int:
    return 5 if highest == 6 else MAX_PLAYERS


PRESETS = ("classic", "quick", "double_nine", "double_twelve")


def preset(name: str, players: int = MAX_PLAYERS) -> Rules:
    """The rules of a preset. Only double-nine depends on how many play."""
    big_set = {"opener": "in_order", "blanks": "double_50", "opening_sides": 6}
    presets: dict[str, dict[str, Any]] = {
        "classic": {},
        "quick": {"rounds": 3},
        "double_nine": {"set": 9, "hand": hand_to_suit(9, players), **big_set},
        "double_twelve": {"set": 12, "hand": 9, **big_set},
    }
    return Rules.from_dict(presets[name])
