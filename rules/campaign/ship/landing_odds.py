"""The throws to land and take off, and their exact chances before the weather is known."""

from rules.campaign import Public
from rules.campaign.book import penalty
from rules.campaign.crew.duty import who_rolls
from rules.campaign.ship import damage
from rules.core import Refusal, Scale, Tables, percent
from rules.systems.starflight import book
from rules.systems.starflight.grid import Point
from rules.systems.traveller import landing_throws
from rules.systems.traveller.book import Component
from rules.systems.traveller.landing_throws import Flight
from rules.systems.traveller.skills import PILOT, SCOUT


def flight_of(public: Public, tables: Tables) -> Flight:
    """The ship and its pilot, as a throw at its world sees them."""
    ship = public.ship
    pilot = who_rolls(public, PILOT)
    return Flight(
        craft=ship.craft,
        streamlined=ship.streamlined,
        m_drive=ship.m_drive_now,
        hull_hits=ship.faults.get(Component.HULL, 0),
        computers_down=damage.computers_are_down(public),
        power_plant=damage.power_penalty(public, tables),
        pilot_skill=pilot[PILOT],
        scout=bool(pilot[SCOUT]),
        earlier_landings=pilot.landings.get(public.require_world().id, 0),
        wounds=penalty(tables, pilot.health, Scale.TWO_DICE),
    )


def _fair_and_foul(public: Public, tables: Tables, at: Point) -> tuple[float, float, float]:
    """The chance of a clean landing in good weather and in bad, and the chance of bad."""
    world = public.require_world()
    faces = book.WEATHER_ODDS.faces
    ship = flight_of(public, tables)
    fronts = (tables[book.WEATHER_ODDS].index[world.survey.weather, face].front for face in faces)
    bad = {row.front for row in tables[book.FRONTS].rows if row.severity.is_bad}
    fair, foul = (
        landing_throws.landing(
            tables, world.uwp, ship, at_port=at == world.port, bad_weather=is_bad, combat=False
        ).chance
        for is_bad in (False, True)
    )
    return fair, foul, sum(front in bad for front in fronts) / len(faces)


def landing_chance(public: Public, tables: Tables, at: Point) -> float:
    """The chance of a clean landing, over every face of the weather roll and of the throw."""
    fair, foul, bad = _fair_and_foul(public, tables, at)
    return fair + (foul - fair) * bad


def odds(public: Public, tables: Tables, *, lifting: bool = False, landing_at: Point | None = None) -> str:
    """The odds of a flight with no hit: a range if the weather matters, and nothing if they are unknown."""
    try:
        up = landing_throws.takeoff(public.require_world().uwp, flight_of(public, tables)).chance if lifting else 1
        fair, foul, bad = _fair_and_foul(public, tables, landing_at) if landing_at else (1, 1, 0)
    except Refusal:
        return ""
    best = percent(up * fair)
    worst = percent(up * (foul if bad else fair))
    return f"{best} safe" if best == worst else f"{worst.removesuffix('%')}-{best} safe"
