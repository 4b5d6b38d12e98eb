"""Trimming the drills of a way, when nothing else would meet a job's deadline."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.campaign import Button, Emphasis, Public, Urgency
from rules.campaign.going import legs, ways
from rules.campaign.going.voyager import Hop, in_space
from rules.campaign.going.ways import Way
from rules.campaign.jumps import drills
from rules.campaign.navigation import courses
from rules.campaign.ship import damage
from rules.campaign.stars import Stars
from rules.core import Refusal, Tables
from rules.systems.spike.drill import Style

_MOST_TRIM = 3
_GOOD_ODDS = 0.7


def _trimmed(public: Public, tables: Tables, way: Way) -> Iterator[Way]:
    """The way with each of its drills trimmed by one, by two, and so on."""
    aboard = in_space(public, tables)
    most = _MOST_TRIM
    if public.settings.drill is Style.WRITTEN:
        most = min(most, courses.driller(aboard, tables).navigation)
    for trim in range(1, most + 1):
        hops = (Hop(*drills.odds(aboard, tables, stage.hexes, trim)) for stage in way.stages)
        yield Way(tuple(replace(stage, jump=hop, trim=trim) for stage, hop in zip(way.stages, hops, strict=True)))


def buttons(public: Public, tables: Tables, stars: Stars) -> Iterator[Button]:
    """Offer the least trim that would be in time, and lead with it if the odds are good."""
    job = public.leading_job
    if not (job and job.to and job.due is not None and legs.LEAVING.are_met(public)) or damage.crippling(public.ship):
        return
    left = job.due - public.clock
    with suppress(Refusal):
        found = ways.to(public, tables, stars(), job.to.world_id)
        if found is None or found.quickest.minutes <= left or found.quickest.stages[0].is_starfall:
            return
        way = next((each for each in _trimmed(public, tables, found.quickest) if each.minutes <= left), None)
        if way and legs.can_begin(public, way):
            emphasis = Emphasis.MAIN if way.chance >= _GOOD_ODDS else Emphasis.PLAIN
            yield replace(legs.next_leg(public, found, way), emphasis=emphasis, urgency=Urgency.ONWARD)
