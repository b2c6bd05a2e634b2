"""What must hold of every page that a player sees."""

from datetime import time

import pytest
from axe_playwright_python.sync_playwright import Axe

from games.accounts import claims, inviting, links
from games.clubs.services import play
from games.evenings import services as evenings
from games.models import Game, Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.pads.services import drafts
from games.tables import room
from games.tables.chat.messages import say
from games.tables.play import breaks
from games.tables.seating import invitations, lobby, pickup
from tests.browser.visitors import DESKTOP, PHONE, SIDEWAYS, TABLET
from tests.support.clubs import club_of, drawn, member, played
from tests.support.daily import begun, deal_on, tried, worst
from tests.support.family import seeded
from tests.support.pads import fill, start, write
from tests.support.programs import wait_for
from tests.support.sheets import SAMPLES, workbook
from tests.support.tables import BOT, act, finish_round, on_one_device, seat_players, start_game, step, won_by

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# Links within a sentence are exempt, and a checkbox's target is its label.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, select, summary, input")]
    .filter((e) => e.checkVisibility() && getComputedStyle(e).display !== "inline")
    .filter((e) => ["width", "height"].some((way) => (e.closest("label") ?? e).getBoundingClientRect()[way] < 43.9))
    .map((e) => e.outerHTML.slice(0, 90))"""
# A drop-down left to size itself is as wide as its text.
CUT_CHOICES = """() => [...document.querySelectorAll("select")].filter((e) => e.checkVisibility()).filter((e) => {
    const natural = e.cloneNode();
    natural.add(new Option(e.selectedOptions[0].text));
    natural.style.cssText = "position: fixed; width: auto; max-width: none";
    e.after(natural);
    const isCut = natural.offsetWidth > e.offsetWidth + 1;
    natural.remove();
    return isCut; }).map((e) => `${e.name} cuts off its choice`)"""
OFF_SCREEN = """(selectors) => selectors.filter((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth || box.height < 20; })"""


def long_hand(ada, bo):
    """Ada draws for 12-12, the last tile in the yard, and ends up holding 45."""
    low = " ".join(f"{n}-0" for n in range(1, 7))
    rules = {"set": 12, "opener": "in_order"}
    return start_game(ada, bo, hands=f"{low[:11]} | {low[12:]}", rules=rules)


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_targets_are_big_and_nothing_spills(
    site, still, visitors, table, ada, bo, cy, mod, guest, gran, kid, scheme, size
):
    won_by(bo, ada, is_rated=True, is_public=True)
    done = won_by(ada, bo, is_rated=True).game.get_absolute_url()
    say(say(table, ada, "Mine"), bo, "Theirs")
    players.sanction(Ruling(mod, "Shh"), bo, Restriction.MUTE, None)
    waiting = seat_players(ada, BOT, is_public=True).game.get_absolute_url()
    between, paused = finish_round(start_game(ada, bo)), breaks.pause(start_game(ada, bo), ada)
    playing = table.game.get_absolute_url()
    private = lobby.keep_seat(seat_players(ada, guest), ada, "Joe").game.get_absolute_url()
    shared = on_one_device(ada, gran, others=[BOT])
    shared = act(shared, guest, "ask", shared.seats[2].pk).game.get_absolute_url()
    club = club_of(ada, bo, gran, night_day=6, night_time=time(19))
    for winner, loser in [(ada, gran), (ada, gran), (gran, ada)]:
        played(club, winner, loser)
    evening = drawn(club_of(mod, ada, cy), mod, [mod, ada, cy])
    hall = club_of(cy, bo, guest, name="The Hall", night_day=0, night_time=time(19), call_url="https://example.org/")
    real = drawn(hall, cy, [cy, bo, guest], is_real=True)
    roll_call = evenings.begin(club_of(cy, bo, name="The Annexe"), cy, is_real=True)
    clubs_table = play.play(club, gran).get_absolute_url()
    named = inviting.add_someone(club, ada, "Walt")
    Player.objects.update(called_to="")
    Player.objects.filter(pk=gran.pk).update(is_link_withheld=True)
    of_club = (
        "",
        "standings/",
        "records/",
        "champions/",
        "games/",
        "members/",
        "settings/",
        "seasons/",
        "evenings/",
        "evenings/new/",
        f"add/{named.pk}/",
    )
    pad, scored = start(ada, "Ada", "Walt", club=club), fill(start(ada, "Ann", "Di"), [1, 2], [3, 4]).pad
    write(pad, ada, 1, 0, 5)
    write(pad, ada, 1, 0, 55, was=None)
    sheets = ("Games", "Name,6,5,Total,Winner / Ada,1,15*,16,Ada / Walt,0,4,4 / Cy,,,0"), ("Rules", "Draw one tile")
    files = [workbook(*sheets), (SAMPLES / "paper.csv").read_bytes()]
    previews = [drafts.begin(club, ada, "scores", content).get_absolute_url() for content in files]
    claims.ask(Game.objects.get(code=private.split("/")[2]), guest.pk, None)
    for player in (ada, bo):
        tried(player, deal_on(1), worst)
    his_try, my_try = tried(bo, deal := deal_on()).game, tried(ada, deal, worst).game
    invitations.invite(mod, cy)
    urls = {
        mod: [evening.get_absolute_url(), f"/clubs/join/{club.token}/"],
        cy: [real.get_absolute_url(), roll_call.get_absolute_url(), "/clubs/", "/", "/reminders/"],
        None: [
            *(f"/evenings/{real.code}/screen/", real.scorers_path, f"/pads/{pad.code}/screen/"),
            f"/clubs/join/{named.token}/",
            *("/", "/rules/", "/accounts/signup/", "/accounts/login/", "/accounts/password/reset/", "/no/", "/learn/"),
            *("/about/", "/privacy/"),
            *(waiting, private, f"{private}join/", shared, links.link_for(gran), f"{private}claim/"),
        ],
        guest: ["/accounts/", "/accounts/logout/", "/accounts/password/reset/key/done/", "/history/", shared],
        gran: [
            "/accounts/password/set/",
            "/",
            "/daily/",
            begun(gran, deal).game.get_absolute_url(),
            clubs_table,
            club.get_absolute_url(),
        ],
        ada: [
            *("/", "/games/new/", "/history/?result=won", "/leaderboard/", "/players/bo/", "/players/bo/report/"),
            *("/accounts/", "/accounts/delete/", "/accounts/password/change/", "/accounts/logout/"),
            *(club.get_absolute_url() + page for page in (*of_club, f"members/{member(club, ada).pk}/")),
            *("/clubs/new/", f"/clubs/{club.code}/import/", f"/clubs/{club.code}/names/", "/pads/new/", "/pads/past/"),
            *(pad.get_absolute_url(), scored.get_absolute_url(), "/pads/", *previews),
            *("/daily/", f"/daily/{deal.day}/best/", f"/daily/{deal.day}/{his_try.code}/", my_try.get_absolute_url()),
            *("/people/", f"/people/{kid.pk}/", f"/people/{gran.pk}/"),
            *(private, f"{private}share/", f"{private}keep/", shared),
            *(
                waiting,
                playing,
                done,
                f"{done}replay/",
                between.game.get_absolute_url(),
                paused.game.get_absolute_url(),
            ),
        ],
        bo: [playing, pickup.find_seat(bo).get_absolute_url()],
    }
    faults = {}
    for player, paths in urls.items():
        page = visitors.open(site, "/rules/", player, size, color_scheme=scheme, reduced_motion="reduce")
        for path in paths:
            page.goto(path)
            panels = page.locator("[data-panel]:visible").all() if path == playing and player == ada else []
            for panel in [None, *panels]:
                if panel:
                    panel.click()
                violations = Axe().run(page, options=WCAG).response["violations"]
                found = [(rule["id"], [node["target"] for node in rule["nodes"]]) for rule in violations]
                found += page.evaluate(TOO_SMALL) + page.evaluate(CUT_CHOICES)
                found += ["spills sideways"] * page.evaluate(
                    "Number(document.documentElement.scrollWidth > innerWidth)"
                )
                if found:
                    faults[path, panel and panel.inner_text()] = found
    visitors.errors.remove("Failed to load resource: the server responded with a status of 404 (Not Found)")
    assert faults == {}


def test_the_board_hand_and_turn_share_the_screen_even_at_the_extremes(site, still, visitors, ada, bo):
    with seeded(5):
        crowded = start_game(ada, *[BOT] * 7, preset_name="double_twelve")
        while len(crowded.position.board.plays) < 45 or not crowded.to_move:
            crowded = step(crowded)
    drawn_out = long_hand(ada, bo)
    assert len(drawn_out.position.hands[0]) == 45
    for size in (PHONE, SIDEWAYS, TABLET, DESKTOP):
        for table in (crowded, drawn_out):
            page = visitors.open(site, table.game.get_absolute_url(), ada, size)
            assert page.evaluate(OFF_SCREEN, [".board", ".hand", ".turn", ".moves", ".seats", ".log"]) == [], size
            assert page.evaluate("document.documentElement.scrollHeight") == size[1]
            page.context.close()


def test_on_a_phone_the_tiles_of_nine_finished_rounds_in_ten_are_36_px_long(site, still, visitors, ada):
    page, lengths = visitors.open(site, "/rules/", ada, PHONE), []
    with seeded(1):
        for players_ in (2, 3, 4, 5, 3):
            table = start_game(ada, *[BOT] * (players_ - 1))
            for _ in range(6):
                table = finish_round(table)
                page.goto(table.game.get_absolute_url())
                lengths.append(page.evaluate("2 * document.querySelector('.board').getScreenCTM().a"))
                page.goto("about:blank")
                wait_for(lambda: not room.rooms)  # Or its turn loop would race this test to move the bots.
                table = step(table)
    assert sum(length >= 36 for length in lengths) >= 0.9 * len(lengths), sorted(lengths)


def test_the_table_loads_under_150_kb_and_nothing_from_elsewhere(served, visitors, table, ada):
    page = visitors.open(served, table.game.get_absolute_url(), ada)
    page.evaluate("document.fonts.ready")
    loaded = page.evaluate(
        "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, e.transferSize])"
    )
    assert len(loaded) > 10
    assert all(name.startswith("http://tablet.test") for name, _ in loaded)
    assert sum(size for _, size in loaded) < 150_000
