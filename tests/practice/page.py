"""The practice table's process, and its page in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.command_line import SHIELDS_UP

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
UNWANTED_FEATURES = [
    # Every new window would load the address bar's menus and a spare renderer, which takes longer than most tests.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess",
    # Playwright turns these off, and our list takes the place of its own.
    "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay", "MediaRouter",
    "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning",
]  # fmt: skip

expect.set_options(timeout=30_000)


def address_in(line):
    return re.search(r"http://127\.0\.0\.1:\d+/\S*", line)[0]


class Table:
    """The practice table's process, which is started as a user would start it."""

    def __init__(self, command=(SHIELDS_UP,), **process_options):
        self.command, self._options, self.process = command, process_options, None
        self._pipes = ExitStack()

    def start(self, *flags):
        reading, writing = os.pipe()
        output = self._pipes.enter_context(os.fdopen(reading))
        self.process = self.launch(["practice", "--no-browser", *flags], stdout=writing)
        os.close(writing)
        self.address = address_in(output.readline())
        return self

    def launch(self, arguments, stdout):
        return subprocess.Popen([*self.command, *arguments], stdout=stdout, text=True, **self._options)

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        with self._pipes:
            if self.process.poll() is None:
                status = self.stop()
                if sys.platform != "win32":  # where the process is ended at once, with no chance to exit cleanly
                    assert status == 0


@contextmanager
def open_chromium():
    """Launches Chromium. No async test can run while it is open, since Playwright holds the thread's event loop."""
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    flags = [f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as chromium:
        yield chromium


@contextmanager
def open_browser():
    """At a phone's width, as one person's browser, whose tabs share what they store."""
    with open_chromium() as chromium:
        yield chromium.new_context(viewport=PHONE)


class Page:
    def __init__(self, browser, address):
        self.tab = browser.new_page()
        self.errors = []
        self.tab.on("pageerror", lambda error: self.errors.append(error.message))
        self.keys = self.tab.keyboard
        self.box = self.tab.get_by_role("combobox")
        self.messages = self.tab.locator("#messages .message")
        self.suggestions = self.tab.get_by_role("option")
        self.notice = self.tab.locator("#notice")
        self.live_card = self.tab.locator("#live-card")
        self.tab.goto(address)
        self.loaded()

    def loaded(self):
        expect(self.tab.locator("#offer:visible, #messages > *").first).to_be_attached()

    def reload(self):
        """Gives a list that gathers all that the table sends from then on."""
        received = []
        self.tab.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame))))
        self.tab.reload()
        self.loaded()
        return received

    def settled(self):
        expect(self.tab.locator("#thinking")).to_have_attribute("hidden", "", timeout=180_000)

    def send(self, *lines):
        self.box.fill("\n".join(lines))
        self.keys.press("Enter")
        self.settled()

    def person(self, name):
        return self.tab.get_by_role("navigation").get_by_role("button", name=name)

    def play_as(self, name):
        self.person(name).click()
        self.settled()

    def press(self, label, within=None):
        """The newest such button."""
        (within or self.tab.get_by_role("main")).get_by_role("button", name=label).last.click()
        self.settled()

    def card(self, words):
        return self.messages.filter(has_text=words).last

    def shows(self, words):
        expect(self.card(words)).to_be_visible()

    def shows_the_newest(self):
        """To its last pixel."""
        expect(self.tab.locator("#messages > :last-child")).to_be_in_viewport()
        assert self.tab.evaluate("scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight") < 2

    @property
    def console(self):
        return (
            self.tab.locator("#messages .message.private").filter(has=self.tab.locator("[data-control*=console]")).last
        )

    def choose(self, menu, entry):
        """On the console, from a menu that takes one entry or several."""
        self.console.locator(f"summary[title^='{menu}']").click()
        entries = self.console.locator("details[open]")
        if entries.get_by_role("checkbox").count():
            for ticked in entries.locator("input:checked").element_handles():
                ticked.uncheck()
            entries.get_by_role("checkbox", name=entry).first.check()
            entry = "Choose"
        entries.get_by_role("button", name=entry).first.click()
        self.settled()
