"""Times every command and button through the real bot, on a small campaign and on one at the limits."""

import asyncio
import io
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from PIL import Image

from bot.cards.card import PREFIX, Colour, Verb, verb_of
from bot.discord_io.messages import form_id
from rules.campaign.adventures.state import MAX_ADVENTURES
from rules.campaign.crew.state import MAX_CREW
from rules.campaign.scenes.definition import MAX_SCENES
from rules.campaign.ship.state import FAULTS
from rules.campaign.worlds.state import MAX_SITES, MAX_WORLDS
from tests.support import manual
from tests.support.table import parts
from tests.support.wire import ANA, GM, Asked, Said, Wire

LIMIT_MS = 500
RANDOM_PRESSES = 900
ZED = 77
WHOLE_FILES = (
    "import",
    "export",
    "file",
    "share",
    "delete",
    "forget",
)  # which may take as long as their size calls for
GARDEN = "uwp:A867777-9 surface:liquid gravity:1 weather:moderate bio:90 minerals:45"

# A line is a command, `>` and words on the newest such button, `> |` and a form's answers, or `=` and a button's id.
TOUR = """
/help
/campaign gm user:77
/campaign gm user:77 remove:true
/campaign set objective:Survey upkeep:100 fights:later hardship:false
/crew add name:Cook
/crew set name:Cook skills:"Streetwise-2, Gun Combat (slug) 1"
/roll dice:"Streetwise 8+" for:everyone
/crew list
/crew remove name:Cook
/me timezone zone:Berlin
/me away back:true
/roll dice:"6x 4d6kh3"
= rules ice_terrain 2
= crew 2
= purse 2
= logbook 2
= overview 2
= working 3 1
= recap
/rules topic:ice_terrain
/ship set spike_drive:6 fuel_tank:30 m_drive:6
/vehicle set engine_class:100 hit_points:100000
/gm table name:species
/world add name:Annex hex:0507 sector:Home
/world set name:Annex gravity:1.2
/world show name:Annex
/world remove name:Annex
/world lifeform name:Grazer volume:2 value:100
/world site name:Camp at:0.3Nx0E
/world map reroll:true
/map view:space
/map view:planet
/map to:Next
/travel
/travel to:Next way:quickest
/travel
/travel to:off
> Where to?
/travel to:off
/transit plan to:Camp
/land
/purse amount:1000000
/purse
/cargo add:Cloth amount:2 value:10
/cargo
/sell what:Cloth
/gm set damage:hull hits:1
/ship repair component:hull
/ship set fuel:1
/ship refuel
/orders lifeforms:take minerals:take curios:take
/scene add name:cairn text:Stones. when:next_hour
/scene add name:gate
> | A gate.
/scene play name:gate
/scene list
/scene remove name:gate
/adventure add
> | # Pasted\\n## gate\\nvote: yes\\n\\nA gate.\\n- Go in -> yard\\n- Wait\\n## yard\\nA yard.
> Check how I read it
/scene play name:"Pasted: gate"
/status
> Rule it
> | The gate creaks. | pay: 5
/adventure list
/adventure export name:Pasted
/adventure export name:"The Walled Gardens"
/adventure remove name:Pasted
/adventure list name:Rumour
> Offer it here
/gm say
> | Wind.
/gm say text:Psst. to:{ana}
> Read
/encounter
/gm hold
/gm hold
/transit plan to:"Camp then ship then Camp then ship" speed:10
/transit plan to:Camp speed:0.1
/gm dice roll:piloting faces:10
/gm set terrain:very_difficult
/transit start to:Camp speed:0.1
/gm force
/transit auto every:8h
/orders lifeforms:ask minerals:ask
/gm dice roll:hourly faces:30
/gm dice roll:stealth faces:0
/gm dice roll:lifeform faces:"{animals}"
/transit hour
/transit take find:minerals
/transit leave
/orders lifeforms:leave minerals:leave curios:leave stealth:true
/campaign set fights:later
/world set weather:none gravity:0.9
/gm dice roll:hourly faces:"{quiet}"
/transit run hours:100
> Full log
> GM screen
> Show a roll
> Secret rolls
/map
/status
/recap
> Earlier
/gm screen
> Earlier
> Scenes
> Settings
/world set weather:moderate gravity:1
/gm reveal
/gm undo
/gm redo
/transit stop
> GM screen
> Undo this move
/transit stop
> GM screen
/wait hours:2400
> Undo to here
> Take back
/vehicle walk
/vehicle board
/gm set weather:clear
/navigate fix
/navigate fork to:ship true_branch:left
/gm dice roll:navigate faces:"1 20"
/crew set name:Ana navigate:-5
/navigate course to:ship hours:20
/navigate regain
/crew set name:Ana navigate:20
/gm set party_at:Camp
/vehicle set teleporter:true
/teleport
/world go name:Home
/gm set ship_at:Starport fuel:50
/vehicle service
/ice region region:arctic
/ice survey
/ice map radius:10
/transit plan to:Camp speed:10
/ice region region:off
/takeoff
/navigate cruise au:2
/jump drill to:Next
/jump arrive
/campaign set jumps:both
/jump starfall to:Home take_ten:true
/world go name:Home
/world add name:Ocean uwp:A86A777-9 hex:0509 sector:Home
{ocean}
/world map name:Ocean
/world go name:Ocean
/gm set ship_at:Starport
/transit start to:"{sea_tour}"
/map
/world go name:Home
/world roll
/campaign set jobs:all
"""
# What a GM might do between random presses, to bring up every kind of choice.
MEDDLING = (
    "/gm set fuel:2 batteries:1",
    "/gm set fuel:100 hit_points:1000",
    "/gm set cargo:Titanium amount:6",
    "/ship set fuel:0",
    "/ship set fuel:20",
    "/crew set name:Ana condition:down",
    "/crew set name:Ana condition:hurt",
    "/crew set name:Hand0 aboard:true",
    "/campaign set fights:gm hardship:true",
    "/navigate fork to:ship",
    "/navigate course to:Camp hours:30",
    "/ice region region:arctic terrain:mountainous",
    "/ice region region:off",
    "/gm dice roll:landing faces:'1 1'",
    "/gm dice roll:drill faces:'1 2'",
    "/gm dice roll:quantum_mechanics faces:0",
    "/scene add name:wait text:Hold. when:next_hour then:wait loot:Box creatures:'Hot Fungus'",
    "/scene play name:offer",
    "/scene play name:wreck",
    "/world site name:Cave at:here hidden:true",
    "/encounter",
    "/gm set ship_at:Starport",
    "/wait hours:400",
    "/purse amount:100k",
    "/world go name:Home",
    "/travel to:Next",
    "/travel to:'Camp on Home'",
    *(f"/gm set damage:'{fault}' hits:1" for fault in FAULTS if fault != "explode"),
)
ERRAND = "# Errand {number}\n## first\nat: 60Nx{number}E\n\n{words}\n## second\nafter: first\ndelay: 1 d\n\n{words}"
ANSWERS = {"Where": "Starport", "Cubic metres": "0.1"}

SWN_EXPORT = json.dumps(
    {
        "sector": {"s": {"name": "Far"}},
        "system": {"a": {"name": "Star", "x": 1, "y": 1, "parent": "s", "parentEntity": "sector"}},
        "planet": {"p": {"name": "Ball", "parent": "a", "parentEntity": "system", "attributes": {"biosphere": "none"}}},
    }
).encode()


def sector(size: int) -> bytes:
    rows = (f"S{n // 1000}\t{n % 1000 // 40 + 1:02}{n % 40 + 1:02}\tWorld {n}\tB{n % 10}67000-0\n" for n in range(size))
    return ("Sector\tHex\tName\tUWP\n" + "".join(rows)).encode()


def scenes(size: int) -> bytes:
    rows = (f"s{n},{'Text. ' * 200},{20 + n % 20}Nx{n // 20}E\n" for n in range(size))
    return ("name,text,at\n" + "".join(rows)).encode()


def picture() -> bytes:
    file = io.BytesIO()
    Image.effect_noise((2048, 1024), 60).save(file, "JPEG")
    return file.getvalue()


class Timer:
    """Types and presses as the GM, and keeps how long each kind of thing took to be answered."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.random = Random(1)
        self.times: dict[str, list[float]] = defaultdict(list)

    async def time(self, name: str, asked: Asked) -> Said:
        await self.wire.deliver(asked)
        await self.wire.until(lambda: asked.said, seconds=300)
        said: Said = asked.said[0]
        if not is_refusal(said):
            self.times[name].append((said.at - asked.sent) * 1000)
        await asyncio.sleep(0.01)  # for whatever follows the first answer
        return said

    async def type(self, line: str, user: int = GM) -> Said:
        name = " ".join(re.match(r"/\w+(?: \w+\b(?!:))?", line)[0].split())
        return await self.time(name, self.wire.command(line, user))

    async def upload(self, line: str, content: bytes) -> Said:
        name = " ".join(line.split()[:2])
        return await self.time(
            name if "import" in name or "adventure" in name else f"{name} file", self.wire.upload(line, content)
        )

    async def press(self, control: dict[str, Any], user: int = GM) -> Said:
        options = [option["value"] for option in control.get("options", [])]
        picked = self.random.sample(options, control["min_values"]) if options else []
        return await self.time(kind_of(control["custom_id"]), self.wire.press(control["custom_id"], user, picked))

    async def submit(self, custom_id: str, answers: list[str]) -> Said:
        return await self.time(kind_of(form_id(custom_id)), self.wire.submit(custom_id, answers))

    def newest(self, words: str) -> dict[str, Any]:
        for said in reversed(self.wire.said):
            for control in controls(said):
                if words in control.get("label", control.get("placeholder", "")):
                    return control
        raise AssertionError(f"no button says {words}")

    async def follow(self, script: str) -> None:
        for line in filter(None, script.splitlines()):
            if line.startswith("> |"):
                answers = [answer.strip().replace("\\n", "\n") for answer in line[3:].split("|")]
                said = await self.submit(self.wire.form["custom_id"], answers)
            elif line.startswith("="):
                said = await self.press({"custom_id": ":".join([PREFIX, "0", *line.split()[1:]])})
            elif line.startswith(">"):
                said = await self.press(self.newest(line[1:].strip()))
            else:
                said = await self.type(line)
            assert not is_refusal(said), (line, said.text)

    async def press_at_random(self) -> None:
        for _ in range(RANDOM_PRESSES):
            if self.random.random() < 0.15:
                await self.wire.do(self.random.choice(MEDDLING))
            offers = list(offered(await self.wire.do("/status")))
            if not offers:
                await self.wire.do("/world go name:Home")
                continue
            rarest = min(len(self.times.get(kind_of(each["custom_id"]), ())) for each in offers)
            fresh = [each for each in offers if len(self.times.get(kind_of(each["custom_id"]), ())) == rarest]
            control = self.random.choice(fresh if rarest < 2 and self.random.random() < 0.7 else offers)
            self.wire.form = None
            await self.press(control)
            if form := self.wire.form:
                await self.submit(form["custom_id"], [self.answer(box) for box in form["components"]])

    def answer(self, box: dict[str, Any]) -> str:
        if box["label"] == "To":
            return self.random.choice(["Camp", "ship", "60 km E"])
        usual = box["component"].get("value") or ("1" if box["component"].get("required") else "")
        return ANSWERS.get(box["label"], usual)


def controls(said: Said) -> Iterator[dict[str, Any]]:
    return (part for part in parts(said.components) if "custom_id" in part and part["type"] != 4)


def offered(said: Said) -> Iterator[dict[str, Any]]:
    """The rules' own buttons, with each line of a menu as the button that it stands for."""
    for control in controls(said):
        if verb_of(control["custom_id"]) is Verb.BUTTON:
            yield control
        elif verb_of(control["custom_id"]) is Verb.PICK:
            start = control["custom_id"].partition(":pick:")[0]
            yield from ({"custom_id": f"{start}:offer:{line['value']}"} for line in control["options"])


def is_refusal(said: Said) -> bool:
    return any(part.get("accent_color") == Colour.REFUSED for part in said.components)


def kind_of(custom_id: str) -> str:
    """A button's verb, or for one of the rules' own its key without the parts that vary."""
    if verb_of(custom_id) is not Verb.BUTTON:
        return f"[{verb_of(custom_id)}]"
    key = custom_id.partition(".")[2] or custom_id.rpartition(":")[2]
    return f"[offer {re.sub(r'(?<=[a-z])[0-9a-f]{7,8}$|[0-9].*|[_=].*', '', key)}]"


async def set_up(timer: Timer, *, is_large: bool) -> None:
    await timer.follow(
        f"/campaign start game:traveller\n/campaign set jobs:off\n/world add name:Home hex:0505 sector:Home {GARDEN}"
    )
    await timer.follow(f"/world add name:Next hex:0506 sector:Home {GARDEN}")
    await timer.type("/crew join", ANA)
    await timer.press(timer.newest("Join the crew"), ZED)
    await timer.type("/crew leave", ZED)
    await timer.type("/crew set rename:Ana station:both pilot:6 swn_navigation:4 navigate:20 quantum_mechanics:99", ANA)
    await timer.upload("/world import", sector(MAX_WORLDS - 100 if is_large else 20))
    await timer.upload("/world import", SWN_EXPORT)
    await timer.follow("> Share the rest")
    await timer.upload("/scene import", scenes(MAX_SCENES - 230 if is_large else 3))
    for number in range(MAX_ADVENTURES - 3 if is_large else 1):
        await timer.upload("/adventure add", ERRAND.format(number=number, words="Text. " * 200).encode())
    courier = manual.example("adventure", "preparing.md").replace("hexes: 3-6\nsurface: frozen", "hexes: 1")
    await timer.upload("/adventure add", courier.replace("when: landing", "day: 300", 1).encode())
    await timer.upload("/adventure add", b"# Rumour\noffer: port\n## heard\nA rumour.")
    await timer.upload("/world map name:'World 1'", picture())
    await timer.wire.do(*(f"/crew add name:Hand{n}" for n in range(MAX_CREW - 2 if is_large else 1)))
    if is_large:
        await timer.wire.do(*(f"/world site name:Site{n} at:{n % 7 + 1}Sx{n // 7}W" for n in range(MAX_SITES - 3)))
        await timer.wire.do(*(f"/cargo add:Goods{n} value:{n}" for n in range(100)))
        await timer.wire.do(*["/wait hours:1", "/purse amount:1", "/roll dice:d6 visibility:blind"] * 1000)


def tour(*, is_large: bool) -> str:
    random = Random(2)
    islands = [f"{random.uniform(0, 4):.1f}Nx{random.uniform(0, 4):.1f}E" for _ in range(MAX_SITES if is_large else 3)]
    ocean = [
        f"/world site world:Ocean name:Isle{n} at:{at} hidden:{'true' if n % 2 else 'false'}"
        for n, at in enumerate(islands)
    ]
    stops = [f"Isle{n}" for n in range(0, len(islands), 2)][:20]
    return TOUR.format(
        ana=ANA,
        animals=" ".join(["1"] * 5),
        quiet=" ".join(["95"] * 100),
        ocean="\n".join(ocean),
        sea_tour=" then ".join(stops),
    )


async def wind_up(timer: Timer) -> None:
    await timer.type("/adventure add")
    await timer.submit(timer.wire.form["custom_id"], ["No title."])
    await timer.press(timer.newest("Mend it"))
    await timer.type("/gm table name:species")
    await timer.upload("/gm table name:species", timer.wire.received["species.csv"])
    await timer.type("/campaign export")
    export = next(content for name, content in timer.wire.received.items() if name.endswith(".gz"))
    await timer.upload("/campaign import", export)
    await timer.follow("> Import it here")
    await timer.type("/me forget", ANA)
    await timer.press(timer.newest("Forget me"), ANA)
    await timer.follow("/campaign delete\n> Delete it")


def declared(commands: list[dict[str, Any]]) -> Iterator[str]:
    for command in commands:
        groups = [option["name"] for option in command.get("options", []) if option["type"] == 1]
        yield from [f"/{command['name']} {name}" for name in groups] or [f"/{command['name']}"]


async def measure(*, is_large: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Wire(Path(folder)) as wire:
            await wire.start()
            timer = Timer(wire)
            await set_up(timer, is_large=is_large)
            await timer.follow(tour(is_large=is_large))
            await timer.press_at_random()
            await wind_up(timer)
    times = timer.times
    untimed = [name for name in (*declared(wire.commands), *(f"[{verb}]" for verb in Verb)) if name not in times]
    worst = sorted(((max(each), name) for name, each in times.items()), reverse=True)
    files = [(ms, name) for ms, name in worst if any(word in name for word in WHOLE_FILES)]
    others = [each for each in worst if each not in files]
    buttons = sum(name.startswith("[") for name in times)
    print(f"{'Large' if is_large else 'Small'} campaign: {len(times) - buttons} commands, {buttons} kinds of button")
    print(f"  Not timed: {', '.join(name for name in untimed if name != '[offer]') or 'none'}")
    print(f"  Median of their worst times: {median(ms for ms, _ in others):.0f} ms")
    print(f"  Over {LIMIT_MS} ms: {sum(ms > LIMIT_MS for ms, _ in others)}")
    for title, rows in (("Slowest", others[:10]), ("Whole files", files)):
        print(f"  {title}: {', '.join(f'{name} {ms:.0f}' for ms, name in rows)}")


async def main() -> None:
    for is_large in (False, True):
        await measure(is_large=is_large)


if __name__ == "__main__":
    asyncio.run(main())
