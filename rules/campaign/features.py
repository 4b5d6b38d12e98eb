"""The one list of features. Buttons appear in this order."""

from rules.campaign import Feature, memos
from rules.campaign.cargo import purse
from rules.campaign.crew import health
from rules.campaign.encounters import biology, fights, finds, meetings
from rules.campaign.ice import hazards, regions
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises, forks
from rules.campaign.party import supplies, vehicles
from rules.campaign.scenes import firing, passed_sites, triggers
from rules.campaign.setup import games
from rules.campaign.ship import flying, fuel, hits, life_support, orbit, repairs, rescue, stuck, tows
from rules.campaign.teleports import teleporting
from rules.campaign.trade import markets
from rules.campaign.transit import hour, trip_buttons, waiting

FEATURES = (
    Feature(games.buttons, needs_world=False),
    Feature(finds.buttons, [finds.FIND]),
    Feature(courses.buttons),
    Feature(trip_buttons.buttons, after_move=hour.carry_on),
    Feature(teleporting.buttons, [teleporting.DISASTER]),
    Feature(markets.buttons, after_move=purse.charge_upkeep),
    Feature(vehicles.buttons),
    Feature(fuel.buttons),
    Feature(flying.buttons, [hits.BUMP, hits.CRITICAL]),
    Feature(cruises.buttons),
    Feature(jumping.buttons),
    Feature(starfalls.buttons, [starfalls.MISJUMP], starfalls.unsettled_starfall, starfalls.agenda),
    Feature(drills.buttons, [drills.MISHAPS]),
    Feature(biology.buttons, after_move=biology.forget_those_gone),
    Feature(repairs.buttons),
    Feature(tows.buttons, [stuck.MAROONED], after_move=stuck.take_stock),
    Feature(waiting.buttons),
    Feature(choices=[life_support.LIFE_SUPPORT], after_move=life_support.sound_the_alarm),
    Feature(gm_buttons=rescue.gm_buttons, agenda=rescue.agenda, after_move=rescue.pick_up),
    Feature(choices=[health.CASUALTY], after_move=health.take_stock),
    Feature(choices=[forks.FORK]),
    Feature(choices=[hazards.PERIL], gm_buttons=regions.gm_buttons, agenda=regions.agenda),
    Feature(choices=[meetings.MEETING], gm_buttons=meetings.gm_buttons, agenda=meetings.agenda),
    Feature(choices=[fights.FIGHT], gm_buttons=fights.amendments),
    Feature(after_move=orbit.after_move),
    Feature(choices=[firing.INTERLUDE], after_move=triggers.after_move),
    Feature(gm_buttons=passed_sites.gm_buttons, agenda=passed_sites.agenda, after_move=passed_sites.drop_revealed),
    Feature(after_move=supplies.share_out),
    Feature(gm_buttons=memos.gm_buttons, agenda=memos.agenda),
)
CHOICE_TYPES = {kind.subject: kind for feature in FEATURES for kind in feature.choices}
