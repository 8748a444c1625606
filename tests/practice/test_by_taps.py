"""Each ready fight, played by a GM until a unit is down, and solo to its end, at a phone's width and with no typing."""

import re

import pytest
from playwright.sync_api import expect

from bot.scenes.ready_fights import EXAMPLES
from tests.solo import next_tap

DOWN = re.compile(r"[:,] (destroyed|dead|out|unconscious)\b|\bis (out|unconscious)\b")


def has(page, label):
    return page.console.get_by_role("button", name=re.compile(f"^{label}\\b"), disabled=False).count()


def kills(page):
    return page.tab.locator("#messages .message:not(.private)").filter(has_text=DOWN)


def start_counting_keys(page, scenario):
    """Start the ready fight, and count in `window.keys` any key that is pressed from then on."""
    page.tab.evaluate("window.keys = 0; addEventListener('keydown', () => window.keys++, true)")
    page.tab.locator(f"#offer [data-lines$='{scenario}']").click()
    page.settled()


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
    start_counting_keys(page, scenario)
    for shot in range(200):
        take_a_shot(page)
        if kills(page).count():
            break
        if shot % 2 and has(page, "Next"):
            page.press("Next", page.console)
    expect(kills(page).first).to_be_attached()
    assert page.tab.evaluate("window.keys") == 0
    assert page.tab.evaluate("scroller.scrollWidth <= innerWidth")


# The messages that are in view, newest first, each with its text and those of its buttons that can be seen and pressed.
IN_VIEW = """async () => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);  // the page scrolls as it is laid out
  const view = scroller.getBoundingClientRect();
  const isInView = ({top, bottom}) => top >= view.top && bottom <= view.bottom;
  const shows = (part) => isInView(part.getBoundingClientRect());
  return [...document.querySelectorAll("#messages .message")].map((message, place) => [
    place,
    message.innerText,
    [...message.querySelectorAll("button:enabled:not(details button)")].filter(shows).map((button) => button.innerText),
  ]).filter(([, , labels]) => labels.length).reverse();
}"""


def tap_what_leads_on(page):
    """Gives the label that was pressed."""
    in_view = page.tab.evaluate(IN_VIEW)
    for place, text, labels in in_view:
        if label := next_tap(labels, "➤" in text):
            page.messages.nth(place).get_by_role("button", name=label, exact=True).first.click()
            page.settled()
            return label
    raise AssertionError(f"No button in view leads on: {in_view}")


@pytest.mark.long
@pytest.mark.parametrize("scenario", EXAMPLES)
def test_a_ready_fight_is_played_solo_to_its_ending_by_what_is_in_view(page, scenario):
    start_counting_keys(page, scenario)
    page.press("Play solo")
    assert "End fight" in (tap_what_leads_on(page) for _ in range(1_500))
    page.shows("Next scene")
    assert page.tab.evaluate("window.keys") == 0
    assert page.tab.evaluate("scroller.scrollWidth <= innerWidth")
