"""Traveller's skills."""

from rules.core import Scale, Skill, Station

PILOT = Skill("pilot", int, "Traveller Pilot skill.", -5, 20, station=Station.PILOT, scale=Scale.TWO_DICE, flies=True)
SCOUT = Skill("scout", bool, "Whether they are a Scout, for +1 to land.", 0, 1)
