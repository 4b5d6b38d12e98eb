"""Summarise many hours of a trip on one card, a day at a time."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from rules.campaign import Play
from rules.campaign.transit.state import Hour
from rules.campaign.transit.weather import terrain_source
from rules.core import Note, Voice, bold, count_of, day_of, join_first_words, join_words, km
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import Mode, Terrain

_MAX_FINDS_NAMED = 4
_MIN_HOURS_FOR_MOSTLY = 4
_MAX_TELLINGS = 2  # an event that happens more often than this is told once, with its hours


@dataclass(frozen=True, slots=True)
class PlayedHour:
    number: int
    day: int  # on which the hour began
    camps_before: int  # how many times the party had camped on this trip
    km: float
    km_left: float
    weather: Weather
    terrain: Terrain
    ground: str  # a phrase for the ground, or empty
    supply_days: int | None
    events: list[Note]
    dice: list[Note]
    passed_by: list[str]  # the names of the finds that were left


def summarise_hour(play: Play, hour: Hour, began_at: int, camps: int, notes: list[Note]) -> PlayedHour:
    trip = hour.trip
    terrain, weather = play.party.conditions
    return PlayedHour(
        trip.hour,
        day_of(began_at),
        camps,
        (trip.done - trip.done_before_hour) * trip.route.km,
        trip.km_left,
        weather,
        terrain,
        terrain_source(play.public).ground(play.public),
        play.party.supplies.days if play.party.supplies else None,
        [replace(note) for note in notes if note.voice in (Voice.EVENT, Voice.STORY)],
        [replace(note) for note in notes if note.voice is Voice.DICE],
        [lot.part(2).noun for lot in hour.passed_by],  # two units, to get the plural
    )


def _describe_weather(hours: list[PlayedHour]) -> str:
    """Say how the weather began and ended, with the worst of what came between."""
    first, *between, last = [hour.weather for hour in (hours[0], *hours)]  # so one hour is first and last
    others = [weather for weather in between if weather.headline not in (first.headline, last.headline)]
    worst = max(others, key=lambda weather: weather.severity.rank, default=None)
    if first.headline == last.headline:
        return f"{first.headline}, and for a time {worst.headline}" if worst else first.headline
    if worst and worst.severity.rank >= max(first.severity.rank, last.severity.rank):
        return f"{first.headline}, then {worst.headline}, then {last.headline}"
    return f"{first.headline}, then {last.headline}"


def _describe_terrain(hours: list[PlayedHour]) -> str:
    """Give the range of terrain, from the easiest hour to the hardest."""
    terrains = sorted({hour.terrain for hour in hours}, key=lambda terrain: terrain.rank)
    if len(terrains) == 1:
        return f"{terrains[0].adjective} terrain"
    span = f"{terrains[0].adjective} to {terrains[-1].adjective} terrain"
    commonest, count = Counter(hour.terrain for hour in hours).most_common(1)[0]
    return f"{span} (mostly {commonest.adjective})" if 2 * count > len(hours) >= _MIN_HOURS_FOR_MOSTLY else span


def _describe_day(hours: list[PlayedHour], previous: PlayedHour | None, *, is_last: bool) -> str:
    last = hours[-1]
    progress = f"The party covers {km(sum(hour.km for hour in hours))} of {_describe_terrain(hours)}"
    if not is_last:
        supplies = "" if last.supply_days is None else f" and supplies for {count_of(last.supply_days, 'day')}"
        progress += f", and has {km(last.km_left)} to go{supplies}"
    parts = [f"{progress}."]
    if previous is None or any(hour.weather.headline != previous.weather.headline for hour in hours):
        parts.append(f"Weather: {_describe_weather(hours).lower()}.")
    hardest = max(reversed(hours), key=lambda hour: hour.terrain.rank)
    if hardest.ground != last.ground:
        parts.append(f"The hardest stretch is {hardest.ground}, and the last is {last.ground}.")
    elif last.ground != (previous.ground if previous else ""):
        parts.append(f"The last stretch is {last.ground}.")
    return " ".join(parts)


def _take_out_repeats(played: list[PlayedHour]) -> tuple[list[PlayedHour], list[str]]:
    """Return the hours without the events that keep happening, and a line for each of those that lists its hours.

    The last hour keeps its events, since they may explain a choice that is still open.
    """
    *earlier, last = played
    counts = Counter(note.text for hour in played for note in hour.events if note.voice is Voice.EVENT)
    repeats: dict[str, list[int]] = {text: [] for text, count in counts.items() if count > _MAX_TELLINGS}
    kept = []
    for hour in earlier:
        for text in repeats.keys() & {note.text for note in hour.events}:
            repeats[text].append(hour.number)
        kept.append(replace(hour, events=[note for note in hour.events if note.text not in repeats]))
    lines = [
        f"{'Hours' if len(numbers) > 1 else 'Hour'} {join_words(numbers)}: {' '.join(texts)}"
        for numbers, texts in groupby(repeats, repeats.__getitem__)
        if numbers
    ]
    return [*kept, last], lines


def _report_events(play: Play, hour: PlayedHour) -> None:
    """Report an hour's events. Those before any scene share one numbered line."""
    first, *rest = hour.events
    if first.voice is Voice.STORY:
        play.notes += hour.events
        return
    scene_start = next((index for index, note in enumerate(rest) if note.voice is Voice.STORY), len(rest))
    joined = [first, *rest[:scene_start]]
    say = play.announce if any(note.is_major for note in joined) else play.report
    say(f"Hour {hour.number}: {' '.join(note.text for note in joined)}")
    play.notes += rest[scene_start:]


def report_days(play: Play, first_note: int, played: list[PlayedHour], mode: Mode) -> None:
    """Summarise each day in place of the notes from `first_note` on, which are kept as detail for the full log."""
    play.notes[first_note:] = [note for note in play.notes[first_note:] if note.voice is not Voice.STORY]
    for note in play.notes[first_note:]:
        note.text = bold(note.text) if note.voice is Voice.TITLE else note.text
        note.voice = Voice.DETAIL
    play.title(f"Hours {played[0].number} to {played[-1].number}")
    played, repeats = _take_out_repeats(played)
    # On foot, a day lasts from one camp to the next, even if it crosses midnight.
    day_by_camps = {hour.camps_before: hour.day for hour in reversed(played)}
    by_day = groupby(played, lambda hour: day_by_camps[hour.camps_before] if mode is Mode.FOOT else hour.day)
    days = [list(hours) for _, hours in by_day]
    passed_by = list(dict.fromkeys(name for hour in played for name in hour.passed_by))
    previous = None
    for hours in days:
        text = _describe_day(hours, previous, is_last=hours is days[-1])
        play.report(f"{bold(play.settings.calendar.day(hours[0].day))} · {text}" if len(days) > 1 else text)
        for hour in hours:
            if hour.events and hour is not played[-1]:
                _report_events(play, hour)
        previous = hours[-1]
    for line in repeats:
        play.report(line)
    if passed_by:
        play.report(f"Seen on the way, but not taken: {join_first_words(passed_by, _MAX_FINDS_NAMED)}.")
    if played[-1].events:
        play.notes += played[-1].events + played[-1].dice
