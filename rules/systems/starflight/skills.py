"""Starflight's skills."""

from rules.core import Scale, Skill, Station


def _percentile(name: str, station: Station | None = None, meaning: str = "Whole d% modifier.") -> Skill:
    return Skill(name, int, meaning, -100, 300, station=station, scale=Scale.PERCENTILE)


VEHICLE_PILOTING = _percentile("vehicle_piloting", Station.NAVIGATOR)
STEALTH = _percentile("stealth", Station.NAVIGATOR)
ORIENTATION = _percentile("orientation", Station.NAVIGATOR)
METEOROLOGY = _percentile("meteorology")
GEOLOGY = Skill("geology", int, "Raw score. Each point adds 0.1 m³ to a deposit.", 0, 300)
BIOLOGY = _percentile("biology")
ARCHAEOLOGY = _percentile("archaeology")
QUANTUM_MECHANICS = _percentile("quantum_mechanics", meaning="Whole d% modifier, for teleporting.")


VEHICLE_TECHNOLOGY = _percentile("vehicle_technology", meaning="Whole d% modifier, for sizing up vehicles.")
ANTHROPOLOGY = _percentile("anthropology", meaning="Whole d% modifier, for sizing up people on foot.")
