"""Parses an adventure's outline into its title, worlds, sites and scenes, with the options under each heading.

A UWP is a world's Traveller profile, with a digit for each trait. A world's bio rating is how much life it has.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import dropwhile, filterfalse, takewhile
from operator import itemgetter
from typing import Any

from rules.campaign.adventures.state import MAX_PLACES, PLACE_HEADING, OfferKind, Section, TextLine, TextOutline
from rules.campaign.scenes import syntax
from rules.campaign.scenes.definition import MAX_SCENES
from rules.campaign.scenes.syntax import ARROW, OPTIONS
from rules.campaign.worlds.state import RingOptions
from rules.core import Option, Refusal, count_of, option, options_of, quoted, read_name, squash
from rules.core.quantities import DAYS, HOURS, MONEY
from rules.systems.iceworld.book import Zone

MAX_DAYS = 10_000
_NOTE_START = re.compile("<!(?:--|[–—])")  # an HTML comment, whose hyphens a phone may turn into a dash
_OUT_OF_PLACE = "An option goes straight under its heading. If this is prose, begin it with a quotation mark."
_NO_TITLE = "An adventure begins with its title, like `# The Heron`."


class InvalidAdventure(Refusal):
    """The refusal of a text. The message is a summary, and then one line for each mistake."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("\n".join([f"That text has {count_of(len(lines), 'mistake')}. Nothing was changed.", *lines]))


class ErrorCollector:
    """Collects errors or warnings about a text, each with its line number, so that all can be reported at once."""

    def __init__(self) -> None:
        self._messages: dict[tuple[int, str], None] = {}  # used as an ordered set

    def __bool__(self) -> bool:
        return bool(self._messages)

    def add(self, line: int, message: str) -> None:
        self._messages[line, message] = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Catch any refusal in the block, and record it against this line."""
        try:
            yield
        except Refusal as refusal:
            self.add(line, str(refusal))

    @property
    def lines(self) -> list[str]:
        return [f"Line {line}: {message}" for line, message in sorted(self._messages, key=itemgetter(0))]

    def refusal(self) -> InvalidAdventure:
        return InvalidAdventure(self.lines)


@dataclass(frozen=True, slots=True)
class Filters:
    """What a world must be like to be chosen for an adventure. "Its" in the help texts is that world's."""

    surface: str | None = option(None, "Its kind of surface, or several with commas.")
    port: str | None = option(None, "Its class of starport, such as `A-C`.")
    population: str | None = option(None, "The population digit of its UWP, such as `0` or `6-A`.")
    atmosphere: str | None = option(None, "The atmosphere digit of its UWP, such as `4-9`.")
    bio: str | None = option(None, "Its bio rating, such as `50-100`.")
    minerals: str | None = option(None, "Its mineral rating, such as `30+`.")
    tech: str | None = option(None, "Its tech level, such as `5+` or `0-3`.")


@dataclass(frozen=True, slots=True)
class AdventureOptions(Filters):
    reward: int | None = option(None, "What the job pays.", 0, 10**9, MONEY)
    days: float | None = option(None, "The job's deadline, in days from when the crew takes it.", 0.01, MAX_DAYS, DAYS)
    reward_a_hex: int | None = option(
        None, "Extra pay for each hex between the job's start and its furthest world.", 0, 10**6, MONEY
    )
    spare_days: float | None = option(
        None,
        "Sets the deadline to the quickest journey through the job's worlds, plus this many days. Use it or `days`.",
        0,
        MAX_DAYS,
        DAYS,
    )
    offer: OfferKind | None = option(
        None, "Have the bot hand it out, as a job, a signal, a lead, a ruin or a meeting, instead of starting it now."
    )
    hook: str | None = option(None, "For a signal or a lead: the line that tells the crew of it.")
    reaction: str | None = option(
        None, "For a meeting: the strangers' secret reaction. Give `hostile`, `neutral`, `friendly` or a 2D range."
    )
    after: str | None = option(None, "Offer it only once these scenes have been played, or these adventures are over.")
    unless: str | None = option(None, "Never offer it once any of these has been played, or is over.")
    delay: float | None = option(None, "Offer it only this long after `after`, such as 21 d.", 0, 100_000, HOURS)
    once: bool | None = option(None, "Whether it is played only once. Default: yes with `after` or `delay`.")


@dataclass(frozen=True, slots=True)
class SiteOptions(RingOptions):
    at: str | None = option(None, "Its coordinates.")
    km: str | None = option(
        None, "Instead of `at`: a distance, such as `100-250`. The site is put that far away, reachable by land."
    )
    near: str | None = option(
        None, "What `km` is measured from. Default: the world's usual landing, or for a ruin or a meeting the party."
    )
    direction: str | None = option(None, "With `km`: which way it lies from `near`, such as `north` or `south-east`.")
    world: str | None = option(
        None, "Its world, from a `## World:` heading or the star map. Default: where the adventure starts."
    )
    hidden: bool | None = option(None, "Whether it is kept from players until a scene reveals it. Default: no.")
    city: bool | None = option(None, "Whether it has a market. Default: no.")
    ice: Zone | None = option(
        None,
        "A climate for the ice rules, which then apply to every trip on the site's world while the adventure lasts. "
        "If you have given the world an ice region yourself, that is used instead.",
    )


@dataclass(frozen=True, slots=True)
class WorldOptions(Filters):
    hexes: str | None = option(None, "How many hexes it is from where the adventure starts. Default: `1-4`.")
    from_: str | None = option(None, "The title of another adventure. This is the world where that one began.")


FILTERS = options_of(Filters)
ADVENTURE_OPTIONS = options_of(AdventureOptions)
SITE_OPTIONS = options_of(SiteOptions)
WORLD_OPTIONS = options_of(WorldOptions)
_HEADINGS = {
    "`## World: Name`": WORLD_OPTIONS,
    "`## Site: Name`": SITE_OPTIONS,
    "a scene": OPTIONS,
    "the title": ADVENTURE_OPTIONS,
}
# Prose may well begin with these, as in "From: the captain", so they count only under their own heading, with no typo.
_EVERYDAY_WORDS = {"from", "once", "remember", "forget"}
_EVERY_OPTION = {name for declared in _HEADINGS.values() for name in declared} - _EVERYDAY_WORDS
SENTENCE_LIKE_OPTION = re.compile(r"[RF](?i:emember|orget) ?: .*[.!?…:\"”’)]")


@dataclass(slots=True)
class ParsedSection:
    """One heading of the text, with the options, prose and choices under it."""

    name: str
    line: int  # the heading's line number
    values: dict[str, Any] = field(default_factory=dict)  # by option name
    lines: dict[str, int] = field(default_factory=dict)  # each given option's line number, even if its value is bad
    prose: list[TextLine] = field(default_factory=list)
    choices: list[TextLine] = field(default_factory=list)

    def line_of(self, *about: str | int) -> int:
        """Return the line number of a choice (by index) or of the first named option given, or else the heading's."""
        if isinstance(about[0], int):
            return self.choices[about[0]].number
        return next((self.lines[str(name)] for name in about if name in self.lines), self.line)


@dataclass(slots=True)
class ParsedAdventure:
    title: ParsedSection  # the whole first section: the adventure's name and its own options
    worlds: list[ParsedSection] = field(default_factory=list)
    sites: list[ParsedSection] = field(default_factory=list)
    scenes: list[ParsedSection] = field(default_factory=list)


def _is_blank(line: TextLine) -> bool:
    return not line.plain


def _options_among_choices(section: Section) -> list[TextLine]:
    """Return the options at the top of a scene's list of choices, for an author who typed both as one list."""

    def is_option(line: TextLine) -> bool:
        return syntax.resembles_option(line.plain, _EVERY_OPTION) and not ARROW.search(line.plain)

    has_prose = not all(_is_blank(line) or is_option(line) for line in section.body)
    return [] if has_prose else list(takewhile(is_option, section.choices))


def _count_options(lines: list[TextLine], declared: Mapping[str, Option]) -> int:
    """Count the leading lines that are options: a first paragraph of options, and any unmistakable ones after it."""
    paragraph = list(takewhile(lambda line: line.plain, lines))
    first = paragraph[0].plain if paragraph else ""
    is_named = syntax.option_named_in(first, declared) and not SENTENCE_LIKE_OPTION.fullmatch(first)
    begins_with_option = is_named or syntax.resembles_option(first, _EVERY_OPTION)
    is_option_list = all(":" in line.plain for line in paragraph) and any(
        syntax.is_plainly_option(line.plain, declared) for line in paragraph
    )
    if not (begins_with_option or is_option_list):
        return 0
    # Some editors put a blank line after every line.
    rest = lines[len(paragraph) :]
    more = list(takewhile(lambda line: _is_blank(line) or syntax.is_plainly_option(line.plain, declared), rest))
    runs_on = 0 < len(more) < len(rest) and more[-1].plain.startswith(("Remember", "Forget"))  # as wrapped prose does
    return len(paragraph) + len(more) - runs_on


def _parse_option(parsed: ParsedSection, line: TextLine, declared: Mapping[str, Option], currency: str) -> None:
    for heading, others in _HEADINGS.items():
        if (name := syntax.option_named_in(line.plain, others)) and not syntax.option_named_in(line.plain, declared):
            raise Refusal(f"There is no option {quoted(name)} here. It goes under {heading}.")
    name, text = syntax.split_option_line(line.plain, declared)
    if name in parsed.lines:
        advice = "Put both on one line, with a comma between them."
        if name in ("remember", "forget"):
            advice = "Give it once. For a second line in the logbook, use another scene."
        raise Refusal(f"`{name}` is already given on line {parsed.lines[name]}. {advice}")
    parsed.lines[name] = line.number
    parsed.values[name] = syntax.parse_value(declared[name], text, currency)


def _parse_section(
    section: Section, name: str, declared: Mapping[str, Option], currency: str, errors: ErrorCollector
) -> ParsedSection:
    lines = list(dropwhile(_is_blank, section.body))
    count = _count_options(lines, declared)
    listed = _options_among_choices(section)
    parsed = ParsedSection(name, section.heading.number, prose=lines[count:], choices=section.choices[len(listed) :])
    for line in filterfalse(_is_blank, lines[:count] + listed):
        with errors.at(line.number):
            _parse_option(parsed, line, declared, currency)
    for line in parsed.prose + [choice for choice in parsed.choices if not ARROW.search(choice.plain)]:
        if syntax.is_plainly_option(line.plain, declared):
            errors.add(line.number, _OUT_OF_PLACE)
        if _NOTE_START.search(line.raw):
            errors.add(
                line.number, "This comment is never closed, so it would be shown to players. Close it with `-->`."
            )
    parsed.lines["text"] = parsed.prose[0].number if parsed.prose else parsed.line
    return parsed


def _claim_name(text: str, line: int, line_by_name: dict[str, int], errors: ErrorCollector) -> str | None:
    with errors.at(line):
        name = read_name(text.strip('"“”'))
        if squash(name) in line_by_name:
            raise Refusal(f"Line {line_by_name[squash(name)]} already has the name {quoted(name)}.")
        line_by_name[squash(name)] = line
        return name
    return None


def _parse_title(outline: TextOutline, currency: str, errors: ErrorCollector) -> ParsedSection:
    stray = next(dropwhile(_is_blank, outline.preamble), None)
    first = outline.sections[0] if outline.sections else None
    if first is None:
        raise InvalidAdventure([f"Line {stray.number if stray else 1}: {_NO_TITLE}"])
    if stray or not first.is_title:
        errors.add((stray or first.heading).number, _NO_TITLE)
    if not first.is_title:
        return ParsedSection("Untitled", first.heading.number)
    name = _claim_name(first.heading.plain, first.heading.number, {}, errors)
    return _parse_section(first, name or "Untitled", ADVENTURE_OPTIONS, currency, errors)


def parse(outline: TextOutline, currency: str, errors: ErrorCollector) -> ParsedAdventure:
    """Parse an outline. Leave out any section that cannot be parsed, and record why in `errors`."""
    if len(outline.sections) > MAX_SCENES + MAX_PLACES + 1:  # The 1 is the title.
        raise Refusal(f"That text has over {MAX_SCENES} scenes, which is the most that a campaign holds.")
    parsed = ParsedAdventure(_parse_title(outline, currency, errors))
    scene_names: dict[str, int] = {}
    place_names: dict[str, int] = {}
    for section in outline.sections[outline.sections[0].is_title :]:  # Skip the title, if there is one.
        line = section.heading.number
        place = PLACE_HEADING.fullmatch(section.heading.plain)
        if section.is_title:
            errors.add(line, "One text is one adventure. Begin a scene with `##`, like `## offer`.")
        if place is None:
            if name := _claim_name(section.heading.plain, line, scene_names, errors):
                parsed.scenes.append(_parse_section(section, name, OPTIONS, currency, errors))
        elif len(place_names) >= MAX_PLACES:
            errors.add(line, f"An adventure declares at most {MAX_PLACES} places.")
        elif name := _claim_name(place[2], line, place_names, errors):
            is_site = place[1].lower() == "site"
            group = parsed.sites if is_site else parsed.worlds
            group.append(_parse_section(section, name, SITE_OPTIONS if is_site else WORLD_OPTIONS, currency, errors))
    for part in (parsed.title, *parsed.worlds, *parsed.sites):
        if part.choices:
            errors.add(
                part.choices[0].number,
                "Only a scene can have choices. Put a scene's heading above these, like `## offer`.",
            )
    if not parsed.scenes:
        errors.add(parsed.title.line, "This adventure has no scene. One begins like `## offer`.")
    return parsed
