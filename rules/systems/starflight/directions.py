"""Places and routes as people type them."""

import re
from collections.abc import Mapping

from rules.core import NAME_LENGTH, Refusal, did_you_mean, match_name, plain_dashes, quoted
from rules.core.quantities import DISTANCE
from rules.systems.starflight.grid import MAX_LEGS, Leg, Point, Route, leg_along, leg_to, wrapped
from rules.systems.starflight.terms import Counting

_NUMBER = r"(\d{1,4}(?:[.,]\d{1,12})?)"
_SIGNED = r"([+-]?\d{1,4}(?:\.\d{1,12})?)"
_LATITUDE = rf"{_NUMBER} ?[°º]? ?(n(?:orth)?|s(?:outh)?)"
_LONGITUDE = rf"{_NUMBER} ?[°º]? ?(e(?:ast)?|w(?:est)?)"
_BETWEEN = r" ?[x×,/]? ?"
_VECTOR = (
    r"(\.?\d[\d.,]*(?: \d{3})* ?(?:nautical miles? |[a-z]+\.? |km)??) ?(?:to the |due )?"
    r"((?:(?:north|south|east|west|[nsew])[ -]?){1,3})"
)
_FURTHEST_KM = 10**9
_COMPASS = ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"]
_FILLER = r"^(?:back )?(?:to )?(?:the )?"
_BETWEEN_LEGS = re.compile(r"(,|;|\b(?:and )?then\b)", re.IGNORECASE)

Places = Mapping[str, Point]


def read_bearing(typed: str) -> float:
    """Return the degrees clockwise from north of a compass direction, such as `south-east` or `NNW`."""
    letters = re.sub(r"orth|outh|ast|est|^due|[ .-]", "", _tidy(typed))
    if letters not in _COMPASS:
        raise Refusal(f"{quoted(typed)} is not a direction. Give one such as `north` or `south-east`.")
    return 360 * _COMPASS.index(letters) / len(_COMPASS)


def _tidy(typed: str) -> str:
    return " ".join(plain_dashes(typed).lower().split())


def _coordinates(typed: str) -> Point | None:
    text = _tidy(typed).strip("() ")
    if found := re.fullmatch(_LATITUDE + _BETWEEN + _LONGITUDE, text):
        north = _lettered(found[1], found[2])
        east = _lettered(found[3], found[4])
    elif found := re.fullmatch(_LONGITUDE + _BETWEEN + _LATITUDE, text):
        north = _lettered(found[3], found[4])
        east = _lettered(found[1], found[2])
    elif found := re.fullmatch(rf"{_SIGNED}°? ?[x×, ] ?{_SIGNED}°?", text):
        north = float(found[1])
        east = float(found[2])
    else:
        return None
    if abs(north) > 90 or abs(east) > 180:
        raise Refusal(f"{quoted(typed)} is off the map: latitude runs to 90 and longitude to 180, as in `59Nx64W`.")
    return wrapped(north, east)


def _lettered(number: str, side: str) -> float:
    return float(number.replace(",", ".")) * (-1 if side[0] in "sw" else 1)


def _bare(typed: str) -> str:
    return re.sub(_FILLER, "", _tidy(typed))


def place_named(typed: str, places: Places) -> str | None:
    """The name of the place that these words name, if they name one."""
    return match_name(typed, places) or match_name(_bare(typed), places)


def places_named(typed: str, places: Places) -> set[str]:
    """The names of the places that a typed place or route names."""
    return {name for text in (typed, *_BETWEEN_LEGS.split(typed)) if (name := place_named(text, places))}


def _place(typed: str, places: Places) -> Point | None:
    if name := place_named(typed, places):
        return places[name]
    bare = _bare(typed)
    labelled = re.fullmatch(r".+\((.+)\)", bare)  # as in "the ITV (0.49Nx0.49E)"
    point = _coordinates(labelled[1] if labelled else bare)
    if point is None or point in places.values():
        return point
    # Cards round coordinates, so those of a known place mean that place.
    return next((at for at in places.values() if _coordinates(str(at)) == point), point)


def _vector(typed: str) -> tuple[float, float] | None:
    found = re.fullmatch(_VECTOR, _tidy(typed))
    point = re.sub("orth|outh|ast|est|[ -]", "", found[2]) if found else ""
    if not found or point not in _COMPASS:
        return None
    return DISTANCE.read(found[1], "A leg's length", 0, _FURTHEST_KM), _COMPASS.index(point) * 22.5


def read_place(typed: str, places: Places) -> Point:
    """A typed site or pair of coordinates."""
    if point := _place(typed, places):
        return point
    raise Refusal(
        f"{quoted(typed)} is not a known place.{did_you_mean(typed, places)} "
        "Give a site's name, or coordinates like `59Nx64W`."
    )


def _steps(typed: str, places: Places) -> list[Point | tuple[float, float]]:
    """Each leg's goal. Commas part legs but also sit inside coordinates, so the longest reading wins."""
    pieces = _BETWEEN_LEGS.split(typed)
    steps = []
    while pieces:
        for size in range(min(len(pieces), NAME_LENGTH + 1), 0, -2):
            text = "".join(pieces[:size])
            if step := _place(text, places) or _vector(text):
                steps.append(step)
                break
        else:
            if pieces[0].strip():
                raise Refusal(
                    f"{quoted(pieces[0])} is not a known place.{did_you_mean(pieces[0], places)} Give "
                    "a site, `ship`, coordinates like `59Nx64W`, or a route like `20 km north then ship`."
                )
        pieces = pieces[size + 1 :]
    return steps


def read_route(typed: str, start: Point, places: Places, gravity: float, counting: Counting) -> Route:
    """A typed route of one leg or several."""
    legs: list[Leg] = []
    for step in _steps(typed, places):
        leg = leg_to(start, step, gravity, counting) if isinstance(step, Point) else leg_along(start, *step, gravity)
        if leg.km:
            legs.append(leg)
            start = leg.end
    if not legs:
        raise Refusal(f"The party is already at {start}. Give somewhere else, such as `to:20 km north`.")
    if len(legs) > MAX_LEGS:
        raise Refusal(f"A route can have at most {MAX_LEGS} legs. Split it into two trips.")
    return Route(tuple(legs))
