"""The page's box."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.uploads import saved, sheet

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
TOM = "/add video-game name:Tom dr:60"


def test_a_hit_is_built_with_the_picker_and_enter_sends_it(page):
    page.send(TOM)
    page.keys.type("/hi")
    expect(page.suggestions.and_(page.tab.locator("[aria-selected=true]"))).to_contain_text("/hit")
    page.keys.press("Enter")
    expect(page.suggestions.first).to_contain_text("target:The unit that is hit, or several: Tom, Grunt*")
    page.keys.press("Tab")
    page.suggestions.filter(has_text="Tom").click()
    expect(page.suggestions.first).to_contain_text("damage:")
    page.keys.press("ArrowDown")
    page.keys.press("Enter")
    page.keys.type("9 pi")
    expect(page.box).to_have_value("/hit target:Tom damage:9 pi")
    page.keys.press("Enter")
    page.shows("60 → 51/60")
    expect(page.box).to_have_value("")

    page.keys.type("/next")
    expect(page.suggestions).to_have_count(1)
    page.keys.press("Enter")
    page.shows("gm used /next")


def test_the_readmes_two_lines_are_pasted_together(page, browser):
    browser.grant_permissions(["clipboard-write"])
    (block,) = re.findall(r"(?s)```text\n.*?```", README)
    page.tab.evaluate("text => navigator.clipboard.writeText(text)", block.replace("\n", "\r\n"))
    page.play_as("gm")  # the box does not have the keyboard
    page.keys.press("ControlOrMeta+v")
    page.keys.press("Enter")
    page.shows("gm used /add video-game")
    expect(page.card("gm used /hit")).to_contain_text(re.compile(r"60 → \d\d/60"))
    expect(page.tab.locator(".chat")).to_have_count(0)


def test_a_paste_stops_at_a_mistake_and_the_rest_is_kept(page):
    page.send(TOM, "/hit target:Tom", "/hit target:Tom damage:9 pi")
    expect(page.notice).to_have_text("/hit needs damage.")
    expect(page.box).to_have_value("/hit target:Tom\n/hit target:Tom damage:9 pi")
    expect(page.card("used /hit")).to_have_count(0)

    page.send("@player1 /hit target:Tom damage:9 pi", "@player2 /help")
    page.shows("player1 used /hit")
    expect(page.notice).to_contain_text("The reply is private")
    page.send("@player2")
    page.shows("player2 used /help")


def test_a_paste_that_stops_goes_back_to_whoever_pasted_it(page):
    rest = ["@player1", "/statsu", "@gm", "/add video-game name:Spy dr:9 visibility:unseen"]
    page.box.fill("\n".join([TOM, *rest]))
    page.tab.evaluate("composer.requestSubmit(); people.querySelector('[value=player2]').click()")
    page.settled()
    expect(page.box).to_have_value("")
    expect(page.notice).to_be_empty()
    page.play_as("gm")
    expect(page.notice).to_contain_text("no such command")
    page.reload()
    expect(page.box).to_have_value("\n".join(rest))


def test_a_line_is_mended_in_its_middle(page):
    def go_to(place):
        for key in ("Control+Home", *["ArrowRight"] * place):
            page.keys.press(key)

    page.send(TOM)
    page.box.fill("/ht target:Tomm damage:9 pi")
    go_to(2)
    page.keys.type("i")
    go_to(len("/hit target:To"))
    expect(page.suggestions).to_have_text(["Tom"])
    page.keys.press("Tab")
    expect(page.box).to_have_value("/hit target:Tom damage:9 pi")
    go_to(2)
    expect(page.suggestions.first).to_contain_text("/h")
    page.keys.press("Enter")
    page.shows("60 → 51/60")


def test_up_recalls_only_what_this_person_typed(page):
    page.send(TOM)
    page.send("/status")
    page.box.fill("a draft")
    for key, line in [("Up", "/status"), ("Up", TOM), ("Up", TOM), ("Down", "/status"), ("Down", "a draft")]:
        page.keys.press(f"Arrow{key}")
        expect(page.box).to_have_value(line)
    page.play_as("player1")
    page.box.press("ArrowUp")
    expect(page.box).to_have_value("")
    page.play_as("gm")
    expect(page.box).to_have_value("a draft")


def test_a_file_goes_in_and_comes_out(page, tmp_path):
    (tmp_path / "Zoë the 1st.gcs").write_bytes(saved(sheet()))
    page.send(f"/import file:{tmp_path / 'Zoë the 1st.gcs'}")
    expect(page.notice).to_contain_text("Attach the file first")

    page.box.fill("")
    with page.tab.expect_file_chooser() as asked:
        page.press("Attach a file")
    asked.value.set_files(tmp_path / "Zoë the 1st.gcs")
    expect(page.box).to_have_value("/import ")
    page.send("/import dr:20", "/export")
    page.shows("Zoë Marsh joins")
    expect(page.tab.locator("#attached")).to_be_hidden()
    with page.tab.expect_download() as download:
        page.tab.get_by_role("link", name="encounter.json").click()
    assert download.value.suggested_filename == "encounter.json"
    assert "Zoë Marsh" in download.value.path().read_text(encoding="utf-8")

    for size, saying in [(10 * 2**20, page.card("8 MiB")), (10 * 2**20 + 1, page.notice.filter(has_text="10 MiB"))]:
        (tmp_path / "large.json").write_bytes(b" " * size)
        page.tab.set_input_files("#file", tmp_path / "large.json")
        page.keys.press("Enter")
        expect(saying).to_be_visible()


def test_a_command_on_a_card_runs_with_a_click_or_waits_for_its_options(page):
    page.press("Trouble at the bank")
    hit = page.tab.get_by_role("button", name="/hit target:Tom damage:2d+2 pi")
    hit.click()
    page.settled()
    hit.dispatch_event("click", {"detail": 2})  # the second of a double click
    page.settled()
    expect(page.messages.filter(has_text="used /hit")).to_have_count(1)

    page.card("used /hit").get_by_role("button", name="Status").focus()
    for _ in range(3):  # held down
        page.keys.down("Enter")
        page.settled()
    page.keys.up("Enter")
    expect(page.tab.locator(".private")).to_have_count(1)

    page.send("/help")
    page.box.fill("a draft")
    page.press("/attack", within=page.card("used /help"))
    expect(page.box).to_have_value("/attack ")
    page.keys.press("Escape")
    page.press("/weapon", within=page.card("used /help"))
    expect(page.box).to_have_value("/weapon ")
    expect(page.suggestions.first).to_contain_text("/weapon add")
