"""The four steps that give a stretch of ground and its snow, and how hard that is to cross."""

from dataclasses import dataclass

from rules.core import Referee
from rules.systems.iceworld import book
from rules.systems.iceworld.book import Centimetres, Depth, Gait, General, Local, Season, Zone

WALKING_HOURS_PER_ROLL = 8
PERMAFROST_DIGGING = 3
HARDEST = 7
SPOTTY_UNDER_CM = 0.25
DEEP_OVER_CM = 8
_LANDSCAPES = {
    Local.TUNDRA: "flat, treeless tundra",
    Local.PERMAFROST: "a level plain of permafrost",
    Local.WILDERNESS: "rolling wilderness",
    Local.RUGGED: "rugged, broken ground",
    Local.MOUNTAINOUS: "steep mountain country",
    Local.TEMPORARY_ICE: "a frozen lake",
    Local.SHELF_ICE: "a shelf of coastal ice",
    Local.PACK_ICE: "creaking pack ice",
    Local.OPEN_WATER: "black open water",
}
_AIRLESS_LANDSCAPES = _LANDSCAPES | {  # where nothing has ever grown, flowed or made a sound
    Local.TUNDRA: "a flat, frozen plain",
    Local.WILDERNESS: "rolling, frozen wasteland",
    Local.TEMPORARY_ICE: "a smooth sheet of ice",
    Local.SHELF_ICE: "a shelf of ancient ice",
    Local.PACK_ICE: "a jumble of ice blocks",
}


@dataclass(frozen=True, slots=True)
class Region:
    zone: Zone
    general: General = General.OPEN
    season: Season = Season.WINTER
    is_named: bool = False  # the GM chose the general terrain
    is_airless: bool = False  # so that nothing on it is ever liquid

    def __str__(self) -> str:
        return f"{self.zone.words} region, {self.general.words} terrain, in {self.season}"

    @property
    def thaws(self) -> bool:
        return self.season is Season.SUMMER and self.zone is not Zone.ARCTIC and not self.is_airless


@dataclass(frozen=True, slots=True)
class Ground:
    local: Local
    snow_cm: Centimetres = 0
    wet: bool = False
    hard_pack: bool = False

    def describe(self, *, is_airless: bool) -> str:
        """Return a phrase for the ground and its snow."""
        landscape = (_AIRLESS_LANDSCAPES if is_airless else _LANDSCAPES)[self.local]
        if self.depth is None:
            return landscape + ("" if self.local is Local.OPEN_WATER else ", bare of snow")
        kind = "wet snow" if self.wet else "powder snow"
        cover = f"with patches of {kind}" if self.depth is Depth.SPOTTY else f"under {self.depth} {kind}"
        return f"{landscape}, {cover}{' on a hard-packed base' if self.hard_pack else ''}"

    @property
    def depth(self) -> Depth | None:
        if not (self.snow_cm or self.hard_pack):
            return None
        if self.snow_cm < SPOTTY_UNDER_CM:
            return Depth.SPOTTY
        return Depth.DEEP if self.snow_cm > DEEP_OVER_CM else Depth.SHALLOW

    def after(self, drift_cm: float) -> "Ground":
        """This ground once so much snow has fallen on it or, if negative, melted from it."""
        if not drift_cm or self.local is Local.OPEN_WATER:
            return self
        snow_cm = round(min(max(self.snow_cm + drift_cm, 0), 1000), 2)
        return Ground(self.local, snow_cm, self.wet or drift_cm < 0, self.hard_pack)


def roll_ground(referee: Referee, region: Region) -> Ground:
    """Roll a stretch of ground and its snow."""
    throw = referee.roll(book.ICE_TERRAIN)
    local = referee.look_up(book.LOCAL_TERRAIN, region.zone, region.general, throw.total).terrain
    if local is Local.TEMPORARY_ICE and region.thaws:
        local = Local.WILDERNESS
    if local is Local.OPEN_WATER and region.is_airless:
        local = Local.PACK_ICE
    referee.working(throw, "Local terrain", f" → {local.words}")
    if local is Local.OPEN_WATER or not _has_cover(referee, region):
        return Ground(local)
    chill = referee.look_up(book.CHILL, region.zone, region.season)
    kind, depth, pack = (referee.roll(roll) for roll in (book.SNOW_TYPE, book.SNOW_DEPTH, book.HARD_PACK))
    snow_cm = referee.look_up(book.DEPTHS, local, depth.total).centimetres
    is_wet = kind.total <= chill.wet and not region.is_airless
    ground = Ground(local, snow_cm, is_wet, pack.total <= chill.hard_pack)
    referee.working(kind, "Snow type", " → wet" if ground.wet else " → powder")
    referee.working(depth, "Snow depth", f" → {snow_cm:g} cm")
    referee.working(pack, "Hard pack", " → yes" if ground.hard_pack else " → none")
    return ground


def snow_chance(referee: Referee, region: Region, cloud: int) -> int:
    """How likely the ground is to be under snow."""
    chill = referee.look_up(book.CHILL, region.zone, region.season)
    return max(0, min(referee.look_up(book.CLOUD_CHANCE, cloud).snow_chance + chill.snow_chance, 100))


def _has_cover(referee: Referee, region: Region) -> bool:
    cloud = referee.roll(book.CLOUD)
    chance = snow_chance(referee, region, cloud.total)
    referee.working(cloud, "Cloud", f" → {chance}% chance of snow")
    cover = referee.roll(book.SNOW_COVER)
    referee.working(cover, "Snow cover", " → yes" if cover.total <= chance else " → none")
    return cover.total <= chance


def grade(referee: Referee, ground: Ground, gait: Gait, region: Region) -> int:
    """The going, from 0 (easiest) to 7."""
    steps: int = getattr(referee.look_up(book.GOING, ground.local), gait)
    on_the_ground = gait in (Gait.WALKERS, Gait.WHEELS)
    feels_snow = on_the_ground or (gait is Gait.HOVERCRAFT and ground.local in (Local.RUGGED, Local.MOUNTAINOUS))
    if ground.depth and feels_snow:
        snow = referee.look_up(book.SNOW_GOING, ground.depth)
        steps += (snow.wet if ground.wet else snow.powder) + snow.on_hard_pack * ground.hard_pack
    marshy = on_the_ground and ground.local is Local.TUNDRA and region.thaws
    return max(0, min(steps + marshy, HARDEST))
