"""Write a sentence of scenery for an hour in which nothing happens. It uses only public facts, and no dice."""

from collections.abc import Sequence

from rules.campaign import PublicState
from rules.campaign.ice import ice_travel
from rules.campaign.planets.terrain import OPEN_SEA, SEA_ICE, SHALLOWS, SHORE
from rules.campaign.transit.weather import terrain_source
from rules.core import HOUR
from rules.systems.starflight.terms import Climate, Mode, Sky, Surface, Warmth

Grounds = Sequence[Sequence[str]]  # three groups of phrases, from the easiest terrain to the hardest

_SKIES = {  # each has to suit land, sea and air alike
    Sky.CLEAR: ("Under an empty sky", "In clear air", "In fair weather", "With nothing but sky overhead"),
    Sky.OVERCAST: ("Under low grey cloud", "In flat, shadowless light", "Under a lid of cloud"),
    Sky.MISTY: ("With mist hanging all around", "Amid drifting mist"),
    Sky.HAZY: ("With the horizon lost in haze", "Under a hazy sky"),
    Sky.FOGGY: ("Feeling its way in the fog", "Half blind in the fog"),
    Sky.SNOWING: ("With snow falling steadily", "White with fresh snow", "Amid whirling snowflakes"),
    Sky.RAINING: ("With rain coming down", "In steady rain", "Streaming with rain"),
    Sky.THUNDERSTORM: ("With thunder breaking overhead",),
    Sky.HAILING: ("With hail hammering down",),
    Sky.ELECTRICAL_STORM: ("With lightning striking all around",),
    Sky.WINDSTORM: ("In a screaming wind",),
}
_AIRLESS = ("Under a black sky", "In perfect silence", "Among knife-edged shadows", "With no air to soften the light")
_AIRLESS_WITH_WEATHER = ("Under an empty sky", "With nothing but sky overhead")  # these say nothing of the air
_VERBS = {  # from the easiest terrain to the hardest
    Mode.LAND: ("rolls", "jolts", "crawls"),
    Mode.SEA: ("cruises", "ploughs", "wallows"),
    Mode.AIR: ("flies", "bucks", "battles"),
    Mode.FOOT: ("strides", "trudges", "struggles"),
}
_ROCK = (
    ("across a stony plain", "over bare, level rock", "between low gravel ridges"),
    ("through a boulder field", "over worn ridges", "across loose scree"),
    ("through a maze of canyons", "over shattered crags", "along the foot of a cliff"),
)
_ICE = (
    ("over level, frozen ground", "across a sheet of blue ice", "along a frozen valley"),
    ("over ridges of frost", "through frost-split rubble", "across a cracked icefield"),
    ("between walls of ice", "among leaning towers of ice", "up a broken glacier"),
)
_LAVA = (
    ("over cooled black glass", "across a plain of ash", "along an old lava flow"),
    ("between glowing vents", "over a brittle crust", "through heaps of clinker"),
    ("beside a river of lava", "between glowing fissures", "past a spitting volcano"),
)
_CLOUD = (
    ("above a floor of cloud", "along a pale band of vapour"),
    ("between towers of cloud", "across the edge of a jet stream"),
    ("round the rim of a vortex", "through tearing updraughts"),
)
_WET = (
    ("over wide silt flats", "along a river bank", "down a long, shallow valley"),
    ("from one ford to the next", "over gullied slopes", "round the edge of a bog"),
    ("through flooded ravines", "up slopes of sliding mud", "along a crumbling gorge"),
)
_LUSH = (
    ("through waving growth", "over a living carpet", "past stands of strange fronds"),
    ("through dense thickets", "over a mat of roots", "beneath a dripping canopy"),
    ("through a wall of tangled stems", "over fallen trunks", "through sucking swamp"),
)
_WAVES = (
    ("over a long, slow swell", "over low waves", "with the current"),
    ("through a short chop", "against the current", "through a cross sea"),
    ("through breaking seas", "among reefs", "through a tide race"),
)
_UNDESCRIBED = (("on",),) * 3  # as in "rolls on"
_MIN_LUSH_BIO = 60  # the bio rating from which a world is overgrown
_HOURS_PER_LANDSCAPE = 4  # how often the map's kind of country is named, on land


def _pick(phrases: Sequence[str], number: int) -> str:
    return phrases[number % len(phrases)]


def _grounds(public: PublicState, hour: int) -> Grounds:
    """Return the phrases that are true of the party's surroundings. Nothing flows or grows without air and warmth."""
    world = public.require_world()
    survey = world.survey
    mode = public.party.mode
    source = terrain_source(public)
    if survey.surface is Surface.GAS:
        return _CLOUD if mode is Mode.AIR else _UNDESCRIBED
    if mode is Mode.AIR or source.ground(public):  # the ground is far below, or has a sentence of its own
        return _UNDESCRIBED
    has_water = bool(world.uwp.digit("hydrographics")) and survey.surface is not Surface.MOLTEN
    warmth = ice_travel.warmth_at(public, public.require_ground())
    is_icy = survey.surface is Surface.FROZEN or (has_water and (warmth is Warmth.COLD or source.is_frozen(public)))
    is_wet = has_water and not (is_icy or world.is_airless)
    if mode is Mode.SEA:
        return _WAVES if is_wet else _UNDESCRIBED
    if is_icy:
        return _ICE
    if is_wet and warmth is Warmth.WARM:
        if survey.bio >= _MIN_LUSH_BIO and hour % 2:
            return _LUSH
        if survey.surface is Surface.LIQUID:
            return _WET
    return _LAVA if survey.surface is Surface.MOLTEN else _ROCK


def _describe_progress(public: PublicState, hour: int) -> str:
    """Return how the party moves and over what, as in "rolls across a stony plain"."""
    party = public.party
    terrain, weather = party.conditions
    difficulty = terrain.rank // 3  # 0 for easy, 1 for moderate or difficult, and 2 for the worst
    verb = _VERBS[party.mode][max(difficulty, weather.severity.is_bad)]
    landscape = terrain_source(public).landscape(public)
    is_afloat = landscape in (SHALLOWS, OPEN_SEA)
    if landscape and party.mode is Mode.AIR:
        return f"{verb} over {landscape}"
    if landscape and party.mode is Mode.SEA and not is_afloat:
        return "is hauled overland"
    if landscape == SHORE:
        return f"{verb} along {landscape}"
    if landscape == SEA_ICE or (is_afloat and party.mode is Mode.LAND):  # only a hovercraft is both afloat and on land
        return f"{'skims' if is_afloat else verb} across {landscape}"
    if landscape and not hour % _HOURS_PER_LANDSCAPE:
        return f"{verb} across {landscape}"
    return f"{verb} {_pick(_grounds(public, hour)[difficulty], hour + hour // 6)}"


def describe_quiet_hour(public: PublicState) -> str:
    """Describe the party on its way, picking phrases by the world, the terrain, the weather and the clock."""
    party = public.party
    sky = party.conditions[1].sky
    hour = public.clock // HOUR
    world = public.require_world()
    skies: Sequence[str] = _SKIES[sky]
    if world.is_airless and sky is Sky.CLEAR:
        skies = _AIRLESS if world.survey.weather is Climate.NONE else _AIRLESS_WITH_WEATHER
    who = f"the {party.vehicle.name}" if party.ride else "the party"
    return f"{_pick(skies, hour + hour // 12)}, {who} {_describe_progress(public, hour)}."  # the skip varies the cycle
