"""The d20 skill and feat."""

from rules.core import Scale, Skill, Station

NAVIGATE = Skill("navigate", int, "d20 Navigate bonus.", -20, 100, station=Station.NAVIGATOR, scale=Scale.D20)
GUIDE = Skill("guide", bool, "Whether they have the Guide feat, for +2 to Navigate.", 0, 1, worth=2)
