"""Starflight's skills."""

from rules.core import Scale, Skill, Station


def _percentile(name: str, station: Station | None = None, meaning: str = "Total bonus to d% rolls.") -> Skill:
    return Skill(name, int, meaning, -100, 300, station=station, scale=Scale.PERCENTILE)


VEHICLE_PILOTING = _percentile("vehicle_piloting", Station.NAVIGATOR)
STEALTH = _percentile("stealth", Station.NAVIGATOR)
ORIENTATION = _percentile("orientation", Station.NAVIGATOR)
METEOROLOGY = _percentile("meteorology")
GEOLOGY = Skill("geology", int, "Skill score. Each point adds 0.1 m³ to a mineral find.", 0, 300)
BIOLOGY = _percentile("biology")
ARCHAEOLOGY = _percentile("archaeology")
QUANTUM_MECHANICS = _percentile("quantum_mechanics", meaning="Total bonus to d% rolls to teleport.")


VEHICLE_TECHNOLOGY = _percentile("vehicle_technology", meaning="Total bonus to d% rolls to size up vehicles.")
ANTHROPOLOGY = _percentile("anthropology", meaning="Total bonus to d% rolls to size up people on foot.")
