"""What an adventure's job pays and how long it allows, which may depend on where it has been placed."""

import math
from contextlib import suppress
from itertools import pairwise

from rules.campaign.adventures.options import MOST_DAYS, OfAdventure
from rules.campaign.adventures.outline import Remarks
from rules.campaign.adventures.reading import Manuscript
from rules.campaign.going import ways
from rules.campaign.scenes.places import Gazetteer
from rules.campaign.scenes.state import JobTerms
from rules.campaign.worlds.state import Chart
from rules.core import DAY, Refusal

_MOST_REWARD = 10**9
_MOST_CALLS = 12


def _ports_of_call(manuscript: Manuscript, places: Gazetteer) -> list[Chart]:
    """The home world, and then that of each `to` in the order written."""
    calls = [places.world(None).chart]
    for passage in manuscript.scenes:
        with suppress(Refusal):  # which is reported against the scene
            world = places.by_id(places.place(passage.values["to"]).world_id) if "to" in passage.values else None
            if world and world.chart.id != calls[-1].id:
                calls.append(world.chart)
    return calls[:_MOST_CALLS]


def of(manuscript: Manuscript, places: Gazetteer, mistakes: Remarks) -> JobTerms:
    """The terms, for an adventure whose places are these."""
    title = manuscript.title
    wanted = OfAdventure(**title.values)
    reward = wanted.reward or 0
    days = wanted.days
    if wanted.reward_a_hex or wanted.spare_days is not None:
        calls = _ports_of_call(manuscript, places)
        declared = (places.by_id(place.world_id) for place in places.declared.values())
        charts = [*calls, *(world.chart for world in declared if world)]
        reward += (wanted.reward_a_hex or 0) * max(calls[0].hexes_to(chart) or 0 for chart in charts)
    if wanted.spare_days is not None:
        days = days or 1  # so that the rest can be checked, whatever is wrong here
        with mistakes.at(title.lines["spare_days"]):
            if "days" in title.lines:
                raise Refusal("Give either `days` or `spare_days`.")
            minutes = sum(ways.fewest_minutes(places.play, *leg) for leg in pairwise(calls))
            days = min(math.ceil(minutes / DAY) + wanted.spare_days, MOST_DAYS) or 1
    elif "days" in title.lines:
        days = days or 1
    return JobTerms(title.name, min(reward, _MOST_REWARD), round(days * DAY) if days else None)
