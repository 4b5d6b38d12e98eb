"""Surveying a world from the ship, and the leads that this finds. A lead is an offer that never expires."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, Needs, Play, PublicState, short_hash
from rules.campaign.adventures.state import OfferKind
from rules.campaign.book import Figure
from rules.campaign.offers import boards, fitness, postings, screening, sources
from rules.campaign.offers.state import Board, Posting
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_no_trip, require_not_lost
from rules.campaign.planets import map_generation
from rules.campaign.setup.state import Jobs
from rules.campaign.ship.checks import require_aboard, require_no_ship_choice
from rules.campaign.stars import GetStarMap, star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import STARPORT
from rules.core import HOUR, NotNow, Tables, bold, count_of, duration
from rules.systems.starflight.terms import Surface

MENU = "Leads here"
_SURVEY_MINUTES = HOUR


def _require_sensors(public: PublicState) -> None:
    has_surface = public.require_world().survey.surface is not Surface.GAS
    if public.settings.jobs is Jobs.OFF or not (has_surface and (public.ship.at or is_in_orbit(public))):
        raise NotNow("There is no ground here for the ship's sensors to survey.")


def _require_unsurveyed(public: PublicState) -> None:
    world = public.require_world()
    if world.id in public.offers.surveyed or world.id in public.offers.leads:
        raise NotNow(f"{world.name} has already been surveyed.")


_AT_THE_SENSORS = (require_no_trip, require_not_lost, require_no_ship_choice, require_aboard, _require_sensors)
_TO_SURVEY = Needs(_require_unsurveyed, *_AT_THE_SENSORS, clock=True)
_TO_PICK = Needs(*_AT_THE_SENSORS, postings.require_room)


def _length_and_risk(lead: Posting) -> str:
    return f"{lead.where}, risky to reach" if lead.is_risky else lead.where


def survey(play: Play) -> None:
    """Spend an hour finding one lead, and one more for each of the world's two ratings that is high."""
    play.advance_story(_TO_SURVEY)
    map_generation.roll_map_if_due(play)
    time_passing.advance(play, _SURVEY_MINUTES)
    world = play.world
    ratings = (world.survey.bio, world.survey.minerals)
    count = 1 + sum(rating >= play.house_figure(Figure.LEAD_PERCENT) for rating in ratings)
    drawn = screening.draw(play, sources.roll_order(play, OfferKind.SURVEY), count)
    leads = [postings.post(play, fit) for fit in drawn]
    play.public.offers.leads[world.id] = Board(play.public.clock, leads, was_bare=not leads)
    play.title(f"A survey of {world.name}")
    if not leads:  # The world can be surveyed again, on another visit or once the GM has added a lead.
        play.report("An hour at the sensors turns up nothing worth the journey.")
        return
    play.public.offers.surveyed[world.id] = [lead.terms.title for lead in leads]
    play.announce(f"An hour at the sensors turns up {count_of(len(leads), 'lead')} on {world.name}.")
    for lead in leads:
        play.report(f"{bold(lead.terms.title)} ({_length_and_risk(lead)}){f': {lead.hook}' if lead.hook else '.'}")


def update_leads(play: Play) -> None:
    """Post the leads that are left on a surveyed world, when the ship comes back to it."""
    offers = play.public.offers
    titles = offers.surveyed.get(play.world.id) if play.public.world else None
    if titles and play.world.id not in offers.leads and play.notes and _TO_PICK.are_met(play.public):
        leads = postings.post_again(play, OfferKind.SURVEY, titles)
        offers.leads[play.world.id] = Board(play.public.clock, leads, was_bare=not leads)
        if leads:
            play.narrate(f"The crew's survey of {play.world.name} has {bold(count_of(len(leads), 'lead'))} left.")


def _is_idle(public: PublicState) -> bool:
    return not (public.destination or public.jobs)


def _is_survey_advised(public: PublicState, tables: Tables) -> bool:
    """Return whether an idle crew should survey a world that it can land on. Near a board, only a rich one will do."""
    world = public.require_world()
    star = star_of(world)
    if public.settings.jobs is not Jobs.ALL or not _is_idle(public):
        return False
    if boards.has_jobs_here(public):
        return bool(world_text.riches(star))
    return bool(public.ship.at) or fitness.can_visit(public, tables, star, at_port=STARPORT in world.places)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to survey, or the menu of leads. A crew that is on its way somewhere finds them on `/status`."""
    emphasis = Emphasis.SECONDARY if public.destination else Emphasis.PLAIN
    if _TO_SURVEY.are_met(public):
        emphasis = Emphasis.HIGHLIGHT if _is_survey_advised(public, tables) else emphasis
        yield Button("survey", "Survey", survey, emphasis, minutes=_SURVEY_MINUTES, terms=(duration(_SURVEY_MINUTES),))
    board = public.offers.leads.get(public.require_world().id)
    if board is None or not _TO_PICK.are_met(public):
        return
    pick = partial(postings.pick, needs=_TO_PICK)
    advised = next((lead for lead in board.postings if not (lead.is_opened or lead.is_risky)), None)
    has_other_call = boards.has_jobs_here(public) or (is_in_orbit(public) and STARPORT in public.require_world().places)
    if advised and _is_idle(public) and not has_other_call:
        title = advised.terms.title
        yield Button(
            f"follow{short_hash(title)}",
            "Look into a lead",
            partial(pick, title=title),
            Emphasis.HIGHLIGHT,
            terms=(title, advised.where),
        )
    for lead in board.postings:
        title = lead.terms.title
        label = f"{title} · {_length_and_risk(lead)}"
        detail = lead.hook or f"On {public.require_world().name}"
        yield Button(f"lead{short_hash(title)}", label, partial(pick, title=title), emphasis, menu=MENU, detail=detail)
