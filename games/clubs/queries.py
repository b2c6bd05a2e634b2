"""Who is in a club, and its tables that are not yet over."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Club, ClubGame, Evening, Game, Member, Placing, Player, Seat, Status
from games.models.codes import tidy_code
from games.models.names import name_key
from games.models.tables import LIVE, PUT_BY_AFTER
from games.tables.presence import company
from games.tables.render.listings import Listing, listings

M = TypeVar("M", Member, Placing)
# Long enough to go and ring the others, and short enough that last week's table is not still gathering.
GONE_AFTER = timedelta(minutes=30)


def named(rows: QuerySet[M]) -> QuerySet[M]:
    """With as much of each row's player as a list shows. The rest would take a big club's page a tenth of its time."""
    shown = {"id", "username", "guest_name", "kind", "is_deleted", "face", "carer", "same_as"}
    return rows.select_related("player").defer(
        *(f"player__{each.name}" for each in Player._meta.fields if each.name not in shown)
    )


def membership(code: str, player: Player) -> Member | None:
    """Active or invited. To anyone else a club does not exist."""
    found = Member.objects.current().filter(club__code=tidy_code(code), player=player)
    return found.select_related("club", "player").first()


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(members__in=player.memberships.active(), is_closed=False)


def everyone(club: Club) -> list[Member]:
    """By name, with those who have gone."""
    return sorted(mark_namesakes(named(club.members.filter(batch=None))), key=lambda member: name_key(str(member)))


def mark_namesakes(members: Iterable[Member]) -> list[Member]:
    members = list(members)
    alike = Counter(name_key(member.name) for member in members if not member.merged_into_id)
    for member in members:
        member.has_namesake = alike[name_key(member.name)] > 1
    return members


def with_figures(club: Club) -> dict[int, Member]:
    return {member.pk: member for member in mark_namesakes(named(club.members.in_standings()))}


def can_be_drawn(club: Club) -> list[Member]:
    return [each for each in everyone(club) if each.is_active and each.person.has_own_device]


def guests_in(club: Club) -> list[Player]:
    """Those whom a browser can say that it is."""
    return [each.person for each in can_be_drawn(club) if each.person.can_be_claimed]


def companions(club: Club) -> QuerySet[Player]:
    """Those whom a member has brought to the club's tables, and who have never been asked to join."""
    played = club.placings.filter(member=None, is_real=False).values("player")
    brought = Player.objects.filter(carer__memberships__in=club.members.active(), is_deleted=False, pk__in=played)
    return brought.order_by("pk")


def former_accounts(club: Club) -> list[Member]:
    """Those who can be asked back inside the site. A guest who went may have no device left to be asked on."""
    gone = club.members.filter(status__in=(Member.Status.LEFT, Member.Status.REMOVED), merged_into=None)
    people = gone.filter(player__is_deleted=False, player__same_as=None).select_related("player")
    return [each for each in people if not (each.person.is_guest and each.person.has_own_device)]


def suggestions(club: Club, keeper: Player) -> list[str]:
    """The names that "Add someone" knows, of people who are not in the club."""
    theirs = keeper.dependants.exclude(memberships__in=club.members.active())
    return sorted({each.name for each in (*theirs, *companions(club), *(it.person for it in former_accounts(club)))})


def labels(members: Iterable[Member]) -> dict[int, str]:
    """Each one's plain name, and where two are alike, whatever it takes to tell them apart."""
    members = sorted(members, key=lambda member: (member.has_gone, not member.is_active, member.pk))
    alike, seen, found = Counter(member.name for member in members), Counter[str](), {}
    for member in members:
        name = str(member.player or member.name) if alike[member.name] > 1 else member.name
        seen[name] += 1
        found[member.pk] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return found


class OpenTable(NamedTuple):
    entry: ClubGame
    listing: Listing
    gathered: list[Seat]  # The people who are waiting at it.

    @property
    def is_waiting(self) -> bool:
        return self.listing.game.status == Status.WAITING

    @property
    def is_in_play(self) -> bool:
        game = self.listing.game
        return game.status in LIVE and game.touched_at > timezone.now() - PUT_BY_AFTER

    @property
    def is_tonights(self) -> bool:
        """Dealt, and so lately played or paused that a member who comes now has come for it."""
        return not self.is_waiting and self.listing.game.touched_at > timezone.now() - GONE_AFTER

    def is_full_for(self, player_id: int) -> bool:
        has_place = self.seats(player_id) or self.keeps_seat_for(player_id)
        return not has_place and len(self.listing.seats) >= self.listing.game.rules.max_players

    def is_of(self, evening: Evening | None) -> bool:
        return evening is not None and self.entry.evening_id == evening.pk

    def seats(self, player_id: int) -> bool:
        return any(seat.player_id == player_id and not seat.has_left for seat in self.listing.seats)

    def ever_seated(self, player_id: int) -> bool:
        return any(seat.player_id == player_id for seat in self.listing.seats)

    def keeps_seat_for(self, player_id: int) -> bool:
        return any(seat.kept_for_account_id == player_id for seat in self.listing.seats)


def own_tables(tables: Iterable[OpenTable], player_id: int) -> list[OpenTable]:
    """The one in play comes first, then one that is gathering, and then whichever was put by last."""
    mine = [table for table in tables if table.seats(player_id) and (table.gathered or not table.is_waiting)]
    return sorted(mine, key=lambda it: (it.is_in_play, it.is_waiting, it.listing.game.touched_at), reverse=True)


def open_tables(club_ids: Collection[int]) -> list[OpenTable]:
    """Oldest first."""
    entries = list(ClubGame.objects.filter(club__in=club_ids, ended_at=None, is_real=False).order_by("pk"))
    found = {each.game.pk: each for each in listings(Game.objects.filter(pk__in=[each.game_id for each in entries]))}
    present = company([pk for pk, listing in found.items() if listing.game.status == Status.WAITING])
    lately = timezone.now() - GONE_AFTER

    def is_waiting(game: Game, seat: Seat) -> bool:
        if seat.is_bot or game.pk not in present:
            return False
        return present[game.pk].attends(seat) or (present[game.pk].unattended_since(seat) or game.touched_at) > lately

    return [
        OpenTable(entry, listing, [seat for seat in listing.seats if is_waiting(listing.game, seat)])
        for entry in entries
        if not (listing := found[entry.game_id or 0]).game.ended_at
    ]
