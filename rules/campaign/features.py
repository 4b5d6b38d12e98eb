"""The one list of features. Buttons appear in this order."""

from rules.campaign import Feature
from rules.campaign.encounters import biology, fights, finds, meetings
from rules.campaign.ice import hazards
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises, forks
from rules.campaign.party import vehicles
from rules.campaign.scenes import firing, moments, passed_sites
from rules.campaign.ship import flying, hits, repairs
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour, trip_buttons

FEATURES = (
    Feature(finds.buttons, [finds.FIND]),
    Feature(courses.buttons),
    Feature(trip_buttons.buttons, after_move=hour.carry_on),
    Feature(teleporting.buttons, [teleporting.DISASTER]),
    Feature(vehicles.buttons),
    Feature(flying.buttons, [hits.BUMP, hits.CRITICAL]),
    Feature(cruises.buttons),
    Feature(jumping.buttons),
    Feature(starfalls.buttons, [starfalls.MISJUMP], starfalls.unsettled_starfall, starfalls.agenda),
    Feature(drills.buttons, [drills.MISHAPS]),
    Feature(biology.buttons, after_move=biology.forget_those_gone),
    Feature(repairs.buttons, [repairs.LIFE_SUPPORT], after_move=repairs.drop_settled_alarm),
    Feature(choices=[forks.FORK]),
    Feature(choices=[hazards.PERIL]),
    Feature(choices=[meetings.MEETING], gm_buttons=meetings.gm_buttons, agenda=meetings.agenda),
    Feature(choices=[fights.FIGHT], gm_buttons=fights.amendments),
    Feature(choices=[firing.INTERLUDE], after_move=moments.after_move),
    Feature(gm_buttons=passed_sites.gm_buttons, agenda=passed_sites.agenda, after_move=passed_sites.drop_revealed),
)
CHOICE_TYPES = {kind.subject: kind for feature in FEATURES for kind in feature.choices}
