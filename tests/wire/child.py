"""`python child.py PORT ARGUMENTS` is `shields-up ARGUMENTS`, or the floor bot, pointed at the stand-in."""

import os
import runpy
import sys
from functools import partialmethod
from pathlib import Path

import discord
import yarl


def main(command_line):
    port, *arguments = command_line
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    if seconds := os.environ.get("GUILD_READY_TIMEOUT"):
        state = discord.state.ConnectionState
        state.__init__ = partialmethod(state.__init__, guild_ready_timeout=float(seconds))

    if arguments == ["floor"]:
        runpy.run_path(Path(__file__).parents[1] / "benchmark" / "floor.py")
    else:
        from bot.cli import app

        app(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
