import pytest


@pytest.fixture
async def duel(server):
    """Ann's ship has two weapons, and two foes with facings. Gives the card that pings her."""
    await server.run(
        "/add depleting name:Raider dr:60 facings:2 hp:90 dodge:9 count:2 side:Pirates",
        "/weapon add unit:Raider* name:Beam damage:6dx5 burn skill:13",
        "/add depleting name:Meridian dr:100 facings:4 power:200 spare-power:100 hp:150 armor:15 dodge:8 "
        "engineering:16 side:Convoy owner:ann",
        "/weapon add unit:Meridian name:Laser damage:6dx4 burn skill:14",
        "/weapon add unit:Meridian name:Cannon damage:6dx2 pi++ skill:12 shots:4 recoil:2",
        "/add unshielded name:Mule hp:50 side:Convoy owner:bob",
    )
    return await server.run("/next")


@pytest.fixture
async def grunts(server):
    """Seven of the GM's, a boss, and two players' units. Gives the card that pings the GM."""
    await server.run(
        "/add unshielded name:Boss hp:30",
        "/add unshielded name:Grunt hp:10 dodge:8 count:7",
        "/weapon add unit:Grunt*, Boss name:Rifle damage:2d pi skill:12",
        "@ann /add depleting name:Tom dr:60 facings:2 hp:120 dodge:9",
        "@bob /add video-game name:Sue dr:60 hp:12",
    )
    return await server.run("@ann /done", "@bob /done")
