import pytest


@pytest.fixture(autouse=True)
async def worn(server):
    await server.run("/add depleting name:Kite dr:100 facings:4 power:200 engineering:14")
    await server.run("/edit shield unit:Kite facing:left points:200", "/hit target:Kite damage:9 facing:left")


async def left(server):
    return (await server.unit("Kite")).shield.points["left"]


async def test_diverted_power_works_in_a_late_drops_extra_turn(server):
    assert "200 → 212/400" in await server.run("/recharge drop:facing facing:left")
    assert "already recharged this turn" in await server.run("/recharge divert:200 repeat:true")
    assert "left 212 → 262/400 (dropped)" in await server.run("/next")
    assert "left 262 → 312/400 (no longer dropped)" in await server.run("/next")


async def test_it_can_be_diverted_by_hand_too_but_the_drop_is_not_paid_twice(server):
    await server.run("/recharge drop:all", "/next")
    await server.refuses("/recharge drop:all", "only divert can add points")
    assert "250 → 275/400 · dropped" in await server.run("/recharge divert:100")


async def test_an_order_with_both_gives_only_its_diverted_part_in_that_turn(server):
    await server.run("/recharge drop:all divert:40 repeat:true")
    points = [await left(server)]
    for _ in range(2):
        await server.run("/next")
        points.append(await left(server))
    assert points == [260, 270, 330]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["/recharge drop:all repeat:true"], "a late drop lasts through this turn"),
        (
            ["/shift-power to:front from:left rolled:9", "/recharge divert:40 repeat:true"],
            "locked until the overcharge",
        ),
        (["/recharge divert:40 repeat:true", "/edit shield unit:Kite facing:left points:0"], "a burned-out facing"),
        (["/recharge divert:40 repeat:true", "/edit shield unit:Kite spare-power:1"], "too little spare power"),
        (["/recharge divert:40 repeat:true", "/restore"], "at full strength"),
    ],
)
async def test_the_card_says_why_an_order_gives_nothing(server, lines, why):
    turn = await server.run(*lines, "/next")
    assert "standing order gives nothing" in turn
    assert why in turn


async def test_and_why_an_order_to_drop_ends(server):
    await server.run("/recharge drop:facing facing:left repeat:true", "/edit shield unit:Kite facing:left points:0")
    assert "standing order ended, as a burned-out facing" in await server.run("/next")


async def test_a_refused_recharge_names_the_facing(server):
    await server.refuses("/recharge facing:front divert:40", "full strength (front)")
    await server.run("/shift-power to:front from:left rolled:9", "/edit shield unit:Kite facing:rear points:0")
    await server.refuses("/recharge facing:left divert:40", "(left) cannot recharge")
    await server.refuses("/recharge facing:rear divert:40", "burned out (rear)")
