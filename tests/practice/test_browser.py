"""The page as a channel."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.scenes.ready_fights import EXAMPLES
from tests.command_line import shields_up
from tests.practice.page import DESKTOP, PHONE, Page, Table

pytestmark = pytest.mark.long

TOM = "/add video-game name:Tom dr:60"
HIT = "/hit target:Tom damage:1 pi"
ATTACK = "/attack target:Tom by:Baron weapon:Pistol rolled:8"


def test_it_is_named_shields_up_and_offers_the_examples_until_there_is_a_fight(page, table):
    asked = []
    page.tab.on("request", lambda request: asked.append(request.url))
    page.tab.reload()
    expect(page.tab).to_have_title("Shields Up")
    expect(page.tab.get_by_role("heading", level=1)).to_contain_text("Shields Up")
    for example in EXAMPLES.values():
        expect(page.tab.get_by_role("button", name=example.title)).to_be_in_viewport()
    assert "simcord" not in page.tab.content().lower()

    page.send("/ruling explain topic:toughness")
    page.shows_the_newest()
    assert page.messages.last.bounding_box()["y"] > page.tab.locator("#offer").bounding_box()["y"]

    page.play_as("player1")
    page.press("Ambush at the relay")
    page.shows("@gm is this channel's GM")
    expect(page.tab.locator("#offer")).to_be_hidden()
    page.send("@gm /undo")
    page.press("/add video-game", within=page.tab.locator("#offer"))
    page.shows("gm used /hit")
    assert asked
    assert all(url.startswith(table.address) for url in asked)


def test_it_follows_the_newest_message_unless_you_have_scrolled_away(page, browser, table):
    page.send(TOM)
    for picture in ("/status unit:Tom", "/ruling odds damage:2d+2 pi target:Tom"):
        page.send(picture)
        expect(page.messages.last.locator(".picture img")).to_have_js_property("complete", True)
        assert page.messages.last.locator(".picture img").evaluate("picture => picture.naturalWidth") > 0
        page.shows_the_newest()
    for _ in range(25):
        page.send(HIT)
        page.shows_the_newest()

    page.tab.mouse.move(160, 300)
    page.tab.mouse.wheel(0, -900)
    expect(page.tab.get_by_role("button", name="Jump to the newest")).to_be_visible()
    other = Page(browser, table.address)
    other.send("@player1")
    other.send("hello")
    expect(page.card("hello")).to_be_attached()
    expect(page.card("hello")).not_to_be_in_viewport()
    page.press("Jump to the newest")
    page.shows_the_newest()

    page.press("Status", within=page.card("Tom joins"))
    expect(page.messages.last).to_contain_text("Only you can see this")
    page.shows_the_newest()


def test_a_player_is_sent_nothing_of_an_unseen_unit(page, table):
    page.send(TOM, "/add video-game name:Zorblax dr:7777 visibility:unseen", "/status unit:Zorblax")
    expect(page.card("Zorblax")).to_contain_text("Only you can see this")
    picture = page.card("Zorblax").locator("img").get_attribute("src")
    assert page.tab.request.get(table.address + picture).ok

    page.play_as("player1")
    received = page.reload()
    page.keys.type("/hit target:")
    expect(page.suggestions).to_have_text(["Tom"])
    assert "Tom joins" in "".join(received)
    for secret in ("Zorblax", "7777", "unseen"):
        assert secret not in "".join(received) + page.tab.content()
    assert page.tab.request.get(table.address + picture.replace("gm", "player1")).status == 404


def test_a_ping_is_marked_until_it_is_seen_and_is_answered_in_a_form(page):
    marked = page.tab.locator("#people button:has(.badge:visible)")
    page.send("/encounter example scenario:video-game", "/crew user:@player3 unit:Tom", ATTACK)
    expect(marked).to_have_count(1)
    expect(marked).to_contain_text("player3")
    page.play_as("player3")
    expect(page.tab.locator(".ping").last).to_contain_text("@player3")
    page.play_as("player2")
    expect(page.tab.locator(".ping")).to_have_count(0)
    expect(marked).to_have_count(0)

    page.play_as("player3")
    page.box.press("PageUp")
    expect(page.tab.get_by_role("button", name="Jump to the newest")).to_be_visible()
    assert shields_up("practice", "--terminal", script=ATTACK).returncode == 0
    expect(page.person("player3").get_by_label("pinged")).to_be_visible()
    page.press("Jump to the newest")
    expect(page.person("player3").get_by_label("pinged")).to_be_hidden()

    page.press("Enter number dodged")
    page.tab.get_by_label("Hits dodged").fill("2")
    page.keys.press("Enter")
    page.shows("Tom dodges 2 of 3 hits")
    expect(page.tab.get_by_role("dialog")).to_be_hidden()


def test_cards_are_edited_in_place_and_the_live_card_is_in_reach(page):
    page.send(TOM, "/hit target:Tom damage:9 pi", "/help")
    page.press("Dismiss message")
    expect(page.card("used /help")).to_have_count(0)
    expect(page.live_card).to_be_hidden()
    page.tab.get_by_role("button", name="Live card").click()
    expect(page.live_card).to_be_in_viewport()
    expect(page.live_card).to_contain_text("51/60")
    page.press("Status", within=page.live_card)
    expect(page.live_card).to_be_hidden()

    page.tab.set_viewport_size(DESKTOP)
    expect(page.live_card).to_be_in_viewport()
    page.press("Undo", within=page.card("used /hit"))
    expect(page.card("used /hit").locator("s").first).to_be_visible()
    expect(page.card("used /hit")).to_contain_text("(edited)")
    expect(page.live_card).to_contain_text("60/60")
    page.send("/encounter end")
    expect(page.live_card).to_contain_text("between fights")
    page.send("/undo steps:2")
    expect(page.live_card).to_be_empty()


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_reload_or_a_restart_keeps_the_address_the_person_and_the_messages(page, browser, table, stop):
    page.send("/encounter example scenario:video-game", "/crew user:@player1 unit:Tom", ATTACK)
    page.play_as("player1")
    page.send("/status unit:Tom private:true")
    before, address = page.messages.count(), table.address
    page.reload()
    expect(page.person("player1")).to_have_attribute("aria-pressed", "true")
    page.shows_the_newest()

    getattr(table.process, stop)()
    table.process.wait(30)
    expect(page.tab.get_by_text("The table is not running")).to_be_visible()
    page.send("/done")
    expect(page.box).to_have_value("/done ")
    assert table.start().address == address
    expect(page.tab.get_by_text("The table is not running")).to_be_hidden()

    again = Page(browser, address)
    expect(again.person("player1")).to_have_attribute("aria-pressed", "true")
    expect(again.messages).to_have_count(before)
    expect(again.tab.locator("#offer")).to_be_hidden()
    expect(again.messages.last.locator("img")).not_to_have_js_property("naturalWidth", 0)
    again.press("Take hits")
    page.shows("Tom takes")
    expect(page.live_card).not_to_contain_text("to answer")


def test_users_text_stays_text(page):
    name, chat = "<img src=x>**b**`/undo`", "<script>alert(1)</script> **b** `/undo` <@1456074443980800006> @everyone"
    page.send(f"/add video-game name:{name} dr:6", "/encounter settings title:[a](http://a.invalid) <@1>", chat)
    page.shows(f"{name} joins")
    page.shows("[a](http")
    expect(page.tab.locator(".chat")).to_have_text(chat)
    page.box.fill("/hit target:")
    expect(page.suggestions).to_have_text([name])
    expect(page.tab.locator("main").locator("img, script, a, #messages .command")).to_have_count(0)
    expect(page.tab.locator(".badge:visible")).to_have_count(0)


def test_it_fits_both_widths_in_both_themes(page):
    page.send(f"/add depleting name:{'W' * 32} dr:100 facings:6", "/status unit:W", "/help", "x" * 300)
    for size in (PHONE, DESKTOP):
        page.tab.set_viewport_size(size)
        assert page.tab.evaluate("scroller.scrollWidth <= scroller.clientWidth")
        assert page.tab.evaluate("document.documentElement.scrollWidth") == size["width"]
        expect(page.box).to_be_in_viewport(ratio=1)
    body, light, dark = page.tab.locator("body"), "rgb(255, 255, 255)", "rgb(49, 51, 56)"
    expect(body).to_have_css("background-color", light)
    page.tab.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    page.tab.get_by_role("button", name="light and dark").click()
    page.tab.reload()
    expect(body).to_have_css("background-color", light)


def test_menus_forms_and_people_work_by_keyboard_alone(browser, monkeypatch):
    def tab_to(words, key="Tab"):
        for _ in range(12):
            page.keys.press(key)
            if (
                page.tab.evaluate("(document.activeElement.closest('label') ?? document.activeElement).innerText")
                .strip()
                .startswith(words)
            ):
                return
        pytest.fail(f"{key} does not reach {words}")

    def enter():
        page.keys.press("Enter")
        page.settled()

    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    with Table([sys.executable, "-m", "tests.practice.menus"]) as table:
        page = Page(browser, table.address)
        page.tab.set_viewport_size({"width": 320, "height": 420})  # as with a phone's keyboard up
        tab_to("player1")
        enter()
        page.keys.type("/help")
        enter()
        tab_to("Target", "Shift+Tab")
        enter()
        expect(page.tab.locator("details[open]")).to_be_in_viewport(ratio=0.99)
        tab_to("<i>Elf</i>", "ArrowDown")
        enter()
        expect(page.messages).to_contain_text(["Menu 1 has e"])

        tab_to("Orc 1")
        enter()
        for entry in ("Orc 2", "Smith"):
            tab_to(entry)
            page.keys.press("Space")
        enter()
        expect(page.notice).to_have_text("Choose from 1 to 2.")
        page.keys.press("Space")
        enter()
        expect(page.messages).to_contain_text(["Menu 2 has o1 and o2"])

        tab_to("Options")
        enter()
        page.keys.press("Escape")
        enter()
        page.keys.type("14")
        enter()
        page.shows("Entered {'skill': '14', 'note': ''}")
        page.messages.last.get_by_role("button", name="Dismiss message").press("Enter")
        expect(page.box).to_be_focused()
        assert page.errors == []


@pytest.mark.parametrize("hits", [50, 500])
def test_after_many_messages_a_command_sends_and_draws_only_its_own(page, hits):
    page.send(f"/add video-game name:Tom dr:{400 + hits}", *[HIT] * hits)
    received = page.reload()
    expect(page.messages).to_have_count(hits + 2)
    page.shows_the_newest()

    received.clear()
    page.tab.evaluate("for (const message of messages.children) message.wasThere = true")
    page.send(HIT)
    page.shows(f"400 → 399/{400 + hits}")
    page.shows_the_newest()
    assert "".join(received).count("<article") == 2, "the hit and the live card"
    assert page.tab.evaluate("[...messages.children].filter((message) => !message.wasThere).length") == 2


def test_the_ready_fights_stay_in_reach_and_an_examples_buttons_stay_in_view(page):
    page.tab.locator("#offer .command").click()
    page.shows("Tom: shield down")
    page.tab.get_by_role("button", name="Ready fights").click()
    page.tab.locator("#ready-fights").get_by_role("button", name="fleet").click()
    page.press("Start")
    expect(page.tab.locator("#messages").get_by_role("button", name="Plot moves")).to_be_in_viewport(ratio=1)
    expect(page.tab.locator("#ready-fights")).to_be_hidden()
    assert page.tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_form_takes_several_lines_and_opens_again_with_them(page):
    typed = "Grunt x2\nHP 1B\n\n</textarea><b>Orc\nHP 9"
    page.send("/add text")
    page.tab.get_by_label("Stat blocks").fill(typed)
    page.tab.get_by_role("button", name="Submit").click()
    page.shows("Line 2")
    page.press("Edit the text")
    expect(page.tab.get_by_label("Stat blocks")).to_have_value(typed)
    page.tab.get_by_label("Stat blocks").fill(typed.replace("1B", "18"))
    page.tab.get_by_role("button", name="Submit").click()
    page.shows("3 units join")
