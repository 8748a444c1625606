"""`python -m tests.formats.make NAME` plays every kind of step, and keeps the database and an export as NAME."""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.server import open_server
from tests.wire.payloads import GUILD
from tests.wire.stand_in import CHANNEL

HERE = Path(__file__).parent

# A pair is a line and the button that is then pressed. The dice are entered, so the figures are always these.
CAMPAIGN = [
    "/encounter start title:The chase order:turns",
    "/encounter settings rerolls:true order:free",
    "/add depleting name:Meridian dr:100 facings:4 power:200 engineering:14 hp:150 armor:15 speed:6.25 dodge:9",
    "/add energy-levels name:Picket dr:100 facings:2 visibility:masked",
    "/add semi-ablative name:Zoë dr:60 variants:adjustable visibility:unseen",
    "/add full-thrust name:Ajax hull:24 armor:4,2 screen:advanced generators:2",
    "/add unshielded name:Decoy",
    "@ann /add video-game name:Tom dr:60 hp:12 armor:30/15*",
    "/crew user:ann unit:Meridian",
    "/weapon add unit:Tom name:Pistol damage:9 pi skill:14 shots:3 recoil:2",
    "/weapon add unit:Tom name:Knife damage:1d cut",
    "/weapon remove unit:Tom name:Knife",
    "/roster save unit:Tom",
    "/remove unit:Decoy",
    "/edit unit unit:Tom side:Heroes",
    "/edit shield unit:Meridian spare-power:100",
    "/edit ship unit:Ajax working:1",
    "/repair unit:Ajax rolled:6",
    "/hit target:Meridian damage:6dx5 burn facing:rear rolled:5 4 6 3 2 4",
    ("/amend step:18 facing:left", "Confirm"),
    "/shift-power unit:Meridian to:front from:right rolled:10",
    "/recharge unit:Meridian facing:left divert:40 repeat:true",
    "/recharge unit:Meridian repeat:false",
    "/shift-power unit:Zoë to:rear",
    "/hit target:Picket damage:101 facing:front",
    "/hit target:Ajax damage:beam 2, torpedo rolled:6 4 3 5",
    "/encounter tech-shift",
    "/shields unit:Meridian state:down facing:rear",
    ("/attack target:Meridian by:Tom facing:right rolled:14", "Take hits"),
    "@ann /done",
    "/next",
    "/attack target:Meridian by:Tom facing:front rolled:12",
    "/hit target:Tom damage:20 pi",
    "/restore unit:Tom points:11",
]


async def play(database):
    async with open_server(database) as server:
        for line in CAMPAIGN:
            answer = await server.run(line if isinstance(line, str) else line[0])
            if not isinstance(line, str):
                assert not (await server.press("gm", answer, line[1])).refused
        export = server.file(await server.run("/export"), "encounter.json")
        await server.run("/encounter end")
        await server.press("gm", await server.say("/import", file=("encounter.json", export)), "Start")
        await server.run("/hit target:Tom damage:9 pi", "/undo", "/hit target:Meridian damage:60")
        return export


def keep(database, name):
    """With the ids that the stand-in uses, which do not depend on the simulator's."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("UPDATE channels SET id = ?, guild = ?", (CHANNEL, GUILD))
        db.execute("UPDATE roster SET guild = ?", (GUILD,))
        db.execute("UPDATE people SET discord_id = key")
        with_a_channel = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'channel'"
        for (table,) in db.execute(with_a_channel).fetchall():
            db.execute(f"UPDATE {table} SET channel = ?", (CHANNEL,))
        db.execute("VACUUM INTO ?", (str(HERE / f"{name}.sqlite"),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        exported = asyncio.run(play(Path(folder) / "campaign.db"))
        keep(Path(folder) / "campaign.db", sys.argv[1])
    (HERE / f"{sys.argv[1]}.json").write_bytes(exported)
