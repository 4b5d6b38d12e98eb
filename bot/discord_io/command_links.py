"""Making the commands that a message names tappable.

The bot's own text puts a command between backticks. Users cannot do the same, because `clean` replaces theirs.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discord import app_commands

CommandIds = Mapping[str, int]  # by a command's full name, such as "crew join"
_CODE = re.compile(r"`([^`\n]+)`")
_COMMAND = re.compile(r"/([a-z]+(?: [a-z]+)?)(?: (\w+:.*))?")  # its name, and any options


def command_ids(tree: app_commands.CommandTree[Any], synced: Iterable[app_commands.AppCommand]) -> CommandIds:
    """Return the id of each command that can be run. A subcommand has the id that Discord gave to its group."""
    top_ids = {command.name: command.id for command in synced}
    names = [command.qualified_name for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
    return {name: top_ids[name.split()[0]] for name in names if name.split()[0] in top_ids}


def with_links(texts: Sequence[str], ids: CommandIds, max_length: int) -> Sequence[str]:
    """Link the commands in a message's Markdown, unless that would make it too long. Options stay as code."""

    def link(code: re.Match[str]) -> str:
        command = _COMMAND.fullmatch(code[1])
        if command is None or command[1] not in ids:
            return code[0]
        name, options = command.groups()
        return f"</{name}:{ids[name]}>" + (f" `{options}`" if options else "")

    linked = [_CODE.sub(link, text) for text in texts]
    return linked if sum(map(len, linked)) <= max_length else texts
