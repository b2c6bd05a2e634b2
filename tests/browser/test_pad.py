"""A game scored from two phones."""

import errno
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from games.models import Pad, PadChange
from games.pads.services import entries, pads
from tests.browser.test_second_taps import tap_twice
from tests.browser.visitors import PHONE, TABLET
from tests.support.pads import fill, now, start, write
from tests.support.programs import wait_for

# The result lands within the tap, and then the style of what was tapped is read, as giving it the focus would.
HOLD_THE_RESULT_UNTIL_A_TAP = """
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", (event) => {
      window.isLinked = true;
      if (!event.isTrusted || !event.data.includes("headline")) return;
      event.stopImmediatePropagation();
      window.result = event.data;
    });
    addEventListener("click", ({ target }) => {
      this.dispatchEvent(new MessageEvent("message", { data: window.result }));
      getComputedStyle(target).color;
    });
  }
};
"""


def tap(page, role, name):
    page.get_by_role(role, name=name, exact=role == "button" and not name.startswith("Out")).tap()


def enter(page, name, digits):
    tap(page, "link", f"Points for {name}")
    for digit in digits:
        page.locator(f"[data-key='{digit}']").tap()
    tap(page, "button", "Save")
    if page.locator("#keypad").is_visible() and not page.locator("#doubt").is_visible():
        tap(page, "link", "Close")


def test_two_phones_score_a_game_and_one_has_no_signal_for_a_round(site, visitors):
    ann = visitors.open(site, "/pads/new/", size=PHONE)
    ann.get_by_label("Players’ names").fill("Ann\nBo\nCy")
    ann.get_by_text("House rules").tap()
    ann.get_by_label("How many rounds").fill("3")
    ann.get_by_label("What do blanks cost").select_option("double_50")
    tap(ann, "button", "Start the pad")
    ann.get_by_text("Let the others follow").tap()
    tap(ann, "button", "Let them enter their own scores")
    bo = visitors.open(site, ann.locator("#invite-link").input_value(), size=PHONE)
    tap(bo, "button", "I am Bo")
    expect(bo.locator("a.cell")).to_have_count(1)

    ann.locator("#openers summary").tap()
    tap(ann, "button", "5-5")
    tap(ann, "button", "Out : Ann")
    enter(bo, "Bo", "12")
    expect(ann.locator("#line-1 .points")).to_have_text("12")
    tap(ann, "link", "Points for Cy")
    tap(ann, "button", "Count tiles")
    for tile in ("0-0", "6-3"):
        tap(ann, "button", tile)
    tap(ann, "button", "Save")
    for phone in (ann, bo):
        expect(phone.locator(".total")).to_have_text(["0", "12", "59"])
        expect(phone.locator("#opener")).to_have_text("6-6")

    bo.context.set_offline(True)
    enter(bo, "Bo", "7")
    tap(bo, "link", "The round after")
    enter(bo, "Bo", "150")
    expect(bo.locator("#doubt")).to_be_visible()
    bo.get_by_label("Rub out a digit").tap()
    tap(bo, "button", "Save")
    expect(bo.locator("#line-1")).to_contain_text("not sent yet", use_inner_text=True)
    expect(bo.locator("#line-1 .total")).to_have_text("34")
    tap(ann, "link", "Points for Ann")
    tap(ann, "button", "Type it instead")
    ann.locator("#keypad-points").fill("4")
    ann.keyboard.press("Enter")
    ann.keyboard.press("Escape")
    tap(ann, "button", "Out : Cy")
    expect(ann.locator(".total")).to_have_text(["4", "12", "59"])

    path = bo.url
    bo.goto("about:blank")  # The phone's tab was closed before its signal came back.
    bo.context.set_offline(False)
    bo.goto(path)
    expect(ann.locator("#number")).to_have_text("3")
    enter(ann, "Ann", "1")
    tap(ann, "button", "Out : Cy")
    for phone in (ann, bo):
        expect(phone.locator(".headline")).to_have_text("Ann wins!")
    assert (now(Pad.objects.get()).totals, PadChange.objects.filter(seat=1).count()) == ([5, 34, 59], 3)
    visitors.errors[:] = [error for error in visitors.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_the_tab_lives_through_a_result_that_folds_away_the_button_just_tapped(site, visitors, ada):
    pad = start(ada, "Ada", "Bo", rounds=1)
    write(pad, ada, 1, 0, 4)
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)
    page.add_init_script(HOLD_THE_RESULT_UNTIL_A_TAP)
    page.reload()
    page.wait_for_function("() => window.isLinked")
    write(pad, ada, 1, 1, kind="out")
    page.wait_for_function("() => window.result")

    tap(page, "link", "Points for Ada")
    expect(page.locator(".headline")).to_have_text("Bo wins!")
    assert page.screenshot()  # The crash came with the next painting.


def test_an_entry_whose_answer_is_lost_is_sent_again_and_saved_once(site, visitors, ada):
    pad, lost = start(ada, "Ada", "Bo"), []
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)

    def lose_the_first_answer(route):
        lost.append(route.request.post_data)
        if len(lost) > 1:
            return route.continue_()
        fields = dict(parse_qsl(lost[0]))
        write(pad, ada, 1, 1, int(fields["value"]), key=fields["key"])
        return route.fulfill(status=200, body="<p>Sign in to this Wi-Fi</p>")

    page.route("**/entry/", lose_the_first_answer)
    enter(page, "Bo", "9")
    expect(page.locator("#unsent")).to_be_visible()
    expect(page.locator("#unsent")).to_be_hidden()
    assert (len(lost), PadChange.objects.count(), now(pad).totals) == (2, 1, [0, 9])


def test_on_a_full_disk_the_pad_says_so_and_keeps_the_score_until_there_is_room(site, visitors, ada, monkeypatch):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    pad = start(ada, "Ada", "Bo")
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)
    with monkeypatch.context() as patch:
        patch.setattr(entries, "write", no_room)
        enter(page, "Bo", "9")
        expect(page.locator("#trouble")).to_contain_text("disk is full")
        expect(page.locator("#trouble")).to_be_in_viewport()
        expect(page.locator("#unsent")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()
    assert now(pad).totals == [0, 9]
    visitors.errors[:] = [error for error in visitors.errors if "503" not in error]


def test_a_slow_second_tap_on_out_does_not_score_the_next_round(site, visitors, ada):
    pad = start(ada, "Ada", "Bo")
    fill(pad, [5])
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)
    tap_twice(page, page.locator("#line-1 .out"), 0.7)
    enter(page, "Ada", "3")  # Entries go in order, so any stray one is saved before this.
    expect(page.locator(".sheet tbody tr").first).to_contain_text("8")
    assert [seat.points[1:] for seat in now(pad).seats] == [[5, 3], [0, None]]


def points(pad, number=1):
    return [seat.points[number] for seat in now(pad).seats]


def offline_errors_are_expected(visitors):
    visitors.errors[:] = [error for error in visitors.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_a_round_of_eight_is_eight_numbers_and_a_second_enter_gives_none_to_the_wrong_player(site, visitors, ada):
    pad = start(ada, *"ABCDEFGH", highest=12)
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)
    tap(page, "link", "Points for C")
    for number in (12, 0, 31, 4, 15, 6, 27, 8):
        for digit in str(number):
            page.locator(f"[data-key='{digit}']").tap()
        tap(page, "button", "Save")
    expect(page.locator("#keypad")).to_be_hidden()
    expect(page.locator("#number")).to_have_text("2")

    page.locator("#line-0 .cell").focus()
    page.keyboard.type("\n5\n\n7")
    expect(page.locator(".sheet tbody tr").first).to_contain_text("32")
    assert (points(pad), points(pad, 2)) == ([27, 8, 12, 0, 31, 4, 15, 6], [5, *[None] * 7])


def test_the_keypad_stops_at_a_cell_filled_meanwhile_and_ticks_only_what_the_pad_took(site, visitors, ada):
    pad = start(ada, "Ada", "Bo", "Cy", "Di")
    write(pad, ada, 1, 2, 8)
    page = visitors.open(site, pad.get_absolute_url(), ada, TABLET)
    tap(page, "link", "Points for Ada")
    write(pad, ada, 1, 1, 40)
    expect(page.locator("#line-1 .points")).to_have_text("40")
    page.keyboard.type("5\n33\n")
    expect(page.locator("#keypad-saved")).to_have_text("Bo 40 / 33 ? · ✓ Cy 8")
    expect(page.locator("#held")).to_contain_text("entered 33 for Bo")
    assert points(pad) == [5, 40, 8, None]


def test_typing_again_what_a_cell_had_is_not_lost_if_it_has_changed_meanwhile(site, visitors, ada):
    write(pad := start(ada, "Ada", "Bo"), ada, 1, 0, 5)
    page = visitors.open(site, pad.get_absolute_url(), ada, TABLET)
    page.locator("#line-0 .cell").tap()
    write(pad, ada, 1, 0, 55)
    expect(page.locator("#line-0 .points")).to_have_text("55")
    page.keyboard.type("5\n")
    expect(page.locator("#held")).to_contain_text("entered 5 for Ada in round 1, where the pad has 55")


def test_a_digit_replaces_a_score_that_was_queried(site, visitors, ada):
    page = visitors.open(site, start(ada, "Ada", "Bo").get_absolute_url(), ada, PHONE)
    tap(page, "link", "Points for Ada")
    page.keyboard.type("120\n")
    expect(page.locator("#doubt")).to_be_visible()
    page.locator("[data-key='7']").tap()
    expect(page.locator("#keypad-points")).to_have_value("7")


def test_a_tap_behind_the_keypad_keeps_what_was_typed_and_presses_nothing(site, visitors, ada):
    pad = start(ada, "Ada", "Bo", "Cy")
    page = visitors.open(site, pad.get_absolute_url(), ada, TABLET)
    tap(page, "link", "Points for Ada")
    page.keyboard.type("17")
    tap(page, "link", "Points for Bo")
    expect(page.locator("#keypad-name")).to_have_text("Bo")
    page.keyboard.type("9")
    tap(page, "button", "Out : Ada")
    expect(page.locator("#keypad")).to_be_hidden()
    expect(page.locator(".sheet tbody tr").nth(1)).to_contain_text("9")
    assert points(pad) == [17, 9, None]


def test_a_phone_that_comes_back_overwrites_nothing_and_keeps_what_is_refused(site, visitors, ada, bo):
    pad = start(ada, "Ada", "Bo", "Cy", rounds=4)
    pads.let_others(pad, ada, are_let=True)
    pads.claim(pad, bo, 1)
    hers, his = (visitors.open(site, f"{pad.get_absolute_url()}?round=1", each, PHONE) for each in (ada, bo))
    his.context.set_offline(True)
    enter(his, "Bo", "5")
    fill(pad, [1, 55, 3])
    his.context.set_offline(False)
    expect(his.locator("#held")).to_contain_text("Bo entered 5 for Bo in round 1, where the pad has 55.")
    expect(his.locator("#number")).to_have_text("2")
    tap(hers, "button", "Keep 55")
    expect(his.locator("#held")).to_have_count(0)

    his.context.set_offline(True)
    enter(his, "Bo", "7")
    pads.let_others(pad, ada, are_let=False)
    his.context.set_offline(False)
    expect(his.locator("#kept")).to_be_visible()
    his.reload()
    expect(his.locator("#kept li p")).to_have_text("Bo · Round 2 · 7 Only the scorekeeper can do that.")
    pads.let_others(pad, ada, are_let=True)
    tap(his, "button", "Try again")
    expect(hers.locator("#line-1 .total")).to_have_text("62")
    expect(his.locator("#kept")).to_be_hidden()
    offline_errors_are_expected(visitors)


def test_a_name_that_is_half_typed_outlasts_news_and_the_suggested_score_follows_it(site, visitors, ada):
    pad = start(ada, "Ada", "Bo", rounds=4)
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE)
    page.get_by_text("Add a latecomer").tap()
    page.get_by_label("Their name").fill("Di")
    for number, scores in enumerate(([4, 9], [0, 20]), 1):
        expect(page.locator("#late-agreed")).to_have_value(str(max(now(pad).totals)))
        fill(pad, scores, first=number)
    expect(page.locator("#late-agreed")).to_have_value("29")
    tap(page, "button", "Add them from round 3")
    expect(page.locator("#line-2")).to_contain_text("Di Total 29")


def test_where_https_allows_a_pad_reloads_with_no_signal_as_it_last_stood(site, visitors, ada):
    pad = start(ada, "Ada", "Bo", rounds=3)
    page = visitors.open(site, pad.get_absolute_url(), ada, PHONE, host="localhost")  # Which counts as secure.
    page.wait_for_function("() => navigator.serviceWorker.controller")
    fill(pad, [4, 9])
    has_copy = "async () => (await (await caches.match(location.pathname))?.text())?.includes('[null, 9, null, null]')"
    wait_for(
        lambda: page.evaluate(has_copy) and page.evaluate("async () => !!await caches.match(document.scripts[0].src)")
    )
    page.context.set_offline(True)
    page.reload()
    expect(page.locator(".total")).to_have_text(["4", "9"])
    enter(page, "Bo", "7")
    page.context.set_offline(False)
    expect(page.locator(".sheet tbody tr").last).to_contain_text("16")
    offline_errors_are_expected(visitors)


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_nineteen_headings_do_not_touch_and_leave_room_for_names(site, visitors, ada, size):
    page = visitors.open(site, start(ada, "Ada", "Bo", highest=18, rounds=19).get_absolute_url(), ada, size)
    spare = """cell => { const text = new Range(); text.selectNodeContents(cell);
                        return cell.clientWidth - text.getBoundingClientRect().width }"""
    assert min(cell.evaluate(spare) for cell in page.locator(".sheet thead th").all()) > 8
    assert page.locator(".sheet tbody th").first.bounding_box()["width"] > 100
