"""The scores that a spike drill uses."""

from rules.core import Scale, Skill, Station

SWN_NAVIGATION = Skill(
    "swn_navigation",
    int,
    "Navigation level for spike drills, or -1 if untrained.",
    -5,
    20,
    station=Station.NAVIGATOR,
    scale=Scale.TWO_DICE,
    flies=True,
)
SWN_INTELLIGENCE = Skill("swn_intelligence", int, "Intelligence modifier for spike drills.", -5, 20)
