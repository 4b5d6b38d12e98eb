"""Format 2 to format 3. Most of what format 3 adds has a default, and needs nothing here."""

import re
from collections.abc import Mapping
from typing import Any

_REVEALED = re.compile(r"(.{1,60}) was hidden, and is now known to players\.")


class From2:
    def __init__(self, newest: Any, tables: Mapping[str, Any], authors: Mapping[str, int]) -> None:
        pass

    def world(self, world: Any) -> None:
        pass

    def state(self, state: Any) -> None:
        """Format 2 remembered when the latest trip began for ever, and not only until the story moved on."""
        public = state["public"]
        party = public["party"]
        if party["last_trip"] is None or party["still_since"] != public["clock"]:
            public["set_out_on"] = 0

    def snapshot(self, snapshot: Any) -> None:
        self.state(snapshot["state"])

    def entry(self, entry: Any) -> None:
        """Only its words to the GM said what a move had revealed."""
        found = (_REVEALED.fullmatch(note["words"]) for note in entry["secret"]["notes"])
        entry["secret"]["revealed"] = [each[1] for each in found if each]
