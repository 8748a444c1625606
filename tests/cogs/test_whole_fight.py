from tests.server import shown, text_of


async def test_three_players_on_one_ship_beat_off_masked_raiders(server):
    await server.run(
        "/encounter start title:The relay",
        "/add depleting name:Meridian dr:100 facings:4 power:200 hp:150 armor:15 engineering:14 dodge:8 owner:ann",
        "@ann /crew user:bob",
        "@ann /crew user:cat",
        "@bob /weapon add name:Laser damage:90 burn skill:14 shots:3",
        "/add depleting name:Raider dr:37 hp:43 visibility:masked",
        "/weapon add unit:Raider name:Lance damage:120 burn skill:13",
        "/add copy unit:Raider",
    )

    # Round 1: the raiders strike, and each of the crew has a job.
    attack = await server.run("/attack target:Meridian by:Raider facing:front rolled:10")
    assert "Front 400 → 330/400" in await server.press("cat", attack, "Take hits")
    mistake = await server.run("/hit target:Meridian by:Raider 2 damage:Lance facing:front")
    assert "step 11" in mistake
    await server.run("@ann /shift-power to:front rolled:3 3 3", "@cat /recharge divert:100 facing:front repeat:true")
    volley = await server.run("@bob /attack target:Raider 2 rolled:12")
    assert "Raider 2 is hit: screen failing, crippled" in (await server.press("gm", volley, "Take hits")).public
    everyone = await server.run("@ann /done", "@bob /done", "@cat /done")

    await server.restart()
    assert "Meridian: front 335 → 360/400" in await server.press("gm", everyone, "Next round")

    # Round 2: that second hit should have struck the rear, and someone tidies the live card away.
    await server.press("gm", await server.run("/amend step:11 facing:rear"), "Confirm")
    await server.delete(await server.live_card())
    volley = await server.run("@bob /attack target:Raider 2 rolled:12")
    assert "destroyed" in (await server.press("gm", volley, "Take hits")).public

    # Round 3: the other raider runs.
    await server.press("gm", await server.live_card(), "Next")
    await server.run("/remove unit:Raider")
    meridian = await server.unit("Meridian")
    assert meridian.shield.points == {"front": 400, "right": 350, "rear": 330, "left": 400}
    assert meridian.current_hp == 140
    assert "The relay · round 3" in shown(text_of(await server.live_card()))

    report = server.file(await server.run("/encounter end", "/log file:true"), "battle-report.md").decode()
    assert "Step 11 amended" in report
    everything = report + "\n".join(map(text_of, server.channel.history(viewer=server.people["ann"])))
    assert not any(secret in everything for secret in ("/148", "/43", "DR 37", "Lance"))
