"""Chooses the real world that stands for an adventure's `World`: by its name, by `from`, or at random."""

from collections.abc import Container, Sequence

from rules.campaign import atlas, book
from rules.campaign.adventures import filters
from rules.campaign.adventures.parsing import FILTERS, ErrorCollector, ParsedAdventure, ParsedSection
from rules.campaign.going import routing
from rules.campaign.scenes.definition import lasting_key
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.references import OtherAdventures
from rules.campaign.worlds.state import STARPORT, Chart
from rules.core import Refusal, d, fold_name, join_words, match_name, quoted

_USUAL_HEXES = "1-4"
_MAX_ROUTES_TRIED = 6
_WORK_PER_FAILED_ROUTE = 5  # in units of `Budget`


def parse_filters(section: ParsedSection, errors: ErrorCollector) -> list[filters.WorldFilter]:
    tests = []
    for name in FILTERS.keys() & section.values.keys():
        with errors.at(section.lines[name]):
            tests.append(filters.parse_filter(name, section.values[name]))
    return tests


def _text_uses_port_of(parsed: ParsedAdventure, world_name: str) -> bool:
    for section in (*parsed.sites, *parsed.scenes):
        given = [fold_name(value) for value in section.values.values() if isinstance(value, str)]
        if any(fold_name(f"{STARPORT} on {world_name}") in value for value in given):
            return True
        if fold_name(STARPORT) in given and match_name(section.values.get("world", ""), [world_name]):
            return True
    return False


def _hex_ranges(section: ParsedSection) -> list[tuple[float, float]]:
    return filters.parse_hexes(section.values.get("hexes", _USUAL_HEXES))


def check_options(section: ParsedSection, errors: ErrorCollector) -> bool:
    """Record any mistakes in a World's options, and return whether it has none."""
    are_filters_valid = len(parse_filters(section, errors)) == len(FILTERS.keys() & section.lines.keys())
    with errors.at(section.line_of("hexes")):
        _hex_ranges(section)
        return are_filters_valid
    return False


def warn_of_unknown_origins(parsed: ParsedAdventure, others: OtherAdventures, warnings: ErrorCollector) -> None:
    for section in parsed.worlds:
        if (typed := section.values.get("from")) and not others.title(typed):
            warnings.add(section.lines["from"], others.warning(typed))


class WorldChooser:
    def __init__(
        self,
        places: PlaceFinder,
        others: OtherAdventures,
        extra_filters: Sequence[filters.WorldFilter],
        errors: ErrorCollector,
        warnings: ErrorCollector,
    ) -> None:
        self._play = places.play
        self._places = places
        self._home = places.world(None).chart
        self._others = others
        self._extra_filters = extra_filters
        self._errors = errors
        self._warnings = warnings

    def choose(self, section: ParsedSection, parsed: ParsedAdventure, used_ids: Container[int]) -> Chart | None:
        """Return the world for a section whose options are valid. No world in `used_ids` is picked at random."""
        tests = [*parse_filters(section, self._errors), *self._extra_filters]
        if _text_uses_port_of(parsed, section.name):
            tests.insert(0, lambda chart: STARPORT in chart.places)
        distances = {hexes for least, most in _hex_ranges(section) for hexes in range(int(least), int(most) + 1)}
        if "hexes" in section.values or "from" not in section.values:
            tests.insert(0, lambda chart: self._home.hexes_to(chart) in distances)
        if "from" in section.values:
            with self._errors.at(section.lines["from"]):
                return self._origin_of(section.values["from"], tests)
            return None
        if namesakes := atlas.search(self._play.atlas, section.name, as_gm=True):
            if not section.values:
                return self._play.find_world(section.name).chart
            self._warnings.add(
                section.line,
                "Any world that fits these options may be picked, whatever its name. "
                f"To use {namesakes[0].chart.label}, leave the options out.",
            )
        near = (world.chart for world in self._play.atlas.near(self._home, max(distances)) if not world.dossier.hidden)
        unused = (chart for chart in near if chart.id not in used_ids)
        return self._roll_among(section, [chart for chart in unused if all(test(chart) for test in tests)])

    def _origin_of(self, typed: str, tests: Sequence[filters.WorldFilter]) -> Chart:
        """Return the world where another adventure began, or where it was added if it has yet to begin."""
        title = self._others.title(typed)
        if title is None:
            raise Refusal(f"No adventure is called {quoted(typed)}, so I cannot tell which world this is.")
        stored = self._play.script.adventure_titled(title)
        added_on = stored.home if stored and not stored.offer else None
        world = self._places.by_id(self._play.memory.begun_on.get(lasting_key(title), added_on))
        if world is None:
            raise Refusal(
                f"{title} has not been played on any world that is still charted. To wait for it, give this adventure "
                "an `offer` and an `after`."
            )
        if not all(test(world.chart) for test in tests):
            raise Refusal(f"That world is {world.chart.name}, which does not fit the other options here.")
        return world.chart

    def _has_route(self, chart: Chart) -> bool:
        try:
            routing.routes_if_repaired(self._play, self._home, chart)
        except Refusal:
            self._play.budget.spend(_WORK_PER_FAILED_ROUTE)
            return False
        return True

    def _roll_among(self, section: ParsedSection, fitting: list[Chart]) -> Chart:
        """Choose at random from the worlds that fit, preferring one that the ship has a route to."""
        if not fitting:
            spans = (
                f"{least:g}" if least == most else f"{least:g} to {most:g}" for least, most in _hex_ranges(section)
            )
            raise Refusal(
                f"No known world fits this, {join_words(spans, 'or')} hexes from {self._home.name}. "
                "Loosen its options, or add a world."
            )
        throw = self._play.roll(book.PLACING, d(len(fitting)))
        rotated = fitting[throw.total - 1 :] + fitting[: throw.total - 1]
        chart = next(filter(self._has_route, rotated[:_MAX_ROUTES_TRIED]), None)
        if chart is None:
            chart = rotated[0]
            self._warnings.add(section.line, f"{section.name} is {chart.name}, which the ship cannot reach at present.")
        self._play.working(throw, f"Placing {section.name}, d{len(fitting)}", f" → {chart.label}")
        return chart
