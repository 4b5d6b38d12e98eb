"""Upgrades format 3 to format 4. Most of what format 4 adds has a default, and needs nothing here."""

import re
from collections.abc import Mapping
from typing import Any

# In the log's text, the control character 2 marks bold, and 3 and 5 mark a player's name so that it can be forgotten.
_MARKED = re.compile("\x03([0-9]+)\x05Someone\x05([^\x03]*)\x03")
_COURSE = re.compile("(It takes [^\x02]*\x02)([^\x02\x03]+)(: [A-Z][\\w ]+ -?[0-9]+ → -?[0-9]+\x02\\.)")
_LONGEST_QUESTION = 20_000  # characters
_SHOWN_ROLL = re.compile(r"(.{1,60}?) rolls .* \((?:blind|private)\) → .*")


def _guess_game(settings: Any) -> str:
    """Tell which game was picked from the settings that it gave, since format 3 did not record it."""
    if settings["jumps"] == "starfall":
        return "d20" if settings["currency"] == "credits" else "starflight"
    return "swn" if settings["currency"] == "credits" else "traveller"


def _upgrade_answer(answer: Any) -> None:
    answer["conditions"] = {"carrying": answer.pop("needs", [])}


class From3:
    def __init__(self, newest: Any, tables: Mapping[str, Any], authors: Mapping[str, int]) -> None:
        members = newest["public"]["crew"]["members"]
        self._players: dict[str, int | None] = {member["name"]: member["player"] for member in members}
        self._prose: dict[int, str] = {}  # what the GM's scenes told the players, by turn

    def world(self, world: Any) -> None:
        """Copy a GM's ruling that a world has no ice to its chart, since forecasts for players now need it."""
        chart = world["chart"]
        chart["has_no_ice"] = "ice" in world["dossier"]["by_hand"] and chart["ice"] is None

    def state(self, state: Any) -> None:
        """Upgrade the campaign's game, the ship's world, any signal and the open choices."""
        public = state["public"]
        if public.get("world"):
            self.world({"chart": public["world"], "dossier": state["secret"]["dossier"]})
        if signal := state.get("secret", {}).get("castings", {}).get("signal"):
            signal["kind"] = "orbit"
        if public.pop("has_game", False):
            public["game"] = _guess_game(public["settings"])
        for choice in public["choices"]:
            subject = choice["subject"]
            if subject["kind"] == "fight":  # A fight waits for the GM only if the GM asked to rule on every fight.
                subject["waits"] = public["settings"]["fights"] == "gm"
            elif subject["kind"] == "marooned":  # No salvagers are sent for a party that is away from its ship.
                subject["wants_to_leave"] = public["party"]["at"] == public["ship"]["berth"].get("at")
            elif subject["kind"] == "dilemma":
                for answer in subject["answers"]:
                    _upgrade_answer(answer)
                subject["question"] = self._question(choice["id"])
                subject["is_for_job"] = bool(subject["adventure"])

    def _question(self, choice_id: str) -> str:
        """Return the last prose told by the time that a scene's choice opened. Its id begins with that turn."""
        turn = int(choice_id.partition("_")[0])
        return next((text for told_on, text in reversed(self._prose.items()) if told_on <= turn), "")

    def scene(self, record: Any) -> None:
        for branch in record["scene"].get("branches", []):
            _upgrade_answer(branch["answer"])

    def entry(self, entry: Any) -> None:
        """Mark the players' names that format 3 stored as plain text, so that `/me forget` can find them.

        They are in two places: the card of a training course, and a secret roll that the GM showed to one player.
        Also note the entry's prose, since format 3 did not store a scene's prose with its choice.
        """
        if told := [note["text"] for note in entry["public"]["notes"] if note["voice"] == "story"]:
            self._prose[entry["turn"]] = "\n\n".join(told)[-_LONGEST_QUESTION:]
        if entry["actor_id"]:
            self._players[entry["public"]["by"]] = entry["actor_id"]
        for note in entry["public"]["notes"]:
            self._players |= {name: int(player) for player, name in _MARKED.findall(note["text"])}
            if course := _COURSE.fullmatch(note["text"]):
                note["text"] = course[1] + self._mark(course[2], course[2], "Someone") + course[3]
        for note in entry["secret"]["notes"]:
            if note.get("to") and (roll := _SHOWN_ROLL.fullmatch(note["words"])):
                note["words"] = self._mark(roll[1], roll[0], "Someone rolled dice.")

    def _mark(self, name: str, text: str, stand_in: str) -> str:
        """Mark `text` as belonging to the player of this name. It reads as `stand_in` once they are forgotten."""
        if name not in self._players:  # They have been forgotten already.
            return stand_in
        player = self._players[name]
        return f"\x03{player}\x05{stand_in}\x05{text}\x03" if player else text
