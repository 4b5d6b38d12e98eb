"""The exact chance of a clean landing, before the weather is known."""

from rules.campaign import Play
from rules.campaign.ship import flying
from rules.systems.starflight import book
from rules.systems.traveller import landing_throws


def landing_chance(play: Play, *, at_port: bool) -> float:
    """Over every face of the weather roll and of the throw."""
    world, faces = play.world, book.WEATHER_ODDS.faces
    fronts = (play.look_up(book.WEATHER_ODDS, world.survey.weather, face).front for face in faces)
    bad = sum(play.look_up(book.FRONTS, front).severity.is_bad for front in fronts)
    ship = flying.flight_of(play.public, world)
    fair, foul = (
        landing_throws.landing(play.tables, world.uwp, ship, at_port=at_port, bad_weather=is_bad, combat=False).chance
        for is_bad in (False, True)
    )
    return fair + (foul - fair) * bad / len(faces)
