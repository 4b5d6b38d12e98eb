"""Putting a backup in the SQLite database's place."""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.problem import Problem
from bot.store import maintenance, ownership
from bot.store.database import Database


async def restore(database: Database, backup: Path) -> Path | None:
    """Replace the database, and return where the old one is kept, if there was one."""
    live = database.path
    if live is None:
        raise Problem("dirtside restore is for SQLite. Restore PostgreSQL with pg_restore or psql.")
    live = live.resolve()  # if it is a link, the file to replace is the one that it names
    try:
        ownership.make_folder(live.parent, live)
        # In the same folder, so that the last step is a rename, which cannot be left half done.
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=live.parent) as folder:
            staged = Path(folder, live.name)
            await asyncio.to_thread(_stage, backup, staged)
            await _require_sound(staged, backup)
            return await asyncio.to_thread(_swap, staged, live)
    except OSError as error:
        raise Problem(f"Cannot restore {backup}: {error}") from None


def _stage(backup: Path, staged: Path) -> None:
    staged.touch(mode=0o600)
    shutil.copyfile(backup, staged)
    log = Path(f"{backup}-wal")  # a copy of a crashed bot's folder has its last moves there
    if log.exists():
        shutil.copyfile(log, f"{staged}-wal")


async def _require_sound(staged: Path, backup: Path) -> None:
    database = Database(str(staged))
    try:
        await maintenance.inspect(database)
        current, _ = await maintenance.revision(database)
    except Problem:
        current = None
    finally:
        await database.close()
    if current is None:
        raise Problem(f"{backup} is damaged, is not Dirtside's, or is from a newer Dirtside. Nothing was changed.")


def _require_unused(live: Path) -> None:
    try:
        with closing(sqlite3.connect(live, timeout=1)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")  # which even an idle connection stands in the way of
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # damage is no obstacle, and is often the reason for restoring
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Problem(f"{live} is in use. Stop the bot, then restore.") from None


def _swap(staged: Path, live: Path) -> Path | None:
    ownership.hand_over(staged, live)
    kept = None
    if live.exists():
        _require_unused(live)
        kept = live.with_name(maintenance.dated_name(live, "replaced"))
        if kept.exists():
            raise Problem(f"{kept} already exists. Try again in a second.")
        for old, new in zip(ownership.files_of(live), ownership.files_of(kept), strict=True):
            if old.exists():
                old.rename(new)
    for leftover in ownership.files_of(live):  # SQLite would apply another database's log to this one
        leftover.unlink(missing_ok=True)
    staged.rename(live)
    return kept
