"""The top of a signed-in home page: the one thing to do next, and each club's next game night."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from datetime import date, timedelta
from operator import attrgetter

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.clubs.now import ClubNow, clubs_now, read_tables
from games.clubs.panels import night_card
from games.clubs.steps import Step, Urgency, club_steps, game_step
from games.common.formats import few
from games.common.site import cached_site
from games.daily.queries import Try, tries
from games.daily.steps import daily_step
from games.live.html import fragment, joined
from games.models import Member, Pad
from games.models.tables import PUT_BY_AFTER
from games.pads.queries import being_kept
from games.tables.changes import game_group
from games.tables.render.listings import Listing


class NextUp:
    """Read once for all who have the page open. Its queries do not grow with them."""

    def __init__(self) -> None:
        self.groups: set[str] = set()
        self._read_for: object = None
        self._now: dict[int, ClubNow] = {}
        self._clubs: dict[int | None, list[tuple[ClubNow, bool]]] = {}
        self._pads: dict[int | None, Pad] = {}
        self._today: date | None = None  # None if the daily deal is off.
        self._is_open = False  # To strangers.
        self._tries: dict[int, list[Try]] = {}

    def read(self, player_ids: Set[int], *, rereads_all: bool) -> None:
        """Any move on the site may call this, so while the people are the same it reads only their clubs' tables."""
        found = Member.objects.current().filter(player__in=player_ids).order_by("pk")
        memberships = list(found.values_list("player", "club", "status"))
        if rereads_all or self._read_for != (player_ids, memberships):
            self._read_all(player_ids, memberships)
            self._read_for = player_ids, memberships
        else:
            read_tables(self._now)
        waiting = [table.listing.game.pk for now in self._now.values() for table in now.tables if table.is_waiting]
        self.groups = {*(now.club.group for now in self._now.values()), *map(game_group, waiting)}

    def _read_all(self, player_ids: Set[int], memberships: Sequence[tuple[int | None, int, str]]) -> None:
        self._now = clubs_now({club_id for _player_id, club_id, _status in memberships})
        self._clubs = defaultdict(list)
        for player_id, club_id, status in memberships:
            if club_id in self._now:
                self._clubs[player_id].append((self._now[club_id], status == Member.Status.ACTIVE))
        pads = being_kept(player_ids) if player_ids else Pad.objects.none()
        self._pads = {seat.player_id: pad for pad in pads for seat in pad.seats.all() if not seat.has_left}
        self._pads |= {pad.scorekeeper_id: pad for pad in pads}
        site, self._tries = cached_site(), defaultdict(list)
        self._is_open = not site.is_by_invitation
        self._today = None if site.is_daily_off else site.today
        for each in tries(player_ids, self._today - timedelta(1)) if self._today else ():
            self._tries[each.player_id].append(each)

    def key(self, player_id: int) -> Hashable:
        """With their own games, all that can change their panel without a broadcast to read everything again."""
        clubs = [
            (
                now.club.pk,
                is_in,
                *((each.entry.pk, each.listing.game.version, len(each.gathered)) for each in now.tables),
            )
            for now, is_in in self._clubs[player_id]
        ]
        return self._pads.get(player_id), self._today, tuple(self._tries[player_id]), *clubs

    def panel(self, player_id: int, games: Sequence[Listing], is_plain: bool) -> SafeString:
        """In the active language and zone. `games` are theirs."""
        steps = sorted(self._steps(player_id, games), key=attrgetter("urgency"))
        mine = [now for now, is_in in self._clubs[player_id] if is_in]
        nights = [
            night_card(now, player_id, is_named=len(mine) > 1 or steps[0].detail != now.club.name)
            for now in mine
            if not now.evening
        ]
        invitation = next((step for step in steps[1:] if step.urgency == Urgency.INVITED), None)
        return fragment(
            "home/next.html",
            step=steps[0],
            invitation=invitation,
            nights=joined(nights),
            offers_people=self._is_open and not is_plain,
        )

    def _has_other_plans(self, player_id: int, games: Sequence[Listing]) -> bool:
        """An invitation, a game night today, a game just now, or one that people left on this day of the week."""
        clubs, today = self._clubs[player_id], timezone.localdate()
        with_people = [each.game for each in games if sum(not seat.is_bot for seat in each.seats) > 1]
        return (
            any(not is_in or (now.night and timezone.localdate(now.night.start) <= today) for now, is_in in clubs)
            or any(timezone.now() - each.game.touched_at < PUT_BY_AFTER for each in games)
            or any(timezone.localdate(game.touched_at).weekday() == today.weekday() for game in with_people)
        )

    def _steps(self, player_id: int, games: Sequence[Listing]) -> Iterator[Step]:
        """Of two that are as urgent, the first is shown."""
        if self._today:
            yield daily_step(self._tries[player_id], self._today, gives_way=self._has_other_plans(player_id, games))
        yield Step(Urgency.MEANWHILE, _("Play bots now"), "", reverse("home"), "quick")
        if pad := self._pads.get(player_id):
            is_mine, names = pad.scorekeeper_id == player_id, few([seat.name for seat in pad.seats.all()])
            urgency = Urgency.EVENING if is_mine and pad.entry and pad.entry.evening_id else Urgency.BUSY
            label = _("Carry on keeping score") if is_mine else _("See the scores")
            yield Step(urgency, label, names, pad.get_absolute_url())
        clubs = self._clubs[player_id]
        in_clubs = [step for now, is_in in clubs if is_in for step in club_steps(now, player_id)]
        # A club's way to its waiting table takes the seat too, and a game's way to itself is a plain link.
        yield from (step for step in in_clubs if step.urgency == Urgency.GATHERING)
        yield from (
            game_step(listing, player_id) for listing in sorted(games, key=attrgetter("game.touched_at"), reverse=True)
        )
        for step in in_clubs:
            is_idle = step.urgency == Urgency.ANY_TIME
            yield step._replace(label=_("Play with %(club)s") % {"club": step.detail}, detail="") if is_idle else step
        for now, is_in in clubs:
            if not is_in:
                yield Step(Urgency.INVITED, _("See the invitation"), now.club.name, now.club.get_absolute_url())
