import re

import discord
import pytest

from tests.server import shown, text_of

HOUR = 3600


@pytest.fixture
async def crews(server):
    await server.run(
        "/add video-game name:Raider dr:20 speed:5",
        "@ann /add video-game name:Ann dr:60 speed:6",
        "@bob /add video-game name:Bob dr:60 speed:4",
        "@bob /crew user:cat",
    )


async def card_text(server, where=None):
    return shown(text_of(await server.live_card(where)))


async def test_in_free_order_the_last_to_finish_pings_the_gms(server, crews):
    assert (await server.run("/next")).pinged == {"ann", "bob", "cat"}
    assert not (await server.run("@ann /done", "@bob /done")).pinged
    await server.refuses("@ann /done", "already marked as done")
    assert f"Waiting on Bob ({server.people['cat'].mention})\n" in text_of(await server.live_card())
    last = await server.press("cat", await server.live_card(), "Done")
    assert last.pinged == {"gm"}
    await server.refuses(server.press("cat", last, "Next round"), "Only a GM")
    assert "Round 3" in await server.press("gm", last, "Next round")
    await server.refuses(server.press("gm", last, "Next round"), "already passed")


async def test_turn_order_goes_by_speed_and_pings_only_who_is_up(server, crews):
    first = await server.run("/encounter settings order:turns", "/next")
    assert ("Round 1: Ann's turn" in first, first.pinged) == (True, {"ann"})
    await server.refuses("@bob /done", "not your turn")
    assert (await server.run("@ann /next")).pinged == {"gm"}
    assert (await server.run("/next")).pinged == {"bob", "cat"}
    assert "Round 2: Ann's turn" in await server.run("@bob /done", "@cat /done")


class TestReminders:
    @staticmethod
    async def after(server, hours):
        server.env.backend.advance_clock(hours * HOUR)
        await server.restart()
        return [message for message in server.channel.history() if "is waiting" in text_of(message)]

    async def test_are_off_unless_asked_for(self, server, crews):
        assert not await self.after(server, 1000)

    async def test_come_once_a_turn_whatever_restarts(self, server, crews):
        await server.run("/encounter settings reminders:12", "@ann /done")
        assert not await self.after(server, 11)
        (reminder,) = await self.after(server, 2)
        assert {user.name for user in reminder.mentions} == {"bob", "cat"}
        assert len(await self.after(server, 100)) == 1
        await server.run("/next", "/undo")
        assert len(await self.after(server, 100)) == 1
        await server.run("/next")
        assert len(await self.after(server, 13)) == 2

    async def test_come_while_the_bot_runs(self, server, crews):
        await server.run("/encounter settings reminders:1")
        await server.env.advance_time(HOUR + 61)
        assert "Round 1 is waiting" in text_of(server.channel.last_message)


class TestLiveCard:
    async def test_is_edited_within_a_fight_and_posted_afresh_with_the_next(self, server, crews):
        first = await server.live_card()
        await server.run("/hit target:Ann damage:9")
        assert (await server.live_card()).id == first.id
        assert "51/60" in await card_text(server)
        await server.run("/next")
        assert ((await server.live_card()).id, "round 2" in await card_text(server)) == (first.id, True)
        await server.run("/encounter end", "/add unshielded name:Imp")
        assert [message.id for message in server.channel.pinned_messages()] == [(await server.live_card()).id]
        assert (await server.live_card()).id != first.id

    async def test_is_posted_again_when_deleted(self, server, crews):
        await server.delete(await server.live_card())
        await server.run("/hit target:Ann damage:9")
        assert "51/60" in await card_text(server)

    @pytest.mark.parametrize("code", [30046, 50083])
    async def test_is_posted_again_when_too_old_or_archived(self, server, crews, code):
        old = await server.live_card()
        server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code)
        await server.run("/hit target:Ann damage:9")
        assert (await server.live_card()).id != old.id
        assert "51/60" in await card_text(server)

    async def test_catches_up_after_a_failed_edit(self, server, crews):
        server.expects_errors = True
        server.env.inject_error("PATCH", "/channels/*/messages/*")
        await server.run("/hit target:Ann damage:9")
        assert "51/60" not in await card_text(server)
        await server.env.advance_time(61)
        assert "51/60" in await card_text(server)

    async def test_survives_a_channel_with_no_room_for_pins(self, server):
        server.env.inject_error("PUT", "/channels/*pins/*", status=400, code=30003)
        await server.run("/add video-game name:Tom dr:60")
        assert "60/60" in await card_text(server)
        assert not server.channel.pinned_messages()

    async def test_is_plain_text_without_embeds_files_or_pins(self, server):
        place = server.withheld(embed_links=False, attach_files=False, pin_messages=False)
        await server.run(
            "/add depleting name:Kite dr:100 facings:2", "/shift-power to:front skill:9 rolled:5", where=place
        )
        assert "needs the Attach Files" in await server.run("/status unit:Kite", "/log file:true", where=place)
        assert "450/400" in await card_text(server, place)
        assert not any(message.embeds or message.attachments or message.pinned for message in place.history())

    async def test_is_not_tried_where_the_bot_may_not_post(self, server):
        place = server.withheld(send_messages=False)
        assert "Tom joins" in await server.run("/add video-game name:Tom dr:60", where=place)
        assert not [request for request in server.env.http_requests if request.path.startswith("/channels/")]

    @pytest.mark.parametrize(("embeds", "name"), [(True, "*" * 60), (True, "🚀" * 60), (False, "_" * 60)])
    async def test_pages_through_200_units_with_the_longest_names(self, server, embeds, name):
        place = server.withheld(embed_links=embeds)
        await server.run(f"/add depleting name:{name} dr:{10**12} facings:6 hp:{10**12} count:200", where=place)
        for number in range(1, 200, 10):  # each is hurt differently, so that it takes a line of its own
            unit = f"{name[: 59 - len(str(number))]} {number}"
            hit = f"/hit target:{unit} damage:{10**12} facing:F"
            await server.run(hit, f"/edit unit unit:{unit} hp:{10**12 - number}", where=place)
        page, seen = await server.press("ann", await server.live_card(place), "Status"), []
        while not seen or "page 1 of" not in page:
            lines = (line for line in repr(page).split("\n") if line.startswith(name[:50]))
            spans = (span for line in lines for span in re.match(r"\S+ ((?:[\d-]+, )*[\d-]+)", line)[1].split(", "))
            seen += [each for span in spans for each in range(int(span.split("-")[0]), int(span.split("-")[-1]) + 1)]
            page = await server.press("ann", page, "Next page")
        assert sorted(seen) == list(range(1, 201))

    async def test_groups_units_by_side(self, server, crews):
        await server.run("/edit unit unit:Raider side:Foes", "/edit unit unit:Bob side:foes")
        first_words = [line.partition(" ")[0] for line in (await card_text(server)).split("\n")]
        headings = [word for word in first_words if word in {"Foes", "Raider", "Ann", "Bob"}]
        assert headings == ["Foes", "Raider", "Bob", "Ann"]


async def test_a_button_from_another_release_says_so(server):
    view = discord.ui.View().add_item(discord.ui.Button(label="Warp", custom_id="v9:warp"))
    view.stop()
    message = await server.bot.get_partial_messageable(server.channel.id).send(view=view)
    await server.refuses(server.press("ann", message, "Warp"), "another release")


async def test_turn_order_says_that_a_gm_must_begin_it(server, crews):
    assert "/next begins the turns" in await server.run("/encounter settings order:turns")
    assert "Nobody is up" in await card_text(server)
    await server.refuses("@ann /done", "Nobody is up")
    await server.run("/next")
    await server.refuses("@ann /next rounds:2", "Only a GM may pass whole rounds")
    assert "▶" not in await server.run("/encounter end", "/status")


@pytest.mark.parametrize("then", [["/encounter end", "/add unshielded name:Bob"], ["/next rounds:5"]])
async def test_the_buttons_of_an_undone_turn_never_work_again(server, then):
    old = await server.run("/add unshielded name:Tom", "/next", "/status")
    await server.run("/undo", *then)
    for label in ("Next", "Done"):
        await server.refuses(server.press("gm", old, label), "already passed")


async def test_in_turn_order_the_card_lists_that_order_whatever_the_sides(server, crews):
    await server.run("/edit unit unit:Ann side:Us", "/edit unit unit:Bob side:Us", "/edit unit unit:Raider side:Foes")
    lines = (await server.run("/encounter settings order:turns", "/status")).public.split("\n")
    assert [line for line in lines if line in {"Us", "Foes", "Raider", "Ann", "Bob"}] == [
        *("Us", "Ann", "Foes", "Raider", "Us", "Bob")
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["@bob /done", "@cat /done"],
        ["/remove unit:Bob"],
        ["/encounter settings order:turns", "/next"],
        ["@ann /crew user:bob", "/encounter settings order:turns", "/next", "@bob /done"],
    ],
)
async def test_when_the_last_awaited_player_is_forgotten_the_gm_is_called(server, crews, lines):
    await server.run(*lines)
    await server.press("ann", await server.run("@ann /forget-me"), "Forget me")
    (call,) = [message for message in server.channel.history() if "is waiting" in text_of(message)]
    assert {user.name for user in call.mentions} == {"gm"}
    assert re.search(rf"Waiting on (a GM|Ann) \({server.people['gm'].mention}\)", text_of(await server.live_card()))
    await server.press("gm", call, "Next")


async def test_nobody_is_called_while_others_are_still_awaited(server, crews):
    await server.press("ann", await server.run("@ann /forget-me"), "Forget me")
    assert not [message for message in server.channel.history() if "is waiting" in text_of(message)]


@pytest.mark.parametrize("line", ["/remove unit:Ann", "/crew user:ann remove:true"])
async def test_so_is_the_gm_when_the_last_awaited_player_leaves(server, crews, line):
    assert (await server.run("@bob /done", "@cat /done", f"@ann {line}")).pinged == {"gm"}
