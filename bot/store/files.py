"""The database as a file: vetting, migrating and copying it."""

import logging
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from bot.store import conversions

Db = sqlite3.Connection

APPLICATION_ID = int.from_bytes(b"ShUp")
OLDEST_SQLITE = (3, 34)
LOCK_TIMEOUT = 2.0  # seconds
# On macOS a plain sync stops at the drive's cache. fullfsync goes through it, for commits and checkpoints alike.
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY")

log = logging.getLogger(__name__)


class UnusableDatabase(Exception):
    """The database file cannot be used. The message says what is wrong with it, and what to do."""


def migrations() -> list[str]:
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def _open(path: Path, mode: str, *pragmas: str) -> Db:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=LOCK_TIMEOUT, isolation_level=None)
    try:
        for pragma in pragmas:
            db.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def connect(path: Path, *, read_only: bool = False) -> Db:
    return _open(path, "ro") if read_only else _open(path, "rwc", *_PRAGMAS, "journal_mode=WAL")


def _connect_to_a_backup(path: Path) -> Db:
    """A backup is one file, with no write-ahead log. There, only EXTRA makes a commit outlast a power cut."""
    return _open(path, "rw", *_PRAGMAS, "synchronous=EXTRA")


def is_about_the_file(error: Exception) -> bool:
    """Whether the error is a fault of the file or its disk, and not a statement that SQLite cannot read."""
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname != "SQLITE_ERROR"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn an error of the file or of SQLite into an `UnusableDatabase` that says what to do."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise UnusableDatabase(
            f"{path} cannot be used: {error}. Check that you may write to it and its folder, "
            "that the disk has room, and that no other program holds it."
        ) from error
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(
            f"{path} is damaged, or is not a database ({error}). It has been left as it was. "
            "Restore a backup, or move the file away to start afresh."
        ) from error


def _version(db: Db) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def vet(path: Path) -> int:
    """Check that the database can be used, without writing to it. Gives its schema version, or 0 if it is new."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise UnusableDatabase(f"This Python has SQLite {sqlite3.sqlite_version}. Use one with {needed} or later.")
    with explained(path):
        if not path.exists():
            return 0
        with closing(connect(path, read_only=True)) as db:
            verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            empty = not db.execute("SELECT 1 FROM sqlite_schema").fetchone()
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            version = _version(db)
    if not (ours or empty):
        raise UnusableDatabase(f"{path} is another program's database. Set SHIELDS_UP_DATABASE to another file.")
    if version > len(migrations()):
        raise UnusableDatabase(
            f"{path} was written by a newer release of Shields Up. It has been left as it was. "
            "Upgrade, or restore the backup that was made beside it before that release changed it."
        )
    return version


def prepare(path: Path) -> bool:
    """Create the database, or back it up and bring it up to date. Gives whether it was upgraded."""
    version = vet(path)
    scripts = migrations()
    is_an_upgrade = 0 < version < len(scripts)
    if is_an_upgrade:
        copy = path.with_name(f"{path.name}.v{version}.backup")
        backup(path, copy)
        log.info("Upgrading the database. The old one is kept as %s", copy)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # only its owner may read it, since it holds the dice secrets
        with closing(connect(path)) as db:
            for function in conversions.FUNCTIONS:
                db.create_function(function.__name__, 1, function, deterministic=True)
            db.execute("BEGIN IMMEDIATE")
            for script in scripts[_version(db) :]:  # read again: another process may have got here first
                for statement in _statements(script):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(scripts)}")
            db.execute("COMMIT")
    return is_an_upgrade


def _statements(script: str) -> Iterator[str]:
    """The script's statements, to be run one by one, since `executescript` would commit and let go of the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def backup(path: Path, copy: Path) -> None:
    """Make a consistent copy in one file, which appears only once it is whole."""
    partial = copy.with_name(f"{copy.name}.partial")
    with explained(copy):
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(connect(path, read_only=True)) as source, closing(_connect_to_a_backup(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def change_upgrade_backups(path: Path, work: Callable[[Db], object]) -> bool:
    """Run the work on each backup that an upgrade left beside the database. Gives False if it failed on any.

    Each keeps its schema, so that its own release can still open it. The work must therefore suit every schema.
    """
    name = re.compile(rf"{re.escape(path.name)}\.v[0-9]+\.backup")
    all_changed = True
    for copy in filter(lambda file: name.fullmatch(file.name), path.parent.iterdir()):
        try:
            with closing(_connect_to_a_backup(copy)) as db, db:
                db.execute("BEGIN")
                work(db)
        except sqlite3.Error as error:
            log.error("%s may still hold data that has been deleted: %s. Mend that file, or delete it.", copy, error)
            all_changed = False
    return all_changed
