"""One table's work does not stand in another's way. These check order, and the benchmark checks speed."""

import asyncio

from tests.wire.process import running, stop


async def test_a_flood_of_pictures_lets_someone_else_in(discord):
    async with running(discord) as bot:
        for table in (1, 2):
            await discord.ask("add depleting", name="Ship", dr=100, facings=4, channel=table, user=table)
        flood = [await discord.slash("status", unit="Ship") for _ in range(30)]
        assert "files" in (await discord.ask("status", unit="Ship", channel=2, user=2)).message
        assert sum(each.message is not None for each in flood) < 15
        await asyncio.gather(*flood)
        await stop(bot)
