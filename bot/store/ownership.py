"""Keeping the database's folder usable by the bot's own user, when a host looks after it as root."""

import os
import sys
from pathlib import Path

from bot.problem import Problem


def files_of(database: Path) -> list[Path]:
    """A SQLite database, and the two files that may be beside it."""
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]


def hand_over(path: Path, database: Path) -> None:
    """If root made this in the database's folder, give it to the database's owner, or else to the folder's."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    if not path.parent.resolve().is_relative_to(database.parent.resolve()):
        return
    for model in (database, database.parent):
        if model.exists() and (owner := model.stat()).st_uid != 0:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
            return


def make_folder(folder: Path, database: Path) -> None:
    """Make a folder and any above it, each handed over."""
    if not folder.exists():
        make_folder(folder.parent, database)
        folder.mkdir(exist_ok=True)
        hand_over(folder, database)


def require_writable(database: Path) -> None:
    """Name any file that this user cannot write. SQLite would not say which, or would fail only at the first move."""
    for path in (*files_of(database), database.parent):
        if os.path.exists(path) and not os.access(path, os.R_OK | os.W_OK):  # noqa: PTH110 - Path.exists may raise
            raise Problem(
                f"This user cannot write {path.absolute()}. If root put it there, give it to the bot's user with chown."
            )
