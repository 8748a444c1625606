"""The `shields-up` command. Each subcommand imports what it needs, so that `--help` is quick."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from bot.settings import Settings

NEEDS_A_PERSON = 78  # EX_CONFIG: a service manager should not restart the bot after this

app = typer.Typer(
    help="Starship screens and energy shields for tabletop games played on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, and one of those is the token
)


def _fail(message: object, status: int = NEEDS_A_PERSON) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"SHIELDS_UP_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        _fail("\n".join(problems) + "\nMend it in .env or the environment; .env.example shows each setting.")
    except UnicodeDecodeError:
        _fail(".env is not UTF-8 text. Open it in an editor, and save it as UTF-8.")
    except OSError as error:
        _fail(f".env cannot be read: {error}")


@contextmanager
def _database_explained() -> Iterator[None]:
    from bot.store import UnusableDatabase

    try:
        yield
    except UnusableDatabase as error:
        _fail(error)


@app.command()
def run(
    sync: Annotated[bool, typer.Option("--sync", help="Register the slash commands, even if unchanged.")] = False,
) -> None:
    """Connect to Discord, and run until stopped."""
    from bot.hosting.service import BadToken, NoConnection, TurnedAway, serve, start_logging

    settings = _settings()
    start_logging(settings)
    try:
        with _database_explained():
            asyncio.run(serve(settings, always_sync=sync))
    except (BadToken, TurnedAway) as error:
        _fail(error)
    except NoConnection as error:
        _fail(error, 1)


@app.command()
def practice(
    terminal: Annotated[bool, typer.Option("--terminal", help="Play at a prompt, or from a piped script.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Clear the practice table first.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play at a simulated Discord channel. It needs no token."""
    if not all(map(find_spec, ("simcord", "prompt_toolkit" if terminal else "jinja2"))):
        _fail(
            "The practice table needs the `practice` extra. In a clone of the project, run:\n"
            '  uv tool install --force ".[practice]"\nor, with pip:\n  pip install ".[practice]"'
        )
    settings = _settings()
    if fresh:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{settings.practice_database}{suffix}").unlink(missing_ok=True)
    with _database_explained(), suppress(KeyboardInterrupt):
        if terminal:
            from bot.practice import terminal as prompt

            raise typer.Exit(0 if asyncio.run(prompt.play(settings)) else 1)
        from bot.practice.browser import site

        asyncio.run(site.play(settings, open_it=browser))


@app.command()
def doctor() -> None:
    """Check the settings, the database and the token, and say how to mend each."""
    from bot.hosting.doctor import check_database, check_settings, check_token

    settings = _settings()
    findings = [*check_settings(), check_database(settings.database), asyncio.run(check_token(settings))]
    for subject, is_ok, words in findings:
        typer.echo(f"{'ok  ' if is_ok else 'FAIL'} {subject}: {words}")
    raise typer.Exit(0 if all(finding.is_ok for finding in findings) else 1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to put the copy. It must not exist yet.")]) -> None:
    """Make a consistent copy of the database, even while the bot runs."""
    from bot.store import files

    database = _settings().database
    if file.exists():
        _fail(f"{file} already exists. Give another name.", 1)
    with _database_explained():
        if not files.vet(database):
            _fail(f"There is no database at {database} yet. Is SHIELDS_UP_DATABASE set as it is for the bot?", 1)
        files.backup(database, file)
    typer.echo(f"Copied {database} to {file}")
