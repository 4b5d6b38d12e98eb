"""Reads the lists in `after` and `unless`, whose items can be a scene, `Title: scene`, or an adventure's title."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property, lru_cache

from rules.campaign import Play
from rules.campaign.adventures.state import TextOutline
from rules.campaign.offers import library
from rules.campaign.scenes.definition import MAX_LISTED, lasting_key, title_from_key
from rules.core import Refusal, clean, did_you_mean, match_name, quoted, read_name, squash

_COLON = re.compile("[:：]")
_LAST_COLON = re.compile("[:：](?=[^:：]*$)")
_COMMA = re.compile(r"\s*[,;|\n]\s*")
_AND = re.compile(" and | & ")
_TRIMMED = '"“”[]#. '
_MAX_PARTS_IN_NAME = 6


@lru_cache(maxsize=32)
def _scene_names(outline: Callable[[str], TextOutline], text: str) -> list[str]:
    return outline(text).scene_names


def _split(text: str, separator: re.Pattern[str], is_name: Callable[[str], bool]) -> Iterator[str]:
    """Split a list at each separator that is not inside a known name."""
    breaks = list(separator.finditer(text))
    if len(breaks) >= MAX_LISTED * _MAX_PARTS_IN_NAME:
        raise Refusal(f"An option can list at most {MAX_LISTED} names.")
    starts = [0, *(match.end() for match in breaks)]
    ends = [*(match.start() for match in breaks), len(text)]
    first = 0
    while first < len(starts):
        longer = range(min(first + _MAX_PARTS_IN_NAME, len(ends)) - 1, first, -1)
        last = next((index for index in longer if is_name(text[starts[first] : ends[index]])), first)
        if item := clean(text[starts[first] : ends[last]]):
            yield item
        first = last + 1


class OtherAdventures:
    """Looks up the adventures that a text names: in the campaign, in the library, and among those since removed."""

    def __init__(self, play: Play, *, is_checked: bool = True) -> None:
        self._play = play
        self._is_checked = is_checked  # An offer's text was checked when it was added, and need not be again.
        self._being_written: dict[str, Sequence[str]] = {}

    def add_own(self, title: str, scene_names: Sequence[str]) -> None:
        """Let a text name its own scenes, although it is not stored yet."""
        self._being_written[title] = scene_names

    @cached_property
    def _titles(self) -> dict[str, str]:
        remembered = map(title_from_key, self._play.memory.last_entry)
        titles = (*remembered, *library.all_texts(), *self._play.script.titles(), *self._being_written)
        return {squash(title): title for title in titles}

    def title(self, text: str) -> str | None:
        return self._titles.get(squash(text)) or self._titles.get(squash(text.strip(_TRIMMED)))

    def warning(self, text: str) -> str:
        hint = did_you_mean(text, self._titles.values())
        return f"No adventure is called {quoted(text)}, so none of its scenes can be played until it is added.{hint}"

    def _scenes_of(self, title: str) -> Sequence[str] | None:
        """Return the names of an adventure's scenes, or None if only its past is known."""
        if title in self._being_written:
            return self._being_written[title]
        stored = self._play.script.adventure_titled(title)
        if stored and stored.home is not None:
            return [scene.name for scene in self._play.script.scenes_of(stored.id)]
        text = stored.text if stored else library.all_texts().get(title)
        return _scene_names(self._play.outline, text) if text else None

    def title_and_scene(self, text: str) -> tuple[str, str] | None:
        """Split a name that begins with a known title. The scene's name is empty for a title alone."""
        if title := self.title(text):
            return title, ""
        for colon in reversed(list(_COLON.finditer(text))):
            if title := self.title(text[: colon.start()]):
                return title, text[colon.end() :].strip()
        return None

    def _real_name(self, title: str, typed: str) -> str | None:
        names = self._scenes_of(title) or ()
        bare = typed.strip(_TRIMMED)
        played = (name for name in (typed, bare) if lasting_key(title, name) in self._play.memory.played)
        return match_name(typed, names) or match_name(bare, names) or next(played, None)

    def _is_known(self, text: str) -> bool:
        found = self.title_and_scene(text)
        return bool(found and (not found[1] or self._real_name(*found)))

    def split(self, text: str, own_names: Container[str] = ()) -> list[str]:
        """Split a list at its commas and each "and". `own_names` has the squashed names of the text's own scenes."""

        def is_name(part: str) -> bool:
            return squash(part) in own_names or self._is_known(part)

        items: list[str] = []
        for item in _split(text, _COMMA, is_name):
            parts = list(_split(item, _AND, is_name))
            is_list = any(map(is_name, parts)) or all(map(_COLON.search, parts))
            items += parts if is_list else [item]  # "Salt and Iron" may be a title that is yet to be added.
        if len(items) > MAX_LISTED:
            raise Refusal(f"An option can list at most {MAX_LISTED} names.")
        return items

    def can_name(self, text: str) -> bool:
        return bool(_COLON.search(text) or self.title(text))

    def key(self, text: str, warn: Callable[[str], None]) -> str:
        """Return the key of an adventure or of its scene. Refuse a scene that it lacks, and warn of a missing title."""
        found = self.title_and_scene(text)
        if found is None:
            title, *scene = _LAST_COLON.split(text.strip(_TRIMMED))
            if self._is_checked:
                warn(self.warning(title))
            return lasting_key(read_name(title), *map(read_name, scene))
        title, typed = found
        name = self._real_name(title, typed) if typed else ""
        if name is None and self._is_checked:
            names = self._scenes_of(title)
            if names is not None:
                raise Refusal(f"{title} has no scene called {quoted(typed)}.{did_you_mean(typed, names)}")
            warn(f"{quoted(title)} has been removed, and no scene of it called {quoted(typed)} was played.")
        return lasting_key(title, read_name(typed.strip(_TRIMMED)) if name is None else name)
