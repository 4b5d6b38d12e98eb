import io
import math

import pytest
from PIL import Image, ImageColor

from bot.pictures import canvas, markers, star_maps, surface
from bot.pictures.frame import Fold, Frame, route_points
from rules.campaign.ice import regions
from rules.campaign.setup import configuring, world_editing
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.transit import runs
from rules.systems.iceworld.book import General, Zone
from rules.systems.starflight.grid import Point
from tests.support.expedition import Expedition, landed
from tests.support.table import parts

TRIPS = {
    "5 km": ("57Nx64W", "5 km north"),
    "5,000 km": ("0Nx0E", "5000 km NE"),
    "the date line": ("10Nx178E", "8Nx177W"),
    "the north pole": ("87Nx20E", "600 km north"),
    "the south pole": ("88Sx170W", "500 km south"),
}


def halfway(start, to):
    game = landed(start).fit(engine_class=100).start(to)
    return game.do(runs.run, max(1, game.trip.minutes_left // 120))


def opened(picture):
    assert len(picture.png) < 200_000 and 0 < len(picture.alt) <= 1024
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


@pytest.mark.parametrize("trip", TRIPS)
def test_a_route_is_one_unbroken_line_that_fills_the_frame(trip):
    route = halfway(*TRIPS[trip]).trip.route
    points = route_points(route, 0, 1)
    frame = Frame.around(points, (1080, 680), 0.01, fold=Fold.of(route))
    (stroke,) = frame.strokes(points)
    assert all(map(frame.shows, points))
    assert max(abs(stroke[0][0] - stroke[-1][0]) / 1080, abs(stroke[0][1] - stroke[-1][1]) / 680) > 0.7


def test_north_is_up_and_east_is_right_across_the_date_line():
    west = Point(0, 179)
    east = Point(1, -179)
    frame = Frame.around([west, east], (1000, 1000), 1)
    assert frame.xy(east)[0] > frame.xy(west)[0] and frame.xy(east)[1] < frame.xy(west)[1]


@pytest.mark.parametrize("trip", TRIPS)
def test_the_route_so_far_is_drawn(trip):
    game = halfway(*TRIPS[trip])
    picture = surface.draw(game.public, game.marks)
    plot = opened(picture).crop((0, 120, canvas.WIDTH, 720))
    blue = ImageColor.getrgb(canvas.ROUTE)
    assert (
        sum(
            count
            for count, colour in plot.getcolors()
            if max(abs(a - b) for a, b in zip(colour, blue, strict=True)) < 12
        )
        > 300
    )
    assert str(game.party.at) in picture.alt


def test_the_largest_pictures_stay_small():
    game = landed().do(regions.set_region, Zone.SUBARCTIC, General.COASTAL, None).do(regions.roll_map, 10)
    for number in range(50):
        game.do(
            world_editing.edit_site,
            None,
            f"{number} " + "Ŵ" * 50,
            f"{number / 20}Nx{number % 7 / 5}E",
            number % 2 == 0,
            None,
            False,
        )
    game.start("900 km north", on_foot=True).do(runs.run, 100).do(runs.run, 100)
    assert (
        opened(surface.draw(game.public, game.marks, surface.Overlay({}, game.secret.dossier.ice_map))).height
        > opened(surface.draw(game.public, game.marks)).height
    )


def test_accented_letters_have_glyphs_of_their_own():
    font = canvas.Canvas(10).font(40)
    assert len({bytes(font.getmask(letter)) for letter in "éñøŁőЖΩ\U000f0000"}) == 8


def test_the_star_map_names_what_is_in_range():
    game = Expedition(example=False).world("Home", hex="0505").world("Near", hex="0604").world("Far", hex="0508")
    game.do(configuring.set_ship, {"spike_drive": 2})
    picture = star_maps.draw_around_ship(game.public, [world.chart for world in game.atlas.near(game.public.world, 3)])
    assert opened(picture).width == canvas.WIDTH and picture.alt.endswith("Within one jump: Near.")


async def test_a_hidden_site_is_on_the_gms_map_alone(table):
    await table.landed()
    players = await table.ana("/map")
    await table.gm("/world site name:Vault at:58Nx64W hidden:true")
    (private,) = (await table.gm("/map")).messages
    assert (await table.ana("/map")).files == players.files
    assert "Vault" in next(part for part in parts(private.components) if "items" in part)["items"][0]["description"]


async def test_a_plan_commits_to_nothing(table):
    await table.landed()
    await table.dice(piloting=6, hourly=1)
    before = (await table.gm("/gm screen")).private
    first, second = [
        (await person("/transit plan to:59Nx64W")).shows("280 km", "At 150 km/h", "Or at 100 km/h", "Chance that the")
        for person in (table.ana, table.bo)
    ]
    assert first.public == second.public and (await table.gm("/gm screen")).private == before


async def test_a_plan_from_orbit_compares_the_two_landings(table):
    await table.crewed("/world add name:Kettle uwp:C9B4422-8 weather:none")
    (await table.ana("/transit plan to:1Nx0E")).shows("Starport (0Nx0E): 58% safe", "112 km", "1Nx0E: 0% safe")


def test_from_deep_space_the_drift_comes_off_the_range():
    game = Expedition(example=False).world("Home", hex="0505").world("Near", hex="0604").world("Far", hex="0507")
    game.do(configuring.set_ship, {"spike_drive": 2}).ship.berth = InDeepSpace(3.0)
    alt = star_maps.draw_around_ship(game.public, [world.chart for world in game.atlas.near(game.public.world, 3)]).alt
    assert "Near" in alt and "Far" not in alt


def test_the_party_and_the_ship_are_named_however_they_crowd():
    def drawn(sites):
        markers.draw(plot := canvas.Canvas(450), Frame(0, 0, 2.5, 900, 450, None), game.public, sites)
        return plot.image.histogram()[512 + ImageColor.getrgb(canvas.INK)[2]]

    game = landed().set(party_at="0.01Nx0E")
    ring = {f"Site {n}": Point(20 * math.sin(n), 20 * math.cos(n)) for n in range(12)}
    assert drawn(ring) >= 0.9 * drawn({}) > 1000


def test_a_party_that_has_teleported_home_is_not_shown_as_stranded():
    game = landed().fit(teleporter=True).set(fuel=1).start("900 km north").do(runs.run)
    assert "Stranded" in surface.draw(game.public, game.marks).caption
    game.queue(teleport=80).press("Teleport")
    assert "Stranded" not in surface.draw(game.public, game.marks).caption


async def test_snow_cannot_be_put_on_open_water(table):
    await table.landed()
    await table.gm("/ice region region:subarctic", "/ice map")
    (await table.gm("/ice map hex:1112 terrain:open_water snow_cm:90")).refused("open water")
