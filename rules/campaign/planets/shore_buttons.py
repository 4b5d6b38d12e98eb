"""The button under a refusal that the sea has caused. Its key holds the point, since no card offers it otherwise."""

import re
from functools import partial

from rules.campaign import Button, Public
from rules.campaign.navigation import courses
from rules.campaign.ship import flying
from rules.campaign.transit import rehearsal
from rules.campaign.transit.trips import Heading

_KEY = re.compile(r"(\d+)\.shore_(land|drive|walk|course)_(-?[\d.]+x-?[\d.]+)_([\d.]*)")


def pressed(public: Public, key: str) -> Button | None:
    """The button that this key stands for, while the story has not moved on."""
    if not (found := _KEY.fullmatch(key)) or int(found[1]) != public.beat:
        return None
    how = found[2]
    at = found[3]
    speed = float(found[4]) if found[4] else None
    if how == "land":
        return Button(key, "", partial(flying.land, at=at))
    if how == "course":
        return Button(key, "", partial(courses.surface, to=at, hours=None))
    return Button(
        key,
        "",
        partial(
            rehearsal.set_out,
            heading=Heading(at, speed, on_foot=(how == "walk") if public.party.parked or how == "walk" else None),
        ),
    )
