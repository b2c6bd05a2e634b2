"""A day's page, and replays that are set beside one's own try."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.clubs.queries import clubs_of
from games.common.http import refusal_as_message, signed_in
from games.common.site import address_for_invites, cached_site
from games.daily import lines, presenters, queries, services, standings
from games.daily.presenters import rounds_of
from games.daily.search import BOTS, LEVEL
from games.models.daily import PERSON
from games.players.permissions import Can, why_not
from games.players.services import require_open_site
from games.replays.records import Played
from games.replays.steps import Step, asked_for, link, show_step
from games.replays.views import of_round
from games.tables.render.result import sheet_of
from games.tables.render.words import you_played
from games.tables.seating import pickup
from games.tables.sitters import as_player
from games.tables.snapshot import Table, load_table
from games.tables.views import or_to_its_deal, table_or_404

View = Callable[..., HttpResponse]


def _unless_off(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return render(request, "daily/off.html", status=404) if cached_site().is_daily_off else view(request, **kwargs)

    return guarded


@_unless_off
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = cached_site().today
    if request.method != "POST":
        return _day_page(request, day or today, today)
    with refusal_as_message(request):
        if signed_in(request) is None:
            require_open_site()  # Before the search.
        deal = services.open_deal(day or today, today)
        with as_player(request) as player:
            game = services.play(player, deal)
            if pickup.waiting_table(player):
                messages.success(request, _("You keep your seat, and are brought back when someone comes."))
            return redirect(game)
    return redirect("daily")


def _day_page(request: HttpRequest, day: date, today: date) -> HttpResponse:
    player = signed_in(request)
    mine = queries.tries([player.pk]) if player else []
    first = {each.day: each for each in queries.counted(mine).values()}
    under_way = {each.day: each for each in mine if not each.ended_at}
    open_days = queries.open_days(today)
    if day not in (*open_days, *first, *under_way):
        messages.info(request, services.why_closed())
        return redirect("daily")
    streak = queries.streak(mine, today)
    for_fun = [each.total for each in mine if each.day == day and each.is_scored and each != first.get(day)]
    context = {
        "day": day,
        "is_today": day == today,
        "is_open": day in open_days,
        "why_not": why_not(player, Can.PLAY),
        "pickup": player and pickup.waiting_table(player),
        "bots": range(1, BOTS + 1),
        "level": LEVEL,
        "first": first.get(day),
        "under_way": under_way.get(day),
        "for_fun": for_fun[-1] if for_fun else None,
        "streak": presenters.days_in_a_row(streak),
        "days": [(each, first.get(each), each in under_way) for each in sorted({*open_days, *under_way})],
        "monday": standings.monday_of(day),
        "clubs": [standings.club_results(club, player.pk, day, today) for club in clubs_of(player)] if player else [],
    }
    if day in first and first[day].total is not None:
        went = presenters.how_it_went(load_table(first[day].game_id))
        line = presenters.line_to_share(day, went["rounds"], streak * (day == today), address_for_invites(request))
        context |= {**went, "line": line}
    return render(request, "daily/daily.html", context)


def _my_table(request: HttpRequest, day: date) -> Table | None:
    """The try that counts, if it was finished."""
    player = signed_in(request)
    first = player and queries.counted(queries.tries([player.pk], day)).get((player.pk, day))
    return load_table(first.game_id) if first and first.total is not None else None


@_unless_off
def best(request: HttpRequest, day: date) -> HttpResponse:
    if not ((table := _my_table(request, day)) and table.deal):
        return redirect("daily", day)
    mine = rounds_of(table)
    found = [lines.best_line(table.deal, number, line) for number, line in enumerate(mine, 1)]
    names = [_("The best line"), *table.names[1:]]
    points = {line.positions[-1].board.opener.high: line.positions[-1].points for line in found}
    rows = [
        (name, {double: each[seat] for double, each in points.items()}, sum(each[seat] for each in points.values()))
        for seat, name in enumerate(names)
    ]

    def shown(step: Step) -> dict[str, Any]:
        return {
            "names": names,
            "heading": _("The best line"),
            "about": _("It was found by seeing every hidden tile, so finding it may have needed luck."),
            "sheet": sheet_of(sorted(table.game.rules.doubles), step.position.board.opener.high, rows),
        }

    return _beside(request, table, mine, found, shown)


@_unless_off
@or_to_its_deal
def theirs(request: HttpRequest, day: date, code: str) -> HttpResponse:
    table = table_or_404(request, code, to_relive=True)
    if not (table.deal and table.deal.day == day and table.seats[PERSON].total is not None):
        raise Http404
    if (my_table := _my_table(request, day)) is None:
        return redirect("replay", table.game.code)
    mine, found, rounds = rounds_of(my_table), rounds_of(table), list(table.game.rounds.all())
    about = _("Each round opens at the first choice that differs from yours.")
    if not any(map(lines.parting, mine, found)):
        about = _("Every choice was the same as yours.")

    def shown(step: Step) -> dict[str, Any]:
        return {
            "heading": _("%(name)s’s game") % {"name": table.names[PERSON]},
            "about": about,
            **of_round(table, rounds[step.number - 1]),
        }

    return _beside(request, table, mine, found, shown)


def _beside(
    request: HttpRequest, table: Table, mine: list[Played], other: list[Played], shown: Callable[[Step], dict[str, Any]]
) -> HttpResponse:
    """A replay of `other`, which opens where it first parts from `mine`, and says what I played there."""
    partings = {number: lines.parting(*pair) for number, pair in enumerate(zip(mine, other, strict=True), 1)}
    links = {number: link(number, parted[0] if parted else 0) for number, parted in partings.items()}
    if "round" not in request.GET and (number := next(filter(partings.get, partings), None)):
        return redirect(request.path + links[number])
    step = asked_for(request, len(other), lambda number: other[number - 1])
    more = {**shown(step), "round_links": list(links.items())}
    if (parted := partings[step.number]) and parted[0] == step.move:
        more["note"] = _("This differs from your game.") + " " + you_played(parted[1])
    return show_step(request, table, step, **more)
