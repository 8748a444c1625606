"""`python child.py PORT ARGUMENTS` is `shields-up ARGUMENTS`, or the floor bot, pointed at the stand-in."""

import runpy
import sys
from pathlib import Path

import discord
import yarl

port, *arguments = sys.argv[1:]
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")

if arguments == ["floor"]:
    runpy.run_path(Path(__file__).parents[1] / "benchmark" / "floor.py")
else:
    from bot.cli import app

    app(arguments)
