"""People at a channel of the real bot on simcord, with a real database file."""

import re
import shlex
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import discord

from bot.cards.card import Colour
from bot.client import Dirtside
from bot.game.service import Game
from bot.scheduler import TICK_SECONDS
from tests.support.expedition import Middling

EPHEMERAL = 64
GM_ID = 1456074443980800030  # as in the stored fixtures, where the players follow in order
KOANN = (
    '/world add name:"Koann III" uwp:X866000-0 surface:liquid gravity:1.4 weather:moderate bio:90 minerals:45 '
    'temperature:"Arctic to Tropical" lithosphere:"Titanium, Antimony, Nickel" '
    'lifeforms:"Hot Fungus, Thorny Roller, Psychic Blaster, Single Leaf, Spinning Crab, Sticky Fruit"'
)
DUST = "/world add name:Dust uwp:A600000-0 surface:rock gravity:1 weather:none bio:0 minerals:0"


def parts(components):
    """Every component. The text beside a button is not one of them: it is in that button's `caption`."""
    for component in components:
        yield component
        if button := component.get("accessory"):
            yield button | {"caption": component["components"][0]["content"]}
        else:
            yield from parts(component.get("components", []))


def unescaped(text):
    text = re.sub(r"<(/[a-z ]+):\d+>", r"\1", text)  # a command that can be tapped
    return re.sub(r"\\(.)|\*\*|`|\u200b|^### |^-# ", lambda found: found[1] or "", text, flags=re.MULTILINE)


def wording(control):
    """All that a button or a menu's line says: its name, and then its terms in brackets."""
    label = control.get("label", "")
    caption = control.get("caption", "")
    if caption.startswith("**"):  # the label was cut, so the caption has it in full
        return unescaped(caption)
    return f"{label} ({unescaped(caption)})" if caption else label


def body(message):
    """A message's components, with any plain text as the first of them."""
    return [{"content": message.content}, *message.components] if message.content else message.components


def markdown(components):
    return "\n".join(part["content"] for part in parts(components) if "content" in part)


def plain(components):
    """A message as it reads, with [buttons] and (menu options)."""
    text = unescaped(markdown(components))
    labels = [f"[{wording(part)}]" for part in parts(components) if "label" in part]
    options = [f"({option['label']})" for part in parts(components) for option in part.get("options", [])]
    return "\n".join([text, *labels, *options])


def assert_within_limits(components):
    every = list(parts(components))
    ids = [part["custom_id"] for part in every if "custom_id" in part]
    captions = [part["caption"] for part in every if "caption" in part]
    assert len(markdown(components)) + sum(map(len, captions)) <= 4000
    assert len(every) + len(captions) <= 40
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    assert all(len(part.get("label", "")) <= 38 and len(part.get("options", [])) <= 25 for part in every)


def options_of(bot, line, files):
    """A typed command's name, and its options as the types that they are declared with."""
    words = shlex.split(line.removeprefix("/"))
    path = [word for word in words if ":" not in word]
    command = bot.tree.get_command(path[0])
    command = command.get_command(path[1]) if path[1:] else command
    kinds = {parameter.display_name: parameter.type.name for parameter in command.parameters}
    readers = {"integer": int, "number": float, "boolean": "true".__eq__, "user": files.get, "attachment": files.get}
    typed = dict(word.split(":", 1) for word in words if ":" in word)
    return " ".join(path), {name: readers.get(kinds[name], str)(text) for name, text in typed.items()}


@dataclass
class Step:
    """All that one action made the bot say."""

    messages: list
    pings: list
    files: dict

    def _text(self, private):
        return "\n".join(plain(body(m)) for m in self.messages if bool(m.flags & EPHEMERAL) is private)

    public = property(lambda self: self._text(False))
    private = property(lambda self: self._text(True))

    @property
    def only_private(self):
        assert self.private and not self.public, self.public
        return self.private

    def shows(self, *wanted):
        assert all(each in self.public for each in wanted), (self.public, self.private)
        return self

    def whispers(self, *wanted):
        assert all(each in self.private for each in wanted), (self.private, self.public)
        return self

    def privately(self, *wanted):
        """It worked, and the table was told nothing."""
        assert all(each in self.only_private for each in wanted) and not self.is_refusal, self.private
        return self

    def refused(self, *wanted):
        assert all(each in self.only_private for each in wanted) and self.is_refusal, self.private
        return self

    @property
    def is_refusal(self):
        return any(part.get("accent_color") == Colour.REFUSED for m in self.messages for part in m.components)


@dataclass
class Person:
    table: "Table"
    actor: object
    saw: list = field(default_factory=list)

    async def __call__(self, *lines, where=None, **uploads):
        for line in lines:
            named = {name: person.actor for name, person in self.table.people.items()} | uploads
            name, options = options_of(self.table.bot, line, named)
            step = await self.table.watch(self, self.actor.slash(where or self.table.channel, name, **options))
        return step

    def find(self, label):
        """The newest control that this person can see with this in its label or options."""
        for message in reversed(self.saw):
            for part in parts(message.components):
                if "custom_id" in part and any(label in wording(each) for each in (part, *part.get("options", []))):
                    return message, part
        raise AssertionError(f"nothing to press for {label!r}")

    async def open(self, label, on=None):
        message, button = on or self.find(label)
        if "options" in button:
            value = next(option["value"] for option in button["options"] if label in option["label"])
            return await self.actor.select(self.table.wrap(message), [value], custom_id=button["custom_id"])
        return await self.actor.click(self.table.wrap(message), custom_id=button["custom_id"])

    async def press_id(self, custom_id):
        """Press a button that an earlier release posted."""
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        posted = await self.table.bot.get_channel(self.table.channel.id).send(view=view)
        message = self.table.env.backend.messages[self.table.channel.id][posted.id]
        return await self.press("", on=(message, {"custom_id": custom_id}))

    async def submit(self, shown, *answers):
        return await self.table.watch(
            self, self.actor.submit_modal(shown, {str(n): text for n, text in enumerate(answers)})
        )

    async def press(self, label, *answers, on=None):
        if answers:
            return await self.submit(await self.open(label, on), *answers)
        return await self.table.watch(self, self.open(label, on))

    async def pick(self, *labels):
        message, menu = self.find(labels[0])
        values = [next(o["value"] for o in menu["options"] if label in o["label"]) for label in labels]
        return await self.table.watch(
            self, self.actor.select(self.table.wrap(message), values, custom_id=menu["custom_id"])
        )

    async def suggestions(self, command, option, typed="", **filled):
        return [
            each["name"] for each in await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        ]


class Clock:
    def __init__(self):
        self.now = 1_767_225_600  # where simcord's own starts

    def __call__(self):
        return self.now


def new_bot(database, clock):
    return Dirtside(Game(database, clock, Middling()))


class Table:
    def __init__(self, env, database, clock, beside=None):
        self.env = env
        self.database = database
        self.clock = clock
        while env.backend.snowflake() < GM_ID + 10:  # so that nothing else is dealt one of these people's ids
            pass
        self.guild = beside.guild if beside else env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.people = {
            name: Person(self, beside.people[name].actor if beside else self._member(name, user_id))
            for user_id, name in enumerate(("gm", "ana", "bo", "zed"), GM_ID)
        }
        self.gm, self.ana, self.bo, self.zed = self.people.values()

    bot = property(lambda self: self.env.bot)

    def _member(self, name, user_id):
        with patch.object(self.env.backend, "snowflake", return_value=user_id):
            user = self.env.create_user(name)
        return self.guild.add_member(user)

    def another(self):
        """The same people in another channel."""
        return Table(self.env, self.database, self.clock, beside=self)

    def thread(self, private=False):
        thread = self.env.backend.create_thread(self.channel.id, "side", self.gm.actor.id, type=12 if private else 11)
        return next(each for each in self.channel.threads if each.id == thread.id)

    def wrap(self, message):
        from simcord.results import ResponseMessage

        return ResponseMessage(self.env, message)

    def _messages(self):
        return {m.id: m for channel in self.env.backend.messages.values() for m in channel.values()}

    async def watch(self, person, action):
        known = self._messages()
        requests = len(self.env.http_requests)
        result = await action
        assert person is None or result.acknowledged
        new = sorted((m for key, m in self._messages().items() if key not in known), key=lambda m: m.id)
        for message in new:
            assert_within_limits(body(message))
            assert len(message.content or "") <= 2000
            for each in [person] if message.flags & EPHEMERAL else self.people.values():
                each.saw.append(message)
        files = {a["filename"]: self.env.backend.cdn.get(a["url"]) for m in new for a in m.attachments}
        return Step(new, self._pings(self.env.http_requests[requests:]), files)

    def _pings(self, requests):
        """Only a plain message may ping, since a card would reach a phone as an empty notification."""
        pinged = []
        for sent in (
            request.json.get("data") or request.json for request in requests if isinstance(request.json, dict)
        ):
            if (sent.get("content") or sent.get("components")) and "title" not in sent:  # a form pings nobody
                assert sent["allowed_mentions"]["parse"] == []
                allowed = list(map(int, sent["allowed_mentions"].get("users", [])))
                assert all(f"<@{user}>" in (sent.get("content") or "") for user in allowed)
                pinged += [name for name, person in self.people.items() if person.actor.id in allowed]
        return pinged

    async def dice(self, **rolls):
        await self.gm(*(f'/gm dice roll:{roll} faces:"{faces}"' for roll, faces in rolls.items()))

    async def later(self, hours=0):
        """Move the real-time clock on, and let the scheduler tick once."""
        self.clock.now += round(hours * 3600)
        return await self.watch(None, self.env.advance_time(TICK_SECONDS))

    async def restart(self):
        await self.env.restart_bot(new_bot(self.database, self.clock))

    async def crewed(self, world=KOANN):
        await self.gm("/campaign start name:Koann", world)
        await self.ana(
            "/crew join name:Ana", "/crew set station:both pilot:2 vehicle_piloting:45 stealth:35 orientation:35"
        )
        await self.bo("/crew join name:Bo", "/crew set meteorology:30 geology:10 archaeology:40")
        return self

    async def landed(self, world=KOANN):
        await self.crewed(world)
        await self.dice(landing="5 5", terrain=4, weather=3)
        await self.ana("/land at:57Nx64W")
        return self

    async def underway(self, trip="to:59Nx64W", world=KOANN):
        await self.landed(world)
        await self.ana(f"/transit start {trip}")
        return self

    def as_players_saw_it(self):
        """Every word, colour, control and picture, less the ids that differ from one campaign to another."""
        seen = [
            (body(m), [self.env.backend.cdn.get(a["url"]) for a in m.attachments]) for m in self.ana.saw + self.bo.saw
        ]
        return [(re.sub(r"\d{15,}", "ID", repr(components)), files) for components, files in seen]


async def exported(gm):
    step = await gm("/campaign export")
    assert step.files, step.private
    return next(content for name, content in step.files.items() if name.endswith("json.gz"))


async def restore(person, content):
    await person("/campaign import file:f", f=("c.dirtside.json.gz", content))
    return await person.press("Import it here")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def stored(table):
    """All that is in the database file and its log, with the packed documents unpacked too."""
    path = table.database.path
    found = []
    for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        for cell in (cell for row in sql(path, f"SELECT * FROM {name}") for cell in row):
            with suppress(zlib.error, TypeError):
                cell = zlib.decompress(cell, 47)
            found.append(str(cell))
    # Another process reads them, because closing the file in this one would drop the bot's locks on it.
    read = "import sys; print([open(name, 'rb').read() for name in sys.argv[1:]])"
    files = [file for file in (path, Path(f"{path}-wal")) if file.exists()]
    return "\n".join(found) + subprocess.check_output([sys.executable, "-S", "-c", read, *files], text=True)
