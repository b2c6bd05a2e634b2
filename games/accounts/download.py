"""Everything that the site holds about one player."""

from typing import Any

from games.daily.queries import counted, tries
from games.models import Act, Amendment, Game, Kind, Mailbox, Member, News, Pad, PadChange, Player
from games.pads.queries import named_lines, pads_of
from games.replays.records import records

_ACCOUNT = ("username", "email", "date_joined", "last_login", "came_back_on", "time_zone", "kind", "link_used_at")
_RESULT = ("game__code", "ended_at", "outcome", "place", "total", "points", "rating", "rating_change", "is_void")
_FILLED_IN = ("stand_in_moves", "clock_moves", "joined_round", "ended_early")
_ENTRY = ("pad__code", "kind", "round", "seat", "old", "new", "state")
_SANCTION = ("kind", "reason", "made_at", "until", "lifted_at", "carried_by")
_AMENDMENT = ("kind", "made_at", "played_at", "games")


def everything_about(player: Player, reader: Player | None = None) -> dict[str, Any]:
    """`reader` is whoever asks on their behalf, and gets no tile or total of a daily deal before playing it."""
    games = Game.objects.filter(seats__player=player)
    with_tiles = games.seen_by((reader or player).pk, to_relive=True)
    return {
        "account": {field: getattr(player, field) for field in _ACCOUNT} | {"username": player.name},
        "unconfirmed_email": player.unconfirmed_email,
        "claims": list(player.claims.order_by("pk").values("made_at", "state", "is_whole")),
        "other_halves": [
            everything_about(half, reader or player) for half in player.other_halves.filter(kind=Kind.GUEST)
        ],
        "looked_after_by": player.carer and str(player.carer),
        "people_looked_after": [str(person) for person in player.dependants.order_by("pk")],
        "invitations": [
            {"what": each.act, "by": str(each.person), "made_at": each.made_at}
            for each in player.notifications.filter(act__in=(News.INVITED, News.DECLINED)).select_related("person")
        ],
        "requests_to_join": player.join_requests.count(),
        "former_names": list(player.former_names.order_by("pk").values_list("name", flat=True)),
        "preferences": player.preferences,
        "bot_level": player.bot_level,
        "table_choices": player.table_choices,
        "saved_rules": list(player.saved_rules.values("name", "rule_values", "suits_hand")),
        "reviews": list(player.reviews.values("game__code", "slips")),
        "tables": list(games.order_by("pk").values("code", "status", "created_at", "is_public", "is_rated")),
        "private_tables_watched": player.watched.count(),
        "results": list(player.results.order_by("pk").values(*_RESULT, *_FILLED_IN)),
        "daily_deals": _daily_deals(player, set(with_tiles.values_list("code", flat=True))),
        "messages": list(player.messages.order_by("pk").values("game__code", "sent_at", "text", "phrase")),
        "blocked": [str(block.blocked) for block in player.blocks.select_related("blocked")],
        "reports_made": list(player.reports_made.order_by("pk").values("reason", "note", "made_at", "closed_at")),
        "from_moderators": list(
            player.notifications.filter(act__in=Act, person=None).values("act", "detail", "reason", "until", "made_at")
        ),
        "sanctions": [
            {field: getattr(each, field) for field in _SANCTION}
            | {"remembered_by": sorted({trace.sign for trace in each.traces.all()})}
            for each in player.sanctions.order_by("pk").prefetch_related("traces")
        ],
        "clubs": [_club(member) for member in player.memberships.select_related("club").order_by("pk")],
        "score_pads": [_pad(pad, player) for pad in pads_of(player).order_by("pk").prefetch_related(named_lines())],
        "pad_entries": list(PadChange.objects.filter(by=player).values(*_ENTRY)),
        "changes_to_standings": list(Amendment.objects.filter(by=player).order_by("pk").values(*_AMENDMENT)),
        "imports_not_yet_saved": list(player.drafts.exclude(content=b"").order_by("pk").values("name", "made_at")),
        "reminders": {
            "browsers": list(player.subscriptions.order_by("pk").values("made_at", "language", "time_zone")),
            "mail": list(Mailbox.objects.filter(player=player).values("address", "is_on", "language", "time_zone")),
            "sent": list(player.reminders.order_by("pk").values("about", "sent_at")),
        },
        "records": records(with_tiles),
    }


def _daily_deals(player: Player, shown: set[str]) -> list[dict[str, Any]]:
    theirs = tries([player.pk])
    first = set(counted(theirs).values())
    return [
        {
            "day": each.day,
            "code": each.code,
            "total": each.total if each.code in shown else None,
            "counts": each in first,
        }
        for each in theirs
    ]


def _club(member: Member) -> dict[str, Any]:
    name = member.club.name if member.is_active or member.is_invited else None  # It may have changed since.
    about = {"name": name, "status": member.status, "is_keeper": member.is_keeper, "joined_at": member.joined_at}
    return {**about, "game_nights": list(member.answers.values("night__day", "is_coming"))}


def _pad(pad: Pad, player: Player) -> dict[str, Any]:
    lines = [
        {"name": seat.name, "is_me": seat.player == player, "points": seat.points, "total": seat.total}
        for seat in pad.seats.all()
    ]
    about = {name: getattr(pad, name) for name in ("code", "created_at", "ended_at", "day", "set", "blanks")}
    return {**about, "real_tiles": True, "doubles": pad.doubles[: pad.rounds], "lines": lines}
