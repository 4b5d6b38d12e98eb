"""The adventures that could be offered now, from the GM and from the bundled library, and whose turn is next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from random import Random

from rules.campaign import Play, book, short_hash
from rules.campaign.adventures import parsing
from rules.campaign.adventures.parsing import ErrorCollector, ParsedAdventure
from rules.campaign.adventures.state import Adventure, OfferKind, TextOutline
from rules.campaign.setup.state import Jobs
from rules.core import fold_name

_FOLDERS = {
    OfferKind.PORT: "jobs",
    OfferKind.ORBIT: "signals",
    OfferKind.SURVEY: "leads",
    OfferKind.RUIN: "ruins",
    OfferKind.MEETING: "meetings",
}
_LONGEST_SHORT_TEXT = 10_000  # characters. Only one longer text is cached at a time.


@cache
def library_texts(kind: OfferKind) -> dict[str, str]:
    """Return the bundled adventures of one kind, by title. Each is a file in the folder `texts`."""
    files = sorted(resources.files(__package__).joinpath("texts", _FOLDERS[kind]).iterdir(), key=str)
    contents = (file.read_text(encoding="utf-8") for file in files if file.name.endswith(".md"))
    return {text.partition("\n")[0].removeprefix("# "): text for text in contents}


@dataclass(frozen=True, slots=True)
class Candidate:
    title: str
    text: str
    is_stock: bool  # whether it is from the library


def _parse(outline: Callable[[str], TextOutline], text: str, currency: str) -> ParsedAdventure | None:
    errors = ErrorCollector()
    parsed = parsing.parse(outline(text), currency, errors)
    return None if errors else parsed


_parse_short = lru_cache(maxsize=128)(_parse)
_parse_long = lru_cache(maxsize=1)(_parse)  # Trying an offer parses its text twice.


def parse(play: Play, candidate: Candidate) -> ParsedAdventure | None:
    """Parse a candidate's text. Return None if it has a mistake, which a change of currency can cause."""
    cached_parse = _parse_short if len(candidate.text) <= _LONGEST_SHORT_TEXT else _parse_long
    return cached_parse(play.outline, candidate.text, play.settings.currency)


def is_past_opening(play: Play, adventure: Adventure) -> bool:
    """Return whether the crew has taken an offer's job, or gone past the first scene of one that has no job."""
    story = play.secret.story
    if adventure.terms:
        return adventure.id in story.ended or play.public.job_of(adventure.id) is not None
    return sum(scene.id in story.fired for scene in play.script.scenes_of(adventure.id)) > 1


def _is_in_play(play: Play, adventure: Adventure) -> bool:
    """Return whether a new run would cut an adventure short.

    A story with no job has no end, so it is never repeated once begun. Leads, ruins and meetings always come round.
    """
    story = play.secret.story
    own_ids = {scene.id for scene in play.script.scenes_of(adventure.id)}
    asking_ids = [choice.scene_id for choice in play.public.scene_choices]
    if play.public.job_of(adventure.id) or own_ids.intersection(
        [*asking_ids, *story.timers, *story.put_off, *story.held]
    ):
        return True
    destination = play.public.destination
    if destination and any(place.is_own and place.where.is_at(destination) for place in adventure.places):
        return True
    is_story = adventure.offer in (OfferKind.PORT, OfferKind.ORBIT)
    return is_story and adventure.terms is None and is_past_opening(play, adventure)


def available(play: Play, kind: OfferKind) -> list[Candidate]:
    """Return the GM's candidates, then the library's. A GM's adventure replaces a library one of the same title."""
    stored = play.script.adventures()
    idle = [adventure for adventure in stored if adventure.offer is kind and not _is_in_play(play, adventure)]
    by_gm = (adventure for adventure in idle if not adventure.is_stock)
    candidates = [Candidate(adventure.title, adventure.text, is_stock=False) for adventure in by_gm]
    if play.settings.jobs is Jobs.ALL:
        barred = {fold_name(adventure.title) for adventure in stored if not (adventure.is_stock and adventure in idle)}
        library = library_texts(kind)
        candidates += [Candidate(title, library[title], True) for title in library if fold_name(title) not in barred]
    return candidates


def queue_position(play: Play, title: str) -> int:
    """Return a sort key that puts the least recently offered first. It is 0 for an adventure never offered."""
    return play.secret.castings.turns.get(short_hash(fold_name(title)), 0)


def mark_offered(play: Play, title: str, extra_wait: int = 0) -> None:
    """Record that an adventure has been offered. With `extra_wait`, that many more offers come before its next turn."""
    offers = play.secret.castings  # the `PreparedOffers`
    offers.made += 1
    offers.turns[short_hash(fold_name(title))] = offers.made + extra_wait


def roll_order(play: Play, kind: OfferKind) -> list[Candidate]:
    """Return the candidates, least recently offered first. In a tie the GM's own come first, and then dice decide."""
    candidates = available(play, kind)
    if not candidates:
        return []
    throw = play.roll(book.BOARD)
    play.working(throw, "Roll to shuffle the offers", "")
    random = Random(throw.total)
    candidates.sort(key=lambda offer: (queue_position(play, offer.title), offer.is_stock, random.random()))
    return candidates
