"""The figures in docs/rules/frontier.md: `.venv/bin/python .ci/balance.py`.

Six crews, each a Pilot and a Navigator, play rolled subsectors by the real moves.
"""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from statistics import quantiles
from typing import ClassVar, NamedTuple

from rules.campaign import Action, book
from rules.campaign.jumps import drills
from rules.campaign.offers import boards, fitness, leads
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Preset
from rules.campaign.ship import flying, repairs
from rules.campaign.transit import runs
from rules.campaign.transit.state import Order
from rules.campaign.worlds.locations import is_with_ship
from rules.campaign.worlds.state import MARKET_PORTS
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, BO
from tests.support.frontier import awaits_the_gm, frontier, on_the_card, push, rule, unread

JOBS = 20
DAYS = 180
MAX_PRESSES = 4000
PRICES = [row.price for row in book.OUTFITTING.rows]


class Sensible:
    """Follows the highlight, takes a job at random from each board, and answers scenes at random."""

    def __init__(self, name: Preset, seed: int) -> None:
        self.game = frontier(seed, name).settings(turns=0)  # Turns change who presses, and not what is earned.
        self.random = Random(seed)
        self.game.public.offers.surveyed = {star.id: [] for star in self.game.stars().stars}  # so that it has no leads
        self.purses: list[int] = []  # as each job ended

    def offered(self, *starts: str) -> list[Action]:
        return [offer for offer in on_the_card(self.game) if offer.label.startswith(starts)]

    def chores(self) -> list[Action]:
        loot = [offer for offer in self.game.offers(ANA) if offer.menu == "Sell something"]
        return self.offered("Repair quote", "Pay and repair", "Sell ") + loot

    def pick(self) -> Action:
        game = self.game
        offers = on_the_card(game)
        if choice := game.public.find_choice(SceneChoice):
            answers = [offer for offer in offers if offer.key.startswith(f"{choice.id}.")]
            if game.script.plots[choice.subject.adventure].terms and not game.public.job_of(choice.subject.adventure):
                return answers[0]
            return Random(f"{choice.id} {game.public.clock}").choice(answers)  # the same for both, in a vote
        if game.public.choices:
            return unread(offers)
        lines = [] if game.public.jobs or game.main else [offer for offer in offers if offer.menu == boards.MENU]
        chores = self.chores()
        risky_legs = [] if game.main else self.offered("On to")  # These are never highlighted.
        return chores[0] if chores else self.random.choice(lines or risky_legs or [unread(offers)])

    def step(self) -> None:
        if awaits_the_gm(self.game):
            rule(self.game)
        else:
            push(self.game, self.pick(), ANA, BO)

    @property
    def is_done(self) -> bool:
        return len(self.purses) >= JOBS

    @property
    def worth(self) -> int:
        """The purse, less the usual price of any hits that are still to be mended."""
        game = self.game
        hits = game.ship.faults.items()
        return game.public.purse - sum(
            count * repairs.price_when_new(game.ship, game.tables, fault) * 7 // 10 for fault, count in hits
        )

    def play(self) -> "Sensible":
        for _ in range(MAX_PRESSES):
            if self.is_done:
                return self
            self.step()
            self.purses += [self.worth] * len(re.findall("Job (?:done|failed)", self.game.said))
        raise RuntimeError(f"{type(self).__name__} got nowhere: {self.game.said}")


class Hasty(Sensible):
    """The same, but trims every drill, first lands in the wild, fights what it meets and takes hits as they fall."""

    def pick(self) -> Action:
        as_rolled = [offer for offer in on_the_card(self.game) if "as rolled" in offer.label]
        return (self.offered("Go the quickest", "Capture") or as_rolled or [super().pick()])[0]

    def step(self) -> None:
        game = self.game
        next_up = "" if game.public.choices or not game.main else game.main.label
        if next_up.startswith("Land") and not game.ship.has_lifted:
            game.do(flying.land_near, game.public.world.port.moved(3, 0), by=ANA)
        elif next_up.startswith("On to") and "by ship" not in next_up and game.ship.at and game.ship.fuel > 1:
            game.do(flying.takeoff, by=ANA)  # since only a single jump can be trimmed at will
        elif not (next_up.startswith("On to") and self.make_trimmed_drill(game.main.name.removeprefix("On to "))):
            super().step()

    def make_trimmed_drill(self, world: str) -> bool:
        """Make a trimmed drill to a world, and return whether the ship was able to."""
        with suppress(Refusal):
            self.game.do(drills.drill, world, trim=1, by=ANA)
            return True
        return False


class Driver(Sensible):
    """Takes no job. It goes from port to port, and at each drives out and back and sells what it finds."""

    km = 100
    kph = 50
    orders: ClassVar = {"minerals": Order.TAKE, "curios": Order.TAKE, "lifeforms": Order.TAKE, "stealth": True}

    def __init__(self, name: Preset, seed: int) -> None:
        super().__init__(name, seed)
        self.visits = {}
        self.game.do(runs.set_orders, self.orders)

    @property
    def is_done(self) -> bool:
        return self.game.public.clock >= DAYS * DAY

    def has_been_lately(self, world_id: int, days: int) -> bool:
        return world_id in self.visits and self.game.public.clock - self.visits[world_id] < days * DAY

    def advance_story(self) -> None:
        """Make for the nearest port that it has not been to this month."""
        game = self.game
        ports = [
            (self.has_been_lately(star.id, 30), hexes, star.name)
            for hexes, star in game.stars().nearest_first(game.public.world.hex)
            if hexes and star.uwp.starport in MARKET_PORTS
            if fitness.can_visit(game.public, game.tables, star, at_port=True)
        ]
        for *_, name in sorted(ports):
            with suppress(Refusal):
                game.travel(f"Starport on {name}")
                return
        Sensible.step(self)  # it has to be towed or mended first

    def step(self) -> None:
        game = self.game
        public = game.public
        is_free = not (public.choices or public.destination) and is_with_ship(public) and game.ship.at
        if game.party.trip and not public.choices:
            game.do(runs.run, by=ANA)
        elif is_free and not self.has_been_lately(public.world.id, 9):
            self.visits[public.world.id] = public.clock
            for bearing in ("north", "east", "south", "west"):
                with suppress(Refusal):
                    game.start(f"{self.km} km {bearing} then ship", self.kph)
                    break
        elif is_free and not self.chores():
            self.advance_story()
        else:
            super().step()

    def pick(self) -> Action:
        offer = super().pick()
        return next(iter(self.offered("Land", "On to")), offer) if offer.label == "Listen" else offer


class Crawler(Driver):
    """Never leaves its first world, and drives out and back at walking pace, in the hope of ruins and strangers."""

    km = 40
    kph = 4
    orders: ClassVar = Driver.orders | {"lifeforms": Order.LEAVE, "stealth": False}

    def chores(self) -> list[Action]:
        return super().chores() + self.offered("Rest", "Service")

    def has_been_lately(self, world_id: int, days: int) -> bool:
        return bool(self.chores())


class Explorer(Driver):
    """Takes no job. It goes from port to port, and follows every lead that a survey finds, unless that is risky."""

    orders: ClassVar = {}
    is_done = Sensible.is_done  # after as many leads as the others do jobs

    def __init__(self, name: Preset, seed: int) -> None:
        super().__init__(name, seed)
        self.game.public.offers.surveyed = {}

    def has_been_lately(self, world_id: int, days: int) -> bool:
        return world_id in self.visits

    def step(self) -> None:
        game = self.game
        public = game.public
        is_free = not (public.choices or public.destination) and is_with_ship(public) and game.ship.at
        if not is_free or self.chores() or (game.main and game.main.name.startswith("Rest")):
            Sensible.step(self)
            return
        self.visits[public.world.id] = public.clock
        safe_leads = [offer for offer in on_the_card(game) if offer.menu == leads.MENU and "risky" not in offer.name]
        if exploring := self.offered("Survey") or safe_leads:
            push(game, exploring[0], ANA)
        else:
            self.advance_story()


class Reckless(Hasty, Driver):
    """Takes no job, and no care."""


CREWS = {kind.__name__: kind for kind in (Sensible, Explorer, Driver, Crawler, Hasty, Reckless)}


def spread(figures: list[float]) -> str:
    tenths = quantiles(figures, n=10, method="inclusive")
    return f"{tenths[4]:,.0f} ({tenths[0]:,.0f} to {tenths[8]:,.0f})"


class Result(NamedTuple):
    worth: int
    monthly_profit: float
    purses: list[int]


def play(kind: type[Sensible], name: Preset, seed: int) -> Result:
    crew = kind(name, seed).play()
    profit = crew.worth - crew.game.ledger[0].amount
    return Result(crew.worth, profit * 30 * DAY / crew.game.public.clock, crew.purses)


def report(kind: type[Sensible], name: Preset, games: int) -> None:
    with ProcessPoolExecutor() as pool:
        crews = list(pool.map(partial(play, kind, name), range(games)))
    worth = [crew.worth for crew in crews]
    monthly = [crew.monthly_profit for crew in crews]
    print(f"{name}, {kind.__name__}: {spread(monthly)} in 30 days; {sum(each < 0 for each in worth)} end in debt")
    if kind is Sensible:
        early = sum(max(crew.purses[:3]) >= min(PRICES) for crew in crews)
        print(f"  {early} can afford a refit within three jobs")
        print(f"  After {JOBS} jobs: {spread(worth)}, and at most {max(worth):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=Preset, default=list(Preset))
    parser.add_argument("--count", type=int, default=50, help="of games, for each crew")
    parser.add_argument("--crews", nargs="+", choices=CREWS, default=list(CREWS))
    args = parser.parse_args()
    print(f"Refits cost {min(PRICES):,} to {max(PRICES):,}. Figures are the median (10th to 90th percentile).")
    for name in args.games:
        for kind in args.crews:
            report(CREWS[kind], name, args.count)


if __name__ == "__main__":
    main()
