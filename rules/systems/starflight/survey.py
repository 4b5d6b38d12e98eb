"""What a scan from orbit tells of a world."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core import Name, Percent
from rules.systems.starflight.terms import Climate, Surface, Temperature, Warmth

LIGHTEST_G = 0.01
HEAVIEST_G = 100
Lithosphere = Annotated[tuple[Name, ...], Field(min_length=1, max_length=3)]
_WARMTH = list(Warmth)


@dataclass(frozen=True, slots=True)
class Survey:
    surface: Surface
    gravity: Annotated[float, Field(ge=LIGHTEST_G, le=HEAVIEST_G)]
    weather: Climate
    temperature: tuple[Temperature, Temperature]  # coldest, hottest
    bio: Percent
    minerals: Percent
    lithosphere: Lithosphere

    def temperature_at(self, latitude: float) -> Temperature:
        """The temperature at a latitude, which is hottest at the equator."""
        coldest, hottest = self.temperature
        bands = abs(hottest.rank - coldest.rank) + 1
        return hottest.step(-min(int(abs(latitude) * bands / 90), bands - 1))

    def warmth_at(self, latitude: float) -> Warmth:
        return _WARMTH[self.temperature_at(latitude).rank // 2]
