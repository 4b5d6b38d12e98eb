"""Looks up the worlds and sites that a scene names.

The *home* is the default world: where the scene's adventure was added or offered, or else where the ship is.
"""

import re
from collections.abc import Mapping
from functools import cache

from rules.campaign import Play, atlas
from rules.campaign.going.state import Destination
from rules.campaign.worlds.locations import all_named_places, match_name_ignoring_the
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import World
from rules.core import Refusal, did_you_mean, match_name, quoted
from rules.systems.starflight.directions import place_named, read_place
from rules.systems.starflight.grid import Point

_ON = re.compile(r"\s+on\s+", re.IGNORECASE)
_LONGEST_SEARCHED = 200  # characters of a name. Each "on" in them costs a search of the atlas.


class PlaceFinder:
    """Looks for a name among the places that an adventure has `declared`, then on the home, then among all worlds."""

    def __init__(self, play: Play, home: int | None = None, declared: Mapping[str, Destination] | None = None) -> None:
        self.play = play
        self.declared = dict(declared or {})
        self.home_id = home
        self._load_world = cache(play.atlas.find)
        self._search = cache(lambda name: atlas.search(play.atlas, name, as_gm=True))

    def by_id(self, world_id: int | None) -> World | None:
        """Return a world, with this move's changes, or None if it has been removed."""
        edited = self.play.changed_worlds
        return edited[world_id] if world_id in edited else self._load_world(world_id or 0)  # No world has id 0.

    def _find_declared(self, name: str) -> Destination | None:
        match = match_name_ignoring_the(name, self.declared)
        return self.declared[match] if match else None

    def _find_world(self, name: str) -> World | None:
        if (place := self._find_declared(name)) and place.site is None:
            return self.by_id(place.world_id)
        matches = self._search(name)
        if len(matches) > 1:
            matches = [self.play.find_world(name)]  # This refuses an ambiguous name.
        return self.by_id(matches[0].chart.id) if matches else None

    def world(self, name: str | None) -> World:
        """Return the world of this name, or the home if no name is given."""
        if name is None:
            return self.by_id(self.home_id) or self.play.find_world(None)  # None means the ship's world.
        if world := self._find_world(name):
            return world
        hint = did_you_mean(name, [other for other, place in self.declared.items() if place.site is None])
        raise Refusal(f"No world called {quoted(name)} is charted.{hint}")

    def _split_off_world(self, name: str) -> tuple[World, str] | None:
        """Split a name such as `Starport on Rime` into the world and the rest, or return None."""
        for separator in _ON.finditer(name[:_LONGEST_SEARCHED]):
            if world := self._find_world(name[separator.end() :]):
                return world, name[: separator.start()]
        return None

    def _locate(self, name: str, world: World) -> tuple[World, str]:
        """Return the world that a place is on, and the place's name there."""
        if (place := self._find_declared(name)) and place.site:
            world = self.by_id(place.world_id) or world
            name = place.site
        elif not match_name(name, sites_of(world)) and (elsewhere := self._split_off_world(name)):
            world, name = elsewhere
        return world, name

    def site_name(self, name: str, world: World) -> str:
        """Return the name of the site that `point` would find, or an empty string if this is not a site."""
        world, name = self._locate(name, world)
        return place_named(name, sites_of(world)) or ""

    def point(self, name: str, world: World) -> tuple[World, Point]:
        """Return the world and position of a site or coordinates. Look on `world`, unless `name` implies another."""
        if (place := self._find_declared(name)) and not place.site:
            raise Refusal(
                f"{quoted(name)} is a world. Write `when: landing` and `world: {name}`, or name a site on it."
            )
        world, name = self._locate(name, world)
        places = sites_of(world)
        public = self.play.public
        if public.is_at(world.chart):
            places |= all_named_places(public) | ({"here": public.party.at} if public.party.at else {})
        try:
            return world, read_place(name, places)
        except Refusal:
            hint = did_you_mean(name, [*self.declared, *places])
            raise Refusal(
                f"{world.chart.name} has no place called {quoted(name)}.{hint} Give a site, or coordinates like "
                "`59Nx64W`."
            ) from None

    def _site_on(self, world: World, name: str) -> Destination | None:
        site = match_name_ignoring_the(name, sites_of(world))
        return Destination(world.chart.id, world.chart.name, site) if site else None

    def destination(self, name: str) -> Destination:
        home = self.world(None)
        if place := self._find_declared(name) or self._site_on(home, name):
            return place
        if world := self._find_world(name):
            return Destination(world.chart.id, world.chart.name)
        if elsewhere := self._split_off_world(name):
            if place := self._site_on(*elsewhere):
                return place
            raise Refusal(f"{elsewhere[0].chart.name} has no site called {quoted(elsewhere[1])}.")
        hint = did_you_mean(name, [*self.declared, *sites_of(home)])
        raise Refusal(
            f"No site or world is called {quoted(name)}.{hint} "
            "To name a site on another world, give both names, such as `Starport on Rime`."
        )
