"""`python -m tests.formats.mid_play.make COMMIT` stops the bot in the middle of three fights, and keeps what it had.

COMMIT.sqlite is the database, COMMIT-cards.json has the buttons that were left to press, and the rest are exports.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from discord.utils import time_snowflake, utcnow

from tests.wire import payloads
from tests.wire.process import running, stop
from tests.wire.stand_in import open_stand_in

HERE = Path(__file__).parent
GM, ANN, BOB = 1, 2, 3
FIREFIGHT, PLOTTING, FIRING = 1, 2, 3  # the channels


async def accepted(discord, channel, command, user=GM, **options):
    answer = await discord.ask(command, channel=channel, user=user, **options)
    assert "Nothing has changed" not in str(answer.message["embeds"]).replace("changed yet", ""), answer.text
    return answer


async def choose(discord, console, prompt, label):
    menus = (part for row in console.message["components"] for part in row["components"] if "options" in part)
    menu = next(menu for menu in menus if menu["placeholder"].startswith(prompt))
    value = next(entry["value"] for entry in menu["options"] if entry["label"].startswith(label))
    data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
    channel = console.payload["channel"]["id"]
    chosen = payloads.interaction(time_snowflake(utcnow()), 3, data, int(channel), GM)
    return await (await discord.deliver(chosen | {"message": payloads.message(1, channel, console.message)}))


async def firefight(discord):
    """In round 2, Grunt 1 and Tom have attacked, Ann is done, and something of every kind is waiting."""
    say = partial(accepted, discord, FIREFIGHT)
    await say("encounter start", title="The depot")
    await say("add video-game", ANN, name="Tom", dr=20, hp=12, ht=12, dodge=9, side="Heroes")
    await say("weapon add", ANN, name="Pistol", damage="7 pi", skill=14, ammo=6)
    await say("add depleting", BOB, name="Meridian", dr=100, facings=4, hp=150, dodge=9, side="Heroes")
    await say("add unshielded", name="Grunt", count=3, hp=10, ht=10, dodge=8, side="Guards")
    await say("weapon add", unit="Grunt*", name="Rifle", damage="30 pi", skill=12)
    await say("roster save", ANN)
    await say("hit", target="Tom", damage="19 pi")
    await say("next")
    await (await discord.press(await say("amend", step=7, damage="15 pi"), "Confirm"))
    await say("encounter settings", deadline=8760)
    cards = {"attack": await say("attack", by="Grunt 1", target="Meridian", facing="front", rolled="12")}
    await say("hit", target="Meridian", damage="50 burn", facing="front")
    await say("attack", ANN, target="Grunt 2", rolled="17")
    await say("done", ANN)
    cards["wound"] = await say("hit", target="Grunt 3", damage="6 cr")
    await say("encounter settings", trust="gm")
    await say("hit", target="Grunt 1", damage="1 cr")
    await say("undo")
    cards["approval"] = await say("weapon add", BOB, name="Laser", damage="6dx4 burn", skill=14)
    cards["question"] = await say("hit", target="Meridian", damage="70 burn")
    cards["console"] = await choose(discord, await say("play", unit="Grunt 2"), "Target", "Tom")
    return cards


async def plotted_round(discord, channel):
    """Ann and the GM have each sealed an order, and the GM has more to give."""
    say = partial(accepted, discord, channel)
    await say("encounter example", scenario="fleet")
    await say("add full-thrust", ANN, name="Kite", hull=9, side="League", systems="beam 2, pds, fire control, drive 4")
    await say("place", unit="Kite", at="4,0", heading=3, velocity=2)
    await say("launch", unit="Aerie")
    await say("encounter settings", order="plotted")
    await say("plot", ANN, order="P1+2")
    await say("plot", unit="Viper", order="S1", launch="salvo at Bastion")


async def play(database):
    async with open_stand_in() as discord, running(discord, SHIELDS_UP_DATABASE=database) as bot:
        cards = await firefight(discord)
        await plotted_round(discord, PLOTTING)
        await plotted_round(discord, FIRING)
        await accepted(discord, FIRING, "next")
        await accepted(discord, FIRING, "attack", by="Warhound", target="Kite", weapon="k-gun 1", rolled="1")
        files = {"firefight": FIREFIGHT, "fleet": FIRING}
        for name, channel in files.items():
            files[name] = (await accepted(discord, channel, "export")).message["files"]["encounter.json"]
        await stop(bot)
    kept = {name: {key: card.message.get(key, 0) for key in ("flags", "components")} for name, card in cards.items()}
    return files | {"cards": json.dumps(kept, indent=1).encode()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, data in asyncio.run(play(Path(folder) / "play.db")).items():
            (HERE / f"{sys.argv[1]}-{name}.json").write_bytes(data)
        with closing(sqlite3.connect(Path(folder) / "play.db", isolation_level=None)) as db:
            db.execute("VACUUM INTO ?", (str(HERE / f"{sys.argv[1]}.sqlite"),))
