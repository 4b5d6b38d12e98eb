"""Puts an adventure's places on the map: a real world for each `World`, and a position for each `Site`.

The *home* is the world where the adventure is added or offered. Distances in hexes are measured from there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.campaign import SHIP, VEHICLE, Play, book, short_hash
from rules.campaign.adventures import filters, world_choice
from rules.campaign.adventures.parsing import ErrorCollector, ParsedAdventure, ParsedSection, SiteOptions
from rules.campaign.adventures.state import Adventure, OfferKind, PlacedLocation
from rules.campaign.going.state import Destination
from rules.campaign.planets import site_search
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.references import OtherAdventures
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import MAX_SITES, STARPORT, DrivingRange, Site, World, unused_site_name
from rules.core import Refusal, d, fold_name, km, match_name, quoted
from rules.systems.starflight.directions import read_bearing
from rules.systems.starflight.grid import Point, same_place

_DISTANCE_STEPS = 100
_NOT_POSITIONING = ("hidden", "city", "ice", "no_landing", "top_speed")  # options that change a site where it stands
_NOWHERE = Point(0, 0)
_NO_DESTINATION = Destination(0, "Anywhere")


class LenientPlaceFinder(PlaceFinder):
    """Pretends to find the places in `names`, which are not on the map, so that the rest of the text can be checked."""

    def __init__(self, places: PlaceFinder, names: Sequence[str], *, has_home: bool) -> None:
        home = places.world(None).chart
        super().__init__(places.play, home.id, places.declared)
        self._pretended = [*names] if has_home else [*names, STARPORT]
        self.declared |= {name: Destination(home.id, name) for name in self._pretended}

    def _is_pretended(self, text: str) -> bool:
        return any(match_name(part, self._pretended) for part in (text, text.rpartition(" on ")[2]))

    def point(self, text: str, world: World) -> tuple[World, Point]:
        return (world, _NOWHERE) if self._is_pretended(text) else super().point(text, world)

    def destination(self, text: str) -> Destination:
        return _NO_DESTINATION if self._is_pretended(text) else super().destination(text)


def _hash_options(section: ParsedSection) -> str:
    positioning = {
        name: fold_name(str(value)) for name, value in section.values.items() if name not in _NOT_POSITIONING
    }
    return short_hash(str(sorted(positioning.items())))


def _site_options(section: ParsedSection) -> SiteOptions:
    """Return a site's options, and refuse any mistake in them that does not depend on the world."""
    options = SiteOptions(**section.values)
    if fold_name(section.name) in (SHIP, VEHICLE):
        raise Refusal(f"That name is kept for the party's own {fold_name(section.name)}. Pick another, like `Wreck`.")
    if ("at" in section.lines) == ("km" in section.lines):
        raise Refusal("A site has either `at`, like `at: 59Nx64W`, or `km`, like `km: 100-250`.")
    if options.near and "km" not in section.lines:
        raise Refusal("`near` is what `km` is measured from. Give `km` too.")
    if options.direction and "km" not in section.lines:
        raise Refusal("`direction` says which way `km` is measured. Give `km` too.")
    if "no_landing" in section.values or "no_landing" not in section.lines:  # A bad distance has its own error.
        options.ring()
    return options


def _bearing(section: ParsedSection, errors: ErrorCollector) -> float | None:
    with errors.at(section.line_of("direction")):
        return read_bearing(section.values["direction"]) if "direction" in section.values else None
    return None


def check_without_placing(parsed: ParsedAdventure, places: PlaceFinder, errors: ErrorCollector) -> None:
    """Record the mistakes in the places of an offer that has not been handed out, and so has no home yet."""
    for section in parsed.worlds:
        world_choice.check_options(section, errors)
    for section in parsed.sites:
        with errors.at(section.line):
            options = _site_options(section)
            _bearing(section, errors)
            with errors.at(section.line_of("km")):
                filters.parse_km(options.km or "1")  # "1" stands for any valid distance.
            with errors.at(section.line_of("at", "near", "world")):
                places.point(options.at or options.near or STARPORT, places.world(options.world))


class Placer:
    """Places one adventure's worlds and sites. A place stays where it was before, unless its options have changed."""

    def __init__(
        self,
        play: Play,
        adventure: Adventure,
        errors: ErrorCollector,
        extra_filters: Sequence[filters.WorldFilter],
        positions: Mapping[str, Point],
        others: OtherAdventures,
    ) -> None:
        self.play = play
        self.places = PlaceFinder(play, adventure.home)  # looks up names, including those placed so far
        self.placed: list[PlacedLocation] = []  # the result
        self.failed: list[str] = []  # the names that could not be placed
        self.warnings = ErrorCollector()
        self._earlier = {fold_name(location.name): location for location in adventure.places}
        self._is_stock = adventure.is_stock
        self._is_on_the_spot = adventure.offer in (OfferKind.RUIN, OfferKind.MEETING)
        self._errors = errors
        self._extra_filters = extra_filters  # tests that every chosen world must pass, besides the text's filters
        self._worlds = world_choice.WorldChooser(self.places, others, extra_filters, errors, self.warnings)
        self._positions = positions  # by name: where sites were when the adventure was posted

    def place_all(self, parsed: ParsedAdventure) -> None:
        for section in (*parsed.worlds, *parsed.sites):
            placed = None
            with self._errors.at(section.line):
                placed = self._place_world(section, parsed) if section in parsed.worlds else self._place_site(section)
            if placed:
                self.placed.append(
                    replace(placed, ice=section.values.get("ice"), gives_ring="no_landing" in section.values)
                )
                self.places.declared[section.name] = placed.where
            elif self._extra_filters:  # Only the bot's own offers have these, and nobody reads their mistakes.
                raise self._errors.refusal()
            else:
                self.failed.append(section.name)

    def _kept_location(self, section: ParsedSection) -> PlacedLocation | None:
        """Return a place's earlier location, if that still exists and the place's options are the same."""
        earlier = self._earlier.get(fold_name(section.name))
        world = self.places.by_id(earlier.where.world_id) if earlier else None
        if not (earlier and world) or earlier.asked_for != _hash_options(section):
            return None
        if earlier.where.site and not match_name(earlier.where.site, sites_of(world)):
            return None
        return replace(earlier, name=section.name, where=replace(earlier.where, world_name=world.chart.name))

    def _place_world(self, section: ParsedSection, parsed: ParsedAdventure) -> PlacedLocation | None:
        if not world_choice.check_options(section, self._errors):
            return None
        if kept := self._kept_location(section):
            return kept
        places = (*self.placed, *self._earlier.values())
        others = (other.where for other in places if fold_name(other.name) != fold_name(section.name))
        chart = self._worlds.choose(section, parsed, {where.world_id for where in others if where.site is None})
        if chart is None:
            return None
        return PlacedLocation(section.name, Destination(chart.id, chart.name), _hash_options(section))

    def _roll_position(self, section: ParsedSection, world: World, drive: DrivingRange) -> Point:
        posted = self._positions.get(section.name)
        if posted and (at := site_search.find_point_like(world.chart, drive, posted, self.play.budget)):
            return at
        bearing = self.play.roll(book.PLACING, d(360))
        step = self.play.roll(book.PLACING, d(_DISTANCE_STEPS))
        distance = drive.least_km + (drive.most_km - drive.least_km) * (step.total - 1) / (_DISTANCE_STEPS - 1)
        at = site_search.find_reachable_point(world.chart, drive, distance, bearing.total, self.play.budget)
        if at is None:
            raise Refusal(
                f"I found no land on {world.chart.name} that can be driven to, {km(drive.least_km)} to "
                f"{km(drive.most_km)} from {drive.start}. Loosen its options, or give `at`."
            )
        self.play.working(bearing, f"Placing {section.name}, bearing", "")
        self.play.working(step, f"Placing {section.name}, distance", f" → {at}")
        return at

    def _move_ashore(self, section: ParsedSection, world: World, at: Point) -> Point:
        chart = world.chart
        land = site_search.metered_land_map(chart, self.play.budget)
        if not land or land.allows(at):
            return at
        shore = land.nearest(at) or chart.port
        self.warnings.add(section.line_of("at"), f"{at} is at sea, so {section.name} is on the shore, at {shore}.")
        return shore

    def _default_start(self, world: World) -> Point:
        """Return what `km` is measured from if there is no `near`. For a ruin or a meeting, that is the party."""
        is_here = self._is_on_the_spot and self.play.public.is_at(world.chart)
        return (self.play.party.at if is_here else None) or world.chart.usual_landing

    def _place_site(self, section: ParsedSection) -> PlacedLocation | None:
        """Place a site and return its location, or record the mistake and return None."""
        options = _site_options(section)
        km_range = None
        origin = None  # the site's world, and the point that `at` or `near` gives
        with self._errors.at(section.line_of("km")):
            km_range = filters.parse_km(options.km) if options.km else None
        if any(match_name(text or "", self.failed) for text in (options.world, options.near)):
            return None
        with self._errors.at(section.line_of("at", "near", "world")):
            world = self.places.world(options.world)
            text = options.at or options.near
            origin = self.places.point(text, world) if text else (world, self._default_start(world))
        if origin is None or not (km_range or options.at):
            return None
        world, start = origin
        kept = self._kept_location(section)
        if kept and kept.where.world_id == world.chart.id:
            self._update_site(world, kept, options)
            self._update_ring(world, kept.where.site, options, had_ring=kept.gives_ring)
            return kept
        earlier = self._earlier.get(fold_name(section.name))
        is_own = bool(earlier and earlier.is_own and earlier.where.world_id == world.chart.id)
        had_ring = bool(earlier and earlier.gives_ring)
        name = section.name
        if km_range and self._is_on_the_spot:  # The site of an earlier run may be far from the party.
            name = (earlier.where.site if earlier and is_own else None) or unused_site_name(name, sites_of(world))
        if self._is_stock and name not in self.play.public.listed_places(world.chart):  # left by an earlier run
            world.chart.sites[:] = [site for site in world.chart.sites if site.name != name]
        existing_name = match_name(name, sites_of(world))
        if existing_name and not is_own:
            position = None if km_range else self._move_ashore(section, world, start)
            self._update_ring(world, existing_name, options, had_ring=had_ring)
            return self._share_site(section, world, existing_name, position)
        drive = DrivingRange(start, *km_range, _bearing(section, self._errors)) if km_range else None
        at = self._roll_position(section, world, drive) if drive else self._move_ashore(section, world, start)
        # On a world with no map yet, a hidden site stores its driving range, to be placed again once there is a map.
        awaits_map = world.chart.geography is None and bool(options.hidden)
        old_ring = next((site.ring for site in world.all_sites if site.name == existing_name), None)
        self._add_site(world, Site(name, at, drive=drive if awaits_map else None, ring=old_ring), options)
        self._update_ring(world, name, options, had_ring=had_ring)
        where = Destination(world.chart.id, world.chart.name, name)
        return PlacedLocation(section.name, where, _hash_options(section), is_own=True)

    def _share_site(self, section: ParsedSection, world: World, name: str, at: Point | None) -> PlacedLocation:
        """Use a site of this name that is already on the map."""
        existing = sites_of(world)[name]
        if at and not same_place(at, existing):
            raise Refusal(
                f"{world.chart.name} already has a site called {quoted(name)}, at {existing}. Give this another name."
            )
        self.warnings.add(section.line, f"{world.chart.name} already has {name}, at {existing}, so that one is used.")
        return PlacedLocation(section.name, Destination(world.chart.id, world.chart.name, name), _hash_options(section))

    def _update_site(self, world: World, kept: PlacedLocation, options: SiteOptions) -> None:
        """Apply changes of `city` and `hidden` to a site that stays where it is."""
        for site in [site for site in world.all_sites if site.name == kept.where.site]:
            if kept.is_own:
                self._add_site(world, site, options)

    def _update_ring(self, world: World, name: str | None, options: SiteOptions, *, had_ring: bool) -> None:
        """Give a site the text's ring. One that the GM set by command stays, unless the text has or had its own."""
        if options.no_landing is None and not had_ring:
            return
        ring = options.ring() if options.no_landing else None
        for sites in (world.chart.sites, world.dossier.sites):
            sites[:] = [replace(site, ring=ring) if site.name == name else site for site in sites]
        self.play.save(world)

    def _add_site(self, world: World, site: Site, options: SiteOptions) -> None:
        """Add a site, replacing any of the same name. A site that players know of stays known."""
        is_known = bool(match_name(site.name, world.chart.places))
        for sites in (world.chart.sites, world.dossier.sites):
            sites[:] = [other for other in sites if not match_name(other.name, [site.name])]
        if len(world.chart.sites) + len(world.dossier.sites) >= MAX_SITES:
            raise Refusal(f"{world.chart.name} already has {MAX_SITES} sites, which is the most that a world holds.")
        sites = world.dossier.sites if options.hidden and not is_known else world.chart.sites
        sites.append(replace(site, city=bool(options.city)))
        self.play.save(world)


def remove_sites(play: Play, adventure_id: int, dropped: Sequence[PlacedLocation]) -> None:
    """Remove the `dropped` sites that an adventure added. Keep any that players know or another adventure uses."""
    own = [location.where for location in dropped if location.is_own]
    others = [other for other in play.script.adventures() if other.id != adventure_id] if own else []
    for where in own:
        world = play.world_or_none(where.world_id)
        if world and not any(where.is_at(placed.where) for other in others for placed in other.places):
            world.dossier.sites = [site for site in world.dossier.sites if site.name != where.site]
            play.save(world)
