"""Files and folders that only their owner can read. The practice table's hold a GM's secrets, and the page's own."""

from pathlib import Path


def write(path: Path, data: bytes) -> None:
    """Write a private file, in a private folder if there is none yet."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)  # it may have been there already
    path.write_bytes(data)


def close_to_others(path: Path) -> None:
    """Take away what other users may do with a file or folder, if it is there."""
    if path.exists():
        path.chmod(path.stat().st_mode & 0o700)
