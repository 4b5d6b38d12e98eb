"""The chapter's scales and kinds."""

from enum import auto

from rules.core import Term


class Surface(Term):
    LIQUID = auto()
    ROCK = auto()
    FROZEN = auto()
    MOLTEN = auto()
    GAS = auto()


class Climate(Term):
    """A world's global weather category."""

    NONE = auto()
    CALM = auto()
    MODERATE = auto()
    VIOLENT = auto()
    VERY_VIOLENT = auto()


class Temperature(Term):
    SUBARCTIC = auto()
    ARCTIC = auto()
    TEMPERATE = auto()
    TROPICAL = auto()
    SEARING = auto()
    INFERNO = auto()


class Warmth(Term):
    COLD = auto()
    WARM = auto()
    HOT = auto()


class Terrain(Term):
    EXTREMELY_EASY = auto()
    VERY_EASY = auto()
    EASY = auto()
    MODERATE = auto()
    DIFFICULT = auto()
    VERY_DIFFICULT = auto()
    EXTREMELY_DIFFICULT = auto()
    IMPOSSIBLE = auto()

    @property
    def adjective(self) -> str:
        """The word for it in a sentence. The rules let a party cross terrain that they call impossible."""
        return "barely passable" if self is Terrain.IMPOSSIBLE else self.words


class Severity(Term):
    CALM = auto()
    LIGHT = auto()
    HEAVY = auto()
    SEVERE = auto()

    @property
    def is_bad(self) -> bool:
        return self in (Severity.HEAVY, Severity.SEVERE)


class Front(Term):
    """A row of the weather table, which the temperature turns into one sky or another."""

    CLEAR = auto()
    CLOUD = "overcast_or_misty"
    HAZE = "hazy_or_foggy"
    LIGHT_FALL = "light_snow_or_rain"
    HEAVY_FALL = "heavy_snow_or_rain"
    STORM = "thunderstorm_or_hail"
    TEMPEST = "electrical_storm_or_windstorm"


class Sky(Term):
    CLEAR = auto()
    OVERCAST = auto()
    MISTY = auto()
    HAZY = auto()
    FOGGY = auto()
    SNOWING = auto()
    RAINING = auto()
    THUNDERSTORM = auto()
    HAILING = auto()
    ELECTRICAL_STORM = auto()
    WINDSTORM = auto()


class Mode(Term):
    LAND = auto()
    SEA = auto()
    AIR = auto()
    FOOT = auto()


class Rulings(Term):
    """Which side to take where the book's text and its worked example disagree."""

    TEXT = auto()
    EXAMPLE = auto()


class Counting(Term):
    REAL = auto()
    SIMPLE = auto()


class Lode(Term):
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    RARE = auto()
    ENDURIUM = auto()


class FindKind(Term):
    LIFEFORMS = auto()
    MINERALS = auto()
    CURIO = auto()
