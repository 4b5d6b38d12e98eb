"""The figures in docs/performance.md: `.venv/bin/python .ci/bench.py`, with the test extra installed."""

import asyncio
import gc
import itertools
import re
import tempfile
import time
import tracemalloc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import every_command
from pydantic import TypeAdapter
from sqlalchemy import Connection, insert

from bot.cards import adventure_replies
from bot.game import world_import
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.game.world_import import Upload
from bot.pictures import planet, surface
from bot.store import campaigns, maintenance, models
from bot.store.database import Database
from bot.store.log import Log
from bot.store.records import SNAPSHOT
from rules.campaign import buttons
from rules.campaign.adventures.state import MAX_ADVENTURES
from rules.campaign.forecasts import planning
from rules.campaign.going import destinations, routing
from rules.campaign.ice import regions
from rules.campaign.planets import detours, map_generation
from rules.campaign.planets.detours import Medium, ObstacleMap
from rules.campaign.planets.state import Geography
from rules.campaign.play import Move, Play
from rules.campaign.scenes import editing
from rules.campaign.setup import configuring, corrections, world_editing
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.transit import hour, runs, trips, waiting
from rules.campaign.transit.state import Order
from rules.campaign.transit.trips import TripRequest
from rules.core import DAY, Refusal
from rules.systems.iceworld.book import General, Zone
from rules.systems.starflight.grid import Point, Route, leg_to
from rules.systems.starflight.terms import Counting
from tests.support import star_maps
from tests.support.expedition import Expedition, spacefarers
from tests.support.frontier import errand
from tests.support.wire import LONG_WALK, Wire

HOUR = "/transit hour"
IDS = itertools.count(10**6)


def request() -> Request:
    return Request(next(IDS), 1, 1, None, 1, "GM")


async def milliseconds(work: Callable[[], Awaitable[object]], times: int = 200) -> float:
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        await work()
        taken.append(time.perf_counter() - began)
    return median(taken) * 1000


def endless_hour(play: Play) -> None:
    """An hour on Koann III, taking every find, with fuel, hull and hold topped up so that it never ends."""
    orders = play.public.orders
    orders.lifeforms = orders.minerals = orders.curios = Order.TAKE
    play.vehicle.fuel = 100
    play.vehicle.hit_points = 1000
    play.public.choices = []
    hour.close_if_done(play)
    if not play.party.trip:
        play.vehicle.cargo = []
        play.party.set_down(Point(57, -64))
        trips.start(play, TripRequest("600 km south"))
    hour.advance(play)


@asynccontextmanager
async def koann() -> AsyncIterator[Game]:
    with tempfile.TemporaryDirectory() as folder:
        game = Game(Database(f"{folder}/bench.db"), random=Random(1))
        await maintenance.migrate(game.database)
        await game.start(request(), None, example=True)
        yield game
        await game.database.close()


async def move(game: Game, played: Move = endless_hour) -> None:
    await game.play(request(), played)


async def compare(name: str, game: Game, other: Game, played: Move = endless_hour) -> None:
    pairs = [[await milliseconds(partial(move, each, played), 10) for each in (game, other)] for _ in range(40)]
    here, there = map(median, zip(*pairs, strict=True))
    print(f"A move {name}: {here:.2f} ms, against {there:.2f} ms ({here / there:.2f}x)")


async def against_a_new_campaign(name: str, game: Game) -> None:
    async with koann() as fresh:
        await compare(name, game, fresh)


async def long_history() -> None:
    async with koann() as game:
        for _ in range(10_000):
            await move(game)
        await game.database.truncate_wal()
        print(f"Stored a move: {game.database.path.stat().st_size / 10_000:.0f} bytes")
        await against_a_new_campaign("after 10,000 moves", game)


async def many_campaigns() -> None:
    def fill(connection: Connection) -> None:
        entry = dict(Log(connection, campaigns.in_channel(connection, 1, None, lock=False).id).rows(0, 1)[0]._mapping)
        ids = range(2, 10_002)
        connection.execute(insert(models.Campaign), [{"id": n, "guild_id": n, "channel_id": n} for n in ids])
        connection.execute(insert(models.EntryRow), [entry | {"campaign_id": n, "interaction_id": n} for n in ids])

    async with koann() as game:
        await game.database.write(fill)
        await against_a_new_campaign("among 10,000 campaigns", game)
        tick = partial(campaigns.due_ids, now=game.now, shard_count=1, shard_ids=None)
        print(f"A tick among them: {await milliseconds(lambda: game.database.read(tick)):.2f} ms")


async def against_a_bare_campaign(name: str, game: Game) -> None:
    async with koann() as bare:
        sizes = []
        for each in (game, bare):
            await each.database.truncate_wal()
            before = each.database.path.stat().st_size
            await milliseconds(partial(move, each), 1000)
            await each.database.truncate_wal()
            sizes.append((each.database.path.stat().st_size - before) / 1000)
        print(f"Stored a move {name}: {sizes[0]:.0f} bytes, against {sizes[1]:.0f}")
        await compare(name, game, bare)


async def many_scenes() -> None:
    rows = [
        editing.SheetRow(f"Line {n}", {"name": f"s{n}", "text": "Text. " * 300, "at": f"{50 + n % 10}Nx{n // 10}E"})
        for n in range(500)
    ]
    async with koann() as game:
        await game.play(request(), partial(editing.import_rows, rows=rows, result=editing.ImportResult()))
        await against_a_bare_campaign("with 500 scenes armed", game)


def adventure(title: str, acts: int) -> str:
    """One with five scenes to each act."""
    words = "Text. " * 50
    act = (
        "## offer {n}\nat: 5{n}Nx9E\n\n{words}\n- Yes (costs 5) -> hired {n}\n- Try (2D 8+) -> hired {n}\n- No\n"
        "## hired {n}\njob: start\ngive: Box\n\n{words}\n## told {n}\nafter: hired {n}\n\n{words}\n"
        "## done {n}\nwhen: orbit\ncarrying: Box\njob: done\n\n{words}\n"
        "## later {n}\nafter: done {n}\ndelay: 2 d\n\n{words}\n"
    )
    return f"# {title}\nreward: 5k\ndays: 9\n" + "".join(act.format(n=f".{n}", words=words) for n in range(acts))


async def many_adventures() -> None:
    async with koann() as game:
        for number in range(MAX_ADVENTURES):
            await adventure_replies.add(game, request(), adventure(f"Plot {number}", 1))
        await against_a_bare_campaign("with 100 adventures", game)
    for acts in (3, 30):
        times = []
        for _ in range(6):
            async with koann() as game:
                text = adventure(f"Plot {next(IDS)}", acts)
                times.append(await milliseconds(partial(adventure_replies.add, game, request(), text), 1))

        print(f"Adding an adventure of {5 * acts} scenes, {len(text) >> 10} kB: {median(times):.0f} ms")


async def many_jobs() -> None:
    """Time the same moves after two jobs from a board and after 200, each of which writes a line in the logbook."""

    async def press(game: Game, label: str) -> None:
        view = await game.read(request(), lambda session: session.view)
        key = next(button.key for row in view.buttons for button in row if label in button.label)
        await game.play(request(), partial(buttons.press, key=key))

    def state_bytes(session: Session) -> int:
        return len(SNAPSHOT.pack(session.campaign.snapshot))

    async def do_jobs(game: Game, count: int) -> None:
        await game.play(request(), partial(configuring.set_campaign, typed={"jobs": Jobs.OWN}))
        await game.play(request(), partial(world_editing.add_world, typed_name="Port", typed={"uwp": "A867000-0"}))
        await game.play(request(), partial(world_editing.go_to_world, typed_name="Port"))
        await game.play(request(), partial(corrections.correct, new=corrections.Corrections(ship_at="Starport")))
        for number in range(count):
            await adventure_replies.add(game, request(), errand() + f"remember: Debt {number}\nunless: The Plover")
            await game.play(request(), partial(waiting.wait, minutes=14 * DAY))
            for label in ("Errand", "Take it", "Finish"):
                await press(game, label)

    async with koann() as many, koann() as few:
        await do_jobs(many, 200)
        await do_jobs(few, 2)
        await compare("after 200 jobs, and after two", many, few, partial(waiting.wait, minutes=1))
        sizes = [await each.read(request(), state_bytes) for each in (many, few)]
        print(f"Its state: {sizes[0]} bytes, against {sizes[1]}")


def sector(size: int) -> bytes:
    """New names each time, so that no cache has seen them."""
    batch = next(IDS)
    rows = (
        f"S{n // 1000}\t{n % 1000 // 40 + 1:02}{n % 40 + 1:02}\tWorld {n}-{batch}\tB{n % 10}67000-0\n"
        for n in range(size)
    )
    return ("Sector\tHex\tName\tUWP\n" + "".join(rows)).encode()


async def many_worlds() -> None:
    for size in (500, 5000):
        async with koann() as game:
            tracemalloc.start()
            await world_import.import_worlds(game, request(), Upload("a.tab", sector(size), ""))
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        taken = []
        for _ in range(5):
            async with koann() as game:
                taken.append(
                    await milliseconds(
                        partial(world_import.import_worlds, game, request(), Upload("a.tab", sector(size), "")), 1
                    )
                )
        print(f"Importing {size:,} worlds: {median(taken):.0f} ms, {peak / 2**20:.1f} MiB at most")
    async with koann() as game:
        await world_import.import_worlds(game, request(), Upload("a.tab", sector(5000), ""))
        await against_a_new_campaign("with 5,000 worlds", game)
        suggest = partial(game.read, request(), lambda session: session.atlas.labels("d 4", 25))
        print(f"Autocomplete among them: {await milliseconds(suggest):.1f} ms")


async def time_a_plan(name: str, game: Expedition) -> None:
    plan = partial(planning.plan_trip, game.public, game.tables, TripRequest("600 km south", 60))
    runs = [len(outlook.runs) for outlook in plan().forecasts]
    print(f"A plan for {name}: {await milliseconds(partial(asyncio.to_thread, plan), 5):.0f} ms, runs {runs}")


async def forecasts_and_pictures() -> None:
    game = Expedition(random=Random(1)).set(ship_at="57Nx64W").do(configuring.set_vehicle, {"engine_class": 12})
    game.public.orders.lifeforms = game.public.orders.minerals = game.public.orders.curios = Order.TAKE
    await time_a_plan("a ten-hour trip", game)
    game.do(regions.set_region, Zone.SUBARCTIC, General.COASTAL, None).do(regions.roll_map, 10)
    await time_a_plan("the same on ice", game)
    game.start("300 km NE", 20).do(runs.run)
    for name, overlay in (
        ("A trip's map", None),
        ("The largest ice map", surface.Overlay({}, game.secret.dossier.ice_map)),
    ):
        draw = partial(surface.draw, game.public, game.marks, overlay)
        print(
            f"{name}: {await milliseconds(partial(asyncio.to_thread, draw), 20):.0f} ms, "
            f"{len(draw().png) / 1000:.0f} kB"
        )


async def planets() -> None:
    game = Expedition(example=False).world(uwp="A867000-0", surface="liquid", bio=70)
    chart = game.public.world
    seeds = itertools.count()
    made = await milliseconds(lambda: asyncio.to_thread(map_generation.generate, chart, next(seeds), [chart.port]), 20)
    game.queue(geography=1).do(map_generation.change_map, None)
    print(f"Making a map: {made:.0f} ms, {len(TypeAdapter(Geography).dump_json(game.public.world.geography))} bytes")
    draws = {"A planet": partial(planet.draw, game.public, game.public.world)}
    draws["A trip on it"] = partial(surface.draw, game.set(ship_at="0Nx0E").start("40 km NE").public, [], None)
    for name, draw in draws.items():
        taken = await milliseconds(partial(asyncio.to_thread, draw), 20)
        print(f"{name}: {taken:.0f} ms, {len(draw().png) / 1000:.0f} kB")
    ground = ObstacleMap(game.public.world.geography, 100, Medium.LAND)
    random = Random(1)
    times = []
    while len(times) < 20:
        start = Point(random.randint(-50, 50), random.randint(-170, 170))
        route = Route((leg_to(start, start.moved(2, 2), 1, Counting.REAL),))
        if ground.allows(start) and ground.allows(route.end):
            with suppress(detours.RouteBlocked):
                if len(detours.add_detours(ground, route).legs) > 1:
                    times.append(await milliseconds(partial(asyncio.to_thread, detours.add_detours, ground, route), 1))
    print(f"A route round a bay: {median(times):.0f} ms")


async def star_ways() -> None:
    """From corner to corner of a sector, on maps and with ships that the search has not seen."""
    gc.freeze()  # as the bot does once it has started
    times = []
    for seed in range(1000, 1040):
        random = Random(seed)
        game = spacefarers(spike_drive=random.choice([2, 3, 4]), fuel_tank=random.choice([4, 6]))
        star_map = star_maps.sector(seed, share=random.choice([0.4, 0.5, 0.7, 1]))
        ends = routing.Start(star_map.stars[0]), star_map.stars[-1]
        with suppress(Refusal):
            find = partial(routing.routes_between, game.public, game.tables, star_map, *ends)
            times.append(await milliseconds(partial(asyncio.to_thread, find), 1))
    print(f"Both ways across a sector: {median(times):.0f} ms, and at worst {max(times):.0f} ms, of {len(times)}")
    async with koann() as game:
        worlds = sector(19_990)
        await world_import.import_worlds(game, request(), Upload("a.tab", worlds, ""))
        first, last = (re.search(rf"World {n}-\d+", worlds.decode())[0] for n in (0, 999))
        await game.play(request(), partial(configuring.set_campaign, typed={"game": Preset.TRAVELLER}))
        await game.play(request(), partial(world_editing.go_to_world, typed_name=first))
        travel = partial(game.play, request(), partial(destinations.travel, to=last))
        taken = await milliseconds(travel, 1)
        again = await milliseconds(partial(game.read, request(), lambda session: session.view))
        print(f"Setting out across one among 20,000 worlds: {taken:.0f} ms, and {again:.1f} ms for each later card")


async def crowd(wire: Wire, set_up: tuple[str, ...]) -> float:
    seats = [{"channel": 1000 + n, "user": 2000 + n} for n in range(50)]
    await asyncio.gather(*(wire.do(*set_up, **seat) for seat in seats))
    taken = await milliseconds(lambda: asyncio.gather(*(wire.do(*[HOUR] * 20, **seat) for seat in seats)), 1)
    return 50 * 20 * 1000 / taken


def resident_mib(wire: Wire) -> float:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{wire.processes[0].pid}/status").read_text())[1]) / 1024


async def against_the_floor() -> None:
    with tempfile.TemporaryDirectory() as here, tempfile.TemporaryDirectory() as there:
        async with (
            Wire(Path(here)) as ours,
            Wire(Path(there), program=Path(__file__).with_name("floor.py").resolve()) as floor,
        ):
            await asyncio.gather(ours.start(), floor.start())
            await ours.do(*LONG_WALK)
            times: dict[Wire, list[float]] = {ours: [], floor: []}
            for wire in [ours, floor] * 600:
                times[wire].append(await milliseconds(partial(wire.do, HOUR), 1))
                await asyncio.sleep(0.005)  # for the GM's working to go out
            figures = {
                "Event to card, ms": map(median, times.values()),
                "Hours 501-600 over hours 21-120": (median(t[500:]) / median(t[20:120]) for t in times.values()),
                "Moves a second, fifty campaigns": [await crowd(ours, LONG_WALK), await crowd(floor, (HOUR,))],
                "Resident MiB": map(resident_mib, times),
            }
            for name, (mine, least) in figures.items():
                print(f"{name}: {mine:.2f}, floor {least:.2f} ({mine / least:.2f}x)")


async def main() -> None:
    growth = (long_history, many_campaigns, many_scenes, many_adventures, many_jobs, many_worlds)
    for measure in (against_the_floor, *growth, forecasts_and_pictures, planets, star_ways):
        await measure()
    await every_command.main()


if __name__ == "__main__":
    asyncio.run(main())
