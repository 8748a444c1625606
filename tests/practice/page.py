"""The practice table's process, and its page in a real browser."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.command_line import SHIELDS_UP

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}

expect.set_options(timeout=30_000)


def address_in(line):
    return re.search(r"http://127\.0\.0\.1:\d+/", line)[0]


class Table:
    def __init__(self, command=(SHIELDS_UP,), **process_options):
        self.command, self._options, self.process = command, process_options, None

    def start(self, *flags):
        arguments = [*self.command, "practice", "--no-browser", *flags]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **self._options)
        self.address = address_in(self.process.stdout.readline())
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.communicate(timeout=30)
        finally:
            self.process.kill()
        return self.process.returncode

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            assert self.stop() == 0


@contextmanager
def open_browser():
    """At a phone's width, as one person's browser, whose tabs share what they store."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_context(viewport=PHONE)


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
