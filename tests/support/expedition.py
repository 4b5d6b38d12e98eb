"""The rules with no Discord and no database."""

import re
from functools import partial
from random import Random
from textwrap import dedent

from bot.importers import adventure_text
from rules.campaign import Emphasis, buttons
from rules.campaign.adventures import lifecycle
from rules.campaign.atlas import MemoryAtlas
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.going import destinations, where_to
from rules.campaign.memory.state import Memory
from rules.campaign.play import Actor, Context
from rules.campaign.resolve import resolve
from rules.campaign.scenes import editing
from rules.campaign.scenes.script import Script
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import configuring, corrections, new_campaign, world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.state import PublicState, State
from rules.campaign.transit import trips
from rules.core import Station
from rules.core.dice import Dice, Face
from rules.core.referee import Referee
from rules.core.tables import Tables
from rules.core.text import unmarked

GM = Actor(1, "GM", True)
ANA = Actor(2, "Ana", False)
BO = Actor(3, "Bo", False)
BARREN = {"uwp": "A600000-0", "surface": "rock", "gravity": "1", "weather": "none", "bio": "0", "minerals": "0"}


class Middling(Random):
    """Every die that is not queued lands just past its middle: 50 on d%, 4 on a d6, 11 on a d20."""

    def random(self):
        return 0.5


def faces(**rolls):
    return [
        Face(name, face, False)
        for name, given in rolls.items()
        for face in ([given] if isinstance(given, int) else given)
    ]


def referee(**rolls):
    return Referee(Dice(Middling(), faces(**rolls)), Tables())


def _pattern(fragments):
    return re.escape(fragments).replace("…", ".*").replace("\\\n", ".*\n.*")


class Like(str):
    """Equals any text with as many lines, each of which has these fragments in order. `…` separates fragments."""

    def __eq__(self, text):
        return bool(re.fullmatch(f".*{_pattern(self)}.*", text))


def mentions(text, fragments):
    """Return whether any run of lines in the text is `Like` these fragments."""
    return bool(re.search(_pattern(fragments), text))


class MemoryScript(Script):
    def __init__(self):
        self.scenes = {}
        self.plots = {}

    def all(self, edition):
        return [scene for scene in self.scenes.values() if scene]

    def adventures(self, edition):
        return [adventure for adventure in self.plots.values() if adventure]


class Expedition:
    def __init__(self, example=True, random=None, game=None):
        self.state = State(PublicState("Test"))
        self.atlas = MemoryAtlas()
        self.tables = Tables()
        self.random = random or Middling()
        self.queued = []
        self.turn = 0
        self.entry = 0
        self.now = 1_800_000_000
        self.away = set()
        self.marks = []
        self.script = MemoryScript()
        self.ledger = []
        self.memory = Memory()
        self.do(new_campaign.start_campaign, example, game)

    public = property(lambda self: self.state.public)
    secret = property(lambda self: self.state.secret)
    party = property(lambda self: self.public.party)
    vehicle = property(lambda self: self.public.party.vehicle)
    ship = property(lambda self: self.public.ship)
    trip = property(lambda self: self.public.party.last_trip)
    discoveries = property(lambda self: self.memory.logbook.discoveries)
    said = property(lambda self: unmarked("\n".join(note.text for note in self.last.notes)))
    whispered = property(lambda self: unmarked("\n".join(note.words for note in self.last.secrets)))
    rolled = property(lambda self: list(dict.fromkeys(face.roll for face in self.rolled_faces)))

    rows = property(lambda self: buttons.for_players(self.public, self.tables, self.stars))

    def stars(self):
        return self.atlas.stars(self.public.world.sector)

    @property
    def main(self):
        """The highlighted button, if there is one."""
        (button,) = [offer for offer in self.offers(ANA) if offer.emphasis is Emphasis.HIGHLIGHT] or [None]
        return button

    def press_main(self, by=ANA):
        return self.do(buttons.press, self.main.key, [box.value or "1" for box in self.main.form], by=by)

    def travel(self, to, way=None, by=ANA):
        return self.do(destinations.travel, to, way, by=by)

    def queue(self, **rolls):
        self.queued = [face for face in self.queued if face.roll not in rolls] + faces(**rolls)
        return self

    def do(self, move, *args, by=GM, **kwargs):
        dice = Dice(self.random, self.queued)
        self.entry += 1
        context = Context(
            by,
            self.tables,
            self.atlas,
            self.turn + 1,
            self.now,
            self.entry,
            self.script,
            outline=adventure_text.outline,
            split_form=adventure_text.split_form,
            memory=lambda: self.memory,
            undo_reach=lambda: self.entry - 100,
            present=lambda public: [player for player in public.crew.players if player not in self.away],
        )
        bound = (lambda play: move(play, *args, **kwargs)) if args else partial(move, **kwargs)
        self.last = resolve(self.state, bound, context, dice)
        self.state = self.last.state
        self.queued = dice.queued
        self.rolled_faces = dice.rolled_faces
        self.turn += bool(self.last.notes)
        self.marks += self.last.marks
        self.ledger += self.last.ledger
        self.memory = Memory.total([self.memory, self.last.memory]) if self.last.memory else self.memory
        self.script.scenes |= self.last.scenes
        self.script.plots |= self.last.adventures
        self.atlas.worlds = {key: world for key, world in (self.atlas.worlds | self.last.worlds).items() if world}
        return self

    def offers(self, by=GM):
        rows = self.rows + (buttons.for_gm(self.state) if by.is_gm else [])
        return [offer for row in rows for offer in row]

    def press(self, label, *answers, by=GM):
        found = [offer.key for offer in self.offers() if label in offer.label]
        assert found, labels(self, GM)
        return self.do(buttons.press, found[0], answers, by=by)

    def world(self, name="Dust", **figures):
        return self.do(world_editing.add_world, name, {key: str(value) for key, value in (BARREN | figures).items()})

    def seat(self, player=ANA, station=None, **skills):
        return self.do(roster.join, by=player).do(roster.update, None, None, station, skills or {"pilot": 0}, by=player)

    def set(self, **figures):
        return self.do(corrections.correct, corrections.Corrections(**figures))

    def settings(self, **changes):
        return self.do(configuring.set_campaign, changes)

    def fit(self, **changes):
        return self.do(configuring.set_vehicle, changes)

    def scene(self, name, text=None, **options):
        return self.do(editing.add, name, text or f"Scene {name}.", SceneOptions(**options))

    def adventure(self, text):
        self.added = lifecycle.AddResult()
        return self.do(lifecycle.add, adventure_text.outline(dedent(text).lstrip("\n")), self.added)

    def start(self, to, speed=None, **kwargs):
        return self.do(trips.start, trips.TripRequest(to, speed, **kwargs))


def landed(at="0Nx0E", random=None, **figures):
    """On a world with nothing on it but what `figures` give it, with a navigator who cannot fail to pilot."""
    game = Expedition(example=False, random=random).world(**figures)
    return game.seat(vehicle_piloting=300).set(ship_at=at).queue(terrain=3, weather=5)


def labels(game, by=ANA):
    return " | ".join(offer.label for offer in game.offers(by) if offer.menu != where_to.MENU)


def member(game, name):
    return next(each for each in game.public.crew.members if each.name == name)


def condition(game, by, health=None, aboard=None):
    return game.do(roster.update, None, None, None, {}, health, aboard, by=by)


def stricken():
    """Ana is down in the wild, and Bo, the worse pilot, has stayed aboard."""
    game = condition(landed().seat(BO, pilot=1), BO, aboard=True)
    game.do(roster.update, "Ana", None, Station.PILOT, {"pilot": 3}, None, None).set(party_at="1Nx1E")
    return game.do(roster.update, "Ana", None, None, {}, Health.DOWN, None)


def spacefarers(ports="ACCC", **ship):
    """Ana in orbit of the first of a line of dry worlds, a hex apart, with drive 2, four loads and 10,000 MU."""
    game = Expedition(example=False).settings(jumps=Jumps.DRILL).do(purse.adjust, 10_000, "")
    game.do(configuring.set_ship, {"spike_drive": 2, "fuel_tank": 4} | ship)
    for row, (name, port) in enumerate(zip(("Anvil", "Brill", "Cairn", "Dour"), ports, strict=False), 1):
        if port != " ":
            game.world(name, uwp=f"{port}500000-9", hex=f"01{row:02}")
    return game.seat(pilot=2, swn_navigation=1)
