"""The person who is looking at a table, and how they could get a seat at it."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.common.site import cached_site
from games.live.html import NOTHING, cached_by_language, render
from games.models import Game, Player, Seat, Status
from games.models.players import FACES
from games.players.permissions import Can, why_not
from games.tables.club import ClubView, club_view
from games.tables.permissions import can_be_asked_for, needed_to_sit
from games.tables.snapshot import Table

SOMEONE_ELSE = -1  # In place of the id of a signed-in viewer whose own makes no difference.
_FEW = 3
_AT_A_TABLE = (Can.PLAY, Can.SPEAK, Can.WRITE, Can.JOIN_PUBLIC, Can.PLAY_RATED, Can.LISTEN_IN)


class Viewer(NamedTuple):
    player_id: int | None
    site_url: str  # The address to put in an invite.
    blocked: frozenset[int] = frozenset()
    refusals: tuple[tuple[Can, str], ...] = ()  # What they may not do, and why.
    look: str = ""
    hand_order: str = ""
    settings: SafeString = NOTHING  # The menu's buttons for changing them.
    is_guest: bool = False
    link_offered_in: str | None = None  # As a guest has it. None for anyone else.
    has_name: bool = False
    needs_invitation: bool = False  # To sign up.
    is_new: bool = False  # They have yet to finish a game.
    has_deal_to_play: bool = False  # Today's, while they wait at a pickup table.
    club: ClubView | None = None  # If the table is a club's.

    def is_in_charge(self, host_id: int | None) -> bool:
        """As `permissions.require_in_charge` decides it."""
        return self.club.is_keeper and not self.is_banned if self.club else bool(host_id) and self.player_id == host_id

    def why_not(self, *needed: Can) -> str:
        return next((reason for can, reason in self.refusals if can in needed), "")

    @property
    def is_banned(self) -> bool:
        return bool(self.why_not(Can.PLAY))

    def can_play(self, seat: Seat | None) -> bool:
        """As `permissions.require_seat` decides it, so that no button is offered which could only be refused."""
        return seat is not None and not (seat.has_left or self.is_banned or seat.stand_in == Seat.StandIn.MODERATOR)


def load_viewer(player: Player | None, site_url: str, game: Game) -> Viewer:
    club = club_view(game.pk, player)
    needed = [can for can in _AT_A_TABLE if not (can == Can.LISTEN_IN and club and club.is_member)]
    refusals = tuple((can, reason) for can in needed if (reason := why_not(player, can)))
    if player is None:
        return Viewer(None, site_url, refusals=refusals, needs_invitation=cached_site().is_by_invitation, club=club)
    return Viewer(
        player.pk,
        site_url,
        blocked=frozenset(player.blocks.values_list("blocked", flat=True)),
        refusals=refusals,
        look=player.look,
        hand_order=player.hand_order,
        settings=_settings(tuple(player.preferences.items())),
        is_guest=player.is_guest,
        link_offered_in=player.link_offered_in if player.is_guest else None,
        has_name=not player.is_nameless,
        is_new=player.is_new,
        has_deal_to_play=game.is_pickup and game.status == Status.WAITING and _has_deal_to_play(player),
        club=club,
    )


def _has_deal_to_play(player: Player) -> bool:
    site = cached_site()
    return not (site.is_daily_off or player.hosted_games.filter(deal__day=site.today).exclude(ended_at=None).exists())


@cached_by_language
def _settings(preferences: tuple[tuple[str, bool | str], ...]) -> SafeString:
    values, labels = dict(preferences), {field.name: field.verbose_name for field in Player._meta.fields}
    switches = tuple((name, labels[name], values[name]) for name in Player.SWITCHES)
    worded = {name: tuple(options) for name, options in Player.CHOICES.items() if name != "face"}
    choices = tuple((name, labels[name], values[name], options) for name, options in worded.items())
    return render(
        "tables/settings.html", switches=switches, choices=choices, faces=tuple(FACES), my_face=values["face"]
    )


class Reader(NamedTuple):
    language: str
    viewer: Viewer

    def as_anyone(self) -> "Reader":
        """For a page on which it makes no difference who they are."""
        return Reader(self.language, self.viewer._replace(player_id=SOMEONE_ELSE, blocked=frozenset()))


class Claimed(NamedTuple):
    name: str
    seat_id: int
    guest_id: int | None  # None for a seat that is kept.


class WaysIn(NamedTuple):
    claims: tuple[Claimed, ...] = ()
    likely: tuple[Claimed, ...] = ()  # Those that the table itself offers, while they are few.
    bots: tuple[tuple[int, str], ...] = ()  # The id and name of each seat.


def ways_in(table: Table, viewer: Viewer, here: frozenset[int]) -> WaysIn:
    is_asking = any(request.player_id == viewer.player_id for request in table.requests)
    if is_asking or table.seat_of(viewer.player_id) or viewer.why_not(Can.PLAY, *needed_to_sit(table.game)):
        return WaysIn()
    free = [seat for seat in table.seats if can_be_asked_for(table, seat)]
    kept = [seat for seat in free if seat.kept_for]
    is_known = bool(viewer.club and viewer.club.is_member)  # So they are not one of those who are seated.
    guests = [seat for seat in table.seats if seat.player and seat.player.can_be_claimed and not is_known]
    # Someone who has lost their cookie has no name, and their seat is unattended.
    lost = [seat for seat in guests if not (viewer.has_name or seat.index in here or seat.device_id or seat.has_left)]
    awaited = tuple(Claimed(each.name, 0, each.pk) for each in table.invited if each.can_be_claimed and not is_known)
    likely = _claimed(kept + lost) + (() if viewer.has_name else awaited)
    bots = tuple((seat.pk, seat.short_name) for seat in free if not seat.kept_for)
    return WaysIn(_claimed(kept + guests) + awaited, () if len(likely) > _FEW or table.game.ended_at else likely, bots)


def _claimed(seats: list[Seat]) -> tuple[Claimed, ...]:
    return tuple(Claimed(seat.short_name, seat.pk, seat.player_id) for seat in seats)
