"""The adventures that could be offered now, from the GM and from the bundled library, and whose turn is next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from rules.campaign import Play, book, short_hash
from rules.campaign.adventures import parsing, timing
from rules.campaign.adventures.parsing import ErrorCollector, ParsedAdventure
from rules.campaign.adventures.state import Adventure, OfferKind, TextOutline, Timing
from rules.campaign.memory.state import Memory
from rules.campaign.offers import library, seasons
from rules.campaign.scenes.definition import lasting_key
from rules.campaign.setup.state import Jobs
from rules.core import fold_name

_LONGEST_SHORT_TEXT = 10_000  # characters. Only one longer text is cached at a time.


@dataclass(frozen=True, slots=True)
class Candidate:
    title: str
    text: str
    is_stock: bool  # whether it is from the library
    timing: Timing = field(default_factory=Timing)


def _parse(outline: Callable[[str], TextOutline], text: str, currency: str) -> ParsedAdventure | None:
    errors = ErrorCollector()
    parsed = parsing.parse(outline(text), currency, errors)
    return None if errors else parsed


_parse_short = lru_cache(maxsize=256)(_parse)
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


def is_in_play(play: Play, adventure: Adventure) -> bool:
    """Return whether a new run would cut an adventure short.

    A story with no job has no end, so a GM's is never repeated once begun. Leads, ruins and meetings come round.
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
    return is_story and not adventure.is_stock and adventure.terms is None and is_past_opening(play, adventure)


def _can_be_drawn(candidate: Candidate, memory: Memory, clock: int) -> bool:
    due = timing.due_at(candidate.timing, memory)
    is_spent = candidate.timing.is_once and lasting_key(candidate.title) in memory.played
    return due is not None and due <= clock and not is_spent


def available(play: Play, kind: OfferKind) -> list[Candidate]:
    """Return the GM's candidates, then the library's. A GM's adventure replaces a library one of the same title."""
    stored = play.script.adventures()
    idle = [adventure for adventure in stored if adventure.offer is kind and not is_in_play(play, adventure)]
    by_gm = (adventure for adventure in idle if not adventure.is_stock)
    candidates = [Candidate(adventure.title, adventure.text, False, adventure.timing) for adventure in by_gm]
    if play.settings.jobs is Jobs.ALL:
        barred = {fold_name(adventure.title) for adventure in stored if not (adventure.is_stock and adventure in idle)}
        texts = ((title, text) for title, text in library.texts(kind).items() if fold_name(title) not in barred)
        candidates += [
            Candidate(title, text, True, timing.of_library_text(play.outline, text)) for title, text in texts
        ]
    memory = play.memory
    return [candidate for candidate in candidates if _can_be_drawn(candidate, memory, play.public.clock)]


def is_new_sequel(candidate: Candidate, memory: Memory) -> bool:
    return timing.goes_ahead(candidate.title, candidate.timing, memory)


def _queue_key(title: str) -> str:
    return short_hash(fold_name(title))


def queue_position(play: Play, title: str) -> int:
    """Return a sort key that puts the least recently offered first. It is 0 for an adventure never offered."""
    return play.secret.castings.turns.get(_queue_key(title), 0)


def mark_offered(play: Play, title: str, extra_wait: int = 0) -> None:
    """Record that an adventure has been offered. With `extra_wait`, that many more offers come before its next turn."""
    offers = play.secret.castings  # the `PreparedOffers`
    offers.made += 1
    offers.turns[_queue_key(title)] = offers.made + extra_wait


def leave_queue(play: Play, title: str) -> None:
    play.secret.castings.turns.pop(_queue_key(title), None)


def roll_order(play: Play, kind: OfferKind) -> list[Candidate]:
    """Return the sequels, longest due first, and then the other candidates, least recently offered first.

    Among sequels, and in a tie, the GM's own come first. Then dice decide. No season begins during a GM's own plot.
    """
    candidates = [
        offer for offer in available(play, kind) if not (offer.is_stock and seasons.must_wait(play, offer.title))
    ]
    if not candidates:
        return []
    throw = play.roll(book.BOARD)
    play.working(throw, "Roll to shuffle the offers", "")
    random = Random(throw.total)
    candidates.sort(key=lambda offer: (queue_position(play, offer.title), offer.is_stock, random.random()))
    memory = play.memory
    sequels = [offer for offer in candidates if is_new_sequel(offer, memory)]
    sequels.sort(key=lambda offer: (offer.is_stock, timing.due_at(offer.timing, memory)))
    return sequels + [offer for offer in candidates if offer not in sequels]
