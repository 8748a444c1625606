"""The least that a durable bot can do for a command: one fsynced SQLite write and one embed."""

import os

import aiosqlite
import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@client.event
async def setup_hook():
    client.db = await aiosqlite.connect(os.environ["SHIELDS_UP_DATABASE"], isolation_level=None)
    await client.db.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE hits (target, damage)"
    )


@tree.command()
async def hit(interaction: discord.Interaction, target: str, damage: str, facing: str):
    await client.db.execute("INSERT INTO hits VALUES (?, ?)", (target, damage))
    await interaction.response.send_message(embed=discord.Embed(title=target, description=f"{damage} on {facing}"))


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
