"""Sample players, games, a club and pads, for `chickenfoot demo`."""

import secrets
from datetime import datetime, time, timedelta
from itertools import cycle
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import heaviest_tile
from games.bots.script import scripted_move
from games.clubs.services import clubs, members, nights
from games.common.refusals import Refusal
from games.daily import services as daily
from games.engine.rules import Rules, SuitedRules
from games.evenings import services as evenings
from games.models import Club, ClubGame, Game, Kind, Member, Move, Player, Preset, Report, Result, Site, Status
from games.models.daily import TryKind
from games.models.players import FACES
from games.moderation.services import reports
from games.moderation.services.players import moderators_group
from games.pads.services import entries, pads
from games.players.services import make_guest
from games.rules.services import save_rules
from games.tables.changes import changing
from games.tables.chat.messages import say, say_phrase
from games.tables.play import breaks, rounds
from games.tables.seating import devices, lobby
from games.tables.snapshot import Table, load_table

NAMES = ("Robin", "Mamie Jo", "Émile", "Grandpa Walt", "Noor", "Tiago", "Hana", "Zoë")
MODERATOR = "Marigold"
_FAMILY = (("Nana Rose", Kind.LOOKED_AFTER), ("Theo", Kind.CHILD))
_NANAS_RULES = {"set": 9, "opener": "set_aside", "draw": "may_keep", "blanks": "double_100", "target": 200}
_COMPLAINTS = (
    (Report.Reason.ABUSE, "Only a birdbrain would lay that double."),
    (Report.Reason.SPAM, "Cheap dominoes!!! Ask me how!!!"),
)
_DAILY_DAYS = 3
_PRESETS = {Preset.CLASSIC: 15, Preset.QUICK: 4, Preset.DOUBLE_NINE: 1}


def sample_players() -> list[Player]:
    """Raises Refusal if anyone real has an account."""
    if Player.objects.filter(is_sample=False).exists():
        raise Refusal(_("This site has real players, so it is no place for samples."))
    faces = cycle(face for face, _label in FACES)
    return [
        Player.objects.named(name).first() or Player.objects.create_user(name, is_sample=True, face=next(faces))
        for name in NAMES
    ]


def sample_moderator() -> Player:
    moderator = Player.objects.named(MODERATOR).first() or Player.objects.create_user(
        MODERATOR, is_sample=True, is_staff=True
    )
    moderator.groups.add(moderators_group())
    return moderator


def file_sample_reports(players: list[Player]) -> None:
    """A game in progress with some chat, and three complaints about it."""
    if Report.objects.exists():
        return
    host, *guests = players[-3:]
    table = lobby.open_table(host, is_public=True)
    for guest in guests:
        table = lobby.join(table, guest)
    table = say_phrase(lobby.start(table, host), host, "hello")
    for guest, (reason, text) in zip(guests, _COMPLAINTS, strict=True):
        say(table, guest, text)
        reports.report(host, reason, table=table, message=guest.messages.last())
    reports.report(guests[0], Report.Reason.CHEATING, "Nobody has moved for ages.", table=table)


def sample_family(players: list[Player], random: Random) -> None:
    """The first player looks after two people, and has had a short evening with them and a guest, on one tablet."""
    carer = players[0]
    save_rules(carer, "Nana’s rules", SuitedRules.like(Rules.from_dict(_NANAS_RULES)))
    table = lobby.open_table(carer)
    family = [Player.objects.create_user(name, kind=kind, carer=carer, is_sample=True) for name, kind in _FAMILY]
    for person in (*family, make_guest("Auntie Bea", carer=carer, is_sample=True)):
        table = devices.seat_beside(table, carer, person)
    with changing(lobby.start(table, carer)) as table:
        _play_out(table, random, most_rounds=3)
    breaks.agree_to_finish(table, carer, len(table.scores))


def new_password(player: Player) -> str:
    password = secrets.token_urlsafe(9)
    player.set_password(password)
    player.save()
    return password


@transaction.atomic
def play_sample_game(players: list[Player], ended_at: datetime, random: Random) -> Table:
    """A whole game, by the same services as a live one. Follow a run of these with `rebuild`."""
    people = random.sample(players[1:], random.choice((1, 2, 2, 2, 3)))
    if random.random() < 0.7:
        people.append(players[0])
    bots = max(2 - len(people), random.choice((0, 0, 0, 1)))
    table = lobby.open_table(
        people[0],
        random.choices(list(_PRESETS), list(_PRESETS.values()))[0],
        is_public=random.random() < 0.5,
        is_rated=not bots and random.random() < 0.8,
    )
    for player in people[1:]:
        table = lobby.join(table, player)
    for _bot in range(bots):
        table = lobby.add_bot(table, people[0])
    with changing(lobby.start(table, people[0])) as table:
        _play_out(table, random)
    Game.objects.filter(pk=table.game.pk).update(created_at=ended_at, touched_at=ended_at, ended_at=ended_at)
    Result.objects.filter(game=table.game).update(ended_at=ended_at)
    return table


def _play_out(table: Table, random: Random, most_rounds: int | None = None) -> None:
    while table.position and not table.game.ended_at and len(table.scores) != most_rounds:
        table.game.version += 1  # One transaction for speed, but each move has its own version, as it would live.
        if seat := table.to_move:
            view = table.view_of(seat)
            move = heaviest_tile(view) if seat.is_bot or random.random() < 0.7 else random.choice(view.legal)
            if table.deal and seat.is_bot:
                move = scripted_move(table.deal.tree(len(table.scores) + 1), view)
            rounds.apply_move(table, move, Move.By.BOT if seat.is_bot else Move.By.PLAYER)
        else:
            rounds.deal_next(table)


@transaction.atomic
def sample_club(players: list[Player]) -> None:
    """Of all the sample players, with their private games in two seasons. Follow it with `rebuild`."""
    keeper, now = players[0], timezone.now()
    club = Club.objects.first() or _make_club(keeper, [*players[1:], *keeper.dependants.all()])
    games = Game.objects.filter(status=Status.FINISHED, is_public=False, club_games=None, deal=None)
    ClubGame.objects.bulk_create(ClubGame(club=club, game=game) for game in games)
    if not club.seasons.exists():
        turned = now - timedelta(days=30)
        club.seasons.create(name="The Egg Cup", opened_at=now - timedelta(days=61), closed_at=turned)
        club.seasons.create(name="The Golden Feather", opened_at=turned)


def _make_club(keeper: Player, others: list[Player]) -> Club:
    club = clubs.make(keeper, "The Sunday Coop", Preset.CLASSIC, face="owl", night_day=6, night_time=time(16))
    for player in others:
        members.enrol(club, player, Member.Status.ACTIVE)
    for number, player in enumerate(others[:4]):
        nights.answer(club, player, nights.coming_up(club)[0].key, is_coming=number > 0)
    return club


def sample_pads(players: list[Player], random: Random) -> None:
    """In the sample club: a past game with someone who is only a name, an evening, and a pad that is half filled in."""
    keeper, names = players[0], [player.name for player in players[:3]]
    club = keeper.memberships.get().club
    totals = [(name, random.randint(40, 130)) for name in (*names, "Great-uncle Olaf")]
    pads.add_past_game(keeper, club, timezone.localdate() - timedelta(days=400), totals)
    if not club.evenings.exists():
        _sample_evening(club, keeper, random)
    if not keeper.pads.filter(ended_at=None).exists():
        pad = pads.start(keeper, club, names, 6, 7)
        # Yesterday's, or it would take the home page's button from the daily deal.
        keeper.pads.filter(pk=pad.pk).update(created_at=timezone.now() - timedelta(1))
        for number in (1, 2, 3):
            for seat in range(len(names)):
                kind = "out" if seat == number - 1 else "score"
                entries.write(pad, keeper, entries.Entry(f"{number}-{seat}", kind, number, seat, random.randint(2, 25)))


def _sample_evening(club: Club, keeper: Player, random: Random) -> None:
    """With real tiles, and one round at each table."""
    evening, here = evenings.begin(club, keeper, is_real=True), set(club.members.active().values_list("pk", flat=True))
    evenings.tick(club, keeper, evening.pk, came=here)
    evenings.draw_tables(club, keeper, evening.pk, here, 4, 0)
    for pad in club.pads.filter(entry__evening=evening):
        for seat in range(pad.seats.count()):
            entries.write(
                pad, keeper, entries.Entry(str(seat), "score" if seat else "out", 1, seat, random.randint(2, 15))
            )
    evenings.finish_tables(club, keeper, evening.pk, 1)
    evenings.end_evening(club, keeper, evening.pk)


def sample_daily_deals(players: list[Player], random: Random) -> None:
    """The past few days. Today's is left for the first player to try."""
    today = Site.current().today
    for back in range(_DAILY_DAYS, -1, -1):
        deal = daily.deal_for(today - timedelta(back))
        for player in [*players[: min(back, 1)], *random.sample(players[1:], 3)]:
            if not deal.tries.filter(host=player).exists():
                with changing(load_table(daily.play(player, deal).pk)) as table:
                    _play_out(table, random)
                then = timezone.now() - timedelta(back)
                Game.objects.filter(pk=table.game.pk).update(
                    try_kind=TryKind.ON_THE_DAY, created_at=then, touched_at=then, ended_at=then
                )
