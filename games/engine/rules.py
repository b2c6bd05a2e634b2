"""House rules, as data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from games.engine.tiles import full_set

CHOICES: dict[str, tuple[int | str, ...]] = {
    "set": (6, 9, 12),
    "opening_sides": (4, 6),
    "opener": ("highest_held", "in_order"),
    "blanks": ("pips", "double_50", "each_25"),
    "blocked": ("draw_out", "stop"),
}
HAND_SIZES = range(3, 22)
MIN_PLAYERS = 2
MAX_PLAYERS = 8


class BadRules(ValueError):
    """Rules that no game can be played by."""


@dataclass(frozen=True, slots=True)
class Rules:
    """A full set of house rules. The defaults are the classic game."""

    set: int = 6
    hand: int = 5
    rounds: int = 7
    opening_sides: int = 4
    opener: str = "highest_held"
    blanks: str = "pips"
    blocked: str = "draw_out"

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise BadRules(f"the rule {name!r} must be one of {', '.join(map(str, allowed))}, not {value!r:.40}")
        for name, span in (("hand", HAND_SIZES), ("rounds", range(1, self.set + 2))):
            value = getattr(self, name)
            if type(value) is not int or value not in span:
                raise BadRules(f"the rule {name!r} must be a number from {span[0]} to {span[-1]}, not {value!r:.40}")

    @staticmethod
    def from_dict(values: Mapping[str, Any]) -> "Rules":
        """A missing rule takes its classic value; an unknown one raises BadRules."""
        known = {field.name for field in fields(Rules)}
        for name in values:
            if name not in known:
                raise BadRules(f"there is no rule called {name!r:.40}")
        tidy: dict[str, Any] = {
            name: value.strip().lower() if isinstance(value, str) else value for name, value in values.items()
        }
        if isinstance(tidy.get("set"), int):
            tidy.setdefault("rounds", tidy["set"] + 1)
        return Rules(**tidy)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def max_players(self) -> int:
        """As many as the set allows and can be dealt with a tile left for the yard. May be below two."""
        return min(5 if self.set == 6 else MAX_PLAYERS, (len(full_set(self.set)) - 1) // self.hand)

    def check_players(self, players: int) -> None:
        if players < MIN_PLAYERS:
            raise BadRules(f"a game needs at least {MIN_PLAYERS} players, not {players}")
        if players > self.max_players:
            raise BadRules(
                f"{players} players are too many: with hands of {self.hand} and a tile left for the yard, "
                f"a double-{self.set} set seats {self.max_players}"
            )


PRESETS = ("classic", "quick", "double_nine", "double_twelve")
_DOUBLE_NINE_HANDS = {2: 21, 3: 14, 4: 11, 5: 8, 6: 7, 7: 6, 8: 5}


def preset(name: str, players: int = MAX_PLAYERS) -> Rules:
    """The rules of a preset. Only double-nine depends on how many play."""
    big_set = {"opener": "in_order", "blanks": "double_50", "opening_sides": 6}
    presets: dict[str, dict[str, Any]] = {
        "classic": {},
        "quick": {"rounds": 3},
        "double_nine": {"set": 9, "hand": _DOUBLE_NINE_HANDS[players], **big_set},
        "double_twelve": {"set": 12, "hand": 9, **big_set},
    }
    return Rules.from_dict(presets[name])
