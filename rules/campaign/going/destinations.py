"""Set, change and clear the crew's destination, and keep it up to date with the charts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rules.campaign import Button, Emphasis, Play, PublicState, atlas
from rules.campaign.going import legs, route_text, routing
from rules.campaign.going.advice import LATE_WARNING, Advice
from rules.campaign.going.route_choice import choose_route
from rules.campaign.going.state import Destination, Preference
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds import discovery
from rules.campaign.worlds.locations import has_reached, is_heading_elsewhere, match_name_ignoring_the
from rules.campaign.worlds.state import Chart, World
from rules.core import NotNow, Refusal, Tables, bold, did_you_mean, fold_name, match_name, quoted
from rules.systems.starflight.grid import distance_km

_MAX_NAMES_COMPARED = 1500  # when suggesting a correction for a misspelling
_WORDS_FOR_NO_DESTINATION = ("off", "none", "nowhere", "clear")


def _find_site(play: Play, world: World, typed: str) -> str | None:
    """Return the full name of the site that was typed, if any. A GM who names a hidden site reveals it."""
    hidden = {site.name: site for site in world.dossier.sites} if play.actor.is_gm else {}
    chart = world.chart if play.actor.is_gm else world.known
    name = match_name_ignoring_the(typed, [*chart.places, *hidden])
    if name in hidden:
        discovery.reveal_site(play, world, hidden[name])
    return name


def _parse_destination(play: Play, typed: str) -> tuple[World, str | None]:
    """Return the world and any site that the text names. It can be a site here, a world, or `Wreck on Rime`."""
    here = play.find_world(None)
    if site := _find_site(play, here, typed):
        return here, site
    if atlas.search(play.atlas, typed, as_gm=play.actor.is_gm):
        return play.find_world(typed), None
    for separator in re.finditer(r"(?i)\s+on\s+|,\s*", typed):
        site_name = typed[: separator.start()]
        world_name = typed[separator.end() :]
        if atlas.search(play.atlas, world_name, as_gm=play.actor.is_gm):
            world = play.find_world(world_name)
            if site := _find_site(play, world, site_name):
                return world, site
            raise Refusal(f"{world.chart.name} has no known site called {quoted(site_name)}.")
    nearest = play.stars().nearest_first(here.chart.hex)[:_MAX_NAMES_COMPARED]
    hint = did_you_mean(typed, [*here.chart.places, *(star.name for _, star in nearest)])
    raise Refusal(
        f"The crew knows of no world called {quoted(typed)}, and of no such site on {here.chart.name}.{hint} "
        "To go to a site on another world, give both names, such as `Wreck on Rime`."
    )


def _report_routes(play: Play, destination: Destination) -> None:
    if choice := choose_route(play.public, play.tables.for_players(), play.stars, destination):
        for line in route_text.route_lines(play.public, choice, is_taken=True):
            play.narrate(line)
    elif destination.world_id != play.world.id and not (play.world.hex and destination.world_id in play.stars().by_id):
        play.narrate(
            f"{play.world.name} and {destination.world_name} are not on the same star map, "
            "so you will be asked for the distance when the ship jumps."
        )


def set_destination(play: Play, world_id: int, site: str | None = None, preference: Preference | None = None) -> None:
    """Set the destination, or refuse if there is no route to it."""
    play.require_crew()
    chart = play.known_world(world_id).chart
    destination = _with_chart_details(Destination(world_id, chart.name, site, preference, by_crew=True), chart)
    if destination is None:
        raise NotNow(f"{site} is no longer on the charts.")
    previous = play.public.destination
    if has_reached(play.public, destination):
        raise NotNow(f"The party is already {f'at {site}' if site else f'on {destination}'}.")
    if previous and previous.is_at(destination) and preference in (None, previous.preference):
        raise NotNow(f"The crew is already heading for {destination}.")
    play.public.destination = destination
    play.report(f"{play.name} sets the crew's destination: {bold(destination)}.")
    _report_routes(play, destination)
    if is_heading_elsewhere(play.public):
        play.narrate("The party is still on a trip to somewhere else. `/transit stop` ends that trip.")


def switch_route(play: Play, preference: Preference) -> None:
    play.require_crew()
    destination = play.public.destination
    if destination is None:
        raise NotNow("The crew has no destination yet. Name one with `/travel to:`, or pick one from the menu.")
    if not routing.find_routes(play.public, play.tables.for_players(), play.stars(), destination.world_id):
        raise NotNow(f"There is no choice of routes, because the way to {destination} has no jump on the star map.")
    if destination.preference is preference:
        raise NotNow(f"The crew is already going the {preference} way.")
    play.public.destination = destination = replace(destination, preference=preference, by_crew=True)
    play.report(f"{play.name} picks the {bold(preference.words)} way to {destination}.")
    _report_routes(play, destination)


def drop_destination(play: Play) -> None:
    play.require_crew()
    if play.public.destination is None:
        raise NotNow("The crew has no destination to cancel.")
    play.report(f"The crew is no longer heading for {play.public.destination}.")
    play.public.destination = None


def travel(play: Play, to: str | None, preference: Preference | None = None) -> None:
    """Handle `/travel`, which takes a destination, a preference, or both."""
    if to is None:
        assert preference
        switch_route(play, preference)
    elif fold_name(to) in _WORDS_FOR_NO_DESTINATION and not atlas.search(play.atlas, to, as_gm=False):
        drop_destination(play)
    else:
        play.require_crew()
        world, site = _parse_destination(play, to)
        discovery.reveal_world(play, world)
        set_destination(play, world.chart.id, site, preference)


def _switch_route_button(
    public: PublicState, tables: Tables, stars: GetStarMap, destination: Destination
) -> Button | None:
    """Return a button for whichever of the safest and the quickest route is not being taken."""
    choice = choose_route(public, tables, stars, destination)
    if choice is None:
        return None
    for preference, route in ((Preference.SAFEST, choice.safest), (Preference.QUICKEST, choice.quickest)):
        if route != choice.taken:
            advice = Advice(public, tables, stars)
            is_late = advice.misses_avoidable_deadline(advice.timetable.best(destination, route.minutes))
            terms = LATE_WARNING if is_late else "", *route_text.figures(public, route)
            move = partial(switch_route, preference=preference)
            return Button(f"way_{preference}", f"Go the {preference} way", move, terms=terms)
    return None


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if public.destination is None:
        return
    with suppress(Refusal):
        if legs.LEAVING.are_met(public) and (switch := _switch_route_button(public, tables, stars, public.destination)):
            yield switch
    yield Button("nowhere", "Cancel the destination", drop_destination, Emphasis.SECONDARY)


def _with_chart_details(destination: Destination, chart: Chart) -> Destination | None:
    """Return a destination with its names and distance from the chart, or None if its site is not there."""
    if destination.site is None:
        return replace(destination, world_name=chart.name)
    site = match_name(destination.site, chart.places)
    if site is None:
        return None
    km = round(distance_km(chart.port, chart.places[site], chart.survey.gravity), 1)
    return replace(
        destination, world_name=chart.name, site=site, km_from_port=km, trek_minutes=chart.trek_minutes(site)
    )


def _as_now_charted(play: Play, destination: Destination) -> Destination | None:
    """Return a destination as the charts now have it, or None if the GM has removed or hidden the place."""
    if destination.world_id == play.world.id:
        return _with_chart_details(destination, play.world)
    star = play.stars().by_id.get(destination.world_id)
    has_distance = destination.site is None or destination.km_from_port is not None
    if star and has_distance and destination.world_id not in play.changed_worlds:
        return replace(destination, world_name=star.name)
    try:
        return _with_chart_details(destination, play.known_world(destination.world_id).chart)
    except Refusal:
        return None


def refresh_and_clear_if_reached(play: Play) -> None:
    """Update the crew's and the jobs' destinations from the charts. Clear the crew's if it is reached or removed."""
    jobs = play.public.jobs
    for index, job in enumerate(jobs):
        if job.to and (to := _as_now_charted(play, job.to)) != job.to:
            jobs[index] = replace(job, to=to)
    if (destination := play.public.destination) is None:
        return
    updated = play.public.destination = _as_now_charted(play, destination)
    if updated is None:
        play.report(f"{destination} is no longer on the charts, so the crew has no destination.")
    elif has_reached(play.public, updated):
        play.public.destination = None
