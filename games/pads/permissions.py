"""What someone may do on this pad."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.services import seasons
from games.common.refusals import Refusal
from games.common.site import cached_site
from games.models import PadSeat, Player, Season
from games.pads.queries import Scores
from games.players.permissions import Can, may

LATE_ENTRIES = timedelta(days=1)  # For a player's own, sent by a phone that had no signal.


class Role(NamedTuple):
    keeps_score: bool = False  # Its scorekeeper, or a keeper of its club.
    seat: int | None = None  # The index of their own.
    may_enter_own: bool = False
    may_offer_own: bool = False  # Once it is over, a score of theirs waits for the scorekeeper's word.
    is_member: bool = False
    is_shut_out: bool = False  # They have no say in its club's standings, even over their own line.
    closed_season: Season | None = None
    is_scorekeeper: bool = False
    is_visitor: bool = False  # Not in its club. They keep score for one evening, and do no more than that.

    def may_write(self, seat: PadSeat) -> bool:
        return self.keeps_score or (self.may_enter_own and seat.index == self.seat)


def role_of(scores: Scores, player: Player | None) -> Role:
    if player is None:  # A finished pad's link invites nobody.
        return Role(is_shut_out=bool(scores.pad.ended_at) and cached_site().is_by_invitation)
    pad, club = scores.pad, scores.pad.club
    known = club.members.filter(player=player).first() if club else None
    member = known if known and known.is_active else None
    mine = next((seat for seat in scores.seats if seat.player_id == player.pk), None)
    is_banned = not may(player, Can.PLAY)
    is_shut_out = bool(club and (is_banned or club.is_closed or (known and known.is_former)))
    is_free, belongs = (
        not (is_banned or is_shut_out),
        bool(member or not club or (pad.evening and pad.evening.is_on_show)),
    )
    closed = seasons.closed_over(club, pad.ended_at)
    is_scorekeeper = belongs and pad.scorekeeper_id == player.pk and not closed
    has_own = is_free and pad.lets_others and bool(mine and not mine.is_disowned)
    return Role(
        keeps_score=is_free and (is_scorekeeper or bool(member and member.is_keeper)),
        seat=mine.index if mine else None,
        may_enter_own=has_own and not pad.ended_at,
        may_offer_own=has_own and bool(pad.ended_at and pad.ended_at > timezone.now() - LATE_ENTRIES),
        is_member=bool(member),
        is_shut_out=is_shut_out,
        closed_season=closed,
        is_visitor=bool(club and not member),
        is_scorekeeper=is_free and is_scorekeeper,
    )


def not_allowed(role: Role) -> Refusal:
    if role.is_shut_out:
        return Refusal(_("You can no longer change this club’s score pads."))
    if role.closed_season and role.is_member:
        return seasons.is_closed(role.closed_season)
    return Refusal(_("Only the scorekeeper can do that."))


def require_a_say(role: Role) -> None:
    if role.is_shut_out:
        raise Refusal(_("You can no longer change this score pad."))
