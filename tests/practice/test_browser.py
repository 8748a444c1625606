import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.command_line import SHIELDS_UP

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")


@pytest.fixture
def page():
    with subprocess.Popen([SHIELDS_UP, "practice", "--no-browser"], stdout=subprocess.PIPE, text=True) as table:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", table.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(viewport={"width": 390, "height": 2000})
                page.goto(address)
                yield page
        finally:
            table.terminate()
        assert table.wait(30) == 0


def ready(page):
    page.wait_for_function("() => window.simcordPreview?.ready")
    return page


def enter(page, text):
    ready(page).fill("#channel-composer-input", text)
    page.keyboard.press("Enter")


def shows(page, text):
    expect(page.get_by_text(text).locator("visible=true").last).to_be_visible(timeout=20_000)


def test_a_gm_and_a_player_fight_on_a_phone(page):
    shows(page, "This is the practice table.")

    ready(page).fill("#channel-composer-input", "/add video-game")
    shows(page, "a pool that stops everything")
    page.keyboard.press("Enter")
    page.fill(".command-option-input[data-option=name]", "Tom")
    page.fill(".command-option-input[data-option=dr]", "60")
    page.click("#send-message")
    shows(page, "Tom joins")
    shows(page, "@gm is this channel's GM.")

    ready(page).select_option("#viewer-picker", label="player1")
    enter(page, "/hit target:Tom damage:9 pi")
    shows(page, "60 → 51/60")

    ready(page).get_by_role("button", name="Undo").last.click()
    shows(page, "Undone: 1 step")

    enter(page, "/hit target:Tom")
    shows(page, "/hit needs damage.")
