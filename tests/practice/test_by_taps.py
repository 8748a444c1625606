"""Each example fight, played until a unit is down, at a phone's width and with no typing."""

import re

import pytest
from playwright.sync_api import expect

from bot.scenes.ready_fights import EXAMPLES

DOWN = re.compile(r"[:,] (destroyed|dead|out|unconscious)\b|\bis (out|unconscious)\b")


def has(page, label):
    return page.console.get_by_role("button", name=re.compile(f"^{label}\\b"), disabled=False).count()


def kills(page):
    return page.tab.locator("#messages .message:not(.private)").filter(has_text=DOWN)


def take_a_shot(page):
    """With whichever unit the console opens on, if it can."""
    page.press("Play")
    for standing_order in ("Always dodge", "Always roll", "Always defend"):
        if has(page, standing_order):
            page.press(standing_order, page.console)
    if kills(page).count():
        return
    if "Choose a target" in page.console.text_content():
        page.choose("Target", re.compile("Grunt 1|Vega|Zealot|Dart|Tallyman|Juno"))
    if "Choose the weapon" in page.console.text_content():
        page.choose("Weapon", re.compile(r'front|within (6|12)"|Death ray|Rifle|Phaser|All guns|Spike|Slug|Smelter'))
    if has(page, "Fire"):
        expect(page.console).to_contain_text("to hit")
        page.press("Again" if has(page, "Again") else "Fire", page.console)


@pytest.mark.long
@pytest.mark.parametrize("scenario", EXAMPLES)
def test_an_example_is_played_to_a_kill(page, scenario):
    page.tab.evaluate("window.keys = 0; addEventListener('keydown', () => window.keys++, true)")
    page.tab.locator(f"#offer [data-lines$='{scenario}']").click()
    page.settled()
    for shot in range(200):
        take_a_shot(page)
        if kills(page).count():
            break
        if shot % 2 and has(page, "Next"):
            page.press("Next", page.console)
    expect(kills(page).first).to_be_attached()
    assert page.tab.evaluate("window.keys") == 0
    assert page.tab.evaluate("scroller.scrollWidth <= innerWidth")
