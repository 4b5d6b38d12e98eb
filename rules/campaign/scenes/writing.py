"""Writing scenes. Everything that could be wrong with one is refused here, so that firing it cannot fail."""

from dataclasses import dataclass, replace
from functools import cache

from rules.campaign import Play, token
from rules.campaign.cargo import manifest
from rules.campaign.planets import coasts
from rules.campaign.scenes import firing, scene_text
from rules.campaign.scenes.state import (
    LAST_DAY,
    LONGEST_REACH_KM,
    MOST_CREATURES,
    MOST_SCENES,
    SHORTEST_REACH_KM,
    USUAL_REACH_KM,
    Scene,
    Then,
    Trigger,
    When,
)
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import World
from rules.campaign.worlds.whereabouts import landmarks
from rules.core import (
    Refusal,
    clean,
    day_of,
    did_you_mean,
    listing,
    matching,
    name_of,
    option,
    prose,
    quoted,
    shorten,
    strong,
)
from rules.core.quantities import DISTANCE, MONEY, VOLUME
from rules.systems.starflight.book import SPECIES, Species
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot

_NONE = ("none", "-")
_POCKETFUL = Lot(FindKind.CURIO, "", 1, named=True)


@dataclass(frozen=True, slots=True)
class Typed:
    """A scene's options, from a command or a row. Those left out stay as they were."""

    at: str | None = option(None, "Fire when the party's path comes near this site or these coordinates.")
    within_km: float | None = option(
        None,
        f"How near, such as 2 or 500 m. Default: {USUAL_REACH_KM:g}.",
        SHORTEST_REACH_KM,
        LONGEST_REACH_KM,
        DISTANCE,
    )
    when: When | None = option(None, "Fire on the next transit hour, or when the ship next reaches orbit or lands.")
    day: str | None = option(None, "Fire as this game day begins: its number, or a date such as 004-1105.")
    world: str | None = option(None, "The world of its place, orbit or landing. Default: the one that the ship is at.")
    then: Then | None = option(None, "Stop ends the trip there, and wait also holds the party for you. Default: go on.")
    loot: str | None = option(None, "Something for the party to take, or none.")
    size: float | None = option(None, "The loot's, in m³. Default: 0.1, which walkers can carry.", 0.1, 100_000, VOLUME)
    value: int | None = option(None, "What the loot is worth, such as 40k.", 0, 10**9, MONEY)
    creatures: str | None = option(None, "A species that the party meets, or none. Dangerous ones attack.")
    count: int | None = option(None, "How many of them. Default: rolled.", 1, MOST_CREATURES)


class Writer:
    """One move's changes to the scenes."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.story = play.secret.story
        self.edition = play.secret.story.edition
        self.total = play.script.count(self.edition)
        self._world = cache(play.find_world)
        self._world_by_id = cache(play.atlas.find)

    def named(self, typed_name: str) -> Scene:
        """The scene of this name, or a refusal."""
        if scene := self.play.script.named(self.edition, typed_name):
            return scene
        hint = did_you_mean(typed_name, [scene.name for scene in self.play.script.all(self.edition)])
        raise Refusal(f"No scene is called {quoted(typed_name)}.{hint} `/scene list` shows them.")

    def describe(self, scene: Scene) -> str:
        """A scene in a line, with its figures as they were read."""
        return scene_text.line(scene, self._its_world(scene.trigger), self.play.settings)

    def compose(self, base: Scene, text: str | None, typed: Typed) -> Scene:
        """A scene with these changes."""
        scene = replace(base, text=base.text if text is None else prose(text), then=typed.then or base.then)
        scene = replace(scene, trigger=self._trigger(base.trigger, typed), loot=_loot(base.loot, typed))
        creatures = self._creatures(scene, typed.creatures) if typed.creatures else base.creatures
        if typed.count and not creatures:
            raise Refusal("`count` is the number of `creatures`. Name the species too.")
        return replace(scene, creatures=creatures, count=typed.count or base.count if creatures else None)

    def save(self, scene: Scene, old: Scene | None, *, arm: bool) -> Scene:
        """Put a scene in the place of the old one, armed again if asked, or add it."""
        day = scene.trigger.day
        today = day_of(self.play.public.clock)
        if day and day <= today and (arm or old is None):
            named = self.play.settings.calendar.day
            raise Refusal(
                f"{named(day)} has already begun: this is {named(today).lower()}. Pick a later one, or "
                "`when:next hour`."
            )
        if old is None and self.total >= MOST_SCENES:
            raise Refusal(f"A campaign has at most {MOST_SCENES} scenes. Make room with `/scene remove`.")
        self.total += old is None
        if old is None or (arm and old.id in self.story.fired):
            if old:
                self.play.save_scene(old.id, None)
            self.story.scenes_made += 1
            scene = replace(scene, id=self.story.scenes_made)
        self.play.save_scene(scene.id, scene)
        return scene

    def _trigger(self, old: Trigger, typed: Typed) -> Trigger:
        given = [f"`{name}`" for name in ("at", "when", "day") if getattr(typed, name)]
        if len(given) > 1:
            raise Refusal(f"A scene has one trigger, and that has {listing(given)}. Keep one of them.")
        day = self.play.settings.calendar.read_day(typed.day, LAST_DAY) if typed.day else None
        new = Trigger(when=typed.when, day=day) if given else old
        if typed.at and typed.at.lower() not in _NONE:
            world = self._world_of(typed, old)
            new = Trigger(world.chart.id, self._place(world, typed.at), old.within_km)
        elif typed.world and (new.at or not new.when):
            raise Refusal("`world` goes with `at` or `when`. Give one of those too.")
        elif new.when and (typed.world or (typed.when and new.when is not When.NEXT_HOUR)):
            new = replace(new, world_id=self._world_of(typed, old).chart.id)
        if typed.within_km and not new.at:
            raise Refusal("`within_km` is how near to `at` the party has to come. Give the place too.")
        return replace(new, within_km=typed.within_km or new.within_km)

    def _its_world(self, trigger: Trigger) -> World | None:
        return self._world_by_id(trigger.world_id or 0)

    def _world_of(self, typed: Typed, old: Trigger) -> World:
        kept = None if typed.world else self._its_world(old)
        return kept or self._world(typed.world)

    def _place(self, world: World, typed: str) -> Point:
        places = {site.name: site.at for site in world.dossier.sites} | world.chart.places
        public = self.play.public
        if public.is_at(world.chart):
            places |= landmarks(public) | ({"here": public.party.at} if public.party.at else {})
        try:
            return read_place(typed, places)
        except Refusal:
            raise Refusal(
                f"{world.chart.name} has no place called {quoted(typed)}.{did_you_mean(typed, places)} Give a site, or "
                "coordinates like `59Nx64W`."
            ) from None

    def _creatures(self, scene: Scene, typed: str) -> Species | None:
        if typed.lower() in _NONE:
            return None
        world = self._its_world(scene.trigger)
        dossier = world.dossier if world else self.play.secret.dossier
        tables = self.play.tables
        known = {
            each.species: each for each in (*SPECIES.rows, *tables[SPECIES].rows, *derive.lifeforms(dossier, tables))
        }
        if name := matching(typed, known) or matching(typed.removesuffix("s"), known):
            return known[name]
        raise Refusal(
            f"{quoted(typed)} is not a known species.{did_you_mean(typed, known)} `/world lifeform` adds one."
        )


def _loot(old: Lot | None, typed: Typed) -> Lot | None:
    if typed.loot:
        old = None if typed.loot.lower() in _NONE else replace(old or _POCKETFUL, name=name_of(typed.loot))
    if old is None:
        if typed.size or typed.value is not None:
            raise Refusal("`size` and `value` are the `loot`'s. Name it too.")
        return None
    tenths = manifest.units_in(typed.size, FindKind.MINERALS) if typed.size else old.unit_tenths
    return replace(old, unit_tenths=tenths, value=old.value if typed.value is None else typed.value)


def add(play: Play, typed_name: str, text: str | None, typed: Typed) -> None:
    """Write a scene, or change the one of that name. Giving its trigger arms it again."""
    writer = Writer(play)
    name = name_of(typed_name)
    old = play.script.named(writer.edition, name)
    scene = writer.compose(old or Scene(0, name), text, typed)
    scene = writer.save(scene, old, arm=bool(typed.at or typed.when or typed.day))
    play.whisper(f"{'Changed' if old and old.text else 'Added'} {writer.describe(scene)}")
    if typed.at and scene.trigger.at and scene.trigger.world_id:
        coasts.warn_if_wet(play, play.world_by_id(scene.trigger.world_id).chart, scene.trigger.at)
    if scene.id in play.secret.story.fired:
        play.whisper("It has already fired. Give its trigger to arm it again.")
    elif scene.text and scene.trigger.day and scene.trigger.day <= day_of(play.public.clock):
        play.whisper("Its day has begun, so it fires with the next move. `/scene play` fires it now.")


def remove(play: Play, typed_name: str) -> None:
    """Remove a scene."""
    writer = Writer(play)
    scene = writer.named(typed_name)
    play.save_scene(scene.id, None)
    play.whisper(f"Removed the scene {strong(scene.name)}. `/gm undo` brings it back.")


def play_now(play: Play, typed_name: str) -> None:
    """Fire any scene at once."""
    scene = Writer(play).named(typed_name)
    if not scene.text:
        raise Refusal(f"{scene.name} has no text yet. `/scene add` with its name opens the form.")
    play.public.require_world()
    firing.fire(play, scene)


def set_text(play: Play, scene_id: int, name_token: str, text: str) -> None:
    """Take a scene's text from its form."""
    for scene in play.script.all(play.secret.story.edition):
        if (scene.id, token(scene.name)) == (scene_id, name_token):
            add(play, scene.name, text, Typed())
            return
    raise Refusal(f"That scene has been removed since its form opened. Its text was: {shorten(clean(text), 800)}")
