"""The ways to a seat, in taps and typed fields."""

import logging

import pytest
from playwright.sync_api import expect

from games.accounts import links
from games.models import Player
from games.tables.seating import lobby
from tests.browser.visitors import PHONE, TABLET, expect_status, lay
from tests.support.tables import BOT, act, finish_round, fresh, on_one_device, seat_players, start_game

# Counted in the page, and across pages, so that no test can tap without it showing.
COUNTING = """
    const count = (what, name) => { sessionStorage[what] = `${sessionStorage[what] ?? ""}${name} `; };
    addEventListener("pointerdown", () => count("taps", "tap"), true);
    addEventListener("input", (event) => count("fields", event.target.name), true);
"""


def counting(page):
    page.add_init_script(COUNTING)
    page.reload()
    return page


def effort(page):
    taps, fields = page.evaluate("[sessionStorage.taps ?? '', sessionStorage.fields ?? '']")
    return len(taps.split()), len(set(fields.split()))


@pytest.mark.parametrize(("by_enter", "taps"), [(False, 2), (True, 1)])
def test_invitation_to_seat_is_one_field_and_at_most_two_taps(site, visitors, ada, by_enter, taps):
    table = seat_players(ada)
    page = counting(visitors.open(site, table.game.get_absolute_url(), size=PHONE))
    page.get_by_label("Your name").tap()
    page.keyboard.type("Grand")
    lobby.add_bot(table, ada)
    expect(page.get_by_text("Nugget")).to_be_visible()  # The page changes under her fingers.
    page.keyboard.type("ma")
    page.keyboard.press("Enter") if by_enter else page.get_by_role("button", name="Take a seat").tap()
    expect(page.get_by_text("You are in.")).to_be_visible()
    assert (effort(page), fresh(table).seats[-1].name) == ((taps, 1), "Grandma (guest)")


def test_front_page_to_first_hand_is_one_tap_and_a_second_makes_no_second_guest(site, still, visitors):
    page = counting(visitors.open(site, size=PHONE))
    page.get_by_role("button", name="Play bots now").tap()
    expect(page.locator(".hand")).to_be_visible()
    assert effort(page) == (1, 0)
    visitors.open(site).get_by_role("button", name="Play bots now").dblclick()
    expect(visitors.browser.contexts[-1].pages[0].locator(".hand")).to_be_visible()
    assert Player.objects.count() == 2


def test_a_personal_link_is_one_tap_and_its_secret_is_in_no_address_header_or_log(site, visitors, gran, caplog):
    caplog.set_level(logging.DEBUG, "django")
    link, sent = links.link_for(gran), []
    secret = link.partition("#")[2]
    page = visitors.open(site, "/rules/", size=TABLET)
    page.add_init_script(COUNTING)
    page.on("request", lambda request: sent.append(request))
    page.goto(link)
    page.get_by_role("button", name="I am Grandma").tap()
    expect(page.get_by_text("Hello, Grandma")).to_be_visible()
    assert effort(page) == (1, 0)
    assert secret not in page.url + caplog.text + str([(each.url, each.headers) for each in sent])


def test_a_tablet_is_passed_round_and_a_late_second_tap_lifts_no_curtain(site, visitors, ada, gran):
    table = on_one_device(ada, gran, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    page = visitors.open(site, table.game.get_absolute_url(), ada, TABLET)
    page.get_by_role("button", name="I am Grandma: show my tiles").tap()
    expect(page.locator("[data-pick]")).to_have_count(3)
    lay(page, "6-2@6-6")
    curtain = page.get_by_role("button", name="I am Ada: show my tiles")
    curtain.tap(force=True)
    expect(page.get_by_text("Pass this device to Ada").first).to_be_visible()
    assert ("4-1" in page.locator("#live").inner_html(), page.locator("[data-pick]").count()) == (False, 0)
    curtain.press("Enter")
    expect(page.locator("[data-pick='6-1']")).to_be_visible()


def test_a_latecomer_is_let_in_and_then_the_two_agree_to_finish(site, visitors, ada):
    url = finish_round(start_game(ada, BOT)).game.get_absolute_url()
    host, late = visitors.open(site, url, ada, TABLET), visitors.open(site, url, size=PHONE)
    late.get_by_role("link", name="Ask for a seat").tap()
    late.get_by_label("Your name").fill("Joe")
    late.get_by_role("button", name="in place of Nugget").tap()
    host.get_by_role("button", name="Let them in").tap()
    expect(late.get_by_role("button", name="Ready")).to_be_visible()
    assert not visitors.open(site, url).get_by_text("I am Joe").count(), "he is here"
    host.on("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name="Menu").tap()
    host.get_by_role("button", name="Finish here").tap()
    late.locator("#question").get_by_role("button", name="Finish here").tap()
    expect_status(host, "finished")
    expect(late.get_by_role("link", name="Get my personal link")).to_be_visible()


def test_a_question_leaves_a_phones_chat_free_to_talk_it_over(site, visitors, ada, bo):
    table = finish_round(start_game(ada, bo))
    table = act(act(table, ada, "ready", "1"), bo, "ready", "1")
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    page.locator("[data-panel=chat]").tap()
    expect(page.locator(".seat").nth(1).locator("[data-presence=here]")).to_be_attached()
    act(fresh(table), ada, "finish", "1")
    question, box = page.locator("#question"), page.locator("[name=message]")
    expect(question).to_be_visible()
    assert question.bounding_box()["y"] + question.bounding_box()["height"] < box.bounding_box()["y"] - 100


def test_the_guided_round_can_be_read_and_played_in_under_three_minutes(site, visitors):
    page, read, moves = visitors.open(site, size=PHONE), set(), 0
    page.get_by_role("link", name="Try a guided round").tap()
    page.wait_for_url("**/learn/")  # Loaded, since tiles answer only once its scripts have run.
    for move in ["6-5@6-6", "6-4@6-6", "5-1@6-5", "1-1@5-1", "draw", "1-0@1-1", "0-0@1-0"]:
        page.wait_for_selector(f"button[name=move][value='{move}']", state="attached")
        read.update(page.locator("#coach p").inner_text().split(". "))
        page.locator("#draw").tap() if move == "draw" else lay(page, move)
        # The next move may have been on offer before this one, too.
        page.wait_for_selector(f"button[name=move][value='{move}']", state="detached")
        moves += 1
    expect(page.locator("#result")).to_be_visible()
    read.add(page.locator("#coach p").first.inner_text())
    # A slow reader: 120 words a minute, 5 s over each move, and the teacher's seven pauses.
    assert len(" ".join(read).split()) / 2 + 5 * moves + 7 * 1.6 < 180
    assert not Player.objects.exists()
    page.get_by_role("button", name="Play bots now").tap()
    expect(page.locator(".seat")).to_have_count(3)
