"""Everything that happens automatically after a move, in the order in which it happens."""

from rules.campaign import Play
from rules.campaign.adventures import closed_sites, lifecycle
from rules.campaign.cargo import purse
from rules.campaign.crew import health
from rules.campaign.encounters import biology, discoveries
from rules.campaign.going import advice, dead_ends, destinations, job_order
from rules.campaign.memory import recording
from rules.campaign.offers import boards, leads, postings, signals
from rules.campaign.party import supplies
from rules.campaign.scenes import event_triggers, open_jobs, passed_sites, place_triggers, scene_choices
from rules.campaign.ship import flying, gm_help, life_support
from rules.campaign.transit import hour, trips
from rules.campaign.worlds import site_scenes


def run(play: Play) -> None:
    """Apply all the consequences of a move. Each phase sees what the earlier ones did."""
    _settle_move(play)
    _fire_scenes(play)
    _settle_scenes(play)
    _update_jobs_and_destination(play)
    _update_offers(play)
    dead_ends.update(play)


def _settle_move(play: Play) -> None:
    """Apply the direct results of the move to the trip, the purse, the ship and the crew."""
    site_scenes.move_scenes_on_changed_worlds(play)
    hour.close_if_done(play)
    trips.clear_set_out_turn(play)
    purse.charge_upkeep(play)
    biology.forget_unseen_species(play)
    life_support.update_emergency(play)
    gm_help.collect_crew_left_behind(play)
    health.update_casualties(play)
    flying.describe_new_world(play)
    recording.record_visit(play)


def _fire_scenes(play: Play) -> None:
    """Fire the scenes that the move has triggered, and then those that follow from them."""
    event_triggers.fire_for_events(play)
    hour.halt_for_scene(play)  # must come before the next line, since it decides where the party stops
    place_triggers.fire_where_party_stopped(play)
    scene_choices.refresh_open_choice(play)  # must come before follow-ups, since a withdrawn choice frees other scenes
    event_triggers.fire_follow_ups(play)


def _settle_scenes(play: Play) -> None:
    """Apply the results of the scenes just fired, which can stop a trip, pass time, spend money or reveal sites."""
    hour.halt_for_scene(play)
    purse.charge_upkeep(play)
    scene_choices.refresh_open_choice(play)
    scene_choices.drop_set_aside_if_settled(play)
    passed_sites.drop_revealed(play)
    supplies.redistribute(play)
    discoveries.pay_bounties(play)


def _update_jobs_and_destination(play: Play) -> None:
    """Work out where each job now leads, where the crew is going, and whether each job can still be finished."""
    open_jobs.update_job_destinations(play)
    destinations.refresh_and_clear_if_reached(play)
    job_order.choose_next_job(play)
    advice.clear_just_flown(play)
    open_jobs.check_open_jobs(play)
    lifecycle.update_ice_if_needed(play)
    closed_sites.update(play)


def _update_offers(play: Play) -> None:
    """Update the job boards and the leads, and scan a newly reached world for a signal."""
    postings.drop_stale(play)
    boards.update_boards(play)
    leads.update_leads(play)
    signals.update_signal(play)
