"""The figures in docs/rules/stakes.md: `.venv/bin/python .ci/balance.py "Spinward Marches.tab" C`.

Two crews tour a subsector by the real moves. Where one is stuck the GM steps in, and the purse pays the usual price.
"""

import argparse
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from bot.importers import world_files
from rules.campaign import Choice, book, buttons
from rules.campaign.book import Preset, Source
from rules.campaign.cargo import purse
from rules.campaign.choice import Blocks
from rules.campaign.crew.state import Health
from rules.campaign.encounters import biology, finds
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.party import vehicles
from rules.campaign.planets import coasts
from rules.campaign.setup import charting, refitting
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import flying, fuel, landing_odds, repairs
from rules.campaign.trade import markets
from rules.campaign.transit import runs, standing_orders, waiting
from rules.campaign.transit.state import Order
from rules.campaign.worlds import merge
from rules.campaign.worlds.state import FUEL_PORTS, MARKET_PORTS, YARD_PORTS, Chart, World
from rules.campaign.worlds.whereabouts import is_in_orbit, is_with_ship
from rules.core import DAY, Refusal, Station, Tables
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from rules.systems.traveller import landing_throws
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, GM, Expedition

WORLDS_A_TOUR = 8
GOOD_ODDS = 0.8
OUTING_KM = 100
OUTING_KPH = 50
# The example campaign's two NPCs, with a level for drills.
NAVIGATOR = {"pilot": 2, "vehicle_piloting": 45, "stealth": 35, "orientation": 35, "navigate": 8, "swn_navigation": 1}
SCIENTIST = {"meteorology": 30, "geology": 10, "biology": 30, "archaeology": 40}
LEDGER_WORDS = {"Income": "Sold", "Fuel": "Fuel", "Repairs": "Repair"}


def subsector(path: Path, letter: str) -> list[World]:
    down, across = divmod("ABCDEFGHIJKLMNOP".index(letter), 4)
    drafts = [
        draft
        for draft in world_files.read(path.read_bytes(), Tables()).drafts
        if draft.hex and ((draft.hex.row - 1) // 10, (draft.hex.column - 1) // 8) == (down, across)
    ]
    return merge.merge(drafts, [], path.stem, Expedition(example=False).state, Tables(), Random(0)).added


@dataclass
class Tour:
    game: Expedition
    random: Random
    is_sensible: bool
    events: Counter[str] = field(default_factory=Counter)

    def press(self, label: str) -> bool:
        """Press a button of the crew's, if it is offered."""
        offer = next((offer for offer in self.game.offers(ANA) if offer.label.startswith(label)), None)
        return bool(offer and self.game.do(buttons.press, offer.key, by=ANA))

    def do(self, move, *args) -> None:
        """Make a move, and settle whatever it asks."""
        self.game.do(move, *args, by=ANA)
        while waiting := self.game.public.blocking(Blocks.EVERYTHING, Blocks.PARTY, Blocks.SHIP):
            self.answer(waiting[0])

    def answer(self, choice: Choice) -> None:
        game = self.game
        if waiting := finds.open_finds(game.public):
            lot = waiting[0][1]
            if game.party.sighting:
                game.do(biology.study, by=ANA)
            if (known := game.public.lore.get(lot.name)) and not known.dangerous:
                with suppress(Refusal):  # the hold may have filled since it was seen
                    game.do(finds.take, FindKind.LIFEFORMS, by=ANA)
                    return
            game.do(finds.leave, by=ANA)
            return
        offers = [offer for offer in game.offers(GM) if offer.key.startswith(f"{choice.id}.")]
        offers.sort(key=lambda offer: bool(offer.form))
        if self.is_sensible and choice.subject.kind == "bump":
            offers.sort(key=lambda offer: self.price_of(Component(offer.key.rpartition(".")[2])))
        offer = offers[0]
        picks = [option.value for option in offer.options]
        if self.is_sensible:
            picks.sort(key=lambda pick: pick.endswith("down"))
        else:
            self.random.shuffle(picks)
        game.do(buttons.press, offer.key, picks[: offer.picks] if picks else [blank.value for blank in offer.form])

    def price_of(self, part: Component) -> int:
        return 10**9 if part is Component.CRITICAL else repairs.new_price(self.game.ship, self.game.tables, part)

    def patch(self) -> None:
        while self.game.ship.faults and self.press("Patch it"):
            pass

    def mend(self, *, everything: bool = False) -> None:
        """Patch, or pay a yard. The GM mends a ship that cannot go on, for the quote."""
        game = self.game
        self.patch()
        for fault in [fault for fault, hits in game.ship.faults.items() for _ in range(hits)]:
            game.do(repairs.quote, fault.words, by=ANA)
            if self.press(f"Pay and repair ({repairs.fault_name(fault)},"):
                continue
            if everything or any(offer.label == f"Mend it: {repairs.fault_name(fault)}" for offer in game.offers(GM)):
                bill = repairs.new_price(game.ship, game.tables, fault) * game.ship.quotes[fault] // 100
                game.do(purse.adjust, -bill, "Repair").do(repairs.repair, fault)
                self.events["Wrecked" if fault is Component.EXPLODE else "Mended by the GM"] += not everything

    def send_fuel(self) -> None:
        game = self.game
        if loads := game.ship.loads_burned:
            game.do(purse.adjust, -loads * game.tables[book.REFUELLING].index[Source.PORT,].cost_a_load, "Fuel")
            game.do(refitting.set_ship, {"fuel": game.ship.fuel_tank})

    def dares(self, at: Point) -> bool:
        public = self.game.public
        tables = self.game.tables
        up = landing_throws.takeoff(public.world.uwp, landing_odds.flight_of(public, tables)).chance
        return not self.is_sensible or up * landing_odds.landing_chance(public, tables, at) >= GOOD_ODDS

    def outing(self) -> None:
        """Drive out and back, on the first bearing that has land."""
        game = self.game
        while any(member.health is not Health.FIT for member in game.public.crew.members) and self.is_sensible:
            self.do(waiting.wait, 3 * DAY)
        for bearing in self.random.sample(["north", "east", "south", "west"], 4):
            with suppress(Refusal):
                game.start(f"{OUTING_KM} km {bearing} then ship", OUTING_KPH)
                self.events["Outings"] += 1
                break
        while game.party.trip:
            self.do(runs.run)
        if not is_with_ship(game.public):
            game.set(party_at="ship")
            self.events["Stranded"] += 1
        if vehicles.service_due(game.public):
            self.do(vehicles.service)

    def lift(self) -> None:
        while self.game.public.ship.at:
            self.mend()
            self.do(flying.takeoff)
        self.mend()

    def landing_place(self) -> Point:
        """The sensible crew's is the port, unless it needs fuel that only the water can give."""
        public = self.game.public
        spot = public.world.port
        ways = fuel.sources(public.ship, public.world)
        if not self.is_sensible:
            spot = Point(self.random.randint(-60, 60), self.random.randint(-179, 179))
        elif public.ship.loads_burned and ways == [Source.WATER]:
            spot = spot.moved(1, 0)
        return coasts.shore_near(public, spot)

    def visit(self) -> None:
        if self.is_sensible:
            self.press("Refuel at the gas giant")
        if not self.dares(spot := self.landing_place()):
            return
        self.do(flying.land, spot.exactly)
        self.outing()
        if not self.is_sensible and self.game.public.world.uwp.starport in MARKET_PORTS:
            self.lift()
            self.do(flying.land)
        self.patch()  # before the minerals are sold
        self.press("Sell the haul")
        self.press("Refuel")
        self.lift()

    def appeal(self, chart: Chart, seen: Counter[int]) -> tuple:
        """Least first. Both crews like somewhere new, and the sensible one a short hop to a world with fuel."""
        if not self.is_sensible:
            return seen[chart.id], self.random.random()
        has_fuel = chart.gas_giants or chart.uwp.starport in FUEL_PORTS
        return not has_fuel, seen[chart.id], self.game.public.world.hexes_to(chart), self.random.random()

    def travel(self, seen: Counter[int]) -> None:
        game = self.game
        here = game.public.world
        near = [world.chart for world in game.atlas.worlds.values() if here.hexes_to(world.chart)]
        near = [chart for chart in near if here.hexes_to(chart) <= 2]
        goal = min(near, key=lambda chart: self.appeal(chart, seen))
        is_drill = game.public.settings.jumps is Jumps.DRILL
        if is_drill and game.ship.star_drive_now < here.hexes_to(goal):
            self.mend(everything=True)
            self.events["Mended by the GM"] += 1
        if is_drill and game.ship.fuel < here.hexes_to(goal):
            self.send_fuel()
            self.events["Fuelled by the GM"] += 1
        self.do(drills.drill if is_drill else starfalls.starfall, goal.label)
        self.do(jumping.arrive)
        self.mend()
        if not is_in_orbit(game.public):  # a miss costs nothing, so the way back is skipped
            game.do(charting.go, goal.label)


def play(worlds: list[World], name: Preset, seed: int, upkeep: int, *, is_sensible: bool) -> Counter[str]:
    random = Random(seed)
    game = Expedition(example=False, random=Random(-seed - 1000), game=name)
    game.atlas.worlds = {world.chart.id: world for world in worlds}
    game.do(charting.start_at, game.atlas.world(random.choice(starts(worlds)).id))
    game.seat(ANA, Station.BOTH, **NAVIGATOR).seat(BO, **SCIENTIST).settings(upkeep=upkeep)
    orders = {"minerals": Order.TAKE, "curios": Order.TAKE, "lifeforms": Order.ASK if is_sensible else Order.TAKE}
    game.do(standing_orders.set_orders, orders | {"meteorology": is_sensible, "stealth": is_sensible})
    tour = Tour(game, random, is_sensible)
    seen = Counter()
    for _ in range(WORLDS_A_TOUR):
        tour.travel(seen)
        seen[game.public.world.id] += 1
        tour.visit()
    tour.mend(everything=True)
    tour.send_fuel()
    with suppress(Refusal):
        game.do(markets.sell)
    sums = {
        column: abs(sum(line.amount for line in game.ledger if line.what.startswith(word))) / WORLDS_A_TOUR
        for column, word in LEDGER_WORDS.items()
    }
    return Counter(sums | dict(tour.events) | {"Net": sum(line.amount for line in game.ledger[1:]) / WORLDS_A_TOUR})


def starts(worlds: list[World]) -> list[Chart]:
    charts = [world.chart for world in worlds]
    return [a for a in charts if a.uwp.starport in YARD_PORTS and any(0 < a.hexes_to(b) <= 2 for b in charts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sector", type=Path)
    parser.add_argument("subsector", type=str.upper, choices=list("ABCDEFGHIJKLMNOP"))
    parser.add_argument("--game", type=Preset, choices=list(Preset), default=Preset.TRAVELLER)
    parser.add_argument("--upkeep", type=int, default=0)
    parser.add_argument("--tours", type=int, default=100, help="for each crew")
    args = parser.parse_args()
    worlds = subsector(args.sector, args.subsector)
    if not starts(worlds) or args.tours < 2:
        parser.error("That needs two tours or more, and a class A to C starport within two hexes of another world.")
    print(f"{args.game}, {len(worlds)} worlds. For each world visited: median (10th to 90th percentile of tours).")
    for crew in ("Sensible", "Reckless"):
        tours = [
            play(worlds, args.game, seed, args.upkeep, is_sensible=crew == "Sensible") for seed in range(args.tours)
        ]
        print(f"{crew}, {args.tours} tours of {WORLDS_A_TOUR} worlds")
        for column in (*LEDGER_WORDS, "Net"):
            figures = [tour[column] for tour in tours]
            tenths = quantiles(figures, n=10, method="inclusive")
            print(f"  {column}: {tenths[4]:,.0f} ({tenths[0]:,.0f} to {tenths[8]:,.0f}), mean {mean(figures):,.0f}")
        print(f"  In profit, with no wreck: {mean(tour['Net'] > 0 and not tour['Wrecked'] for tour in tours):.0%}")
        print(f"  Outings a tour: {mean(tour['Outings'] for tour in tours):.1f}")
        for event in ("Mended by the GM", "Fuelled by the GM", "Stranded", "Wrecked"):
            print(f"  {event}: {mean(tour[event] > 0 for tour in tours):.0%} of tours")


if __name__ == "__main__":
    main()
