"""Traveller's skills."""

from rules.core import Skill, Station

PILOT = Skill("pilot", int, "Traveller Pilot skill.", -5, 20, station=Station.PILOT)
SCOUT = Skill("scout", bool, "Whether they are a Scout, for +1 to land.", 0, 1)
