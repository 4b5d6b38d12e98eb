"""The `dirtside` command line."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from bot.errors import OperatorError


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="dirtside", description="A Discord bot for travel in science-fiction campaigns.")
    top.add_argument("--version", action="version", version=f"dirtside {version('dirtside')}")
    settings = argparse.ArgumentParser(add_help=False)
    settings.add_argument("--config", type=Path, help="the settings file (default: config.toml)")
    commands = top.add_subparsers(dest="verb", required=True)
    commands.add_parser("run", parents=[settings], help="run the bot")
    practice = commands.add_parser("practice", help="try the game in your browser, without Discord")
    practice.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    commands.add_parser("check", parents=[settings], help="test the settings, the database and the token")
    backup = commands.add_parser("backup", parents=[settings], help="copy the SQLite database, even while the bot runs")
    backup.add_argument(
        "to", type=Path, nargs="?", help="a new file, or a folder (default: backups/ beside the database)"
    )
    restore = commands.add_parser("restore", parents=[settings], help="replace the SQLite database with a backup")
    restore.add_argument("backup", type=Path, help="a file that dirtside backup made")
    copy = commands.add_parser("copy", parents=[settings], help="copy everything into another, empty database")
    copy.add_argument("to", help="a database URL or file path")
    commands.add_parser("list", parents=[settings], help="list the campaigns, with their ids")
    export = commands.add_parser("export", parents=[settings], help="save a campaign as a file for /campaign import")
    export.add_argument("id", type=int, help="the campaign's id, as shown by dirtside list")
    export.add_argument("to", type=Path, nargs="?", default=Path(), help="a new file, or a folder (default: this one)")
    erase = commands.add_parser("erase", parents=[settings], help="erase a campaign for good")
    erase.add_argument("id", type=int, help="the campaign's id, as shown by dirtside list")
    erase.add_argument("--yes", action="store_true", help="do not ask first")
    return top


def main() -> int:
    """Run the command, and return its exit code."""
    arguments = parser().parse_args()
    try:
        from bot import cli_commands  # only now, so that --help and --version need not load the bot

        cli_commands.run_command(arguments)
    except OperatorError as error:
        print(f"dirtside: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130  # the shell's code for Ctrl+C
    return 0
