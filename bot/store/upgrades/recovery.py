"""Recovers a campaign's memory from a log that was written before format 4, which kept none.

It reads the notes that those releases wrote. A scene that cannot be traced to one adventure is left out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.store.log import Entry
from rules.campaign import State
from rules.campaign.adventures.state import Adventure
from rules.campaign.memory.state import EndedJob, Memory
from rules.campaign.scenes import scene_text
from rules.campaign.scenes.definition import NO_ADVENTURE, Scene, lasting_key
from rules.campaign.worlds.state import World
from rules.core import Note, Voice, day_of

FIRST_FORMAT_WITH_MEMORY = 4
# In the log's text, the control character 2 marks bold, and 3 marks a player's name.
_FIRED = re.compile("Your scene \x02(.+)\x02 has fired\\.")
_TITLE = "([^\x00-\x1f`]{1,60}?)"
_PLAYER = "(?:\x03[^\x03]{1,200}\x03|Someone)"
_NEW_JOB = re.compile(f"\x02New job\x02: {_TITLE}(?:, for .+?)?(?:, within .+)?\\.")
_JOB_DONE = re.compile(f"\x02Job done\x02: {_TITLE}(?:, which pays \x02.+\x02)?\\.")
_JOB_FAILED = re.compile(f"\x02Job failed\x02: {_TITLE}\\.(?: (Its time has run out\\.|{_PLAYER} has given it up\\.))?")
_ANSWER = re.compile(
    f"(?:({_PLAYER}) chooses|(The crew decides|The GM settles it|The answer is)): \x02(.{{1,200}})\x02.*"
)
_CHOOSERS = {
    "The crew decides": "The crew voted for",
    "The GM settles it": "The GM chose",
    "The answer is": "Nobody answered, so the crew went with",
}
_ARRIVAL = re.compile("(?:Arrival at|In orbit of|Down on|A hard landing on|Towed to) (.+)")


class Recovery:
    """Is given a campaign's entries oldest first, each with its state if that was stored."""

    def __init__(self, scenes: Iterable[Scene], adventures: Iterable[Adventure], worlds: Iterable[World]) -> None:
        self._adventures = {adventure.id: adventure for adventure in adventures}
        self._ids = {adventure.title: adventure.id for adventure in self._adventures.values()}
        self._scenes = {scene.id: scene for scene in scenes}
        self._owners: dict[str, set[int]] = defaultdict(set)  # adventure ids, by the name of a scene
        for scene in self._scenes.values():
            self._owners[scene.name].add(scene.adventure)
        self._worlds: dict[str, list[int]] = defaultdict(list)  # ids, by name
        for world in worlds:
            self._worlds[world.chart.name].append(world.chart.id)
        # Where the log has got to.
        self._here: tuple[int, str] | None = None
        self._has_seen_world = False  # The first world is only set-up.
        self._takings = Counter[str]()  # by the title of each open job
        self._last_opened = ""  # the title of the last offer that the crew picked
        self._begun: set[str] = set()
        self._played: set[str] = set()

    def add_memory(self, entry: Entry, state: State | None) -> None:
        """Give an entry its memory, and give the open jobs in its state their takings so far."""
        before = (self._here, self._takings.copy(), self._last_opened, set(self._begun))
        memory = Memory()
        self._follow_ship(entry, state, memory)
        titles = [title for title in entry.public.texts(Voice.TITLE) if title in self._ids]
        self._last_opened = titles[-1] if titles else self._last_opened
        self._begun -= set(titles)
        for match in filter(None, (_NEW_JOB.fullmatch(note.text) for note in entry.public.notes)):
            self._takings[match[1]] = 0
            if self._here and match[1] == self._last_opened:
                memory.begun_on[lasting_key(match[1])] = self._here[0]
        played = list(self._scenes_played(entry, state))
        for adventure, name in played:
            self._record_scene(entry, adventure, name, memory)
        self._count_money(entry, [adventure.title for adventure, _ in played])
        self._record_endings(entry, memory)
        memory.played = {key: clock for key, clock in memory.played.items() if key not in self._played}
        entry.memory = None if memory.is_empty else memory
        if state:
            jobs = state.public.jobs
            jobs[:] = [replace(job, takings=self._takings[job.terms.title]) for job in jobs]
        if entry.undone:
            self._here, self._takings, self._last_opened, self._begun = before
        else:
            self._played.update(memory.played)

    def _follow_ship(self, entry: Entry, state: State | None, memory: Memory) -> None:
        here = self._here
        for match in filter(None, map(_ARRIVAL.fullmatch, entry.public.texts(Voice.TITLE))):
            ids = self._worlds.get(match[1], [])
            here = (ids[0], match[1]) if len(ids) == 1 else None
        if state and state.public.world:
            here = state.public.world.id, state.public.world.name
        if here != self._here and self._has_seen_world:
            memory.logbook.visited = dict(filter(None, (self._here, here)))
        self._here = here
        self._has_seen_world |= here is not None

    def _scenes_played(self, entry: Entry, state: State | None) -> Iterator[tuple[Adventure, str]]:
        """Yield each scene's adventure and name. The note gives only the name, which several adventures may share."""
        fired = [self._scenes[each] for each in state.secret.story.fired if each in self._scenes] if state else []
        opened = next((self._ids[title] for title in entry.public.texts(Voice.TITLE) if title in self._ids), None)
        in_play = {self._ids.get(title) for title in (*self._takings, self._last_opened)}
        for match in filter(None, (_FIRED.fullmatch(note.words) for note in entry.secret.notes)):
            owners = self._owners.get(match[1], set())
            if state:
                owners = set([scene.adventure for scene in fired if scene.name == match[1]][-1:])
            elif len(owners) > 1 and opened in owners:
                owners = {opened}
            elif len(owners) > 1 and NO_ADVENTURE not in owners:
                owners = owners & in_play
            if len(owners) == 1 and (adventure := self._adventures.get(min(owners))):
                yield adventure, match[1]

    def _record_scene(self, entry: Entry, adventure: Adventure, name: str, memory: Memory) -> None:
        key = lasting_key(adventure.title)
        memory.played[lasting_key(adventure.title, name)] = entry.public.clock
        memory.last_entry[key] = entry.seq
        if adventure.title in self._begun and adventure.terms is None:
            memory.played[key] = entry.public.clock
        if self._here and not any(played.startswith(key) for played in self._played):
            memory.begun_on[key] = self._here[0]
        self._begun.add(adventure.title)

    def _count_money(self, entry: Entry, titles_played: list[str]) -> None:
        """Add each line of the ledger to its job. The price of an answer is listed under the answer's words."""
        answers = {match[3] for match in map(_ANSWER.fullmatch, entry.public.texts(Voice.EVENT)) if match}
        for line in entry.public.ledger:
            named = re.sub("^(Received|Paid): ", "", line.what)
            title = titles_played[0] if line.what in answers and titles_played else named
            if title in self._takings:
                self._takings[title] += line.amount

    def _record_endings(self, entry: Entry, memory: Memory) -> None:
        notes = entry.public.notes
        for index, note in enumerate(notes):
            failed = _JOB_FAILED.fullmatch(note.text)
            if not (match := failed or _JOB_DONE.fullmatch(note.text)) or note.voice is not Voice.EVENT:
                continue
            title = match[1]
            decision, ending = ("", failed[2]) if failed and failed[2] else _last_words(notes[:index])
            takings = self._takings.pop(title, None)
            record = EndedJob(
                self._ids.get(title, NO_ADVENTURE),
                title,
                day_of(entry.public.clock),
                self._here[1] if self._here else "",
                not failed,
                decision,
                ending,
                sum(line.amount for line in entry.public.ledger if line.what == title) if takings is None else takings,
            )
            memory.logbook.jobs.append(record)
            memory.played[lasting_key(title)] = entry.public.clock
            memory.last_entry[lasting_key(title)] = entry.seq


def _last_words(notes: list[Note]) -> tuple[str, str]:
    """Return the logbook's sentences on the last answer and the last prose among the notes before a job's end."""
    decision = ""
    ending = ""
    for note in notes:
        if note.voice is Voice.STORY:
            ending = scene_text.first_sentence(note.text)
        elif answer := _ANSWER.fullmatch(note.text):
            decision = f"{_CHOOSERS[answer[2]] if answer[2] else f'{answer[1]} chose'} “{answer[3]}”."
    return decision, ending
