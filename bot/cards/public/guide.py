"""The pages of `/help`."""

from enum import auto

from bot import markup
from bot.cards.card import Colour, PrivateCard
from bot.cards.public import awaiting
from bot.game.session import View
from rules.campaign import Actor, PublicState
from rules.campaign.ship.state import InDeepSpace, InJump, InSystem
from rules.campaign.worlds.locations import describe_ship_location
from rules.core import Term, join_words


class Topic(Term):
    JOBS = auto()
    TRANSIT = auto()
    CHOICES = auto()
    VOYAGE = auto()
    GM = auto()
    ADVENTURES = auto()
    WORLDS = auto()
    DICE = auto()


_PAGES = {
    Topic.JOBS: """### Making a living
At a starport, the **Jobs here** menu lists the work on offer, and changes every 14 days. You can hear about a job \
without taking it.
In orbit of a new world, the ship may pick up a signal. Pressing **Listen** commits you to nothing.
The crew can have three jobs at once. `/status` shows the time left for each, and lets you give one up. \
**Logbook**, on `/recap`, lists those that have ended. Some come back weeks later, as sequels.
**Survey** a world to find leads, which are places worth a long drive. Ports of class A to C pay a bounty for each \
ruin and new species.
You can also sell the minerals, creatures and curios that you find, but each world buys only so much in 30 days.
At a class A or B starport, the **Outfit** menu sells upgrades and training, which cost both money and time.
The ship's upkeep is taken from the purse every 30 days. `/purse` shows how much it is, and when it is next due.""",
    Topic.TRANSIT: """### Crossing a world
`/land at:57Nx64W` lands the ship at those coordinates.
`/transit plan to:Ruins` shows the time, fuel and risk of a trip, without starting it.
`/transit start to:Ruins` sets out. `to` can also be `59Nx64W`, `ship` or `20 km north then ship`.
`/transit hour` plays one hour of the trip, and `/transit run` plays on until there is something to decide.
When the party finds something, take it or leave it with the buttons. `/orders` can decide that in advance.
If the vehicle is stranded, `/transit start to:ship on_foot:true` walks back. A crew with a teleporter can `/teleport`.
`/status`, `/map` and `/cargo` show where things stand.""",
    Topic.CHOICES: """### Keeping the game moving
Each choice says who has to answer, by when, and what happens if they do not. They get one reminder before then.
Players take turns at the crew's decisions. If you made the last one, your press is posted as a suggestion, which goes \
ahead when another player agrees, or when nobody has answered in time.
**Something else…** lets you try what no button offers, or tell the GM a secret.
`/orders` decides routine checks and finds in advance, so that nobody has to be asked.
`/transit auto every:8h` plays an hour of a trip every 8 real hours, and pauses when there is a choice.
`/me timezone` stops reminders from reaching you at night.
`/me away` tells the game not to wait for you.
`/recap` tells you what you missed.""",
    Topic.VOYAGE: """### Between worlds
Pick a destination from the **Where to?** menu, or with `/travel to:`. Each press of the **On to** button then flies \
the ship as far as the next world on the route. `/map to:` shows the route to any world.
You can also fly one step at a time:
`/takeoff` lifts the ship to orbit.
`/jump` leaves for another star, and `/jump arrive` passes the time until the ship gets there.
`/navigate cruise` flies across a star system.
`/navigate course` crosses a world's surface with one check, and `/navigate regain` finds the way if you get lost.
`/ship repair` gives the price of repairing any damage, and `/ship refuel` fills the tank.
`/sell` sells cargo at a starport, and `/purse` shows what the crew has earned and spent.""",
    Topic.GM: """### Running the game
`/adventure add` takes a whole plot as one text, `/scene add` prepares one scene, and `/gm say` narrates right now.
**Rule it…** on your `/status` answers a player's idea, or takes the place of an open choice.
The **GM screen** button on a card shows you its secret rolls, even days later. `/gm screen` lists them all.
`/gm undo` takes back a move, `/gm redo` restores it, and `/gm set` corrects any figure.
`/gm dice` fixes the result of a roll in advance. `/gm reveal` shows the players a secret roll.
`/gm hold` pauses play. `/gm force` makes sure that the party has an encounter on its trip.
`/encounter` rolls up people for the party to meet, and `/ice region` turns on the rules for snow and ice.
`/campaign set`, `/ship set` and `/vehicle set` change the settings, the ship and the vehicle.""",
    Topic.ADVENTURES: """### Writing an adventure
Paste this example into `/adventure add`, and change it as you like. If there is a mistake, I say which line it is on.
```
# The Beacon
reward: 10k
days: 5

## Site: Beacon
km: 50-100
hidden: yes

## offer
when: landing

The harbourmaster will pay {Reward} to have a beacon mended.

- Take the job -> hired
- Walk away

## hired
job: start
to: Beacon

## mast
at: Beacon
after: hired

The fault is at the top of the mast.

- Send a drone (costs 900) -> mended
- Climb (2D 7+) -> mended, else fell

## fell
wound: 1
job: failed

## mended
job: done
```
A scene can also have `unless`, `carrying`, `delay`, `pay`, `give`, `take`, `reveal`, `goal`, `hours`, `damage`, `fuel`,
`next`, `vote`, `remember` and the options of `/scene add`. To follow another adventure's scene, write \
`after: Title: scene`.""",
    Topic.WORLDS: """### Worlds and files
`/world roll` makes a whole subsector of worlds.
`/world add name:Kettle uwp:C9B4422-8` adds one world, and works out any details that you leave out.
`/world site`, `/world lifeform` and `/world map` give a world its places, species and map.
You can hide a world or a site from the players until they discover it.
`/world import` reads Traveller Map sectors, Sectors Without Number exports and spreadsheets.
`/gm table` lets you download one of the game's tables, edit it and upload it again.
`/campaign export` saves the whole campaign as a file, with a journal of its story.""",
    Topic.DICE: """### Dice
`/roll dice:2d6+1` rolls dice. It also understands `4d6kh3`, `3d6!`, `d%`, `d66`, `(2D+1)x10` and `flux`.
`2D 8+` and `d% <=45` roll against a target, and `6x 2d6` rolls six times.
Add `boon`, `bane`, `adv`, `dis`, `drop lowest`, `keep 2` or `DM+2` to change a roll. Other words become a comment.
With `visibility:private`, only you and the GM see the result. With `visibility:blind`, only the GM does.""",
}
_MAIN_COMMANDS = """### The commands you will use most
Nearly everything else is done with buttons.
`/status` shows where things stand, and `/recap` tells you what you missed.
`/map`, `/cargo` and `/purse` show where you are and what you own, and `/roll` rolls dice.
`/me timezone` stops reminders from reaching you at night.
**For the GM:** `/campaign start` begins a game, `/world import` and `/adventure add` bring in your own worlds and \
plots, `/gm say` narrates, and `/gm undo` takes back a move."""
_WELCOME = """### Dirtside
I run the travel in a science-fiction campaign. The crew jumps between stars, takes jobs, and crosses planets hour by \
hour.
**To begin:** use `/campaign start`, pick a game, and press **Roll a subsector**. You do not have to prepare anything.
To play the example from Starflight's rules, use `/campaign start example:true`."""
_FOOTER = f"-# For more, use `/help topic:` with {join_words(Topic, 'or')}. `/rules` has every table and ruling."


def _advice(public: PublicState, reader: Actor) -> str:
    if reader.is_watching(public.crew):
        return "You are not in the crew yet. To join it, pick a role from the menu below."
    if public.world is None:
        return "There is no world yet. The GM can make some with `/world roll`, or load some with `/world import`."
    if public.choices:
        return "A choice is open. Players answer with the buttons below, and the GM with those on the GM screen."
    if public.party.trip:
        return "The party is on a trip. `/transit hour` plays the next hour, and `/transit run` plays several."
    if public.party.lost:
        return "The party is lost. `/navigate regain` tries to find the way again."
    if public.party.at:  # its point on the surface
        return "The party is on the ground. `/transit start` begins a trip, and `/takeoff` lifts the ship to orbit."
    hints = {
        InJump: "`/jump arrive` passes the time until it arrives.",
        InSystem: "`/navigate cruise` flies it in to orbit.",
        InDeepSpace: "`/jump` sets out for a star again.",
    }
    hint = hints.get(type(public.ship.berth), "`/land` sets it down, and `/jump` leaves for another star.")
    return f"The ship is {describe_ship_location(public)}. {hint}"


def page(topic: Topic) -> PrivateCard:
    return PrivateCard([_PAGES[topic], _FOOTER], colour=Colour.PLAIN)


def welcome() -> PrivateCard:
    """Return the help for a channel with no campaign."""
    return PrivateCard([_MAIN_COMMANDS, _WELCOME, _FOOTER], colour=Colour.PLAIN)


def next_step(view: View, reader: Actor) -> PrivateCard:
    text = [markup.heading(view.public.name), markup.line(_advice(view.public, reader)), *awaiting.waiting_lines(view)]
    rows = [awaiting.join_menu(view)] if reader.is_watching(view.public.crew) else awaiting.table_controls(view)
    return PrivateCard([_MAIN_COMMANDS, "\n".join(text), _FOOTER], rows, Colour.PLAIN)
