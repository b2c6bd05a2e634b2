"""What a table's pages need to know about the person looking at them."""

from functools import lru_cache
from typing import NamedTuple

from games.models import Player, Seat
from games.models.players import Kind, Restriction
from games.models.preferences import FACES
from games.presenters.lines import Lines
from games.presenters.stencils import Stencils, stencils
from games.services.permissions import why_not


class Viewer(NamedTuple):
    player_id: int | None
    site_url: str  # The address to put in an invite.
    blocked: frozenset[int] = frozenset()
    muted: str = ""  # The explanation, for someone who is.
    is_banned: bool = False
    look: str = ""
    hand_order: str = ""
    settings: Lines = Lines()  # The menu's buttons for changing them.
    kind: str = Kind.GUEST  # Which is what a visitor would become.
    has_name: bool = False
    is_new: bool = False  # They have yet to finish a game.

    @property
    def is_guest(self) -> bool:
        return self.player_id is not None and self.kind == Kind.GUEST

    def can_play(self, seat: Seat | None) -> bool:
        """As `permissions.require_seat` decides it, so that no button is offered which could only be refused."""
        return seat is not None and not (seat.has_left or self.is_banned or seat.stand_in == Seat.StandIn.MODERATOR)


def load_viewer(player: Player | None, site_url: str) -> Viewer:
    if player is None:
        return Viewer(None, site_url)
    return Viewer(
        player.pk,
        site_url,
        blocked=frozenset(player.blocks.values_list("blocked", flat=True)),
        muted=why_not(player, Restriction.MUTE),
        is_banned=player.restriction(Restriction.BAN) is not None,
        look=player.look,
        hand_order=player.hand_order,
        settings=_settings(stencils(), tuple(player.preferences.items())),
        kind=player.kind,
        has_name=not player.is_guest or bool(player.guest_name),
        is_new=not player.results.exists(),
    )


@lru_cache(maxsize=512)
def _settings(stencil: Stencils, preferences: tuple[tuple[str, bool | str], ...]) -> Lines:
    values, labels = dict(preferences), {field.name: field.verbose_name for field in Player._meta.fields}
    switches = tuple((name, labels[name], values[name]) for name in Player.SWITCHES)
    worded = {name: tuple(options) for name, options in Player.CHOICES.items() if name != "face"}
    choices = tuple((name, labels[name], values[name], options) for name, options in worded.items())
    return stencil("settings", switches=switches, choices=choices, faces=tuple(FACES), my_face=values["face"])
